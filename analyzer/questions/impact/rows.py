"""What each row of a table is worth to its holder, and how often it is used."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Any

from analyzer.engine import readers
from analyzer.experiment import pairing, phrasing
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import title_of
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Summary
from analyzer.experiment.screening import until_interrupted
from analyzer.experiment.worth import CHANGE, Trial, games_for, labels_of
from analyzer.questions.impact import prices
from analyzer.render import numbers
from analyzer.render.view import Chart, Column, Dots, Listing, Row, Section, Style
from sims.core import Table, Use

_SELDOM = 0.05
_IN_PLAY = {"offered": Use.OFFERED, "taken": Use.TAKEN, "used_in_play": Use.USED}


def _seldom_used(measured: Measurement) -> list[Row]:
    return [row for row in measured.rows(measured.keys(BASE, "used")) if row.estimate < _SELDOM]


def _findings(measured: Measurement, labels: dict[str, str], table: str, planned: int, counted: bool) -> list[str]:
    def name(row: Row) -> str:
        return labels[row.subject]

    def sentence(row: Row) -> str:
        ends = phrasing.present(measured.row(BASE, row.subject, f"win_rate_{end}") for end in ("with", "blank"))
        granted, blank = (numbers.value(end, Style.RATE) for end in ends)
        return f"{name(row)} is worth {numbers.spoken(row, Style.POINTS)}: {granted} wins with it, {blank} with a blank"

    rows = measured.rows(measured.keys(BASE, CHANGE))
    noun = f"one of the {table}" if len(rows) == planned else f"one of the {len(rows)} {table} weighed"
    lines = phrasing.family(rows, 0.0, measured.tolerance, name, sentence, noun, "a blank")
    if len(rows) < planned:
        lines.append(f"Only {len(rows)} of the {planned} {table} {'was' if len(rows) == 1 else 'were'} weighed.")
    if not counted:
        lines.append(
            f"None of the {table} was ever counted as used, so it is unknown whether the bot uses them. "
            "A game counts uses in its Usage field, under Use.USED."
        )
    elif idle := list(map(name, _seldom_used(measured))):
        lines.append(
            f"Used in under one game in twenty, so a low worth may be the bot's fault: {numbers.joined(idle)}."
        )
    return lines


def _play(experiment: Experiment, table: Table[Any], trials: Sequence[Trial]) -> Outcome:
    labels = labels_of(experiment.rules.book, table)
    first, ordinary = trials[0].variants()[0], experiment.variant()
    games = games_for(trials)
    experiment.expect([first], games, times=2 * len(trials) + 1)

    measured = trials[0].weigh(games)
    with until_interrupted(experiment):
        for trial in trials[1:]:
            measured.absorb(trial.weigh(games))
    paired_games = experiment.record.games
    with until_interrupted(experiment):
        plain = experiment.changed(precision=None, games=experiment.record.deals * first.schedule.games_per_deal)
        measured.absorb(
            plain.measure(
                [ordinary],
                lambda batches: (readers.usage(batches[0], table.name, use, name) for name, use in _IN_PLAY.items()),
            )
        )
    keys = measured.keys(BASE, CHANGE)
    measured.judge(keys, 0.0)
    subjects = measured.ranked(BASE, CHANGE)
    names = [labels[subject] for subject in subjects]

    def column(header: str, style: Style, metric: str) -> Column:
        return Column(header, style, measured.column(BASE, subjects, metric))

    worth = [
        column("Worth", Style.POINTS, CHANGE),
        column("Wins with it", Style.RATE, "win_rate_with"),
        column("With a blank", Style.RATE, "win_rate_blank"),
        column("Score change", Style.SIGNED, "score_change"),
    ]
    use = [
        column("Used when granted", Style.NUMBER, "used"),
        *(column(title_of(name), Style.NUMBER, name) for name in _IN_PLAY),
    ]
    heading = title_of(table.name)
    tables: list[Section | Listing] = [
        Section("What each is worth to its holder", heading, names, worth, reference=0.0, ranked=True),
        Section("Times a game: when granted, and in ordinary games", heading, names, use, focus=-1, ranked=True),
    ]
    chart = Dots(
        "",
        "Win rate with it minus with a blank",
        Style.POINTS,
        names,
        {"": worth[0].rows},
        0.0,
        measured.tolerance,
        True,
    )
    metrics = ("win_rate_blank", "win_rate_with", CHANGE)
    trios = ([measured.figures[key._replace(metric=metric)].estimate for metric in metrics] for key in keys)
    saved, meta = pairing.saving(trios, paired_games)
    counted = any(row.estimate for row in measured.rows() if row.metric in ("used", "used_in_play"))
    measured.figures = {key: figure for key, figure in measured.figures.items() if key.subject in subjects}
    findings, charts = _findings(measured, labels, table.name, len(trials), counted), list[Chart]([chart])
    if priced := prices.against_cost(experiment, table, measured):
        findings += priced.findings
        tables.append(priced.section)
        charts.append(priced.chart)
        meta |= priced.meta
    title = f"what each of the {table.name} is worth"
    idle = [(table.name, labels[row.subject], row) for row in _seldom_used(measured) if counted]
    meta |= {"of": table.name}
    return Outcome(
        title,
        first,
        measured,
        [*findings, *saved],
        tables,
        charts,
        lambda row: labels[row.subject],
        meta,
        Summary(seldom_used=idle, uses_counted=counted, concerns=priced.concerns if priced else ()),
        win_rates=[fmean(row.estimate for row in measured.rows(measured.keys(BASE, "win_rate_blank")))],
    )


def plan(experiment: Experiment, table: Table[Any], trials: Sequence[Trial]) -> Plan:
    variants = (variant for trial in trials for variant in trial.variants())
    return Plan(variants, partial(_play, experiment, table, trials))
