"""What a question has to show, apart from how any one format shows it. All text in here is plain text."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeVar

T = TypeVar("T")

DEFAULT_TOP = 20
CLEAR = ("stronger", "weaker", "outside")
"""The verdicts that claim a difference."""
SAME_VERDICTS = {"rose": "stronger", "fell": "weaker", "helped": "stronger", "hurt": "weaker"}
SAME_VERDICTS |= {"higher": "stronger", "lower": "weaker", "agrees": "within"}
SAME_VERDICTS |= {"bargain": "stronger", "trap": "weaker", "combination": "stronger", "clash": "weaker"}
SAME_VERDICTS |= {"viable": "within", "not viable": "weaker"}
"""Words that tables and charts show in place of a verdict, and in its colour."""


class Row(NamedTuple):
    """One line of `results`."""

    variant: str
    subject: str
    metric: str
    estimate: float
    low: float | None
    high: float | None
    games: int
    verdict: str | None = None


class Style(Enum):
    RATE = auto()
    POINTS = auto()
    """A difference of rates."""
    NUMBER = auto()
    SIGNED = auto()
    """A difference of numbers."""
    WHOLE = auto()

    @property
    def of_difference(self) -> Style:
        return Style.POINTS if self in (Style.RATE, Style.POINTS) else Style.SIGNED


@dataclass(frozen=True)
class Column:
    header: str
    style: Style
    rows: Sequence[Row | None]
    steady: Collection[Row] = ()
    """Those that were the same in every deal. The focus of a table says that, in place of their intervals."""


@dataclass(frozen=True)
class Section:
    """A table of estimates. The `focus` column, unless it is -1, is shown with its interval, bar and verdict."""

    title: str
    heading: str
    labels: Sequence[str]
    columns: Sequence[Column]
    focus: int = 0
    reference: float | None = None
    ranked: bool = False
    """Its lines go from best to worst, so `--top` may leave out the middle."""
    starred: bool = False
    """Outside the focus, a clear difference gets a star."""


@dataclass(frozen=True)
class Listing:
    """A table of text."""

    title: str
    headers: Sequence[str]
    lines: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Story:
    """Lines of narration, each marked as a heading or not."""

    lines: Sequence[tuple[bool, str]]
    verbatim: bool = False
    """The lines after its first are for copying into a file."""


@dataclass(frozen=True)
class Dots:
    """A chart with a line for each label, and on it a dot and an interval for each series."""

    title: str
    axis: str
    style: Style
    labels: Sequence[str]
    series: Mapping[str, Sequence[Row | None]]
    reference: float | None = None
    tolerance: float | None = None
    ranked: bool = False
    bars: bool = False


class Mark(NamedTuple):
    """A numbered point of a curve, explained below the chart."""

    series: str
    step: int
    """Its place in `Curve.steps`."""
    text: str


@dataclass(frozen=True)
class Curve:
    """A chart with a line and a band for each series."""

    title: str
    axis: str
    style: Style
    across: str
    steps: Sequence[str]
    series: Mapping[str, Sequence[Row | None]]
    reference: float | None = None
    marks: Sequence[Mark] = ()


@dataclass(frozen=True)
class Scatter:
    """A chart with a dot and an upright interval for each row, placed across by a number of its own."""

    title: str
    axis: str
    style: Style
    across: str
    labels: Sequence[str]
    places: Sequence[float]
    rows: Sequence[Row]
    line: tuple[float, float] | None = None
    """The intercept and the slope of a dashed line."""
    named: Collection[str] = ()
    """The labels that are written beside their dots."""


@dataclass(frozen=True)
class Heat:
    title: str
    style: Style
    across: str
    down: str
    across_steps: Sequence[str]
    down_steps: Sequence[str]
    cells: Sequence[Sequence[Row | None]]
    """[down][across]"""
    reference: float | None = None


Chart = Dots | Curve | Scatter | Heat


@dataclass(frozen=True)
class View:
    title: str
    details: str = ""
    """What was played: players, games, bots and seed."""
    tables: Sequence[Section | Listing | Story] = ()
    charts: Sequence[Chart] = ()


def shown(count: int, ranked: bool, top: int | None) -> list[int | None]:
    """The lines of a table to show. `None` stands for those left out."""
    top = top or DEFAULT_TOP
    if not ranked or count <= 2 * top:
        return list(range(count))
    return [*range(top), None, *range(count - top, count)]
