"""Whether a finding holds under an alternative, changes, or cannot be told from the games played."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from analyzer.experiment.measurement import Reference
from analyzer.experiment.question import Outcome
from analyzer.inputs.card_sets import CardSet
from analyzer.render.view import CLEAR, Row, Style
from analyzer.stats.sensitivity import Reading, clearly_differ, largest_effect

HOLDS, CHANGES, UNSURE = "holds", "changes", "unsure"
_DECIDED = (*CLEAR, "within")


@dataclass
class Claim:
    """One row of the answer, and the same row under each alternative."""

    name: str
    row: Row
    style: Style
    reference: Reference | None
    place: int = 0
    """Its line in the answer's tables."""
    under: dict[str, Row] = field(default_factory=dict)
    _fair: dict[str, float] = field(default_factory=dict)

    def add(self, label: str, row: Row, reference: Reference | None) -> None:
        self.under[label], self._fair[label] = row, reference.fair if reference else 0.0

    def gap_under(self, label: str) -> float:
        """How far the figure is above fair."""
        return self.under[label].estimate - self._fair[label]

    def _crosses(self, label: str) -> bool:
        fair = self.reference.fair if self.reference else 0.0
        return self.gap_under(label) * (self.row.estimate - fair) < 0

    def verdict_under(self, label: str) -> str:
        verdict = self.under[label].verdict or ""
        if verdict == self.row.verdict == "outside" and self._crosses(label):
            return "outside on the other side"
        return verdict

    def status(self, label: str) -> str:
        """Two verdicts that contradict each other are a change. So is a verdict lost or gained as the figure clearly
        moves. A verdict that is lost while the figure stays within its noise only shows that there were too few games.
        """
        mine, theirs = self.row.verdict or "", self.verdict_under(label)
        if mine and mine == theirs:
            return HOLDS
        if mine in _DECIDED and self.under[label].verdict in _DECIDED:
            return CHANGES
        if clearly_differ(Reading(*self.row[3:6]), Reading(*self.under[label][3:6]), len(self.under)):
            return CHANGES if theirs != "undecided" else UNSURE
        return UNSURE if mine else HOLDS

    def where(self, status: str, labels: Collection[str]) -> list[str]:
        return [label for label in labels if label in self.under and self.status(label) == status]

    @property
    def flips(self) -> dict[str, str]:
        """The other verdict under each alternative that changes this one."""
        return {label: self.verdict_under(label) for label in self.where(CHANGES, self.under) if self.row.verdict}

    def range(self, labels: Collection[str]) -> list[float]:
        """The lowest and highest estimate under these alternatives; empty if there is none."""
        values = [self.under[label].estimate for label in labels if label in self.under]
        return [min(values), max(values)] if values else []

    def driver(self, sets: Mapping[str, CardSet]) -> str | None:
        """The stand-in value whose bounds move the figure most, if they clearly do."""
        played = [label for label in sets if label in self.under]
        design = [[level.high for level in sets[label].levels] for label in played]
        found = largest_effect(design, [Reading(*self.under[label][3:6]) for label in played])
        return None if found is None else sets[played[0]].levels[found].name


def common_fair(claims: Sequence[Claim]) -> float | None:
    """The line to draw for them, unless each has a fair share of its own."""
    fairs = [claim.reference.fair for claim in claims if claim.reference]
    return fairs[0] if fairs and max(fairs) - min(fairs) < 0.005 else None


def claims_of(outcome: Outcome) -> dict[tuple[str, ...], Claim]:
    """The rows with a verdict, the clear ones first; or else the win rates; or else the first column that is shown."""
    rows, shown = outcome.rows, outcome.shown
    first = next(iter(shown), ("", "", ""))
    rows = (
        [row for row in rows if row.verdict]
        or [row for row in rows if row.metric == "win_rate"]
        or [row for row in rows if (row.variant, row.metric) == (first[0], first[2])]
    )
    places = {key: place for place, key in enumerate(shown)}
    rows.sort(key=lambda row: (row.verdict not in CLEAR, places.get(row[:3], len(places))))
    claims: dict[tuple[str, ...], Claim] = {}
    for row in rows:
        reference = outcome.measured.reference(row)
        unlisted = Style.POINTS if reference and not reference.fair else Style.RATE
        style = shown.get(row[:3], ("", unlisted))[1]
        claims[row[:3]] = Claim(outcome.name_of(row), row, style, reference, places.get(row[:3], len(places)))
    return claims


def foremost(claims: Iterable[Claim]) -> list[Claim]:
    """Where a question measures differences, they are its findings, and the win rates behind them are not."""
    claims = list(claims)
    return [claim for claim in claims if claim.style is Style.POINTS] or claims
