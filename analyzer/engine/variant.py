"""What is played: a variant is rules, bots and a schedule; a batch is some of its deals, played."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.schedule import Schedule
from analyzer.inputs.bots import Bot, bot_records
from analyzer.inputs.rules import Rules
from sims.core import Game, RuleBook
from sims.core.kernel import Setup


@dataclass(frozen=True, eq=False)
class Variant:
    label: str
    rules: Rules
    bots: tuple[Bot, ...]
    schedule: Schedule

    @property
    def game(self) -> Game:
        return self.rules.game

    @property
    def book(self) -> RuleBook[Any]:
        return self.rules.book

    @cached_property
    def setup(self) -> Setup:
        game, book = self.game, self.book
        return Setup(game, book, self.rules.packed, bot_records(game, self.bots), game.decision_cap(book))


@dataclass(frozen=True)
class Batch:
    variant: Variant
    first: int
    """The number of its first deal."""
    seatings: NDArray[Any]
    """[deal, game]"""
    results: NDArray[Any]
    """[deal, game]"""

    @property
    def players(self) -> int:
        return self.variant.book.players

    def by_seat(self, field: str) -> NDArray[Any]:
        """A field of the results or the seatings, as [deal, game, seat, ...]."""
        source = self.results if field in (self.results.dtype.names or ()) else self.seatings
        return source[field][:, :, : self.players]

    @property
    def sides(self) -> NDArray[Any]:
        """[deal, game, seat]: a number that teammates share, and rivals do not."""
        game = self.variant.game
        if game.sides is not None:
            return self.by_seat("side")
        return np.broadcast_to(0 if game.cooperative else np.arange(self.players), (*self.results.shape, self.players))

    @cached_property
    def first_of_side(self) -> NDArray[np.bool_]:
        """[deal, game, seat]"""
        return firsts(self.sides)


def firsts(values: NDArray[Any]) -> NDArray[np.bool_]:
    """[..., seat]: whether no earlier seat has the same value."""
    first = np.ones(values.shape, bool)
    for seat in range(1, values.shape[-1]):
        for earlier in range(seat):
            first[..., seat] &= values[..., seat] != values[..., earlier]
    return first
