"""Finds good weights when each try gives only a noisy score."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

Point = tuple[float, ...]
Scorer = Callable[[Sequence[Point], int], Sequence[float]]
"""Scores points on the same new deals, with about this many games each."""
Contest = Callable[[Sequence[Point], Sequence[Point], int], Sequence[float]]
"""Scores the first points against the second, likewise."""

_SCAN_POINTS = 41
_STEP = 0.25
_GENERATIONS = 16
_MOST_TRIES = 192
_GAMES_A_TRY = 100
"""Many rough tries beat a few exact ones: the mean of a small population wanders further than noisy scores steer it."""
_FINAL_SHARE = 0.2
_CLIMB_GENERATIONS = 32
_MOST_CLIMBERS = 32


def rounded(value: float) -> float:
    return float(f"{value:.3g}")


def race(points: Sequence[Point], score: Scorer, budget: int) -> Point:
    """Successive halving: each round spends as much as the others, on the better half."""
    totals = dict.fromkeys(points, 0.0)
    rounds = math.ceil(math.log2(len(totals)))
    for _ in range(rounds):
        games = max(1, budget // rounds // len(totals))
        for point, value in zip(totals, score(list(totals), games), strict=True):
            totals[point] += value * games
        kept = sorted(totals, key=lambda point: -totals[point])[: math.ceil(len(totals) / 2)]
        totals = {point: totals[point] for point in kept}
    return next(iter(totals))


def _scan(start: float, scale: float) -> list[Point]:
    """From zero to four times the start, in whole numbers if it is one. A single weight may have several peaks."""
    if start.is_integer() and abs(start) >= 5:
        values = np.round(np.linspace(0, 4 * start, min(int(4 * abs(start)), 2 * _SCAN_POINTS) + 1))
    else:
        values = np.linspace(0, 4 * start, _SCAN_POINTS) if start else np.linspace(-4 * scale, 4 * scale, _SCAN_POINTS)
    return [(start,), *((rounded(value),) for value in values)]


def optimise(start: Point, score: Scorer, guide: Scorer, budget: int, seed: int, limit: float) -> Point:
    """CMA-ES in steps relative to each weight's size, or a scan for one weight. It may return `start`.

    CMA-ES follows `guide`, which may be a steadier stand-in for `score`. The final choice goes by `score` itself.
    """
    sizes = np.abs(start)
    typical = float(np.median(sizes[sizes > 0])) if sizes.any() else 1.0
    scales = np.where(sizes > 0, sizes, typical / 2)
    if len(start) == 1:
        return race([point for point in _scan(start[0], scales[0]) if abs(point[0]) <= limit], score, budget)
    from cmaes import SepCMA

    def point_at(steps: Sequence[float]) -> Point:
        return tuple(map(rounded, np.clip(start + scales * steps, -limit, limit)))

    generation = int(budget * (1 - _FINAL_SHARE)) // _GENERATIONS
    size = max(8 + int(4 * math.log(len(start))), min(_MOST_TRIES, generation // _GAMES_A_TRY))
    search = SepCMA(np.zeros(len(start)), _STEP, seed=seed % 2**32, population_size=size)
    games = max(1, generation // size)
    means = []
    for _ in range(_GENERATIONS):
        tries = [search.ask() for _ in range(size)]
        values = guide(list(map(point_at, tries)), games)
        search.tell([(steps, -value) for steps, value in zip(tries, values, strict=True)])
        means.append(search.mean.copy())
    # The mean wanders along weights that matter little, so a steadier and a more cautious point run as well.
    settled = np.mean(means[-(_GENERATIONS // 3) :], axis=0)
    return race(
        [start, point_at(means[-1]), point_at(settled), point_at(settled / 2)], score, int(budget * _FINAL_SHARE)
    )


def climb(
    start: Point, steps: Sequence[float], guide: Contest, budget: int, seed: int, limit: float, rescale: bool
) -> Point:
    """CMA-ES by self-play, for weights of which only the proportions matter. `steps` of each have a like effect.

    Each generation meets the present mean, that of half as many generations, and the start: against itself alone, it
    can learn a plan that fails whenever a rival plays otherwise.
    With `rescale`, the largest weight of the result is 1 or -1.
    """
    from cmaes import CMA

    length = float(np.linalg.norm(np.divide(start, steps)))
    scales = np.multiply(steps, length or 1.0)

    def point_at(place: Any) -> Point:
        weights = scales * place
        weights = weights / np.abs(weights).max() if rescale and weights.any() else weights
        return tuple(map(rounded, np.clip(weights, -limit, limit)))

    generation = int(budget * (1 - _FINAL_SHARE)) // _CLIMB_GENERATIONS
    size = max(8 + int(4 * math.log(len(start))), min(_MOST_CLIMBERS, generation // _GAMES_A_TRY))
    search = CMA(np.divide(start, scales), _STEP if length else 1.0, seed=seed % 2**32, population_size=size)
    means = [search.mean.copy()]
    for number in range(_CLIMB_GENERATIONS):
        tries = [search.ask() for _ in range(size)]
        rivals = list(dict.fromkeys(point_at(means[each]) for each in (number, (number + 1) // 2, 0)))
        values = guide(list(map(point_at, tries)), rivals, max(1, generation // size))
        search.tell([(place, -value) for place, value in zip(tries, values, strict=True)])
        means.append(search.mean.copy())
    settled = np.mean(means[-(_CLIMB_GENERATIONS // 4) :], axis=0)
    finalists = list(dict.fromkeys([start, *map(point_at, (means[-1], settled, means[_CLIMB_GENERATIONS // 2]))]))
    return race(finalists, lambda points, games: guide(points, finalists, games), int(budget * _FINAL_SHARE))
