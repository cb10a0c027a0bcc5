"""The mix of strategies that none in a table beats: the Nash equilibrium of a symmetric zero-sum game."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from analyzer.stats.intervals import ALPHA, Estimate, Z, mean_estimate
from analyzer.stats.moments import Moments, Spread

Floats = NDArray[np.float64]
_RESAMPLES = 400


def equilibrium(leads: Floats) -> Floats:
    """`leads[a, b]` is a's lead over b, and so `-leads[b, a]`."""
    from scipy.optimize import linprog

    size = len(leads)
    if (beats_all := np.count_nonzero(leads > 0, axis=1) == size - 1).any():
        return np.asarray(beats_all, float)
    # The last variable is the most that any strategy leads the mix by.
    table = np.c_[leads / (abs(leads).max() or 1), -np.ones(size)]
    best = linprog([0] * size + [1], table, np.zeros(size), [[1] * size + [0]], [1])
    return np.asarray(best.x)[:size].round(9).clip(0)


@dataclass(frozen=True)
class LeadTable:
    """Measured leads, with how they vary together from being played on the same deals."""

    size: int
    pairs: Sequence[tuple[int, int]]
    means: Floats
    """For each pair, the first's lead over the second."""
    covariance: Floats
    deals: int
    most: float = math.inf
    """The greatest lead that there can be. One deal might have it, and be too rare to have been seen."""

    @classmethod
    def of(cls, size: int, pairs: Sequence[tuple[int, int]], moments: Moments, deals: int, scale: int) -> LeadTable:
        sums = moments.sums[0]
        scatter = (deals * moments.products[0] - np.outer(sums, sums)).astype(float)
        covariance = scatter / (deals * scale) ** 2 / max(1, deals - 1)
        return cls(size, pairs, sums.astype(float) / deals / scale, covariance, deals)

    def _square(self, leads: Floats) -> Floats:
        table = np.zeros((self.size, self.size))
        for pair, lead in zip(self.pairs, leads, strict=True):
            table[pair] = lead
        return table - table.T

    @cached_property
    def firsts(self) -> NDArray[np.int64]:
        """For each strategy, the first that had just the same results: often itself. Such twins count as one."""
        table, varies = self._square(self.means), self._square(self.covariance.diagonal()) != 0
        return np.asarray(((table[:, None] == table).all(axis=2) & ~varies).argmax(axis=1))

    def _solve(self, leads: Floats) -> Floats:
        kept, shares = np.unique(self.firsts), np.zeros(self.size)
        shares[kept] = equilibrium(self._square(leads)[np.ix_(kept, kept)])
        return shares

    def mix(self) -> Floats:
        return self._solve(self.means)

    def shares(self, seed: int) -> list[Estimate]:
        """Each interval spans 95% of the shares in tables drawn around this one, from Student's distribution.

        As with any difference, a lead that never varied still gets a little doubt. A twin could take its first's share.
        """
        mix = self.mix()
        if self.deals < 2:
            return [Estimate(float(share), 0.0, 1.0) for share in mix]
        rng, count = np.random.default_rng(seed), len(self.means)
        doubt = (Z * min(self.most, 1) / self.deals) ** 2 + 1e-9 * self.covariance.diagonal()
        noise = rng.standard_normal((_RESAMPLES, count)) @ np.linalg.cholesky(self.covariance + np.diag(doubt)).T
        noise /= np.sqrt(rng.chisquare(self.deals - 1, (_RESAMPLES, 1)) / (self.deals - 1))
        drawn = [self._solve(self.means + each) for each in noise]
        lows, highs = np.quantile(drawn, [ALPHA / 2, 1 - ALPHA / 2], axis=0).round(6)
        return [
            Estimate(float(share), float(min(low, share)), float(max(high, share)))
            for share, low, high in zip(mix, lows, highs[self.firsts], strict=True)
        ]

    def lead_over(self, mix: Sequence[float], strategy: int) -> Estimate:
        weights = np.array([mix[b] if a == strategy else -mix[a] if b == strategy else 0 for a, b in self.pairs])
        if not weights.any():
            return Estimate(0.0, 0.0, 0.0, varies=False)
        variance = max(0.0, float(weights @ self.covariance @ weights))
        return mean_estimate(
            Spread(round(float(weights @ self.means), 12), variance, self.deals),
            -self.most,
            self.most,
            min(self.most, 1),
        )
