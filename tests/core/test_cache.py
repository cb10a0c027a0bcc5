import os
import shutil
import subprocess
import sys
import time

import pytest

from sims.core.compile.cache import prune
from tests.support.cli import ROOT, spawn

SOURCE = """
from outside import BONUS, doubled
from sims.core import BaseState, Game, jit, offer

@jit
def setup(state, rules, seating): pass
@jit
def legal_actions(state, rules, moves): offer(moves, 0)
@jit
def apply(state, rules, action): state.over = True
@jit
def report(state, rules, result): result.length = doubled(BONUS)

GAME = Game(state=BaseState, setup=setup, legal_actions=legal_actions, apply=apply, report=report)
"""
OUTSIDE = "from sims.core import jit\nBONUS = {}\n@jit\ndef doubled(n): return {} * n\n"


@pytest.fixture
def start(tmp_path):
    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny" / "game.py").write_text(SOURCE)
    (tmp_path / "outside.py").write_text(OUTSIDE.format(3, 2))
    settings = {
        "PLAYTEST_CACHE_DIR": str(tmp_path / "cache"),
        "PYTHONPATH": str(tmp_path),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    return lambda folder="tiny", **more: spawn("run", tmp_path / folder, "-n", 2, env=os.environ | settings | more)


def outcome(process):
    """The game's length, and whether it compiled."""
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    return int(output.split("A game lasts ")[1].split(".")[0]), "Compiling Tiny" in errors


def test_the_cache_is_used_and_cannot_go_stale(start, tmp_path):
    assert [outcome(start()), outcome(start())] == [(6, True), (6, False)]
    for bonus, factor in ((4, 2), (4, 5)):
        (tmp_path / "outside.py").write_text(OUTSIDE.format(bonus, factor))
        assert outcome(start()) == (bonus * factor, True)


def test_a_comment_or_another_folder_costs_no_compile(start, tmp_path):
    assert outcome(start()) == (6, True)
    moved = shutil.move(tmp_path / "tiny", tmp_path / "elsewhere" / "tiny")
    (moved / "game.py").write_text("# A comment.\n" + SOURCE)
    assert outcome(start(moved)) == (6, False)


def test_a_constant_changed_after_compiling_does_not_reach_the_cache(start, tmp_path):
    """As in a notebook, where the functions that read it stay as they were compiled."""
    script = (
        "import dataclasses, sys, analyzer.testing as t; game = t.find_game(sys.argv[1]); t.play(game, games=1);"
        "game.report.__globals__['BONUS'] = 4; t.play(dataclasses.replace(game), games=1)"
    )
    settings = {"PLAYTEST_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-Bc", script, tmp_path / "tiny"], cwd=ROOT, env=os.environ | settings, check=True)
    (tmp_path / "outside.py").write_text(OUTSIDE.format(4, 2))
    assert outcome(start()) == (8, True)


def test_numbas_switch_for_plain_python_plays_uncompiled(start):
    assert outcome(start(NUMBA_DISABLE_JIT="1")) == (6, False)


def test_of_two_commands_at_once_one_compiles_and_both_answer(start):
    assert sorted(map(outcome, [start(), start()])) == [(6, False), (6, True)]


def test_a_damaged_or_unwritable_cache_only_costs_a_compile(start, tmp_path):
    outcome(start())
    (path,) = (tmp_path / "cache").rglob("program")
    whole = path.read_bytes()
    for damaged in (whole[:100], whole[:1024] + bytes(4096) + whole[5120:]):
        path.write_bytes(damaged)
        assert outcome(start()) == (6, True)
    assert outcome(start(PLAYTEST_CACHE_DIR=str(tmp_path / "outside.py" / "cache"))) == (6, True)


def test_old_folders_are_pruned_and_nothing_else(tmp_path):
    hours = {f"brew-{number:020}": idle for number, idle in enumerate([0.1, *range(2, 16)])} | {
        f"pig-{0:020}": 800,
        "mine": 900,
    }
    for name, idle in hours.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "last-used").touch()
        os.utime(tmp_path / name / "last-used", (0, time.time() - idle * 3600))
    prune(tmp_path / f"brew-{99:020}")
    assert sorted(path.name for path in tmp_path.iterdir()) == [*list(hours)[:12], "mine"]
