"""Brew: four rounds of placing dice to gather ingredients, brew potions, train creatures and claim forests."""

from pathlib import Path

from sims.core import Game, Role
from sims.games.brew import rounds, rules, scoring, tables, turns
from sims.games.brew.audit import audit
from sims.games.brew.bot.lookahead import choose
from sims.games.brew.bot.outlook import Bot
from sims.games.brew.state import State
from sims.games.brew.words import words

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
    options=tables.Options,
    tables=(tables.CHARACTERS, tables.FORESTS, tables.POTIONS, tables.CREATURES, tables.SEATS),
    check=tables.check,
    pack=rules.pack,
    decision_cap=rules.decision_cap,
    state=State,
    rules=rules.Rules,
    bot=Bot,
    result=scoring.Result,
    setup=rounds.setup,
    legal_actions=turns.legal_actions,
    apply=turns.apply,
    choose=choose,
    report=scoring.report,
    words=words,
    audit=audit,
)
