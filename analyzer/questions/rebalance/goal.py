"""What `rebalance` aims at: fair levels, a win rate, or both."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from analyzer.engine import readers
from analyzer.engine.readers import ALL, TEAM
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch
from analyzer.experiment.factors import Factor, overall_win_rate
from analyzer.experiment.measurement import Measurement
from analyzer.render import numbers
from analyzer.render.view import Row


@dataclass(frozen=True)
class Goal:
    factor: Factor
    target: float | None

    @property
    def overall(self) -> tuple[str, str]:
        """The subject and metric of a team's or lone player's win rate."""
        if self.factor.by_effect or not self.factor.experiment.together:
            return ALL, "overall_win_rate"
        return TEAM if self.factor.experiment.game.cooperative else "1", "win_rate"

    @property
    def spoken(self) -> str:
        aims = [] if self.factor.fair is None else [f"every {self.factor.noun} is fair"]
        aims += [] if self.target is None else [f"the win rate is {numbers.percent(self.target)}"]
        return " and ".join(aims) + " to"

    def name(self, row: Row) -> str:
        return "the win rate" if (row.subject, row.metric) == self.overall else self.factor.row_label(row)

    def read(self, batch: Batch) -> Iterator[Series]:
        levels = self.factor.levels(batch)
        yield readers.win_rates(levels)
        if self.factor.by_effect:
            yield from (readers.team_effects(levels), overall_win_rate(batch))

    def keys(self, measured: Measurement, variant: str) -> list[Key]:
        """Those that get a verdict."""
        levels = [] if self.factor.fair is None else measured.keys(variant, self.factor.judged)
        return levels if self.target is None else [*levels, Key(variant, *self.overall)]

    def judge(self, measured: Measurement, variant: str) -> None:
        self.factor.judge(measured, variant)
        if self.target is not None:
            measured.judge([Key(variant, *self.overall)], self.target)
