"""The search bot: tries the heuristic's few best moves on deals of what its seat cannot see, and plays each out.

Every candidate meets the same deals as the heuristic's own move, so only their differences are judged. A candidate is
dropped as soon as it trails, which ends a clear decision early; one overrules the heuristic only on good evidence.
"""

from __future__ import annotations

import math

from sims.core.bots import Kind, Setting
from sims.core.chance import below, mix, next_key, restart
from sims.core.jit import jit
from sims.core.model import Model
from sims.core.play import BaseBot, BaseState, Moves, is_offered, withdraw
from sims.core.playout import finish, heuristic_move, play_out
from sims.core.policy import best_rival
from sims.core.records import Array, Record
from sims.core.results import WHOLE_WIN, BaseResult
from sims.core.scratch import copy_of, floats, ints, overwrite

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


@jit
def list_candidates(
    model: Model, state: BaseState, rules: Record, moves: Moves, bot: BaseBot, actions: Array[int]
) -> int:
    """After `actions[0]`, what the bot would play if that were not legal, and so on. Returns how many there are."""
    most = _GUIDED_CANDIDATES if bot.slip < 1.0 else max(2, min(_MOST_CANDIDATES, bot.search_budget // 16))
    count = min(most, moves.count)
    rest, guide = copy_of(moves), copy_of(bot)
    for rank in range(1, count):
        withdraw(rest, actions[rank - 1])
        overwrite(guide, bot)
        restart(guide.stream, next_key(bot.stream))
        choice = heuristic_move(model, state, rules, rest, guide)
        at_random = rest.actions[below(next_key(bot.stream), rest.count)]
        actions[rank] = choice if is_offered(rest, choice) else at_random
    return count


@jit
def roll_out(
    model: Model,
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
    model.redraw(game, rules, seat, bots[seat].stream)
    game.chance = mix(key, 0)
    model.apply(game, rules, action)
    finish(model, game, rules, result, 1 + play_out(model, game, rules, moves, bots, cap - 1))


@jit
def utility(model: Model, result: BaseResult, seat: int, players: int, par: int) -> float:
    """The seat's share of the win, and up to half a win more or less for its lead: that steadies a few rollouts.

    Without rivals, the lead is over `par`.
    """
    rival = par if players == 1 or model.cooperative else best_rival(result.score, seat, players)
    lead = result.score[seat] - rival
    close = 1.0 + _CLOSE * max(abs(rival), abs(result.score[seat]))
    return result.win[seat] / WHOLE_WIN + 0.5 * lead / (abs(lead) + close)


@jit
def search(
    model: Model,
    state: BaseState,
    rules: Record,
    moves: Moves,
    bot: BaseBot,
    fresh: BaseBot,
    result: BaseResult,
    cap: int,
) -> int:
    """The move that the bot's heuristic chooses, or a better one."""
    actions, gains, squares = ints(_MOST_CANDIDATES), floats(_MOST_CANDIDATES), floats(_MOST_CANDIDATES)
    actions[0] = heuristic_move(model, state, rules, moves, bot)
    count = list_candidates(model, state, rules, moves, bot, actions)
    seat, players, legal = state.to_move, state.player_count, copy_of(moves)
    deals, spent, look = 0, 0, max(4, bot.search_budget // _FIRST_LOOK)
    while count > 1 and spent + count <= bot.search_budget:
        key = next_key(bot.stream)
        par, own = 0, 0.0
        for index in range(count):
            roll_out(model, state, rules, legal, actions[index], key, bot, fresh, result, cap)
            if index == 0:
                par = result.score[seat]
                own = utility(model, result, seat, players, par)
            gain = utility(model, result, seat, players, par) - own
            gains[index] += gain
            squares[index] += gain * gain
        deals, spent = deals + 1, spent + count
        if deals == look:
            count, look = drop_trailing(actions, gains, squares, count), 2 * look
    bot.search_spent += spent
    best = 0
    for index in range(1, count):
        if gains[index] > max(gains[best], _EVIDENCE * (1.0 - bot.slip) * math.sqrt(squares[index] + _UNSEEN)):
            best = index
    return actions[best]


@jit
def drop_trailing(actions: Array[int], gains: Array[float], squares: Array[float], count: int) -> int:
    kept = 1
    for index in range(1, count):
        if gains[index] > 0.0:
            actions[kept], gains[kept], squares[kept] = actions[index], gains[index], squares[index]
            kept += 1
    return kept


KIND = Kind(
    name="search",
    about="Checks a heuristic's best moves by playing them out",
    version=1,
    act=search,
    budget=Setting("rollouts", default=200, low=1, high=10**6),
    cost=lambda settings: 1 + int(settings["rollouts"]) // 2,
)
