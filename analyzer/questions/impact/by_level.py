"""`--by`: for which seat or character a row is worth more, or less, than for the others."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np

from analyzer.engine import readers
from analyzer.engine.readers import TEAM, Levels
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch
from analyzer.errors import InputError
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import Factor
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan
from analyzer.experiment.screening import picked, until_interrupted
from analyzer.experiment.worth import CHANGE, Trial, games_for, labels_of, told_size
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Chart, Column, Dots, Heat, Row, Section, Style
from sims.core import Table

GAP, SCORE_GAP = "win_rate_change_gap", "score_change_gap"
"""A row's worth for one level minus its worth for the others."""
RETEST = "retest"
_HIGHEST_PICKED = 3
_MOST_IN_A_GRID = 12


def levels_of(factor: Factor, table: Table[Any]) -> list[str]:
    experiment, role = factor.experiment, factor.experiment.game.role
    if factor.name == TEAM:
        assert role is not None
        raise InputError(f"Each team would get too few games to weigh a row by. Use --by {role.name}.")
    if factor.is_role and role is not None and role.table == table.name and not experiment.game.cooperative:
        raise InputError(f"A seat has only one {role.name}, so the {table.name} cannot be weighed by {role.name}.")
    levels = factor.names
    if factor.is_role and (pool := experiment.role_pool(needed=True)):
        levels = [levels[row] for row in dict.fromkeys(pool.rows)]
    if len(levels) < 2:
        raise InputError(f"There is only one {factor.noun} here, so --by {factor.noun} has nothing to compare.")
    return levels


def _read(
    factor: Factor, trial: Trial, levels: Sequence[str], prefix: str, batches: Sequence[Batch]
) -> Iterator[Series]:
    """In a cooperative game, a role's games are those in which it is on the team."""

    def outcomes(batch: Batch, level: str) -> Iterator[Series]:
        seated = (
            batch.by_seat("roles") if factor.is_role else batch.sides if factor.is_side else np.arange(batch.players)
        )
        inside = seated == factor.names.index(level)
        inside = inside.any(axis=2, keepdims=True) if factor.experiment.game.cooperative else inside
        groups = np.where(trial.seats(batch), np.where(inside, 0, 1), -1)
        return readers.outcomes(Levels.of(batch, [level, "the others"], groups))

    for level in levels:
        for granted, blank in zip(*(outcomes(batch, level) for batch in batches), strict=True):
            key = Key(f"{prefix}{factor.name}={level}", trial.row_id, f"{granted.keys[0].metric}_change")
            worth = granted.minus(blank, [key, key])
            yield worth.only([0])
            yield worth.only([0]).minus(worth.only([1]), [key._replace(metric=f"{key.metric}_gap")])


def _extremes(measured: Measurement, metric: str, mirrored: bool) -> list[tuple[str, str]]:
    """The variants and rows of the gaps that stand out most from their noise."""
    estimates = {key[:2]: figure.estimate for key, figure in measured.figures.items() if key.metric == metric}
    sizes = {cell: each.value / math.sqrt(each.variance) for cell, each in estimates.items() if each.variance > 0}
    order = sorted(sizes, key=lambda cell: -sizes[cell])
    highest = [cell for cell in order if sizes[cell] > 0][:_HIGHEST_PICKED]
    return highest + ([] if mirrored and highest else order[len(highest) :][-1:])


def _name(factor: Factor, labels: dict[str, str], row: Row) -> str:
    level = factor.label(row.variant.partition("=")[2])
    return f"{labels[row.subject]} {'with' if factor.experiment.game.cooperative else 'for'} {level}"


def _gaps(measured: Measurement) -> list[Row]:
    return sorted(measured.rows(key for key in measured.figures if key.metric == GAP), key=lambda row: -row.estimate)


def _findings(factor: Factor, labels: dict[str, str], retest: Measurement, cells: int, chosen: int) -> Iterator[str]:
    gaps = _gaps(retest)
    scores, unsure = retest.clear_of(0.0, [key for key in retest.figures if key.metric == SCORE_GAP]), []
    others = "without" if factor.experiment.game.cooperative else "for the others"
    for gap in gaps:
        score = retest.row(gap.variant, gap.subject, SCORE_GAP)
        if gap.verdict in CLEAR:
            (worth,) = retest.rows([Key(gap.variant, gap.subject, CHANGE)])
            yield (
                f"{phrasing.capitalised(_name(factor, labels, gap))} is worth {numbers.value(worth, Style.POINTS)} "
                f"{numbers.POINTS}, {'more' if gap.estimate > 0 else 'less'} than {others}: "
                f"a gap of {numbers.spoken(gap, Style.POINTS)} on fresh deals."
            )
        elif score is not None and Key(*score[:3]) in scores:
            yield (
                f"{phrasing.capitalised(_name(factor, labels, gap))} adds "
                f"{told_size(score, Style.SIGNED, factor.experiment.game)} {'more' if score.estimate > 0 else 'less'} "
                f"to the score than {others} on fresh deals, with no clear gap in win rate."
            )
        else:
            unsure.append(gap)
    if unsure:
        yield (
            f"Fresh deals show no clear gap for {numbers.joined([_name(factor, labels, gap) for gap in unsure])}; "
            f"the intervals allow up to {numbers.points(phrasing.reach(unsure, 0.0))}."
        )
    yield (
        f"Of {numbers.counted(cells, 'gap')} in the first pass, {f'only {len(gaps)} of ' if len(gaps) < chosen else ''}"
        f"the {chosen} that stood out {'was' if len(gaps) == 1 else 'were'} played again."
    )


def _section(title: str, factor: Factor, labels: dict[str, str], measured: Measurement) -> Section:
    gaps = _gaps(measured)
    columns = [
        Column(header, style, [measured.row(gap.variant, gap.subject, metric) for gap in gaps])
        for header, style, metric in (
            ("Gap", Style.POINTS, GAP),
            ("Worth", Style.POINTS, CHANGE),
            ("Score gap", Style.SIGNED, SCORE_GAP),
        )
    ]
    return Section(title, " ", [_name(factor, labels, gap) for gap in gaps], columns, reference=0.0, ranked=True)


def _play(factor: Factor, trials: Sequence[Trial], levels: Sequence[str]) -> Outcome:
    experiment, table, first = factor.experiment, trials[0].table, trials[0].variants()[0]
    labels, games = labels_of(experiment.rules.book, table), games_for(trials)
    experiment.expect([first], games, times=2 * len(trials))

    def measure(trial: Trial) -> Measurement:
        def read(batches: Sequence[Batch]) -> Iterator[Series]:
            yield from trial.read(batches)
            yield from _read(factor, trial, levels, "", batches)

        return experiment.measure(trial.variants(), read, games, aim=lambda key: key.metric == CHANGE)

    def measure_again(row_id: str, chosen: Sequence[str]) -> Measurement:
        fresh = replace(experiment.afresh(RETEST), prefix=f"{experiment.prefix}{RETEST};")
        trial = Trial(fresh, table, row_id, factor.is_role)
        read = partial(_read, factor, trial, chosen, f"{RETEST};")
        return fresh.measure(trial.variants(), read, aim=lambda key: key.metric == GAP)

    measured, retests, cells, done = measure(trials[0]), [], [], 1
    with until_interrupted(experiment):
        for trial in trials[1:]:
            measured.absorb(measure(trial))
            done += 1
        metric = SCORE_GAP if experiment.game.scored else GAP
        cells = picked(experiment, "gaps", lambda: _extremes(measured, metric, mirrored=len(levels) == 2))
        for row_id in (trial.row_id for trial in trials):
            chosen = [level for level in levels if (f"{factor.name}={level}", row_id) in cells]
            retests += [measure_again(row_id, chosen)] if chosen else []
    tables = [_section(f"First pass: worth for a {factor.noun} minus worth for the others", factor, labels, measured)]
    for other in retests[1:]:
        retests[0].absorb(other)
    if retests and _gaps(retests[0]):
        retests[0].judge([key for key in retests[0].figures if key.metric == GAP], 0.0)
        findings = list(_findings(factor, labels, retests[0], len(tables[0].labels), len(cells)))
        tables.append(_section("Those that stood out, on fresh deals", factor, labels, retests[0]))
        measured.absorb(retests[0])
    elif not tables[0].labels:
        findings = [
            f"In these games none of the {table.name} was weighed for more than one {factor.noun}, "
            "so there is nothing to compare."
        ]
    else:
        findings = ["Nothing was played again on fresh deals, so the largest of these gaps may be luck."]
    if done < len(trials):
        findings.append(f"Only {done} of the {len(trials)} {table.name} {'was' if done == 1 else 'were'} weighed.")
    shown, rows = tables[-1], measured.ranked(BASE, CHANGE)
    axis = f"Worth for the {factor.noun} minus worth for the others"
    charts: list[Chart] = [
        Dots(shown.title, axis, Style.POINTS, shown.labels, {"": shown.columns[0].rows}, 0.0, measured.tolerance, True)
    ]
    if max(len(rows), len(levels)) <= _MOST_IN_A_GRID:
        grid = [[measured.row(f"{factor.name}={level}", row, CHANGE) for level in levels] for row in rows]
        steps = list(map(factor.label, levels)), [labels[row] for row in rows]
        charts.append(
            Heat(numbers.with_unit("Worth in the first pass", Style.POINTS), Style.POINTS, "", "", *steps, grid, 0.0)
        )
    return Outcome(
        f"what the {table.name} are worth, by {factor.noun}",
        first,
        measured,
        findings,
        tables if shown.labels else [],
        charts[0 if shown.labels else 1 :],
        lambda row: labels[row.subject] if row.variant == BASE else _name(factor, labels, row),
        {"of": table.name, "worth_by": factor.name},
        win_rates=[fmean(row.estimate for row in measured.rows(measured.keys(BASE, "win_rate_blank")))],
    )


def plan(factor: Factor, trials: Sequence[Trial], levels: Sequence[str]) -> Plan:
    return Plan((variant for trial in trials for variant in trial.variants()), partial(_play, factor, trials, levels))
