"""What does a typical game look like?"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Unpack

from analyzer.answer import Answer
from analyzer.engine import readers
from analyzer.engine.readers import ALL
from analyzer.engine.totals import PERCENTILES
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment, Outcome
from analyzer.experiment.factors import Factor, title_of
from analyzer.experiment.measurement import Measurement
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.questions.balance import level_findings, level_view
from analyzer.render import numbers
from analyzer.render.view import Chart, Column, Curve, Dots, Listing, Section, Style
from sims.core import Game, Metric


def run(game: GameName, **options: Unpack[Options]) -> Answer:
    """Win rates and scores by seat, the game's length and its own metrics, and how it unfolds."""
    return ask(game, options, question)


class Described(NamedTuple):
    metric: str
    label: str
    style: Style


def described_metrics(game: Game) -> Iterator[Described]:
    yield Described("length", f"Length in {game.length_unit}", Style.NUMBER)
    yield Described("decisions", "Decisions", Style.NUMBER)
    for field, metric in readers.metrics_of(game).items():
        for name, part in zip(readers.metric_names(field, metric), metric.labels or [""], strict=True):
            yield Described(name, _heading(metric) + f": {part.replace('_', ' ')}" * bool(part), _style(metric))


def _style(metric: Metric) -> Style:
    return Style.RATE if metric.rate else Style.NUMBER


def _heading(metric: Metric) -> str:
    return metric.about + " (a player)" * metric.per_seat


def _section(measured: Measurement, title: str, heading: str, lines: Sequence[Described]) -> Section:
    rows = [measured.row(BASE, ALL, line.metric) for line in lines]
    style = lines[0].style
    column = Column("Share" if style is Style.RATE else "Mean", style, rows)
    return Section(title, heading, [line.label for line in lines], [column])


def _metric_views(game: Game, measured: Measurement) -> Iterator[Section | Chart]:
    single = [
        Described("winning_score", "Winning score", Style.NUMBER),
        Described("margin", "Winning margin", Style.NUMBER),
    ]
    grouped = {field: metric for field, metric in readers.metrics_of(game).items() if metric.each}
    in_groups = {name for field, metric in grouped.items() for name in readers.metric_names(field, metric)}
    single += [line for line in described_metrics(game) if line.metric not in in_groups]
    for style, title in ((Style.NUMBER, "A typical game"), (Style.RATE, "How often")):
        if lines := [line for line in single if line.style is style and measured.row(BASE, ALL, line.metric)]:
            yield _section(measured, title, "", lines)
    for field, metric in grouped.items():
        parts = zip(readers.metric_names(field, metric), metric.labels, strict=True)
        lines = [Described(name, title_of(part), _style(metric)) for name, part in parts]
        if isinstance(metric.each, range):
            seen = [
                at for at, line in enumerate(lines) if (row := measured.row(BASE, ALL, line.metric)) and row.estimate
            ]
            lines = lines[seen[0] : seen[-1] + 1] if seen else []
        if not any(measured.row(BASE, ALL, line.metric) for line in lines):
            continue
        section = _section(measured, _heading(metric), title_of(field), lines)
        yield section
        if metric.show == "chart":
            column = section.columns[0]
            yield Dots(section.title, column.header, column.style, section.labels, {"": column.rows}, bars=True)


def _percentile_views(measured: Measurement) -> Iterator[Section | Chart]:
    rows = [measured.row(BASE, ALL, f"score_p{percent}") for percent in PERCENTILES]
    if any(rows):
        labels = ["Median" if percent == 50 else f"{percent}th" for percent in PERCENTILES]
        yield Section("Score percentiles", "", labels, [Column("Score", Style.WHOLE, rows)])
        yield Dots("Score percentiles", "Score", Style.WHOLE, labels, {"": rows}, bars=True)


def _leader_views(experiment: Experiment, measured: Measurement) -> Iterator[Section | Chart]:
    found = readers.standings_of(experiment.game)
    if found is None:
        return
    stage = found[1].stage
    rows = {
        str(at): row
        for at in range(1, found[1].most + 1)
        if (row := measured.row(BASE, ALL, readers.leader_metric(at)))
    }
    if rows:
        title, fair = f"How often the sole leader after each {stage} goes on to win", 1 / experiment.players
        column = Column("Leader wins", Style.RATE, list(rows.values()))
        yield Section(title, title_of(stage), list(rows), [column], reference=fair)
        yield Curve(title, column.header, Style.RATE, f"After {stage}", list(rows), {"": column.rows}, fair)


def _typical_game(game: Game, measured: Measurement) -> str:
    def figure(metric: str, style: Style = Style.NUMBER) -> str:
        row = measured.row(BASE, ALL, metric)
        return "" if row is None else numbers.plain(row.estimate, style, 0 if style is Style.WHOLE else 1)

    sentence = f"A game lasts {figure('length')} {game.length_unit} on average."
    if figure("score_p50"):
        low, high = figure("score_p25", Style.WHOLE), figure("score_p75", Style.WHOLE)
        sentence += f" The middle half of scores run from {low} to {high}"
        sentence += f", and the winner is {figure('margin')} ahead." if figure("margin") else "."
    return sentence


def question(experiment: Experiment) -> Outcome:
    factor = Factor(experiment, None)
    variant = factor.variant()
    measured = experiment.measure(
        [variant], lambda batches: itertools.chain(factor.read(batches[0]), readers.unfolding(batches[0]))
    )
    factor.judge(measured)
    views = [
        *level_view(factor, measured, "Win rates" + " (a shared win is split)" * (not experiment.together)),
        *_percentile_views(measured),
        *_leader_views(experiment, measured),
        *_metric_views(experiment.game, measured),
    ]
    tables: list[Section | Listing] = [view for view in views if isinstance(view, Section)]
    charts = [view for view in views if not isinstance(view, Section)]
    findings = [*level_findings(factor, measured), _typical_game(experiment.game, measured)]
    return Outcome("a typical game", variant, measured.rows(), findings, tables, charts, factor.row_label)
