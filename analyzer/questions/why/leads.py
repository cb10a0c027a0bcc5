"""Where the winners' lead comes from, or a level's: by source of points, by round, and in what else they differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from analyzer.engine import readers
from analyzer.engine.totals import Key
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import Factor, title_of
from analyzer.experiment.levels import level_findings, level_view
from analyzer.experiment.measurement import Measurement
from analyzer.questions.why import endings
from analyzer.questions.why.measures import Kind, Measure
from analyzer.questions.why.part import LOST, WON, Part
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Column, Curve, Dots, Row, Section, Style

_LEVELS_AT_EACH_END = 2
_MOST_OTHERS, _MOST_TOLD = 8, 3
_WORDS = {"stronger": "higher", "weaker": "lower"}


class Leads:
    def __init__(self, factor: Factor, measures: Sequence[Measure], measured: Measurement) -> None:
        self.factor, self.measures, self.measured = factor, measures, measured
        self.subjects = [WON]
        """Those that are shown: of many levels, the best and the worst."""
        if factor.name is None:
            sources = [Key(BASE, WON, each.lead) for each in self._of(Kind.SOURCE)]
            measured.judge([key for key in sources if key in measured.figures], 0.0, words=_WORDS)
        else:
            factor.judge(measured)
            levels, top = factor.subjects(measured), factor.experiment.settings.top or _LEVELS_AT_EACH_END
            ranked = measured.ranked(BASE, factor.judged) or levels
            self.subjects = levels if len(levels) <= 2 * top else list(dict.fromkeys([*ranked[:top], *ranked[-top:]]))
        leads = {each.lead for each in measures}
        self._clear = set(measured.clear_of(0.0, [key for key in measured.figures if key.metric in leads]))

    def _of(self, *kinds: Kind) -> list[Measure]:
        return [each for each in self.measures if each.kind in kinds]

    def _name(self, subject: str) -> str:
        if self.factor.name is not None:
            return self.factor.label(subject)
        return (
            f"{title_of(subject)} games" if self.factor.experiment.together else {WON: "Winners"}.get(subject, "Losers")
        )

    def name_of(self, row: Row) -> str:
        labels = [each.label for each in self.measures if each.lead == row.metric]
        return f"the winners' lead from {labels[0].lower()}" if labels else self.factor.row_label(row)

    def _lead(self, subject: str, measure: Measure) -> Row | None:
        """With a verdict if it is clear, among all the leads that were measured."""
        row = self.measured.row(BASE, subject, measure.lead)
        if row is None or row[:3] not in self._clear:
            return row and row._replace(verdict=None)
        return row._replace(verdict="stronger" if row.estimate > 0 else "weaker")

    def _clear_leads(self, subject: str, measures: Sequence[Measure]) -> list[tuple[Measure, Row]]:
        return [(each, row) for each in measures if (row := self._lead(subject, each)) and row.verdict]

    def _section(self, title: str, measures: Sequence[Measure], heading: str = "") -> Section:
        style = measures[0].style

        def means(subject: str) -> list[Row | None]:
            return [self.measured.row(BASE, subject, each.name) for each in measures]

        columns = [] if self.factor.name else [Column(self._name(each), style, means(each)) for each in (WON, LOST)]
        for name, label in endings.commonest(self.factor, self.measured).items():
            columns.append(Column(label, style, means(name)))
        for subject in self.subjects:
            header = self._name(subject) if self.factor.name else "Difference"
            columns.append(Column(header, style.of_difference, [self._lead(subject, each) for each in measures]))
        against = ", each against the others" if self.factor.name else ""
        labels = [each.label for each in measures]
        return Section(f"{title}{against} (* clear)", heading, labels, columns, focus=-1, starred=True)

    def _series(self, measures: Sequence[Measure]) -> dict[str, list[Row | None]]:
        return {self._name(each): self._plain(each, measures) for each in self.subjects}

    def _plain(self, subject: str, measures: Sequence[Measure]) -> list[Row | None]:
        return [(row := self._lead(subject, each)) and row._replace(verdict=None) for each in measures]

    def _measured(self, measures: Sequence[Measure]) -> list[Measure]:
        return [each for each in measures if any(self._lead(subject, each) for subject in self.subjects)]

    def _told(self) -> list[str]:
        """The subjects that get sentences: the best and the worst level, or failing a clear one, just the best."""
        if self.factor.name is None:
            return self.subjects
        ranked = self.measured.ranked(BASE, self.factor.judged)
        ends = self.measured.column(BASE, dict.fromkeys(ranked[:1] + ranked[-1:]), self.factor.judged)
        return [row.subject for row in phrasing.present(ends) if row.verdict in CLEAR] or ranked[:1]

    def _others_than(self, subject: str) -> str:
        if self.factor.name is None:
            return self._name(LOST).lower()
        return "the other teams" if self.factor.experiment.game.cooperative else "the others"

    def _score_sentences(self, subject: str) -> Iterator[str]:
        for score in self._of(Kind.SCORE):
            if (total := self._lead(subject, score)) is None:
                return
            verb = "scores" if self.factor.name else "score"
            line = f"{self._name(subject)} {verb} {numbers.spoken(total, Style.SIGNED)} against "
            line += self._others_than(subject)
            sources = sorted(self._clear_leads(subject, self._of(Kind.SOURCE)), key=lambda each: -abs(each[1].estimate))
            parts = [f"{numbers.value(row, Style.SIGNED)} from {each.label.lower()}" for each, row in sources[:4]]
            yield (
                f"{line}: {numbers.joined(parts)}{', and less from the rest' if sources[4:] else ''}."
                if parts
                else f"{line}."
            )
            stages = [(each, row) for each in self._of(Kind.STAGE) if (row := self._lead(subject, each))]
            if stages and total.verdict:
                yield self._timing(stages, total)

    def _timing(self, stages: Sequence[tuple[Measure, Row]], total: Row) -> str:
        found = readers.standings_of(self.factor.experiment.game)
        assert found is not None
        short = [at for at, (_, row) in enumerate(stages) if row.estimate / total.estimate < 0.5]
        late = len(stages) - 1 in short
        measure, row = stages[-1 if late else max(short, default=-1) + 1]
        figure = f"after {found[1].stage} {measure.label} it is {numbers.spoken(row, Style.SIGNED)}"
        if late:
            return f"Most of that gap opens only at the end: {figure}."
        return f"Half of that gap is there from {found[1].stage} {measure.label} on: {figure}."

    def _restates_the_result(self, measure: Measure) -> bool:
        """Such as the share of games that are won on day 9."""
        means = phrasing.present(self.measured.column(BASE, (WON, LOST), measure.name))
        return self.factor.name is None and measure.style is Style.RATE and not all(row.estimate for row in means)

    def _clarity(self, subject: str, measure: Measure) -> float:
        """In margins of error, as units differ. A team's count must differ for its length too: wins may take longer."""
        rows = [self._lead(subject, measure), self.measured.row(BASE, subject, measure.pace)]
        if rows[0] is None or not rows[0].verdict:
            return 0.0
        side = 1 if rows[0].estimate > 0 else -1
        return min(side * row.estimate / (numbers.margin_of(row) or 1.0) for row in phrasing.present(rows))

    def _others(self, subjects: Sequence[str]) -> list[Measure]:
        """Those with a clear difference, the clearest first."""
        kinds = (Kind.OTHER, Kind.ENDING) if self.factor.name else (Kind.OTHER,)
        measures = [each for each in self._of(*kinds) if not self._restates_the_result(each)]
        clarity = {each: max((self._clarity(subject, each) for subject in subjects), default=0) for each in measures}
        return sorted((each for each in measures if clarity[each] > 1), key=lambda each: -clarity[each])

    def _other_sentences(self, subject: str) -> Iterator[str]:
        parts = [
            f"“{each.label}” {numbers.spoken(row, each.style.of_difference)}"
            for each, row in self._clear_leads(subject, self._others([subject])[:_MOST_TOLD])
        ]
        if parts and self.factor.name is None:
            yield f"{self._name(WON)} differ from {self._others_than(WON)} most clearly in {numbers.joined(parts)}."
        elif parts:
            yield f"For {self._name(subject)}, the clearest other differences are {numbers.joined(parts)}."

    def _caveat(self) -> str:
        if self.factor.name is not None:
            return (
                f"That these differences are why a {self.factor.name} wins or loses is only a correlation. "
                "To test one, change it with whatif."
            )
        return (
            "These are only correlations: what goes with winning may be its effect, and not its cause. "
            "To test one, use restrict, impact or whatif."
        )

    def part(self) -> Part:
        part, told = Part(), self._told()
        if self.factor.name is not None:
            part.tables.append(level_view(self.factor, self.measured, "Win rates")[0])
        for subject in told:
            part.findings += [*self._score_sentences(subject), *self._other_sentences(subject)]
        if part.findings:
            part.findings.append(self._caveat())
        elif self.factor.name is None:
            part.findings.append("No score or metric of this game tells its wins from its losses in these games.")
        if self.factor.name is not None:
            part.findings[:0] = level_findings(self.factor, self.measured)[: max(1, len(told))]

        axis = "Lead over the others, in score" if self.factor.name else f"Lead over {self._others_than(WON)}, in score"
        if scores := self._measured([*self._of(Kind.SOURCE), *self._of(Kind.SCORE)]):
            part.tables.append(self._section("Score by source" if len(scores) > 1 else "Score", scores))
            if len(scores) > 1:
                labels, alone = [each.label for each in scores], len(self.subjects) == 1
                chart = Dots("Score by source", axis, Style.SIGNED, labels, self._series(scores), 0.0, bars=alone)
                part.charts.append(chart)
        if (stages := self._measured(self._of(Kind.STAGE))) and (
            found := readers.standings_of(self.factor.experiment.game)
        ):
            stage, steps = found[1].stage, [*(each.label for each in stages), str(int(stages[-1].label) + 1)]
            part.tables.append(self._section(f"Score after each {stage}", stages, title_of(stage)))
            across, series = f"After {stage} ({steps[-1]} is the final score)", self._series(stages + scores[-1:])
            part.charts.append(Curve(f"The lead, {stage} by {stage}", axis, Style.SIGNED, across, steps, series, 0.0))
        others = self._others(self.subjects)[:_MOST_OTHERS]
        for style, title in ((Style.NUMBER, "The clearest other differences"), (Style.RATE, "How often")):
            if alike := [each for each in others if each.style is style]:
                part.tables.append(self._section(f"{title}: correlations only", alike))
        if self.factor.name is not None and not part.charts:
            part.charts.append(level_view(self.factor, self.measured, "Win rates")[1])
        return part
