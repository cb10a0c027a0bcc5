"""How a figure moves when what it rests on is changed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from analyzer.stats.intervals import ALPHA, Z


class Reading(NamedTuple):
    """An estimate with its 95% interval."""

    value: float
    low: float | None
    high: float | None

    @property
    def error(self) -> float:
        """The standard error, from the interval's longer arm."""
        if self.low is None or self.high is None:
            return math.inf
        return max(self.high - self.value, self.value - self.low) / Z

    def moved(self, by: float) -> Reading:
        low, high = (None if end is None else end + by for end in (self.low, self.high))
        return Reading(self.value + by, low, high)


def _bar(comparisons: int) -> float:
    return NormalDist().inv_cdf(1 - ALPHA / 2 / comparisons)


def clearly_differ(first: Reading, second: Reading, comparisons: int) -> bool:
    """As one of so many comparisons. It takes the two as independent, which on the same deals errs on the safe side."""
    return abs(first.value - second.value) > _bar(comparisons) * math.hypot(first.error, second.error)


def largest_effect(design: Sequence[Sequence[bool]], readings: Sequence[Reading]) -> int | None:
    """The factor of a two-level design whose main effect is largest.

    None if that effect could be noise, or if the runs are not a whole orthogonal design, which would mix factors up.
    """
    signs = np.where(design, 1, -1)
    if not readings or signs.sum(axis=0).any() or (signs.T @ signs != len(signs) * np.eye(signs.shape[1])).any():
        return None
    contrasts = np.abs(np.array([each.value for each in readings]) @ signs)
    error = math.hypot(*(each.error for each in readings))
    return int(contrasts.argmax()) if contrasts.max() > _bar(len(contrasts)) * error else None
