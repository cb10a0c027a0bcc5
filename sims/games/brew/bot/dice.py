"""Which die of its pool the bot places now, and which it keeps for later."""

from sims.core import MAX_PLAYERS, NEVER, jit
from sims.games.brew.bot.majorities import shift_value
from sims.games.brew.bot.memory import DRY, FORCED, WATERED, Bot
from sims.games.brew.bot.placing import best_placement_value, evaluate_places
from sims.games.brew.bot.rewards import best_forced_value, best_reward_value, price_rewards
from sims.games.brew.bot.rounds import forage_dice
from sims.games.brew.constants import ELEMENTS, MAX_SPACES, Face
from sims.games.brew.params import Rules
from sims.games.brew.state import State


@jit
def plenty(state: State, symbol: int) -> float:
    """From 0 to 1, as the forests with room for a symbol outnumber the unplaced dice that show it."""
    forests, dice = 0, 0
    for forest in range(state.row_size):
        forests += int(state.row[forest].open_rewards[symbol] != 0)
    for seat in range(MAX_PLAYERS):
        dice += state.players[seat].pool[symbol]
    return forests / (1 + forests + dice)


@jit
def keeping_value(state: State, bot: Bot, face: int) -> float:
    """How much more than any other die this one should gain on a later turn."""
    weights, player, turns = bot.weights, state.players[state.to_move], bot.evaluation.turns_left
    if face == Face.WATER:
        gain = weights.keep_water + weights.crowded_water * bot.evaluation.crowding + weights.early_water * turns
    elif face == Face.WIND:
        gain = weights.keep_wind if forage_dice(player) > 0 else 0.0
        gain += weights.duel_wind * bot.evaluation.duel
    elif face == Face.FIRE:
        gain = weights.keep_fire + weights.crowded_fire * bot.evaluation.crowding + weights.early_fire * turns
        gain += weights.duel_fire * bot.evaluation.duel
    else:
        gain = weights.keep_fitting * plenty(state, face)
    return weights.foresight * gain


@jit
def is_too_early(bot: Bot, face: int) -> bool:
    """Element dice do most late in a round, so the bot does not weigh them before."""
    windows = (bot.weights.water_window, bot.weights.wind_window, bot.weights.fire_window)
    return face >= Face.WATER and bot.weights.foresight * bot.evaluation.turns_left > windows[face - Face.WATER]


@jit
def die_value(state: State, rules: Rules, bot: Bot, face: int, turned: int) -> float:
    """The gain from placing this die now, with the face `turned`, rather than later."""
    if is_too_early(bot, turned):
        return NEVER
    return best_placement_value(state, rules, bot, turned) - keeping_value(state, bot, face)


@jit
def refilling_value(state: State, rules: Rules, bot: Bot, die: int) -> float:
    """The most that a die of the pool gains on the space of a forest's `die`, once a potion has taken that away."""
    evaluate_places(state, rules, bot)
    evaluation, spot, player, best = bot.evaluation, state.dice[die].spot, state.players[state.to_move], NEVER
    forest, card = spot // MAX_SPACES, rules.forests[state.row[spot // MAX_SPACES].card]
    symbol, reward = card.symbols[spot % MAX_SPACES], 1 << card.rewards[spot % MAX_SPACES]
    for face in range(Face.WIND):
        if player.pool[face] > 0:
            row = WATERED if face == Face.WATER else DRY if face == symbol else FORCED
            price_rewards(state, rules, bot, row)
            if row == FORCED:
                gain = best_forced_value(evaluation, reward)
            else:
                gain = best_reward_value(evaluation, evaluation.majorities[forest], row, reward)
            gain += shift_value(bot, forest, state.dice[die].side, state.to_move if face < Face.WATER else ELEMENTS)
            best = max(best, gain - keeping_value(state, bot, face))
    return best
