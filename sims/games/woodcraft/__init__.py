"""Woodcraft: buy, grow, saw, splice and glue dice of wood into exactly what the orders show."""

from pathlib import Path

from sims.core import Game, Role
from sims.games.woodcraft import cards, opening, play, scoring, sheets
from sims.games.woodcraft.audit import audit
from sims.games.woodcraft.bot.choices import choose
from sims.games.woodcraft.bot.mind import Bot
from sims.games.woodcraft.checks import check
from sims.games.woodcraft.codes import Deck
from sims.games.woodcraft.generator import generate
from sims.games.woodcraft.packing import pack, rounds_of
from sims.games.woodcraft.state import Result, Rules, State
from sims.games.woodcraft.words import words

GAME = Game(
    name="woodcraft",
    title="Woodcraft",
    about="Buy, grow, saw, splice and glue dice of wood into exactly what the orders show.",
    folder=Path(__file__).parent,
    players=range(1, 5),
    default_players=4,
    default_games=20_000,
    length_unit="rounds",
    tiebreak="as the option tiebreak says; by the published rules, the tied player latest in turn order wins",
    role=Role(
        "helper",
        sheets.HELPERS.name,
        pool=lambda book: [row.id for row in book.rows(sheets.HELPERS) if row.deck == Deck.EARLY],
        dealt=lambda _book: False,
    ),
    options=sheets.Options,
    tables=sheets.TABLES,
    generate=generate,
    check=check,
    pack=pack,
    decision_cap=lambda book: book.players * (1550 * rounds_of(book) + 3600),
    state=State,
    rules=Rules,
    bot=Bot,
    result=Result,
    setup=opening.setup,
    legal_actions=play.legal_actions,
    apply=play.apply,
    choose=choose,
    redraw=cards.redraw,
    report=scoring.report,
    words=words,
    audit=audit,
)
