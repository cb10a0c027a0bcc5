"""`why`, and the chance of winning, on games whose causes are known."""

import re

import numpy as np
import pytest

import analyzer
from analyzer.stats.suspense import decided_from, lead_changes, movement, with_end
from tests.support.cli import covers, row


def said(answer):
    return " ".join(answer.findings)


@pytest.mark.parametrize("options", [{}, {"players": 3}, {"set": ["sides=4", "goal=40"], "bot": ["random", "hold"]}])
def test_positions_given_70_percent_are_won_65_to_75_percent_of_the_time(options):
    answer = analyzer.why("pig", games=3000, **options)
    assert 0.65 < row(answer, "70%", "chance_won").estimate < 0.75
    assert "chances are off" not in said(answer)
    assert 0.9 < row(answer, "all", "chance_jitter").estimate < 1.15


def test_a_levels_lead_is_traced_to_its_source_and_round(harvest):
    answer = analyzer.why(harvest, "farmer", players=3, games=1500)
    assert row(answer, "ann", "points_gifts_lead").estimate == 6
    assert covers(row(answer, "ann", "points_dice_lead"), 0)
    assert covers(row(answer, "ann", "score_after_2_lead"), 0)
    assert covers(row(answer, "ann", "score_after_3_lead"), 3)
    sources = [row(answer, "ann", f"points_{name}_lead").estimate for name in ("dice", "cards", "prizes", "gifts")]
    assert sum(sources) == pytest.approx(row(answer, "ann", "score_lead").estimate)
    assert re.fullmatch(r"Ann wins .* against the others: \+6.0+ from gifts.", answer.findings[0])
    assert "only a correlation" in said(answer)


def test_winners_are_compared_with_losers_and_the_scores_so_far_give_a_chance(harvest):
    answer = analyzer.why(harvest, players=6, set="cards=2", games=2000)
    assert row(answer, "won", "points_cards_lead").low > 3 * row(answer, "won", "points_dice_lead").estimate > 0
    assert row(answer, "won", "points_cards_lead").verdict == "stronger"
    assert "Gifts" not in answer.text()
    assert answer.meta["chance"]["from"] == "the scores so far"
    assert row(answer, "won", "chance_at_0").estimate == pytest.approx(1 / 6, abs=0.01)
    assert abs(row(answer, "30%", "chance_error").estimate) < 0.05


def test_a_game_that_the_characters_settle_is_decided_from_the_start(harvest):
    answer = analyzer.why(harvest, "farmer", players=3, set="dice=0", games=3000)
    assert row(answer, "all", "decided_at").estimate == row(answer, "all", "lead_changes").estimate == 0


@pytest.mark.parametrize("players", [1, 2])
def test_a_team_learns_what_ends_its_games_and_when(night, players):
    answer = analyzer.why(night, players=players, games=4000)
    assert covers(row(answer, "lost_to_cold", "ending_rate"), 1 / 4)
    assert covers(row(answer, "lost_to_wolves", "share_of_losses"), 1 / 2)
    assert [row(answer, name, "length_p50").estimate for name in ("lost_to_cold", "lost_to_wolves", "won")] == [4, 5, 6]
    assert [row(answer, name, "coughs").estimate for name in ("lost_to_cold", "lost_to_wolves", "won")] == [2, 0, 0]
    assert "Coughs" in said(answer)
    assert "Meals" not in answer.text(), "they differ only because won games are longer"
    assert "rollouts" in answer.meta["chance"]["from"]
    # A curse shows after 2 days of 4, a win after 5 of 6, and the wolves only as they come.
    assert covers(row(answer, "all", "decided_at"), 1 / 4 * 2 / 4 + 1 / 2 * 5 / 6 + 1 / 4)


def test_sides_win_as_one_and_a_low_score_may_be_the_better(pairs):
    answer = analyzer.why(pairs, players=4, games=60, no_compile=True)
    assert row(answer, "won", "score_lead").estimate < 0
    assert row(answer, "won", "chance_at_95").estimate > 0.6
    assert 0.4 < row(answer, "won", "chance_at_0").estimate < 0.6


def test_games_that_never_end_give_no_figures_on_how_they_are_won(tmp_path):
    answer = analyzer.why("pig", bot="hold:at=0", set="goal=10", games=5, plot=tmp_path / "why.png")
    assert answer.findings[0].startswith("No game finished")
    assert not {"decided_at", "score_lead"} & set(answer.results.metric)


def test_a_game_is_decided_once_its_result_stays_likely_and_a_flicker_is_no_change_of_lead():
    chances = np.array([0.5, 0.6, 0.48, 0.52, 0.05, 0.92, 0.85, 0.95, 0.99])
    curve = with_end(np.column_stack([chances, 1 - chances]), np.array([1.0, 0.0]))
    assert (decided_from(curve), lead_changes(curve)) == (7, 2)
    assert movement(curve)[0] > 3 * movement(curve)[1] == 1.5
    assert decided_from(with_end(chances[:5, None], np.zeros(1))) == 4
    assert decided_from(with_end(curve[:-1, :2], np.full(2, 0.5))) == 9


def test_neither_threads_nor_saving_change_the_answer(tmp_path):
    plain = analyzer.why("pig", "seat", games=450, jobs=1).to_dict()
    assert analyzer.why("pig", "seat", games=450, jobs=2, save=tmp_path).to_dict() == plain


@pytest.mark.parametrize(("task", "checked"), [(1, None), (5, None), (7, 200)])
def test_ctrl_c_claims_only_what_was_played(interrupt_at, task, checked):
    interrupt_at(task)
    with pytest.raises(analyzer.Interrupted) as stop:
        analyzer.why("pig", games=500)
    answer = stop.value.answer
    assert answer.meta.get("chance", {}).get("checked_on") == checked
    assert ("decided_at" in set(answer.results.metric)) == bool(checked) == ("skipped" not in said(answer))


def test_a_study_can_ask_both_questions_again_with_other_bots(tmp_path):
    questions = "".join(f'[[question]]\nask = "{name}"\nby = "seat"\nrobust = true\n' for name in ("why", "luck"))
    (tmp_path / "study.toml").write_text(f'game = "pig"\n{questions}')
    analyzer.report(tmp_path / "study.toml", tmp_path / "out", games=40)
    page = (tmp_path / "out" / "index.html").read_text("utf-8")
    assert "the luck of the deal accounts for" in page
    assert "On average a game is decided" in page
    assert re.search(r"measured again under \d+ other readings and bots|verdicts? changes? under \d+ other", page)
