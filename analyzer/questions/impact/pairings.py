"""The ways to bring two rows together, and to play them in four cells: both, each alone, and neither."""

from __future__ import annotations

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.schedule import Grant, RolePool
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.context import Experiment
from analyzer.experiment.worth import Trial, blanked, granted_seats
from analyzer.stats.synergy import CELLS
from sims.core import Game, Table

Pair = tuple[str, str]
Seats = NDArray[np.bool_]
"""Broadcasts to [deal, game, seat]."""
ELSEWHERE = -1
_BLANKINGS = 32


class Sighting(NamedTuple):
    """What some seats held. For each row, 1 if it counted as present, 0 as absent, and otherwise `ELSEWHERE`."""

    seats: Seats
    firsts: NDArray[Any]
    """Broadcasts to [deal, game, seat, row]: each row as the first of a pair."""
    seconds: NDArray[Any]


def has_teams(game: Game) -> bool:
    return game.cooperative or game.sides is not None


def subject_of(pair: Pair) -> str:
    return "+".join(sorted(pair))


@dataclass(frozen=True)
class Pairing(ABC):
    experiment: Experiment
    table: Table[Any]
    ids: Sequence[str]
    caveat: ClassVar[str] = ""
    ordered: ClassVar[bool] = False
    """It matters which row of a pair is the first."""

    @abstractmethod
    def cells(self, pair: Pair) -> list[Variant]:
        """In the order of `CELLS`."""

    @abstractmethod
    def seats(self, batch: Batch, pair: Pair) -> Seats:
        """In a cell's games, those whose results count."""

    @abstractmethod
    def screen(self) -> list[Variant]:
        """Games that between them bear on every pair."""

    @abstractmethod
    def sighting(self, batch: Batch) -> Sighting:
        """In a batch of those."""

    def pairs(self) -> list[Pair]:
        return list(itertools.combinations(self.ids, 2))

    def closer_look(self, pairs: Sequence[Pair]) -> list[Variant]:
        """More games for just these pairs, if that is cheaper than screening all."""
        return []

    def _label(self, pair: Pair, cell: tuple[int, int]) -> str:
        present = [row_id for row_id, there in zip(pair, cell, strict=True) if there]
        return f"{subject_of(pair)}:{'both' if len(present) == 2 else f'only {present[0]}' if present else 'neither'}"

    def _blanking(self, pair: Pair, **layout: Any) -> list[Variant]:
        """The same deals, with each of the two as it is and as a blank."""
        blanks = ([row_id for row_id, there in zip(pair, cell, strict=True) if not there] for cell in CELLS)
        return [
            blanked(self.experiment, self.table, rows).variant(self._label(pair, cell), **layout)
            for cell, rows in zip(CELLS, blanks, strict=True)
        ]

    @cached_property
    def _kept(self) -> NDArray[np.int64]:
        """[blanking, row]: random halves of the table, each with its opposite, so that single rows' effects cancel."""
        lots = np.random.default_rng(self.experiment.settings.seed).integers(2, size=(_BLANKINGS, len(self.ids)))
        return np.concatenate([lots, 1 - lots])

    def _half_blank(self, **layout: Any) -> Iterator[Variant]:
        """Each is labelled with its line of `_kept`."""
        for line, kept in enumerate(self._kept):
            blanks = itertools.compress(self.ids, 1 - kept)
            yield blanked(self.experiment, self.table, blanks).variant(str(line), **layout)

    def _grant(self, *row_ids: str) -> dict[str, Any]:
        assert self.table.worth is not None
        rows = (self.experiment.rules.book.index(self.table.name, row_id) for row_id in row_ids)
        return {"grant": Grant(self.table.worth.grant, *rows), "rotate": not self.experiment.together}

    def _granted(self, batch: Batch) -> NDArray[np.bool_]:
        """[row]"""
        grant, ids = batch.variant.schedule.grant, batch.variant.book.ids(self.table.name)
        assert grant is not None
        granted = [ids[row] for row in (grant.row, grant.second) if row is not None]
        return np.array([row_id in granted for row_id in self.ids])


class BothGranted(Pairing):
    """One seat starts with both."""

    def cells(self, pair: Pair) -> list[Variant]:
        return self._blanking(pair, **self._grant(*pair))

    def seats(self, batch: Batch, pair: Pair) -> Seats:
        return granted_seats(batch)

    def screen(self) -> list[Variant]:
        """No blanks: a pair is set against the pairs that hold one of its rows, or neither."""
        return self.closer_look(self.pairs())

    def closer_look(self, pairs: Sequence[Pair]) -> list[Variant]:
        usual = self.experiment.variant()
        return [replace(usual, schedule=replace(usual.schedule, **self._grant(*pair))) for pair in pairs]

    def sighting(self, batch: Batch) -> Sighting:
        return Sighting(granted_seats(batch), self._granted(batch), self._granted(batch))


class OneGranted(Pairing):
    """One seat starts with the first, and the second stays where the game puts it."""

    ordered = True
    caveat = (
        "This game's setup grants one row at a time. So a seat got one of each pair and had to come by the other in "
        "play, which hides much of a combination. To grant both, give the table's Worth pairs=True."
    )

    def pairs(self) -> list[Pair]:
        return list(itertools.permutations(self.ids, 2))

    def cells(self, pair: Pair) -> list[Variant]:
        return self._blanking(pair, **self._grant(pair[0]))

    def seats(self, batch: Batch, pair: Pair) -> Seats:
        return granted_seats(batch)

    def screen(self) -> list[Variant]:
        grants = [self._grant(row_id) for row_id in self.ids]
        return [
            replace(half, schedule=replace(half.schedule, **each)) for half in self._half_blank() for each in grants
        ]

    def sighting(self, batch: Batch) -> Sighting:
        kept = self._kept[int(batch.variant.label)]
        return Sighting(granted_seats(batch), np.where(self._granted(batch), kept, ELSEWHERE), kept)


class _ByRole(Pairing):
    """Rows that come with the roles that are dealt."""

    @cached_property
    def _pool(self) -> RolePool:
        pool = self.experiment.role_pool(needed=True)
        assert pool is not None
        return pool

    @cached_property
    def _holders(self) -> dict[str, tuple[int, ...]]:
        return {row_id: Trial(self.experiment, self.table, row_id).holders() for row_id in self.ids}

    def _held(self, batch: Batch, row_ids: Sequence[str]) -> NDArray[np.bool_]:
        """[deal, game, seat, row]: whether the seat or a teammate has it."""
        held = np.stack([np.isin(batch.by_seat("roles"), self._holders[row_id]) for row_id in row_ids], axis=3)
        return (batch.sides[..., None] == batch.sides[:, :, None]) @ held  # type: ignore[no-any-return]


class Abilities(_ByRole):
    """One role has both, or two teammates have one each."""

    def _pool_for(self, pair: Pair) -> RolePool | None:
        pool, (firsts, seconds) = self._pool, (self._holders[row_id] for row_id in pair)
        if shared := tuple(role for role in firsts if role in seconds):
            return replace(pool, one_of=shared)
        always = tuple(sorted({*pool.always, min(firsts, key=lambda role: role not in pool.always)}))
        room = len(always) + set(seconds).isdisjoint(always) <= self.experiment.players
        return replace(pool, always=always, one_of=seconds) if room and has_teams(self.experiment.game) else None

    def pairs(self) -> list[Pair]:
        return [pair for pair in super().pairs() if self._pool_for(pair)]

    def cells(self, pair: Pair) -> list[Variant]:
        return self._blanking(pair, roles=True, role_pool=self._pool_for(pair))

    def seats(self, batch: Batch, pair: Pair) -> Seats:
        return self._held(batch, pair).all(axis=3) & batch.first_of_side

    def screen(self) -> list[Variant]:
        return list(self._half_blank(roles=True))

    def sighting(self, batch: Batch) -> Sighting:
        states = np.where(self._held(batch, self.ids), self._kept[int(batch.variant.label)], ELSEWHERE)
        return Sighting(batch.first_of_side, states, states)


class Teammates(_ByRole):
    """Roles have no blank, so another role at random takes an absent one's place."""

    caveat = (
        "In place of one who is absent, a team gets another at random. So beside a strong combination, each of its "
        "two may seem to clash with the rest, and the rest to combine a little."
    )

    @cached_property
    def _holders(self) -> dict[str, tuple[int, ...]]:
        return {row_id: (self.experiment.rules.book.index(self.table.name, row_id),) for row_id in self.ids}

    def pairs(self) -> list[Pair]:
        pool, players = self._pool, self.experiment.players
        free = [row_id for row_id, (role,) in self._holders.items() if role in pool.rows and role not in pool.always]
        return list(itertools.combinations(free, 2)) if len(pool.always) + 2 <= players <= len(pool.rows) - 2 else []

    def cells(self, pair: Pair) -> list[Variant]:
        def variant(cell: tuple[int, int]) -> Variant:
            there = {self._holders[row_id][0]: each for row_id, each in zip(pair, cell, strict=True)}
            tags = {role: tag for role, tag in zip(self._pool.rows, self._pool.tags, strict=True) if there.get(role, 1)}
            pool = RolePool(tuple(tags), tuple(tags.values()), (*self._pool.always, *filter(there.get, there)))
            return self.experiment.variant(self._label(pair, cell), roles=True, role_pool=pool)

        return list(map(variant, CELLS))

    def seats(self, batch: Batch, pair: Pair) -> Seats:
        pool = batch.variant.schedule.role_pool
        assert pool is not None
        absent = [self._holders[row_id][0] not in pool.always for row_id in pair]
        return (self._held(batch, pair) | absent).all(axis=3) & batch.first_of_side

    def screen(self) -> list[Variant]:
        return [self.experiment.variant(roles=True)]

    def sighting(self, batch: Batch) -> Sighting:
        held = self._held(batch, self.ids)
        return Sighting(batch.first_of_side, held, held)


def pairing_for(experiment: Experiment, table: Table[Any], ids: Sequence[str]) -> Pairing:
    worth = table.worth
    kind = Teammates if worth is None else Abilities if not worth.grant else BothGranted if worth.pairs else OneGranted
    return kind(experiment, table, ids)
