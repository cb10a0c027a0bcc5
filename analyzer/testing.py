"""Sets up games for a game's own tests. `changes` are written as for `--set`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from numpy.typing import NDArray

from analyzer.engine.schedule import RolePool, Schedule
from analyzer.inputs.bots import bot_records, parse_bot
from analyzer.inputs.catalog import GameName, find_game
from analyzer.inputs.rules import load_rules
from sims.core.kernel import Match, Setup

Roles = Sequence[str] | Literal[True] | None
"""An id for each seat; or True to draw them even where the game does not deal them."""
Grant = tuple[str, str, int] | None
"""A row that one seat starts with: the table, the row's id, and the seat from 0."""
Gift = Grant
"""Its former name. The functions below also take `grant` as `gift`."""


def setup_of(game: GameName, *changes: str, players: int | None = None, bots: Sequence[str] = ("default",)) -> Setup:
    found = find_game(game)
    book = load_rules(found, players, changes).book
    return Setup.of(found, book, bot_records(found, [parse_bot(found, bot) for bot in bots]))


def seatings_of(
    setup: Setup, count: int, seed: int = 0, roles: Roles = None, grant: Grant = None, *, gift: Grant = None
) -> NDArray[Any]:
    """One game a deal, with the bots round the table in turn."""
    book, role, pool = setup.book, setup.game.role, None
    if role is not None and (roles is True or role.dealt(book)):
        ids = role.ids(book)
        pool = RolePool.of(book.ids(role.table), ids) if ids else None
    lineup = tuple(seat % len(setup.bots) for seat in range(book.players))
    seatings = Schedule(seed, book.players, (lineup,), pool).seatings(0, count)
    if role is not None and roles is not None and roles is not True:
        seatings["roles"][:, : book.players] = [book.index(role.table, each) for each in roles]
    if granted := grant or gift:
        table, row, seat = granted
        worth = setup.game.table(table).worth
        seatings["grant"] = 0 if worth is None else worth.grant
        seatings["grant_row"], seatings["grant_seat"] = book.index(table, row), seat
    return seatings


def start(
    game: GameName,
    *changes: str,
    players: int | None = None,
    bots: Sequence[str] = ("default",),
    seed: int = 0,
    roles: Roles = None,
    grant: Grant = None,
    gift: Grant = None,
) -> Match:
    """An uncompiled match just after set-up, whose `state` a test may edit."""
    setup = setup_of(game, *changes, players=players, bots=bots)
    return Match(setup, seatings_of(setup, 1, seed, roles, grant or gift)[0])


def play(
    game: GameName,
    *changes: str,
    games: int,
    players: int | None = None,
    bots: Sequence[str] = ("default",),
    seed: int = 0,
    roles: Roles = None,
    grant: Grant = None,
    gift: Grant = None,
) -> NDArray[Any]:
    """The result records of compiled games."""
    setup = setup_of(game, *changes, players=players, bots=bots)
    return setup.kernel().play(setup, seatings_of(setup, games, seed, roles, grant or gift))
