"""When a run that aims at a precision may look at its results."""

from __future__ import annotations

import math

from analyzer.stats.intervals import Z

_FEWEST_DEALS = 100
_HALVINGS = 6
_DOUBLINGS = 6


def checkpoints(precision: float, most_deals: int) -> list[int]:
    """Deal counts that double, fixed before play. One of them is just what a coin toss needs for this precision."""
    toss = math.ceil(1.02 * (Z / 2 / precision) ** 2) + 4
    points = [math.ceil(toss * 2.0**power) for power in range(-_HALVINGS, _DOUBLINGS + 1)]
    last = min(most_deals, max(points[-1], _FEWEST_DEALS))
    return [point for point in points if _FEWEST_DEALS <= point < last] + [last]
