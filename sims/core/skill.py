"""The skill dial: below full skill, a bot sometimes plays its second or third choice in place of its first."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from sims.core.chance import below, fraction, next_key
from sims.core.jit import jit
from sims.core.play import MAX_MOVES, BaseBot, Moves, is_offered, withdraw
from sims.core.policy import NEVER, MoveValue
from sims.core.scratch import copy_of, floats, overwrite

RankedMove = Callable[[Any, Any, Moves, Any, int], int]

_RATIO_AT_NO_SKILL = 0.8


@jit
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
    """Asks `choose` again without the better moves. The bot remembers only the answer that is played."""

    @jit
    def ranked_move(state: Any, rules: Any, moves: Moves, bot: BaseBot, rank: int) -> int:
        asked, action = copy_of(bot), moves.actions[0]
        for passed in range(rank + 1):
            if passed > 0:
                withdraw(moves, action)
            if moves.count == 1:
                return moves.actions[0]
            overwrite(asked, bot)
            action = int(choose(state, rules, moves, asked))
            if not is_offered(moves, action):  # It ignores `moves`, so the rest are not ranked.
                return moves.actions[below(next_key(bot.stream), moves.count)]
        overwrite(bot, asked)
        return action

    return ranked_move


def ranked_by_value(value: MoveValue) -> RankedMove:
    """Values each move once. A move that is worth `NEVER` is not played even in error."""

    @jit
    def ranked_move(state: Any, rules: Any, moves: Moves, bot: BaseBot, rank: int) -> int:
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
