"""The search bot: tries the heuristic's few best moves on deals of what its seat cannot see, and plays each out.

Every candidate meets the same deals as the heuristic's own move, so only their differences are judged. A candidate is
dropped as soon as it trails, which ends a clear decision early; one overrules the heuristic only on good evidence.
`Kernel` binds a copy of these functions to each game, as it does the play loop's.
"""

from __future__ import annotations

import math
from typing import Any

from sims.core.chance import below, mix, next_key, restart
from sims.core.play import BaseBot, BaseState, Moves, offer
from sims.core.records import Array, Record
from sims.core.results import WHOLE_WIN, BaseResult
from sims.core.scratch import copy_of, floats, ints, overwrite

# Bound to the game's own functions, and to the play loop's.
legal_actions: Any = None
apply: Any = None
redraw: Any = None
decide: Any = None
finish: Any = None
COOPERATIVE = False

_MOST_CANDIDATES = 16
_GUIDED_CANDIDATES = 4
_FIRST_LOOK = 32
"""Candidates are first compared after this fraction of the budget each."""
_EVIDENCE = 2.0
"""The standard errors by which a candidate must lead the move of a heuristic that never slips."""
_UNSEEN = 1.0
"""Added to the squared differences: a few rollouts that all gain a little may have missed one that loses the game."""
_CLOSE = 0.15
"""A lead of this share of the top score counts as a quarter of a win."""


def list_candidates(state: BaseState, rules: Record, moves: Moves, bot: BaseBot, actions: Array[int]) -> int:
    """After `actions[0]`, what the bot would play if that were not legal, and so on. Returns how many there are."""
    most = _GUIDED_CANDIDATES if bot.slip < 1.0 else max(2, min(_MOST_CANDIDATES, bot.rollouts // 16))
    count = min(most, moves.count)
    rest, adviser = copy_of(moves), copy_of(bot)
    for rank in range(1, count):
        left, rest.count = rest.count, 0
        for index in range(left):
            if rest.actions[index] != actions[rank - 1]:
                offer(rest, rest.actions[index])
        overwrite(adviser, bot)
        restart(adviser.stream, next_key(bot.stream))
        wish = decide(state, rules, rest, adviser)
        actions[rank] = rest.actions[below(next_key(bot.stream), rest.count)]
        for index in range(rest.count):
            if rest.actions[index] == wish:
                actions[rank] = wish
    return count


def roll_out(
    state: BaseState,
    rules: Record,
    moves: Moves,
    action: int,
    key: int,
    bot: BaseBot,
    fresh: BaseBot,
    result: BaseResult,
    cap: int,
) -> None:
    """Plays `action` and the rest of the game on the deal `key`. The other seats play like this bot's guide."""
    game, seat = copy_of(state), state.to_move
    bots = (copy_of(fresh), copy_of(fresh), copy_of(fresh), copy_of(fresh))
    overwrite(bots[seat], bot)
    for each in range(state.player_count):
        restart(bots[each].stream, mix(key, 1 + each))
    redraw(game, rules, seat, bots[seat].stream)
    game.chance = mix(key, 0)
    apply(game, rules, action)
    decisions = 1
    while not game.over and decisions < cap:
        moves.count = 0
        legal_actions(game, rules, moves)
        apply(game, rules, decide(game, rules, moves, bots[game.to_move]))
        decisions += 1
    finish(game, rules, result, decisions)


def worth(result: BaseResult, seat: int, players: int, par: int) -> float:
    """The seat's share of the win, and up to half a win more or less for its lead: that steadies a few rollouts.

    Without rivals, the lead is over `par`.
    """
    rival = par
    if players > 1 and not COOPERATIVE:
        rival = result.score[1 if seat == 0 else 0]
        for other in range(players):
            if other != seat:
                rival = max(rival, result.score[other])
    lead = result.score[seat] - rival
    close = 1.0 + _CLOSE * max(abs(rival), abs(result.score[seat]))
    return result.win[seat] / WHOLE_WIN + 0.5 * lead / (abs(lead) + close)


def improve(
    state: BaseState,
    rules: Record,
    moves: Moves,
    action: int,
    bot: BaseBot,
    fresh: BaseBot,
    result: BaseResult,
    cap: int,
) -> int:
    """`action`, which the bot's heuristic chose, or a better one. `result` is used as working memory."""
    actions, gains, squares = ints(_MOST_CANDIDATES), floats(_MOST_CANDIDATES), floats(_MOST_CANDIDATES)
    actions[0] = action
    count = list_candidates(state, rules, moves, bot, actions)
    seat, players, menu = state.to_move, state.player_count, copy_of(moves)
    deals, spent, look = 0, 0, max(4, bot.rollouts // _FIRST_LOOK)
    while count > 1 and spent + count <= bot.rollouts:
        key = next_key(bot.stream)
        par, own = 0, 0.0
        for index in range(count):
            roll_out(state, rules, menu, actions[index], key, bot, fresh, result, cap)
            if index == 0:
                par = result.score[seat]
                own = worth(result, seat, players, par)
            gain = worth(result, seat, players, par) - own
            gains[index] += gain
            squares[index] += gain * gain
        deals, spent = deals + 1, spent + count
        if deals == look:
            count, look = drop_trailing(actions, gains, squares, count), 2 * look
    bot.rolled_out += spent
    best = 0
    for index in range(1, count):
        if gains[index] > max(gains[best], _EVIDENCE * (1.0 - bot.slip) * math.sqrt(squares[index] + _UNSEEN)):
            best = index
    return actions[best]


def drop_trailing(actions: Array[int], gains: Array[float], squares: Array[float], count: int) -> int:
    kept = 1
    for index in range(1, count):
        if gains[index] > 0.0:
            actions[kept], gains[kept], squares[kept] = actions[index], gains[index], squares[index]
            kept += 1
    return kept


HELPERS = (list_candidates, roll_out, worth, improve, drop_trailing)
