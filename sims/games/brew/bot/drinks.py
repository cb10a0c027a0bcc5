"""What the bot gains by drinking a potion."""

from sims.core import NOTHING, action_of, jit, parts_of
from sims.games.brew.actions import Verb
from sims.games.brew.board import first_face, in_forest
from sims.games.brew.bot.goods import drink_worth
from sims.games.brew.bot.majorities import denial_gain, lifting_gain, shift, swapping_gain
from sims.games.brew.bot.outlook import NEVER, NO_SIDE, UNKNOWN, Bot, crowding, tricks_in
from sims.games.brew.bot.placements import best_placement_gain
from sims.games.brew.bot.pool import die_gain, refilling_gain
from sims.games.brew.bot.spaces import best_move_gain, scorch_berry_gain, scorching_gain
from sims.games.brew.bot.threats import turns_behind
from sims.games.brew.effects import face_at, is_target, offer_targets
from sims.games.brew.rules import Rules
from sims.games.brew.state import State
from sims.games.brew.terms import EMPTY, FACES, FACES_A_DIE, MAX_SPACES, Effect, Face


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
def hurrying_gain(state: State, rules: Rules, bot: Bot) -> float:
    """A second die now gets a space that may soon be gone. It costs a late turn, which a trick would need."""
    weights, gain = bot.weights, second_die_gain(state, rules, bot)
    if gain == NEVER:
        return NEVER
    late_turn = weights.haste + weights.haste_trick * tricks_in(state.players[state.to_move].hand, rules)
    late_turn += weights.haste_outlast * int(turns_behind(state, bot) < 1.0)
    return gain * crowding(state, bot) - weights.foresight * late_turn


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
def later_worth(state: State, bot: Bot, face: int) -> float:
    """What an element die should gain on a later turn, over water."""
    weights = bot.weights
    worth = weights.later_wind if face == Face.WIND else weights.later_fire
    return weights.foresight * (worth + weights.later_crowded * crowding(state, bot)) if face >= Face.WIND else 0.0


@jit
def returning_gain(state: State, rules: Rules, bot: Bot, die: int) -> float:
    """The gain from the further turn that a Return potion gives, and from placing this die in it."""
    weights, outlook = bot.weights, bot.outlook
    gain = weights.tempo + weights.again * best_placement_gain(state, rules, bot, state.dice[die].face)
    gain += weights.return_outlast * int(-1.0 <= turns_behind(state, bot) < 1.0)
    tricks = tricks_in(state.players[state.to_move].hand, rules) - int(not state.turn.drunk)
    return weights.foresight * (gain + weights.return_for_trick * int(tricks > outlook.turns_left))


@jit
def changing_gain(state: State, rules: Rules, bot: Bot, face: int, turned: int) -> float:
    """A die is turned for a later turn, or to be placed at once."""
    later = later_worth(state, bot, turned) - later_worth(state, bot, face)
    if state.turn.placed:
        return later
    now = die_gain(state, rules, bot, face, turned) - present_die_gain(state, rules, bot)
    return max(now, later) if state.players[state.to_move].dice_left > 1 else now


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
        return lifting_gain(state, rules, bot, first) + returning_gain(state, rules, bot, first)
    if verb == Verb.REROLL:
        return reroll_gain(state, rules, bot, first)
    if verb == Verb.CHANGE:
        return changing_gain(state, rules, bot, first, second)
    return die_gain(state, rules, bot, first, second)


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
        return hurrying_gain(state, rules, bot)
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
    """As a rule the bot drinks for its pool before it places a die, and for the table after."""
    if effect == Effect.CHANGE:
        return True
    if effect == Effect.REROLL or effect == Effect.EXTRA_DIE:
        return not state.turn.placed
    return state.turn.placed or is_last_chance(state, rules)


@jit
def is_in_the_way(state: State, die: int) -> bool:
    """Whether a die lies alone on a space of a full forest."""
    spot = state.dice[die].spot
    if not in_forest(spot) or state.row[spot // MAX_SPACES].empty > 0:
        return False
    return state.top[spot] == die and state.dice[die].below == EMPTY


@jit
def opening_gain(state: State, rules: Rules, bot: Bot, effect: int) -> float:
    """The gain from drinking first, to take a die out of a full forest and place in the gap, if that beats waiting."""
    best, target = NEVER, NOTHING
    for die in range(state.die_count):
        if is_in_the_way(state, die) and is_target(state, effect, die):
            gain = refilling_gain(state, rules, bot, die)
            if effect == Effect.MOVE:
                gain += best_move_gain(state, rules, bot, die) - lifting_gain(state, rules, bot, die)
            elif effect == Effect.RETURN:
                gain += returning_gain(state, rules, bot, die)
            if gain > best:
                best, target = gain, die
    if target == NOTHING:
        return NEVER
    best -= present_die_gain(state, rules, bot)
    if best <= 0.0 or best <= effect_gain(state, rules, bot, effect) + bot.weights.drink_first:
        return NEVER
    verb = Verb.MOVE if effect == Effect.MOVE else Verb.RETURN if effect == Effect.RETURN else Verb.REMOVE
    bot.outlook.best_targets[effect] = action_of(verb, target, 0)
    return best


@jit
def waiting_gain(state: State, rules: Rules, bot: Bot, effect: int) -> float:
    """What a potion should gain on a later turn; without limit if it is too early to weigh it."""
    outlook, weights, player = bot.outlook, bot.weights, state.players[state.to_move]
    usual = drink_worth(bot, effect, outlook.hand - 1, outlook.time)
    if Effect.CHANGE <= effect <= Effect.EXTRA_DIE:
        too_early = weights.foresight * (outlook.turns_left + 1 - outlook.hand) > weights.pool_window
        return -NEVER if too_early else weights.hold_pool * usual
    spare_turns = weights.foresight * max(0, outlook.turns_left + 1 - max(1, tricks_in(player.hand, rules)))
    if spare_turns > (weights.scorch_window if effect == Effect.SCORCH else weights.window):
        return -NEVER
    if effect == Effect.RETURN:
        return weights.hold_return * usual + weights.return_patience * spare_turns
    if effect == Effect.SCORCH:
        return weights.hold * usual + weights.scorch_patience * spare_turns
    winds = weights.foresight * player.pool[Face.WIND]
    return weights.hold * usual + weights.patience * spare_turns + weights.wind_patience * winds


@jit
def drinking_gain(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """The gain from drinking a potion now rather than later."""
    effect = rules.potions[potion].effect
    in_time, makes_room = is_the_moment(state, rules, effect), effect <= Effect.RETURN and effect != Effect.SWAP
    later = waiting_gain(state, rules, bot, effect) if in_time or makes_room else -NEVER
    if later == -NEVER:
        return NEVER
    return (effect_gain(state, rules, bot, effect) if in_time else opening_gain(state, rules, bot, effect)) - later
