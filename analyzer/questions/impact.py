"""What is each ability or card worth? One seat plays with it, and with a blank in its place, on the same deals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import Any, Unpack

import numpy as np

from analyzer.answer import Answer
from analyzer.engine import readers
from analyzer.engine.readers import Levels
from analyzer.engine.schedule import Grant
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError
from analyzer.experiment import pairing, phrasing
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import title_of
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question, Summary
from analyzer.inputs.catalog import GameName
from analyzer.inputs.names import match
from analyzer.inputs.settings import Options
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Listing, Row, Section, Style
from sims.core import Game, Table, Use

CHANGE = "win_rate_change"
_SELDOM = 0.05
_IN_PLAY = {"offered": Use.OFFERED, "taken": Use.TAKEN, "used_in_play": Use.USED}


def impact(game: GameName, of: str | None = None, **options: Unpack[Options]) -> Answer:
    """What each row of the table `of` adds to its holder's win rate and score, and how often it is used."""
    return ask(QUESTION, game, options, of=of)


def measurable(game: Game) -> list[str]:
    return [table.name for table in game.tables if table.worth is not None]


@dataclass(frozen=True)
class _Trial:
    """One row, granted and blanked."""

    experiment: Experiment
    table: Table[Any]
    row_id: str

    @property
    def index(self) -> int:
        return self.experiment.rules.book.index(self.table.name, self.row_id)

    def holders(self) -> tuple[int, ...]:
        """The roles that have the row and can be dealt."""
        worth, role, book = self.table.worth, self.experiment.game.role, self.experiment.rules.book
        pool = self.experiment.role_pool(needed=True)
        assert worth is not None and worth.holders is not None and role is not None and pool is not None  # noqa: PT018
        rows = [book.index(role.table, each) for each in worth.holders(book, self.row_id)]
        return tuple(row for row in rows if row in (pool.rows if len(pool.always) < book.players else pool.always))

    def variants(self) -> list[Variant]:
        """With the row and with its blank; none if nobody can hold it."""
        experiment, worth = self.experiment, self.table.worth
        assert worth is not None
        layout: dict[str, Any]
        if worth.grant:
            layout = {"grant": Grant(worth.grant, self.index), "rotate": not experiment.together}
        else:
            pool, holders = experiment.role_pool(needed=True), self.holders()
            if pool is None or not holders:
                return []
            layout = {"roles": True, "role_pool": replace(pool, one_of=holders)}
        blank = experiment.varied(
            f"{self.table.name}.{self.row_id}.{column}={text}" for column, text in worth.blank.items()
        )
        return [experiment.variant(f"with:{self.row_id}", **layout), blank.variant(f"blank:{self.row_id}", **layout)]

    def _focal(self, batch: Batch) -> Levels:
        if batch.variant.schedule.grant is not None:
            holds = batch.seatings["grant_seat"][:, :, None] == np.arange(batch.players)
        else:
            holds = np.isin(batch.by_seat("roles"), batch.variant.schedule.role_pool.one_of)  # type: ignore[union-attr]
        return Levels.of(batch, [self.row_id], np.where(holds, 0, -1))

    def read(self, batches: Sequence[Batch]) -> Iterator[Series]:
        def named(series: Series, metric: str) -> Series:
            return replace(series, keys=[Key(BASE, self.row_id, metric)])

        for granted, blank in zip(*(readers.outcomes(self._focal(batch)) for batch in batches), strict=True):
            metric = granted.keys[0].metric
            yield granted.minus(blank, [Key(BASE, self.row_id, f"{metric}_change")])
            yield named(granted, f"{metric}_with")
            yield named(blank, f"{metric}_blank")
        yield named(readers.usage(batches[0], self.table.name, Use.USED, "used").only([self.index]), "used")


def _table_of(game: Game, of: str | None) -> Table[Any]:
    names = measurable(game)
    if not names:
        raise InputError(f"{game.title} has no table whose rows can be granted and blanked.")
    if of is None and len(names) > 1:
        raise InputError(f"Say which table, with --of: {numbers.joined(names, last='or')}.")
    return game.table(match("table for --of", of or names[0], names))


def _seldom_used(measured: Measurement) -> list[Row]:
    return [row for row in measured.rows(measured.keys(BASE, "used")) if row.estimate < _SELDOM]


def _findings(measured: Measurement, labels: dict[str, str], table: str, planned: int) -> list[str]:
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
    if idle := list(map(name, _seldom_used(measured))):
        lines.append(
            f"Used in under one game in twenty, so a low worth may be the bot's fault: {numbers.joined(idle)}."
        )
    return lines


def _play(experiment: Experiment, table: Table[Any], trials: Sequence[_Trial]) -> Outcome:
    labels = {row.id: row.label for row in experiment.rules.book.rows(table)}
    first, ordinary = trials[0].variants()[0], experiment.variant()
    games = int(experiment.game.default_games * min(1, max(0.05, 4 / len(trials))))
    experiment.expect([first], games, times=2 * len(trials) + 1)

    def measure(trial: _Trial) -> Measurement:
        return experiment.measure(trial.variants(), trial.read, games, aim=lambda key: key.metric == CHANGE)

    measured = measure(trials[0])
    with suppress(KeyboardInterrupt):
        for trial in trials[1:]:
            measured.absorb(measure(trial))
    paired_games = experiment.record.games
    with suppress(KeyboardInterrupt):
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
    measured.figures = {key: figure for key, figure in measured.figures.items() if key.subject in subjects}
    findings = [*_findings(measured, labels, table.name, len(trials)), *saved]
    title = f"what each of the {table.name} is worth"
    idle = [(table.name, labels[row.subject], row) for row in _seldom_used(measured)]
    meta |= {"of": table.name}
    return Outcome(
        title,
        first,
        measured,
        findings,
        tables,
        [chart],
        lambda row: labels[row.subject],
        meta,
        Summary(seldom_used=idle),
        win_rates=[fmean(row.estimate for row in measured.rows(measured.keys(BASE, "win_rate_blank")))],
    )


def plan(experiment: Experiment, of: str | None = None) -> Plan:
    table, book = _table_of(experiment.game, of), experiment.rules.book
    assert table.worth is not None
    in_play = (_Trial(experiment, table, row.id) for row in book.rows(table) if table.worth.in_play(book, row))
    trials = [trial for trial in in_play if trial.variants()]
    if not trials:
        raise InputError(f"Under these rules none of the {table.name} is in play.")
    variants = (variant for trial in trials for variant in trial.variants())
    return Plan(variants, partial(_play, experiment, table, trials))


QUESTION = Question(
    "impact",
    plan,
    {"of": str},
    takes_levels=True,
    chapter=40,
    usual=lambda game: [{"of": of} for of in measurable(game)],
)
