"""Sets up games for tests. `changes` are written as for `--set`."""

from analyzer.engine.schedule import Cast, Schedule
from analyzer.inputs.bots import bot_records, parse_bot
from analyzer.inputs.names import find_game
from analyzer.inputs.rules import load_rules
from sims.core.chance import tag_of
from sims.core.kernel import Match, Setup


def setup_of(game, *changes, players=None, bots=("default",)):
    game = find_game(game)
    book = load_rules(game, players, changes).book
    return Setup.of(game, book, bot_records(game, [parse_bot(game, bot) for bot in bots]))


def seatings_of(setup, count, seed=0, roles=None, gift=None):
    """One game a deal, with the bots round the table in turn.

    `roles` is an id for each seat; or True to draw them even where the game does not deal them. `gift` is
    (table, id, seat).
    """
    book, role, cast = setup.book, setup.game.role, None
    if role is not None and (roles is True or role.dealt(book)):
        ids = book.ids(role.table) if role.pool is None else role.pool(book)
        if ids:
            cast = Cast(tuple(book.index(role.table, each) for each in ids), tuple(map(tag_of, ids)))
    lineup = tuple(seat % len(setup.bots) for seat in range(book.players))
    seatings = Schedule(seed, book.players, (lineup,), cast).seatings(0, count)
    if roles not in (None, True):
        seatings["roles"][:, : book.players] = [book.index(role.table, each) for each in roles]
    if gift is not None:
        table, row, seat = gift
        seatings["gift"] = setup.game.table(table).worth.gift
        seatings["gift_row"], seatings["gift_seat"] = book.index(table, row), seat
    return seatings


def start(game, *changes, players=None, bots=("default",), seed=0, roles=None, gift=None):
    """An uncompiled match just after set-up, whose `state` a test may edit."""
    setup = setup_of(game, *changes, players=players, bots=bots)
    return Match(setup, seatings_of(setup, 1, seed, roles, gift)[0])


def play(game, *changes, games, players=None, bots=("default",), seed=0, roles=None, gift=None):
    """The result records of compiled games."""
    setup = setup_of(game, *changes, players=players, bots=bots)
    return setup.kernel().play(setup, seatings_of(setup, games, seed, roles, gift))
