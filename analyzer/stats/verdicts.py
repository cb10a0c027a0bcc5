"""Verdicts on a family of estimates, corrected for their number."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.stats.intervals import ALPHA, Estimate


def holm(p_values: Sequence[float], alpha: float = ALPHA) -> list[bool]:
    """Which tests reject, with a chance of at most `alpha` that any does so wrongly."""
    rejected = [False] * len(p_values)
    for rank, test in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[test] * (len(p_values) - rank) >= alpha:
            break
        rejected[test] = True
    return rejected


def verdicts(
    estimates: Sequence[Estimate],
    fair: float,
    tolerance: float | None = None,
    alpha: float = ALPHA,
    mirrored: bool = False,
) -> list[str]:
    """`stronger`, `weaker` or `unclear`; with a tolerance, `within`, `outside` or `undecided`.

    Two `mirrored` estimates, such as both seats of a two-player game, are one comparison.
    """
    edge = tolerance or 0.0
    p_values = [each.p_value(fair + (edge if each.value > fair else -edge)) for each in estimates]
    clear = holm(p_values, alpha * 2 if mirrored else alpha)
    if tolerance is None:
        sides = ["stronger" if each.value > fair else "weaker" for each in estimates]
        return [side if sure else "unclear" for side, sure in zip(sides, clear, strict=True)]
    far_edges = [each.p_value(fair + (-edge if each.value > fair else edge)) < alpha for each in estimates]
    return [
        "undecided" if not sure else "outside" if abs(each.value - fair) > edge else "within" if far else "undecided"
        for each, sure, far in zip(estimates, clear, far_edges, strict=True)
    ]
