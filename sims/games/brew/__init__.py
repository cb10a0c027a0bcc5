"""Brew: four rounds of placing dice to gather ingredients, brew potions, train creatures and claim forests."""

from pathlib import Path

from sims.core import Game, Role
from sims.games.brew import narration, params, results, schema, wording
from sims.games.brew.bot.evaluation import evaluate
from sims.games.brew.bot.lookahead import clock
from sims.games.brew.bot.memory import Bot
from sims.games.brew.bot.policy import candidates, choose
from sims.games.brew.bot.weights import FORMER_WEIGHTS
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
    action_kinds=wording.MECHANICS,
    luck_sources=wording.LUCK_SOURCES,
    former_weights=FORMER_WEIGHTS,
    options=schema.Options,
    tables=wording.TABLES,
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
    evaluate=evaluate,
    clock=clock,
    candidates=candidates,
    kind_of=kind_of,
    report=results.report,
    words=narration.words,
    audit=audit,
)
