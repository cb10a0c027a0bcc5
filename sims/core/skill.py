"""The skill dial: below full skill, a bot sometimes plays its second or third choice in place of its first."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sims.core.chance import below, fraction, next_key
from sims.core.jit import jit, jit_with
from sims.core.play import MAX_MOVES, BaseBot, Moves, is_offered, withdraw
from sims.core.policy import NEVER, MoveValue, best_move
from sims.core.scratch import copy_of, floats, overwrite

RankedMove = Callable[[Any, Any, Moves, Any, int], int]

_RATIO_AT_NO_SKILL = 0.8


@jit_with("cold", "noinline")
def draw_rank(key: int, missing_skill: float, count: int) -> int:
    """How many better moves to pass over, of `count`. Each move is a fixed ratio as likely as the one ranked above it.

    The ratio grows with the square of the missing skill, because a game has many decisions and a few errors lose it.
    """
    ratio = _RATIO_AT_NO_SKILL * missing_skill * missing_skill
    odds, all_odds = 1.0, 0.0
    for _ in range(count):
        all_odds += odds
        odds *= ratio
    odds, left = 1.0, fraction(key) * all_odds
    for rank in range(count - 1):
        if left < odds:
            return rank
        left -= odds
        odds *= ratio
    return count - 1


def ranked_by_asking(choose: Callable[[Any, Any, Moves, Any], int]) -> RankedMove:
    """Asks `choose` again without the better moves. The bot remembers only the answer that is played.

    A `choose` that answers with a move that was taken away ranks no others, so one of those is played at random.
    """

    @jit
    def ranked_move(state: Any, rules: Any, moves: Moves, bot: BaseBot, rank: int) -> int:
        offered, memory = moves, bot
        if rank > 0:
            offered, memory = copy_of(moves), copy_of(bot)
        passed = 0
        while True:
            action = int(choose(state, rules, moves, bot))  # Called in this one place, it is inlined, which is faster.
            if rank == 0:
                return action
            obeyed = is_offered(moves, action)
            if obeyed and passed == rank:
                break
            overwrite(bot, memory)
            if obeyed:
                withdraw(moves, action)
                passed += 1
            if not obeyed or moves.count == 1:
                action = moves.actions[below(next_key(bot.stream), moves.count)]
                break
        overwrite(moves, offered)
        return action

    return ranked_move


def ranked_by_value(value: MoveValue) -> RankedMove:
    """Values each move once. A move that is worth `NEVER` is not played even in error."""

    @jit
    def ranked_move(state: Any, rules: Any, moves: Moves, bot: BaseBot, rank: int) -> int:
        if rank == 0:
            return best_move(value, state, rules, moves, bot)
        values = floats(MAX_MOVES)
        for index in range(moves.count):
            values[index] = value(state, rules, moves.actions[index], bot)
        best = 0
        for _ in range(rank + 1):
            highest = NEVER
            for index in range(moves.count):
                if values[index] > highest:
                    best, highest = index, values[index]
            values[best] = NEVER
        return moves.actions[best]

    return ranked_move
