"""How fast is it here?"""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Unpack

from analyzer.answer import FORMAT, Answer
from analyzer.engine import readers
from analyzer.engine.executor import Executor
from analyzer.engine.runner import Runner
from analyzer.engine.totals import Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.answering import experiment_on
from analyzer.experiment.context import BASE, Experiment
from analyzer.inputs.catalog import GameName, installed_names
from analyzer.inputs.settings import Options, read_settings
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Row, Section, Style, View
from analyzer.stats.intervals import repeats_estimate
from analyzer.version import __version__

_REPEATS = 5
_SECONDS = 1.0


def bench(game: GameName | None = None, **options: Unpack[Options]) -> Answer:
    """Games and decisions a second, on all threads and on one, for one game or for each."""
    settings = read_settings(options)
    rows: list[Row] = []
    for each in [game] if game is not None else installed_names():
        with experiment_on(each, options) as experiment:
            experiment.variant()
    for each in [game] if game is not None else installed_names():
        with experiment_on(each, options) as experiment:
            rows += _timed(experiment)
    jobs, names = max(1, experiment.runner.executor.threads), list(dict.fromkeys(row.subject for row in rows))

    def column(header: str, style: Style, metric: str) -> Column:
        return Column(header, style, [row for row in rows if row.metric == metric])

    columns = [
        column("Games a second", Style.WHOLE, "games_per_second"),
        column("Decisions a second", Style.WHOLE, "decisions_per_second"),
    ]
    if jobs > 1:
        columns += [
            column("Games on one thread", Style.WHOLE, "games_per_second_one_thread"),
            column("Speed-up", Style.NUMBER, "speedup"),
        ]
    bots = list(settings.bots or ["default"])
    details = f"{numbers.counted(jobs, 'thread')} · bot {', '.join(bots)} · {_REPEATS} repeats · seed {settings.seed}"
    chart = Dots("", "Games a second", Style.WHOLE, names, {"": columns[0].rows}, bars=True)
    findings = [
        f"{row.subject} plays {row.estimate:,.0f} games a second here."
        for row in rows
        if row.metric == "games_per_second"
    ]
    meta = {"format": FORMAT, "seed": settings.seed, "bots": bots, "jobs": jobs, "version": __version__}
    meta |= {} if game is None else {"game": experiment.game.name, "players": experiment.players}
    answer = Answer(meta, findings, View("Speed", details, [Section("", "Game", names, columns)], [chart]), rows)
    if settings.plot is not None:
        answer.plot(settings.plot)
    return answer


def _read(batches: Sequence[Batch]) -> list[Series]:
    return [readers.win_rates(readers.seat_levels(batches[0])), readers.field_mean(batches[0], "decisions")]


def _rates(runner: Runner, variant: Variant, deals: int) -> tuple[float, float]:
    """Games a second, and decisions a game."""
    started = time.perf_counter()
    totals = runner.play([variant], _read, deals)
    seconds = time.perf_counter() - started
    if runner.interrupted:
        raise KeyboardInterrupt
    return totals.games / seconds, next(
        each.estimate.value for key, each in totals.figures().items() if key.metric == "decisions"
    )


def _timed(experiment: Experiment) -> list[Row]:
    """The two thread counts take turns, so that other load on the machine falls on both alike."""
    variant, many = experiment.variant(), experiment.runner
    size = variant.schedule.games_per_deal
    many.prepare(variant)
    deals = jobs = max(1, many.executor.threads)
    while (rate := _rates(many, variant, deals)[0]) * _SECONDS / 4 > deals * size:
        deals *= 2
    games = experiment.settings.games or rate * _SECONDS * _REPEATS
    deals = max(1, round(games / size / _REPEATS))
    many.progress.expect(deals * size * _REPEATS * (2 if jobs > 1 else 1))
    samples: dict[str, list[float]] = {}
    with closing(Runner(Executor(1), many.progress)) as one:
        for repeat in range(_REPEATS):
            turn = replace(variant, schedule=replace(variant.schedule, key_space=f"bench {repeat}"))
            rate, decisions = _rates(many, turn, deals)
            found = {"games_per_second": rate, "decisions_per_second": rate * decisions}
            if jobs > 1:
                alone = _rates(one, turn, deals)[0]
                found |= {"games_per_second_one_thread": alone, "speedup": rate / alone}
            for metric, value in found.items():
                samples.setdefault(metric, []).append(value)
    estimates = {metric: repeats_estimate(values) for metric, values in samples.items()}
    return [
        Row(BASE, experiment.game.name, metric, each.value, each.low, each.high, deals * size * _REPEATS)
        for metric, each in estimates.items()
    ]
