"""Finds the tile to move for each action: by its bonuses, and by what the move leaves to each seat."""

from sims.core import NEVER, Array, floats, ints, jit
from sims.games.woodcraft.bot.goods import lanterns_value, reward_value
from sims.games.woodcraft.bot.memory import Bot
from sims.games.woodcraft.constants import ACTION_TILES, QUADRANTS, WheelAction, has
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.state import State

RIPE = QUADRANTS - 1
"""So far back from the arrow, a tile has the saw's best bonus."""


@jit
def wheel_value(state: State, bot: Bot, lags: Array[int], lag: int) -> float:
    """The shares of the saw's best bonus that a move leaves to itself, less those that it hands to its rivals.

    `lags` counts the tiles at each distance from the arrow, before one that is `lag` back from it moves.
    """
    weights, rivals, crossing = bot.weights, state.player_count - 1, int(lag == 0)
    ripe = lags[RIPE - crossing] - int(lag == RIPE)
    ripening = lags[RIPE - 1 - crossing] - int(lag == RIPE - 1) + int(lag == RIPE)
    total, seat, rounds = 0.0, state.to_move, 0
    for _ in range(ripe):  # The seats take the ripe tiles in turn.
        seat, rounds = (0, rounds + 1) if seat == rivals else (seat + 1, rounds)
        if rounds > bot.values.left:
            break
        if seat != state.to_move:
            total -= (weights.denial + weights.denial_crowd * (rivals - 1)) / rivals
        else:
            total += weights.foresight if rivals else weights.foresight_alone
    if bot.values.left == 0:
        return total
    if rivals == 0:
        return total + weights.crossing_alone * crossing + weights.ripening_alone * ripening
    if ripe == 0 and ripening:  # Whoever turns the saw now leaves the first ripe tile to the next seat.
        total += (weights.ripening if ripening & 1 else weights.ripening_even) / rivals
    return total + weights.crossing * crossing


@jit
def lantern_cost(state: State, rules: Rules, bot: Bot, count: int, extra: bool) -> float:
    """Of spending so many."""
    held = state.players[state.to_move].lanterns
    return lanterns_value(rules, bot, held, extra) - lanterns_value(rules, bot, held - count, extra)


@jit
def reach_by_tiles(state: State, rules: Rules, bot: Bot, tiles: int) -> None:
    """Give each action its own tile of those in a mask, or with a lantern the one whose bonuses are best."""
    saw, lags, usual, bonuses = floats(QUADRANTS), ints(QUADRANTS), bot.values.prices, bot.bonuses
    for tile in range(ACTION_TILES):
        lags[state.arrow - state.quadrants[tile]] += 1
    prize = max(reward_value(usual, rules.saw[RIPE][0]), reward_value(usual, rules.saw[RIPE][1]))
    for lag in range(QUADRANTS):
        if lags[lag]:
            saw[lag] = max(reward_value(bot.prices, rules.saw[lag][0]), reward_value(bot.prices, rules.saw[lag][1]))
            saw[lag] += prize * wheel_value(state, bot, lags, lag)
    richest, most = 0, NEVER
    for tile in range(ACTION_TILES):
        quadrant, bonuses[tile] = state.quadrants[tile], NEVER
        if has(tiles, tile):
            rim = reward_value(bot.prices, rules.rim[quadrant % QUADRANTS][state.slots[tile]]) if quadrant > 0 else 0.0
            bonuses[tile] = saw[state.arrow - quadrant] + rim
            richest, most = (tile, bonuses[tile]) if bonuses[tile] > most else (richest, most)
    borrowing = state.players[state.to_move].lanterns > 0 and tiles != 0
    borrowed = most - lantern_cost(state, rules, bot, 1, not state.turn.extra_used) if borrowing else NEVER
    for action in range(ACTION_TILES):
        own = bonuses[action] >= borrowed or action == richest
        bot.tiles[action], bonuses[action] = (action, bonuses[action]) if own else (richest, borrowed)
        if has(bot.never, action):
            bonuses[action] = NEVER
    bot.tiles[WheelAction.BLUEBERRIES], bonuses[WheelAction.BLUEBERRIES] = richest, most


@jit
def reach_actions(bot: Bot, actions: int, tile: int, cost: float) -> None:
    """Put the actions in a mask within reach. All but `tile`'s own, and declining it, have a cost."""
    for action in range(ACTION_TILES + 1):
        own = action == tile or action == WheelAction.BLUEBERRIES
        bot.tiles[action], bot.bonuses[action] = tile, (0.0 if own else -cost) if has(actions, action) else NEVER
