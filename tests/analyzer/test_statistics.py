from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from analyzer.stats.intervals import mean_estimate, percentile_estimate, rate_estimate
from analyzer.stats.moments import Moments, spread_of
from analyzer.stats.ranking import cycles, likely_rates
from analyzer.stats.stopping import checkpoints
from analyzer.stats.verdicts import holm, verdicts


def spread(*parts, signs=(1,)):
    return spread_of(Moments.of(np.array([parts], np.int64)), 0, signs, 1)


def rate(wins, games):
    return rate_estimate(spread([1] * wins + [0] * (games - wins), [1] * games))


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (0, 10), (3, 10), (10, 10), (500, 1000)])
def test_independent_games_get_wilsons_interval(wins, games):
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert (rate(wins, games).low, rate(wins, games).high) == pytest.approx(tuple(expected))


def test_copies_of_a_game_within_a_deal_do_not_narrow_the_interval():
    copied = rate_estimate(spread([4] * 30 + [0] * 70, [4] * 100))
    assert (copied.low, copied.high) == pytest.approx((rate(30, 100).low, rate(30, 100).high))


def test_deals_that_all_agree_still_leave_some_doubt():
    even = rate_estimate(spread([1] * 100, [2] * 100))
    assert even.value == 0.5
    assert 0.005 < even.margin < 0.03


def test_a_mean_gets_students_interval():
    values = np.random.default_rng(0).integers(0, 1000, 40)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    found = mean_estimate(spread(values, [1] * 40))
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=0.01)


def test_a_difference_gets_the_paired_interval():
    random = np.random.default_rng(1)
    before = random.integers(0, 1000, 50)
    after = before + random.integers(0, 100, 50)
    found = mean_estimate(spread(after, before, [1] * 50, [1] * 50, signs=(1, -1)))
    assert (found.low, found.high) == pytest.approx(
        tuple(stats.ttest_rel(after, before).confidence_interval()), abs=0.01
    )


def test_one_deal_gives_a_mean_no_interval():
    assert np.isnan(mean_estimate(spread([7], [1])).low)


@settings(derandomize=True)
@given(st.lists(st.integers(-(2**45), 2**45), min_size=2, max_size=30), st.integers(1, 29))
def test_totals_are_exact_however_they_are_split(values, cut):
    parts = np.array([[values, [1] * len(values)]])
    pieces = Moments.of(parts[:, :, :cut]) + Moments.of(parts[:, :, cut:])
    assert pieces.products[0, 0, 0] == sum(value**2 for value in values)
    assert spread_of(pieces, 0, (1,), 1) == spread_of(Moments.of(parts), 0, (1,), 1)


def test_holm_steps_down_and_stops_at_the_first_that_fails():
    assert holm([0.04, 0.001, 0.012, 0.03]) == [False, True, True, False]
    assert holm([0.04, 0.001, 0.012, 0.02]) == [True] * 4


def test_a_verdict_that_stands_alone_may_fall_among_many():
    edge = rate(535, 1000)
    assert verdicts([edge], 0.5) == ["stronger"]
    assert verdicts([edge] + [rate(500, 1000)] * 5, 0.5) == ["unclear"] * 6


def test_only_an_interval_inside_the_tolerance_is_within():
    estimates = [rate(50, 100), rate(5050, 10_000), rate(5600, 10_000), rate(5190, 10_000), rate(4400, 10_000)]
    assert verdicts(estimates, 0.5, 0.02) == ["undecided", "within", "outside", "undecided", "outside"]


def test_percentiles_come_with_order_statistics():
    found = percentile_estimate(dict.fromkeys(range(1, 1001), 1), 0.5, 1000)
    assert (found.low, found.value, found.high) == (470, 500, 531)


def test_checkpoints_double_and_end_at_the_cap():
    looks = checkpoints(0.01, 5000)
    assert looks[-1] == 5000
    assert all(1.99 < later / earlier < 2.01 for earlier, later in pairwise(looks[:-1]))
    assert checkpoints(0.01, 10**9)[: len(looks) - 1] == looks[:-1]


def test_a_cycle_is_named_once():
    beats = [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock"), ("rock", "lint")]
    assert cycles(beats) == [["rock", "scissors", "paper"]]
    assert cycles(beats[1:]) == []


def test_a_lucky_team_of_weak_members_is_not_picked_as_the_best():
    teams = [(first, second) for first in range(8) for second in range(first)]
    rates = [0.2 + 0.04 * sum(team) + 0.6 * (team == (1, 0)) for team in teams]
    likely = likely_rates(teams, rates, games=8)
    assert teams[np.argmax(rates)] == (1, 0)
    assert teams[np.argmax(likely)] == (7, 6)
