"""Don't Let It Die, with the Hindrance expansion."""

from pathlib import Path

from sims.core import Game, Role
from sims.games.dont_let_it_die import results, schema
from sims.games.dont_let_it_die.bot.evaluation import evaluate
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.bot.policy import candidates, choose
from sims.games.dont_let_it_die.constants import SEATS, Action, Luck
from sims.games.dont_let_it_die.generator import generate
from sims.games.dont_let_it_die.invariants import audit
from sims.games.dont_let_it_die.narration import words
from sims.games.dont_let_it_die.params import Rules, decision_cap, pack
from sims.games.dont_let_it_die.rules.flow import apply, clock, legal_actions
from sims.games.dont_let_it_die.rules.setup import setup
from sims.games.dont_let_it_die.state import State

GAME = Game(
    name="dont-let-it-die",
    title="Don't Let It Die",
    about="Four cave dwellers keep a fire and themselves alive until they have learned to make fire. Cooperative.",
    folder=Path(__file__).parent,
    players=range(SEATS, SEATS + 1),
    default_players=SEATS,
    default_games=12_000,
    length_unit="days",
    cooperative=True,
    scored=False,
    role=Role("character", "characters", pool=schema.playable),
    action_kinds={
        Action.FORAGE: "forage",
        Action.GATHER: "gather",
        Action.HARVEST: "harvest",
        Action.HUNT: "hunt",
        Action.EXPLORE: "explore",
        Action.INVESTIGATE: "investigate",
        Action.CRAFT: "craft an item",
        Action.TRADE: "trade",
        Action.COOK: "cook",
        Action.EAT: "eat",
        Action.REVIVE: "revive a character",
        Action.USE: "use an ability as an action",
    },
    luck_sources={
        "the fire die": [Luck.INVESTIGATE, Luck.DIE, Luck.RAID],
        "the resource decks": [Luck.DECK],
        "the night deck": [Luck.NIGHT, Luck.QUAKE],
        "the hindrances and tiles": [Luck.HINDRANCE, Luck.TILE],
    },
    former_weights=("armed", "defer", "relieved", "uncooked"),
    options=schema.Options,
    tables=schema.TABLES,
    generate=generate,
    check=schema.check,
    pack=pack,
    decision_cap=decision_cap,
    state=State,
    rules=Rules,
    bot=Bot,
    result=results.Result,
    setup=setup,
    legal_actions=legal_actions,
    apply=apply,
    choose=choose,
    evaluate=evaluate,
    clock=clock,
    candidates=candidates,
    report=results.report,
    words=words,
    audit=audit,
)
