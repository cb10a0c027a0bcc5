"""Scores candidate weights for the optimiser."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from analyzer.engine import readers
from analyzer.engine.readers import Levels
from analyzer.engine.schedule import even_mixes
from analyzer.engine.totals import Form, Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.context import BASE, Experiment
from analyzer.inputs.bots import Bot
from analyzer.stats.optimise import Point
from sims.core import WHOLE_WIN

_VARIANTS_AT_ONCE = 16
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

    def variant(self, experiment: Experiment, bot: Bot) -> Variant:
        mixes = (even_mixes(0, rival + 1, experiment.players) for rival in range(len(self.opponents)))
        lineups = tuple(itertools.chain(*mixes)) or ((0,) * experiment.players,)
        return experiment.variant(bot.label, bots=[bot, *self.opponents], lineups=lineups, rotate=False)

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
        return self._play(points, games, outcomes_of, self.aim)

    def guide(self, points: Sequence[Point], games: int) -> list[float]:
        """Like `score` but steadier, where there are rivals to lead in points."""
        if self.experiment.together or not self.experiment.game.scored:
            return self.score(points, games)
        return self._play(points, games, _standing, "standing")

    def _play(
        self, points: Sequence[Point], games: int, read: Callable[[Batch], Iterator[Series]], metric: str
    ) -> list[float]:
        experiment = (
            self.experiment.unsaved().afresh(f"tuning {next(self.rounds)}").changed(games=games, precision=None)
        )
        variants = [self.variant(experiment, self.bot(str(number), point)) for number, point in enumerate(points)]
        rows = []
        for first in range(0, len(variants), _VARIANTS_AT_ONCE):
            some = variants[first : first + _VARIANTS_AT_ONCE]
            measured = experiment.measure(some, lambda batches: (each for batch in batches for each in read(batch)))
            if experiment.runner.interrupted:
                raise KeyboardInterrupt
            rows += measured.column(BASE, (variant.label for variant in some), metric)
        return [-np.inf if row is None else row.estimate for row in rows]


def _standing(batch: Batch) -> Iterator[Series]:
    """The candidate's win, and up to two wins more or less for its lead over the best rival."""
    points = batch.by_seat("score")
    second, top = np.split(np.sort(points, axis=2)[:, :, -2:], 2, axis=2)
    rival = np.where(points == top, second, top)
    lead, close = points - rival, 1 + _CLOSE * np.maximum(abs(points), abs(rival))
    leading = np.where(batch.results["finished"][:, :, None], lead / (abs(lead) + close), -1)
    worth = np.rint(_STANDING.scale * (batch.by_seat("win") / WHOLE_WIN + 2 * leading))
    series = Levels.of(batch, [batch.variant.label], -batch.by_seat("bots")).mean("standing", _STANDING, worth)
    yield replace(series, keys=[Key(BASE, batch.variant.label, "standing")])


def outcomes_of(batch: Batch) -> Iterator[Series]:
    label = batch.variant.label
    for series in readers.outcomes(Levels.of(batch, [label], -batch.by_seat("bots"))):
        yield replace(series, keys=[Key(BASE, label, series.keys[0].metric)])
