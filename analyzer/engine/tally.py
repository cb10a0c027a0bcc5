"""How a variant's games ended: what a fair share is worked out from."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from analyzer.engine.variant import Batch
from sims.core import MAX_SEATS, NOBODY, WHOLE_WIN
from sims.core.results import WIN_PARTS

SEAT, ROLE, SIDE = "seat", "role", "side"
_PARTS = WHOLE_WIN * WIN_PARTS


@dataclass(frozen=True)
class Tally:
    games: int
    unfinished: int
    wins: int
    """Over all contenders, with `_PARTS` to a win."""
    entries: int
    """The contenders, over all games: the sides, or without sides the seats."""
    held: Counter[tuple[str, int, int]] = field(default_factory=Counter)
    """With sides: how often each seat, role or side (a kind of level, and its number) was on each side."""
    side_wins: Counter[int] = field(default_factory=Counter)

    @classmethod
    def of(cls, batch: Batch) -> Tally:
        games, finished = batch.results.size, int(np.count_nonzero(batch.results["finished"]))
        wins = batch.by_seat("win")
        if batch.variant.game.sides is None:
            return cls(games, games - finished, round(wins.sum() * WIN_PARTS), wins.size)
        sides, first = batch.sides, batch.first_of_side
        held: Counter[tuple[str, int, int]] = Counter()
        for kind, levels in (
            (SEAT, np.arange(batch.players)),
            (ROLE, batch.by_seat("roles")),
            (SIDE, np.where(first, sides, NOBODY)),
        ):
            counts = np.bincount((levels * MAX_SEATS + sides)[np.broadcast_to(levels >= 0, sides.shape)])
            held.update({(kind, *divmod(int(at), MAX_SEATS)): int(counts[at]) for at in counts.nonzero()[0]})
        by_side = np.bincount(sides[first], wins[first])
        side_wins = Counter({side: round(won * WIN_PARTS) for side, won in enumerate(by_side)})
        return cls(games, games - finished, side_wins.total(), int(np.count_nonzero(first)), held, side_wins)

    def __add__(self, other: Tally) -> Tally:
        return Tally(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def won(self) -> float:
        """Among rivals, the share of the games that somebody won."""
        return self.wins / (_PARTS * self.games)

    @property
    def contenders(self) -> float:
        return self.entries / self.games

    @property
    def win_rate(self) -> float:
        """Of the average seat or side, or of the team."""
        return self.won / self.contenders

    def sides_of(self, kind: str, level: int) -> dict[int, int]:
        """How often a seat, a role or a side was on each side."""
        return {side: count for (*whose, side), count in self.held.items() if whose == [kind, level]}

    @property
    def sides_in_play(self) -> set[int]:
        return {side for _, _, side in self.held}

    def side_rate(self, side: int) -> float:
        return self.side_wins[side] / (_PARTS * self.held[SIDE, side, side])
