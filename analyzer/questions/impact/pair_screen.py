"""Looks at every pair of rows on a few games, and picks those worth measuring."""

from __future__ import annotations

import itertools
import threading
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine import readers
from analyzer.engine.totals import Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.screening import measure_each, screening
from analyzer.questions.impact.pairings import Pair, Pairing
from analyzer.stats.synergy import CELLS, rough_synergy
from sims.core import WHOLE_WIN

MOST_PICKED = 8
LEAD_SCALE = 840
"""Any number of rivals divides it, so that leads stay whole numbers, and their sums exact in any order."""
_LOWEST_PICKED = 2
_PICKED_BY_WINS = 2
_SHORTLIST = 4
"""How many times as many pairs get a closer look as are picked."""


def leads(batch: Batch) -> NDArray[np.int64]:
    """[deal, game, seat], times `LEAD_SCALE`: the score less the average rival's, which adds up as wins do not."""
    points, counted = readers.merits(batch), batch.first_of_side
    rivals, theirs = counted.sum(axis=2, keepdims=True) - 1, (points * counted).sum(axis=2, keepdims=True) - points
    return np.asarray(LEAD_SCALE * points - LEAD_SCALE // np.maximum(1, rivals) * theirs)


def _totals(pairing: Pairing, variants: Sequence[Variant], games: int) -> NDArray[np.float64]:
    """[seats, wins or leads; cell; first row; second row]"""
    size, lock = len(pairing.ids), threading.Lock()
    totals = np.zeros((3, len(CELLS), size, size))

    def add(batch: Batch) -> Iterable[Series]:
        seen, finished = pairing.sighting(batch), batch.results["finished"][:, :, None]
        wins = np.rint(batch.by_seat("win") * (LEAD_SCALE / WHOLE_WIN))
        seats = np.broadcast_to(seen.seats, wins.shape)
        values = np.stack([each[seats] for each in (np.ones(wins.shape), wins, leads(batch) * finished)])
        if seen.firsts.ndim == 1:
            values, firsts, seconds = values.sum(axis=1, keepdims=True), seen.firsts[None], seen.seconds[None]
        else:
            firsts, seconds = (np.broadcast_to(each, (*wins.shape, size))[seats] for each in seen[1:])
        found = np.stack([((firsts == a).T * values[:, None]) @ (seconds == b) for a, b in CELLS], axis=1)
        with lock:
            totals[...] += found
        return ()

    experiment = pairing.experiment.changed(games=max(1, games // len(variants)))
    deque(measure_each(experiment, variants, add), maxlen=0)
    return totals


def extremes(orders: Sequence[Sequence[Pair]], times: int = 1) -> list[Pair]:
    """From the pairs in order of synergy, by the steadiest figure and then by wins: the highest and a few lowest."""
    picked: dict[frozenset[str], Pair] = {}

    def take(order: Iterable[Pair], count: int) -> None:
        fresh = (pair for pair in order if frozenset(pair) not in picked)
        for pair in itertools.islice(fresh, count * times):
            picked[frozenset(pair)] = pair

    take(orders[0], MOST_PICKED - _LOWEST_PICKED - _PICKED_BY_WINS)
    take(orders[-1], _PICKED_BY_WINS)
    take(reversed(orders[0]), _LOWEST_PICKED)
    return list(picked.values())


def _orders(pairing: Pairing, totals: NDArray[Any], pairs: Sequence[Pair]) -> list[list[Pair]]:
    seats, wins, points = totals
    places = {row_id: place for place, row_id in enumerate(pairing.ids)}
    sizes = [rough_synergy(points, seats, rates=False)] if pairing.experiment.game.scored else []
    sizes.append(rough_synergy(wins / LEAD_SCALE, seats, rates=True))
    found = [{pair: np.nan_to_num(each[places[pair[0]], places[pair[1]]]) for pair in pairs} for each in sizes]
    return [sorted(each, key=each.__getitem__, reverse=True) for each in found]


def screen(pairing: Pairing, games: int) -> list[Pair]:
    """Spends about this many games in all."""
    pairing, pairs = replace(pairing, experiment=screening(pairing.experiment, "screen", games)), pairing.pairs()
    looks = 2 if len(pairs) > 2 * _SHORTLIST * MOST_PICKED and pairing.closer_look(pairs[:1]) else 1
    totals = _totals(pairing, pairing.screen(), games * 2 // (looks + 1))
    if looks > 1:
        pairs = extremes(_orders(pairing, totals, pairs), _SHORTLIST)
        pairing = replace(pairing, experiment=pairing.experiment.afresh("closer"))
        totals[:, 0] += _totals(pairing, pairing.closer_look(pairs), games // 3)[:, 0]
    return extremes(_orders(pairing, totals, pairs))
