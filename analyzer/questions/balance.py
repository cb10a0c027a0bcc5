"""Is any seat, character or team too strong?"""

from __future__ import annotations

from typing import Unpack

from analyzer.answer import Answer
from analyzer.engine.readers import ALL, TEAM
from analyzer.errors import InputError
from analyzer.experiment import phrasing
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment, Outcome
from analyzer.experiment.factors import SEAT, Factor, factors_of, side_columns, title_of
from analyzer.experiment.measurement import Measurement
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.questions import teams
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Row, Section, Style


def balance(game: GameName, by: str | None = None, **options: Unpack[Options]) -> Answer:
    """Win rates by `seat`, by the game's role (`character`, `pet`, `helper`) or by `team`."""
    return ask(game, options, lambda experiment: question(experiment, by))


def level_findings(factor: Factor, measured: Measurement, variant: str = BASE) -> list[str]:
    rows = measured.rows(measured.keys(variant, factor.judged))
    fair, tolerance, lines = factor.fair, factor.experiment.settings.tolerance, []
    if fair is None:
        who = "The team" if factor.experiment.game.cooperative else "The player"
        return [f"{who} wins {numbers.spoken(row, Style.RATE)} of games." for row in rows]

    def sentence(row: Row) -> str:
        if not factor.by_effect:
            return phrasing.share_sentence(factor.row_label(row), row, fair)
        who, way = "Teams" if factor.experiment.game.cooperative else "Games", "more" if row.estimate > 0 else "less"
        verb = "win" if factor.experiment.game.cooperative else "are won"
        effect = numbers.spoken(row, Style.POINTS)
        return f"{who} with {factor.row_label(row)} {verb} {way} often than those without: {effect}"

    goal = "the others" if factor.by_effect else "a fair share"
    lines = phrasing.family(rows, fair, tolerance, factor.row_label, sentence, factor.noun, goal)
    if overall := measured.row(variant, ALL, "overall_win_rate"):
        lines.append(f"Over all of them, the win rate is {numbers.spoken(overall, Style.RATE)}.")
    if factor.noun == SEAT and len(set(factor.experiment.settings.bots)) > 1:
        lines.append("Each seat has its own bot here, so these are not the seats' effects alone: see compare.")
    return lines


def level_view(factor: Factor, measured: Measurement, title: str = "") -> tuple[Section, Dots]:
    subjects = factor.subjects(measured)
    labels, ranked = list(map(factor.label, subjects)), factor.is_role
    columns = [Column("Win rate", Style.RATE, measured.column(BASE, subjects, "win_rate"))]
    effects = measured.column(BASE, subjects, "win_rate_effect")
    fair = factor.fair
    if any(effects):
        columns.insert(0, Column("Effect", Style.POINTS, effects))
        axis = "Win rate with it minus without"
    else:
        fair = None if factor.by_effect else fair
        axis = "Win rate" + " (dashed: a fair share)" * (fair is not None)
    focus = columns[0]
    columns += side_columns(factor.experiment.game, measured, subjects)
    section = Section(title, title_of(factor.noun), labels, columns, reference=fair, ranked=ranked)
    chart = Dots(
        title, axis, focus.style, labels, {axis: focus.rows}, fair, measured.tolerance, ranked, bars=fair is None
    )
    return section, chart


def question(experiment: Experiment, by: str | None) -> Outcome:
    if not factors_of(experiment.game):
        raise InputError(f"In {experiment.game.title} all win or lose together, and nobody has a character. Use run.")
    factor = Factor.named(experiment, factors_of(experiment.game)[0] if by is None else by)
    if factor.name == TEAM:
        return teams.question(factor)
    variant = factor.variant()
    measured = experiment.measure([variant], lambda batches: factor.read(batches[0]))
    factor.judge(measured)
    section, chart = level_view(factor, measured)
    findings = level_findings(factor, measured)
    title = f"win rates by {factor.name}"
    return Outcome(title, variant, measured.rows(), findings, [section], [chart], factor.row_label, {"by": factor.name})
