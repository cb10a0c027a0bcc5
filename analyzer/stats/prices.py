"""The going rate: a straight line of worth against cost, and how far each row lies from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analyzer.stats.intervals import Estimate, mean_estimate
from analyzer.stats.moments import Spread

_FEWEST_ROWS = 4


@dataclass(frozen=True)
class PriceLine:
    intercept: float
    slope: Estimate
    gaps: list[Estimate]
    """Each row's worth minus the line's at its cost."""


def price_line(
    costs: Sequence[float], worths: Sequence[Estimate], through: Sequence[bool] | None = None
) -> PriceLine | None:
    """By least squares. None if the rows are too few, all cost the same, or have no intervals.

    The intervals hold the luck of the games, not the scatter of the rows: these are all the rows that there are.
    `through` marks the rows that the line is fitted to, if not all.
    """
    values, variances = np.array([(each.value, each.variance) for each in worths]).reshape(-1, 2).T
    if len(costs) < _FEWEST_ROWS or len(set(costs)) < 2 or np.isnan(variances).any():
        return None
    design = np.column_stack([np.ones(len(costs)), costs])
    fitted = design if through is None else design * np.array(through)[:, None]
    fit, deals = np.linalg.pinv(fitted), min(each.size for each in worths)
    # Each worth's variance already allows for what was never seen, so no more is added for that.
    slope, *gaps = (
        mean_estimate(Spread(round(float(weights @ values), 12), float(weights**2 @ variances), deals), unit=0.0)
        for weights in (fit[1], *(np.eye(len(costs)) - design @ fit))
    )
    return PriceLine(float(fit[0] @ values), slope, gaps)
