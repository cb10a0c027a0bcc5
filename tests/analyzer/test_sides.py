"""Eight seats, sides, a lowest score and no winner, in tiny games whose answers are known exactly."""

from dataclasses import replace

import pandas as pd
import pytest

import analyzer
from analyzer.errors import InputError
from analyzer.testing import seatings_of, setup_of, start
from sims.core import conformance
from sims.core.outcome import lead_in, position_value
from tests.support.cli import covers, row

# Everybody bids 0 or 1 at once, and scores it. The heuristic bids its weight `bid`.
BIDS = """
from typing import Annotated
from sims.core import *

class State(BaseState):
    bids: Annotated[Array[int], MAX_SEATS]
    card: Annotated[int, SECRET]
class Weights(Record):
    bid: float
class Bot(BaseBot):
    weights: Weights
@jit
def legal_actions(state, rules, moves):
    offer(moves, 0)
    offer(moves, 1)
@jit
def apply(state, rules, bid): state.bids[state.to_move] = bid
@jit
def reveal(state, rules): state.over = True
@jit
def move_value(state, rules, bid, bot): return 1.0 * (bid == bot.weights.bid) + MOVE
@jit
def evaluate(state, rules, seat, bot): return float(state.bids[seat]) + POSITION
@jit
def hunter(state, rules, seat): return int(seat > 0)
@jit
def drawn(state, rules, seat): return int(seat != below(state.chance, state.player_count))
@jit
def report(state, rules, result):
    result.score = state.bids
    AWARD

GAME = Game(players=range(2, 9), state=State, bot=Bot, legal_actions=legal_actions, apply=apply, report=report,
            move_value=move_value, evaluate=evaluate, simultaneous=Simultaneous(reveal), tiebreak="none", MORE)
"""
USUAL = {
    "AWARD": "award_highest(result, state.player_count)",
    "SECRET": "Hidden(rolled=range(100))",
    "MOVE": "0",
    "POSITION": "0",
    "MORE": "",
}
LOWEST = "award_lowest(result, state.player_count)"
UNCOMPILED = {"no_compile": True}


@pytest.fixture
def bids(tmp_path):
    def write(**parts):
        source = BIDS
        for name, text in (USUAL | parts).items():
            source = source.replace(name, text)
        (tmp_path / "data").mkdir()
        (tmp_path / "data" / "bots.toml").write_text("[default]\nbid = 1\n[low]\nbid = 0\n")
        (tmp_path / "game.py").write_text(source)
        return tmp_path

    return write


def test_a_win_shared_by_five_seven_or_eight_is_exact(bids, tmp_path):
    game = bids()
    for players in (3, 5, 7, 8):
        answer = analyzer.run(game, players=players, games=30, save=tmp_path / str(players))
        assert {row(answer, str(seat + 1)).estimate for seat in range(players)} == {1 / players}
        assert pd.read_parquet(tmp_path / str(players)).win.to_numpy() == pytest.approx(1 / players, abs=1e-15)
    duel = analyzer.compare(game, "default", "low", players=8, games=1)
    assert duel.meta["games"] == 14
    assert (row(duel, "default").estimate, row(duel, "default vs low", "games_won_vs").estimate) == (0.25, 1)


def test_one_against_many_is_judged_by_the_declared_shares(bids):
    """The hunter wins alone 1 game in 16, and shares 8 more: 5/16."""
    game = bids(MORE="sides=Sides(('Hunter', 'Pack'), hunter, fair=(5 / 16, 11 / 16))")
    options = {"players": 4, "bot": "random", "games": 20_000, "tolerance": "2%"}
    sides, seats = (analyzer.balance(game, by, **options) for by in ("side", "seat"))
    assert covers(row(sides, "hunter"), 5 / 16)
    assert sides.meta["fair"] == pytest.approx({"hunter": 5 / 16, "pack": 11 / 16})
    assert set(sides.results.verdict.dropna()) == set(seats.results.verdict.dropna()) == {"within"}
    assert "Fair share" in sides.text()
    ties = analyzer.tiebreak(game, **options)
    assert covers(row(ties, "all", "tie_rate"), 0.5)
    assert row(ties, "pack", "tiebreak_effect").estimate == 0

    assert row(analyzer.compare(game, "default", "default", players=8, games=50), "default")[3::4] == (0.5, "unclear")
    duel = analyzer.compare(game, "default", "low", players=8, games=1)
    assert (duel.meta["games"], row(duel, "default").estimate) == (2, 1)


def test_fixed_teams_have_equal_shares_unless_the_game_says_otherwise(bids):
    game = bids(MORE="sides=Sides(('Red', 'Blue', 'Green'))")
    for players, share in ((2, 1 / 2), (7, 1 / 3)):
        answer = analyzer.balance(game, players=players, games=5, **UNCOMPILED)
        assert (answer.meta["fair"]["red"], row(answer, "red").estimate) == pytest.approx((share, share))


def test_sides_that_are_drawn_by_luck_still_give_equal_bots_equal_shares(bids):
    game = bids(MORE="sides=Sides(('Hunter', 'Pack'), drawn)")
    duel = analyzer.compare(game, "default", "default", players=5, games=60, **UNCOMPILED)
    assert (duel.meta["deals"], row(duel, "default").estimate) == (3, 0.5)


def test_a_game_without_a_winner_fails_its_check_unless_it_says_so(bids):
    setup = replace(setup_of(bids(AWARD="pass"), players=5), may_compile=False)
    with pytest.raises(conformance.NonconformingError, match="call award_nobody"):
        conformance.check_results(setup, seatings_of(setup, 1))


def test_a_teammate_is_no_rival_and_a_lower_score_may_be_the_better(bids):
    match = start(bids(AWARD=LOWEST, MORE="sides=Sides(('Red', 'Blue'))"), players=4)
    match.state.bids[:4], model = [5, 4, 1, 9], match.setup.game.model
    assert [lead_in(model, match.result(), seat, 4, 0) for seat in range(4)] == [3, -3, 3, -3]
    assert position_value(model, match.state, match.rules, 3, match.bots) == 9 - 5
    assert position_value(model, match.state, match.rules, 1, match.bots) == 4 - 5


def test_the_lowest_score_wins_for_bots_and_answers(bids):
    game = bids(AWARD=LOWEST)
    answer = analyzer.run(game, players=3, bot=["low", "default", "default"], games=3, **UNCOMPILED)
    assert [row(answer, *key).estimate for key in (("1",), ("all", "winning_score"), ("all", "margin"))] == [1, 0, 1]
    ties = analyzer.tiebreak(game, players=3, bot=["low", "default", "default"], games=3, **UNCOMPILED)
    assert row(ties, "all", "tie_rate").estimate == 0
    assert {start(game, players=3, bots=[bot]).decide() for bot in ("search:rollouts=40", "mcts:iterations=40")} == {0}
    tuned = analyzer.tune(game, "default:bid=0", players=2, games=4, budget=40, **UNCOMPILED)
    assert row(tuned, "tuned").estimate >= 0.5


def test_a_fair_share_is_of_the_games_that_somebody_wins(bids):
    game = bids(AWARD=f"{USUAL['AWARD']}\n    if total(state.bids) == 2: award_nobody(result)")
    answer = analyzer.run(game, players=2, bot="random", games=400, **UNCOMPILED)
    assert covers(row(answer, "all", "no_winner"), 0.25)
    assert covers(row(answer, "1"), 0.375)
    assert set(answer.results.verdict.dropna()) == {"unclear"}
    match = start(game, players=2)
    match.play(1, 1)
    assert conformance.wins_add_up(match.setup, match.result()[None]).all()


def test_no_bot_sees_a_sealed_choice(bids):
    game, seen = bids(), set()
    for first in (0, 1):
        match = start(game, players=3)
        match.play(first)
        assert (match.state.to_move, match.state.bids.sum()) == (1, 0)
        match.redraw(1)
        seen.add(match.state.tobytes())
        match.play(1)
        assert match.state.to_move == 0  # In a bot's copy, the first seat chooses again.
    assert len(seen) == 1


def test_a_team_of_seven_wins_whole_games(bids):
    game = bids(AWARD="award_team(result, state.player_count, state.bids[6] > 0)", MORE="cooperative=True")
    duel = analyzer.compare(game, "default", "low", players=7, games=4, **UNCOMPILED)
    assert (row(duel, "default").estimate, row(duel, "default vs low", "win_rate_lead").estimate) == (1, 1)


def peeking(game):
    setup = replace(setup_of(game, players=6), may_compile=False)
    return conformance.check_no_peeking(setup, seatings_of(setup, 1)[0])


@pytest.mark.parametrize(
    ("parts", "fault"),
    [
        ({"MOVE": "state.card / 1000"}, r"`move_value` depends .* \(it reads state.card\)"),
        ({"POSITION": "state.card"}, r"`evaluate`, or a feature, depends .* \(it reads state.card\)"),
        (
            {"MOVE": "-2.0 * (bid == state.sealed_actions[0] == 1)", "SECRET": "Hidden()"},
            "it reads state.sealed_actions",
        ),
    ],
)
def test_check_names_the_secret_that_a_bot_reads(parts, fault, bids):
    with pytest.raises(conformance.NonconformingError, match=fault):
        peeking(bids(**parts))


def test_check_passes_an_honest_bot(bids):
    assert peeking(bids()) is None


def test_check_says_so_if_a_secret_is_never_dealt_again(bids):
    assert "No redraw changed the secret in card" in peeking(bids(SECRET="Hidden()"))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"MOVE": "MAX_PLAYERS"}, "Write MAX_SEATS"),
        ({"MORE": "sides=Sides(('A', 'B'), fair=(0.5, 0.2))"}, "must add up to 1"),
        ({"MORE": "sides=Sides(('A', 'B'), fair=lambda book: {4: (0.5, 0.5)}[book.players])"}, "no fair shares at 8"),
        ({"MORE": "sides=Sides(('A', 'B'), lambda state, rules, seat: 0)"}, "side_of must be marked with @jit"),
        ({"MORE": "sides=Sides(('A', 'B')), cooperative=True"}, "a cooperative game has no sides"),
    ],
)
def test_a_declaration_that_cannot_work_is_refused(parts, message, bids):
    with pytest.raises(InputError, match=message):
        analyzer.balance(bids(**parts), games=1, **UNCOMPILED)
