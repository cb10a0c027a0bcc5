"""Whole questions, repeated under many seeds, against Pig's exact answers."""

import math

import pytest

import analyzer
from analyzer.experiment.answering import experiment_on
from analyzer.questions import balance, compare, whatif
from tests.support import pig
from tests.support.cli import row

REPEATS = 2000


def repeated(plan, **options):
    with experiment_on("pig", {"jobs": 1, "progress": False, **options}) as experiment:
        return [plan(experiment.changed(seed=seed)).play() for seed in range(REPEATS)]


def coverage(outcomes, exact, *key):
    share = sum(row(each, *key).low <= exact <= row(each, *key).high for each in outcomes) / len(outcomes)
    print(f"coverage {share:.2%}")
    return share


def head_start(experiment):
    return whatif.plan(experiment, ["head_start=5"], None, "seat")


HEAD_START = pig.first_seat_wins(20, 20, head_start=5) - pig.first_seat_wins(20, 20)


@pytest.mark.parametrize("games", [30, 300])
def test_a_rate(games):
    outcomes = repeated(lambda experiment: balance.plan(experiment, "seat"), bot="hold:at=20", games=games)
    assert 0.93 <= coverage(outcomes, 0.534698, "1") <= 0.97


def test_a_rate_over_both_seatings_of_each_deal():
    outcomes = repeated(lambda experiment: compare.plan(experiment, ["hold:at=25", "hold:at=20"]), games=400)
    assert 0.93 <= coverage(outcomes, 0.511724, "hold:at=25") <= 0.97


def test_a_paired_difference():
    outcomes = repeated(head_start, bot="hold:at=20", games=1000)
    assert 0.93 <= coverage(outcomes, HEAD_START, "1", "win_rate", "difference") <= 0.97


def test_a_mean():
    outcomes = repeated(lambda experiment: whatif.plan(experiment, ["goal=100"], None, None), bot="random", games=100)
    assert 0.93 <= coverage(outcomes, 120.902, "all", "decisions") <= 0.97


def test_a_rate_that_stopped_early():
    outcomes = repeated(lambda experiment: balance.plan(experiment, "seat"), bot="hold:at=20", precision="4%")
    assert coverage(outcomes, 0.534698, "1") >= 0.93


def test_a_difference_that_stopped_early():
    outcomes = repeated(head_start, bot="hold:at=20", precision="3%")
    assert len({row(each, "1").games for each in outcomes}) > 1
    assert coverage(outcomes, HEAD_START, "1", "win_rate", "difference") >= 0.93


@pytest.mark.parametrize(
    ("bots", "options"),
    [(2, {"games": 400}), (4, {"games": 1200}), (2, {"precision": "4%"})],
)
def test_equal_players_seldom_draw_a_verdict(bots, options):
    """These all move at random. One that might not slip draws for it first, so its moves are not those of `random`."""
    equals = ["random", "default:slip=0.9999999999"]
    equals += ["hold:slip=1,at=3", "hold:slip=0.9999999999"][: bots - 2]
    outcomes = repeated(lambda experiment: compare.plan(experiment, equals), set="goal=20", **options)
    false = sum(
        any(each.verdict != "unclear" for each in outcome.rows if each.metric == "win_rate") for outcome in outcomes
    )
    print(f"false verdicts {false / REPEATS:.2%}")
    assert 0 < false / REPEATS <= 0.05 + 2 * math.sqrt(0.05 * 0.95 / REPEATS)


def test_rates_of_none_and_all_end_with_sensible_intervals():
    answer = analyzer.compare("pig", "hold:at=20", "hold:at=0", precision="1%")
    always, never = row(answer, "hold:at=20"), row(answer, "hold:at=0")
    assert (always.estimate, always.high, never.estimate, never.low) == (1, 1, 0, 0)
    assert 0.99 < always.low < 1
    assert 0 < never.high < 0.01
    assert (always.verdict, never.verdict) == ("stronger", "weaker")


def test_games_that_never_end_stay_in_the_denominator_and_have_no_score():
    answer = analyzer.run("pig", bot="hold:at=0", games=20)
    assert answer.meta["unfinished"] == 20
    assert (row(answer, "1").estimate, row(answer, "1").games) == (0, 20)
    assert "score" not in set(answer.results.metric)
    assert "20 of 20 games did not finish" in answer.findings[-1]
