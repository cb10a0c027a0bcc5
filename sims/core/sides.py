"""Sides: seats that win or lose together, against other seats."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from sims.core.jit import jit
from sims.core.model import Model
from sims.core.play import MAX_SEATS
from sims.core.records import Array
from sims.core.results import WHOLE_WIN, BaseResult
from sims.core.rulebook import RuleBook


@dataclass(frozen=True)
class Sides:
    """Fixed teams, one against many, or secret roles. `Sides(("Red", "Blue"))` is two teams that sit alternately.

    A side wins if `report` gives a win to any of its seats, and then each of them has a whole win. Sides that win
    together share it. A side's score is the best of its seats', so give each seat its team's total.
    """

    names: Sequence[str]
    """What people read. A side's number is its place here, from 0."""
    side_of: Callable[[Any, Any, int], int] | None = None
    """A `@jit` function of (state, rules, seat): the number of the seat's side. By default they take turns round the
    table.
    """
    fair: Sequence[float] | Callable[[RuleBook[Any]], Sequence[float]] | None = None
    """The share of the wins that each side is meant to have, or a function of the `RuleBook` that gives them. By
    default, the sides in play have equal shares, whatever their sizes.
    """

    def __post_init__(self) -> None:
        if isinstance(self.names, str) or not 2 <= len(set(self.ids)) == len(self.names) <= MAX_SEATS:
            raise ValueError(f"Sides needs from 2 to {MAX_SEATS} different names")
        if self.fair is not None and not callable(self.fair):
            self._checked(self.fair)

    @property
    def ids(self) -> list[str]:
        """The names as they stand in results."""
        return [re.sub(r"\W+", "_", name.lower()).strip("_") for name in self.names]

    def _checked(self, shares: Sequence[float]) -> list[float]:
        if len(shares) != len(self.names) or min(shares) < 0 or abs(sum(shares) - 1) > 0.02:
            raise ValueError(f"fair needs a share for each of the {len(self.names)} sides, and they must add up to 1")
        return [share / sum(shares) for share in shares]

    def declared(self, book: RuleBook[Any]) -> list[float] | None:
        """The fair shares under these rules, if the game gives any."""
        return None if self.fair is None else self._checked(self.fair(book) if callable(self.fair) else self.fair)


class Sided(BaseResult):
    """What the core adds to the result of a game with sides."""

    side: Annotated[Array[int], MAX_SEATS]


@jit
def award_side(result: Any, players: int, side: int) -> None:
    """The side with this number wins, in a game with `Sides`."""
    for seat in range(players):
        result.win[seat] = WHOLE_WIN if result.side[seat] == side else 0


@jit
def _final_side(result: Sided, seat: int) -> int:
    return result.side[seat]


def with_sides(model: Model, sides: Sides) -> Model:
    count, fill = len(sides.names), model.report

    @jit
    def in_turns(state: Any, rules: Any, seat: int) -> int:
        return seat % count

    side_of = sides.side_of or in_turns

    @jit
    def report(state: Any, rules: Any, result: Any) -> None:
        for seat in range(state.player_count):
            result.side[seat] = side_of(state, rules, seat)
            if not 0 <= result.side[seat] < count:
                raise ValueError("side_of gave a number that is no side's")
        fill(state, rules, result)
        winning, winners = 0, 0
        for seat in range(state.player_count):
            if result.win[seat] > 0 and not winning >> result.side[seat] & 1:
                winning |= 1 << result.side[seat]
                winners += 1
        for seat in range(state.player_count):
            result.win[seat] = WHOLE_WIN / winners if winning >> result.side[seat] & 1 else 0.0

    return replace(model, report=report, side_of=side_of, final_side=_final_side)
