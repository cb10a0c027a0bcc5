"""What the README, the docs and the notebooks print is run, at a small size."""

import re
import shlex
import subprocess
import sys
import tomllib

import nbformat
import pytest
from nbclient import NotebookClient
from typer.main import get_command

import analyzer
from analyzer.cli import app
from analyzer.inputs.bots import shipped_bots
from analyzer.inputs.catalog import find_game
from analyzer.report.studies import default_study
from tests.support.cli import ROOT, covers, invoke, row

PAGES = sorted(
    path.relative_to(ROOT).as_posix()
    for pattern in ("README.md", "docs/**/*.md", "reports/**/*.md")
    for path in ROOT.glob(pattern)
)
LARGE = {"brew", "woodcraft", "dont", "dont-let-it-die"}
SMALL = {"-n": 2, "--budget": 8, "--robust-games": 2}


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def commands(page):
    """Those without a placeholder in capitals, each once."""
    text = text_of(page).replace("\\\n", " ")
    found = re.findall(r"^(?:    |\$ )?playtest (.*)$|`playtest ([^`]*)`", text, re.MULTILINE)
    split = [shlex.split((whole or inline).partition(" > ")[0], comments=True) for whole, inline in found]
    real = (words for words in split if not re.search(r"\b[A-Z]{2,}\b|\b[A-Z]\b|…", " ".join(words)))
    once = (words[1:] if words[:1] == ["watch"] else words for words in real)  # `watch` would never end.
    return list(dict.fromkeys(tuple(words) for words in once if len(words) > 1 or words == ["games"]))


def small(words):
    flags = {flag for parameter in get_command(app).commands[words[0]].params for flag in parameter.opts}
    words = [re.sub(r"rollouts=\d+", "rollouts=8", word) for word in words]
    if words[0] == "ladder":
        words = [
            *(word for before, word in zip(["", *words], words, strict=False) if "--rollouts" not in (before, word)),
            "--rollouts",
            8,
        ]
    if words[0] == "overrules" and "--bot" not in words:
        words += ["--bot", "search:rollouts=8"]
    sizes = SMALL | ({"-n": 8} if "--save" in words else {})
    return [*words, *(part for flag, size in sizes.items() if flag in flags for part in (flag, size))]


def shown_outputs(page):
    """The lines that follow each `$ playtest` of a console block."""
    pieces = (piece for block in blocks(page, "console") for piece in re.split(r"(?m)^\$ ", block.replace("\\\n", " ")))
    sessions = (piece.splitlines() for piece in pieces if piece.startswith("playtest "))
    return {tuple(shlex.split(command, comments=True)[1:]): lines for command, *lines in sessions if lines}


def form(line):
    """A line without its figures, bars and spacing."""
    line = re.sub(r"[·│━●─]{3,}", "", line)
    return " ".join(re.sub(r"(?<![\w.])[+-]?\d+([.,]\d+)*", "#", line).split())


def unmatched(shown, printed):
    """The shown lines that the output does not have in that order. An ellipsis stands for anything."""
    lines, missing = list(map(form, printed.splitlines())), []
    for line in filter(None, map(form, shown)):
        pattern = ".*".join(re.escape(part.strip()) for part in line.split("…"))
        at = next((at for at, each in enumerate(lines) if re.fullmatch(pattern, each)), None)
        if at is None:
            missing.append(line)
        elif line != "…":
            del lines[: at + 1]
    return missing


def test_a_shown_output_matches_in_form_whatever_its_figures():
    shown = ["Seat    Win rate", "Seat 1  53.2%  ··│━●━  stronger", "…", "Caution: …"]
    assert unmatched(shown, "Seat Win rate\nSeat 1 7.25% ━●·│·· stronger\nMore\nCaution: cards") == []
    assert unmatched(shown, "Seat Wins\nSeat 1 53.2% weaker\nCaution: cards") == ["Seat Win rate", "Seat # #% stronger"]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page) and not page.startswith("reports/")])
def test_the_commands_of_a_page_run_and_print_what_it_shows(page, tmp_path, monkeypatch):
    """A large game is played at its shown size only for the README; elsewhere just the title is compared.

    A shipped report's commands are those of its study, which test_reports.py asks.
    """
    monkeypatch.chdir(tmp_path)
    shown = shown_outputs(page)
    for words in commands(page):
        whole = words in shown and (page == "README.md" or LARGE.isdisjoint(words))
        result = invoke(*(words if whole else small(words)))
        lines = shown.get(words, [])[: None if whole else 1]
        status = 2 if any(line.startswith("Error:") for line in lines) else 0
        assert result.exit_code == status, f"{shlex.join(words)}: {result.stderr}"
        assert unmatched(lines, result.stderr + result.stdout) == [], shlex.join(words)


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_the_first_pages_show_an_output(page):
    assert shown_outputs(page).keys() & set(commands(page))


def test_the_question_on_the_architecture_page_needs_no_other_file(tmp_path):
    (tmp_path / "reach.py").write_text(blocks("docs/architecture.md", "python")[0])
    (tmp_path / "study.toml").write_text('game = "pig"\n[[question]]\nask = "reach"\nscore = 70')
    program = (
        "import importlib, analyzer.questions; analyzer.questions.__path__.append('.'); importlib.reload(analyzer); "
        "print(analyzer.reach('pig', games=50, robust=True)); analyzer.report('study.toml', 'out', games=50)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert "Seat 1 reaches 50 in" in done.stdout, done.stderr
    assert re.search(r"Seat 2: from [\d.]+% .* under bot=", done.stdout)
    assert "Seat 1 reaches 70 in" in (tmp_path / "out" / "index.html").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES)
def test_the_links_of_a_page_lead_somewhere(page):
    targets = re.findall(r"(?<!\\)\]\((?!https?:|#)([^)#]+)", text_of(page))
    assert [target for target in targets if not ((ROOT / page).parent / target).exists()] == []


def test_the_python_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(blocks("docs/python.md", "python")[0].replace("20_000", "20"), {})
    assert (tmp_path / "characters.png").exists()


def test_the_study_in_the_docs_makes_a_report(tmp_path):
    (study,) = blocks("docs/reports.md", "toml")
    (tmp_path / "study.toml").write_text(study)
    assert analyzer.report(tmp_path / "study.toml", tmp_path, games=50).view.title == tomllib.loads(study)["title"]


def test_the_tutorials_least_game_is_sound_and_the_search_plays_it_well(tmp_path):
    (tmp_path / "game.py").write_text(blocks("docs/tutorial.md", "python")[0])
    assert analyzer.check(tmp_path).meta["passed"]
    assert row(analyzer.compare(tmp_path, "search", "random", players=2, games=200), "search").low > 0.7


def test_tic_tac_toe_is_short_and_gives_the_exact_rates():
    folder = ROOT / "examples" / "tic-tac-toe"
    assert len((folder / "game.py").read_text().splitlines()) < 80
    answer = analyzer.run(folder, bot="random", games=400_000)
    for metric, exact in (("first_wins", 737 / 1260), ("second_wins", 121 / 420), ("drawn", 8 / 63)):
        assert covers(row(answer, "all", metric), exact)


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_is_stored_with_its_outputs_and_runs(path, tmp_path):
    def charts(notebook):
        return sum(
            "image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())
        )

    notebook = nbformat.read(path, as_version=4)
    stored = charts(notebook)
    for cell in notebook.cells:
        cell.source = re.sub(r"^GAMES = .*", "GAMES = 60", cell.source, flags=re.MULTILINE)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert charts(notebook) == stored > 0


@pytest.mark.parametrize("path", sorted(ROOT.glob("reports/*/study.toml")), ids=lambda path: path.parent.name)
def test_a_shipped_report_asks_its_games_default_study(path):
    assert path.read_text("utf-8") == default_study(find_game(path.parent.name))


@pytest.mark.parametrize("path", sorted(ROOT.glob("tuning/*.toml")), ids=lambda path: path.stem)
def test_a_tuning_script_starts_from_the_games_own_strategies_and_weights(path):
    start, final = tomllib.loads(path.read_text("utf-8")), shipped_bots(find_game(path.stem))
    assert start.keys() - {"casual"} == final.keys() - {"casual"}
    assert start["default"].keys() == final["default"].keys()
