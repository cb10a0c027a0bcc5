"""A sentence claims only what was played."""

import shlex

import pytest

import analyzer
from analyzer.engine.executor import Executor
from tests.support.cli import json_of, row

STALLED = """
from sims.core import BaseResult, BaseState, Game, award_highest, below, jit, luck, offer

class State(BaseState):
    moves: int

@jit
def legal_actions(state, rules, moves):
    offer(moves, 0)

@jit
def apply(state, rules, action):
    state.moves += 1
    state.over = below(luck(state.chance, 0, 0, 0), 2) < {ending}

@jit
def report(state, rules, result):
    result.score[below(luck(state.chance, 1, 0, 0), 2)] = 1
    award_highest(result, 2)

GAME = Game(state=State, legal_actions=legal_actions, apply=apply, report=report, decision_cap=lambda book: 3)
"""


def fair_game(tmp_path_factory, name, ending):
    folder = tmp_path_factory.mktemp("games") / name
    folder.mkdir()
    (folder / "game.py").write_text(STALLED.format(ending=ending))
    return folder


@pytest.fixture(scope="module")
def endless(tmp_path_factory):
    return fair_game(tmp_path_factory, "endless", 0)


@pytest.fixture(scope="module")
def half_finished(tmp_path_factory):
    return fair_game(tmp_path_factory, "half", 1)


@pytest.fixture
def interrupted(monkeypatch):
    """Asks a question, with Ctrl-C as the given measurement begins."""

    def ask(number, question, *arguments, **options):
        prepare, seen = Executor.prepare, []

        def prepare_or_stop(self, variant, note):
            seen.append(variant)
            if len(seen) == number:
                raise KeyboardInterrupt
            prepare(self, variant, note)

        monkeypatch.setattr(Executor, "prepare", prepare_or_stop)
        with pytest.raises(analyzer.Interrupted) as stopped:
            question(*arguments, **options)
        return " ".join(stopped.value.answer.findings)

    return ask


@pytest.mark.parametrize("played", [1, 2])
def test_an_interrupted_sweep_speaks_of_the_values_played(interrupted, played):
    said = interrupted(played + 1, analyzer.sweep, "pig", "head_start=0..20", games=20_000)
    assert "At every value some" not in said
    assert f"Only {played} of the 21 values" in said


def test_an_interrupted_robust_check_counts_what_it_left_out(interrupted):
    said = interrupted(3, analyzer.balance, "pig", games=20_000, robust=True)
    assert "under every reading" not in said
    assert "holds under the 1 tried, of" in said


def test_an_interrupted_impact_speaks_of_the_rows_weighed(interrupted, market):
    said = interrupted(5, analyzer.impact, market, games=8)
    assert "any one of the cards" not in said
    assert "Only 2 of the 24 cards were weighed." in said


def test_teams_that_were_not_played_again_are_said_to_be_unconfirmed(interrupted):
    assert "were not played again" in interrupted(2, analyzer.balance, "heroes", "team", games=150)


@pytest.mark.parametrize(
    "command",
    [
        "balance",
        "run",
        "balance --tolerance 2%",
        "compare default random",
        "compare default random random",
        "sweep --vary bot=default,random",
        "whatif --change bot=random --tolerance 2%",
        "ladder --rollouts 0",
    ],
)
def test_with_no_game_finished_nothing_is_judged(endless, command):
    question, *words = command.split()
    document = json_of(question, endless, *words, "-n", 4000)
    assert {each["verdict"] for each in document["results"]} == {None}
    assert document["findings"][0].startswith("No game finished")
    assert not any("fair share," in line or "clearly" in line for line in document["findings"])


def test_a_report_on_games_that_never_finish_recommends_nothing(endless, tmp_path):
    findings = analyzer.report(endless, tmp_path, games=4000).findings
    assert findings[0].startswith("Nothing yet. Balance cannot be judged")


def test_a_team_that_never_wins_is_not_called_balanced(tmp_path):
    options = {"set": "max_turns=1", "games": 20_000}
    answer = analyzer.balance("heroes", "pet", tolerance="2%", **options)
    assert set(answer.results.verdict.dropna()) == set()
    (tmp_path / "study.toml").write_text('[[question]]\nask = "balance"')
    assert "No change" not in " ".join(analyzer.report("heroes", tmp_path, tmp_path / "study.toml", **options).findings)


@pytest.mark.parametrize(("tolerance", "verdict"), [(None, "unclear"), ("4%", "within")])
def test_a_fair_share_is_a_share_of_the_games_that_were_won(half_finished, tolerance, verdict):
    answer = analyzer.balance(half_finished, games=20_000, tolerance=tolerance)
    assert [row(answer, seat).verdict for seat in "12"] == [verdict] * 2
    assert row(answer, "1").estimate == pytest.approx(0.25, abs=0.02)
    duel = analyzer.compare(half_finished, "default", "random", "random", games=6000)
    assert set(duel.results.verdict.dropna()) == {"unclear"}


def test_rebalance_does_not_reach_a_target_by_leaving_games_unfinished():
    answer = analyzer.rebalance("heroes", "max_turns=1..40", target="20%", set="difficulty=easy", games=1000)
    assert not answer.meta["confirmed"]
    again = analyzer.run("heroes", set={"difficulty": "easy", **answer.meta["proposal"]}, games=1000)
    assert again.meta["unfinished"] < 100
    assert "left games unfinished" in " ".join(answer.findings)


def test_a_sweep_by_a_role_charts_and_judges_every_one():
    answer = analyzer.sweep("heroes", "difficulty=medium,hard", by="pet", games=6000)
    pets = ["cat", "fox", "horse", "llama", "panda", "wolf"]
    assert sorted(line.split()[0].lower() for line in answer.findings if " adds from " in line) == pets
    assert sorted(map(str.lower, answer.view.charts[1].series)) == pets
    assert " *" in answer.text()


def test_a_sweep_among_rivals_marks_every_seat():
    lines = analyzer.sweep("pig", "head_start=40,60", players=3, games=3000).text().splitlines()
    assert [line.count("*") for line in lines if line.startswith("head_start=")] == [3, 3]


def test_whatif_names_a_role_that_was_added_or_removed(tmp_path):
    analyzer.export("heroes", tmp_path)
    sheet = tmp_path / "pets.csv"
    sheet.write_text(sheet.read_text("utf-8-sig").replace("\nwolf,", "\nparrot,"))
    said = " ".join(analyzer.whatif("heroes", against=tmp_path, by="pet", games=300).findings).lower()
    assert "parrot is new, and wins" in said
    assert "wolf is gone; it won" in said


def test_a_change_is_said_to_rise_or_fall_and_keeps_its_verdict_in_files():
    answer = analyzer.whatif("pig", "head_start=20", games=2000, robust=True)
    assert row(answer, "1", variant="difference").verdict == "weaker"
    assert [line.split()[-1] for line in answer.text().splitlines() if line.startswith(("Seat 1", "Seat 2"))][:2] == [
        "fell",
        "rose",
    ]
    assert any(line.startswith("Seat 1's win rate fell: this holds") for line in answer.findings)
    assert "  fell" in " ".join(text.get_text() for text in answer.plot().axes[1].texts)


def test_a_change_that_changes_nothing_saves_no_games(market):
    for answer in (
        analyzer.whatif("pig", "goal=100", games=500),
        analyzer.whatif(market, "cards.mill.name=X", games=500),
    ):
        assert answer.meta["games_saved"] == 0
        assert not any("Pairing" in line for line in answer.findings)


def test_an_interval_inside_the_tolerance_that_is_undecided_says_why():
    plain = analyzer.balance("pig", players=4, set="head_start=4", games=300, bot="random")
    reach = max(abs(end - 0.25) for seat in "1234" for end in row(plain, seat)[4:6])
    nearest = min(max(abs(end - 0.25) for end in row(plain, seat)[4:6]) for seat in "1234")
    answer = analyzer.balance("pig", players=4, set="head_start=4", games=300, bot="random", tolerance=nearest + 1e-4)
    assert nearest < reach
    assert {row(answer, seat).verdict for seat in "1234"} == {"undecided"}
    assert any(line.startswith("The interval lies inside the tolerance, but only just") for line in answer.findings)


def test_random_play_is_called_that():
    assert "default:slip=1 (random play)" in analyzer.balance("pig", bot="default:slip=1", games=100).view.details
    assert "random" not in analyzer.balance("pig", games=100).text()


def suggested(findings):
    (line,) = (each for each in findings if "squeezed" in each)
    return shlex.split(line.partition("playtest ")[2])


def test_at_the_ceiling_a_question_prints_a_command_that_leaves_room():
    easy = {"set": ["difficulty=easy", "actions_per_turn=4"], "games": 2000}
    words = suggested(analyzer.balance("heroes", "pet", **easy).findings)
    assert words[:4] == ["balance", "heroes-of-the-village", "--by", "pet"]
    assert "difficulty=hard" in words
    assert "difficulty=easy" not in words
    assert json_of(*words)["meta"]["games"] == 2000


def test_where_the_question_sets_the_difficulty_itself_the_command_lowers_the_skill():
    words = suggested(analyzer.sweep("heroes", {"difficulty": ["easy"]}, set="actions_per_turn=4", games=500).findings)
    assert words[-2:] == ["--bot", "default:skill=0.5"]
    assert json_of(*words)["meta"]["bots"] == ["default:skill=0.5"]


def test_at_the_floor_the_command_is_for_an_easier_game():
    assert "difficulty=easy" in suggested(
        analyzer.run("heroes", bot="random", set="difficulty=hard", games=500).findings
    )


def test_between_floor_and_ceiling_nothing_is_squeezed():
    assert "squeezed" not in analyzer.balance("heroes", "pet", games=500).text()
