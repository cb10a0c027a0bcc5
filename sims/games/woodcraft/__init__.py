"""Woodcraft: buy, grow, saw, splice and glue dice of wood into exactly what the orders show."""

from pathlib import Path

from sims.core import Game, Role
from sims.games.woodcraft import schema
from sims.games.woodcraft.bot.flow import candidates
from sims.games.woodcraft.bot.memory import Bot
from sims.games.woodcraft.bot.policy import choose
from sims.games.woodcraft.bot.scoring import evaluate
from sims.games.woodcraft.bot.weights import FORMER_WEIGHTS
from sims.games.woodcraft.constants import Deck, Luck
from sims.games.woodcraft.generator import generate
from sims.games.woodcraft.invariants import audit
from sims.games.woodcraft.narration import words
from sims.games.woodcraft.params import Rules, decision_cap, pack
from sims.games.woodcraft.results import Result, report
from sims.games.woodcraft.rules.flow import apply, clock, kind_of, legal_actions
from sims.games.woodcraft.rules.setup import redraw, setup
from sims.games.woodcraft.state import State
from sims.games.woodcraft.wording import ACTION_KINDS, TABLES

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
        schema.HELPERS.name,
        pool=lambda book: [row.id for row in book.rows(schema.HELPERS) if row.deck == Deck.EARLY],
        dealt=lambda _book: False,
    ),
    action_kinds=ACTION_KINDS,
    luck_sources={
        "the lumber market's dice": [Luck.MARKET],
        "the order decks": [Luck.ORDERS],
        "the helper decks": [Luck.HELPERS],
        "the contracts and reputation tiles": [Luck.CONTRACTS, Luck.TILES],
        "the wheel's starting order and the solo cards": [Luck.WHEEL, Luck.SOLO],
    },
    former_weights=FORMER_WEIGHTS,
    options=schema.Options,
    tables=TABLES,
    generate=generate,
    check=schema.check,
    pack=pack,
    decision_cap=decision_cap,
    state=State,
    rules=Rules,
    bot=Bot,
    result=Result,
    setup=setup,
    legal_actions=legal_actions,
    apply=apply,
    choose=choose,
    evaluate=evaluate,
    clock=clock,
    candidates=candidates,
    kind_of=kind_of,
    redraw=redraw,
    report=report,
    words=words,
    audit=audit,
)
