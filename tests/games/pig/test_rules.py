import pytest

from analyzer.testing import start
from sims.core import WHOLE_WIN
from sims.games.pig.constants import Action


def rolled(sides, seeds):
    """The state after the first roll of each of many games."""
    for seed in range(seeds):
        match = start("pig", f"sides={sides}", seed=seed)
        match.state.banked[0], match.state.at_stake = 30, 10
        match.play(Action.ROLL)
        yield match.state


@pytest.mark.rule("P1")
def test_seats_start_at_nothing_and_take_turns_in_order():
    match = start("pig", players=3)
    assert match.state.banked.tolist() == [0, 0, 0, 0]
    movers = []
    for _ in range(4):
        movers.append(match.state.to_move)
        match.play(Action.HOLD)
    assert movers == [0, 1, 2, 0]


@pytest.mark.rule("P2")
def test_holding_is_legal_with_nothing_at_stake():
    assert start("pig").legal_actions() == [Action.ROLL, Action.HOLD]


@pytest.mark.rule("P3")
@pytest.mark.parametrize("sides", [3, 6])
def test_a_one_loses_the_stake_and_the_turn_and_other_rolls_add_to_it(sides):
    outcomes = {(state.to_move, state.at_stake, state.banked[0]) for state in rolled(sides, 60)}
    assert outcomes == {(1, 0, 30)} | {(0, 10 + pips, 30) for pips in range(2, sides + 1)}


@pytest.mark.rule("P4")
def test_holding_banks_the_stake_and_ends_the_turn():
    match = start("pig")
    match.state.banked[0], match.state.at_stake = 30, 10
    match.play(Action.HOLD)
    assert (match.state.banked[0], match.state.at_stake, match.state.to_move) == (40, 0, 1)


@pytest.mark.rule("P5")
def test_whoever_can_reach_the_goal_must_hold_and_wins_at_once():
    match = start("pig", "goal=50")
    match.state.banked[0], match.state.at_stake = 40, 9
    assert Action.ROLL in match.legal_actions()
    match.state.at_stake = 10
    assert match.legal_actions() == [Action.HOLD]
    match.play(Action.HOLD)
    assert match.state.over
    assert match.result().win.tolist() == [WHOLE_WIN, 0, 0, 0]


@pytest.mark.rule("P6")
def test_the_last_seat_gets_the_head_start():
    assert start("pig", "head_start=5", players=3).state.banked.tolist() == [0, 0, 5, 0]
