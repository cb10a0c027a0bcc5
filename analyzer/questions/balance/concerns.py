"""What a report's first page says of a factor's levels."""

from __future__ import annotations

from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import SEAT, Factor, title_of
from analyzer.experiment.levels import difficulty_of
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Concern, Summary
from analyzer.render import numbers
from analyzer.render.view import Row, Style


def _plainly(factor: Factor, measured: Measurement, row: Row) -> str:
    label, games_in = factor.row_label(row), phrasing.games_in
    if factor.by_effect:
        (rate,) = phrasing.present([measured.row(BASE, row.subject, "win_rate")])
        without = games_in(rate.estimate - row.estimate, 100)
        return f"With {label}, {games_in(rate.estimate, 100)} games in 100 are won, and {without} without."
    fair = factor.fair_of(measured, row.subject)
    every = 10 if abs(row.estimate - fair) >= 0.015 else 100
    return f"{label} wins {games_in(row.estimate, every)} games in {every}, where {games_in(fair, every)} is fair."


def _concern(factor: Factor, measured: Measurement, row: Row) -> Concern:
    name, fair = phrasing.capitalised(factor.plain_name(row.subject)), factor.fair_of(measured, row.subject)
    gap = row.estimate - fair
    if factor.by_effect:
        text = f"{_plainly(factor, measured, row)} That is {numbers.spoken(row, Style.POINTS)}."
        return Concern(f"{name} is too {'strong' if gap > 0 else 'weak'}", text, abs(gap), row)
    text = f"{name} wins {numbers.spoken(row, Style.RATE)} of games, where {numbers.percent(fair)} is fair."
    return Concern(f"{name} wins too {'often' if gap > 0 else 'seldom'}", text, abs(gap), row)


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
