"""Checking a choice against the next best by playing the round out: `default` near a round's end, `expert` throughout.

The dice lie open, so a round holds little luck, and one rollout says much. It finds what valuing one action at a time
misses: a placement that sets up a potion, the order of the last turns, and the rivals' replies.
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
    ints,
    jit,
    jit_with,
    lead_of,
    next_key,
    parts_of,
)
from sims.games.brew.bot.evaluation import evaluate
from sims.games.brew.bot.flow import DRINK_NEXT, action_value, best_action
from sims.games.brew.bot.memory import Bot
from sims.games.brew.constants import MAX_SPACES, VILLAGE, Action, Effect
from sims.games.brew.params import Rules
from sims.games.brew.rules.flow import apply, legal_actions
from sims.games.brew.state import State, Step

MOST_DICE = 12
MOST_MOVES = 8
"""Whatever the weights say, the heuristic looks no further and no wider."""
ROUND_TICK = 1000


@jit
def clock(state: State, rules: Rules) -> int:
    """It counts turns, and with the search's `tick` at `ROUND_TICK`, rounds."""
    return ROUND_TICK * state.round_index + state.tally.turns


@jit
def group_of(state: State, rules: Rules, action: int) -> int:
    """The same for all the actions that do much the same, such as those that place the die in one forest."""
    verb, first, second = parts_of(action)
    if verb == Action.DRINK:
        return action_of(verb, rules.potions[first].effect, 0)
    if verb == Action.PLACE and first >= VILLAGE:
        return action
    if verb == Action.PLACE or verb == Action.SCORCH or verb == Action.MOVE_TO:
        return action_of(verb, first // MAX_SPACES, int(state.top[first] >= 0))
    if verb == Action.DISPLACE or Action.MOVE <= verb <= Action.RETURN:
        other = state.dice[second].spot // MAX_SPACES if verb == Action.SWAP else state.dice[first].side
        return action_of(verb, state.dice[first].spot // MAX_SPACES, other)
    return action


@jit
def priority_of(state: State, rules: Rules, bot: Bot, action: int, best: float) -> float:
    """How far an action falls short of the `best` gain. Parts of a turn that gains do not rank have a weight each."""
    weights, (verb, first, _), gain = bot.weights, parts_of(action), action_value(state, rules, bot, action)
    if state.step != Step.TURN or (verb == Action.TAKE_DIE and gain > NEVER and best < DRINK_NEXT):
        return gain - best
    if verb == Action.DRINK and rules.potions[first].effect <= Effect.RETURN:
        return -weights.try_drink if state.turn.placed else -weights.try_drink_first
    if verb == Action.END_TURN or verb == Action.TAKE_DIE:
        return -weights.try_waiting
    return -weights.try_other if verb == Action.DRINK or state.turn.placed else NEVER


@jit
def list_alternatives(state: State, rules: Rules, moves: Moves, bot: Bot, actions: Array[int]) -> int:
    """After `actions[0]`, the best of each other group that seems little worse. Returns how many there then are."""
    best, priorities, groups = action_value(state, rules, bot, actions[0]), floats(MAX_MOVES), ints(MAX_MOVES)
    for index in range(moves.count):
        priorities[index] = priority_of(state, rules, bot, moves.actions[index], best)
        groups[index] = group_of(state, rules, moves.actions[index])
    gap = bot.weights.look_gap if Step.TURN <= state.step <= Step.MOVE_TO else bot.weights.reward_gap
    for count in range(1, len(actions)):
        tried, choice, least = group_of(state, rules, actions[count - 1]), NOTHING, -gap
        for index in range(moves.count):
            if groups[index] == tried:
                priorities[index] = NEVER
            elif priorities[index] > least:
                choice, least = moves.actions[index], priorities[index]
        if choice == NOTHING:
            return count
        actions[count] = choice
    return len(actions)


@jit_with("noinline")
def lead_after(state: State, rules: Rules, bot: Bot, action: int, key: int) -> float:
    """The bot's lead at the round's end, with the luck of `key`, if every seat plays as it would without looking."""
    game, rollout_bot, moves, values = copy_of(state), copy_of(bot), copy_of(bot.targets), floats(MAX_PLAYERS)
    game.chance = key
    apply(game, rules, action)
    while game.round_index == state.round_index and not game.over:
        moves.count = 0
        legal_actions(game, rules, moves)
        apply(game, rules, moves.actions[0] if moves.count == 1 else best_action(game, rules, moves, rollout_bot))
    for seat in range(game.player_count):
        values[seat] = evaluate(game, rules, seat, bot)
    return lead_of(values, state.to_move, game.player_count)


@jit
def is_late(state: State, bot: Bot) -> bool:
    """Whether so few dice are left, this turn's included, that a decision about them is worth checking."""
    weights, evaluation = bot.weights, bot.evaluation
    most = min(MOST_DICE, weights.foresight * (weights.look_dice + weights.duel_look * evaluation.duel))
    return evaluation.dice + 1 <= most and state.step <= Step.TARGET and state.step != Step.PAY


@jit_with("noinline")
def look_ahead(state: State, rules: Rules, moves: Moves, bot: Bot, usual: int) -> int:
    """All the moves meet the same luck, which is of the bot's own making."""
    actions, key = ints(MOST_MOVES), next_key(bot.stream)
    actions[0] = choice = usual
    count = list_alternatives(state, rules, moves, bot, actions[: max(1, min(MOST_MOVES, int(bot.weights.look_moves)))])
    if count > 1:
        best = lead_after(state, rules, bot, usual, key) + bot.weights.look_margin * (bot.evaluation.dice + 1)
        for index in range(1, count):
            value = lead_after(state, rules, bot, actions[index], key)
            if value > best:
                choice, best = actions[index], value
    return choice
