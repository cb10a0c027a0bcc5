"""An output that fails, or that lands in an awkward place, costs neither the games nor the answer."""

import codecs
import errno
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

import analyzer
from analyzer.engine import executor
from analyzer.render import files, fonts
from analyzer.store import flat_file
from tests.support.cli import ROOT, invoke, json_of, output_of, refusal, spawn

RUN = ("run", "pig", "--set", "goal=30")
NAME = "ミラ"


def fail_after(monkeypatch, batches, error):
    play, calls = executor.Executor.play, []

    def failing(self, variant, seatings):
        calls.append(None)
        if len(calls) > batches:
            raise error
        return play(self, variant, seatings)

    monkeypatch.setattr(executor.Executor, "play", failing)


def hold(monkeypatch, path):
    """As Excel does on Windows."""
    replace = os.replace

    def refusing(source, target):
        if Path(target) == path:
            raise PermissionError(errno.EACCES, "Permission denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)


def full_disk(*_arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt, 130), (analyzer.InputError, 2)])
def test_a_run_that_stops_early_spares_a_complete_csv_file(error, status, tmp_path, monkeypatch):
    path = tmp_path / "games.csv"
    json_of(*RUN, "-n", 500, "--save", path)
    complete = path.read_bytes()
    fail_after(monkeypatch, 2, error)
    result = invoke(*RUN, "-n", 500, "--save", path, "--jobs", 1)
    assert result.exit_code == status
    assert path.read_bytes() == complete
    assert "games-partial.csv" in result.stderr
    assert 0 < len(pd.read_csv(tmp_path / "games-partial.csv")) < 1000
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(("flag", "name"), [("--save", "games.csv"), ("--plot", "chart.svg")])
def test_a_refused_rename_keeps_both_files_and_the_answer(flag, name, tmp_path, monkeypatch):
    path, beside = tmp_path / name, tmp_path / name.replace(".", "-2.")
    answer, content = output_of(*RUN, "-n", 50, flag, path), path.read_bytes()
    hold(monkeypatch, path)
    result = invoke(*RUN, "-n", 50, flag, path)
    assert (result.exit_code, result.stdout) == (0, answer)
    assert str(beside) in result.stderr
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {path: content, beside: content}


def test_a_bad_variant_is_refused_before_any_game_goes_to_a_csv_file(tmp_path):
    assert "goal" in refusal("sweep", "pig", "--vary", "goal=10,-5", "-n", 5, "--save", tmp_path / "games.csv")
    assert not list(tmp_path.iterdir())


def test_a_file_written_beside_another_takes_a_free_name(tmp_path, monkeypatch):
    path = tmp_path / "bots.toml"
    assert files.write_or_beside(path, b"1") == path
    hold(monkeypatch, path)
    assert [files.write_or_beside(path, text).name for text in (b"2", b"3")] == ["bots-2.toml", "bots-3.toml"]
    assert [(tmp_path / name).read_text() for name in ("bots.toml", "bots-2.toml", "bots-3.toml")] == ["1", "2", "3"]


def test_a_plot_that_fails_in_python_keeps_the_answer_and_the_earlier_plot(tmp_path, monkeypatch):
    (tmp_path / "chart.svg").write_text("earlier")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(analyzer.InputError, match="No space left") as failed:
        analyzer.balance("pig", games=50, plot=tmp_path / "chart.svg")
    assert failed.value.answer.rows == analyzer.balance("pig", games=50).rows
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_csv_file_on_a_full_disk_keeps_its_whole_lines_and_the_answer(tmp_path, monkeypatch):
    write = flat_file.FlatFile.write

    def fill_up(self, table):
        if self._size:
            with flat_file.saving_to(self.path), self._draft.open("ab") as file:
                file.write(b'"base",1')
                full_disk()
        write(self, table)

    monkeypatch.setattr(flat_file.FlatFile, "write", fill_up)
    with pytest.raises(analyzer.InputError, match="No space left") as failed:
        analyzer.run("pig", games=5000, save=tmp_path / "games.csv")
    assert 0 < failed.value.answer.meta["games"] < 5000
    assert pd.read_csv(tmp_path / "games.csv").seat.tolist() == [1, 2]


def test_outputs_inside_a_saved_run_leave_it_open_to_pandas_and_to_a_resume(tmp_path):
    run = tmp_path / "run"
    for games in (50, 80):
        result = invoke(*RUN, "-n", games, "--save", run, "--plot", run / "chart.svg")
        assert f"Wrote {run / '_chart.svg'}" in result.stderr
        output_of(*RUN, "-n", 5, "--save", run / "games.csv")
        output_of(*RUN, "-n", 5, "--save", run / "inner")
        assert len(pd.read_parquet(run)) == 2 * games
    (run / "notes.txt").write_text("mine")
    result = invoke(*RUN, "-n", 90, "--save", run)
    assert (result.exit_code, len(analyzer.load(run))) == (0, 180)
    assert "notes.txt is no part of the run" in result.stderr


@pytest.mark.parametrize("name", ["games.csv", "run"])
@pytest.mark.parametrize(("file", "text"), [("rules.toml", "goal = 20"), ("bots.toml", "[default]\nat = 5")])
def test_saving_into_a_rules_folder_leaves_it_readable(name, file, text, tmp_path):
    (tmp_path / file).write_text(text)
    words = ("run", "pig", "-n", 20, "--rules", tmp_path)
    assert json_of(*words, "--save", tmp_path / name) == json_of(*words, "--save", tmp_path / name) == json_of(*words)
    assert len(list(tmp_path.glob(f"*{name}"))) == 1


@pytest.mark.parametrize("names", ["Léa,Bo", "Bo,Léa"])
def test_a_csv_file_with_an_accented_name_has_the_mark_that_excel_needs(names, market, tmp_path):
    path = shutil.copy(ROOT / "tests" / "fixtures" / "format-1" / "saved-run.csv", tmp_path)
    for _ in range(2):
        analyzer.sweep(market, f"cards.palace.name={names}", games=3, save=path, no_compile=True)
        assert Path(path).read_bytes().startswith(codecs.BOM_UTF8 + b'"variant"')
    assert [label.partition("=")[2] for label in pd.read_csv(path).variant.unique()] == names.split(",")
    analyzer.run("pig", games=3, save=path)
    assert Path(path).read_bytes().startswith(b'"variant"')


def test_a_csv_answer_has_the_mark_in_a_file_but_not_in_a_pipe(market, tmp_path):
    words = ("show", market, "cards", "--set", "cards.palace.name=Léa", "--format", "csv")
    with (tmp_path / "cards.csv").open("wb") as file:
        spawn(*words, stdout=file).communicate()
    assert (tmp_path / "cards.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"id,")
    assert spawn(*words, text=False).communicate()[0].startswith(b"id,")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
@pytest.mark.parametrize(("words", "kept"), [(("show", "pig"), "head_start"), (("--help",), ""), (("--version",), "")])
def test_stdout_on_a_full_disk_gives_one_error_and_the_answer_on_stderr(words, kept):
    with open("/dev/full", "w") as full:
        process = spawn(*words, stdout=full)
        errors = process.communicate()[1]
    assert process.returncode == 2
    assert errors.count("No space left on device") == 1
    assert "Traceback" not in errors
    assert kept in errors


def test_a_closed_pipe_is_no_error_and_the_plot_is_still_drawn(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn("balance", "pig", "-n", 20, "--plot", tmp_path / "chart.svg", stdout=writer)
    os.close(writer)
    assert process.communicate()[1].splitlines()[-1] == f"Wrote {tmp_path / 'chart.svg'}"
    assert process.returncode == 0


@pytest.mark.skipif(os.name != "posix", reason="Windows takes any name after ~ for a user")
@pytest.mark.parametrize(
    "words", [(*RUN, "--save"), (*RUN, "--plot"), ("new",), ("run",), ("replay", "--from")], ids=" ".join
)
def test_a_path_in_nobodys_home_is_refused(words):
    assert "~myruns" in refusal(*words, "~myruns/x.png")


def test_an_unreadable_folder_is_refused_by_name(market, tmp_path, monkeypatch):
    json_of(*RUN, "-n", 5, "--save", tmp_path)

    def guarded(listing):
        def refusing(path="."):
            if str(path) in (str(tmp_path), str(market)):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return listing(path)

        return refusing

    for name in ("listdir", "scandir"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    for words in (("run", market), (*RUN, "--save", tmp_path), ("replay", "--from", tmp_path), ("new", tmp_path)):
        assert f"{words[-1]}: Permission denied" in refusal(*words)
    with pytest.raises(analyzer.InputError, match="Permission denied"):
        analyzer.load(tmp_path)


def test_more_jobs_than_cores_play_on_the_cores(monkeypatch):
    monkeypatch.setattr(executor, "all_cores", lambda: 2)
    assert [executor.Executor(jobs).threads for jobs in (1, 32, None)] == [1, 2, 2]
    result = invoke(*RUN, "-n", 50, "--jobs", 32)
    assert result.stdout == output_of(*RUN, "-n", 50, "--jobs", 1)
    assert result.stderr.count("--jobs 32 plays as --jobs 2") == 1


def test_bench_gives_a_speed():
    assert json_of("bench", "pig", "-n", 50)["results"][0]["estimate"] > 0


def write_font(path):
    """One that draws each letter of the name as a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((400, 700))
    pen.lineTo((800, 0))
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "letter": pen.glyph()}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict.fromkeys(map(ord, NAME), "letter"))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (900, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"})
    font.setupOS2()
    font.setupPost()
    font.save(path)


def test_a_japanese_name_is_drawn_by_any_font_that_has_it_and_is_text_in_svg(market, tmp_path, monkeypatch, capsys):
    answer = analyzer.sweep(market, f"cards.palace.name={NAME},Bo", games=2, no_compile=True)
    installed = []
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: installed)
    monkeypatch.setattr(fonts, "_fallbacks", fonts._fallbacks.__wrapped__)
    answer.plot(tmp_path / "chart.svg")
    assert NAME in "".join(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert "font" not in capsys.readouterr().err
    answer.plot(tmp_path / "boxes.png")
    assert f"no font here has '{NAME}'" in capsys.readouterr().err
    write_font(tmp_path / "triangles.ttf")
    installed.append(str(tmp_path / "triangles.ttf"))
    answer.plot(tmp_path / "drawn.png")
    assert "font" not in capsys.readouterr().err
    assert (tmp_path / "drawn.png").read_bytes() != (tmp_path / "boxes.png").read_bytes()
