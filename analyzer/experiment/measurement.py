"""The figures of one measurement, with their verdicts."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from analyzer.engine.totals import Figure, Key, Totals
from analyzer.render.view import Row
from analyzer.stats.verdicts import holm, verdicts


def row_of(key: Key, figure: Figure, verdict: str | None = None) -> Row:
    estimate = figure.estimate
    low, high = (None if math.isnan(end) else float(end) for end in (estimate.low, estimate.high))
    return Row(*key, estimate.value, low, high, figure.games, verdict)


@dataclass
class Measurement:
    figures: dict[Key, Figure]
    totals: Totals
    alpha: float
    """The error rate left for verdicts, after splitting it among the looks at the results."""
    tolerance: float | None
    verdicts: dict[Key, str] = field(default_factory=dict)

    def keys(self, variant: str, metric: str) -> list[Key]:
        return [key for key in self.figures if key.variant == variant and key.metric == metric]

    def judge(self, keys: Sequence[Key], fair: float, mirrored: bool = False) -> None:
        """Gives verdicts to one family. If `mirrored`, two figures of it would be each other's mirror image."""
        estimates = [self.figures[key].estimate for key in keys]
        mirrored = mirrored and len(keys) == 2 and not self.totals.unfinished
        self.verdicts.update(zip(keys, verdicts(estimates, fair, self.tolerance, self.alpha, mirrored), strict=True))

    def clear_of(self, null: float, keys: Sequence[Key]) -> list[Key]:
        """Those that clearly differ from `null`, whatever the tolerance, the clearest first."""
        p_values = {key: self.figures[key].estimate.p_value(null) for key in keys}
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
        self.alpha = min(self.alpha, other.alpha)
