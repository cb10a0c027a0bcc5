"""Don't Let It Die, with the Hindrance expansion."""

from pathlib import Path

from sims.core import Game, Role
from sims.games.dont_let_it_die import checks, results, tables
from sims.games.dont_let_it_die.bots.choosing import choose
from sims.games.dont_let_it_die.bots.records import Bot
from sims.games.dont_let_it_die.codes import SEATS
from sims.games.dont_let_it_die.packing import pack
from sims.games.dont_let_it_die.rules.flow import apply, legal_actions
from sims.games.dont_let_it_die.rules.setup import setup
from sims.games.dont_let_it_die.state import Rules, State
from sims.games.dont_let_it_die.words import words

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
    role=Role("character", "characters", pool=tables.playable),
    options=tables.Options,
    tables=tables.TABLES,
    generate=tables.chosen_tree,
    check=checks.check,
    pack=pack,
    decision_cap=lambda book: book.options.last_day * (128 * book.options.action_cap + 320),
    state=State,
    rules=Rules,
    bot=Bot,
    result=results.Result,
    setup=setup,
    legal_actions=legal_actions,
    apply=apply,
    choose=choose,
    report=results.report,
    words=words,
    audit=checks.audit,
)
