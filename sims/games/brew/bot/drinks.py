"""What the bot gains by drinking a potion, and by brewing one."""

from sims.core import NOTHING, ints, jit, parts_of
from sims.games.brew.actions import Verb
from sims.games.brew.board import first_face
from sims.games.brew.bot.goods import brewing_points, drink_worth, paying_loss
from sims.games.brew.bot.majorities import denial_gain, lifting_gain, shift, swapping_gain
from sims.games.brew.bot.outlook import NEVER, NO_SIDE, UNKNOWN, Bot, tricks_in
from sims.games.brew.bot.placements import best_placement_gain, die_gain
from sims.games.brew.bot.spaces import best_move_gain, scorch_berry_gain, scorching_gain
from sims.games.brew.effects import face_at, has_target, offer_targets
from sims.games.brew.market import offer_payments, price_of
from sims.games.brew.rules import Rules
from sims.games.brew.state import State
from sims.games.brew.terms import FACES, FACES_A_DIE, KINDS, MAX_SPACES, Effect


@jit
def present_die_gain(state: State, rules: Rules, bot: Bot) -> float:
    """The gain from the best die of the pool as it is."""
    best = NEVER
    for face in range(FACES):
        if state.players[state.to_move].pool[face] > 0:
            best = max(best, die_gain(state, rules, bot, face, face))
    return best


@jit
def second_die_gain(state: State, rules: Rules, bot: Bot) -> float:
    """The gain from the best die with another face than the very best, which could be placed in the same turn."""
    best, second = NEVER, NEVER
    for face in range(FACES):
        if state.players[state.to_move].pool[face] > 0:
            gain = die_gain(state, rules, bot, face, face)
            best, second = max(best, gain), max(second, min(best, gain))
    return second


@jit
def rerolling_gain(state: State, rules: Rules, bot: Bot, face: int) -> float:
    """What the mean face can do over this one. Several dice compete for spaces, so it then counts for half."""
    gain = -best_placement_gain(state, rules, bot, face)
    for rolled in range(first_face(face), first_face(face) + FACES_A_DIE):
        gain += best_placement_gain(state, rules, bot, rolled) / FACES_A_DIE
    return gain / min(2, state.players[state.to_move].dice_left)


@jit
def reroll_gain(state: State, rules: Rules, bot: Bot, dice: int) -> float:
    player, gain = state.players[state.to_move], 0.0
    for position in range(player.dice_left):
        if dice >> position & 1:
            gain += rerolling_gain(state, rules, bot, face_at(player, position))
    return gain


@jit
def target_gain(state: State, rules: Rules, bot: Bot, action: int) -> float:
    """The gain from one way of using a potion's effect."""
    verb, first, second = parts_of(action)
    if verb == Verb.SCORCH:
        gain = shift(state, rules, bot, first // MAX_SPACES, NO_SIDE, NO_SIDE)
        return gain + denial_gain(state, rules, bot, first) + scorch_berry_gain(state, rules, bot)
    if verb == Verb.MOVE:
        return best_move_gain(state, rules, bot, first)
    if verb == Verb.SWAP:
        return swapping_gain(state, rules, bot, first, second)
    if verb == Verb.REMOVE:
        return lifting_gain(state, rules, bot, first)
    if verb == Verb.RETURN:
        again = best_placement_gain(state, rules, bot, state.dice[first].face)
        return lifting_gain(state, rules, bot, first) + bot.weights.foresight * (again + bot.weights.tempo)
    if verb == Verb.REROLL:
        return reroll_gain(state, rules, bot, first)
    gain = die_gain(state, rules, bot, first, second)
    return gain - present_die_gain(state, rules, bot) if verb == Verb.CHANGE else gain


@jit
def find_best_target(state: State, rules: Rules, bot: Bot, effect: int) -> None:
    outlook, targets = bot.outlook, bot.options
    targets.count = 0
    offer_targets(state, rules, effect, targets)
    outlook.drinks[effect] = NEVER
    for index in range(targets.count):
        gain = target_gain(state, rules, bot, targets.actions[index])
        if gain > outlook.drinks[effect]:
            outlook.drinks[effect], outlook.best_targets[effect] = gain, targets.actions[index]


@jit
def effect_gain(state: State, rules: Rules, bot: Bot, effect: int) -> float:
    """The gain from the best use of an effect that has a target. Some effects have a short cut to it."""
    if effect == Effect.EXTRA_DIE:
        return second_die_gain(state, rules, bot) - bot.weights.foresight * bot.weights.haste
    if effect == Effect.SCORCH:
        return scorching_gain(state, rules, bot)
    if effect == Effect.REROLL:
        pool, gain = state.players[state.to_move].pool, 0.0
        for face in range(FACES):
            if pool[face] > 0:
                gain += pool[face] * max(0.0, rerolling_gain(state, rules, bot, face))
        return gain
    if bot.outlook.drinks[effect] == UNKNOWN:
        find_best_target(state, rules, bot, effect)
    return bot.outlook.drinks[effect]


@jit
def is_last_chance(state: State, rules: Rules) -> bool:
    """B15: whether the coming placement ends the turn."""
    return rules.last_die_strict and state.players[state.to_move].dice_left == int(not state.turn.placed)


@jit
def is_the_moment(state: State, rules: Rules, effect: int) -> bool:
    """The bot drinks for its pool before it places a die, and for the table after."""
    if effect == Effect.CHANGE or effect == Effect.REROLL or effect == Effect.EXTRA_DIE:
        return not state.turn.placed
    return state.turn.placed or is_last_chance(state, rules)


@jit
def drinking_gain(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """The gain from drinking a potion now rather than later."""
    outlook, weights, effect = bot.outlook, bot.weights, rules.potions[potion].effect
    if not is_the_moment(state, rules, effect):
        return NEVER
    later = weights.hold * drink_worth(bot, effect, outlook.hand - 1, outlook.time)
    if effect <= Effect.RETURN or effect == Effect.SCORCH:
        tricks = max(1, tricks_in(state.players[state.to_move].hand, rules))
        spare_turns = weights.foresight * max(0, outlook.turns_left + 1 - tricks)
        if spare_turns > weights.window:
            return NEVER
        later += (weights.return_patience if effect == Effect.RETURN else weights.patience) * spare_turns
    elif weights.foresight * (outlook.turns_left + 1 - outlook.hand) > weights.pool_window:
        return NEVER
    return effect_gain(state, rules, bot, effect) - later


@jit
def payment_loss(state: State, rules: Rules, bot: Bot, potion: int, digits: int) -> float:
    price = ints(KINDS)
    if price_of(state.players[state.to_move], rules.potions[potion], digits, price) and not bot.outlook.uses_talent:
        return -NEVER
    return paying_loss(state, rules, bot, price)


@jit
def brewing_gain(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """The gain from brewing a potion with the cheapest payment, and drinking it now or later."""
    if not (state.turn.placed or is_last_chance(state, rules)):
        return NEVER
    payments = bot.options
    payments.count = 0
    offer_payments(state.players[state.to_move], rules.potions[potion], payments)
    loss = -NEVER
    for index in range(payments.count):
        cost = payment_loss(state, rules, bot, potion, parts_of(payments.actions[index])[1])
        if cost < loss:
            loss, bot.payments[potion] = cost, payments.actions[index]
    outlook, effect = bot.outlook, rules.potions[potion].effect
    drink = drink_worth(bot, effect, outlook.hand, outlook.time)
    is_urgent = outlook.turns_left == 0 and not state.turn.drunk and effect != NOTHING
    if is_urgent and is_the_moment(state, rules, effect) and has_target(state, rules, effect):
        drink = max(drink, effect_gain(state, rules, bot, effect))
    return brewing_points(state, rules, bot, potion) + drink - loss - bot.weights.thrift * outlook.horizon
