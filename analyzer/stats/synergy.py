"""Two things, each present or not: how far both together depart from the sum of their parts."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.stats.intervals import Estimate, mean_estimate
from analyzer.stats.moments import Moments, Spread

CELLS = ((1, 1), (1, 0), (0, 1), (0, 0))
"""Both, the first alone, the second alone, and neither."""
_SIGNS = np.array([1, -1, -1, 1])


def rough_synergy(sums: NDArray[Any], counts: NDArray[Any], rates: bool) -> NDArray[np.float64]:
    """For ranking only: synergy over its noise, from [cell, ...] totals. Rates count as log-odds. NaN without games."""
    counts = np.where(counts > 0, counts, np.nan)
    values, noise = sums / counts, 1 / counts
    if rates:
        rate = (sums + 0.5) / (counts + 1)
        values, noise = np.log(rate / (1 - rate)), noise / (rate * (1 - rate))
    return np.asarray(np.tensordot(_SIGNS, values, 1) / np.sqrt(noise.sum(axis=0))).round(9)


def log_odds_synergy(moments: Moments, deals: int, scale: int) -> Estimate | None:
    """By the delta method, from the four cells' wins and then their seats. None if a cell has no games."""
    wins, seats = np.split(moments.sums[0].astype(float), 2)
    if not seats.all():
        return None
    seen = wins / scale / seats
    rates = (seen * deals + 0.5) / (deals + 1)
    slopes = _SIGNS / (rates * (1 - rates))
    gradient = np.concatenate([slopes / scale / seats, -slopes * seen / seats])
    variance = max(0.0, float(gradient @ moments.products[0].astype(float) @ gradient))
    spread = Spread(float(_SIGNS @ np.log(rates / (1 - rates))), variance, deals)
    return mean_estimate(spread, unit=float(abs(slopes).max()))
