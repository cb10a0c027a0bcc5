"""Cooperative analysis, on Heroes of the Village, checked against counts from the saved games."""

import pytest

import analyzer
from analyzer.experiment.answering import experiment_on
from analyzer.inputs.ranges import read_variations
from analyzer.questions.rebalance.parameters import parameters_of
from tests.support.cli import row

HARD = {"set": "difficulty=hard"}


def games_of(folder, variant="base"):
    return analyzer.load(folder).query(f"seat == 1 and variant == '{variant}'")


def test_a_pets_effect_is_teams_with_it_minus_teams_without(tmp_path):
    answer = analyzer.balance("heroes", "pet", games=3000, save=tmp_path, **HARD)
    games = games_of(tmp_path)
    for pet in ("fox", "cat"):
        holds = games.team.str.contains(pet)
        assert row(answer, pet).estimate == pytest.approx(games[holds].win.mean())
        assert row(answer, pet).games == holds.sum()
        assert row(answer, pet, "win_rate_effect").estimate == pytest.approx(
            games[holds].win.mean() - games[~holds].win.mean()
        )
    assert row(answer, "fox", "win_rate_effect").verdict == "stronger"
    assert "score" not in set(answer.results.metric)


def test_with_and_without_hold_in_every_deal(tmp_path):
    answer = analyzer.balance("heroes", "pet", games=200, players=3, with_="WOLF", without=["fox"], save=tmp_path)
    teams = games_of(tmp_path).team
    assert teams.str.contains("wolf").all()
    assert not teams.str.contains("fox").any()
    assert set(answer.results.query("metric == 'win_rate_effect'").subject) == {"cat", "horse", "llama", "panda"}


def test_the_best_and_worst_teams_are_measured_again_on_fresh_deals(tmp_path):
    answer = analyzer.balance("heroes", "team", games=6000, save=tmp_path, **HARD)
    first, again = games_of(tmp_path), games_of(tmp_path, "retest")
    assert first.groupby("team").size().tolist() == [400] * 15
    assert set(again.team) == {*answer.meta["best"], *answer.meta["worst"]}
    best, worst = answer.meta["best"][0], answer.meta["worst"][0]
    assert best == "+".join(sorted(best.split("+")))
    mine = first.team == best
    assert row(answer, best, "win_rate_effect").estimate == pytest.approx(
        first[mine].win.mean() - first[~mine].win.mean()
    )
    assert row(answer, best, variant="retest").estimate == pytest.approx(again[again.team == best].win.mean())
    assert row(answer, best, variant="retest").low > row(answer, worst, variant="retest").high
    lengths = [games[games.team == best].decisions.tolist()[:50] for games in (first, again)]
    assert lengths[0] != lengths[1]


def test_one_bot_teams_play_the_same_deals():
    answer = analyzer.compare("heroes", "novice", "default", games=2000, **HARD)
    alone = {bot: row(analyzer.run("heroes", bot=bot, games=1000, **HARD), "team") for bot in ("novice", "default")}
    assert all(row(answer, bot)[3:7] == alone[bot][3:7] for bot in alone)
    assert (row(answer, "default").verdict, row(answer, "novice").verdict) == ("stronger", "weaker")
    assert row(answer, "default vs novice", "win_rate_lead").estimate == pytest.approx(
        alone["default"].estimate - alone["novice"].estimate
    )


def test_only_the_bot_that_beats_all_others_is_stronger():
    answer = analyzer.compare("heroes", "default", "novice", "random", games=900)
    assert [row(answer, bot).verdict for bot in ("default", "novice", "random")] == ["stronger", "weaker", "weaker"]


def test_an_ability_is_weighed_in_teams_that_hold_its_owner(tmp_path):
    answer = analyzer.impact("heroes", games=1500, save=tmp_path, **HARD)
    granted, blank = games_of(tmp_path, "with:fox"), games_of(tmp_path, "blank:fox")
    assert granted.team.str.contains("fox").all()
    assert granted.team.tolist() == blank.team.tolist()
    assert row(answer, "fox", "win_rate_change").estimate == pytest.approx(granted.win.mean() - blank.win.mean())
    assert row(answer, "fox", "win_rate_change").verdict == "stronger"


def test_changing_a_pet_that_is_never_dealt_changes_exactly_nothing():
    answer = analyzer.whatif("heroes", "pets.fox.off_site_keeps=0", without="fox", games=500)
    assert (answer.results.query("variant == 'difference'").estimate == 0).all()
    assert answer.meta["changes"]


def test_rebalance_leaves_out_a_pet_that_is_never_dealt():
    with experiment_on("heroes", {"without": "fox"}) as experiment:
        keys = [parameter.key for parameter in parameters_of(experiment, read_variations("pets.all.extra_tiles=0..1"))]
    assert sorted(keys) == [f"pets.{pet}.extra_tiles" for pet in ("cat", "horse", "llama", "panda", "wolf")]


def test_rebalance_reaches_a_target():
    hard = row(analyzer.run("heroes", games=20_000, **HARD), "team").estimate
    answer = analyzer.rebalance("heroes", "difficulty=easy,medium,hard", target=round(hard, 2), games=20_000)
    assert (answer.meta["proposal"], answer.meta["confirmed"]) == ({"difficulty": "hard"}, True)


def test_robust_tries_each_reading_that_the_user_has_not_settled():
    tried = analyzer.run("heroes", games=50, robust=True).meta["robust"]["tried"]
    assert {"inventory=3", "bot=novice"} <= set(tried)
    assert "inventory=3" not in analyzer.run("heroes", games=50, robust=True, set="inventory=5").meta["robust"]["tried"]
