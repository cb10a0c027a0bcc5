from dataclasses import replace

import pytest

from analyzer.testing import start
from sims.core import BaseState, Game, award_highest, below, jit, luck, offer

SURE, GAMBLE, RESIGN, CLAIM = range(4)


class State(BaseState):
    coins: int
    may_claim: bool
    claimed: bool


@jit
def legal_actions(state, rules, moves):
    for action in range(3 + state.may_claim):
        offer(moves, action)


@jit
def apply(state, rules, action):
    state.coins += (5, 8 * below(luck(state.chance, 0, 0, 0), 2), 100, -100)[action]
    state.over, state.claimed = action >= RESIGN, action == CLAIM


@jit
def report(state, rules, result):
    result.score[1 - state.claimed] = 1
    award_highest(result, 2)


@jit
def features(state, rules, seat, has):
    has.coins = state.coins
    if state.may_claim:
        has.claims += 1


RULES = {"state": State, "legal_actions": legal_actions, "apply": apply, "report": report}
GAME = Game(**RULES, features=features)


def test_each_field_that_is_set_gets_a_weight_and_their_sum_is_the_value():
    match = start(GAME, bots=["default:coins=2,claims=-3"])
    match.state.coins, match.state.may_claim = 10, True
    assert GAME.weights == replace(GAME, name="copy").weights == ("coins", "claims")
    assert GAME.evaluate(match.state, match.rules, 0, match.bots[0]) == 17


def test_a_win_and_a_loss_outweigh_the_features():
    match = start(GAME, bots=["default:coins=1"])
    assert match.decide() != RESIGN
    match.state.may_claim = True
    assert match.decide() == CLAIM


def test_the_bot_weighs_the_odds_and_never_the_real_die():
    """The gamble is worth 4 against a sure 5, and wins on one deal in two."""
    choices = []
    for seed in range(30):
        match = start(GAME, bots=["default:coins=1"], seed=seed)
        match.bots[0].luck_matters = True
        other = match.copy()
        other.state.chance += 1
        choices.append(match.decide())
        assert other.decide() == choices[-1]
    assert choices.count(SURE) >= 20


@jit
def far_from_five(state, rules, seat, bot):
    return abs(state.coins - 5)


def test_evaluate_alone_makes_a_heuristic():
    assert start(Game(**RULES, evaluate=far_from_five)).decide() == GAMBLE


@jit
def returning(state, rules, seat):
    return (state.coins,)


@jit
def slipping(state, rules, seat, has):
    has.slip = 1


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"features": returning}, r"has\.points = "),
        ({"features": slipping}, "rename slip"),
        ({"features": lambda state, rules, seat, has: None}, "marked with @jit"),
        ({"features": features, "evaluate": far_from_five}, "features make the whole bot"),
    ],
)
def test_features_that_cannot_serve_are_refused(parts, cause):
    with pytest.raises(TypeError, match=cause):
        Game(**RULES, **parts)
