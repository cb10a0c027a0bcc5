import errno
import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import analyzer
from analyzer.engine.executor import Executor
from analyzer.store import saving
from tests.support.cli import invoke, json_of, refusal, spawn

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1" / "saved-run"
RUN = ("run", "pig", "--set", "goal=30")


def snapshot(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def count_games(monkeypatch):
    played, play = [], Executor.play
    monkeypatch.setattr(
        Executor, "play", lambda self, variant, seatings: played.append(len(seatings)) or play(self, variant, seatings)
    )
    return played


def whole_run(folder, games):
    table = pd.read_parquet(folder)
    return sorted(table["index"]) == sorted([*range(games)] * 2)


def test_a_saved_run_is_a_row_for_each_game_and_seat(tmp_path):
    analyzer.whatif("heroes", "difficulty=hard", games=50, players=3, save=tmp_path)
    table = pd.read_parquet(tmp_path)
    assert {"variant", "deal", "index", "seat", "bot", "score", "win", "finished", "pet", "team", "length"} <= set(
        table
    )
    assert table.groupby("variant").size().to_dict() == {"base": 150, "changed": 150}
    assert table.score.isna().all()
    assert (table.groupby(["variant", "index"]).pet.transform(lambda pets: "+".join(sorted(pets))) == table.team).all()
    assert analyzer.load(tmp_path).equals(table)
    told = analyzer.replay(from_=tmp_path, variant="changed", index=7).to_dict()
    assert told["events"] == analyzer.replay("heroes", 7, players=3, set="difficulty=hard").to_dict()["events"]


def test_the_same_command_plays_nothing_and_a_larger_one_only_the_rest(tmp_path, monkeypatch):
    expected = {games: json_of(*RUN, "-n", games) for games in (700, 3000, 5000)}
    played = count_games(monkeypatch)
    for games, total in ((3000, 3000), (3000, 3000), (700, 3000), (5000, 5000)):
        assert json_of(*RUN, "-n", games, "--save", tmp_path) == expected[games]
        assert sum(played) == total
    assert whole_run(tmp_path, 5000)


def test_lost_parts_and_damaged_records_are_played_again(tmp_path):
    for games in (100, 200, 300):
        expected = json_of(*RUN, "-n", games, "--save", tmp_path)
    next(tmp_path.glob("0000-000000000100-*")).unlink()
    records = next((tmp_path / "_records").glob("0000-000000000200-*"))
    records.write_bytes(records.read_bytes()[:-1] + b"?")
    assert json_of(*RUN, "-n", 300, "--save", tmp_path) == expected
    assert whole_run(tmp_path, 300)


@pytest.mark.parametrize(
    ("words", "difference"),
    [
        ((*RUN, "--seed", 1), "the seed (saved 0, now 1)"),
        ((*RUN, "--set", "sides=8"), "sides (saved 6, now 8)"),
        ((*RUN, "--players", 3), "the players"),
        ((*RUN, "--bot", "hold"), "the bots (saved default, now hold)"),
        (("whatif", *RUN[1:], "--change", "sides=8"), "the variants"),
        (("run", "heroes"), "the game (saved pig"),
    ],
)
def test_another_run_is_refused_by_name_and_nothing_is_touched(words, difference, tmp_path):
    json_of(*RUN, "-n", 50, "--save", tmp_path)
    before = snapshot(tmp_path)
    assert difference in refusal(*words, "-n", 80, "--save", tmp_path)
    assert snapshot(tmp_path) == before


def test_changed_weights_or_source_are_refused_but_the_run_still_opens(tmp_path):
    json_of(*RUN, "-n", 50, "--save", tmp_path / "run")
    (tmp_path / "bots.toml").write_text("[default]\nat = 5")
    assert "the weight at of default" in refusal(*RUN, "--rules", tmp_path, "--save", tmp_path / "run")
    manifest = tmp_path / "run" / "_manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"source_hash": "0"}))
    assert "source code" in refusal(*RUN, "--save", tmp_path / "run")
    assert len(analyzer.load(tmp_path / "run")) == 100


def test_a_folder_with_other_files_is_refused_and_bad_input_makes_none(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "'thesis.txt'" in refusal(*RUN, "--save", tmp_path)
    refusal(*RUN, "--bot", "nobody", "--save", tmp_path / "new")
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_second_command_is_turned_away_and_a_killed_run_resumes_to_the_same_answer(tmp_path):
    process = spawn(*RUN, "-n", 10**9, "--save", tmp_path)
    try:
        while len(list(tmp_path.glob("0*.parquet"))) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        assert "Another command is saving" in refusal(*RUN, "--save", tmp_path)
    finally:
        process.kill()
        process.communicate()
    parts = snapshot(tmp_path)
    games = len(pd.read_parquet(tmp_path)) // 2 + 1000
    assert json_of(*RUN, "-n", games, "--save", tmp_path) == json_of(*RUN, "-n", games)
    assert all(snapshot(tmp_path)[path] == parts[path] for path in list(parts)[:9] if path.name[0] == "0")
    assert whole_run(tmp_path, games)


def test_a_full_disk_loses_no_finished_part(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "_PART_BYTES", 0)
    sync = os.fsync

    def fill_up(descriptor):
        if len(list(tmp_path.glob("0*.parquet"))) == 2:
            raise OSError(errno.ENOSPC, "full")
        sync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_up)
        result = invoke(*RUN, "-n", 4000, "--save", tmp_path, "--format", "json")
    assert result.exit_code == 2
    assert "No space left on device" in result.stderr
    assert 0 < json.loads(result.stdout)["meta"]["games"] < 4000
    assert 0 < len(pd.read_parquet(tmp_path)) < 8000
    assert json_of(*RUN, "-n", 4000, "--save", tmp_path) == json_of(*RUN, "-n", 4000)
    assert whole_run(tmp_path, 4000)


@pytest.mark.parametrize(
    "command",
    [
        "compare pig hold random",
        "sweep pig --vary goal=10,20 --robust",
        "balance heroes --by team",
        "impact heroes",
        "tune pig hold:at=10",
        "rebalance pig --vary head_start=0..9",
    ],
)
def test_every_question_can_be_saved_extended_and_replayed(command, tmp_path):
    for games in (60, 60, 150):
        assert json_of(*command.split(), "-n", games, "--save", tmp_path) == json_of(*command.split(), "-n", games)
    table = analyzer.load(tmp_path)
    assert not table.duplicated(["variant", "index", "seat"]).any()
    last = table.iloc[-1]
    assert (
        analyzer.replay(from_=tmp_path, variant=last.variant, index=last["index"]).extras["final"][-1]["win"]
        == last.win
    )


def test_a_flat_file_holds_the_same_games_and_spares_other_files(tmp_path):
    for target in ("games.csv", "games.csv", "run"):
        json_of(*RUN, "-n", 500, "--save", tmp_path / target)
    pd.testing.assert_frame_equal(
        pd.read_csv(tmp_path / "games.csv"), pd.read_parquet(tmp_path / "run"), check_dtype=False
    )
    (tmp_path / "cards.csv").write_text("id,name")
    assert "something other than saved games" in refusal(*RUN, "--save", tmp_path / "cards.csv")


def test_a_run_of_format_1_opens_whole():
    expected = pd.read_csv(FIXTURE.with_suffix(".csv"))
    for table in (analyzer.load(FIXTURE), pd.read_parquet(FIXTURE)):
        pd.testing.assert_frame_equal(table, expected, check_dtype=False)
    assert [seat["score"] for seat in analyzer.replay(from_=FIXTURE, index=3).extras["final"]] == list(
        expected.score[6:8]
    )


def test_a_run_of_the_first_release_is_not_extended_and_its_replay_says_why_it_may_differ(tmp_path):
    run = shutil.copytree(FIXTURE, tmp_path / "run")
    before = snapshot(run)
    message = refusal(
        "run", "pig", "--set", "goal=50", "--seed", 4, "--bot", "hold:at=15", "--bot", "random", "--save", run
    )
    assert "saved by release 0.1.0" in message
    assert "analyzer.load still opens it" in message
    assert snapshot(run) == before
    assert "its moves may differ" in analyzer.replay(from_=run, index=3).findings[-1]
    max(run.glob("*.parquet")).unlink()
    with pytest.warns(UserWarning, match="0000-000000000001-000000000006.parquet is missing"):
        assert len(analyzer.load(run)) == 2


def truncate(part):
    part.write_bytes(part.read_bytes()[:-40])


def flip_a_bit(part):
    """In the last byte of the scores, where it leaves a file that still parses."""
    column = pq.read_metadata(part).row_group(0).column(5)
    content = bytearray(part.read_bytes())
    content[column.data_page_offset - 1] ^= 1
    part.write_bytes(content)


def delete_with_its_records(part):
    part.unlink()
    (part.parent / "_records" / part.stem).unlink()


@pytest.mark.parametrize("harm", [truncate, flip_a_bit, Path.unlink, delete_with_its_records])
@pytest.mark.parametrize("which", [0, -1])
def test_a_damaged_or_missing_part_is_named_and_played_again(harm, which, tmp_path):
    for games in (100, 200):
        expected = json_of(*RUN, "-n", games, "--save", tmp_path)
    whole, part = analyzer.load(tmp_path), sorted(tmp_path.glob("*.parquet"))[which]
    harm(part)
    with pytest.raises(analyzer.InputError, match=part.name):
        analyzer.load(tmp_path)
    assert part.name in refusal("replay", "--from", tmp_path, "--index", 199 if which else 0)
    resumed = invoke(*RUN, "-n", 200, "--save", tmp_path, "--format", "json")
    assert part.name in resumed.stderr
    assert json.loads(resumed.stdout) == expected
    assert analyzer.load(tmp_path).astype(str).equals(whole.astype(str))


def test_a_resume_that_stops_short_of_a_damaged_part_leaves_it_known_as_missing(tmp_path):
    for games in (100, 200):
        json_of(*RUN, "-n", games, "--save", tmp_path)
    truncate(max(tmp_path.glob("*.parquet")))
    json_of(*RUN, "-n", 100, "--save", tmp_path)
    with pytest.raises(analyzer.InputError, match=r"000000000200\.parquet is missing"):
        analyzer.load(tmp_path)


def damaged_forms(content):
    """The JSON with one value, at any depth, left out or replaced by one that cannot be right."""
    yield from ({}, [[]], None, -(10**30))
    if isinstance(content, dict | list):
        for key in content if isinstance(content, dict) else range(len(content)):
            shorter = content.copy()
            del shorter[key]
            yield shorter
            for form in damaged_forms(content[key]):
                changed = content.copy()
                changed[key] = form
                yield changed


@pytest.mark.parametrize("name", ["_manifest.json", "_variants/0000.json"])
def test_no_damage_to_a_json_file_gives_a_traceback_or_other_games(name, tmp_path):
    options = {"games": 4, "set": "goal=10", "save": tmp_path, "progress": False}
    rows, events = analyzer.run("pig", **options).rows, analyzer.replay(from_=tmp_path).rows
    path = tmp_path / name
    for form in damaged_forms(json.loads(path.read_text())):
        path.write_text(json.dumps(form))
        with suppress(analyzer.InputError):
            assert len(analyzer.load(tmp_path)) == 8
        with suppress(analyzer.InputError):
            assert analyzer.replay(from_=tmp_path).rows == events
        with suppress(analyzer.InputError):
            assert analyzer.run("pig", **options).rows == rows
    for text in ("{}", '{"format": 1', "[" * 5000):
        path.write_text(text)
        for words in ((*RUN[:3], "goal=10", "--save", tmp_path), ("replay", "--from", tmp_path)):
            assert f"damaged: {path}" in refusal(*words)


@pytest.mark.parametrize(
    "edit",
    [{"lineups": [[0, 7]]}, {"cast": {"rows": [0, 900], "tags": [1, 2]}}, {"gift": {"kind": 1, "row": 900}}],
)
def test_a_schedule_that_points_outside_the_rules_never_reaches_compiled_play(edit, tmp_path):
    json_of(*RUN, "-n", 4, "--save", tmp_path)
    path = tmp_path / "_variants" / "0000.json"
    content = json.loads(path.read_text())
    path.write_text(json.dumps(content | {"schedule": content["schedule"] | edit}))
    assert f"damaged: {path}" in refusal("replay", "--from", tmp_path)


def test_a_replay_knows_which_cells_the_user_typed(tmp_path):
    played = analyzer.run("heroes", set="buildings.all.wood=1", games=2, save=tmp_path)
    assert "(their " in played.findings[-1]
    assert analyzer.replay(from_=tmp_path).findings[-1] == played.findings[-1]
