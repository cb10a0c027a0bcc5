"""Pig, the calibration game: its exact answers are known, so it tests the statistics."""

from pathlib import Path

from sims.core import Game
from sims.games.pig.bot.evaluation import evaluate
from sims.games.pig.bot.memory import Bot
from sims.games.pig.bot.policy import choose
from sims.games.pig.constants import Action, Luck
from sims.games.pig.invariants import audit
from sims.games.pig.params import Rules, decision_cap
from sims.games.pig.results import Result, report
from sims.games.pig.rules.flow import apply, legal_actions
from sims.games.pig.rules.setup import setup
from sims.games.pig.schema import Options, check
from sims.games.pig.state import State

GAME = Game(
    name="pig",
    title="Pig",
    about="Roll on or bank your points. Its exact answers are known, which makes it the calibration game.",
    folder=Path(__file__).parent,
    players=range(2, 5),
    default_players=2,
    default_games=100_000,
    length_unit="turns",
    score_unit="points",
    action_kinds={Action.ROLL: "roll", Action.HOLD: "hold"},
    luck_sources={"the die": [Luck.DIE]},
    options=Options,
    check=check,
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
    report=report,
    audit=audit,
)
