"""The win rates of a factor's levels, such as the seats or the characters: as sentences, a table and a chart."""

from __future__ import annotations

from analyzer.engine.readers import ALL
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import SEAT, Factor, side_columns, title_of
from analyzer.experiment.measurement import Measurement
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Row, Section, Style


def level_findings(factor: Factor, measured: Measurement, variant: str = BASE) -> list[str]:
    rows = measured.rows(measured.keys(variant, factor.judged))
    if factor.fair is None:
        who = "The team" if factor.experiment.game.cooperative else "The player"
        return [f"{who} wins {numbers.spoken(row, Style.RATE)} of games." for row in rows]

    sided = factor.experiment.game.sides is not None

    def fair(row: Row) -> float:
        return factor.fair_of(measured, row.subject, variant)

    def sentence(row: Row) -> str:
        if not factor.by_effect:
            share = f" of {numbers.percent(fair(row))}" if sided else ""
            return phrasing.share_sentence(factor.row_label(row), row, fair(row)) + share
        who, way = "Teams" if factor.experiment.game.cooperative else "Games", "more" if row.estimate > 0 else "less"
        verb = "win" if factor.experiment.game.cooperative else "are won"
        effect = numbers.spoken(row, Style.POINTS)
        return f"{who} with {factor.row_label(row)} {verb} {way} often than those without: {effect}"

    goal = "the others" if factor.by_effect else "a fair share"
    tolerance = next((reference.tolerance for row in rows if (reference := measured.reference(row))), None)
    lines = phrasing.family(rows, fair, tolerance, factor.row_label, sentence, factor.noun, goal)
    if overall := measured.row(variant, ALL, "overall_win_rate"):
        lines.append(f"Over all of them, the win rate is {numbers.spoken(overall, Style.RATE)}.")
    tally = measured.tallies[variant]
    if factor.experiment.game.may_go_unwon and not factor.experiment.together and 0 < tally.won < 1:
        lines.append(f"Nobody won {1 - tally.won:.1%} of these games, so a fair share is a share of the rest.")
    if factor.noun == SEAT and len(set(factor.experiment.settings.bots)) > 1:
        lines.append("Each seat has its own bot here, so these are not the seats' effects alone: see compare.")
    return lines


def _against_own_shares(factor: Factor, measured: Measurement, title: str) -> tuple[Section, Dots]:
    """Where fair shares differ, no one line is fair: the table lists them, and the chart shows the gaps."""
    subjects = factor.subjects(measured)
    labels, rates = list(map(factor.label, subjects)), measured.column(BASE, subjects, "win_rate")
    fairs = [factor.fair_of(measured, subject) for subject in subjects]
    shares = [Row(BASE, subject, "fair", fair, None, None, 0) for subject, fair in zip(subjects, fairs, strict=True)]
    columns = [Column("Win rate", Style.RATE, rates), Column("Fair share", Style.RATE, shares)]
    section = Section(
        title, title_of(factor.noun), labels, columns + side_columns(factor.experiment.game, measured, subjects)
    )
    axis, gaps = "Win rate minus its fair share", list(map(phrasing.gap_row, rates, fairs))
    return section, Dots(title, axis, Style.POINTS, labels, {axis: gaps}, 0.0, measured.tolerance)


def level_view(factor: Factor, measured: Measurement, title: str = "") -> tuple[Section, Dots]:
    subjects = factor.subjects(measured)
    labels, ranked = list(map(factor.label, subjects)), factor.is_role
    columns = [Column("Win rate", Style.RATE, measured.column(BASE, subjects, "win_rate"))]
    if factor.fair and factor.fair_in(measured) is None:
        return _against_own_shares(factor, measured, title)
    effects = measured.column(BASE, subjects, "win_rate_effect")
    fair = factor.fair_in(measured)
    if any(effects):
        columns.insert(0, Column("Effect", Style.POINTS, effects))
        axis = "Win rate with it minus without"
    else:
        fair = None if factor.by_effect else fair
        axis = "Win rate" if fair is None else "Win rate (dashed: a fair share)"
    focus = columns[0]
    columns += side_columns(factor.experiment.game, measured, subjects)
    section = Section(title, title_of(factor.noun), labels, columns, reference=fair, ranked=ranked)
    chart = Dots(
        title, axis, focus.style, labels, {axis: focus.rows}, fair, measured.tolerance, ranked, bars=fair is None
    )
    return section, chart


def difficulty_of(measured: Measurement) -> str:
    """How often a team or a lone player wins over all the levels; nothing in a game with rivals."""
    overall = measured.row(BASE, ALL, "overall_win_rate")
    return "" if overall is None else f"The bots win {numbers.spoken(overall, Style.RATE)} of games."
