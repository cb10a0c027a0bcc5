"""`impact` with `--pairs`, `--by`, `--only` and costs, on 20 cards whose points are their cost."""

from dataclasses import replace

import numpy as np
import pytest

import analyzer
from analyzer.inputs.catalog import find_game
from analyzer.stats.intervals import Estimate
from analyzer.stats.moments import Moments
from analyzer.stats.prices import price_line
from analyzer.stats.synergy import log_odds_synergy
from tests.support.cli import covers, refusal, row
from tests.support.interrupting import interrupted
from tests.support.planted_game import COMBINATION, crew_game

PAIR = "+".join(COMBINATION)


def clear(answer):
    return [each.subject for each in answer.rows if each.metric == "synergy" and each.verdict != "unclear"]


def test_it_finds_the_one_combination_among_20_cards(planted):
    answer = analyzer.impact(planted, pairs=True)
    assert clear(answer) == answer.meta["combinations"] == [PAIR]
    assert row(answer, PAIR, "synergy").low > 0.1
    assert "All 190 pairs were screened" in " ".join(answer.findings)


def test_it_finds_none_where_points_add_up_although_win_rates_do_not(planted):
    answer = analyzer.impact(planted, pairs=True, set=["bonus=0", "cards.all.points+=9"])
    assert any(each.high < 0 for each in answer.rows if each.metric == "synergy")
    assert clear(answer) == []
    assert {each.estimate for each in answer.rows if each.metric == "score_synergy"} == {0}


def test_a_game_that_grants_one_row_at_a_time_still_shows_the_combination(planted):
    game = find_game(planted)
    (cards,) = game.tables
    older = replace(game, tables=(replace(cards, worth=replace(cards.worth, pairs=False)),))
    answer = analyzer.impact(older, pairs=True, games=4000)
    assert clear(answer) == [PAIR]
    assert "grants one row at a time" in " ".join(answer.findings)


def test_only_takes_one_rows_partners_or_the_pairs_among_several(planted):
    partners = analyzer.impact(planted, pairs=True, only=COMBINATION[1])
    assert (partners.meta["pairs"], clear(partners)) == (19, [PAIR])
    alone = analyzer.impact(planted, pairs=True, only=COMBINATION, players=1, games=50)
    assert row(alone, PAIR, "score_synergy").estimate == 8
    assert set(analyzer.impact(planted, only=["C01", "c02"], games=8).results.subject) == {"c01", "c02"}


def test_it_names_the_bargain_and_the_trap(planted):
    changes = ["bonus=0", "cards.c00.points=6", "cards.c04.points=0"]
    answer = analyzer.impact(planted, games=1000, set=changes)
    assert (answer.meta["bargains"], answer.meta["traps"]) == (["c00"], ["c04"])
    assert "Worth rises with cost" in " ".join(answer.findings)
    assert answer.plot().axes[1].get_xlabel() == "Cost in coins"


def test_by_splits_a_rows_worth_among_the_levels(planted):
    answer = analyzer.impact(planted, by="seat", only="c04")
    seats = [row(answer, "c04", "win_rate_change", f"seat={seat}").estimate for seat in (1, 2)]
    assert np.mean(seats) == pytest.approx(row(answer, "c04", "win_rate_change").estimate)
    assert row(answer, "c04", "win_rate_change_gap", "seat=1").estimate == pytest.approx(seats[0] - seats[1])
    assert "Fresh deals show no clear gap" in answer.findings[0]


def test_after_ctrl_c_nothing_is_said_of_pairs_that_were_not_measured(planted):
    options = {"pairs": True, "only": ["c00", *COMBINATION], "games": 50}
    answer = interrupted(lambda variant: variant.label.startswith(PAIR), analyzer.impact, planted, **options)
    assert answer.findings[0].startswith("No pair that was measured")
    assert "Only 2 of the 3 pairs" in " ".join(answer.findings)


def test_after_ctrl_c_it_counts_the_gaps_that_were_not_played_again():
    retested = set()

    def at_the_second_row(variant):
        retested.update([variant.label.partition(":")[2]] if "retest" in variant.schedule.key_space else [])
        return len(retested) == 2

    answer = interrupted(at_the_second_row, analyzer.impact, "heroes", by="pet", games=400)
    assert "only 2 of the 4 that stood out were played again" in " ".join(answer.findings)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("brew --of characters --pairs", "No seat can hold two"),
        ("brew --of characters --by character", "only one character"),
        ("heroes --by team", "Use --by pet"),
        ("heroes --pairs --by pet", "one at a time"),
        ("heroes --only wulf", "Did you mean wolf?"),
        ("heroes --only wolf --without wolf", "not in play"),
    ],
)
def test_a_question_with_no_answer_is_refused(words, cause):
    assert cause in refusal("impact", *words.split())


def test_the_going_rate_is_as_clear_in_pence_as_in_pounds():
    worths = [Estimate(0.05 * cost, 0, 0, 0.02**2, 100) for cost in range(5)]
    pounds, pence = (price_line([unit * cost for cost in range(5)], worths).slope for unit in (1, 100))
    assert 100 * pence.low == pytest.approx(pounds.low)
    assert pounds.low > 0.03


def test_the_intervals_of_the_price_line_cover_the_truth():
    rng, costs, errors = np.random.default_rng(0), [1, 1, 2, 3, 5, 8], np.array([1, 2, 1, 3, 1, 2]) / 100
    lines = (
        price_line(
            costs,
            [
                Estimate(0.02 * cost + rng.normal(0, error), 0, 0, error**2, 10**6)
                for cost, error in zip(costs, errors, strict=True)
            ],
        )
        for _ in range(1000)
    )
    covered = [
        [line.slope.low < 0.02 < line.slope.high, *(gap.low < 0 < gap.high for gap in line.gaps)] for line in lines
    ]
    assert np.mean(covered, axis=0) == pytest.approx(0.95, abs=0.025)


def test_odds_that_multiply_have_no_synergy_in_log_odds():
    rng, odds, deals = np.random.default_rng(0), np.array([[24], [6], [8], [2]]), 2000
    wins = (rng.random((400, 1, deals)) < odds / (1 + odds)).astype(np.int64)
    found = [log_odds_synergy(Moments.of(np.r_[each, np.ones_like(each)][None]), deals, 1) for each in wins]
    assert np.mean([each.low < 0 < each.high for each in found]) == pytest.approx(0.95, abs=0.035)


@pytest.fixture(scope="module")
def crew(tmp_path_factory):
    return crew_game(tmp_path_factory.mktemp("games") / "crew")


def test_it_finds_the_abilities_that_combine(crew):
    answer = analyzer.impact(crew, of="skills", pairs=True, bot="random")
    assert clear(answer) == ["k1+k6"]
    assert covers(row(answer, "k1+k6", "synergy"), 0.25)


def test_it_finds_the_teammates_that_combine(crew):
    answer = analyzer.impact(crew, of="sailors", pairs=True, set="skills.all.power=0", bot="random")
    assert answer.meta["combinations"][0] == "s2+s5"
    assert covers(row(answer, "s2+s5", "synergy"), 0.25)


def test_by_finds_the_character_that_an_ability_feeds(crew):
    answer = analyzer.impact(crew, of="skills", by="sailor", only="k1", bot="random")
    assert answer.findings[0].startswith("K1 with s6 is worth")
    assert covers(row(answer, "k1", "win_rate_change_gap", "retest;sailor=s6"), 0.25)
