"""95% intervals, and the tests that agree with them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev

from scipy.special import stdtr, stdtrit

from analyzer.stats.moments import Spread

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)
_PRIOR_DEALS = 4


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    """NaN, like `high`, where a single deal gives no idea of the spread."""
    high: float
    variance: float = math.nan
    size: float = math.nan
    """The effective sample size of a rate; otherwise the number of deals."""
    is_rate: bool = False
    varies: bool = True
    """False for a mean or a difference that was the same in every deal."""

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    def p_value(self, null: float) -> float:
        """Two-sided. It is below `ALPHA` just when the interval leaves out `null`."""
        if self.is_rate:
            if not 0 < null < 1:
                return float(self.value == null)
            return math.erfc(abs(self.value - null) / math.sqrt(2 * null * (1 - null) / self.size))
        if self.size < 2 or math.isnan(self.variance):
            return 1.0
        return float(2 * stdtr(self.size - 1, -abs(self.value - null) / math.sqrt(self.variance)))


def wilson(rate: float, size: float) -> tuple[float, float]:
    centre = (rate + Z**2 / (2 * size)) / (1 + Z**2 / size)
    half = Z * math.sqrt(rate * (1 - rate) / size + Z**2 / (4 * size**2)) / (1 + Z**2 / size)
    return 0.0 if rate == 0 else centre - half, 1.0 if rate == 1 else centre + half


def rate_estimate(spread: Spread) -> Estimate:
    """Wilson's interval on the effective sample size.

    A few imagined coin-toss deals temper the design effect, so that deals which happen to agree claim no certainty.
    """
    rate, deals = spread.value, spread.deals
    toss = rate * (1 - rate)
    effect = (spread.variance * deals**2 / toss + _PRIOR_DEALS) / (deals + _PRIOR_DEALS) if toss > 0 else 1.0
    size = deals / min(effect, 1.0) if deals >= 2 else deals
    return Estimate(rate, *wilson(rate, size), toss / size, size, is_rate=True)


def mean_estimate(spread: Spread, floor: float = -math.inf, ceiling: float = math.inf, unit: float = 1.0) -> Estimate:
    """Student's interval, for a mean or a difference.

    The variance gains what a few deals that differ by one unit would add: something never seen may still be rare.
    """
    variance = spread.variance + (Z * unit / spread.deals) ** 2
    if spread.deals < 2:
        bounded = math.isfinite(floor) and math.isfinite(ceiling)
        return Estimate(spread.value, floor if bounded else math.nan, ceiling if bounded else math.nan, varies=False)
    half = float(stdtrit(spread.deals - 1, 1 - ALPHA / 2)) * math.sqrt(variance)
    low, high = max(floor, spread.value - half), min(ceiling, spread.value + half)
    return Estimate(spread.value, low, high, variance, spread.deals, varies=spread.variance > 0)


def percentile_estimate(counts: Mapping[int, int], share: float, deals: int) -> Estimate:
    """From order statistics. Each deal counts as one draw however many values it gave, which errs on the wide side."""
    total = sum(counts.values())

    def quantile(at: float) -> float:
        seen = 0
        for value in sorted(counts):
            seen += counts[value]
            if seen >= at * total:
                break
        return float(value)

    low, high = wilson(share, deals)
    return Estimate(quantile(share), quantile(low), quantile(high))


def repeats_estimate(values: Sequence[float]) -> Estimate:
    """Student's interval for the mean of a few positive measurements, such as timings."""
    half = float(stdtrit(len(values) - 1, 1 - ALPHA / 2)) * stdev(values) / math.sqrt(len(values))
    return Estimate(fmean(values), max(0.0, fmean(values) - half), fmean(values) + half)
