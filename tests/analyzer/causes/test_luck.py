"""`luck`, on games whose causes are known."""

import shlex

import numpy as np
import pytest

import analyzer
from analyzer.stats.moments import Moments
from analyzer.stats.variance import shares_of, variance_parts
from tests.support.cli import ROOT, covers, json_of, row


def shares(answer, metric="luck_share"):
    return {each.subject: each for each in answer.rows if each.metric == metric}


def test_the_shares_are_unbiased_and_their_intervals_cover():
    """Results are sums of coin tosses, with variances: dice 9, cards 4, the seat 4, the role 1 and play 4."""
    random, deals, found = np.random.default_rng(0), 300, []
    for _ in range(400):
        dice, cards, play, role = random.choice([-1, 1], (4, 2, deals, 2))
        ways = [(0, 0, 0), (0, 0, 1), (1, 1, 0), (1, 1, 1), (1, 0, 0), (0, 1, 0)]
        games = [3 * dice[a] + 2 * cards[b] + 2 * play[c] + role[0] + [2, -2] for a, b, c in ways]
        split = shares_of(Moments.of(variance_parts(games)[None]), deals, 2, roles=True)
        found.append([split.deal, split.seat, split.role, split.play, *split.sources])
    for estimates, exact in zip(zip(*found, strict=True), np.array([13, 4, 1, 4, 9, 4]) / 22, strict=True):
        assert np.mean([each.value for each in estimates]) == pytest.approx(exact, abs=0.006)
        assert 0.91 < np.mean([each.low <= exact <= each.high for each in estimates]) < 0.99


@pytest.mark.parametrize("players", [2, 7])
def test_the_deal_has_all_of_a_game_with_no_choices(harvest, players):
    answer = analyzer.luck(harvest, players=players, games=2000)
    found, sources = shares(answer), shares(answer, "source_share")
    assert found["deal"].estimate > 0.99
    assert found["play"].estimate == sources["the cards"].estimate == sources["the weather"].estimate == 0
    assert sources["the dice"].estimate == found["deal"].estimate
    assert covers(row(answer, "all", "upset_rate"), 0.5)
    assert any("do not show that default is the stronger" in line for line in answer.findings)


def test_the_deal_has_none_of_connect_four():
    found = shares(analyzer.luck(ROOT / "examples" / "connect-four", games=60))
    assert found["deal"].estimate == 0
    assert found["play"].estimate > 0.7


def test_two_equal_sources_share_the_deal_and_a_role_has_its_own_part(harvest):
    answer = analyzer.luck(harvest, by="farmer", set=["cards=1", "prize=3"], games=20_000)
    found, sources = shares(answer), shares(answer, "source_share")
    assert list(found) == ["deal", "seat", "farmer", "play"]
    assert sum(each.estimate for each in found.values()) == pytest.approx(1)
    assert min(found["farmer"].low, found["play"].low) > 0.05
    assert covers(sources["the dice"], found["deal"].estimate / 2)
    assert covers(sources["the cards"], found["deal"].estimate / 2)
    assert "skill=0.8" in " ".join(answer.findings)


def test_upsets_come_at_their_exact_rate_and_play_has_all_of_a_game_with_no_luck(harvest):
    """Casual misses each of four prizes 0.072 / 1.072 of the time. Missing none, it shares the win."""
    answer = analyzer.luck(harvest, set=["dice=0", "prize=1"], games=4000)
    assert covers(row(answer, "all", "upset_rate"), 1 / 1.072**4 / 2)
    assert shares(answer)["play"].estimate > 0.99
    assert answer.meta["lopsided"] == []


def test_luck_that_no_source_names_still_counts_for_the_deal(night):
    found = shares(analyzer.luck(night, games=500))
    assert {name: each.estimate for name, each in found.items()} == {"deal": 1, "play": 0}


def test_results_that_never_vary_have_no_shares(harvest, tmp_path):
    answer = analyzer.luck(harvest, set="dice=0", games=50, plot=tmp_path / "luck.png")
    assert not shares(answer)
    assert "vary too little" in answer.findings[0]


def test_the_command_for_a_lopsided_deal_replays_it(harvest):
    answer = analyzer.luck(harvest, "farmer", players=3, set="prize=1", seed=4, games=800)
    assert len(answer.meta["lopsided"]) == 3
    for deal in answer.meta["lopsided"]:
        assert row(answer, f"game {deal['index']}", "deal_win_rate").estimate > 0.8
        assert json_of(*shlex.split(deal["command"])[1:])["final"][deal["seat"] - 1]["win"] == 1


def test_neither_threads_nor_saving_change_the_answer(tmp_path):
    plain = analyzer.luck("pig", games=300, jobs=1).to_dict()
    analyzer.luck("pig", games=100, save=tmp_path)
    assert analyzer.luck("pig", games=300, jobs=2, save=tmp_path).to_dict() == plain


def test_precision_is_about_the_shares():
    deal = shares(analyzer.luck("pig", precision="3%"))["deal"]
    assert 0.01 < deal.high - deal.estimate <= 0.03


def test_ctrl_c_leaves_the_shares_and_claims_no_lopsided_deal(interrupt_at):
    interrupt_at(2)
    with pytest.raises(analyzer.Interrupted) as stop:
        analyzer.luck("pig", games=500)
    answer = stop.value.answer
    assert "deal" in shares(answer)
    assert answer.meta["lopsided"] == []
    assert "lopsided" not in answer.text()
