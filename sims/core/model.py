"""A game's forward model: its compiled functions, as the play loop and every kind of bot are handed them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sims.core.chance import Stream
from sims.core.jit import Static
from sims.core.play import Moves, Seating
from sims.core.records import Array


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
    cooperative: bool
    errs: bool = True
    """False leaves the skill dial and restrictions out of a program in which every bot plays its best."""
