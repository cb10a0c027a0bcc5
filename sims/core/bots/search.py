"""The search bot: tries the heuristic's few best moves on deals of what its seat cannot see, and plays each out.

Every candidate meets the same deals as the heuristic's own move, so only their differences are judged. A candidate is
dropped as soon as it trails, which ends a clear decision early; one overrules the heuristic only on good evidence.
With a `horizon`, a rollout stops after that many turns and `Game.evaluate` scores it. With a `tick`, it
counts the changes of `clock // tick` instead: a clock of 1000 a round and 1 a turn lets `tick=1000` count rounds.
"""

from __future__ import annotations

import math
from collections.abc import Mapping

from sims.core.bots import Kind, Setting, Workspace
from sims.core.chance import below, mix, next_key, restart
from sims.core.jit import Code, jit
from sims.core.model import Model
from sims.core.outcome import position_value, utility
from sims.core.play import BaseBot, BaseState, Moves, is_offered, withdraw
from sims.core.playout import finish, heuristic_move, play_out
from sims.core.records import Array, Record
from sims.core.scratch import copy_of, floats, ints, overwrite

_MOST_CANDIDATES = 16
_FIRST_LOOK = 32
"""Candidates are first compared after this fraction of the budget each."""
_UNSEEN = 1.0
"""Added to the squared differences: a few rollouts that all gain a little may have missed one that loses the game."""


class _Setting(Code):
    HORIZON = 0
    CANDIDATES = 1
    EVIDENCE = 2
    MARGIN = 3
    TICK = 4


@jit
def list_candidates(
    model: Model, state: BaseState, rules: Record, moves: Moves, bot: BaseBot, actions: Array[int]
) -> int:
    """The bot's move, then what it would play if that were not legal, and so on. Returns how many there are."""
    most = int(bot.kind_settings[_Setting.CANDIDATES])
    if bot.kind_settings[_Setting.HORIZON] > 0:
        named = model.candidates(state, rules, moves, bot, actions[:most])
        if named > 0:
            return named
    if bot.slip >= 1.0:
        most = max(2, min(_MOST_CANDIDATES, bot.search_budget // 16))
    count = min(most, moves.count)
    actions[0] = heuristic_move(model, state, rules, moves, bot)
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
    model: Model, state: BaseState, rules: Record, moves: Moves, action: int, key: int, bot: BaseBot, work: Workspace
) -> float:
    """Plays `action` on the deal `key`, and on from there. The other seats play like this bot's guide.

    With a horizon it stops there, and returns the position's value. Without, it fills `work.result`.
    """
    game, seat, bots = copy_of(state), state.to_move, work.bots
    for each in range(state.player_count):
        overwrite(bots[each], bot if each == seat else work.fresh)
        restart(bots[each].stream, mix(key, 1 + each))
        if each != seat:
            bots[each].never = bots[each].always = 0
    model.redraw(game, rules, seat, bots[seat].stream)
    game.chance = mix(key, 0)
    turns, tick = int(bot.kind_settings[_Setting.HORIZON]), int(bot.kind_settings[_Setting.TICK])
    time, decisions = model.clock(game, rules) // tick, 1
    model.apply(game, rules, action)
    if turns == 0:
        finish(model, game, rules, work.result, 1 + play_out(model, game, rules, moves, bots, work.cap - 1))
        return 0.0
    while not game.over and decisions < work.cap:
        before, time = time, model.clock(game, rules) // tick
        turns -= int(time != before)
        if turns == 0:
            break
        decisions += play_out(model, game, rules, moves, bots, 1)
    return position_value(model, game, rules, seat, bots)


@jit
def search(model: Model, state: BaseState, rules: Record, moves: Moves, bot: BaseBot, work: Workspace) -> int:
    """The move that the bot's heuristic chooses, or a better one."""
    actions, gains, squares = ints(_MOST_CANDIDATES), floats(_MOST_CANDIDATES), floats(_MOST_CANDIDATES)
    count = list_candidates(model, state, rules, moves, bot, actions)
    if count == 1:
        return actions[0]
    seat, legal, to_the_end = state.to_move, copy_of(moves), bot.kind_settings[_Setting.HORIZON] == 0
    deals, spent, look = 0, 0, max(4 if to_the_end else 2, bot.search_budget // _FIRST_LOOK)
    while count > 1 and spent + count <= bot.search_budget:
        key = next_key(bot.stream)
        par, own = 0, 0.0
        for index in range(count):
            value = roll_out(model, state, rules, legal, actions[index], key, bot, work)
            if to_the_end:
                par = work.result.score[seat] if index == 0 else par
                value = utility(model, work.result, seat, state.player_count, par)
            own = value if index == 0 else own
            gains[index] += value - own
            squares[index] += (value - own) ** 2
        deals, spent = deals + 1, spent + count
        if deals == look:
            count, look = drop_trailing(actions, gains, squares, count), 2 * look
    bot.search_spent += spent
    evidence, unseen = bot.kind_settings[_Setting.EVIDENCE] * (1.0 - bot.slip), _UNSEEN if to_the_end else 0.0
    best = 0
    for index in range(1, count):
        needed = evidence * math.sqrt(squares[index] + unseen) + deals * bot.kind_settings[_Setting.MARGIN]
        if gains[index] > max(gains[best], needed):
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


def _cost(settings: Mapping[str, float]) -> int:
    rollouts = int(settings["rollouts"])
    return max(10, rollouts // 16) if settings["horizon"] else 1 + rollouts // 2


KIND = Kind(
    name="search",
    about="Checks a heuristic's best moves by playing them out",
    version=1,
    act=search,
    budget=Setting("rollouts", default=200, low=1, high=10**6),
    settings=(
        Setting("horizon", default=0, low=0, high=1000),
        Setting("candidates", default=4, low=2, high=_MOST_CANDIDATES),
        Setting("evidence", default=2.0, low=0, high=100),
        Setting("margin", default=0.0, low=0, high=10**6),
        Setting("tick", default=1, low=1, high=10**6),
    ),
    cost=_cost,
)
