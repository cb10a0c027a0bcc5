import pytest

import analyzer
from tests.support import pig
from tests.support.cli import covers, row

BEST_REPLY_TO_HOLD_20 = 0.554875


@pytest.mark.parametrize(("goal", "exact"), [(100, 0.534698), (50, 0.555562)])
def test_the_first_seat_when_both_hold_at_20(goal, exact):
    assert pig.first_seat_wins(20, 20, goal) == pytest.approx(exact, abs=1e-6)
    assert covers(row(analyzer.run("pig", bot="hold:at=20", set={"goal": goal}, games=300_000), "1"), exact)


@pytest.mark.parametrize(("threshold", "exact"), [(25, 0.511724), (21, 0.491606)])
def test_another_threshold_against_20(threshold, exact):
    assert pig.beats(threshold, 20) == pytest.approx(exact, abs=1e-6)
    answer = analyzer.compare("pig", f"hold:at={threshold}", "hold:at=20", games=300_000)
    assert covers(row(answer, f"hold:at={threshold}"), exact)
    assert row(answer, f"hold:at={threshold}").verdict == ("stronger" if exact > 0.5 else "weaker")


def test_random_play():
    answer = analyzer.run("pig", bot="random", games=300_000)
    assert covers(row(answer, "1"), 0.512658)
    assert covers(row(answer, "all", "decisions"), 120.902)


def test_the_best_reply_to_holding_at_20():
    assert pig.best_reply_to_hold_20() == pytest.approx(BEST_REPLY_TO_HOLD_20, abs=1e-6)


@pytest.mark.parametrize(("bot", "games"), [("default", 200_000), ("search", 1500), ("search:guide=hold", 1500)])
def test_no_bot_does_better_than_perfect_play(bot, games):
    found = row(analyzer.compare("pig", bot, "hold:at=20", games=games), bot)
    assert found.low < BEST_REPLY_TO_HOLD_20
    assert found.high > 0.5


def test_a_small_search_does_not_trade_the_win_for_a_few_points():
    assert row(analyzer.compare("pig", "search:rollouts=50", "default", games=8000), "default").verdict == "unclear"


def test_the_search_makes_a_novice_clearly_better():
    answer = analyzer.compare("pig", "search:guide=novice", "novice", games=1000)
    assert row(answer, "search:guide=novice").verdict == "stronger"


def test_tuning_passes_the_lower_peak_at_20_and_finds_25():
    assert max(range(15, 36), key=lambda threshold: pig.beats(threshold, 20)) == 25
    answer = analyzer.tune("pig", "hold:at=10", opponent="hold:at=20")
    assert answer.meta["weights"]["at"] == 25
    assert covers(row(answer, "tuned"), pig.beats(25, 20))


def test_rebalancing_proposes_the_smallest_head_start_within_the_tolerance():
    exact = next(start for start in range(21) if abs(pig.first_seat_wins(20, 20, head_start=start) - 0.5) < 0.01)
    answer = analyzer.rebalance("pig", "head_start=0..20", by="seat", bot="hold:at=20", tolerance="1%")
    assert answer.meta["proposal"] == {"head_start": exact} == {"head_start": 5}
    assert [row(answer, "1", variant=variant).verdict for variant in ("base", "proposed")] == ["outside", "within"]
    assert "--set head_start=5" in answer.findings[-1]
