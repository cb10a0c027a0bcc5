"""What a report's first page says of a factor's levels."""

from __future__ import annotations

from dataclasses import replace

from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import SEAT, Factor, title_of
from analyzer.experiment.levels import difficulty_of, level_view
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Concern, Summary
from analyzer.experiment.worth import has_name, told_name
from analyzer.render import numbers
from analyzer.render.view import Dots, Row, Style


def _wording(factor: Factor, subject: str) -> str:
    """What a role does, if it has only an id to go by. Otherwise nothing."""
    game, book = factor.experiment.game, factor.experiment.rules.book
    if not factor.is_role or game.role is None or (table := game.table(game.role.table)).effect is None:
        return ""
    if has_name(book.rows(table)[book.index(table.name, subject)]):
        return ""
    return f"the {factor.noun} that reads {told_name(factor.experiment, table, subject, with_id=False)}"


def _by_rank(chart: Dots) -> Dots:
    return replace(chart, labels=["Strongest", *(f"No. {at}" for at in range(2, len(chart.labels))), "Weakest"])


def _plainly(factor: Factor, measured: Measurement, row: Row) -> str:
    label, games_in = _wording(factor, row.subject) or factor.row_label(row), phrasing.games_in
    if factor.by_effect:
        (rate,) = phrasing.present([measured.row(BASE, row.subject, "win_rate")])
        without = games_in(rate.estimate - row.estimate, 100)
        return f"With {label}, {games_in(rate.estimate, 100)} games in 100 are won, and {without} without."
    fair = factor.fair_of(measured, row.subject)
    every = 10 if abs(row.estimate - fair) >= 0.015 else 100
    wins = f"wins {games_in(row.estimate, every)} games in {every}"
    return f"{phrasing.capitalised(label)} {wins}, where {games_in(fair, every)} is fair."


def _concern(factor: Factor, measured: Measurement, row: Row) -> Concern:
    wording, fair = _wording(factor, row.subject), factor.fair_of(measured, row.subject)
    name, gap = phrasing.capitalised(wording or factor.plain_name(row.subject)), row.estimate - fair
    short, chart = (f"One {factor.noun}", _by_rank(level_view(factor, measured)[1])) if wording else (name, None)
    if factor.by_effect:
        heading = f"{short} is too {'strong' if gap > 0 else 'weak'}"
        text = f"{_plainly(factor, measured, row)} That is {numbers.spoken(row, Style.POINTS)}."
    else:
        heading = f"{short} wins too {'often' if gap > 0 else 'seldom'}"
        text = f"{name} wins {numbers.spoken(row, Style.RATE)} of games, where {numbers.percent(fair)} is fair."
    cure = "weakening the strongest" if gap > 0 else "strengthening the weakest"
    advice = f"Try {cure} {factor.noun}. No exact change was looked for."
    return Concern(heading, text, abs(gap), row, chart, advice if factor.is_role else "")


def summary_of(factor: Factor, measured: Measurement) -> Summary:
    """The concerns are the level furthest above fair and the one furthest below; of seats or sides, only the first."""

    def fair(row: Row) -> float:
        return factor.fair_of(measured, row.subject)

    judged = measured.rows(measured.keys(BASE, factor.judged))
    outside = [row for row in judged if row.verdict == "outside" and not factor.follows_a_side(measured, row.subject)]
    outside.sort(key=lambda row: row.estimate - fair(row))
    worst = [row for row in outside[-1:] if row.estimate > fair(row)]
    worst += [row for row in outside[:1] if row.estimate < fair(row)]
    if factor.noun == SEAT or factor.is_side:
        worst = worst[:1]
    return Summary(
        f"{title_of(factor.noun)}s",
        phrasing.standing(judged, lambda row: _plainly(factor, measured, row), fair),
        difficulty_of(measured),
        concerns=[_concern(factor, measured, row) for row in worst],
        factor=factor.noun,
    )
