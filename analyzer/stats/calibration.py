"""Holds a few real plays against many simulated ones: tests that hold at small counts, and a fit of moments.

A sample has one value a play. A table is [play, figure], with NaN where a play lacks a figure.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc, stdtrit

from analyzer.stats.intervals import ALPHA, Estimate, Z, mean_estimate, wilson
from analyzer.stats.moments import Spread

Floats = NDArray[np.float64]

FEWEST_PLAYS = 10
RATE_TOLERANCE = 0.15
_FINEST_TOLERANCE = 0.5
_POWER = 0.8
_LEAST_EIGENVALUE = 0.01
_MISFIT_ALPHA = 0.001


def deviation_values(scores: Floats) -> Floats:
    """From [play, player], a value a play whose mean is the scores' standard deviation, and whose spread is its error.

    These are the delta method's influence values, so the deviation is tested and fitted like any mean.
    """
    squares = ((scores - scores.mean()) ** 2).mean(axis=1) + scores.mean(axis=1).var(ddof=1) / len(scores)
    deviation = math.sqrt(squares.mean())
    return np.asarray(deviation / 2 + squares / (2 * deviation) if deviation else squares)


def _variance(sample: Floats) -> float:
    return float(sample.var(ddof=1)) if len(sample) > 1 else 0.0


def sample_estimate(sample: Floats, rate: bool, floor: float = -math.inf) -> Estimate:
    mean, count = float(sample.mean()), len(sample)
    if rate:
        return Estimate(mean, *wilson(mean, count), mean * (1 - mean) / count, count, is_rate=True)
    return mean_estimate(Spread(mean, _variance(sample) / count, count), floor)


@dataclass(frozen=True)
class Gap:
    """Simulated minus observed."""

    estimate: Estimate
    p_value: float
    tolerance: float
    """The two sides agree only if the whole interval lies within this of zero."""
    enough: int
    """The plays with which two sides that are truly alike would agree four times in five."""

    @property
    def is_close(self) -> bool:
        return self.estimate.low >= -self.tolerance and self.estimate.high <= self.tolerance


def _enough(deviation: float, tolerance: float) -> int:
    return max(FEWEST_PLAYS, math.ceil(((Z + NormalDist().inv_cdf((1 + _POWER) / 2)) * deviation / tolerance) ** 2))


def mean_gap(observed: Floats, simulated: Floats) -> Gap:
    """Student's test with the larger of the two variances, since a few plays may well look steadier than they are."""
    variance = max(_variance(observed), _variance(simulated))
    difference, counts = float(simulated.mean() - observed.mean()), (len(observed), len(simulated))
    estimate = mean_estimate(Spread(difference, variance * sum(1 / count for count in counts), min(counts)))
    tolerance = max(_FINEST_TOLERANCE, math.sqrt(_variance(simulated)) / 2)
    return Gap(estimate, estimate.p_value(0), tolerance, _enough(math.sqrt(_variance(simulated)), tolerance))


def rate_gap(observed: Floats, simulated: Floats) -> Gap:
    """Fisher's exact test, with shared wins rounded in favour of no difference, and Newcombe's interval."""
    from scipy.stats import hypergeom

    real, played = sample_estimate(observed, True), sample_estimate(simulated, True)
    difference = played.value - real.value
    low = difference - math.hypot(played.value - played.low, real.high - real.value)
    high = difference + math.hypot(played.high - played.value, real.value - real.low)
    wins, games = round(float(observed.sum()), 6), len(observed) + len(simulated)
    all_wins, fewest, most = round(float(simulated.sum())), math.floor(wins), math.ceil(wins)
    tail = min(
        hypergeom.sf(fewest - 1, games, all_wins + fewest, len(observed)),
        hypergeom.cdf(most, games, all_wins + most, len(observed)),
    )
    # Near 0% and 100% the far end of the interval decides how many plays it takes.
    toward_even = min(0.5, min(played.value, 1 - played.value) + RATE_TOLERANCE / 2)
    enough = _enough(math.sqrt(toward_even * (1 - toward_even)), RATE_TOLERANCE)
    return Gap(Estimate(difference, low, high), min(1.0, 2 * float(tail)), RATE_TOLERANCE, enough)


def _overlaps(table: Floats) -> Floats:
    """[figure, figure]: the plays that have both."""
    present = np.isfinite(table).astype(float)
    return present.T @ present  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Prediction:
    """What one setting of the simulation expects of the observed means."""

    means: Floats
    covariance: Floats
    """Of the observed means minus these: the plays' luck, and the simulation's own."""
    noise: float
    """The simulation's share of that."""

    @classmethod
    def of(cls, simulated: Floats, observed: Floats) -> Prediction | None:
        """None if the simulation gives some figure fewer than two times."""
        both, real = _overlaps(simulated), _overlaps(observed)
        games, plays = np.diag(both), np.diag(real)
        if games.min() < 2:
            return None
        means = np.nanmean(simulated, axis=0)
        deviations = np.nan_to_num(simulated - means)
        of_one_play = deviations.T @ deviations / np.maximum(both - 1, 1)
        weights = real / np.outer(plays, plays) + both / np.outer(games, games)
        # One play that differs by one unit is never a surprise, however steady the simulation is.
        return cls(means, of_one_play * weights + np.diag(plays**-2.0), float(np.max(plays / (plays + games))))


def distances(observed: Floats, predictions: Sequence[Prediction], knots: Floats, steps: Floats) -> Floats:
    """The squared Mahalanobis distance of the plays' means at each step, from predictions made at rising knots."""
    from scipy.interpolate import PchipInterpolator, make_interp_spline

    means = np.array([each.means for each in predictions])
    covariances = np.array([each.covariance for each in predictions])
    if len(knots) > 1:
        means, covariances = PchipInterpolator(knots, means)(steps), make_interp_spline(knots, covariances, 1)(steps)
    errors = np.sqrt(np.einsum("sff->sf", covariances))
    values, vectors = np.linalg.eigh(covariances / errors[:, :, None] / errors[:, None, :])
    along = np.einsum("sf,sfv->sv", (np.nanmean(observed, axis=0) - means) / errors, vectors)
    # Some figures all but fix another, as the seats' win rates do; such a direction must not outweigh the rest.
    return np.asarray((along**2 / np.maximum(values, _LEAST_EIGENVALUE)).sum(axis=1))


def plausible(grid: Floats, observed: Floats, noise: float) -> list[NDArray[np.intp]]:
    """For each axis of a grid of distances, the places in its 95% profile interval.

    The cut-off is Student's, plus the standard deviation that simulation noise gives to a difference of two distances.
    """
    plays, figures = np.isfinite(observed).sum(axis=0).max(), observed.shape[1]
    cut_off = stdtrit(plays - 1, 1 - ALPHA / 2) ** 2 + 2 * math.sqrt(figures * noise * (2 - noise))
    return [np.unique(places) for places in np.nonzero(grid <= grid.min() + cut_off)]


def is_misfit(distance: float, figures: int) -> bool:
    """The figures, taken together, lie further from even the best fit than luck explains."""
    return bool(chdtrc(figures, distance) < _MISFIT_ALPHA)
