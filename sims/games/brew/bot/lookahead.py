"""With few dice left in a round, the bot checks its choice against the next best by playing the round out.

That finds what valuing one action at a time misses: a placement that sets up a potion, the order of its last turns,
and the rivals' replies.
"""

from sims.core import MAX_MOVES, MAX_PLAYERS, NOTHING, Array, Moves, action_of, copy_of, floats, jit, next_key, parts_of
from sims.games.brew.actions import Verb
from sims.games.brew.bot.choosing import DRINK_NEXT, gain_of, is_planned, judge, plan_after
from sims.games.brew.bot.goods import drink_worth, price_goods
from sims.games.brew.bot.outlook import NEVER, SLIGHT, UNKNOWN, Bot, clamp, duel_of
from sims.games.brew.bot.surveying import survey
from sims.games.brew.bot.threats import survey_table
from sims.games.brew.round_end import lead_of
from sims.games.brew.rules import Rules
from sims.games.brew.scoring import leftover_points, score_of
from sims.games.brew.state import State, Step
from sims.games.brew.terms import MAX_SPACES, ROUNDS, SEASON_SETS, Effect
from sims.games.brew.turns import apply, legal_actions

MOST_DICE = 12
MOST_MOVES = 8.0
"""Whatever the weights say, it looks no further and no wider."""


@jit
def assets(game: State, rules: Rules, bot: Bot, seat: int) -> float:
    """Between rounds, what a seat's ingredients and potions should yet bring."""
    player, weights = game.players[seat], bot.weights
    game.to_move = seat
    survey(game, rules, bot)
    price_goods(game, rules, bot)
    worth = weights.look_goods * bot.outlook.kept - leftover_points(player, rules)
    for index in range(player.hand.count):
        effect = rules.potions[player.hand.cards[index]].effect
        worth += weights.look_potions * drink_worth(bot, effect, bot.outlook.hand - 1, bot.outlook.time)
    return worth


@jit
def final_lead(game: State, rules: Rules, seat: int) -> float:
    best = NEVER
    for rival in range(game.player_count):
        if rival != seat:
            best = max(best, float(score_of(game.players[rival], rules)))
    return score_of(game.players[seat], rules) - best


@jit
def outcome(state: State, rules: Rules, bot: Bot, action: int) -> float:
    """What the round's end is worth after `action`, if every seat then plays as the bot would without looking."""
    plan_after(state, rules, bot, action)
    game, stand_in, moves = copy_of(state), copy_of(bot), copy_of(bot.options)
    game.chance = bot.guess
    apply(game, rules, action)
    while game.round_index == state.round_index and not game.over:
        moves.count = 0
        legal_actions(game, rules, moves)
        apply(game, rules, moves.actions[0] if moves.count == 1 else judge(game, rules, moves, stand_in))
    if game.over:
        return final_lead(game, rules, state.to_move)
    worth = 0.0
    for seat in range(state.player_count):
        player = game.players[seat]
        points = score_of(player, rules) + bot.weights.look_homes * (player.homes[SEASON_SETS - 1] - player.settled)
        points += (bot.weights.forests - 1.0) * player.forest_vp + (bot.weights.potions - 1.0) * player.potion_vp
        if seat == state.to_move or state.players[seat].dice_left > 0:
            points += assets(game, rules, stand_in, seat)
        worth += bot.outlook.care[seat] * points
    return worth


@jit
def idea_of(state: State, rules: Rules, action: int) -> int:
    """The same for all the actions that do much the same, such as those that place the die in one forest."""
    verb, first, second = parts_of(action)
    if verb == Verb.DRINK:
        return action_of(verb, rules.potions[first].effect, 0)
    if verb == Verb.PLACE or verb == Verb.SCORCH:
        return action_of(verb, first // MAX_SPACES, int(state.top[first] >= 0))
    if verb == Verb.DISPLACE or Verb.MOVE <= verb <= Verb.RETURN:
        other = state.dice[second].spot // MAX_SPACES if verb == Verb.SWAP else state.dice[first].side
        return action_of(verb, state.dice[first].spot // MAX_SPACES, other)
    return action


@jit
def promise_of(state: State, rules: Rules, bot: Bot, action: int, gain: float, best: float) -> float:
    """How far an action falls short of the `best` gain. Parts of a turn that gains do not rank have a weight each."""
    weights, (verb, first, _) = bot.weights, parts_of(action)
    if state.step != Step.TURN or (verb == Verb.TAKE_DIE and gain > NEVER and best < DRINK_NEXT):
        return gain - best
    if verb == Verb.DRINK and Effect.MOVE <= rules.potions[first].effect <= Effect.RETURN:
        return -weights.try_drink if state.turn.placed else -weights.try_drink_first
    if verb == Verb.END_TURN or verb == Verb.TAKE_DIE:
        return -weights.try_waiting
    return NEVER


@jit
def next_idea(state: State, rules: Rules, moves: Moves, promises: Array[float], tried: int, least: float) -> int:
    """Strikes out the actions like `tried`. Returns the most promising of the rest above `least`, or `NOTHING`."""
    idea, choice = idea_of(state, rules, tried), NOTHING
    for index in range(moves.count):
        if idea_of(state, rules, moves.actions[index]) == idea:
            promises[index] = NEVER
        elif promises[index] > least:
            choice, least = moves.actions[index], promises[index]
    return choice


@jit
def is_close(state: State, rules: Rules, bot: Bot) -> bool:
    """Whether the win is still in doubt for the bot, with each forest counted for whoever leads it."""
    own, best = 0.0, NEVER
    for seat in range(state.player_count):
        points = float(score_of(state.players[seat], rules))
        for forest in range(state.row_size):
            points += rules.forests[state.row[forest].card].vp * int(lead_of(state.row[forest], seat) > 0)
        if seat == state.to_move:
            own = points
        else:
            best = max(best, points)
    return abs(own - best) <= bot.weights.look_close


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
def rank(state: State, rules: Rules, moves: Moves, bot: Bot, promises: Array[float]) -> int:
    """Fills in each action's promise. Returns the one that gains most by itself."""
    survey(state, rules, bot)
    survey_table(state, rules, bot)
    choice, best = moves.actions[0], NEVER
    for index in range(moves.count):
        promises[index] = gain_of(state, rules, bot, moves.actions[index])
        if promises[index] > best:
            choice, best = moves.actions[index], promises[index]
    for index in range(moves.count):
        promises[index] = promise_of(state, rules, bot, moves.actions[index], promises[index], best)
    return choice


@jit
def look_ahead(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """All the moves meet the same made-up luck. A plan that has been played out already is not played out again."""
    weights, planned, promises = bot.weights, is_planned(state, moves, bot), floats(MAX_MOVES)
    first = rank(state, rules, moves, bot, promises)
    if planned:
        first = bot.plan
    if not planned or bot.foreseen == UNKNOWN:
        bot.guess, bot.foreseen = next_key(bot.stream), UNKNOWN
    choice, tried, best = first, first, bot.foreseen
    margin = weights.look_margin * (dice_to_come(state) - int(bot.outlook.rounds_left == 0))
    for _ in range(1, int(clamp(weights.look_moves + weights.duel_moves * bot.outlook.duel, 0.0, MOST_MOVES))):
        tried = next_idea(state, rules, moves, promises, tried, -weights.look_gap)
        if tried == NOTHING:
            break
        if best == UNKNOWN:
            best = outcome(state, rules, bot, first) + SLIGHT
        worth = outcome(state, rules, bot, tried) + SLIGHT
        if worth > best + margin:
            choice, best, margin = tried, worth, 0.0
    plan_after(state, rules, bot, choice)
    bot.foreseen = best
    return choice


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    if is_late(state, rules, bot):
        return look_ahead(state, rules, moves, bot)
    return judge(state, rules, moves, bot)
