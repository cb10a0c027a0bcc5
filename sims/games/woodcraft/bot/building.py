"""Finds the best helper to hire and the best improvement to buy, among the bot's candidates."""

from sims.core import NOTHING, copy_of, floats, jit, parts_of
from sims.games.woodcraft.bot.estate import add_helper, add_improvement
from sims.games.woodcraft.bot.mind import NEVER, Bot
from sims.games.woodcraft.bot.trials import consider
from sims.games.woodcraft.bot.values import worth
from sims.games.woodcraft.codes import MOST_IMPROVEMENTS, Ability, Action, Fitting, Gain, Verb
from sims.games.woodcraft.state import Rules, State


@jit
def rough_gain(state: State, rules: Rules, bot: Bot, move: int) -> float:
    """What a helper or an improvement brings against others of its kind, without a look at the plan."""
    position, values, blueberry = copy_of(bot.position), bot.values, bot.values.units[Gain.BLUEBERRIES]
    verb, first, space = parts_of(move)
    if verb == Verb.HIRE:
        helper = rules.helpers[state.helpers.display[first]]
        add_helper(position, rules, bot, state.helpers.display[first], space)
        gain = worth(values, helper.reward) if helper.ability == Ability.IMMEDIATE else 0.0
        gain += max(0.0, worth(values, helper.production) - values.productions[0]) - helper.cost * blueberry
        useful = helper.ability < Ability.IMMEDIATE
    else:
        improvement = rules.improvements[first]
        add_improvement(position, rules, bot, improvement)
        gain = worth(values, improvement.reward) - improvement.price * blueberry
        gain += values.trees[improvement.pips] if improvement.kind < Fitting.SAW else 0.0
        useful = improvement.kind >= Fitting.SAW
    return position.lasting + gain + (bot.weights.rough_craft if useful and bot.plan.wanting else 0.0)


@jit
def weigh_leaders(state: State, rules: Rules, bot: Bot, action: int, space: int) -> None:
    """Try those of the candidates for a helper space, or for none with 0, whose rough gain is near the best."""
    candidates, gains, best, count = bot.candidates, floats(MOST_IMPROVEMENTS), -NEVER, 0
    for index in range(candidates.count):
        if parts_of(candidates.actions[index])[2] == space:
            gains[count] = rough_gain(state, rules, bot, candidates.actions[index])
            best, count = max(best, gains[count]), count + 1
    least, count = best - abs(bot.weights.hope_building) if bot.values.left > 1 else -NEVER, 0
    for index in range(candidates.count):
        if parts_of(candidates.actions[index])[2] == space:
            if gains[count] >= least:
                consider(state, rules, bot, action, candidates.actions[index], NOTHING, NOTHING)
            count += 1


@jit
def weigh_hires(state: State, rules: Rules, bot: Bot) -> None:
    """The helpers on the space with the best bonus, and then the best of them on the other spaces."""
    candidates, option, richest = bot.candidates, bot.options[Action.HELPER], NOTHING
    for index in range(candidates.count):
        space = parts_of(candidates.actions[index])[2]
        if richest == NOTHING or bot.values.spaces[space] > bot.values.spaces[richest]:
            richest = space
    weigh_leaders(state, rules, bot, Action.HELPER, richest)
    chosen = parts_of(option.first)[1]
    for index in range(candidates.count if option.gain + bot.weights.hope_space >= bot.bar else 0):
        _, slot, space = parts_of(candidates.actions[index])
        if slot == chosen and space != richest:
            consider(state, rules, bot, Action.HELPER, candidates.actions[index], NOTHING, NOTHING)
