"""What the bot gains by drinking a potion."""

from sims.core import NEVER, NOTHING, action_of, jit, jit_with, parts_of
from sims.games.brew.bot.dice import die_value, refilling_value
from sims.games.brew.bot.ingredients import usual_drink_value
from sims.games.brew.bot.majorities import (
    denial_value,
    evaluate_arrivals,
    evaluate_forests,
    lifting_value,
    swapping_value,
)
from sims.games.brew.bot.memory import NO_SIDE, Bot
from sims.games.brew.bot.placing import best_placement_value
from sims.games.brew.bot.rewards import best_move_value, scorch_berry_value, scorching_value
from sims.games.brew.bot.rounds import tricks_in
from sims.games.brew.constants import EMPTY, FACES, FACES_A_DIE, MAX_SPACES, Action, Effect, Face
from sims.games.brew.params import Rules
from sims.games.brew.rules.dice import first_face, in_forest
from sims.games.brew.rules.drinking import face_at, is_target, offer_targets
from sims.games.brew.state import State


@jit
def present_die_value(state: State, rules: Rules, bot: Bot) -> float:
    """The gain from the best die of the pool as it is."""
    best = NEVER
    for face in range(FACES):
        if state.players[state.to_move].pool[face] > 0:
            best = max(best, die_value(state, rules, bot, face, face))
    return best


@jit
def second_die_value(state: State, rules: Rules, bot: Bot) -> float:
    """The gain from the best die with another face than the very best, which could be placed in the same turn."""
    best, second = NEVER, NEVER
    for face in range(FACES):
        if state.players[state.to_move].pool[face] > 0:
            gain = die_value(state, rules, bot, face, face)
            best, second = max(best, gain), max(second, min(best, gain))
    return second


@jit
def extra_die_value(state: State, rules: Rules, bot: Bot) -> float:
    """A second die now gets a space that may soon be gone. It costs a late turn, which a trick would need."""
    weights, gain = bot.weights, second_die_value(state, rules, bot)
    if gain == NEVER:
        return NEVER
    late_turn = weights.haste + weights.haste_trick * tricks_in(state.players[state.to_move])
    if bot.evaluation.turns_behind < 1.0:
        late_turn += weights.haste_outlast
    return gain * bot.evaluation.crowding - weights.foresight * late_turn


@jit
def rerolling_value(state: State, rules: Rules, bot: Bot, face: int) -> float:
    """What the mean face can do over this one. Several dice compete for spaces, so it then counts for half."""
    gain = -best_placement_value(state, rules, bot, face)
    for rolled in range(first_face(face), first_face(face) + FACES_A_DIE):
        gain += best_placement_value(state, rules, bot, rolled) / FACES_A_DIE
    return gain / min(2, state.players[state.to_move].dice_left)


@jit
def reroll_value(state: State, rules: Rules, bot: Bot, dice: int) -> float:
    player, gain = state.players[state.to_move], 0.0
    for position in range(player.dice_left):
        if dice >> position & 1:
            gain += rerolling_value(state, rules, bot, face_at(player, position))
    return gain


@jit
def later_face_value(bot: Bot, face: int) -> float:
    """What an element die should gain on a later turn, over water."""
    weights = bot.weights
    value = weights.later_wind if face == Face.WIND else weights.later_fire
    return weights.foresight * (value + weights.later_crowded * bot.evaluation.crowding) if face >= Face.WIND else 0.0


@jit
def returning_value(state: State, rules: Rules, bot: Bot, die: int) -> float:
    """The gain from the further turn that a Return potion gives, and from placing this die in it."""
    weights, evaluation = bot.weights, bot.evaluation
    gain = weights.tempo + weights.again * best_placement_value(state, rules, bot, state.dice[die].face)
    if -1.0 <= bot.evaluation.turns_behind < 1.0:
        gain += weights.return_outlast
    tricks = tricks_in(state.players[state.to_move]) - int(not state.turn.drunk)
    if tricks > evaluation.turns_left:
        gain += weights.return_for_trick
    return weights.foresight * gain


@jit
def changing_value(state: State, rules: Rules, bot: Bot, face: int, turned: int) -> float:
    """A die is turned for a later turn, or to be placed at once."""
    later = later_face_value(bot, turned) - later_face_value(bot, face)
    if state.turn.placed:
        return later
    now = die_value(state, rules, bot, face, turned) - present_die_value(state, rules, bot)
    return max(now, later) if state.players[state.to_move].dice_left > 1 else now


@jit_with("noinline")
def target_value(state: State, rules: Rules, bot: Bot, action: int) -> float:
    """The gain from one way of using a potion's effect."""
    verb, first, second = parts_of(action)
    evaluate_forests(state, rules, bot)
    if verb == Action.SCORCH:
        evaluate_arrivals(state, bot, NO_SIDE)
        gain = bot.evaluation.majorities[first // MAX_SPACES].arrivals[NO_SIDE]
        return gain + denial_value(state, rules, bot, first) + scorch_berry_value(state, rules, bot)
    if verb == Action.MOVE:
        return best_move_value(state, bot, first)
    if verb == Action.SWAP:
        return swapping_value(state, bot, first, second)
    if verb == Action.REMOVE:
        return lifting_value(state, bot, first)
    if verb == Action.RETURN:
        return lifting_value(state, bot, first) + returning_value(state, rules, bot, first)
    if verb == Action.REROLL:
        return reroll_value(state, rules, bot, first)
    if verb == Action.CHANGE:
        return changing_value(state, rules, bot, first, second)
    return die_value(state, rules, bot, first, second)


@jit
def find_best_target(state: State, rules: Rules, bot: Bot, effect: int) -> None:
    evaluation, targets = bot.evaluation, bot.targets
    targets.count = 0
    offer_targets(state, rules, effect, targets)
    evaluation.known.effects |= 1 << effect
    evaluation.drinks[effect] = NEVER
    for index in range(targets.count):
        gain = target_value(state, rules, bot, targets.actions[index])
        if gain > evaluation.drinks[effect]:
            evaluation.drinks[effect], evaluation.best_targets[effect] = gain, targets.actions[index]


@jit_with("noinline")
def effect_value(state: State, rules: Rules, bot: Bot, effect: int) -> float:
    """The gain from the best use of an effect that has a target. Some effects have a short cut to it."""
    evaluate_forests(state, rules, bot)
    if effect == Effect.EXTRA_DIE:
        return extra_die_value(state, rules, bot)
    if effect == Effect.SCORCH:
        return scorching_value(state, rules, bot)
    if effect == Effect.REROLL:
        pool, gain = state.players[state.to_move].pool, 0.0
        for face in range(FACES):
            if pool[face] > 0:
                gain += pool[face] * max(0.0, rerolling_value(state, rules, bot, face))
        return gain
    if not bot.evaluation.known.effects >> effect & 1:
        find_best_target(state, rules, bot, effect)
    return bot.evaluation.drinks[effect]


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
def opening_value(state: State, rules: Rules, bot: Bot, effect: int) -> float:
    """The gain from drinking first, to take a die out of a full forest and place in the gap, if that beats waiting."""
    best, target = NEVER, NOTHING
    for die in range(state.die_count):
        if is_in_the_way(state, die) and is_target(state, effect, die):
            gain = refilling_value(state, rules, bot, die)
            if effect == Effect.MOVE:
                gain += best_move_value(state, bot, die) - lifting_value(state, bot, die)
            elif effect == Effect.RETURN:
                gain += returning_value(state, rules, bot, die)
            if gain > best:
                best, target = gain, die
    if target == NOTHING:
        return NEVER
    best -= present_die_value(state, rules, bot)
    if best <= 0.0 or best <= effect_value(state, rules, bot, effect):
        return NEVER
    verb = Action.MOVE if effect == Effect.MOVE else Action.RETURN if effect == Effect.RETURN else Action.REMOVE
    bot.evaluation.best_targets[effect] = action_of(verb, target, 0)
    return best


@jit
def waiting_value(state: State, rules: Rules, bot: Bot, effect: int) -> float:
    """What a potion should gain on a later turn; without limit if it is too early to weigh it."""
    evaluation, weights, player = bot.evaluation, bot.weights, state.players[state.to_move]
    usual = usual_drink_value(bot, effect, evaluation.hand - 1, evaluation.time)
    if Effect.CHANGE <= effect <= Effect.EXTRA_DIE:
        too_early = weights.foresight * (evaluation.turns_left + 1 - evaluation.hand) > weights.pool_window
        return -NEVER if too_early else weights.hold_pool * usual
    spare_turns = weights.foresight * max(0, evaluation.turns_left + 1 - max(1, tricks_in(player)))
    if spare_turns > (weights.scorch_window if effect == Effect.SCORCH else weights.window):
        return -NEVER
    if effect == Effect.RETURN:
        return weights.hold_return * usual + weights.return_patience * spare_turns
    if effect == Effect.SCORCH:
        return weights.hold * usual + weights.scorch_patience * spare_turns
    winds = weights.foresight * player.pool[Face.WIND]
    return weights.hold * usual + weights.patience * spare_turns + weights.wind_patience * winds


@jit
def drinking_value(state: State, rules: Rules, bot: Bot, potion: int) -> float:
    """The gain from drinking a potion now rather than later."""
    effect = rules.potions[potion].effect
    in_time, makes_room = is_the_moment(state, rules, effect), effect <= Effect.RETURN and effect != Effect.SWAP
    later = waiting_value(state, rules, bot, effect) if in_time or makes_room else -NEVER
    if later == -NEVER:
        return NEVER
    return (effect_value(state, rules, bot, effect) if in_time else opening_value(state, rules, bot, effect)) - later
