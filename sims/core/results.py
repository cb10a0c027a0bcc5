"""What a finished game reports. All of it counts in whole numbers, so totals are exact in any order of adding."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, TypeVar, get_args, get_type_hints

from sims.core.jit import Code, jit
from sims.core.play import MAX_PLAYERS, MAX_SEATS
from sims.core.records import Array, Record
from sims.core.scratch import ints

WHOLE_WIN = 12
"""A win in `BaseResult.win`. It divides evenly among up to four players; with more, `win` holds floats."""
WIN_PARTS = 70
"""Any share of a win, among up to eight, is a whole number once it is multiplied by this."""
ABSENT = -(2**62)
"""A metric that does not apply to this game, such as the day of a win in a game that was lost."""


class BaseResult(Record):
    """What `report` fills. A game's result extends it with its metrics. All but the first two fields start as zero.

    In a game for five or more, all that has an entry for each seat is `MAX_SEATS` long.
    """

    finished: bool
    """False if the decision cap stopped the game. `report` may also set it to false."""
    decisions: int
    """How many actions were played."""
    length: int
    """How long the game took, in `Game.length_unit`."""
    stages: int
    """How many rows of the `Standings` field are filled."""
    score: Annotated[Array[int], MAX_PLAYERS]
    """Each seat's points."""
    win: Annotated[Array[int], MAX_PLAYERS]
    """Each seat's share of `WHOLE_WIN`. One of the `award_` functions fills it."""


@jit
def _award_best(result: BaseResult, players: int, sign: int, tiebreak: Array[int] | None) -> None:
    second = ints(MAX_SEATS)
    if tiebreak is not None:
        for seat in range(players):
            second[seat] = tiebreak[seat]
    best = 0
    for seat in range(1, players):
        if (sign * result.score[seat], second[seat]) > (sign * result.score[best], second[best]):
            best = seat
    winners = 0
    for seat in range(players):
        level = int(result.score[seat] == result.score[best] and second[seat] == second[best])
        result.win[seat], winners = level, winners + level
    wins: Any = result.win
    for seat in range(players):
        if len(wins) > MAX_PLAYERS:
            wins[seat] *= WHOLE_WIN / winners
        else:
            wins[seat] *= WHOLE_WIN // winners


@jit
def award_highest(result: BaseResult, players: int, tiebreak: Array[int] | None = None) -> None:
    """Fills `result.win` from `result.score`. The highest score wins, then the highest `tiebreak`, which has a number
    for each seat. Those still level share the win.
    """
    _award_best(result, players, 1, tiebreak)


@jit
def award_lowest(result: BaseResult, players: int, tiebreak: Array[int] | None = None) -> None:
    """The lowest score wins, then the highest `tiebreak`. If `report` calls this, bots and answers take a lower score
    to be the better one.
    """
    _award_best(result, players, -1, tiebreak)


@jit
def award_nobody(result: BaseResult) -> None:
    """Everybody loses. `check` allows a game without a winner only if `report` calls this somewhere."""
    result.win[:] = 0


@jit
def award_team(result: BaseResult, players: int, won: bool) -> None:
    """Everybody wins, or nobody does."""
    for seat in range(players):
        result.win[seat] = WHOLE_WIN if won else 0


@dataclass(frozen=True)
class Metric:
    """Marks a field of a result as a figure for `run` to average. It is an array if it is `per_seat` or has an `each`,
    in that order.

        class Result(BaseResult):
            busts: Annotated[int, Metric("Turns lost to a 1")]
            income: Annotated[Array[int], Metric("Income at the end", per_seat=True)]
    """

    about: str
    """What people read."""
    per_seat: bool = False
    """One value for each seat."""
    each: type[Code] | tuple[Code, ...] | range | None = None
    """One value for each member (numbered from 0) or number, reported as `<field>_<member>`."""
    rate: bool = False
    """The value is 0 or 1, and its mean is shown as a percentage."""
    show: Literal["run", "chart", "beside"] = "run"
    """`chart` also plots it in `run`. `beside` also lists it next to each character, seat or bot."""
    explains: Literal["", "score", "ending"] = ""
    """What `why` reads. A seat's `score` metrics add up to its score. An `ending` is 1 for how a game ended."""
    seats: int = field(default=MAX_PLAYERS, repr=False, kw_only=True)

    @property
    def labels(self) -> tuple[str, ...]:
        if self.each is None:
            return ()
        return tuple(map(str, self.each) if isinstance(self.each, range) else (code.label for code in self.each))

    @property
    def shape(self) -> tuple[int, ...]:
        seats = (self.seats,) if self.per_seat else ()
        return seats if self.each is None else (*seats, len(self.labels))


@dataclass(frozen=True)
class Standings:
    """Marks the field `[stage][seat]` that holds the scores after each stage, so that `run` can say how often the early
    leader wins. `report` also sets `stages`.

        standings: Annotated[Array[Array[int]], Standings("round", 8)]
    """

    stage: str
    """What a stage is called: "round"."""
    most: int
    """The most stages in a game."""
    seats: int = field(default=MAX_PLAYERS, repr=False, kw_only=True)

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.most, self.seats)


class Use(Code):
    """What became of a card: the second index of a `Usage` field."""

    OFFERED = 0
    TAKEN = 1
    USED = 2


@dataclass(frozen=True)
class Usage:
    """Marks the field `[row][Use]` that counts, over all seats, how often each row of a table was offered, taken and
    used.

        cards: Annotated[Array[Array[int]], Usage("cards", MAX_CARDS)]
    """

    table: str
    """The table's name."""
    most: int
    """Its most rows."""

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


def widened(result: type[BaseResult]) -> type[BaseResult]:
    """The result of a game for more than `MAX_PLAYERS`."""
    fields: dict[str, Any] = {"score": Annotated[Array[int], MAX_SEATS], "win": Annotated[Array[float], MAX_SEATS]}
    for name, hint in get_type_hints(result, include_extras=True).items():
        if name in marked(result, Metric) or name in marked(result, Standings):
            parts = [
                replace(part, seats=MAX_SEATS) if isinstance(part, Metric | Standings) else part
                for part in get_args(hint)
            ]
            fields[name] = Annotated[*parts]
    return type(result.__name__, (result,), {"__annotations__": fields})
