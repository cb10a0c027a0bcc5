"""Each tiny game has one right move, which a tree that gets that part wrong would not play. They run uncompiled."""

from dataclasses import replace

import pytest

from analyzer.inputs.bots import parse_bot
from analyzer.inputs.catalog import find_game
from analyzer.testing import seatings_of, setup_of, start
from sims.core import (
    BaseState,
    Game,
    Sides,
    Simultaneous,
    award_highest,
    award_side,
    below,
    conformance,
    jit,
    luck,
    offer,
)  # fmt: skip
from tests.support.cli import ROOT

DRAW = 0


class State(BaseState):
    stage: int
    secret: int
    guess: int
    winner: int  # a seat or a side, plus 1


@jit
def four_moves(state, rules, moves):
    for action in range(4):
        offer(moves, action)


@jit
def report(state, rules, result):
    for seat in range(state.player_count):
        result.score[seat] = state.winner == seat + 1
    award_highest(result, state.player_count)


def first_moves(apply, iterations, **parts):
    game = Game(**{"state": State, "legal_actions": four_moves, "apply": apply, "report": report} | parts)
    return [start(game, bots=[f"mcts:iterations={iterations}"], seed=seed).decide() for seed in range(3)]


@jit
def name_the_die(state, rules, action):
    """Settle for a draw, or roll a die in the open and then name it."""
    if state.stage == 0 and action == 1:
        state.stage, state.secret = 1, below(luck(state.chance, 0, 0, 0), 3)
    else:
        state.over = True
        state.winner = 2 - (action == state.secret) if state.stage else 0 if action == DRAW else 2


def test_a_later_move_can_depend_on_the_dice_so_far():
    assert first_moves(name_the_die, 200) == [1, 1, 1]


@jit
def hide_or_seek(state, rules, action):
    if state.to_move == 0:
        state.secret = action
    else:
        state.guess = action


@jit
def look(state, rules):
    state.over, state.winner = True, 0 if state.secret == DRAW else 1 + (state.guess == state.secret)


def test_a_rival_in_the_tree_cannot_answer_a_sealed_choice():
    """Hiding wins two times in three, but never against a seeker who has seen it."""
    assert DRAW not in first_moves(hide_or_seek, 300, simultaneous=Simultaneous(look))


@jit
def hand_over(state, rules, action):
    """The first move names the seat that picks the winning side. Its moves but the last pick the second side."""
    if state.stage == 0 and action != DRAW:
        state.stage, state.to_move = 1, action
    else:
        state.over, state.winner = True, 2 - (action == 3 and state.stage == 1)


@jit
def report_sides(state, rules, result):
    award_side(result, state.player_count, state.winner - 1)


def test_a_teammate_is_trusted_and_a_rival_is_not():
    parts = {"players": range(4, 5), "sides": Sides(("Even", "Odd")), "report": report_sides}
    assert first_moves(hand_over, 100, **parts) == [2, 2, 2]


@jit
def go_on(state, rules, action):
    state.to_move = 1 - state.to_move


def test_it_gives_up_on_a_game_that_never_ends():
    game = Game(state=State, legal_actions=four_moves, apply=go_on, report=report, decision_cap=lambda book: 30)
    match = start(game)
    while match.running:
        match.play(match.decide())
    assert match.bots["search_spent"][:2].tolist() == [4, 4]


@jit
def climb(state, rules, action):
    state.secret += action if state.to_move == 0 else 0
    go_on(state, rules, action)


@jit
def height(state, rules, seat, bot):
    return state.secret * (seat == 0)


@jit
def first_offered(state, rules, moves, bot):
    return moves.actions[0]


def test_evaluate_ends_the_rollouts_and_overrules_a_poor_heuristic():
    assert first_moves(climb, 60, evaluate=height, choose=first_offered) == [3, 3, 3]


def test_it_does_not_peek_at_a_hand():
    setup = replace(setup_of(ROOT / "examples" / "kuhn-poker", bots=["mcts:iterations=12"]), may_compile=False)
    assert [conformance.check_no_peeking(setup, seating) for seating in seatings_of(setup, 4)] == [None] * 4


def test_a_proved_win_ends_the_search():
    match = start(ROOT / "examples" / "tic-tac-toe", bots=["mcts:iterations=5000"])
    match.play(0, 1, 4, 8)
    assert match.decide() in (3, 6)  # Each makes two threats.
    assert match.bots[0].search_spent < 200


@pytest.mark.parametrize(("game", "solve"), [("connect-four", 1), ("kuhn-poker", 0), ("bouquet", 0)])
def test_only_a_game_without_luck_or_secrets_is_solved(game, solve):
    assert parse_bot(find_game(ROOT / "examples" / game), "mcts:solve=1").settings["solve"] == solve
    assert parse_bot(find_game("pig"), "mcts").settings["solve"] == 0
