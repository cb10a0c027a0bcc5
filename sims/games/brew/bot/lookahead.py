"""With few dice left in a round, the bot checks its choice against the next best by playing the round out.

That finds what valuing one action at a time misses: a placement that sets up a potion, the order of its last turns,
and the rivals' replies.
"""

from sims.core import (
    MAX_MOVES,
    MAX_PLAYERS,
    NEVER,
    NOTHING,
    Array,
    Moves,
    action_of,
    copy_of,
    floats,
    jit,
    lead_of,
    next_key,
    parts_of,
    total,
)
from sims.games.brew.bot.evaluation import clamp, duel_of, evaluate
from sims.games.brew.bot.flow import DRINK_NEXT, action_value, best_action
from sims.games.brew.bot.ingredients import price_goods, usual_drink_value
from sims.games.brew.bot.memory import EPSILON, UNKNOWN, Bot
from sims.games.brew.bot.odds import evaluate_threats
from sims.games.brew.bot.planning import is_planned, plan_after
from sims.games.brew.constants import MAX_SPACES, ROUNDS, SEASON_SETS, Action, Effect
from sims.games.brew.params import Rules
from sims.games.brew.rules.flow import apply, legal_actions
from sims.games.brew.rules.majorities import dice_lead
from sims.games.brew.rules.scoring import leftover_points, score_of
from sims.games.brew.state import State, Step

MOST_DICE = 12
MOST_MOVES = 8.0
"""Whatever the weights say, it looks no further and no wider."""


@jit
def holdings_value(game: State, rules: Rules, bot: Bot, seat: int) -> float:
    """Between rounds, what a seat's ingredients and potions should yet bring."""
    player, weights = game.players[seat], bot.weights
    game.to_move = seat
    evaluate(game, rules, bot)
    price_goods(game, rules, bot)
    value = weights.look_goods * bot.evaluation.kept - leftover_points(player, rules)
    for index in range(player.hand.count):
        effect = rules.potions[player.hand.cards[index]].effect
        value += weights.look_potions * usual_drink_value(bot, effect, bot.evaluation.hand - 1, bot.evaluation.time)
    return value


@jit
def final_lead(game: State, rules: Rules, seat: int, leftover: float) -> float:
    """A seat's lead in points, with `leftover` more for each ingredient that a player has left."""
    scores = floats(MAX_PLAYERS)
    for each in range(game.player_count):
        scores[each] = score_of(game.players[each], rules) + leftover * total(game.players[each].stock)
    return lead_of(scores, seat, game.player_count)


@jit
def rollout_value(state: State, rules: Rules, bot: Bot, action: int) -> float:
    """What the round's end is worth after `action`, if every seat then plays as the bot would without looking."""
    plan_after(state, rules, bot, action)
    game, rollout_bot, moves = copy_of(state), copy_of(bot), copy_of(bot.options)
    game.chance = bot.rollout_key
    apply(game, rules, action)
    while game.round_index == state.round_index and not game.over:
        moves.count = 0
        legal_actions(game, rules, moves)
        apply(game, rules, moves.actions[0] if moves.count == 1 else best_action(game, rules, moves, rollout_bot))
    if game.over:
        return final_lead(game, rules, state.to_move, 0.0)
    value = 0.0
    for seat in range(state.player_count):
        player = game.players[seat]
        points = score_of(player, rules) + bot.weights.look_homes * (player.homes[SEASON_SETS - 1] - player.settled)
        points += (bot.weights.forests - 1.0) * player.forest_vp + (bot.weights.potions - 1.0) * player.potion_vp
        if seat == state.to_move or state.players[seat].dice_left > 0:
            points += holdings_value(game, rules, rollout_bot, seat)
        value += bot.evaluation.point_values[seat] * points
    return value


@jit
def group_of(state: State, rules: Rules, action: int) -> int:
    """The same for all the actions that do much the same, such as those that place the die in one forest."""
    verb, first, second = parts_of(action)
    if verb == Action.DRINK:
        return action_of(verb, rules.potions[first].effect, 0)
    if verb == Action.PLACE or verb == Action.SCORCH:
        return action_of(verb, first // MAX_SPACES, int(state.top[first] >= 0))
    if verb == Action.DISPLACE or Action.MOVE <= verb <= Action.RETURN:
        other = state.dice[second].spot // MAX_SPACES if verb == Action.SWAP else state.dice[first].side
        return action_of(verb, state.dice[first].spot // MAX_SPACES, other)
    return action


@jit
def priority_of(state: State, rules: Rules, bot: Bot, action: int, gain: float, best: float) -> float:
    """How far an action falls short of the `best` gain. Parts of a turn that gains do not rank have a weight each."""
    weights, (verb, first, _) = bot.weights, parts_of(action)
    if state.step != Step.TURN or (verb == Action.TAKE_DIE and gain > NEVER and best < DRINK_NEXT):
        return gain - best
    if verb == Action.DRINK and Effect.MOVE <= rules.potions[first].effect <= Effect.RETURN:
        return -weights.try_drink if state.turn.placed else -weights.try_drink_first
    if verb == Action.END_TURN or verb == Action.TAKE_DIE:
        return -weights.try_waiting
    return NEVER


@jit
def next_candidate(state: State, rules: Rules, moves: Moves, priorities: Array[float], tried: int, least: float) -> int:
    """Strikes out the actions like `tried`. Returns the first in priority of the rest above `least`, or `NOTHING`."""
    group, choice = group_of(state, rules, tried), NOTHING
    for index in range(moves.count):
        if group_of(state, rules, moves.actions[index]) == group:
            priorities[index] = NEVER
        elif priorities[index] > least:
            choice, least = moves.actions[index], priorities[index]
    return choice


@jit
def is_close(state: State, rules: Rules, bot: Bot) -> bool:
    """Whether the win is still in doubt for the bot, with each forest counted for whoever leads it."""
    scores = floats(MAX_PLAYERS)
    for seat in range(state.player_count):
        scores[seat] = score_of(state.players[seat], rules)
        for forest in range(state.row_size):
            if dice_lead(state.row[forest], seat) > 0:
                scores[seat] += rules.forests[state.row[forest].card].vp
    return abs(lead_of(scores, state.to_move, state.player_count)) <= bot.weights.look_close


@jit
def dice_to_come(state: State) -> int:
    """In this round, this turn's die included."""
    dice = int(state.step == Step.PLACE or state.turn.placed)
    for seat in range(MAX_PLAYERS):
        dice += state.players[seat].dice_left
    return dice


@jit
def is_late(state: State, rules: Rules, bot: Bot) -> bool:
    """Whether so few dice are left that a decision about them is worth checking."""
    weights, dice = bot.weights, dice_to_come(state)
    if dice > MOST_DICE or (state.step != Step.TURN and state.step != Step.PLACE and state.step != Step.TARGET):
        return False
    if dice <= weights.foresight * (weights.look_dice + weights.duel_look * duel_of(state)):
        return True
    is_last_round = state.round_index == ROUNDS - 1
    return is_last_round and dice <= weights.foresight * weights.last_look and is_close(state, rules, bot)


@jit
def rank(state: State, rules: Rules, moves: Moves, bot: Bot, priorities: Array[float]) -> int:
    """Fills in each action's priority. Returns the one that gains most by itself."""
    evaluate(state, rules, bot)
    evaluate_threats(state, rules, bot)
    choice, best = moves.actions[0], NEVER
    for index in range(moves.count):
        priorities[index] = action_value(state, rules, bot, moves.actions[index])
        if priorities[index] > best:
            choice, best = moves.actions[index], priorities[index]
    for index in range(moves.count):
        priorities[index] = priority_of(state, rules, bot, moves.actions[index], priorities[index], best)
    return choice


@jit
def look_ahead(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """All the moves meet the same made-up luck. A plan that has been played out already is not played out again."""
    weights, planned, priorities = bot.weights, is_planned(state, moves, bot), floats(MAX_MOVES)
    first = rank(state, rules, moves, bot, priorities)
    if planned:
        first = bot.plan
    if not planned or bot.plan_value == UNKNOWN:
        bot.rollout_key, bot.plan_value = next_key(bot.stream), UNKNOWN
    choice, tried, best = first, first, bot.plan_value
    margin = weights.look_margin * (dice_to_come(state) - int(bot.evaluation.rounds_left == 0))
    for _ in range(1, int(clamp(weights.look_moves + weights.duel_moves * bot.evaluation.duel, 0.0, MOST_MOVES))):
        tried = next_candidate(state, rules, moves, priorities, tried, -weights.look_gap)
        if tried == NOTHING:
            break
        if best == UNKNOWN:
            best = rollout_value(state, rules, bot, first) + EPSILON
        value = rollout_value(state, rules, bot, tried) + EPSILON
        if value > best + margin:
            choice, best, margin = tried, value, 0.0
    plan_after(state, rules, bot, choice)
    bot.plan_value = best
    return choice
