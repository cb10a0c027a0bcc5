"""A game has one identity, which follows what it reads on import and nothing else in its folder."""

import os
import shutil
import subprocess
import sys

import pytest

import analyzer
from analyzer.inputs.catalog import find_game, installed_names
from analyzer.inputs.game_identity import game_hash
from tests.support.cli import ROOT, refusal, row
from tests.support.configured_game import configured_game

PLAIN = {"games": 4, "no_compile": True}


def test_each_call_in_one_process_plays_the_folder_as_it_is_now(tmp_path):
    for winner, points in ((1, 1), (2, 1), (2, 5)):
        answer = analyzer.run(configured_game(tmp_path, winner, points), **PLAIN)
        assert row(answer, str(winner), "score").estimate == points


@pytest.mark.parametrize(
    ("edit", "cause"), [({"winner": 2}, "data that it reads on import"), ({"points": 5}, "reads for itself")]
)
def test_an_edit_to_data_that_the_code_reads_stops_a_resume_and_a_replay(edit, cause, tmp_path):
    game, run = configured_game(tmp_path / "game"), tmp_path / "run"
    analyzer.run(game, save=run, **PLAIN)
    assert "playtest replay FOLDER --from" in refusal("replay", "--from", run)
    configured_game(game, **edit)
    assert cause in refusal("run", game, "-n", 8, "--no-compile", "--save", run)
    assert cause in refusal("replay", game, "--from", run, "--no-compile")
    configured_game(game)
    analyzer.run(game, save=run, games=8, no_compile=True)
    assert analyzer.load(run).query("seat == 1").win.tolist() == [1] * 8
    assert not any("may differ" in line for line in analyzer.replay(game, from_=run, no_compile=True).findings)


def test_outputs_in_the_games_folder_change_nothing(tmp_path):
    game = find_game(configured_game(tmp_path))
    analyzer.run(tmp_path, save=tmp_path / "run", plot=tmp_path / "chart.svg", **PLAIN)
    answer = analyzer.run(tmp_path, save=tmp_path / "games.csv", **PLAIN)
    assert find_game(tmp_path) is game
    analyzer.export(tmp_path, tmp_path / "rules")
    for format in ("csv", "json"):
        (tmp_path / f"answer.{format}").write_text(answer.text(format))
    assert game_hash(find_game(tmp_path)) == game_hash(game)
    assert analyzer.run(tmp_path, save=tmp_path / "run", **PLAIN).rows == answer.rows


def test_code_from_outside_the_folder_is_part_of_the_identity(tmp_path, monkeypatch):
    source = configured_game(tmp_path / "game") / "game.py"
    source.write_text("import house_rule\n" + source.read_text().replace("= rules.points", "= house_rule.bonus(1)"))
    monkeypatch.syspath_prepend(tmp_path)
    hashes = set()
    for body in ("points + 1", "points - 100"):
        (tmp_path / "house_rule.py").write_text(
            f"from sims.core import jit\n@jit\ndef bonus(points):\n return {body}\n"
        )
        hashes.add(game_hash(find_game(shutil.copytree(source.parent, tmp_path / body))))
        del sys.modules["house_rule"]
    assert len(hashes) == 2


def test_the_identity_is_the_same_in_another_place_and_process_with_other_line_endings(market, tmp_path):
    copy = shutil.copytree(market, tmp_path / market.name)
    (copy / "game.py").write_bytes((market / "game.py").read_bytes().replace(b"\n", b"\r\n"))
    script = (
        "import sys; from analyzer.inputs import catalog, game_identity;"
        "print(*(game_identity.game_hash(catalog.find_game(name)) for name in sys.argv[1:]))"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT), "NUMBA_BOUNDSCHECK": "0"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script, copy, *installed_names()], env=environment, text=True
    )
    assert printed.split() == [game_hash(find_game(name)) for name in (market, *installed_names())]
