"""Where a lead comes from, as sentences, tables and charts: by source of points, by round, and in all else."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import title_of
from analyzer.experiment.levels import level_findings, level_view
from analyzer.experiment.worth import told_change
from analyzer.questions.why import endings
from analyzer.questions.why.leads import Leads
from analyzer.questions.why.measures import Kind, Measure
from analyzer.questions.why.part import LOST, WON, Part
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Column, Curve, Dots, Row, Section, Style

_MOST_LINES, _MOST_SOURCES, _MOST_TOLD = 8, 4, 3


def _in_score(leads: Leads, row: Row) -> str:
    return told_change(row, Style.SIGNED, leads.factor.experiment.game)


def _source(leads: Leads, measure: Measure) -> str:
    """`cargo`, of a metric called "Points from cargo"."""
    unit = re.escape(leads.factor.experiment.game.score_unit.lower())
    return re.sub(rf"^((victory )?points|score|{unit}) (from|for) ", "", measure.label.lower())


def _score(leads: Leads, subject: str, total: Row) -> str:
    sources = sorted(leads.clear(subject, leads.of(Kind.SOURCE)), key=lambda each: -abs(each[1].estimate))
    parts = [f"{numbers.value(row, Style.SIGNED)} from {_source(leads, each)}" for each, row in sources[:_MOST_SOURCES]]
    line = f"{_in_score(leads, total)} against {leads.others}"
    return f"{line}{', above all' if sources[_MOST_SOURCES:] else ':'} {numbers.joined(parts)}" if parts else line


def _timing(leads: Leads, subject: str, total: Row) -> Iterator[str]:
    stages = [(each, row) for each in leads.stages if (row := leads.lead(subject, each))]
    if not stages or not total.verdict:
        return
    half = max((at + 1 for at, (_, row) in enumerate(stages) if row.estimate / total.estimate < 0.5), default=0)
    measure, row = stages[min(half, len(stages) - 1)]
    figure, when = _in_score(leads, row), f"{leads.stage} {measure.label}"
    if half == len(stages):
        yield f"That gap opens late: after {when} it is only {figure}."
    else:
        yield f"At least half of that gap is there from the end of {when} on, when it is {figure}."


def _standing(leads: Leads, row: Row) -> str:
    if leads.factor.by_effect:
        return f"changes the win rate by {numbers.spoken(row, Style.POINTS)}"
    return f"wins {numbers.spoken(row, Style.RATE)}"


def _others(leads: Leads, subject: str, also: bool = False) -> Iterator[str]:
    others = leads.clear(subject, leads.clearest([subject])[:_MOST_TOLD])
    if parts := [f"“{each.label}” {numbers.spoken(row, each.style.of_difference)}" for each, row in others]:
        verb = f"{'also ' * also}{'differs' if leads.by_level else 'differ'}"
        yield f"{leads.name(subject)} {verb} from {leads.others} most clearly in {numbers.joined(parts)}."


def _sentences(leads: Leads, subject: str, judged: Row | None) -> Iterator[str]:
    name, totals = leads.name(subject), phrasing.present(leads.lead(subject, each) for each in leads.of(Kind.SCORE))
    clauses = [] if judged is None else [_standing(leads, judged)]
    clauses += [f"{'scores' if leads.by_level else 'score'} {_score(leads, subject, total)}" for total in totals]
    if clauses:
        yield f"{name} {' and '.join(clauses)}."
    for total in totals:
        yield from _timing(leads, subject, total)
    yield from _others(leads, subject, also=bool(totals))


def causes(leads: Leads) -> dict[str, str]:
    """For each level that is clearly stronger or weaker, one sentence on how it differs."""
    judged = leads.measured.rows(leads.measured.keys(BASE, leads.factor.judged)) if leads.by_level else []
    found = {}
    for subject in (row.subject for row in judged if row.verdict in CLEAR):
        totals = phrasing.present(leads.lead(subject, each) for each in leads.of(Kind.SCORE))
        if totals and leads.clear(subject, leads.of(Kind.SOURCE)):
            found[subject] = f"{leads.name(subject)} scores {_score(leads, subject, totals[0])}."
        elif line := next(_others(leads, subject), ""):
            found[subject] = f"{line.removesuffix('.')}, which is only a correlation."
    return {subject: phrasing.capitalised(line) for subject, line in found.items()}


def _findings(leads: Leads) -> list[str]:
    if not leads.by_level:
        if lines := list(_sentences(leads, WON, None)):
            caveat = "These are only correlations: what goes with winning may be its effect, and not its cause."
            return [*lines, f"{caveat} To test one, use restrict, impact or whatif."]
        return ["No score or metric tells the wins from the losses in these games."]
    factor, measured = leads.factor, leads.measured
    ranked = measured.ranked(BASE, factor.judged)
    ends = phrasing.present(measured.column(BASE, dict.fromkeys(ranked[:1] + ranked[-1:]), factor.judged))
    clear = [row for row in ends if row.verdict in CLEAR]
    lines = [] if clear else level_findings(factor, measured)[:1]
    lines += [line for row in clear or ends for line in _sentences(leads, row.subject, row)]
    if factor.name == "seat" and len(set(factor.experiment.settings.bots)) > 1:
        lines.append("Each seat has its own bot here, so these are not the seats' effects alone.")
    caveat = f"That a {factor.name} wins or loses by these differences is only a correlation."
    return [*lines, f"{caveat} To test one, change it with whatif."]


def _section(leads: Leads, title: str, measures: Sequence[Measure], heading: str = "") -> Section:
    style = measures[0].style

    def means(subject: str, header: str) -> Column:
        return Column(header, style, [leads.measured.row(BASE, subject, each.name) for each in measures])

    def differences(subject: str, header: str) -> Column:
        return Column(header, style.of_difference, [leads.lead(subject, each) for each in measures])

    if leads.by_level:
        title += ", each against the others"
        columns = [differences(each, leads.name(each)) for each in leads.subjects]
    else:
        columns = [*(means(each, leads.name(each)) for each in (WON, LOST)), differences(WON, "Difference")]
        columns += [means(*each) for each in endings.commonest(leads.factor, leads.measured).items()]
    return Section(f"{title} (* clear)", heading, [each.label for each in measures], columns, focus=-1, starred=True)


def _series(leads: Leads, measures: Sequence[Measure]) -> dict[str, list[Row | None]]:
    return {
        leads.name(subject): [(row := leads.lead(subject, each)) and row._replace(verdict=None) for each in measures]
        for subject in leads.subjects
    }


def part(leads: Leads) -> Part:
    found = Part(list(map(phrasing.capitalised, _findings(leads))))
    axis = phrasing.capitalised(f"{leads.factor.experiment.game.score_unit} against {leads.others}")
    scores, stages = leads.of(Kind.SOURCE, Kind.SCORE), leads.stages
    if scores:
        found.tables.append(_section(leads, "Score by source" if scores[1:] else "Score", scores))
    if scores[1:]:
        labels, series = [each.label for each in scores], _series(leads, scores)
        found.charts.append(Dots("Score by source", axis, Style.SIGNED, labels, series, 0.0, bars=len(series) == 1))
    if stages:
        stage, steps = leads.stage, [*(each.label for each in stages), str(int(stages[-1].label) + 1)]
        found.tables.append(_section(leads, f"Score after each {stage}", stages, title_of(stage)))
        across, series = f"After {stage} ({steps[-1]} is the final score)", _series(leads, stages + scores[-1:])
        found.charts.append(Curve(f"The lead, {stage} by {stage}", axis, Style.SIGNED, across, steps, series, 0.0))
    others = leads.clearest(leads.subjects)[:_MOST_LINES]
    for style, title in ((Style.NUMBER, "the clearest other differences"), (Style.RATE, "how often")):
        if alike := [each for each in others if each.style is style]:
            found.tables.append(_section(leads, f"Correlations only: {title}", alike))
    if leads.by_level:
        found.tables.insert(0, level_view(leads.factor, leads.measured, "Win rates")[0])
    return found
