"""Each question, on Pig and on the scaffolded game."""

import tomllib
import tracemalloc

import pandas as pd
import pytest
from numba.core import event

import analyzer
from tests.support.cli import covers, row


def test_an_answer_has_the_promised_shape():
    answer = analyzer.run("PIG", games=1001, seed=3, players=3)
    assert list(answer.results.columns) == [
        "variant",
        "subject",
        "metric",
        "estimate",
        "low",
        "high",
        "games",
        "verdict",
    ]
    expected = {"format": 1, "game": "pig", "players": 3, "seed": 3, "games": 1001, "deals": 1001, "unfinished": 0}
    assert answer.meta.items() >= (expected | {"bots": ["default"], "stand_ins": []}).items()
    assert {"win_rate", "score", "length", "decisions", "busts", "margin", "score_p50"} <= set(answer.results.metric)
    assert answer.results.query("metric == 'win_rate'").estimate.sum() == pytest.approx(1)


def test_run_agrees_with_a_count_from_the_saved_games(market, tmp_path):
    answer = analyzer.run(market, games=500, save=tmp_path / "run")
    games = pd.read_parquet(tmp_path / "run")
    for seat, played in games.groupby("seat"):
        assert row(answer, str(seat)).estimate == pytest.approx(played.win.mean())
        assert row(answer, str(seat), "score").estimate == pytest.approx(played.score.mean())
    top = games.groupby("index").score.apply(lambda scores: scores.nlargest(2).diff().iloc[1])
    assert row(answer, "all", "margin").estimate == pytest.approx(-top.mean())
    assert row(answer, "all", "income").estimate == pytest.approx(games.income.mean())
    assert row(answer, "all", "score_p75").estimate == games.score.quantile(0.75, interpolation="lower")


def test_several_bots_are_seated_in_order():
    answer = analyzer.run("pig", bot=["random", "default", "random"], games=300)
    assert answer.meta["players"] == 3
    assert row(answer, "2").estimate > 0.7


def test_compare_counts_wins_for_each_seat_held():
    answer = analyzer.compare("pig", "default", "hold:at=0", players=4, games=100)
    assert answer.meta["games"] == 102
    assert (row(answer, "default").estimate, row(answer, "default").games) == (0.5, 102)


def test_a_bot_against_itself_is_exactly_even():
    answer = analyzer.compare("pig", "hold", "hold", games=200)
    assert [row(answer, name)[3::4] for name in ("hold", "hold#2")] == [(0.5, "unclear")] * 2


def test_three_bots_meet_each_against_each():
    answer = analyzer.compare("pig", "default", "novice", "random", games=3000)
    pair = analyzer.compare("pig", "novice", "random", games=1000)
    assert row(answer, "novice vs random", "win_rate_vs").estimate == row(pair, "novice").estimate
    assert row(answer, "random vs default", "win_rate_vs").verdict == "weaker"
    assert "no cycle" in answer.findings[-1]


def test_a_change_that_touches_nothing_in_play_makes_exactly_no_difference(market):
    answer = analyzer.whatif(market, "cards.mill.name=Windmill", games=300)
    differences = answer.results.query("variant == 'difference'")
    assert len(differences) > 8
    assert (differences.estimate == 0).all()
    assert (differences.high > 0).all()
    assert answer.meta["changes"] == {"cards.mill.name": {"base": "Mill", "changed": "Windmill"}}


def test_whatif_is_the_two_runs_and_their_difference():
    answer = analyzer.whatif("pig", {"head_start": 10}, games=4000)
    base, changed = (row(analyzer.run("pig", games=4000, set=f"head_start={start}"), "1") for start in (0, 10))
    assert row(answer, "1")[3:7] == base[3:7]
    assert row(answer, "1", variant="changed")[3:7] == changed[3:7]
    difference = row(answer, "1", variant="difference")
    assert (difference.estimate, difference.verdict) == (pytest.approx(changed.estimate - base.estimate), "weaker")
    assert answer.meta["games_saved"] > 8000


def test_precision_plays_until_it_is_met_and_says_so_if_the_cap_comes_first():
    found = row(analyzer.balance("pig", precision="0.5%"), "1")
    assert 0.0035 < found.high - found.estimate <= 0.005
    assert analyzer.balance("pig", precision=0.005).rows == analyzer.balance("pig", precision="0.5%").rows
    capped = analyzer.balance("pig", precision="0.5%", games=1000)
    assert capped.meta["games"] == 1000
    assert "short of the ±0.50 percentage points" in capped.findings[-1]


@pytest.mark.parametrize(
    ("start", "games", "verdict"), [(0, 20_000, "outside"), (5, 20_000, "within"), (5, 200, "undecided")]
)
def test_a_tolerance_changes_the_verdicts(start, games, verdict):
    assert row(analyzer.balance("pig", set=f"head_start={start}", games=games, tolerance="2%"), "1").verdict == verdict


def test_a_sweep_names_its_variants_and_each_is_that_run():
    answer = analyzer.sweep("pig", ["goal=20..60:20", "bot=hold:at=10,pace=0,random"], games=300)
    labels = [f"goal={goal};bot={bot}" for goal in (20, 40, 60) for bot in ("hold:at=10,pace=0", "random")]
    assert list(answer.results.variant.unique()) == labels
    alone = analyzer.run("pig", set="goal=40", bot="random", games=300)
    assert row(answer, "1", variant="goal=40;bot=random")[3:7] == row(alone, "1")[3:7]


def test_a_sweep_over_players_judges_each_by_its_own_fair_share():
    answer = analyzer.sweep("pig", {"players": [2, 4]}, games=20_000)
    assert row(answer, "1", variant="players=4").verdict == "stronger"
    assert row(answer, "1", variant="players=4").estimate < 0.3


def test_a_sweep_of_100_variants_compiles_nothing_and_needs_no_more_memory_than_one_of_10():
    def peak(count):
        tracemalloc.start()
        try:
            answer = analyzer.sweep("pig", f"goal=1..{count}", games=20_000, jobs=1, bot="hold:at=1000")
            assert answer.results.variant.nunique() == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(10)
    with event.install_recorder("numba:compile") as compiled:
        few, many = peak(10), peak(100)
    assert compiled.buffer == []
    assert many < 1.2 * few


def test_the_tiebreak_agrees_with_a_count_from_final_scores(market, tmp_path):
    answer = analyzer.tiebreak(market, games=3000, players=3, save=tmp_path / "run")
    games = pd.read_parquet(tmp_path / "run")
    games["top"] = games.score == games.groupby("index").score.transform("max")
    games["level"] = games.groupby("index").top.transform("sum")
    assert row(answer, "all", "tie_rate").estimate == pytest.approx((games.level > 1).mean())
    for seat, played in games.groupby("seat"):
        effect = (played.win - played.top / played.level).mean()
        assert row(answer, str(seat), "tiebreak_effect").estimate == pytest.approx(effect)


def test_impact_finds_what_a_card_gives(market):
    answer = analyzer.impact(market, games=400, set=["cards.cart.points=0", "cards.cart.income=0"])
    assert row(answer, "palace", "score_change").estimate == 11
    assert row(answer, "palace", "win_rate_change").verdict == "stronger"
    assert row(answer, "palace", "win_rate_blank").estimate == 0.25
    assert row(answer, "cart", "win_rate_change").estimate == 0
    assert row(answer, "palace", "used").estimate == 1
    assert 0 < row(answer, "palace", "taken").estimate < row(answer, "palace", "offered").estimate < 1


def test_robust_says_where_a_verdict_flips():
    answer = analyzer.balance("pig", set="head_start=3", games=40_000, robust=True)
    assert answer.meta["robust"]["tried"] == ["bot=novice", "bot=casual", "bot=expert", "bot=hold"]
    novice = row(analyzer.balance("pig", set="head_start=3", games=40_000, bot="novice"), "1")
    assert row(answer, "1", variant="robust:bot=novice")[3:] == novice[3:]
    assert (row(answer, "1").verdict, novice.verdict) == ("stronger", "unclear")
    assert answer.meta["robust"]["flips"][0]["under"] == {"bot=novice": "unclear"}
    assert any(
        line.startswith("Seat 1 is stronger: this flips to unclear under bot=novice") for line in answer.findings
    )
    assert (
        "holds under every reading and bot (4 tried)" in analyzer.balance("pig", games=20_000, robust=True).findings[-1]
    )


def test_tune_improves_several_weights_and_writes_a_strategy_that_plays(market, tmp_path):
    analyzer.export(market, tmp_path)
    bot = "default:coin=1.2,income=0.1"
    answer = analyzer.tune(market, bot, games=3000, players=2, name="keen", output=tmp_path / "bots.toml")
    assert row(answer, "tuned", "win_rate_gain").verdict == "stronger"
    assert set(tomllib.loads((tmp_path / "bots.toml").read_text())) == {"default", "grabber", "keen"}
    assert (
        row(analyzer.compare(market, "keen", bot, rules=tmp_path, games=2000, players=2), "keen").verdict == "stronger"
    )
    with pytest.raises(analyzer.InputError, match="already has a strategy called keen"):
        analyzer.tune(market, bot, name="keen", output=tmp_path / "bots.toml")


def test_tune_updates_a_strategy_in_place_only_for_a_confirmed_gain(tmp_path):
    path = tmp_path / "bots.toml"
    path.write_text("# Mine.\n[Hold]\nAt = 10  # too timid\n\n[steady]\nat = 25\npace = 0\nrace = 0\n")
    options = {"opponent": "hold:at=20", "weight": "at", "update": path}
    with pytest.raises(analyzer.InputError, match="gives hold another At than the one in play"):
        analyzer.tune("pig", "hold", **options)
    with pytest.raises(analyzer.InputError, match="has no strategy called default"):
        analyzer.tune("pig", "default", rules=tmp_path, **options)
    before = path.read_text()
    assert not analyzer.tune("pig", "steady", rules=tmp_path, **options).meta["confirmed"]
    assert path.read_text() == before
    assert analyzer.tune("pig", "hold", rules=tmp_path, **options).meta["confirmed"]
    assert path.read_text() == before.replace("At = 10", "At = 25")


def test_rebalance_picks_among_many_numbers_and_its_proposal_holds_up(market):
    answer = analyzer.rebalance(market, ["cards.all.cost=-1..+1", "late_coins=0..2"], by="seat", games=20_000)
    assert 1 <= len(answer.meta["proposal"]) <= 8
    again = analyzer.balance(market, set=answer.meta["proposal"], games=40_000, seed=1, tolerance="2%")
    assert {row(again, seat).verdict for seat in "1234"} == {"within"}


def test_rebalance_says_when_nothing_in_range_will_do():
    answer = analyzer.rebalance("pig", "head_start=0..1", games=40_000, tolerance="1%")
    assert (answer.meta["proposal"], answer.meta["confirmed"]) == ({"head_start": 1}, False)
    assert answer.findings[0].startswith("Nothing was found in range with which every seat is fair to within")
    assert answer.findings[1].endswith(": 1, not 0.")


def test_rebalance_passes_over_values_that_do_not_go_together():
    answer = analyzer.rebalance("pig", ["head_start=5", "goal=30"], set="head_start=40", games=20_000)
    assert answer.meta["proposal"] == {"head_start": 5}


def test_rebalance_leaves_a_fair_game_alone():
    answer = analyzer.rebalance("pig", "head_start=-3..+3", set="head_start=5", games=20_000)
    assert (answer.meta["proposal"], answer.meta["confirmed"]) == ({}, True)


def test_replay_tells_the_game_that_the_run_played(tmp_path):
    analyzer.run("pig", games=8, seed=5, players=3, save=tmp_path / "run")
    stored = pd.read_parquet(tmp_path / "run").query("index == 6")
    for answer in (analyzer.replay("pig", 6, seed=5, players=3), analyzer.replay(from_=tmp_path / "run", index=6)):
        told = answer.to_dict()
        assert [(seat["score"], seat["win"]) for seat in told["final"]] == list(
            zip(stored.score, stored.win, strict=True)
        )
        assert len(told["events"]) == stored.decisions.iloc[0]
        assert "results" not in told


def test_overrules_finds_what_a_timid_bot_gets_wrong():
    answer = analyzer.overrules("pig", bot="search:guide=hold,at=6", games=30)
    gains = answer.results.query("metric == 'gain'")
    rolling = gains[gains.subject.str.startswith("rolls")]
    assert rolling.estimate.sum() > 0.05
    assert rolling.estimate.sum() > 0.8 * gains.estimate.sum()


def test_the_ladder_rises():
    answer = analyzer.ladder("pig", [20], games=300)
    assert row(answer, "random").high < row(answer, "novice").low < row(answer, "novice").high < 0.5
    assert covers(row(answer, "search:rollouts=20"), 0.5)


def test_bench_reports_both_rates():
    answer = analyzer.bench("pig", games=5000, jobs=2)
    per_game = row(answer, "pig", "decisions_per_second").estimate / row(answer, "pig", "games_per_second").estimate
    assert per_game == pytest.approx(row(analyzer.run("pig", games=5000), "all", "decisions").estimate, rel=0.05)


def test_uncompiled_play_gives_the_same_answer():
    assert analyzer.run("pig", games=30, no_compile=True).to_dict() == analyzer.run("pig", games=30).to_dict()
