"""The lead of the winners over the losers, or of each level over the others, in every measure; and which are clear."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.engine import readers
from analyzer.engine.totals import Key
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import Factor, title_of
from analyzer.experiment.measurement import Measurement
from analyzer.questions.why.measures import Kind, Measure
from analyzer.questions.why.part import LOST, WON
from analyzer.render import numbers
from analyzer.render.view import Row, Style

_LEVELS_AT_EACH_END = 2
_WORDS = {"stronger": "higher", "weaker": "lower"}


class Leads:
    def __init__(self, factor: Factor, measures: Sequence[Measure], measured: Measurement) -> None:
        """It gives `measured` its verdicts."""
        self.factor, self.measures, self.measured = factor, measures, measured
        self.by_level = factor.name is not None
        self.subjects = [WON]
        """Those that are shown: of many levels, the best and the worst."""
        if self.by_level:
            factor.judge(measured)
            levels, top = factor.subjects(measured), factor.experiment.settings.top or _LEVELS_AT_EACH_END
            ranked = measured.ranked(BASE, factor.judged) or levels
            self.subjects = levels if len(levels) <= 2 * top else list(dict.fromkeys([*ranked[:top], *ranked[-top:]]))
        else:
            measured.judge([Key(BASE, WON, each.lead) for each in self.of(Kind.SOURCE)], 0.0, words=_WORDS)
        leads = {each.lead for each in measures}
        self._clear = set(measured.clear_of(0.0, [key for key in measured.figures if key.metric in leads]))
        standings = readers.standings_of(factor.experiment.game)
        self.stage = "" if standings is None else standings[1].stage

    def of(self, *kinds: Kind) -> list[Measure]:
        """Those that have a lead to show. A source of points that nobody scores has none."""

        def has_lead(measure: Measure) -> bool:
            rows = (self.measured.column(BASE, self.subjects, metric) for metric in (measure.lead, measure.name))
            leads, means = map(phrasing.present, rows)
            return bool(leads) and (measure.kind is not Kind.SOURCE or any(row.estimate for row in leads + means))

        return [each for kind in kinds for each in self.measures if each.kind is kind and has_lead(each)]

    @property
    def stages(self) -> list[Measure]:
        """Without a last one that only repeats the final score."""

        def means(measures: Sequence[Measure]) -> list[float]:
            rows = (self.measured.row(BASE, subject, each.name) for each in measures for subject in self.subjects)
            return [row.estimate for row in phrasing.present(rows)]

        stages = self.of(Kind.STAGE)
        return stages[:-1] if means(stages[-1:]) == means(self.of(Kind.SCORE)) else stages

    def name(self, subject: str) -> str:
        if self.by_level:
            return self.factor.label(subject)
        if self.factor.experiment.together:
            return f"{title_of(subject)} games"
        return "Winners" if subject == WON else "Losers"

    @property
    def others(self) -> str:
        return "the others" if self.by_level else self.name(LOST).lower()

    def name_of(self, row: Row) -> str:
        labels = [each.label for each in self.measures if each.lead == row.metric]
        return f"the winners' score from {labels[0].lower()}" if labels else self.factor.row_label(row)

    def lead(self, subject: str, measure: Measure) -> Row | None:
        """With a verdict if it is clear, among all the leads that were measured."""
        if (row := self.measured.row(BASE, subject, measure.lead)) is None:
            return None
        verdict = "stronger" if row.estimate > 0 else "weaker"
        return row._replace(verdict=verdict if Key(*row[:3]) in self._clear else None)

    def clear(self, subject: str, measures: Sequence[Measure]) -> list[tuple[Measure, Row]]:
        return [(each, row) for each in measures if (row := self.lead(subject, each)) and row.verdict]

    def _restates_the_result(self, measure: Measure) -> bool:
        """Such as the share of games that are won on day 9, or the three buildings that every win has."""
        means = phrasing.present(self.measured.column(BASE, (WON, LOST), measure.name))
        if self.by_level or not means:
            return False
        low, high = phrasing.extremes(means)
        if measure.style is Style.RATE:
            return not low.estimate
        return measure.name == "length" or not self.measured.figures[Key(*high[:3])].estimate.varies

    def _clarity(self, subject: str, measure: Measure) -> float:
        """In margins of error, as units differ. A team's count must differ for its length too: wins may take longer."""
        lead, pace = self.lead(subject, measure), self.measured.row(BASE, subject, measure.pace)
        if lead is None or not lead.verdict:
            return 0.0
        side = 1 if lead.estimate > 0 else -1
        return min(side * row.estimate / (numbers.margin_of(row) or 1.0) for row in phrasing.present([lead, pace]))

    def clearest(self, subjects: Sequence[str]) -> list[Measure]:
        """Besides the score, the measures with a clear difference. For a member of a team, the team's come first."""
        kinds = (Kind.OTHER, Kind.ENDING) if self.by_level else (Kind.OTHER,)
        measures = [each for each in self.of(*kinds) if not self._restates_the_result(each)]
        clarity = {each: max((self._clarity(subject, each) for subject in subjects), default=0) for each in measures}
        member = self.by_level and self.factor.experiment.game.cooperative
        clear = (each for each in measures if clarity[each] > 1)
        return sorted(clear, key=lambda each: (member and each.per_seat, -clarity[each]))
