"""`strategies`, on games whose best play is known."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

import analyzer
from analyzer.engine.executor import Executor
from analyzer.experiment.answering import experiment_on
from analyzer.experiment.trials import Trials
from analyzer.inputs.bots import parse_bot
from analyzer.inputs.catalog import find_game
from analyzer.questions.strategies import QUESTION
from analyzer.stats.equilibrium import LeadTable, equilibrium
from analyzer.stats.moments import Moments
from sims.core import BaseBot, Game
from tests.support.cli import covers, row
from tests.support.interrupting import interrupted

SHARE = "equilibrium_share"


def shares(answer):
    return {each.subject: each for each in answer.rows if each.metric == SHARE and each.variant == "base"}


def best(answer, game):
    name = max(shares(answer).values(), key=lambda share: share.estimate).subject
    return name, parse_bot(find_game(game), answer.meta["strategies"][name])


def test_it_finds_a_dominant_strategy_that_no_named_one_is_near_and_saves_it(planted, tmp_path):
    answer = analyzer.strategies(planted, output=tmp_path / "bots.toml")
    name, bot = best(answer, planted)
    assert {"default", "angler"}.isdisjoint(answer.meta["viable"])
    assert bot.weights["mood"] == 3
    assert "chooses to build" in answer.meta["descriptions"][name]
    saved, typed = (analyzer.compare(planted, spec, "default", games=200, rules=tmp_path) for spec in (name, bot.label))
    assert row(saved, name, "score").estimate == row(typed, bot.label, "score").estimate
    assert row(saved, name, "score").estimate - row(saved, "default", "score").estimate == pytest.approx(30 - 18)


def test_it_calls_one_strategy_dominant_only_among_those_tried(planted):
    answer = analyzer.strategies(planted, weight=["farm", "fish", "hunt"], players=3, games=600)
    assert (answer.meta["case"], answer.meta["viable"]) == ("dominant", ["default"])
    assert shares(answer)["default"].estimate == 1
    assert answer.findings[0].startswith("Of the strategies tried")


def test_it_finds_a_third_each_in_a_rock_paper_scissors_economy(planted):
    answer = analyzer.strategies(planted, set="circle=on")
    assert (answer.meta["case"], len(answer.meta["cycles"])) == ("cycle", 1)
    mixed = [share for share in shares(answer).values() if share.estimate]
    assert len(mixed) == 3
    for share in mixed:
        assert covers(share, 1 / 3)
        assert 0 < share.high - share.low < 0.06


def test_a_clear_lead_that_may_be_within_the_tolerance_is_no_dominance(planted):
    options = {"bot": ["default", "angler"], "weight": "mood", "rounds": 0, "games": 400}
    lead = row(analyzer.strategies(planted, **options), "angler", "lead_over_mix")
    assert lead.high < -0.2
    cases = [analyzer.strategies(planted, tolerance=each, **options).meta["case"] for each in (0.1, -lead.estimate)]
    assert cases == ["dominant", "undecided"]


def test_a_strategy_that_pays_only_when_alone_is_viable(planted):
    bots, changes = ["default", "default:hunt=3"], ["prize=6"]
    answer = analyzer.strategies(planted, bot=bots, weight="mood", set=changes, players=4, rounds=0, games=200)
    assert (answer.meta["case"], answer.meta["viable"]) == ("several", bots)
    assert row(answer, bots[1], "lead_over_mix").high < 0 < row(answer, bots[1], "lead_alone").low
    assert answer.findings[0].startswith("It pays to do what the others do not")
    assert "not viable" not in answer.text()


def test_an_action_that_does_nothing_makes_no_second_strategy(planted):
    bots = ["default", "default:wave=-1", "angler"]
    answer = analyzer.strategies(planted, bot=bots, weight="mood", rounds=0, games=600)
    assert (answer.meta["case"], answer.meta["viable"]) == ("dominant", bots[:2])


def test_a_table_of_few_deals_says_how_many_games_it_needs(planted):
    answer = analyzer.strategies(planted, weight="mood", players=6, rounds=0, games=5)
    assert "only 2 deals, as each takes 20 games" in " ".join(answer.findings)
    assert "-n 600" in " ".join(answer.findings)


def test_in_pig_it_goes_from_holding_at_5_to_holding_between_19_and_27():
    answer = analyzer.strategies("pig", bot="hold:at=5", games=20_000)
    _, bot = best(answer, "pig")
    assert 19 <= bot.weights["at"] <= 27
    assert bot.weights["pace"] == bot.weights["race"] == 0
    assert row(answer, "hold:at=5", "lead_over_mix").verdict == "outside"


def test_the_equilibrium_is_beaten_by_nothing():
    rng = np.random.default_rng(0)
    for size in (2, 5, 12):
        table = rng.normal(size=(size, size))
        mix = equilibrium(table - table.T)
        assert mix.sum() == pytest.approx(1)
        assert ((table - table.T) @ mix).max() < 1e-6
    assert equilibrium(np.array([[0, 1, -2], [-1, 0, 3], [2, -3, 0]], float)) == pytest.approx([1 / 2, 1 / 3, 1 / 6])


def drawn_table(rng, leads, deals=200):
    parts = np.rint(1000 * rng.normal(leads, 0.5, (deals, 3)).T).astype(np.int64)
    return LeadTable.of(3, list(itertools.combinations(range(3), 2)), Moments.of(parts[None]), deals, 1000)


def test_a_tie_leaves_the_share_open():
    first, second, third = drawn_table(np.random.default_rng(1), [0, 0.5, 0.5]).shares(0)
    assert (first.low, first.high, second.low, second.high, third.high) == (0, 1, 0, 1, 0)


@pytest.mark.verify
def test_the_interval_of_a_share_covers_the_truth():
    rng, truth = np.random.default_rng(0), [1 / 2, 1 / 3, 1 / 6]
    found = (drawn_table(rng, [0.1, -0.2, 0.3]).shares(seed) for seed in range(100))
    covered = [[share.low <= true <= share.high for share, true in zip(each, truth, strict=True)] for each in found]
    assert 0.9 < np.mean(covered) < 0.99


@pytest.mark.parametrize(("label", "case"), [("base", None), ("against the mix", "undecided")])
def test_ctrl_c_leaves_an_answer_that_claims_nothing_unplayed(planted, tmp_path, label, case):
    options = {"games": 200, "rounds": 1, "output": tmp_path / "bots.toml"}
    answer = interrupted(lambda variant: variant.label == label, analyzer.strategies, planted, **options)
    assert answer.meta["case"] == case
    assert row(answer, "default").estimate > row(answer, "angler").estimate
    assert not [each for each in answer.rows if each.verdict]
    assert "Interrupted" in answer.text()
    assert not (tmp_path / "bots.toml").exists()


def test_robust_would_measure_the_same_finds_again(planted):
    with experiment_on(planted, {"games": 600}) as experiment:
        first = QUESTION.plan(experiment).play()
        again = QUESTION.plan(experiment.varied(["house=0"])).play()
    assert first.meta["strategies"] == again.meta["strategies"]
    assert "default" not in first.meta["viable"]
    assert "default" in again.meta["viable"]


def test_without_weights_it_tries_kinds_of_action_and_without_those_it_says_so(planted):
    aimless = replace(find_game(planted), bot=BaseBot, choose=Game.choose, move_value=None)
    with pytest.raises(analyzer.InputError, match="no other way to play"):
        analyzer.strategies(replace(aimless, action_kinds={}))
    answer = analyzer.strategies(aimless, bot="random", games=300, rounds=1)
    assert any(spec.startswith(("random:never=", "random:always=")) for spec in answer.meta["strategies"].values())


def test_weights_that_break_a_heuristic_only_put_their_bot_last(monkeypatch):
    play = Executor.play

    def fragile(self, variant, seatings):
        if variant.bots[0].weights["at"] == 0:
            raise analyzer.InputError("Pig failed in play: division by zero.")
        return play(self, variant, seatings)

    monkeypatch.setattr(Executor, "play", fragile)
    with experiment_on("pig", {}) as experiment:
        trials = Trials(experiment, experiment.bot("hold"), ["at"], [experiment.bot("hold")])
        weak, broken, strong = trials.score([(4.0,), (0.0,), (20.0,)], 200)
        assert -np.inf == broken < weak < strong
        with pytest.raises(analyzer.InputError, match="division by zero"):
            trials.score([(0.0,)], 200)
