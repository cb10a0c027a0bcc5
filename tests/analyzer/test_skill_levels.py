"""`--levels` on Pig, where a short game favours the first seat far more between good players than random ones."""

import pytest

import analyzer
from analyzer.experiment.measurement import Reference
from analyzer.experiment.robustness.claims import Claim
from analyzer.experiment.skill_levels import LEVELS, only_step, trend_of
from analyzer.render.view import Row, Style
from tests.support.cli import json_of, refusal, row

BEST, RANDOM = "slip = 0", "slip = 1"


def levels_folder(folder, casual, expert):
    (folder / "bots.toml").write_text(f"[casual]\n{casual}\n[expert]\n{expert}\n")
    return folder


@pytest.mark.parametrize(
    ("casual", "expert", "trend", "words"),
    [
        (RANDOM, BEST, "grows", "grows with skill"),
        (BEST, RANDOM, "fades", "fades with skill"),
        (BEST, BEST, "holds", "holds at every level"),
        (RANDOM, RANDOM, "uneven", "not in one direction"),
    ],
)
def test_a_planted_trend_is_named(tmp_path, casual, expert, trend, words):
    folder = levels_folder(tmp_path, casual, expert)
    answer = analyzer.balance("pig", set="goal=20", games=20_000, levels=True, rules=folder)
    assert {each["trend"] for each in answer.meta["levels"]["trends"]} == {trend}
    assert words in answer.findings[0]
    (chart,) = answer.view.charts
    assert list(chart.series) == list(LEVELS)


def test_each_level_is_the_question_asked_with_that_bot_on_the_same_deals():
    together = analyzer.balance("pig", games=300, levels=True)
    assert {each.variant for each in together.rows} == {f"bot={level}" for level in LEVELS}
    for level in LEVELS:
        alone = analyzer.balance("pig", games=300, bot=level)
        assert row(together, "1", variant=f"bot={level}")[1:] == row(alone, "1")[1:]


def test_whatif_follows_the_difference(tmp_path):
    folder = levels_folder(tmp_path, RANDOM, BEST)
    rows = json_of("whatif", "pig", "--change", "head_start=30", "-n", 2000, "--levels", "--rules", folder)["results"]
    rates = {
        each["variant"]: each["estimate"] for each in rows if (each["subject"], each["metric"]) == ("2", "win_rate")
    }
    assert rates["bot=expert"] == pytest.approx(rates["bot=expert;changed"] - rates["bot=expert;base"])
    assert rates["bot=expert"] > 0.1


def test_another_bot_is_refused():
    assert "--levels seats its own bots" in refusal("balance", "pig", "--levels", "--bot", "hold")
    assert "--levels seats its own bots" in refusal("whatif", "pig", "--levels", "--change", "bot=hold")


@pytest.mark.parametrize(
    ("figures", "trend"),
    [
        ([(0.55, 0.01, "stronger"), (0.5, 0.01, "unclear"), (0.45, 0.01, "weaker")], "reverses"),
        ([(0.45, 0.01, "weaker"), (0.44, 0.01, "weaker"), (0.35, 0.01, "weaker")], "grows"),
        ([(0.55, 0.01, "stronger"), (0.55, 0.01, "stronger"), (0.53, 0.1, "unclear")], "unsure"),
        ([(0.5, 0.01, "unclear")] * 3, "absent"),
        ([(0.5, 0.01, "within")] * 3, "within"),
    ],
)
def test_a_wide_interval_is_no_trend_and_a_shortfall_can_grow(figures, trend):
    assert trend_of(claim_of(figures)) == trend


def test_a_trend_that_only_two_neighbouring_levels_bear_out_names_them():
    lower = [(0.55, 0.01, "stronger"), (0.6, 0.01, "stronger")]
    assert only_step(claim_of([*lower, (0.57, 0.05, "stronger")]), 1) == ("casual", "default")
    assert only_step(claim_of([*lower, (0.6, 0.01, "stronger")]), 1) is None


def claim_of(figures):
    rows = [Row("base", "1", "win_rate", rate, rate - arm, rate + arm, 1, verdict) for rate, arm, verdict in figures]
    fair = Reference(0.5, None, {})
    claim = Claim("Seat 1", rows[1], Style.RATE, fair)
    for level, each in zip(LEVELS, rows, strict=True):
        claim.add(level, each, fair)
    return claim
