"""Turns real plays and simulated games into the same figures, with one value for each play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from analyzer.engine.readers import ALL, TEAM
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.context import Experiment, Played
from analyzer.render.view import Style
from analyzer.stats.calibration import Floats, deviation_values
from sims.core import WHOLE_WIN

WIN_RATE = "win_rate"


class Results(NamedTuple):
    """How some plays ended. NaN stands for what was not recorded."""

    scores: Floats
    """[play, player], as are the next three."""
    wins: Floats
    seats: Floats
    """From 0."""
    roles: Floats
    """Rows of the role table."""
    lengths: Floats


@dataclass(frozen=True)
class Statistic:
    subject: str
    metric: str
    label: str
    """In a table."""
    phrase: str
    """In a sentence."""
    of_role: bool = False

    @property
    def is_rate(self) -> bool:
        return self.metric == WIN_RATE

    @property
    def style(self) -> Style:
        return Style.RATE if self.is_rate else Style.NUMBER


Figures = dict[Statistic, Floats]
"""A value for each play, or NaN."""


def _mean_where(values: Floats, picked: object) -> Floats:
    """For each play, the mean of the picked players' known values."""
    known = np.logical_and(np.isfinite(values), np.asarray(picked))
    counts = known.sum(axis=1)
    return np.asarray(np.where(known, values, 0).sum(axis=1) / np.where(counts, counts, np.nan))


def _score_figures(experiment: Experiment, results: Results) -> Iterator[tuple[Statistic, Floats]]:
    """A play that lacks a score gives no mean, since it is seldom the winner's that goes unwritten."""
    scores = _mean_where(results.scores, True)[:, None] if experiment.game.cooperative else results.scores
    whole = np.isfinite(scores).all(axis=1)
    yield Statistic(ALL, "score", "Mean score", "the mean score"), scores.mean(axis=1)
    if not experiment.together:
        best = scores.min(axis=1) if experiment.game.lowest_wins else scores.max(axis=1)
        winning = np.where(whole, best, _mean_where(scores, results.wins > 0))
        yield Statistic(ALL, "winning_score", "Winning score", "the winning score"), winning
    if np.count_nonzero(whole) > 1:
        spread = np.full(len(scores), np.nan)
        spread[whole] = deviation_values(scores[whole])
        yield Statistic(ALL, "score_sd", "Score spread", "the spread of scores"), spread


def _rate_figures(experiment: Experiment, results: Results) -> Iterator[tuple[Statistic, Floats]]:
    game = experiment.game
    if game.cooperative:
        yield Statistic(TEAM, WIN_RATE, "The team", "the team's win rate"), _mean_where(results.wins, True)
    else:
        for seat in range(1, experiment.players + 1):
            statistic = Statistic(str(seat), WIN_RATE, f"Seat {seat}", f"seat {seat}'s win rate")
            yield statistic, _mean_where(results.wins, experiment.players == 1 or results.seats == seat - 1)
    for index, row in enumerate(experiment.rules.book.tables[game.role.table] if game.role else ()):
        phrase = f"the win rate with {row.label}" if experiment.together else f"{row.label}'s win rate"
        yield Statistic(row.id, WIN_RATE, row.label, phrase, True), _mean_where(results.wins, results.roles == index)


def figures_of(experiment: Experiment, results: Results) -> Figures:
    """Those that some play gives."""
    unit = experiment.game.length_unit
    found: Figures = {}
    if experiment.game.scored:
        found.update(_score_figures(experiment, results))
    found[Statistic(ALL, "length", f"Length in {unit}", f"the length in {unit}")] = results.lengths
    found.update(_rate_figures(experiment, results))
    return {statistic: values for statistic, values in found.items() if np.isfinite(values).any()}


def _finished(batch: Batch) -> Results:
    kept = batch.results["finished"][:, 0]
    scores, wins, roles = (batch.by_seat(field)[kept, 0].astype(float) for field in ("score", "win", "roles"))
    seats = np.broadcast_to(np.arange(float(batch.players)), scores.shape)
    return Results(scores, wins / WHOLE_WIN, seats, roles, batch.results["length"][kept, 0].astype(float))


def simulate(experiment: Experiment, variant: Variant, games: int) -> tuple[Figures, int]:
    """The figures of the finished games, one a deal, and how many did not finish.

    Running totals hold no covariances, which the fit needs, so this keeps the games' results until it returns.
    """
    parts: dict[int, Results] = {}

    def keep(batches: Sequence[Batch]) -> tuple[()]:
        parts[batches[0].first] = _finished(batches[0])
        return ()

    # With a record of its own, since the usual caution would say that unfinished games count as lost.
    totals = replace(experiment.changed(games=games, precision=None), record=Played()).measure([variant], keep).totals
    experiment.record.deals = experiment.record.deals or totals.deals
    experiment.record.games += totals.games
    counted = [parts[first] for first in sorted(parts) if first < totals.deals]
    return figures_of(experiment, Results(*map(np.concatenate, zip(*counted, strict=True)))), totals.unfinished
