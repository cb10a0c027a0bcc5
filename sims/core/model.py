"""A game's forward model: its compiled functions, as the play loop and every kind of bot are handed them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sims.core.chance import Stream
from sims.core.jit import Static, jit
from sims.core.play import Moves, Seating
from sims.core.records import Array


@jit
def seat_to_move(state: Any, rules: Any) -> int:
    """The `clock` of a game whose turn ends when another seat is to move."""
    return int(state.to_move)


@jit
def each_alone(state: Any, rules: Any, seat: int) -> int:
    return seat


@jit
def all_together(state: Any, rules: Any, seat: int) -> int:
    return 0


@jit
def _ends_alone(result: Any, seat: int) -> int:
    return seat


@jit
def _nothing_sealed(state: Any) -> bool:
    return False


@dataclass(frozen=True, eq=False)
class Model(Static):
    """The fields are those of `Game`. A call such as `model.apply(state, rules, action)` is direct, and can inline."""

    setup: Callable[[Any, Any, Seating], None]
    legal_actions: Callable[[Any, Any, Moves], None]
    apply: Callable[[Any, Any, int], None]
    choose: Callable[[Any, Any, Moves, Any], int]
    redraw: Callable[[Any, Any, int, Stream], None]
    report: Callable[[Any, Any, Any], None]
    evaluate: Callable[[Any, Any, int, Any], float]
    clock: Callable[[Any, Any], int]
    candidates: Callable[[Any, Any, Moves, Any, Array[int]], int]
    kind_of: Callable[[Any, Any, int], int]
    ranked_move: Callable[[Any, Any, Moves, Any, int], int]
    """Of (state, rules, moves, bot, rank): the heuristic's choice once its `rank` best moves are passed over."""
    apply_alone: Callable[[Any, Any, int], None]
    """As `apply`, but a simultaneous choice is played at once, without the others' and without the reveal."""
    cooperative: bool
    lowest_wins: bool
    side_of: Callable[[Any, Any, int], int]
    """Of (state, rules, seat): a number that teammates share, and rivals do not."""
    final_side: Callable[[Any, int], int] = _ends_alone
    """Of (result, seat): the same at the end of a game that is not cooperative."""
    sealing: Callable[[Any], bool] = _nothing_sealed
    """Of (state): whether some seats have made a simultaneous choice that is still to be revealed."""
    errs: bool = True
    """False leaves the skill dial and restrictions out of a program in which every bot plays its best."""
