"""Pig, the calibration game: its exact answers are known, so it tests the statistics."""

from collections.abc import Iterator
from pathlib import Path

from sims.core import Fault, Game, RuleBook
from sims.games.pig import bots, rules
from sims.games.pig.state import Options, Result, Rules, State


def check(book: RuleBook[Options]) -> Iterator[Fault]:
    if book.options.head_start >= book.options.goal:
        yield Fault(f"must be below the goal of {book.options.goal}", column="head_start")


def audit(state: State, limits: Rules) -> Iterator[str]:
    if not state.over and max(state.banked) >= limits.goal:
        yield "play goes on past the goal"
    if not 2 * state.rolls <= state.at_stake <= limits.sides * state.rolls:
        yield "the stake is not the sum of this turn's rolls"


GAME = Game(
    name="pig",
    title="Pig",
    about="Roll on or bank your points. Its exact answers are known, which makes it the calibration game.",
    folder=Path(__file__).parent,
    players=range(2, 5),
    default_players=2,
    default_games=100_000,
    length_unit="turns",
    options=Options,
    check=check,
    decision_cap=lambda book: 1000 + 200 * book.options.goal,
    state=State,
    rules=Rules,
    bot=bots.Bot,
    result=Result,
    setup=rules.setup,
    legal_actions=rules.legal_actions,
    apply=rules.apply,
    choose=bots.choose,
    report=rules.report,
    audit=audit,
)
