"""What a question is: it plans, which checks its input and plays nothing; then its plan plays, and finds an outcome."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from analyzer.engine.variant import Variant
from analyzer.experiment.measurement import Measurement
from analyzer.render.view import Chart, Listing, Row, Section, Story, Style
from sims.core import Game


@dataclass(frozen=True)
class Standing:
    """How a balance question stands against the tolerance."""

    verdict: str
    """The worst of its levels': `outside`, `undecided` or `within`."""
    sentence: str


@dataclass(frozen=True)
class Concern:
    """Something that is clearly wrong with the game, for a report's first page. Its words hold no key, id or flag."""

    heading: str
    """In a few words: "Lyric wins too often"."""
    text: str
    """A sentence or two, with the figures."""
    size: float
    """How much it matters, as a share of the games: a win rate of 32% where 25% is fair is 0.07."""
    row: Row | None = None
    """The figure that it rests on. `--levels` and `--robust` follow it."""
    chart: Chart | None = None
    """By default, the outcome's first."""
    advice: str = ""
    """What to change, in case no `Fix` is found. It claims nothing that was not measured."""


@dataclass(frozen=True)
class Fix:
    """A change to the rules that a question proposes."""

    text: str
    """What it achieves."""
    changes: Sequence[str] = ()
    """As `--set` takes them."""
    edits: Sequence[str] = ()
    """The same in the rulebook's words."""


@dataclass(frozen=True)
class Summary:
    """What a report takes from an outcome besides its findings, tables and charts. All of it is optional."""

    heading: str = ""
    """Of its chapter; by default the outcome's title."""
    standing: Standing | None = None
    difficulty: str = ""
    """How often a team or a lone player wins."""
    headline: str = ""
    """What was found, in one line with no key, id or flag. Page one has it, unless there is a concern."""
    concerns: Sequence[Concern] = ()
    factor: str = ""
    """What it weighs, such as `seat`. A concern takes the fix and the causes that have its factor and its rules."""
    causes: Mapping[str, str] = field(default_factory=dict)
    """For some of that factor's levels, by subject, a sentence on where its lead or its shortfall comes from."""
    fix: Fix | None = None
    seldom_used: Sequence[tuple[str, str, Row]] | None = None
    """The table, name and uses a game of each row that the bots seldom use; None if no rows were weighed."""
    uses_counted: bool = True
    """False if no row of the table was ever counted as used."""
    player_counts: Collection[int] = ()
    """Those played besides the outcome's own."""


@dataclass
class Outcome:
    """What a question found. `answering` makes the `Answer` from it."""

    title: str
    variant: Variant
    """The one that `meta` describes."""
    measured: Measurement
    findings: list[str]
    tables: Sequence[Section | Listing | Story]
    charts: Sequence[Chart]
    names: Callable[[Row], str] | None = None
    """How a sentence names what a row is about; by default, as its table does."""
    meta: dict[str, Any] = field(default_factory=dict)
    summary: Summary = field(default_factory=Summary)
    varied: Collection[str] = ()
    """The keys that the question itself sets, such as `players`."""
    win_rates: Sequence[float] | None = None
    """A team's win rates among which it looks for differences, if not just that of `variant`."""

    @property
    def rows(self) -> list[Row]:
        return self.measured.rows()

    @cached_property
    def shown(self) -> dict[tuple[str, ...], tuple[str, Style]]:
        """The label and style of each figure in the tables, in their order, by its variant, subject and metric."""
        found: dict[tuple[str, ...], tuple[str, Style]] = {}
        for table in (each for each in self.tables if isinstance(each, Section)):
            for column in table.columns:
                for label, row in zip(table.labels, column.rows, strict=True):
                    if row is not None:
                        found.setdefault(row[:3], (label, column.style))
        return found

    def name_of(self, row: Row) -> str:
        return self.names(row) if self.names else self.shown.get(row[:3], (row.subject,))[0]


@dataclass(frozen=True)
class Plan:
    variants: Iterable[Variant]
    """Those known before play, which a saved run is of. A generator is run through once before play, to check them."""
    play: Callable[[], Outcome]

    def check(self) -> None:
        deque(self.variants, maxlen=0)


@dataclass(frozen=True)
class Question:
    """A module of `analyzer.questions` declares one as `QUESTION`, where studies and reports find it."""

    name: str
    """That of its module, its function and its command."""
    plan: Callable[..., Plan]
    """Takes an `Experiment`, and the question's own arguments by name. It raises `InputError` for bad ones."""
    study_keys: Mapping[str, Any] | None = field(default_factory=dict)
    """The type of each argument in a study file; None if no study can ask it. Paths count from the file."""
    positional: str = ""
    """The argument that its command takes without a flag."""
    ignores: Collection[str] = ()
    """The shared options that it has no use for. Giving one brings a note."""
    takes_levels: bool = False
    """`--levels` can ask it again with weaker and stronger bots."""
    chapter: int = 100
    """A report's chapters go from the lowest number to the highest."""
    about_fairness: bool = False
    """It takes a study's tolerance. A card or a strategy is meant to make a difference, so not all do."""
    usual: Callable[[Game], Iterable[Mapping[str, Any]]] = lambda _game: ()
    """Its entries in the study of a game that ships none."""
