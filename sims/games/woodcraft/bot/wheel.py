"""Chooses a tile of the wheel: by its bonuses, its action, and what the move leaves to each seat."""

from sims.core import NEVER, NOTHING, Array, action_of, floats, ints, jit
from sims.games.woodcraft.bot.actions import LIKELIEST, evaluate_action, reset_candidates
from sims.games.woodcraft.bot.evaluation import lanterns_value
from sims.games.woodcraft.bot.goods import reward_value
from sims.games.woodcraft.bot.lookahead import value_after, value_after_action
from sims.games.woodcraft.bot.memory import Bot
from sims.games.woodcraft.constants import ACTION_TILES, QUADRANTS, Action, WheelAction, has
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.goods import members
from sims.games.woodcraft.state import Player, State

RIPE = QUADRANTS - 1
"""So far back from the arrow, a tile has the saw's best bonus."""


@jit
def rival_share(state: State, rules: Rules, bot: Bot, rival: Player, first: bool) -> float:
    """The cost of leaving the saw's best bonus to a rival, in its next turn or in a later one."""
    weights, rivals, tools = bot.weights, state.player_count - 1, members(rival.filled)
    cost = weights.denial if first else weights.denial_later
    cost += weights.denial_early * bot.values.left + weights.denial_crowd * (rivals - 1)
    cost += weights.denial_lantern * min(1, rival.lanterns) + weights.denial_attic * tools / max(1, rules.attic_count)
    return cost * (weights.denial_full if tools == rules.attic_count else 1.0) / rivals


@jit
def wheel_value(state: State, rules: Rules, bot: Bot, lags: Array[int], tile: int) -> float:
    """The shares of the saw's best bonus that a move leaves to itself, less those that it hands to its rivals.

    `lags` counts the tiles at each distance from the arrow before the move.
    """
    weights, rivals = bot.weights, state.player_count - 1
    lag = state.arrow - state.quadrants[tile]
    crossing = int(lag == 0)
    ripe = lags[RIPE - crossing] - int(lag == RIPE)
    ripening = lags[RIPE - 1 - crossing] - int(lag == RIPE - 1) + int(lag == RIPE)
    fresh = lags[RIPE - 2 - crossing] - int(lag <= RIPE - 2) + int(lag == RIPE - 1)
    total, seat, rounds = 0.0, state.to_move, 0
    for turn in range(ripe):  # The seats take the ripe tiles in turn.
        seat, rounds = (0, rounds + 1) if seat == rivals else (seat + 1, rounds)
        if rounds > bot.values.left:
            break
        if seat != state.to_move:
            total -= rival_share(state, rules, bot, state.players[seat], turn <= rivals)
        elif rivals:
            total += weights.foresight if turn <= rivals else weights.foresight_later
        else:
            total += weights.foresight_alone if turn == 0 else weights.foresight_alone_later
    if bot.values.left == 0:
        return total
    if rivals == 0:
        return total + weights.crossing_alone * crossing + weights.ripening_alone * ripening
    total += weights.crossing * crossing
    if ripe == 0 and ripening:  # Whoever turns the saw now leaves the first ripe tile to the next seat.
        stuck = state.arrow + crossing == state.quadrants[WheelAction.PRODUCE] + int(tile == WheelAction.PRODUCE)
        total += (weights.ripening if ripening & 1 else weights.ripening_even) / rivals
        total += (weights.ripening_stuck * stuck + weights.ripening_free * fresh) / rivals
    return total


@jit
def bonus_gain(state: State, rules: Rules, bot: Bot, lag: int, side: int) -> float:
    """The saw's lesser bonuses are taken at their usual worth, unless an order is short of materials."""
    reward = rules.saw[lag][side]
    if reward.count and (lag == RIPE or bot.plan.materials_to_buy or bot.values.left <= bot.weights.thorough):
        return value_after(state, rules, bot, action_of(Action.TAKE_BONUS, side, lag)) - bot.baseline
    return reward_value(bot.values, reward)


@jit
def evaluate_bonuses(
    state: State, rules: Rules, bot: Bot, tiles: int, bonuses: Array[float], leaves: Array[float]
) -> None:
    """For each tile in a mask, the worth of the wheel that it leaves, and that together with its bonuses."""
    saw, lags, seen = floats(QUADRANTS), ints(QUADRANTS), 0
    for tile in range(ACTION_TILES):
        lags[state.arrow - state.quadrants[tile]] += 1
    prize = max(reward_value(bot.values, rules.saw[RIPE][0]), reward_value(bot.values, rules.saw[RIPE][1]))
    for tile in range(ACTION_TILES):
        quadrant, lag = state.quadrants[tile], state.arrow - state.quadrants[tile]
        bonuses[tile] = NEVER
        if has(tiles, tile):
            if not has(seen, lag):
                seen, bot.sides[lag] = seen | 1 << lag, 0
                for side in range(2):
                    gain = bonus_gain(state, rules, bot, lag, side)
                    if side == 0 or (gain > saw[lag] and rules.saw[lag][side].count):
                        saw[lag], bot.sides[lag] = gain, side
            rim = reward_value(bot.values, rules.rim[quadrant % QUADRANTS][state.slots[tile]]) if quadrant > 0 else 0.0
            leaves[tile] = prize * wheel_value(state, rules, bot, lags, tile)
            bonuses[tile] = saw[lag] + rim + leaves[tile]


@jit
def lantern_cost(bot: Bot) -> float:
    count = bot.position.lanterns
    return lanterns_value(bot, count) - lanterns_value(bot, count - 1) if count else -NEVER


@jit
def choose_by_parts(state: State, rules: Rules, bot: Bot, bonuses: Array[float]) -> None:
    """Add each action's gain to its own tile's bonuses, or with a lantern to the best."""
    richest, best = 0, 0.1 * NEVER
    for tile in range(ACTION_TILES):
        richest = tile if bonuses[tile] > bonuses[richest] else richest
    for action in LIKELIEST:
        tile, bonus = richest, bonuses[richest]
        if action != WheelAction.BLUEBERRIES:
            bonus -= lantern_cost(bot)
            if action == richest or bonuses[action] >= bonus:
                tile, bonus = action, bonuses[action]
        if bonus > 0.1 * NEVER:
            evaluate_action(state, rules, bot, action, best - bonus)
            if bonus + bot.candidates[action].gain > best:
                best, bot.tile, bot.intent = bonus + bot.candidates[action].gain, tile, action


@jit
def choose_as_whole(state: State, rules: Rules, bot: Bot, bonuses: Array[float], leaves: Array[float]) -> None:
    """Try the pairs of a tile and an action whose parts come close to the best."""
    least = bonuses[bot.tile] + bot.candidates[bot.intent].gain - bot.weights.margin
    best, lantern = NEVER, lantern_cost(bot)
    least -= lantern if bot.intent != bot.tile and bot.intent != WheelAction.BLUEBERRIES else 0.0
    for action in LIKELIEST:
        for tile in range(ACTION_TILES):
            own = tile == action or action == WheelAction.BLUEBERRIES
            if bonuses[tile] + bot.candidates[action].gain - (0.0 if own else lantern) >= least:
                move = action_of(Action.MOVE_TILE, tile)
                gain = value_after_action(state, rules, bot, move, tile, bot.candidates[action]) + leaves[tile]
                if gain > best:
                    best, bot.tile, bot.intent = gain, tile, action


@jit
def choose_tile(state: State, rules: Rules, bot: Bot, tiles: int) -> None:
    """Settle on one of the tiles in a mask, and on its action. Near the end, a blueberry more or less can decide."""
    bonuses, leaves = floats(ACTION_TILES), floats(ACTION_TILES)
    bot.tile, bot.intent = NOTHING, NOTHING
    reset_candidates(state, rules, bot)
    evaluate_bonuses(state, rules, bot, tiles, bonuses, leaves)
    choose_by_parts(state, rules, bot, bonuses)
    if bot.tile != NOTHING and bot.values.left <= bot.weights.thorough:
        choose_as_whole(state, rules, bot, bonuses, leaves)
