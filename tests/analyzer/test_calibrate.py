"""`calibrate`, on plays that the simulation made under known rules, and on known facts."""

import numpy as np
import pytest

import analyzer
from analyzer.engine.runner import Runner
from analyzer.inputs.facts import Fact
from analyzer.questions.calibrate import known_facts
from analyzer.questions.calibrate.comparison import agreement, compare
from analyzer.questions.calibrate.figures import Statistic
from analyzer.stats.calibration import deviation_values, mean_gap, rate_gap
from tests.support.cli import json_of, refusal, row


def sheet(folder, game, plays, **options):
    """A score sheet of simulated games, on deals that `calibrate` does not play."""
    analyzer.run(game, games=plays, seed=1, save=folder / "run", **options)
    table = analyzer.load(folder / "run").rename(columns={"index": "game", "length": "turns"})
    table["won"], table["player"] = np.where(table.win > 0, "yes", "no"), "Secret" + table.seat.astype(str)
    columns = ["game", "player", "seat", "score", "won", "turns", "pet"]
    table[[each for each in columns if each in table]].to_csv(folder / "plays.csv", index=False)
    return folder / "plays.csv"


@pytest.fixture(scope="module")
def house_rules(tmp_path_factory):
    return sheet(tmp_path_factory.mktemp("plays"), "pig", 200, bot="default:skill=0.6", set="goal=80")


def test_a_hidden_skill_and_rule_are_recovered(house_rules):
    answer = analyzer.calibrate("pig", house_rules, "goal=60..100:10", games=1500)
    low, high = answer.meta["fitted_intervals"]["skill"]
    assert 0.3 < low <= 0.6 <= high < 0.9
    assert (answer.meta["fitted"]["goal"], answer.meta["fitted_intervals"]["goal"]) == (80, [80, 80])
    assert (answer.meta["agrees"], answer.meta["fit"]) == (False, {"matches": True, "unknown": []})
    assert row(answer, "all", "winning_score", "difference").verdict == "stronger"
    assert f"--bot default:skill={answer.meta['fitted']['skill']} --set goal=80" in answer.text()
    assert "Secret" not in answer.text() + answer.text("json")
    assert len(answer.plot().axes) == 4


def test_a_fit_that_cannot_match_says_so(house_rules):
    answer = analyzer.calibrate("pig", house_rules, "goal=100,110", games=400)
    assert not answer.meta["fit"]["matches"]
    assert "Even the best fit disagrees" in answer.text()
    assert "widen --vary" in answer.text()


def test_plays_from_the_same_rules_agree_at_any_number_of_threads(tmp_path):
    plays = sheet(tmp_path, "pig", 200)
    one, two = (analyzer.calibrate("pig", plays, games=1000, jobs=jobs).to_dict() for jobs in (1, 2))
    assert one == two
    assert one["meta"]["agrees"] is True
    assert one["meta"]["fitted_intervals"]["skill"][1] == 1


def test_six_plays_cannot_tell_however_far_off_they_are(tmp_path):
    answer = analyzer.calibrate("pig", sheet(tmp_path, "pig", 6, set="goal=20"), games=200)
    assert (answer.meta["agrees"], answer.meta["fitted"]) == (None, {"skill": None})
    assert "cannot tell" in answer.findings[0]
    assert "--bot" not in answer.text()


def test_a_team_is_compared_as_one_and_a_rule_with_no_effect_is_not_pinned_down(tmp_path):
    plays = sheet(tmp_path, "heroes", 40)
    answer = analyzer.calibrate("heroes", plays, "max_turns=199,200", games=100)
    assert row(answer, "team", variant="observed").games == 40
    assert "max_turns" in answer.meta["fit"]["unknown"]
    assert "score" not in set(answer.results.metric)


def test_an_untidy_sheet_gives_each_figure_that_it_can(tmp_path):
    plays = tmp_path / "plays.csv"
    plays.write_text("Game,Seat,Score\n1,1,104\n1,2,60\n2,,90+10\n2,,80\n3,1,100\n3,2,5\n3,3,7\n4,1,\n4,2,gave up\n")
    answer = json_of("calibrate", "pig", "--plays", plays, "-n", 50)
    assert answer["meta"]["plays"] == {"used": 2, "left_out": {"no result": 1, "another player count": 1}}
    seen = {(each["subject"], each["metric"]): each for each in answer["results"] if each["variant"] == "observed"}
    assert (seen["all", "score"]["estimate"], seen["all", "winning_score"]["estimate"]) == (86, 102)
    assert (seen["1", "win_rate"]["games"], ("all", "length") in seen) == (1, False)
    assert "It has 2 with 2 and 1 with 3" in refusal("calibrate", "pig", "--plays", plays, "--players", 4)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--vary", "goal=1..101"], "the limit is 100"),
        (["--vary", "goal=80"], "nothing to fit"),
        (["--vary", "skill=0..1"], "always fitted"),
        (["--vary", "gaol=80,90"], "Did you mean goal?"),
        (["-n", 10**6], "at most 250,000"),
    ],
)
def test_bad_input_is_refused(house_rules, words, cause):
    assert cause in refusal("calibrate", "pig", "--plays", house_rules, *words)


def test_a_random_bot_has_no_skill_to_fit(house_rules):
    answer = analyzer.calibrate("pig", house_rules, bot="random", games=50)
    assert answer.meta["fitted"] == {}
    assert "no skill to fit" in answer.text()


def test_ctrl_c_during_the_fit_keeps_the_comparison(house_rules, monkeypatch):
    prepare = Runner.prepare

    def until_the_fit(runner, variant):
        if variant.label == "fitted":
            raise KeyboardInterrupt
        prepare(runner, variant)

    monkeypatch.setattr(Runner, "prepare", until_the_fit)
    with pytest.raises(analyzer.Interrupted) as caught:
        analyzer.calibrate("pig", house_rules, games=200)
    assert (caught.value.answer.meta["agrees"], caught.value.answer.meta["fitted"]) == (False, {"skill": None})


@pytest.mark.parametrize("plays", [10, 30, 200])
def test_false_alarms_are_rare_on_skewed_scores_and_rare_wins(plays):
    generator = np.random.default_rng(0)

    def figures(count):
        scores = generator.exponential(20, (count, 1))
        return {
            Statistic("all", "score", "", ""): scores[:, 0],
            Statistic("all", "score_sd", "", ""): deviation_values(scores),
            Statistic("1", "win_rate", "", ""): (generator.random(count) < 0.03).astype(float),
        }

    words = ([each.word for each in compare(figures(plays), figures(4000))] for _ in range(150))
    assert sum(agreement(each) is False for each in words) <= 15


def test_a_set_number_of_rounds_is_no_evidence_of_agreement():
    length = Statistic("all", "length", "", "")
    for rounds, expected in ((8.0, None), (9.0, False)):
        (found,) = compare({length: np.full(12, rounds)}, {length: np.full(100, 8.0)})
        assert agreement([found.word]) is expected


def test_the_tests_give_exact_values():
    assert rate_gap(np.ones(10), np.arange(200_000) % 2.0).p_value == pytest.approx(2 / 2**10, rel=0.01)
    assert mean_gap(np.full(10, 8.0), np.full(100, 8.0)).is_close
    assert deviation_values(np.array([[1.0], [3.0], [8.0]])).mean() == pytest.approx(13**0.5)


def test_each_fact_is_checked_in_its_own_setting(monkeypatch):
    told = {"about": "A figure", "source": "A review", "metric": "winning_score"}
    facts = [
        Fact(**told, low=100.0, high=110.0),
        Fact(**told, low=100.0, players=3, set=["goal=50"], anecdote=True),
        Fact(**told | {"metric": "win_rate"}, low=0.5),
    ]
    monkeypatch.setattr(known_facts, "facts_of", lambda _game: facts)
    answer = analyzer.calibrate("pig", games=300)
    assert [each["status"] for each in answer.meta["facts"]] == ["met", "not met", "skipped"]
    assert row(answer, "all", "winning_score", "players=3;goal=50").verdict == "weaker"
    assert answer.meta["agrees"] is False
    assert all(words in answer.text() for words in ("(an anecdote)", "Source: A review.", "no evidence"))


def test_without_facts_or_plays_the_check_is_skipped():
    answer = json_of("calibrate", "pig")
    assert (answer["meta"]["agrees"], answer["results"]) == (None, [])
    assert "skipped" in answer["findings"][0]
    assert "needs --plays" in refusal("calibrate", "pig", "--vary", "goal=1,2")
