"""The value of each legal action, and the best of them without looking ahead."""

from sims.core import NEVER, NOTHING, Moves, ints, jit, jit_with, parts_of
from sims.games.brew.bot.brewing import brewing_value, payment_loss
from sims.games.brew.bot.creatures import berries_instead_value, creature_value, evaluate_creatures, power_value
from sims.games.brew.bot.dice import die_value
from sims.games.brew.bot.drinking import drinking_value, target_value
from sims.games.brew.bot.ingredients import (
    character_power_loss,
    exchange_value,
    ingredient_value,
    paying_loss,
    reserving_value,
)
from sims.games.brew.bot.majorities import (
    claim_value,
    clearing_value,
    closing_value,
    denial_value,
    evaluate_forests,
    lifting_value,
    moving_value,
)
from sims.games.brew.bot.memory import ELSEWHERE, Bot
from sims.games.brew.bot.placing import best_placement_value, placement_value
from sims.games.brew.bot.planning import begin_decision, plan_after
from sims.games.brew.constants import KINDS, MAX_SPACES, Action
from sims.games.brew.params import Rules
from sims.games.brew.rules.round_end import trade_price, trade_vp
from sims.games.brew.state import State, Step

BREW_FIRST = 2e9
DRINK_NEXT = 1e9
"""A brew or a drink that gains anything comes before the rest of the turn, which it does not rule out."""
LAST_RESORT = -1e9
"""One that gains nothing comes after the rest. The least harmful is first among those, should only they be offered."""
ROUNDING = 1e-9


@jit
def turn_part_value(state: State, rules: Rules, bot: Bot, action: int) -> float:
    verb, first, second = parts_of(action)
    if verb == Action.TAKE_DIE:
        return die_value(state, rules, bot, first, second)
    if verb == Action.BREW:
        gain = brewing_value(state, rules, bot, first)
        return gain + (BREW_FIRST if gain > 0.0 else LAST_RESORT)
    gain = drinking_value(state, rules, bot, first)
    return gain + (DRINK_NEXT if gain > 0.01 else LAST_RESORT)


@jit
def reward_value(state: State, rules: Rules, bot: Bot, verb: int, first: int, second: int) -> float:
    if verb == Action.PICK_BASIC:
        return ingredient_value(state, rules, bot, first, 1)
    if verb == Action.TRAIN:
        evaluate_creatures(state, rules, bot)
        return creature_value(state, rules, bot, first)
    if verb == Action.TAKE_BERRIES:
        return berries_instead_value(state, rules, bot)
    if verb == Action.RELEASE:
        evaluate_creatures(state, rules, bot)
        return -power_value(state, rules, bot, state.players[state.to_move].trained.cards[first])
    if verb == Action.RESERVE:
        return reserving_value(state, rules, bot, first)
    if verb == Action.CONVERT:
        return 1.0  # A berry does all that a basic ingredient does.
    if verb == Action.EXCHANGE:
        return exchange_value(state, rules, bot, first, second)
    evaluate_forests(state, rules, bot)
    return clearing_value(state, rules, bot, first) if verb == Action.CLEAR else closing_value(state, bot, first)


@jit
def round_end_value(state: State, rules: Rules, bot: Bot, verb: int, first: int, second: int) -> float:
    if verb == Action.CLAIM:
        gain = claim_value(rules, bot, state.players[state.to_move], rules.forests[state.row[first].card])
        return gain - character_power_loss(state, rules, bot) if bot.evaluation.uses_power else NEVER
    card, price = rules.creatures[state.turn.creature], ints(KINDS)
    trade_price(card, verb, first, second, price)
    return trade_vp(card, rules, verb) - paying_loss(state, rules, bot, price)


@jit
def action_value(state: State, rules: Rules, bot: Bot, action: int) -> float:
    verb, first, second = parts_of(action)
    if verb == Action.END_TURN or verb == Action.DECLINE:
        return 0.0
    if state.step == Step.TURN:
        return turn_part_value(state, rules, bot, action)
    if state.step == Step.PLACE:
        return placement_value(state, rules, bot, state.turn.face, action)
    if state.step == Step.PAY:
        return -payment_loss(state, rules, bot, state.turn.brewing, first)
    if state.step == Step.MOVE_TO:
        evaluate_forests(state, rules, bot)
        die = state.turn.moving
        gain = moving_value(state, bot, die, first // MAX_SPACES, lifting_value(state, bot, die))
        return gain + denial_value(state, rules, bot, first)
    if state.step == Step.TARGET or state.step == Step.MAY_SCORCH:
        return target_value(state, rules, bot, action)
    if verb >= Action.CLAIM:
        return round_end_value(state, rules, bot, verb, first, second)
    return reward_value(state, rules, bot, verb, first, second)


@jit
def best_placement(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The best of the placements in the most promising area, or `NOTHING` if the very best is not among `moves`."""
    face = state.turn.face
    least, gains = best_placement_value(state, rules, bot, face) - ROUNDING, bot.evaluation.areas[face]
    for index in range(moves.count):
        verb, spot, _ = parts_of(moves.actions[index])
        area = min(spot // MAX_SPACES, ELSEWHERE) if verb == Action.PLACE else ELSEWHERE
        if gains[area] >= least and placement_value(state, rules, bot, face, moves.actions[index]) >= least:
            return moves.actions[index]
    return NOTHING


@jit
def short_cut(state: State, rules: Rules, moves: Moves, bot: Bot, planned: bool) -> int:
    """The best action where it is found without valuing them all, or `NOTHING`."""
    if state.step == Step.PLACE:
        return best_placement(state, rules, moves, bot)
    if planned and state.step == Step.TARGET and bot.evaluation.known.effects >> state.turn.effect & 1:
        target = bot.evaluation.best_targets[state.turn.effect]
        for index in range(moves.count):
            if moves.actions[index] == target:
                return target
    return NOTHING


@jit_with("noinline")
def best_action(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """The action that gains most by itself. Afterwards `action_value` can be asked about any other."""
    planned = begin_decision(state, rules, bot)
    choice = short_cut(state, rules, moves, bot, planned)
    if choice == NOTHING:
        choice, best = moves.actions[0], NEVER
        for index in range(moves.count):
            if best >= BREW_FIRST and parts_of(moves.actions[index])[0] == Action.DRINK:
                continue
            gain = action_value(state, rules, bot, moves.actions[index])
            if gain > best:
                choice, best = moves.actions[index], gain
    plan_after(state, bot, choice)
    return choice
