"""Orders things that were measured roughly, and finds circles among things that were measured in pairs."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T", bound=Hashable)


def likely_rates(teams: Sequence[Collection[T]], rates: Sequence[float], games: int) -> list[float]:
    """Each team's rate, pulled towards what its members add elsewhere by as much as its own figure is noise."""
    members = list(dict.fromkeys(member for team in teams for member in team))
    holds = np.array([[member in team for member in members] for team in teams], float)
    seen = np.array(rates)
    fitted = holds @ np.linalg.lstsq(holds, seen, rcond=None)[0]
    spare = len(teams) - len(members)
    scatter = float(((seen - fitted) ** 2).sum()) / spare if spare > 0 else 0.0
    noise = float(np.clip(fitted * (1 - fitted), 0, None).mean()) / games
    trust = max(0.05, 1 - noise / scatter) if scatter > 0 else 1.0
    return list(map(float, np.round(fitted + trust * (seen - fitted), 9)))


def cycles(beats: Sequence[tuple[T, T]]) -> list[list[T]]:
    """For each (winner, loser) that lies on a circle, the shortest such circle; each circle once."""
    found: dict[frozenset[T], list[T]] = {}
    for winner, loser in beats:
        paths = [[winner, loser]]
        for path in paths:
            if (path[-1], winner) in beats:
                found.setdefault(frozenset(path), path)
                break
            reached = {each[-1] for each in paths}
            paths += [[*path, beaten] for by, beaten in beats if by == path[-1] and beaten not in reached]
    return list(found.values())
