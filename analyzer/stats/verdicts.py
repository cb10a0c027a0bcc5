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
    fair: float | Sequence[float],
    tolerance: float | None = None,
    alpha: float = ALPHA,
    mirrored: bool = False,
    scales: Sequence[float] | None = None,
) -> list[str]:
    """`stronger`, `weaker` or `unclear`; with a tolerance, `within`, `outside` or `undecided`.

    Two `mirrored` estimates, such as both seats of a two-player game, are one comparison. `fair` may have a value for
    each estimate. `scales` multiplies it and the tolerance for each.
    """
    gaps, near_edges, far_edges = [], [], []
    fairs = fair if isinstance(fair, Sequence) else [fair] * len(estimates)
    for each, share, scale in zip(estimates, fairs, scales or [1.0] * len(estimates), strict=True):
        centre, edge = share * scale, (tolerance or 0.0) * scale
        side = 1 if each.value > centre else -1
        gaps.append((side, abs(each.value - centre) > edge))
        near_edges.append(each.p_value(centre + side * edge))
        far_edges.append(each.p_value(centre - side * edge))
    clear = holm(near_edges, alpha * 2 if mirrored else alpha)
    if tolerance is None:
        sides = ["stronger" if side > 0 else "weaker" for side, _ in gaps]
        return [side if sure else "unclear" for side, sure in zip(sides, clear, strict=True)]
    return [
        "undecided" if not sure else "outside" if beyond else "within" if far < alpha else "undecided"
        for (_, beyond), sure, far in zip(gaps, clear, far_edges, strict=True)
    ]
