import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import analyzer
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
        "    best = moves.actions[0]\n",
        "    best = moves.actions[0]\n    if top_card(luck(state.chance, 0, 0, 0), rules.tags, "
        "state.places[:20], 0) > 9:\n        return best\n",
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
        "state.points[seat + 1] += rules",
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
