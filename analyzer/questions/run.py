"""What does a typical game look like?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Unpack

from analyzer.answer import Answer
from analyzer.engine import readers
from analyzer.engine.readers import ALL
from analyzer.engine.totals import PERCENTILES, Key, Sample, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import Factor, factors_of, score_header, title_of
from analyzer.experiment.levels import level_findings, level_view
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.metrics import Described, described_metrics, heading_of, style_of
from analyzer.experiment.question import Outcome, Plan, Question, Summary
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.render import numbers
from analyzer.render.view import Chart, Column, Curve, Dots, Listing, Row, Section, Style
from sims.core import Game

_DEALS_FOR_STEADY = 100


def run(game: GameName, **options: Unpack[Options]) -> Answer:
    """Win rates and scores by seat and by any side, the game's length and its own metrics, and how it unfolds."""
    return ask(QUESTION, game, options)


def _section(measured: Measurement, title: str, heading: str, lines: Sequence[Described]) -> Section:
    rows = [measured.row(BASE, ALL, line.metric) for line in lines]
    style = lines[0].style
    enough = measured.totals.deals >= _DEALS_FOR_STEADY
    steady = [row for row in rows if enough and row and not measured.figures[Key(*row[:3])].estimate.varies]
    column = Column("Share" if style is Style.RATE else "Mean", style, rows, steady)
    return Section(title, heading, [line.label for line in lines], [column])


def _metric_views(game: Game, measured: Measurement) -> Iterator[Section | Chart]:
    single = [
        Described("winning_score", f"Winning score, {game.score_unit}", Style.NUMBER),
        Described("margin", f"Winning margin, {game.score_unit}", Style.NUMBER),
    ]
    single.append(Described(readers.NO_WINNER, "Nobody wins", Style.RATE))
    grouped = {field: metric for field, metric in readers.metrics_of(game).items() if metric.each}
    in_groups = {name for field, metric in grouped.items() for name in readers.metric_names(field, metric)}
    single += [line for line in described_metrics(game) if line.metric not in in_groups]
    for style, title in ((Style.NUMBER, "A typical game"), (Style.RATE, "How often")):
        if lines := [line for line in single if line.style is style and measured.row(BASE, ALL, line.metric)]:
            yield _section(measured, title, "", lines)
    for field, metric in grouped.items():
        parts = zip(readers.metric_names(field, metric), metric.labels, strict=True)
        lines = [Described(name, title_of(part), style_of(metric)) for name, part in parts]
        if isinstance(metric.each, range):
            seen = [
                at for at, line in enumerate(lines) if (row := measured.row(BASE, ALL, line.metric)) and row.estimate
            ]
            lines = lines[seen[0] : seen[-1] + 1] if seen else []
        if not any(measured.row(BASE, ALL, line.metric) for line in lines):
            continue
        section = _section(measured, heading_of(metric), title_of(field), lines)
        yield section
        if metric.show == "chart":
            column = section.columns[0]
            yield Dots(section.title, column.header, column.style, section.labels, {"": column.rows}, bars=True)


def _percentile_views(game: Game, measured: Measurement) -> Iterator[Section | Chart]:
    rows = [measured.row(BASE, ALL, f"score_p{percent}") for percent in PERCENTILES]
    if any(rows):
        labels = ["Median" if percent == 50 else f"{percent}th" for percent in PERCENTILES]
        yield Section("Score percentiles", "", labels, [Column(score_header(game), Style.WHOLE, rows)])
        yield Dots("Score percentiles", score_header(game), Style.WHOLE, labels, {"": rows}, bars=True)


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
        title, fair = f"How often the sole leader after each {stage} goes on to win", measured.even_share()
        column = Column("Leader wins", Style.RATE, list(rows.values()))
        yield Section(title, title_of(stage), list(rows), [column], reference=fair)
        yield Curve(title, column.header, Style.RATE, f"After {stage}", list(rows), {"": column.rows}, fair)


def _typical_game(game: Game, measured: Measurement) -> str:
    def figure(metric: str, style: Style = Style.NUMBER) -> str:
        row = measured.row(BASE, ALL, metric)
        return "" if row is None else numbers.plain(row.estimate, style, 0 if style is Style.WHOLE else 1)

    sentence = f"A game lasts {figure('length')} {game.length_unit} on average"
    sentence += ", counting unfinished games up to where they were stopped." if measured.totals.unfinished else "."
    if figure("score_p50"):
        low, high = figure("score_p25", Style.WHOLE), figure("score_p75", Style.WHOLE)
        sentence += f" The middle half of scores run from {low} to {high} {game.score_unit}"
        sentence += f", and the winner is {figure('margin')} ahead." if figure("margin") else "."
    return sentence


def _further_factors(experiment: Experiment, variant: Variant) -> list[Factor]:
    """Besides its sides, a game that has them shows any roles that it deals, and its seats."""
    factors = [Factor(experiment, name) for name in factors_of(experiment.game)[1:] if experiment.game.sides]
    return [factor for factor in factors if not factor.is_role or variant.schedule.role_pool]


def _play(factor: Factor, variant: Variant) -> Outcome:
    experiment, further = factor.experiment, _further_factors(factor.experiment, variant)

    def read(batches: Sequence[Batch]) -> Iterator[Series | Sample]:
        for each in (*further, factor):
            yield from each.read(batches[0])
        yield from readers.unfolding(batches[0])

    measured = experiment.measure([variant], read)
    parts = {each.name: measured.about(each.names) if further else measured for each in (*further, factor)}
    for each in (*further, factor):
        each.judge(parts[each.name])
    views = [
        *level_view(factor, parts[None], "Win rates" if experiment.together else "Win rates (a shared win is split)"),
        *(level_view(each, parts[each.name], f"Win rates by {each.name}")[0] for each in further),
        *_percentile_views(experiment.game, measured),
        *_leader_views(experiment, measured),
        *_metric_views(experiment.game, measured),
    ]

    def name(row: Row) -> str:
        return next((each for each in (factor, *further) if row.subject in each.names), factor).row_label(row)

    tables: list[Section | Listing] = [view for view in views if isinstance(view, Section)]
    charts = [view for view in views if not isinstance(view, Section)]
    findings = [*level_findings(factor, parts[None]), _typical_game(experiment.game, measured)]
    summary = Summary("How a game unfolds", difficulty=findings[0] if experiment.together else "")
    return Outcome("a typical game", variant, measured, findings, tables, charts, name, summary=summary)


def plan(experiment: Experiment) -> Plan:
    factor = Factor(experiment, None)
    variant = factor.variant()
    return Plan([variant], partial(_play, factor, variant))


QUESTION = Question("run", plan, chapter=70, usual=lambda _game: [{}])
