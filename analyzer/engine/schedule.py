"""Lays out deals. A deal is one key's luck, played once in each of its seatings; it depends on no other deal."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sims.core import NOBODY
from sims.core.chance import mix, mix_arrays, tag_of, with_redrawn
from sims.core.play import seating_for
from sims.core.records import new_array

Lineup = tuple[int, ...]
"""A bot's number for each seat."""


@dataclass(frozen=True)
class RolePool:
    """The roles that a deal draws from, as rows of the role table."""

    rows: tuple[int, ...]
    tags: tuple[int, ...]
    always: tuple[int, ...] = ()
    one_of: tuple[int, ...] = ()
    """Every deal holds at least one of these."""

    @classmethod
    def of(cls, table: Sequence[str], ids: Sequence[str], always: Iterable[str] = ()) -> RolePool:
        """`table` has all the ids of the role table. One that comes up again in `ids` is dealt as often."""
        copies = [ids[:at].count(each) for at, each in enumerate(ids)]
        tags = (mix(tag_of(each), copy) if copy else tag_of(each) for each, copy in zip(ids, copies, strict=True))
        return cls(tuple(map(table.index, ids)), tuple(tags), tuple(sorted(map(table.index, always))))

    def drawn(self, keys: NDArray[np.int64], players: int) -> NDArray[np.int64]:
        """For each key, a role for each seat. They go by tags, so other rows in the table leave a draw as it was."""
        rows, tags = np.array(self.rows), np.array(self.tags)
        lots = mix_arrays(mix_arrays(keys, tag_of("roles"))[:, None], tags)
        lots[:, np.isin(rows, self.always)] = -2
        if self.one_of:
            first = np.where(np.isin(rows, self.one_of), lots, np.iinfo(np.int64).max).argmin(axis=1)
            lots[np.arange(len(keys)), first] = np.minimum(-1, lots[np.arange(len(keys)), first])
        chosen = np.argsort(lots, axis=1, kind="stable")[:, :players]
        return _seated(keys, rows[chosen], tags[chosen])


def _seated(keys: NDArray[np.int64], rows: NDArray[np.int64], tags: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each key's roles in a random order of seats."""
    order = np.argsort(mix_arrays(mix_arrays(keys, tag_of("seats"))[:, None], tags), axis=1, kind="stable")
    return np.take_along_axis(rows, order, axis=1)


@dataclass(frozen=True)
class Grant:
    """A row that one seat starts with."""

    kind: int
    row: int
    second: int | None = None
    """Another row of the same table, for the same seat."""


@dataclass(frozen=True)
class Schedule:
    """A deal's games are each lineup, times each team, times each turn of the roles or the grant round the table."""

    seed: int
    players: int
    lineups: tuple[Lineup, ...]
    role_pool: RolePool | None = None
    rotate: bool = False
    teams: tuple[RolePool, ...] = ()
    """Given instead of `role_pool`, every deal is played by each of these."""
    grant: Grant | None = None
    key_space: str = "deals"
    """Another name gives deals that share no luck with these."""
    play: int = 0
    """Another number gives the same deals, with other luck in the bots' own choices."""
    redrawn: tuple[int, ...] | None = None
    """Purposes of `luck` that are drawn afresh. The rest is as with `()`, whose deals are not those of `None`."""
    by_role: bool = False
    """A lineup has a bot for each row of `role_pool`, not for each seat: a bot sits wherever its role is dealt."""

    @property
    def turns(self) -> int:
        return self.players if self.rotate else 1

    @property
    def games_per_deal(self) -> int:
        return len(self.lineups) * max(1, len(self.teams)) * self.turns

    def keys(self, first: int, count: int) -> NDArray[np.int64]:
        return mix_arrays(mix(tag_of(self.key_space), self.seed), np.arange(first, first + count))

    def _roles(self, keys: NDArray[np.int64]) -> NDArray[np.int64]:
        """[deal, team, seat]"""
        if self.teams:
            rows, tags = (
                np.tile([getattr(team, name) for team in self.teams], (len(keys), 1)) for name in ("rows", "tags")
            )
            return _seated(np.repeat(keys, len(self.teams)), rows, tags).reshape(len(keys), -1, self.players)
        if self.role_pool is None:
            return np.full((1, 1, self.players), NOBODY)
        return self.role_pool.drawn(keys, self.players)[:, None]

    def seatings(self, first: int, count: int) -> NDArray[Any]:
        """The games of `count` deals, deal by deal."""
        keys, players = self.keys(first, count), self.players
        seatings = new_array(seating_for(players), count * self.games_per_deal)
        grid = seatings.reshape(count, len(self.lineups), -1, self.turns)
        grid["key"] = keys[:, None, None, None]
        grid["player_count"], grid["play"] = players, self.play
        if self.redrawn is not None:
            grid["chance"] = with_redrawn(keys, self.redrawn)[:, None, None, None]
        grid["bots"][..., :players] = np.array(self.lineups)[:, None, None]
        grid["roles"][..., players:] = NOBODY
        roles = self._roles(keys)
        for turn in range(self.turns):
            grid["roles"][:, :, :, turn, :players] = np.roll(roles, turn, axis=2)[:, None]
        if self.by_role and self.role_pool is not None:
            places = (grid["roles"][..., :players, None] == self.role_pool.rows).argmax(axis=-1)
            grid["bots"][..., :players] = np.take_along_axis(grid["bots"], places, axis=-1)
        if self.grant is not None:
            grid["grant"], grid["grant_row"] = self.grant.kind, self.grant.row
            grid["grant_seat"] = np.arange(self.turns)
            if self.grant.second is not None:
                grid["second_grant"], grid["second_row"] = self.grant.kind, self.grant.second
        return seatings

    def seating(self, index: int) -> Any:
        """Game number `index` of a run."""
        deal, game = divmod(index, self.games_per_deal)
        return self.seatings(deal, 1)[game]


def even_mixes(first: int, second: int, players: int) -> list[Lineup]:
    """The seatings of two bots in the most even mixes: AB and BA; AAB, ABB and theirs; AABB and its.

    Seven and eight players have 70, of which these are 14, from the lines of the Fano plane. As in all 70, each bot
    holds each seat equally often, and any two seats share a bot as often as any other two.
    """
    if players > 6:
        lines = [[(seat - turn) % 7 in (0, 1, 3) or seat == 7 for seat in range(players)] for turn in range(7)]
        pairs = ((first, second), (second, first))
        return [tuple(one if held else other for held in line) for line in lines for one, other in pairs]
    seatings = itertools.product((first, second), repeat=players)
    return [lineup for lineup in seatings if abs(lineup.count(first) - lineup.count(second)) <= 1]
