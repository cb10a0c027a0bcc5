"""`watch` asks again after each save, and says honestly what moved."""

import os
import shutil
import signal

import pytest

import analyzer
from tests.support.cli import refusal, row, spawn


def set_option(folder, line):
    folder.mkdir(exist_ok=True)
    (folder / "rules.toml").write_text(line)


def test_a_move_has_the_interval_that_whatif_gives_on_the_same_deals(tmp_path):
    set_option(tmp_path, "head_start = 0")
    answers = analyzer.watch("balance", "pig", rules=tmp_path, games=20_000)
    assert "since_last_save" not in next(answers).meta
    set_option(tmp_path, "head_start = 2 ")
    answer = next(answers)
    since = answer.meta["since_last_save"]
    assert since["edits"] == ["Points that the last seat starts with: 2, not 0"]
    assert answer.rows == analyzer.balance("pig", rules=tmp_path, games=20_000).rows
    (moved,) = (each for each in since["moved"] if (each["subject"], each["metric"]) == ("2", "win_rate"))
    paired = row(analyzer.whatif("pig", "head_start=2", games=20_000), "2", variant="difference")
    assert (moved["estimate"], moved["verdict"]) == (pytest.approx(paired.estimate), "stronger")
    assert moved["high"] - moved["low"] == pytest.approx(paired.high - paired.low, rel=0.25)
    assert moved["high"] - moved["low"] < row(answer, "2").high - row(answer, "2").low

    set_option(tmp_path, "head_start = 2  # only a comment")
    again = next(answers)
    assert (again.meta["since_last_save"]["edits"], again.meta["since_last_save"]["moved"]) == ([], [])
    assert "is just as it was" in again.text()


def test_noise_is_not_called_a_move(tmp_path):
    set_option(tmp_path, "goal = 100")
    answers = analyzer.watch("balance", "pig", rules=tmp_path, games=300)
    before = next(answers)
    set_option(tmp_path, "goal = 103 ")
    after = next(answers)
    assert row(before, "1").estimate != row(after, "1").estimate
    assert "win_rate" not in [each["metric"] for each in after.meta["since_last_save"]["moved"]]
    assert "the intervals allow up to" in after.findings[-1]


def test_the_data_of_a_users_own_game_is_watched(market, tmp_path):
    folder = shutil.copytree(market, tmp_path / "market")
    answers = analyzer.watch("run", folder, games=50)
    next(answers)
    for name, old, new in (("cards.csv", "Inn,6", "Inn,10"), ("bots.toml", "coin = 0.3", "coin = 0.25")):
        (folder / "data" / name).write_text((folder / "data" / name).read_text().replace(old, new))
    edits = next(answers).meta["since_last_save"]["edits"]
    assert edits == ["Inn: coins to buy it is 10, not 6", "The bot default has coin at 0.25, not 0.3"]


@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
def test_it_outlives_a_half_written_workbook_and_a_faulty_edit_and_ends_on_ctrl_c(tmp_path):
    path = tmp_path / "pig.xlsx"
    analyzer.export("pig", tmp_path / "later.xlsx", set="head_start=30")
    analyzer.export("pig", tmp_path / "first.xlsx")
    path.write_bytes(b"")
    asked = ("watch", "whatif", "pig", "--against", path, "-n", 500)
    process = spawn(*asked, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def notes():
        return "".join(iter(lambda: "" if (line := process.stderr.readline()).startswith("Watching") else line, ""))

    try:
        assert "not a whole one" in notes()
        shutil.copy(tmp_path / "first.xlsx", path)
        assert "Error" not in notes()
        path.write_bytes((tmp_path / "later.xlsx").read_bytes()[:3000])
        assert "Error: Cannot read rules from" in notes()
        shutil.copy(tmp_path / "later.xlsx", path)
        assert "Error" not in notes()
        process.send_signal(signal.SIGINT)
        output, rest = process.communicate(timeout=60)
    finally:
        process.kill()
    assert (process.returncode, rest) == (130, "Stopped watching.\n")
    assert "Since the last save: Points that the last seat starts with: 30, not 0." in output
    assert "Moved since the last save" in output


def test_what_no_save_could_mend_is_refused(tmp_path):
    set_option(tmp_path, "goal = 50")
    assert "nothing to watch" in refusal("watch", "run", "pig")
    assert "Did you mean balance?" in refusal("watch", "balanse", "pig")
    assert "Unknown bot" in refusal("watch", "run", "pig", "--rules", tmp_path, "--bot", "nobody")
    assert "No such file" in refusal("watch", "run", "pig", "--rules", tmp_path / "absent.xlsx")
    assert "--save cannot go with watch" in refusal("watch", "run", "pig", "--rules", tmp_path, "--save", "run")
