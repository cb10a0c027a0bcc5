"""Splits the variance of a seat's result by what it comes from, out of games that share some of their causes.

Each deal is played with two draws of its luck, and two of the bots' own choices. Two results covary by as much
variance as their shared causes explain, so each part is a mean of products (Sobol's indices, by "pick and freeze").
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.stats.intervals import Estimate, mean_estimate
from analyzer.stats.moments import Moments, Spread

_PLAY, _DEAL, _FIXED, _SEATS = range(4)
"""The order of the parts. One for each seat, then one for each source, follow from `_SEATS`."""


def variance_parts(games: Sequence[NDArray[np.int64]]) -> NDArray[np.int64]:
    """[part, deal], each four times its term, from results as [deal, seat].

    `games` are: the deal; the same with other play; with other luck; with both; then with one source redrawn, for
    each source. Luck that does nothing, or play that does nothing, gives exact zeros.
    """
    first, replayed, redrawn, both, *one_redrawn = (each.astype(np.int64) for each in games)
    by_luck = 2 * (replayed - both)
    products = [
        (first - replayed) ** 2 + (redrawn - both) ** 2,
        by_luck * (first - redrawn),
        2 * (replayed * redrawn + first * both),
    ]
    sources = [(by_luck * (first - each)).sum(axis=1) for each in one_redrawn]
    return np.array([*(each.sum(axis=1) for each in products), *(first + replayed + redrawn + both).T, *sources])


@dataclass(frozen=True)
class Shares:
    """`deal`, `seat`, `role` and `play` add up to 1. An estimate of a share near 0 may fall below it."""

    deal: Estimate
    seat: Estimate
    role: Estimate
    play: Estimate
    sources: list[Estimate]
    """Each is the mean of what a source explains alone, and what is lost without it."""


def shares_of(moments: Moments, deals: int, seats: int, roles: bool) -> Shares | None:
    """From the moments of `variance_parts`, with intervals by the delta method. None if no result varies."""
    sums, products = moments.sums[0], moments.products[0]
    if deals < 2:
        return None
    # Whole numbers, up to the last division, so that what cancels cancels exactly.
    scatter = products * deals - np.outer(sums, sums)
    pairs = np.outer(sums, sums) - products
    at, count, scale = slice(_SEATS, _SEATS + seats), len(sums), 4 * seats
    square_of_each = Fraction(np.trace(pairs[at, at]), 4 * scale * deals * (deals - 1))
    square_of_all = Fraction(pairs[at, at].sum(), scale**2 * deals * (deals - 1))
    means, covariance = sums.astype(float) / deals, scatter.astype(float) / (deals**2 * (deals - 1))

    def linear(part: int) -> tuple[Fraction, NDArray[Any]]:
        return Fraction(sums[part], scale * deals), np.eye(count)[part] / scale

    each_slopes, all_slopes = np.zeros((2, count))
    each_slopes[at], all_slopes[at] = means[at] / (2 * scale), 2 * means[at].sum() / scale**2
    fixed, fixed_slopes = linear(_FIXED)
    split = [
        linear(_DEAL),
        (square_of_each - square_of_all, each_slopes - all_slopes),
        (fixed - square_of_each, fixed_slopes - each_slopes) if roles else (Fraction(0), np.zeros(count)),
        linear(_PLAY),
    ]
    total, total_slopes = sum(value for value, _ in split), sum(slopes for _, slopes in split)
    if total <= 0:
        return None

    def share(value: Fraction, slopes: NDArray[Any]) -> Estimate:
        ratio = float(value / total)
        slopes = (slopes - ratio * total_slopes) / float(total)
        spread = Spread(ratio, max(0.0, float(slopes @ covariance @ slopes)), deals)
        return mean_estimate(spread, 0.0 if ratio >= 0 else -np.inf, 1.0 if ratio <= 1 else np.inf)

    deal, seat, role, play = (share(*each) for each in split)
    return Shares(deal, seat, role, play, [share(*linear(part)) for part in range(_SEATS + seats, count)])
