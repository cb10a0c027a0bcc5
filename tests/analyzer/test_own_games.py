import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import analyzer
from analyzer.testing import play
from tests.support.cli import ROOT, invoke, json_of, refusal, row, spawn


def edited(market, tmp_path, old, new):
    folder = shutil.copytree(market, tmp_path / "market")
    source = (folder / "game.py").read_text()
    assert old in source
    (folder / "game.py").write_text(source.replace(old, new, 1))
    return folder


def line_of(folder, text):
    return next(number for number, line in enumerate((folder / "game.py").read_text().splitlines(), 1) if text in line)


def test_from_new_to_a_report(tmp_path):
    folder = tmp_path / "my game"
    assert invoke("new", folder).exit_code == 0
    assert "not an empty folder" in refusal("new", folder)
    own_tests = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"],
        cwd=folder,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )
    assert "2 passed" in own_tests.stdout
    before = analyzer.balance(folder, "seat", games=2000)
    source = folder / "game.py"
    source.write_text(source.read_text().replace("state.coins[seat] = 3 +", "state.coins[seat] = 9 +"))
    after = analyzer.balance(folder, "seat", games=2000)
    assert after.meta["game"] == "my-game"
    assert row(after, "1", "score").low > row(before, "1", "score").high
    analyzer.report(folder, tmp_path / "report", games=100)
    assert "My Game: balance report" in (tmp_path / "report" / "index.html").read_text("utf-8")


PLANTED = {
    "peeking": (
        "    weights = bot.weights\n",
        "    weights = bot.weights\n    if top_card(luck(state.chance, 0, 0, 0), rules.cards.tags, "
        "state.places[:20], 0) > 9:\n        return 0.0\n",
        "peeking: the bot peeks",
    ),
    "endless": ("state.over = True", "state.over = False", "ends: the game does not end"),
    "stuck": (
        "    seat = state.to_move\n",
        "    seat = state.to_move\n    while state.rounds_played == 2:\n        "
        "state.coins[state.points[0] & 3] ^= 1\n",
        "a loop inside one move never stops. Seed 0, game 0, move 5",
    ),
    "out of range": (
        "state.points[seat] += rules",
        "state.points[seat + 5] += rules",
        "an index is out of range. game.py, line",
    ),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_check_names_a_planted_fault_with_its_seed_and_move(fault, market, tmp_path):
    old, new, expected = PLANTED[fault]
    result = invoke("check", edited(market, tmp_path, old, new))
    assert result.exit_code == 1
    assert expected in result.stdout
    assert re.search(r"Seed 0, game \d+, move \d+: playtest replay ", result.stdout)
    assert ("Not run: mend the failure first" in result.stdout) == (fault != "peeking")


GUESSING = """
from sims.core import BaseState, Game, award_highest, below, jit, luck, next_key, offer

class State(BaseState):
    face_down: int
    guess: int

@jit
def setup(state, rules, seating): state.face_down = below(luck(state.chance, 0, 0, 0), 3)
@jit
def legal_actions(state, rules, moves):
    for guess in range(3): offer(moves, guess)
@jit
def apply(state, rules, action): state.guess, state.over = action, True
@jit
def report(state, rules, result):
    result.score[0] = state.guess == state.face_down
    award_highest(result, 2)
@jit
def choose(state, rules, moves, bot): return CHOICE
@jit
def redraw(state, rules, seat, stream):
    REDRAW

GAME = Game(state=State, setup=setup, legal_actions=legal_actions, apply=apply, report=report, choose=choose, MORE)
"""
DEAL_AGAIN = "state.face_down = below(next_key(stream), 3)"


def checked(folder, choice, redraw):
    more = "" if redraw is None else "redraw=redraw"
    source = GUESSING.replace("CHOICE", choice).replace("REDRAW", redraw or "pass").replace("MORE", more)
    (folder / "game.py").write_text(source)
    answer = analyzer.check(folder, games=150)
    return answer, answer.results.set_index("check")


def test_a_check_that_had_nothing_to_test_is_skipped_and_says_why(tmp_path):
    answer, checks = checked(tmp_path, "state.face_down", None)
    assert (answer.meta["passed"], answer.meta["skipped"]) == (True, ["components", "peeking", "narration"])
    assert "has no `redraw`" in checks["why_skipped"]["peeking"]
    assert checks["outcome"]["second choices"] == "warning"
    assert "passes every check" not in " ".join(answer.findings)


@pytest.mark.parametrize(
    ("choice", "redraw", "outcome"),
    [
        ("state.face_down", "pass", "skipped"),
        ("state.face_down", DEAL_AGAIN, "failed"),
        ("moves.actions[0]", DEAL_AGAIN, "passed"),
    ],
)
def test_peeking_is_judged_only_where_something_is_dealt_again(choice, redraw, outcome, tmp_path):
    assert checked(tmp_path, choice, redraw)[1]["outcome"]["peeking"] == outcome


def test_an_error_in_redraw_is_traced_to_its_line_wherever_it_was_compiled(tmp_path):
    for blank_lines in ("", "\n\n    "):
        _, checks = checked(tmp_path, "moves.actions[0]", blank_lines + "raise ValueError('no cards')")
        assert checks["fault"]["peeking"].startswith(f"game.py, line {line_of(tmp_path, 'no cards')} ")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("buys {cards}", "buys {card}", "there is no placeholder {card}. Use one of {n}, {seat}, {cards}"),
        ("buys {cards} for {n}.", "buys {cards}.", "a value for each placeholder, 2 in all, but has 3"),
        ('{n}.", seat, card,', '{n}.", seat, card + 99,', "{cards} has no words for"),
    ],
)
def test_a_tell_that_cannot_be_told_names_its_line(old, new, cause, market, tmp_path):
    folder = edited(market, tmp_path, old, new)
    message = refusal("replay", folder, "--no-compile")
    assert f"game.py, line {line_of(folder, '{seat} buys')} " in message
    assert cause in message


FIRST_RELEASE = {
    ("default",): ([642, 627, 624, 630], [180, 102, 162, 156]),
    ("novice", "grabber"): ([555, 604, 566, 629], [108, 114, 174, 204]),
    ("search:rollouts=16", "random"): ([710, 488, 653, 511], [252, 36, 228, 84]),
}


@pytest.mark.parametrize("bots", FIRST_RELEASE)
def test_a_game_written_for_the_first_release_plays_the_same_games(bots):
    """The scores and wins, by seat, are those that the first release gave."""
    results = play(ROOT / "tests" / "fixtures" / "first-release-game", games=50, bots=bots)
    assert (results["score"].sum(0).tolist(), results["win"].sum(0).tolist()) == FIRST_RELEASE[bots]


@pytest.mark.parametrize(
    ("old", "new", "marker", "hint"),
    [
        ("@jit\ndef gain", "def gain", "gain(state, rules, seating.grant_seat", "Mark a function with @jit"),
        ("state.coins[seat] += rules.wage", "state.coins[seat] += rules.wages", "rules.wages", "Check its spelling"),
        ("    seat = state.to_move\n", "    seat = [state.to_move, 1][0]\n", "seat = [", "cannot make lists"),
        ("TAKE_COINS = MARKET_SLOTS", "TAKE_COINS = MARKET_SLOT", "TAKE_COINS = ", "NameError"),
        ("GRANT_CARD = 1", "GRANT_CARD = = 1", "GRANT_CARD = ", "invalid syntax"),
        ("    rounds_played: int", "    round: int", "class State", "NumPy hides a field"),
    ],
)
def test_an_error_in_the_code_is_boiled_down_to_its_line(old, new, marker, hint, market, tmp_path):
    folder = edited(market, tmp_path, old, new)
    message = refusal("run", folder).splitlines()[-1]
    assert f"game.py, line {line_of(folder, marker)} " in message
    assert hint in message
    assert len(message) < 500


def test_what_does_not_compile_may_still_run_uncompiled(market, tmp_path):
    folder = edited(market, tmp_path, "    seat = state.to_move\n", "    seat = [state.to_move, 1][0]\n")
    assert json_of("run", folder, "--no-compile", "-n", 5)["results"] == json_of("run", market, "-n", 5)["results"]


def test_an_installed_package_adds_a_game(market, tmp_path):
    shutil.copytree(market, tmp_path / "bazaar")
    (tmp_path / "bazaar-1.0.dist-info").mkdir()
    (tmp_path / "bazaar-1.0.dist-info" / "METADATA").write_text("Metadata-Version: 2.1\nName: bazaar\nVersion: 1.0\n")
    (tmp_path / "bazaar-1.0.dist-info" / "entry_points.txt").write_text("[playtest.games]\nbazaar = bazaar.game:GAME\n")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert "bazaar" in spawn("games", env=environment).communicate()[0]
    assert (
        "Bazaar: win rates by seat"
        in spawn("balance", "Bazaar", "-n", 5, "--no-compile", env=environment).communicate()[0]
    )


def test_a_suggested_command_finds_the_folders_game_again(market, tmp_path):
    for answer in (analyzer.export(market, tmp_path / "my rules"), analyzer.show(market)):
        words = shlex.split(answer.findings[0].partition("with: playtest ")[2].replace("NAME", "cards"))
        assert invoke(*words).exit_code == 0


def test_a_study_cannot_name_a_path_to_code(tmp_path, monkeypatch):
    (tmp_path / "trap").mkdir()
    (tmp_path / "trap" / "game.py").write_text("open('sprung', 'w')")
    monkeypatch.chdir(tmp_path)
    for name in ("./trap", "trap", str(tmp_path / "trap")):
        (tmp_path / "study.toml").write_text(f"game = '{name}'\n[[question]]\nask = 'run'")
        assert "A study names an installed game" in refusal("report", "study.toml", "-o", "out")
    assert not (tmp_path / "sprung").exists()
