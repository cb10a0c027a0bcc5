"""`restrict`, on a game in which farming is essential and waving does nothing."""

import pytest

import analyzer
from tests.support.cli import ROOT, covers, refusal, row

CHANGE = "win_rate_change"


@pytest.fixture(scope="module")
def each_in_turn(planted):
    return analyzer.restrict(planted)


def test_it_finds_the_useless_action_and_the_essential_one(each_in_turn):
    assert each_in_turn.meta["dead"] == ["wave"]
    assert row(each_in_turn, "never:wave", CHANGE).estimate == 0
    assert row(each_in_turn, "never:wave", "chosen").estimate == 6
    farm = row(each_in_turn, "never:farm", CHANGE)
    assert (farm.verdict, farm.high < -0.3) == ("weaker", True)
    assert [concern for concern in each_in_turn.findings if "dead" in concern] == each_in_turn.findings[:1]


def test_an_action_that_the_bot_never_takes_is_not_called_dead(each_in_turn):
    said = " ".join(each_in_turn.findings)
    assert sorted(each_in_turn.meta["unused"]) == ["dig", "fish", "hunt"]
    assert "the bot never chose to" in said
    assert "never a choice to build" in said


def test_dead_needs_an_interval_inside_the_tolerance(planted):
    answer = analyzer.restrict(planted, never="wave", games=40)
    assert answer.meta["dead"] == []
    assert "cannot settle" in answer.findings[0]
    assert analyzer.restrict(planted, never="wave", games=400, tolerance="5%").meta["dead"] == ["wave"]


def test_a_gain_is_reported_as_a_flaw(planted):
    answer = analyzer.restrict(planted, never="fish", always="farm", bot="angler")
    assert [row(answer, subject, CHANGE).verdict for subject in ("never:fish", "always:farm")] == ["stronger"] * 2
    assert "or the bot misjudges it" in answer.findings[0]


@pytest.mark.parametrize("players", [1, 7])
def test_only_the_restricted_seat_loses_its_points(planted, players):
    answer = analyzer.restrict(planted, never="farm+fish", players=players, games=70)
    assert row(answer, "never:farm+fish", "score_change").estimate == -18


def test_a_seat_that_never_holds_in_pig_loses_what_compare_says():
    change = row(analyzer.restrict("pig", never="hold", games=4000), "never:hold", CHANGE)
    rate = row(analyzer.compare("pig", "default:never=hold", "default", games=40_000, seed=1), "default:never=hold")
    assert covers(change, rate.estimate - 0.5)


def test_with_sides_it_shows_which_side_needs_the_action():
    answer = analyzer.restrict(ROOT / "examples" / "lighthouse", games=3000)
    light, dark = (row(answer, "never:hold_back", CHANGE, f"side={side}") for side in ("light", "dark"))
    assert dark.high < -0.05 < light.estimate == 0
    overall, by_side = answer.view.charts
    assert len(overall.labels) == 2
    assert by_side.series["Dark"][0] == dark
    assert answer.findings[1].startswith("The side Dark wins")


def test_an_unknown_kind_is_refused(planted):
    assert "Did you mean farm?" in refusal("restrict", planted, "--never", "form")
