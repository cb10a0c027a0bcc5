"""Bots against each other; or, where the seats win or lose together, each on the same deals."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.engine.readers import Levels
from analyzer.engine.schedule import round_robin
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.context import BASE, Experiment
from analyzer.inputs.bots import Bot

LEAD = "win_rate_lead"
"""Where bots do not meet: the first one's win rate minus the second's, on the same deals."""


def contest(experiment: Experiment, bots: Sequence[Bot], label: str = BASE) -> Variant:
    players, order = experiment.players, range(len(bots))
    lineups = tuple((bot,) * players for bot in order) if experiment.together else round_robin(order, players)
    return experiment.variant(label, bots=bots, lineups=lineups, rotate=False)


def bot_levels(batch: Batch) -> Levels:
    return Levels.of(batch, [bot.label for bot in batch.variant.bots], batch.by_seat("bots"))
