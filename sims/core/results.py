"""What a finished game reports. All of it is whole numbers, so totals are exact in any order of adding."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

from sims.core.jit import Code, jit
from sims.core.play import MAX_PLAYERS
from sims.core.records import Array, Record
from sims.core.scratch import ints

WHOLE_WIN = 12
"""A win in `BaseResult.win`: it divides evenly among up to four players."""
ABSENT = -(2**62)
"""A metric that does not apply to this game, such as the day of a win in a game that was lost."""


class BaseResult(Record):
    """A game's result extends this with its metrics. It is all zero before `report`, but for the first two."""

    finished: bool
    """False if the decision cap stopped the game. `report` may also set it to false."""
    decisions: int
    length: int
    stages: int
    """How many rows of the `Standings` field are filled."""
    score: Annotated[Array[int], MAX_PLAYERS]
    win: Annotated[Array[int], MAX_PLAYERS]


@jit
def award_highest(result: BaseResult, players: int, tiebreak: Array[int] | None = None) -> None:
    """The highest score wins, then the highest `tiebreak`; those still level share the win."""
    second = ints(MAX_PLAYERS)
    if tiebreak is not None:
        for seat in range(players):
            second[seat] = tiebreak[seat]
    best = 0
    for seat in range(1, players):
        if (result.score[seat], second[seat]) > (result.score[best], second[best]):
            best = seat
    winners = 0
    for seat in range(players):
        result.win[seat] = int(result.score[seat] == result.score[best] and second[seat] == second[best])
        winners += result.win[seat]
    for seat in range(players):
        result.win[seat] *= WHOLE_WIN // winners


@jit
def award_team(result: BaseResult, players: int, won: bool) -> None:
    """Everybody wins, or nobody does."""
    for seat in range(players):
        result.win[seat] = WHOLE_WIN if won else 0


@dataclass(frozen=True)
class Metric:
    """Annotates a result's field as a metric. Its axes are the seat, if `per_seat`, and then `each`."""

    about: str
    per_seat: bool = False
    each: type[Code] | range | None = None
    """One value for each member (numbered from 0) or number, reported as `<field>_<member>`."""
    rate: bool = False
    """The value is 0 or 1, and its mean is shown as a percentage."""
    show: Literal["run", "chart", "beside"] = "run"
    """`chart` also plots it in `run`. `beside` also lists it next to each character, seat or bot."""

    @property
    def labels(self) -> tuple[str, ...]:
        if self.each is None:
            return ()
        return tuple(map(str, self.each) if isinstance(self.each, range) else (code.label for code in self.each))

    @property
    def shape(self) -> tuple[int, ...]:
        return (MAX_PLAYERS,) * self.per_seat + (len(self.labels),) * (self.each is not None)


@dataclass(frozen=True)
class Standings:
    """Annotates the field `[stage][seat]` that holds the scores if the game had ended after each earlier stage."""

    stage: str
    """What a stage is called: "round"."""
    most: int

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.most, MAX_PLAYERS)


class Use(Code):
    OFFERED = 0
    TAKEN = 1
    USED = 2


@dataclass(frozen=True)
class Usage:
    """Annotates the field `[row][Use]` that counts, over all seats, what became of each row of a table."""

    table: str
    most: int

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.most, len(Use))


M = TypeVar("M", Metric, Standings, Usage)


def marked(result: type[BaseResult], mark: type[M]) -> dict[str, M]:
    """The fields of a result that carry an annotation of class `mark`."""
    hints: dict[str, Any] = get_type_hints(result, include_extras=True)
    return {
        name: extra
        for name, hint in hints.items()
        for extra in getattr(hint, "__metadata__", ())
        if isinstance(extra, mark)
    }
