import pytest

from analyzer.testing import play, start
from sims.core import Moves, new, offer
from sims.games.pig import GAME
from sims.games.pig.constants import Action


@pytest.mark.parametrize("bot", ["default", "default:at=1", "default:pace=10"])
def test_no_bot_holds_with_nothing_at_stake(bot):
    match = start("pig", "goal=1000", bots=[bot])
    match.state.banked[0] = 168
    assert match.decide() == Action.ROLL
    match.state.at_stake = 2
    assert match.decide() == Action.HOLD


@pytest.mark.parametrize(
    ("changes", "bot"),
    [("goal=1000 head_start=900", "default"), ("sides=2 head_start=90", "default")],
)
def test_a_threshold_of_nothing_stalls_no_game(changes, bot):
    assert play("pig", *changes.split(), games=200, bots=[bot])["finished"].all()


def test_a_bot_that_is_told_to_hold_at_nothing_does():
    assert start("pig", bots=["hold:at=0"]).decide() == Action.HOLD


@pytest.mark.parametrize(("at_stake", "second_choice"), [(0, Action.HOLD), (50, Action.ROLL)])
def test_the_bot_takes_its_second_choice_when_the_first_is_not_offered(at_stake, second_choice):
    match, moves, bot = start("pig"), new(Moves), new(GAME.bot)
    match.state.at_stake, bot.weights.at = at_stake, 20
    offer(moves, second_choice)
    assert GAME.choose(match.state, match.rules, moves, bot) == second_choice
