"""The choice among the legal actions."""

from sims.core import NOTHING, Moves, ints, jit, parts_of
from sims.games.brew.actions import Verb
from sims.games.brew.bot.brews import brewing_gain, payment_loss
from sims.games.brew.bot.drinks import drinking_gain, target_gain
from sims.games.brew.bot.goods import exchange_gain, kind_gain, paying_loss, reserving_gain, talent_loss
from sims.games.brew.bot.majorities import clearing_gain, closing_gain, denial_gain, moving_gain, prize
from sims.games.brew.bot.outlook import NEVER, UNKNOWN, Bot
from sims.games.brew.bot.placements import best_placement, placement_gain, survey_forests
from sims.games.brew.bot.pool import die_gain
from sims.games.brew.bot.surveying import survey
from sims.games.brew.bot.training import berries_instead_gain, creature_gain, power_worth, release_loss
from sims.games.brew.round_end import trade_price, trade_vp
from sims.games.brew.rules import Rules
from sims.games.brew.state import State, Step
from sims.games.brew.terms import KINDS, MAX_SPACES, Ingredient

BREW_FIRST = 2e9
DRINK_NEXT = 1e9
"""A brew or a drink that gains anything comes before the rest of the turn, which it does not rule out."""


@jit
def turn_part_gain(state: State, rules: Rules, bot: Bot, action: int) -> float:
    verb, first, second = parts_of(action)
    if verb == Verb.TAKE_DIE:
        return die_gain(state, rules, bot, first, second)
    if verb == Verb.BREW:
        gain = brewing_gain(state, rules, bot, first)
        return BREW_FIRST + gain if gain > 0.0 else NEVER
    gain = drinking_gain(state, rules, bot, first)
    return DRINK_NEXT + gain if gain > 0.01 else NEVER


@jit
def reward_gain(state: State, rules: Rules, bot: Bot, verb: int, first: int, second: int) -> float:
    if verb == Verb.PICK_BASIC:
        return kind_gain(state, rules, bot, first, 1)
    if verb == Verb.TRAIN:
        return creature_gain(state, rules, bot, first, release_loss(state, rules, bot))
    if verb == Verb.TAKE_BERRIES:
        return berries_instead_gain(state, rules, bot)
    if verb == Verb.RELEASE:
        return -power_worth(state, rules, bot, state.players[state.to_move].trained.cards[first])
    if verb == Verb.RESERVE:
        return reserving_gain(state, rules, bot, first)
    if verb == Verb.CLEAR:
        return clearing_gain(state, rules, bot, first)
    if verb == Verb.SCORCH_FOREST:
        return closing_gain(state, rules, bot, first)
    return exchange_gain(state, rules, bot, first, second if verb == Verb.EXCHANGE else Ingredient.BERRY)


@jit
def round_end_gain(state: State, rules: Rules, bot: Bot, verb: int, first: int, second: int) -> float:
    if verb == Verb.CLAIM:
        gain = prize(state, rules, bot, state.to_move, first) - talent_loss(state, rules, bot)
        return gain if bot.outlook.uses_talent else NEVER
    card, price = rules.creatures[state.turn.creature], ints(KINDS)
    trade_price(card, verb, first, second, price)
    return trade_vp(card, rules, verb) - paying_loss(state, rules, bot, price)


@jit
def gain_of(state: State, rules: Rules, bot: Bot, action: int) -> float:
    verb, first, second = parts_of(action)
    if verb == Verb.END_TURN or verb == Verb.DECLINE:
        return 0.0
    if state.step == Step.TURN:
        return turn_part_gain(state, rules, bot, action)
    if state.step == Step.PLACE:
        survey_forests(state, rules, bot)
        return placement_gain(state, rules, bot, state.turn.face, action)
    if state.step == Step.PAY:
        return -payment_loss(state, rules, bot, state.turn.brewing, first)
    if state.step == Step.MOVE_TO:
        gain = moving_gain(state, rules, bot, state.turn.moving, first // MAX_SPACES)
        return gain + denial_gain(state, rules, bot, first)
    if state.step == Step.TARGET or state.step == Step.MAY_SCORCH:
        return target_gain(state, rules, bot, action)
    if verb >= Verb.CLAIM:
        return round_end_gain(state, rules, bot, verb, first, second)
    return reward_gain(state, rules, bot, verb, first, second)


@jit
def plan_after(state: State, rules: Rules, bot: Bot, action: int) -> None:
    """In valuing a die or a potion, the bot has mostly found the best thing to do with it."""
    verb, first, second = parts_of(action)
    bot.plan, bot.plan_turn, bot.plan_for, bot.foreseen = NOTHING, state.tally.turns, first, UNKNOWN
    if verb == Verb.TAKE_DIE:
        bot.plan, bot.plan_for = best_placement(state, rules, bot, second), second
    elif verb == Verb.BREW and state.turn.placed:
        bot.plan = bot.payments[first]
    elif verb == Verb.DRINK:
        bot.plan = bot.outlook.best_targets[rules.potions[first].effect]


@jit
def is_planned(state: State, moves: Moves, bot: Bot) -> bool:
    """A plan holds only for the die or potion that it was made for: a search may have chosen another."""
    turn, step = state.turn, state.step
    in_hand = turn.face if step == Step.PLACE else turn.brewing if step == Step.PAY else turn.drinking
    if bot.plan_turn == state.tally.turns and step != Step.TURN and bot.plan_for == in_hand:
        for index in range(moves.count):
            if moves.actions[index] == bot.plan:
                return True
    return False


@jit
def judge(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The action that gains most by itself."""
    if is_planned(state, moves, bot):
        bot.plan_turn = NOTHING
        return bot.plan
    survey(state, rules, bot)
    choice, best = moves.actions[0], NEVER
    for index in range(moves.count):
        if best >= BREW_FIRST and parts_of(moves.actions[index])[0] == Verb.DRINK:
            continue
        gain = gain_of(state, rules, bot, moves.actions[index])
        if gain > best:
            choice, best = moves.actions[index], gain
    plan_after(state, rules, bot, choice)
    return choice
