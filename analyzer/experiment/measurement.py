"""The figures of one measurement, with their verdicts."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from analyzer.engine.tally import Tally
from analyzer.engine.totals import Figure, Key, Totals
from analyzer.render.view import Row
from analyzer.stats.verdicts import holm, verdicts


def row_of(key: Key, figure: Figure, verdict: str | None = None) -> Row:
    estimate = figure.estimate
    low, high = (None if math.isnan(end) else float(end) for end in (estimate.low, estimate.high))
    return Row(*key, estimate.value, low, high, figure.games, verdict)


class Reference(NamedTuple):
    """What a figure was judged against."""

    fair: float
    tolerance: float | None
    words: Mapping[str, str]
    """What people read in place of a verdict, such as `fell` for `weaker`."""


@dataclass
class Measurement:
    figures: dict[Key, Figure]
    totals: Totals
    alpha: float
    """The error rate left for verdicts, after splitting it among the looks at the results."""
    tolerance: float | None
    verdicts: dict[Key, str] = field(default_factory=dict)
    references: dict[Key, Reference] = field(default_factory=dict)
    tallies: dict[str, Tally] = field(init=False)
    """By the variant's label."""

    def __post_init__(self) -> None:
        self.tallies = dict(self.totals.tallies)

    @property
    def nobody_won(self) -> bool:
        return bool(self.tallies) and not any(tally.wins for tally in self.tallies.values())

    def keys(self, variant: str, metric: str) -> list[Key]:
        return [key for key in self.figures if key.variant == variant and key.metric == metric]

    def judge(
        self, keys: Sequence[Key], fair: float, mirrored: bool = False, words: Mapping[str, str] | None = None
    ) -> None:
        """Gives verdicts to one family. If `mirrored`, two figures of it would be each other's mirror image.

        Where nobody won a game, a difference of 0 shows nothing, and gets no verdict.
        """
        if fair or not self.nobody_won:
            self._judge(dict.fromkeys(keys, 1.0), dict.fromkeys(keys, fair), mirrored, words or {})

    def even_share(self, variant: str | None = None) -> float:
        """What each of the seats or sides would win, if they shared the games that somebody won evenly."""
        tally = self.tallies.get(variant or "") or next(iter(self.tallies.values()))
        return (tally.won or 1) / tally.contenders

    def judge_shares(
        self,
        keys: Sequence[Key],
        players: int,
        mirrored: bool = False,
        won: Callable[[Key], float] | None = None,
        fair: Callable[[Key], float] | None = None,
    ) -> None:
        """Judges win rates against a share of the games that somebody won. If nobody did, there is no verdict.

        `won` gives the share of games that were won; by default, over the figure's variant. It narrows the tolerance
        too. `fair` gives the figure's share of those; by default, an even one among the `players`, or among the sides.
        """

        def even(key: Key) -> float:
            tally = self.tallies.get(key.variant) or next(iter(self.tallies.values()), None)
            return 1 / (tally.contenders if tally and tally.held else players)

        shares = {key: self.tallies[key.variant].won if won is None else won(key) for key in keys}
        scales = {key: share for key, share in shares.items() if share}
        self._judge(scales, {key: (fair or even)(key) for key in scales}, mirrored, {})

    def _judge(
        self, scales: Mapping[Key, float], fairs: Mapping[Key, float], mirrored: bool, words: Mapping[str, str]
    ) -> None:
        estimates = [self.figures[key].estimate for key in scales]
        mirrored = mirrored and len(scales) == 2 and not self.totals.unfinished
        found = verdicts(estimates, list(fairs.values()), self.tolerance, self.alpha, mirrored, list(scales.values()))
        self.verdicts.update(zip(scales, found, strict=True))
        for key, scale in scales.items():
            self.references[key] = Reference(fairs[key] * scale, self.tolerance and self.tolerance * scale, words)

    def about(self, subjects: Collection[str]) -> Measurement:
        """Only the figures of these subjects. Verdicts that it gives count here too."""
        figures = {key: figure for key, figure in self.figures.items() if key.subject in subjects}
        return replace(self, figures=figures)

    def reference(self, row: Row) -> Reference | None:
        return self.references.get(Key(*row[:3]))

    def worded(self, rows: Iterable[Row | None]) -> list[Row | None]:
        """For a table or a chart: with each verdict as people read it."""

        def reworded(row: Row | None) -> Row | None:
            if row is None or row.verdict is None or (reference := self.reference(row)) is None:
                return row
            return row._replace(verdict=reference.words.get(row.verdict, row.verdict))

        return list(map(reworded, rows))

    def clear_of(self, null: float | Callable[[Key], float], keys: Sequence[Key]) -> list[Key]:
        """Those that clearly differ from `null`, whatever the tolerance, the clearest first."""
        p_values = {key: self.figures[key].estimate.p_value(null(key) if callable(null) else null) for key in keys}
        clear = holm(list(p_values.values()), self.alpha)
        return sorted((key for key, sure in zip(keys, clear, strict=True) if sure), key=p_values.__getitem__)

    def row(self, variant: str, subject: str, metric: str) -> Row | None:
        key = Key(variant, subject, metric)
        return row_of(key, self.figures[key], self.verdicts.get(key)) if key in self.figures else None

    def rows(self, keys: Iterable[Key] | None = None) -> list[Row]:
        return [
            row_of(key, self.figures[key], self.verdicts.get(key)) for key in (self.figures if keys is None else keys)
        ]

    def column(self, variant: str, subjects: Iterable[str], metric: str) -> list[Row | None]:
        return [self.row(variant, subject, metric) for subject in subjects]

    def ranked(self, variant: str, metric: str) -> list[str]:
        """The subjects, highest first."""
        return [
            key.subject for key in sorted(self.keys(variant, metric), key=lambda key: -self.figures[key].estimate.value)
        ]

    def absorb(self, other: Measurement) -> None:
        """Takes in the figures of another measurement, so that they can be judged as one family."""
        self.figures |= other.figures
        self.verdicts |= other.verdicts
        self.references |= other.references
        self.tallies |= other.tallies
        self.alpha = min(self.alpha, other.alpha)
