"""Scores candidate weights for the optimiser."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from analyzer.engine import readers
from analyzer.engine.readers import Levels
from analyzer.engine.schedule import Schedule
from analyzer.engine.totals import Form, Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError
from analyzer.experiment.contests import bots_held, meeting
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.screening import measure_each, screening
from analyzer.inputs.bots import Bot
from analyzer.render.view import Row
from analyzer.stats.optimise import Point
from sims.core import WHOLE_WIN

_CLOSE = 0.15
"""A lead of this share of the top score counts as much as a win."""
_STANDING = Form(scale=1000)


@dataclass
class Trials:
    """Plays candidates against the opponents, each on the same deals."""

    experiment: Experiment
    start: Bot
    free: Sequence[str]
    opponents: Sequence[Bot]
    rounds: Iterator[int] = field(default_factory=itertools.count)

    def bot(self, label: str, point: Point) -> Bot:
        return replace(
            self.start, label=label, weights={**self.start.weights, **dict(zip(self.free, point, strict=True))}
        )

    @cached_property
    def _schedule(self) -> Schedule:
        pairs = [(0, rival + 1) for rival in range(len(self.opponents))]
        return meeting(self.experiment, [self.start, *self.opponents], pairs).schedule

    def variant(self, experiment: Experiment, bot: Bot) -> Variant:
        """`experiment` may differ from the trials' own in its deals."""
        schedule = replace(self._schedule, key_space=experiment.key_space)
        return Variant(bot.label, experiment.rules, (bot, *self.opponents), schedule)

    @property
    def origin(self) -> Point:
        return tuple(self.start.weights[each] for each in self.free)

    def usual_games(self, variant: Variant) -> int:
        return self.experiment.changed(precision=None).deals_for(variant) * variant.schedule.games_per_deal

    @property
    def aim(self) -> str:
        """A lone player's score says more than passing a mark does."""
        return "score" if self.experiment.players == 1 and self.experiment.game.scored else "win_rate"

    def score(self, points: Sequence[Point], games: int) -> list[float]:
        return self.rate([self.bot("", point) for point in points], games)

    def guide(self, points: Sequence[Point], games: int) -> list[float]:
        """Like `score` but steadier, where there are rivals to lead in points."""
        return self.rate([self.bot("", point) for point in points], games, steady=True)

    def rate(self, bots: Sequence[Bot], games: int, steady: bool = False) -> list[float]:
        """Higher is better. A bot whose weights break the heuristic, as by a division by zero, comes last."""
        experiment, game = screening(self.experiment, f"tuning {next(self.rounds)}", games), self.experiment.game
        by_lead = steady and game.scored and not experiment.together
        read, metric = (_standing, "standing") if by_lead else (outcomes_of, self.aim)
        variants = [self.variant(experiment, replace(bot, label=str(number))) for number, bot in enumerate(bots)]
        errors: list[InputError] = []

        def rows_of(some: Sequence[Variant]) -> list[Row]:
            try:
                return [
                    row for each in measure_each(experiment, some, read) for row in each.rows(each.keys(BASE, metric))
                ]
            except InputError as error:
                if len(some) > 1:
                    return rows_of(some[::2]) + rows_of(some[1::2])
                errors.append(error)
                return []

        for variant in {variant.setup.kernel(): variant for variant in variants}.values():
            experiment.runner.prepare(variant)  # Compiled first, so that any later error is one of play.
        sign = -1 if metric == "score" and game.lowest_wins else 1
        values = {row.subject: sign * row.estimate for row in rows_of(variants)}
        if errors and not values:
            raise errors[0]
        return [values.get(variant.label, -np.inf) for variant in variants]


def _candidate(batch: Batch) -> Levels:
    return Levels.of(batch, [batch.variant.label], np.where(bots_held(batch) == 0, 0, -1))


def _standing(batch: Batch) -> Iterator[Series]:
    """The candidate's win, and up to two wins more or less for its lead over the best rival."""
    points, lead = readers.merits(batch), readers.leads(batch)
    close = 1 + _CLOSE * np.maximum(abs(points), abs(points - lead))
    leading = np.where(batch.results["finished"][:, :, None], lead / (abs(lead) + close), -1)
    worth = np.rint(_STANDING.scale * (batch.by_seat("win") / WHOLE_WIN + 2 * leading)).astype(np.int64)
    series = _candidate(batch).mean("standing", _STANDING, worth)
    yield replace(series, keys=[Key(BASE, batch.variant.label, "standing")])


def outcomes_of(batch: Batch) -> Iterator[Series]:
    for series in readers.outcomes(_candidate(batch)):
        yield replace(series, keys=[Key(BASE, batch.variant.label, series.keys[0].metric)])
