"""What every heuristic needs: the best of some moves, and a seat's lead."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from sims.core.jit import jit
from sims.core.play import Moves
from sims.core.records import Array

Number = TypeVar("Number", int, float)
MoveValue = Callable[[Any, Any, int, Any], float]
"""A `@jit` function of (state, rules, action, bot): what the action is worth to the seat to move."""

NEVER = -1e18
"""The value of a move that is taken only if nothing else is legal. An impossible cost is `-NEVER`."""


@jit
def best_move(value: MoveValue, state: Any, rules: Any, moves: Moves, bot: Any) -> int:
    """The move with the highest `value(state, rules, action, bot)`; of equals, the one offered first."""
    best, highest = moves.actions[0], NEVER
    for index in range(moves.count):
        found = value(state, rules, moves.actions[index], bot)
        if found > highest:
            best, highest = moves.actions[index], found
    return best


def choosing_by(value: MoveValue) -> Callable[[Any, Any, Moves, Any], int]:
    """The `choose` of a game that gives only a value for each move."""

    @jit
    def choose(state: Any, rules: Any, moves: Moves, bot: Any) -> int:
        return best_move(value, state, rules, moves, bot)

    return choose


@jit
def best_rival(scores: Array[Number], seat: int, players: int) -> Number:
    """The highest of the other seats' scores. A lone player has no rival, and gets 0."""
    if players == 1:
        return scores[seat] * 0
    best = scores[1 if seat == 0 else 0]
    for other in range(players):
        if other != seat:
            best = max(best, scores[other])
    return best


@jit
def lead_of(scores: Array[Number], seat: int, players: int) -> Number:
    """By how much the seat is ahead of its best rival; below 0 if it trails."""
    return scores[seat] - best_rival(scores, seat, players)
