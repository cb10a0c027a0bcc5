"""Brew: four rounds of placing dice to gather ingredients, brew potions, train creatures and claim forests."""

from pathlib import Path

from sims.core import Game, Role
from sims.games.brew import narration, params, results, schema
from sims.games.brew.bot.memory import Bot
from sims.games.brew.bot.policy import choose
from sims.games.brew.invariants import audit
from sims.games.brew.rules.flow import apply, legal_actions
from sims.games.brew.rules.mechanics import kind_of
from sims.games.brew.rules.setup import setup
from sims.games.brew.state import State

GAME = Game(
    name="brew",
    title="Brew",
    about="Place dice to gather ingredients, brew potions, train creatures and win majorities in forests.",
    folder=Path(__file__).parent,
    players=range(2, 5),
    default_players=4,
    default_games=8_000,
    length_unit="turns",
    tiebreak="the most leftover ingredients",
    role=Role("character", "characters"),
    action_kinds=narration.MECHANICS,
    luck_sources=narration.LUCK_SOURCES,
    options=schema.Options,
    tables=narration.TABLES,
    check=schema.check,
    pack=params.pack,
    decision_cap=params.decision_cap,
    state=State,
    rules=params.Rules,
    bot=Bot,
    result=results.Result,
    setup=setup,
    legal_actions=legal_actions,
    apply=apply,
    choose=choose,
    kind_of=kind_of,
    report=results.report,
    words=narration.words,
    audit=audit,
)
