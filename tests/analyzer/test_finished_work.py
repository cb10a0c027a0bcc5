"""A report or a tuned strategy never replaces finished work with less, and is never lost to its output."""

import json
import os
from pathlib import Path

import pytest

import analyzer
from analyzer.engine.executor import Executor
from analyzer.experiment import strategy_file
from analyzer.report import folder
from tests.support.cli import invoke, refusal

TUNE = ["tune", "pig", "hold:at=10", "-n", 20]


@pytest.fixture
def study(tmp_path):
    (tmp_path / "study.toml").write_text('game = "pig"\n[[question]]\nask = "balance"\n[[question]]\nask = "run"')
    return tmp_path / "study.toml"


@pytest.fixture
def no_play(monkeypatch):
    return lambda: monkeypatch.setattr(Executor, "prepare", lambda *_: pytest.fail("it began to play"))


def contents(target):
    return {path.name: path.read_bytes() for path in target.iterdir() if path.is_file()}


def test_an_interrupted_report_goes_beside_a_complete_one(study, tmp_path, monkeypatch):
    analyzer.report(study, tmp_path / "out", games=20_000, set="head_start=5")
    before, prepare, seen = contents(tmp_path / "out"), Executor.prepare, []

    def stop_at_the_second(self, variant, note):
        seen.append(variant)
        if len(seen) == 2:
            raise KeyboardInterrupt
        prepare(self, variant, note)

    monkeypatch.setattr(Executor, "prepare", stop_at_the_second)
    with pytest.raises(analyzer.Interrupted) as stopped:
        analyzer.report(study, tmp_path / "out", games=20_000, set="head_start=5")
    assert contents(tmp_path / "out") == before
    assert "interrupted" in (tmp_path / "out" / "interrupted" / "index.html").read_text("utf-8")
    assert stopped.value.answer.findings[0].startswith("Nothing yet. The study was interrupted")


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize(("markdown", "kept"), [(False, "README.md"), (True, "edited-README.md")])
def test_an_edited_readme_outlives_the_next_report(study, tmp_path, markdown, kept, first_release):
    target = tmp_path / "out"
    analyzer.report(study, target, markdown=True, games=4)
    (target / "README.md").write_text("My own words ![](02-balance-seat-1.png)")
    if first_release:
        (target / folder.LEDGER).write_text(json.dumps(list(json.loads((target / folder.LEDGER).read_text()))))
    analyzer.report(study, target, markdown=markdown, games=4)
    assert (target / kept).read_text().startswith("My own words")
    assert (target / "02-balance-seat-1.png").exists()


def test_an_unedited_readme_goes_with_its_report(study, tmp_path):
    analyzer.report(study, tmp_path / "out", markdown=True, games=4)
    analyzer.report(study, tmp_path / "out", games=4)
    assert {path.suffix for path in (tmp_path / "out").iterdir()} == {".html", ".csv", ".json"}


def test_an_unwritable_page_is_found_before_any_play(study, tmp_path, monkeypatch, no_play):
    analyzer.report(study, tmp_path / "out", games=4)
    no_play()
    opened = Path.open

    def held(path, mode="r", *args, **keys):
        if path.name == "index.html" and "r" not in mode:
            raise PermissionError(13, "Permission denied")
        return opened(path, mode, *args, **keys)

    monkeypatch.setattr(Path, "open", held)
    assert "index.html: Permission denied" in refusal("report", study, "-o", tmp_path / "out")


def test_a_table_that_is_held_open_during_play_gets_another_name(study, tmp_path, monkeypatch):
    analyzer.report(study, tmp_path / "out", games=4)
    replace = os.replace

    def held(source, target):
        if Path(target).name == "01-run.csv":
            raise PermissionError(13, "Permission denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", held)
    assert "01-run-2.csv" in analyzer.report(study, tmp_path / "out", games=4).meta["files"]


def full(*_):
    raise OSError(28, "No space left on device")


def test_a_report_that_cannot_be_written_still_prints_its_answer(study, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "write_or_beside", full)
    result = invoke("report", study, "-o", tmp_path / "out", "-n", 4, "--format", "json")
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert json.loads(result.stdout)["results"]


def test_a_strategy_that_cannot_be_written_is_still_printed(tmp_path, monkeypatch):
    monkeypatch.setattr(strategy_file, "write_or_beside", full)
    result = invoke(*TUNE, "-o", tmp_path / "bots.toml")
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert "[tuned]" in result.stdout


def test_outputs_leave_a_rules_folder_working(tmp_path):
    analyzer.export("pig", tmp_path)
    expected = analyzer.run("pig", rules=tmp_path, games=50).rows
    analyzer.report(tmp_path / "study.toml", tmp_path, games=4, markdown=True)
    analyzer.tune("pig", "hold:at=10", games=20, output=tmp_path / "tuned.toml")
    assert analyzer.run("pig", rules=tmp_path, games=50).rows == expected


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-o rules.toml", "keeps its strategies in bots.toml"),
        ("-o study.toml", "keeps its strategies in bots.toml"),
        ("-o bots.toml --name search", "taken by a built-in bot"),
        ("-o other.toml", "not for Pig's bots"),
    ],
)
def test_tune_refuses_an_output_that_would_no_longer_load(words, message, tmp_path, monkeypatch, no_play):
    analyzer.export("pig", tmp_path)
    (tmp_path / "other.toml").write_text("[greedy]\npotions = 2\n")
    monkeypatch.chdir(tmp_path)
    no_play()
    before = contents(tmp_path)
    assert message in refusal(*TUNE, *words.split())
    assert contents(tmp_path) == before
