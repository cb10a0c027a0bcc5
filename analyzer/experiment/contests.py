"""Bots against each other; or, where the seats win or lose together, each on the same deals."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.executor import explaining_errors
from analyzer.engine.readers import Levels
from analyzer.engine.schedule import even_mixes
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.context import BASE, Experiment
from analyzer.inputs.bots import Bot
from sims.core import NOBODY
from sims.core.kernel import Match

LEAD = "win_rate_lead"
"""Where bots do not meet: the first one's win rate minus the second's, on the same deals."""
_PROBE_DEALS = 8


def _sides_dealt(variant: Variant) -> tuple[NDArray[Any], NDArray[Any]]:
    """The sides and the roles just after set-up in a few deals, as [deal, seat]."""
    seatings, players, side_of = (
        variant.schedule.seatings(0, _PROBE_DEALS),
        variant.book.players,
        variant.game.model.side_of,
    )
    with explaining_errors(variant.game):
        matches = [Match(variant.setup, seating) for seating in seatings]
        sides = [[side_of(match.state, match.rules, seat) for seat in range(players)] for match in matches]
    return np.array(sides), seatings["roles"][:, :players]


def _places(variant: Variant) -> tuple[Sequence[int], bool]:
    """A number for each entry of a lineup, shared by those that one bot should play; and whether it goes by role.

    A whole side gets one bot if the seat or the role settles the side.
    """
    pool, players = variant.schedule.role_pool, variant.book.players
    if variant.game.sides is None:
        return range(players), False
    sides, roles = _sides_dealt(variant)
    if (sides == sides[0]).all():
        return np.unique(sides[0], return_inverse=True)[1].tolist(), False
    pairs = set(zip(roles.flat, sides.flat, strict=True))
    if pool is not None and len(pool.rows) == players and len(by_role := dict(pairs)) == len(pairs):
        return np.unique([by_role[row] for row in pool.rows], return_inverse=True)[1].tolist(), True
    return range(players), False


def meeting(
    experiment: Experiment, bots: Sequence[Bot], pairs: Iterable[tuple[int, int]], label: str = BASE
) -> Variant:
    """Each pair of the bots meets in even mixes of the seats, or of the sides. With no pairs, the first plays alone."""
    alone = experiment.variant(label, bots=bots, lineups=((0,) * experiment.players,), rotate=False)
    places, by_role = _places(alone)
    mixes = (mix for pair in pairs for mix in even_mixes(*pair, max(places) + 1))
    lineups = tuple(tuple(mix[place] for place in places) for mix in mixes)
    return replace(alone, schedule=replace(alone.schedule, lineups=lineups, by_role=by_role)) if lineups else alone


def contest(experiment: Experiment, bots: Sequence[Bot], label: str = BASE) -> Variant:
    order = range(len(bots))
    if not experiment.together:
        return meeting(experiment, bots, itertools.combinations(order, 2), label)
    lineups = tuple((bot,) * experiment.players for bot in order)
    return experiment.variant(label, bots=bots, lineups=lineups, rotate=False)


def bots_held(batch: Batch) -> NDArray[Any]:
    """[deal, game, seat]: the bots. A side counts once, whatever its size: its other seats are `NOBODY`."""
    bots = batch.by_seat("bots")
    return bots if batch.variant.game.sides is None else np.where(batch.first_of_side, bots, NOBODY)


def bot_levels(batch: Batch) -> Levels:
    return Levels.of(batch, [bot.label for bot in batch.variant.bots], bots_held(batch))
