"""What a game's chances of winning, turn by turn, say of it: when it was decided, and how often the lead changed."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

SURE = 0.9
CLEAR_LEAD = 0.1


def with_end(chances: NDArray[np.float64], shares: NDArray[np.float64]) -> NDArray[np.float64]:
    """[position, result], from [position, contender] and the shares of the win. The last result is that nobody wins."""
    known = np.vstack([chances, shares])
    return np.column_stack([known, np.maximum(0.0, 1 - known.sum(axis=1))])


def decided_from(curve: NDArray[np.float64]) -> int:
    """The position from which the chance of the result that came stayed `SURE`. A shared win is open until the end."""
    if curve[-1].max() < SURE:
        return len(curve) - 1
    return int(np.flatnonzero(curve[:, curve[-1].argmax()] < SURE).max(initial=-1)) + 1


def movement(curve: NDArray[np.float64]) -> tuple[float, float]:
    """The squared steps of the curve, and its squared move from start to end.

    Over many games the two are equal if each chance uses all that is known. A noisy judge makes the first larger.
    """
    return float((np.diff(curve, axis=0) ** 2).sum()), float(((curve[-1] - curve[0]) ** 2).sum())


def lead_changes(curve: NDArray[np.float64]) -> int:
    """The first to be `CLEAR_LEAD` above all others leads. It loses the lead to one that gets as far above it."""
    leader, changes = None, 0
    for chances in curve.tolist():
        best = max(chances)
        if best - (sorted(chances)[-2] if leader is None else chances[leader]) >= CLEAR_LEAD:
            changes += leader is not None
            leader = chances.index(best)
    return changes
