"""What a question works with: its game and settings, the variants that they make, and a way to measure them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from analyzer.engine.runner import Runner
from analyzer.engine.schedule import Lineup, RolePool, Schedule
from analyzer.engine.totals import Key, Reader, Totals
from analyzer.engine.variant import Variant
from analyzer.errors import InputError, quoted
from analyzer.experiment.effort import slowdown
from analyzer.experiment.measurement import Measurement
from analyzer.inputs.bots import Bot, Strategies, parse_bot, strategies_of
from analyzer.inputs.folder import Folder
from analyzer.inputs.names import match
from analyzer.inputs.rules import Rules, load_rules
from analyzer.inputs.settings import MOST_GAMES, Settings
from analyzer.stats.intervals import ALPHA
from analyzer.stats.stopping import checkpoints
from sims.core import Game, Role

if TYPE_CHECKING:
    from analyzer.store.saving import Store

BASE = "base"
MOST_TEAMS = 150_000
FEWEST_SLOW_GAMES = 100
_UNCOMPILED_COST = 2000


@dataclass
class Played:
    """What has been played and said for one answer so far."""

    deals: int = 0
    """Of the first measurement, which `meta` describes."""
    games: int = 0
    unfinished: int = 0
    widest: float = 0.0
    """The widest margin that missed `--precision`."""
    notes: set[str] = field(default_factory=set)
    picked: dict[str, Any] = field(default_factory=dict)
    """What a question's search has picked. `--robust` measures the same again, and does not search anew."""


def is_win_rate(key: Key) -> bool:
    return key.metric == "win_rate"


@dataclass(frozen=True)
class Experiment:
    game: Game
    settings: Settings
    folder: Folder
    runner: Runner
    record: Played = field(default_factory=Played)
    key_space: str = "deals"
    store: Store | None = None
    prefix: str = ""
    """Goes before the variants' labels in a saved run."""
    card_set: tuple[str, ...] = ()
    """Changes that reach only the values that are still stand-ins."""

    def changed(self, **settings: Any) -> Experiment:
        return replace(self, settings=replace(self.settings, **settings))

    def varied(self, changes: Iterable[str]) -> Experiment:
        """With more changes, in which `players` and `bot` are keys too."""
        settings: dict[str, Any] = {"changes": self.settings.changes}
        for change in changes:
            key, _, value = (part.strip() for part in change.partition("="))
            if key.lower() == "bot":
                settings["bots"] = (value,)
            elif key.lower() == "players":
                settings["players"] = int(value) if value.isdecimal() and len(value) < 9 else value
            else:
                settings["changes"] += (change,)
        return self.changed(**settings)

    def note(self, lines: Iterable[str]) -> None:
        """Tells the user something about their input, once, however often the question is planned."""
        for line in lines:
            if line not in self.record.notes:
                self.record.notes.add(line)
                self.runner.progress.note(f"Note: {line}")

    def unsaved(self) -> Experiment:
        """For games that only guide a search."""
        return replace(self, store=None)

    def afresh(self, purpose: str) -> Experiment:
        """On deals that share no luck with these."""
        return replace(self, key_space=f"{self.key_space}/{purpose}")

    @cached_property
    def rules(self) -> Rules:
        players, bots = self.settings.players, len(self.settings.bots)
        if players is None and bots > 1 and bots in self.game.players:
            players = bots
        folder = self.folder
        return load_rules(
            self.game, players, self.settings.changes, folder.draft, folder.faults, card_set=self.card_set
        )

    @property
    def players(self) -> int:
        return self.rules.book.players

    @property
    def together(self) -> bool:
        """The seats win or lose as one: a team, or a lone player."""
        return self.game.cooperative or self.players == 1

    @cached_property
    def strategies(self) -> Strategies:
        return strategies_of(self.game, self.folder.strategies)

    def bot(self, spec: str) -> Bot:
        return parse_bot(self.game, spec, self.strategies)

    def seated_bots(self) -> tuple[tuple[Bot, ...], Lineup]:
        bots = tuple(map(self.bot, self.settings.bots or ["default"]))
        if len(bots) not in (1, self.players):
            raise InputError(f"Give one --bot for all seats or one for each of the {self.players}, not {len(bots)}.")
        return bots, tuple(seat % len(bots) for seat in range(self.players))

    @property
    def role_ids(self) -> list[str]:
        role = self.game.role
        return [] if role is None else list(dict.fromkeys(role.ids(self.rules.book)))

    def _mix(self, role: Role) -> RolePool:
        book, settings = self.rules.book, self.settings
        if settings.always or settings.never:
            raise InputError(
                f"{self.game.title} deals a set mix of {role.table}, so --with and --without do not apply."
            )
        table, ids = book.ids(role.table), role.ids(book)
        if len(ids) != self.players:
            raise InputError(f"The mix of {role.table} has {len(ids)} for {self.players} players. It needs one each.")
        if missing := [each for each in ids if each not in table]:
            raise InputError(f"The mix of {role.table} deals {quoted(missing[0])}, which is not in that table.")
        return RolePool.of(table, ids)

    def _named_roles(self, typed: Sequence[str]) -> set[str]:
        role, found = self.game.role, set()
        assert role is not None
        for name in typed:
            row_id = match(role.name, name, self.rules.book.ids(role.table))
            if typed is self.settings.always and row_id not in self.role_ids:
                raise InputError(f"The {role.name} {row_id} cannot be dealt under these rules.")
            found.add(row_id)
        return found

    def role_pool(self, needed: bool = False) -> RolePool | None:
        """The roles to draw from: if the game deals them, or the question or `--with` needs them."""
        role, settings = self.game.role, self.settings
        named = settings.always + settings.never
        if role is None:
            if named:
                raise InputError(
                    f"{self.game.title} has no characters, so --with and --without {quoted(named[0])} do not apply."
                )
            return None
        if role.mix is not None:
            return self._mix(role)
        always, never = self._named_roles(settings.always), self._named_roles(settings.never)
        if not (needed or named or role.dealt(self.rules.book)):
            return None
        if not self.role_ids:
            if needed:
                raise InputError(f"Under these rules nobody has a {role.name}.")
            return None
        ids = [each for each in self.role_ids if each not in never]
        if always & never:
            raise InputError(f"{min(always & never)} is named by both --with and --without.")
        if len(always) > self.players:
            raise InputError(f"--with names {len(always)} {role.table}, but there are only {self.players} players.")
        if len(ids) < self.players:
            raise InputError(
                f"Only {len(ids)} {role.table} are left for {self.players} players. Lower --players or leave out fewer."
            )
        return RolePool.of(self.rules.book.ids(role.table), ids, always)

    def teams(self) -> tuple[RolePool, ...]:
        """Every team that can be drawn."""
        pool = self.role_pool(needed=True)
        assert pool is not None
        tags = dict(zip(pool.rows, pool.tags, strict=True))
        free, places = [row for row in pool.rows if row not in pool.always], self.players - len(pool.always)
        if math.comb(len(free), places) > MOST_TEAMS:
            raise InputError(f"There are more than {MOST_TEAMS:,} teams. Narrow them with --with or --without.")
        teams = (pool.always + others for others in itertools.combinations(free, places))
        return tuple(RolePool(team, tuple(tags[row] for row in team)) for team in teams)

    def variant(self, label: str = BASE, roles: bool = False, bots: Sequence[Bot] = (), **layout: Any) -> Variant:
        """`roles` has them dealt even where the game would not. `bots` and `layout` replace the usual schedule's."""
        if not bots:
            bots, lineup = self.seated_bots()
            layout["lineups"] = (lineup,)
        pool = self.role_pool(roles)
        usual: dict[str, Any] = {
            "role_pool": pool,
            "rotate": pool is not None and not self.together,
            "key_space": self.key_space,
        }
        return Variant(label, self.rules, tuple(bots), Schedule(self.settings.seed, self.players, **(usual | layout)))

    def deals_for(self, variant: Variant, default_games: int | None = None) -> int:
        """The deals to play, or with `--precision` the most."""
        usual = default_games or self.game.default_games
        cost = 1 if self.settings.games or self.settings.precision else slowdown(self.runner, variant)
        usual = max(min(usual, FEWEST_SLOW_GAMES), usual // cost)
        usual = usual if self.settings.compiled else max(1, usual // _UNCOMPILED_COST)
        usual = MOST_GAMES if self.settings.precision else usual
        return -(-(self.settings.games or usual) // variant.schedule.games_per_deal)

    def expect(self, variants: Iterable[Variant], default_games: int | None = None, times: int = 1) -> None:
        """Tells the progress bar of measurements to come."""
        if not self.settings.precision:
            games = sum(self.deals_for(each, default_games) * each.schedule.games_per_deal for each in variants)
            self.runner.progress.expect(games * times)

    def measure(
        self,
        variants: Sequence[Variant],
        reader: Reader,
        default_games: int | None = None,
        aim: Callable[[Key], bool] = is_win_rate,
    ) -> Measurement:
        """Plays the variants on the same deals. `aim` picks the figures that `--precision` is about."""
        precision, most = self.settings.precision, self.deals_for(variants[0], default_games)
        looks = checkpoints(precision, most) if precision else [most]
        totals, widest = Totals(), 0.0
        storages = [self.store.storage(each, self.prefix + each.label) for each in variants] if self.store else []
        for deals in looks:
            self.runner.progress.expect((deals - totals.deals) * sum(each.schedule.games_per_deal for each in variants))
            totals = self.runner.play(variants, reader, deals, totals, storages)
            figures = totals.figures()
            widest = max((figure.estimate.margin for key, figure in figures.items() if aim(key)), default=0.0)
            if self.runner.interrupted or (precision and widest <= precision):
                break
        record = self.record
        record.deals = record.deals or totals.deals
        record.games += totals.games
        record.unfinished += totals.unfinished
        if precision and widest > precision:
            record.widest = max(record.widest, widest)
        return Measurement(figures, totals, ALPHA / len(looks), self.settings.tolerance)
