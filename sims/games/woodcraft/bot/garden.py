"""Finds the best way to produce and plant."""

from sims.core import NOTHING, action_of, jit, parts_of
from sims.games.woodcraft.bot.mind import GROWN, NEVER, Bot
from sims.games.woodcraft.bot.trials import consider
from sims.games.woodcraft.bot.values import worth
from sims.games.woodcraft.codes import (
    COLOURS,
    Action,
    Craft,
    Verb,
    colour_of,
    colours_of,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.state import Reward, Rules, State
from sims.games.woodcraft.stock import colours_in, lowest


@jit
def planting(rules: Rules, bot: Bot, colour: int, producer: int) -> int:
    """The pick that plants a 1 from its lowest spare die of a colour, or else its lowest; or `NOTHING`."""
    position = bot.position
    tree, dice = position.bench.stock.trees[colour], position.bench.stock.kinds
    if not has(position.bench.pots, colour) or (tree and not (position.free and tree >= GROWN)):
        return NOTHING
    dice |= int(tree > 0) << die_of(colour, tree)
    production = rules.helpers[position.helpers[parts_of(producer)[1]]].production
    for index in range(production.count):
        if colours_of(production.kinds[index]) == 1 << colour:
            dice |= 1 << die_of(colour, production.amounts[index])
    dice &= 255 << 8 * colour
    return action_of(Verb.PLANT, lowest(dice & ~bot.plan.taken or dice), 1) if dice else NOTHING


@jit
def suits_a_two(bot: Bot, die: int) -> bool:
    """Whether the plan wants the rest of a die after a 2 is planted from it, or the 4 that the tree will soon be."""
    return has(bot.plan.lacking, die - 2) or has(bot.plan.wanting, die_of(colour_of(die), 4))


@jit
def is_wanted(bot: Bot, production: Reward) -> bool:
    """Whether it gives a material that the plan lacks, or a die that it could use."""
    for index in range(production.count):
        kind = production.kinds[index]
        colours = colours_of(kind)
        recolours = colours and bot.plan.wanting and bot.position.bench.stock.owned[Craft.RECOLOUR]
        if has(bot.plan.errands, kind) or colours & colours_in(bot.plan.wanting) or recolours:
            return True
    return False


@jit
def best_producers(state: State, rules: Rules, bot: Bot) -> tuple[float, int, int]:
    """What the best production gains, its pick, and the next best. Only one that the plan could use is tried."""
    position, values = bot.position, bot.values
    best, second, producer, other = -NEVER, -NEVER, NOTHING, NOTHING
    for space in range(rules.space_count):
        if has(position.staffed, space):
            move, production = action_of(Verb.PRODUCE, space), rules.helpers[position.helpers[space]].production
            if values.left <= bot.weights.thorough or is_wanted(bot, production):
                gain = consider(state, rules, bot, Action.PRODUCE, move, NOTHING, NOTHING)
            else:
                gain = worth(values, production) + values.leaning * values.likes[Action.PRODUCE]
            if gain > best:
                best, second, producer, other = gain, best, move, producer
            elif gain > second:
                second, other = gain, move
    return best, producer, other


@jit
def best_planting(state: State, rules: Rules, bot: Bot, colour: int, producer: int) -> tuple[float, int]:
    """The gain from a production and a tree of this colour, and the pick that plants it."""
    move = planting(rules, bot, colour, producer)
    if move == NOTHING:
        return -NEVER, NOTHING
    gain, die = consider(state, rules, bot, Action.PRODUCE, producer, move, NOTHING), parts_of(move)[1]
    if pips_of(die) == 2 or (pips_of(die) > 2 and (suits_a_two(bot, die) or bot.values.left <= 2)):
        larger = action_of(Verb.PLANT, die, 2)
        larger_gain = consider(state, rules, bot, Action.PRODUCE, producer, larger, NOTHING)
        if larger_gain > gain:
            return larger_gain, larger
    return gain, move


@jit
def weigh_garden(state: State, rules: Rules, bot: Bot) -> None:
    """The best production with the next best, or with the best plantings."""
    alone, producer, other = best_producers(state, rules, bot)
    if producer == NOTHING:
        return
    consider(state, rules, bot, Action.PRODUCE, producer, other, NOTHING)
    best, second, tree, other = -NEVER, -NEVER, NOTHING, NOTHING
    for colour in range(COLOURS):
        gain, move = best_planting(state, rules, bot, colour, producer)
        if gain > best:
            best, second, tree, other = gain, best, move, tree
        elif gain > second:
            second, other = gain, move
    if other != NOTHING and second > alone and state.players[state.to_move].plantings:
        consider(state, rules, bot, Action.PRODUCE, producer, tree, other)
