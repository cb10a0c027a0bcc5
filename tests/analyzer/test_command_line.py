import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

import analyzer
from analyzer.engine.executor import Executor
from tests.support.cli import ROOT, invoke, json_of, output_of, refusal, spawn


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run pog", "Did you mean pig?"),
        ("run pig --bot defualt", "Did you mean default?"),
        ("run pig --bot hold:att=3", "Did you mean at?"),
        ("run pig --bot hold:at=nan", "must be a number"),
        ("run pig --bot hold:20", "NAME:key=value"),
        ("run pig --bot search:rollouts=0", "rollouts must be a whole number from 1"),
        ("run pig --bot search:guide=search", "Unknown guide"),
        ("run pig --bot hold --bot hold --players 3", "one for each of the 3"),
        ("run pig --set gaol=5", "Did you mean goal?"),
        ("run pig --set goal=0", "from 1 to 1000"),
        ("run pig --set goal", "KEY=VALUE"),
        ("run pig --set head_start=100", "below the goal"),
        ("run pig --set players=3", "Use --players"),
        ("run pig --players 5", "2 to 4 players"),
        ("run pig --with myla", "no characters"),
        ("run pig -n 0", "from 1 to"),
        ("run pig -n 99999999999", "1,000,000,000"),
        ("run pig --jobs 0", "--jobs"),
        ("run pig --seed -1", "--seed"),
        ("run pig --top 0", "--top"),
        ("run pig --format xml", "table, csv, json, markdown"),
        ("run pig --precision 2", "Did you mean 2%?"),
        ("run pig --tolerance nan", "--tolerance"),
        ("run pig --plot no/such/folder.png", "there is no folder"),
        ("run pig --plot chart.jpg", ".png, .svg, .pdf"),
        ("run pig --rules no-such-folder", "Cannot read the rules folder"),
        ("run ./no-such-game", "There is no folder"),
        ("run brew --set characters.mila.name=x", "Did you mean myla?"),
        ("run brew --set forest.f1.vp=1", "Did you mean forests?"),
        ("run brew --set forests.f1.pv=1", "Unknown column of forests"),
        ("run brew --set forests.all.vp+=900", "expected a whole number"),
        ("run brew --without myla", "Only 3 characters are left for 4 players"),
        ("run brew --with myla --without MYLA --players 2", "both --with and --without"),
        ("run woodcraft --set rounds+=1", "needs a number to change, but this is 'auto'"),
        ("balance pig --by character", "Choose from: seat"),
        ("balance heroes --by seat", "Choose from: pet, team"),
        ("balance heroes --by pet --set pets=off", "nobody has a pet"),
        ("compare pig hold", "2 to 12 bots"),
        ("whatif pig", "--change"),
        ("whatif pig --change goal=5000", "from 1 to 1000"),
        ("sweep pig --vary goal=10,20,0", "from 1 to 1000"),
        ("sweep pig --vary goal=1..999999999", "the limit is 400"),
        ("sweep pig --vary goal=1..100 --vary sides=2..9", "800 variants"),
        ("sweep pig --vary goal=9..1", "runs upwards"),
        ("sweep pig --vary goal=1,2 --vary goal=3", "twice"),
        ("sweep pig --vary players=2..5", "2 to 4 players"),
        ("tiebreak pig", "no tiebreak"),
        ("tiebreak woodcraft --players 1", "two players or more"),
        ("impact pig", "no table"),
        ("impact brew --of potion", "Did you mean potions?"),
        ("tune pig random", "no weights"),
        ("rebalance pig --vary goal=50..60 --target 40%", "cooperative"),
        ("rebalance pig --vary goal=0..3", "from 1 to 1000"),
        ("replay pig --index -1", "--index"),
        ("replay --from tests", "not a saved run"),
        ("show brew potion", "Did you mean potions?"),
    ],
)
def test_bad_input_exits_2_before_any_play(command, message, monkeypatch):
    monkeypatch.setattr(Executor, "prepare", lambda *_: pytest.fail("it began to play"))
    assert message in refusal(*command.split())


def test_a_misspelt_python_argument_is_refused():
    with pytest.raises(analyzer.InputError, match="Did you mean games"):
        analyzer.run("pig", game_s=5)


def test_help_imports_neither_numba_nor_pandas():
    for words in (["--help"], ["balance", "--help"]):
        done = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "analyzer", *words], capture_output=True, text=True, cwd=ROOT
        )
        imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
        assert "typer" in imported
        assert not imported & {"numba", "pandas", "numpy"}
        assert "balance" in done.stdout


def test_the_shell_completes_commands_and_games():
    def completions(line):
        words = {"_PLAYTEST_COMPLETE": "complete_bash", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return spawn(env=os.environ | words).communicate()[0].split()

    assert completions("playtest bal") == ["balance"]
    assert completions("playtest run wo") == ["woodcraft"]


def test_a_seed_gives_the_same_json_on_any_threads_and_in_another_process():
    words = ["run", "pig", "-n", 30_000, "--seed", 9, "--format", "json"]
    assert output_of(*words, "--jobs", 1) == output_of(*words, "--jobs", 5) == spawn(*words).communicate()[0]
    assert json_of("run", "pig", "-n", 30_000, "--seed", 8)["results"] != json.loads(output_of(*words))["results"]


def test_csv_is_the_results_table_and_the_findings_go_to_stderr():
    result, document = invoke("balance", "pig", "-n", 500, "--format", "csv"), json_of("balance", "pig", "-n", 500)
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert rows == [
        {key: "" if value is None else str(value) for key, value in row.items()} for row in document["results"]
    ]
    assert document["findings"][0] in result.stderr
    assert "seed 0" in result.stderr


def test_top_shortens_the_table_but_not_the_files(market):
    words = ["impact", market, "-n", 40, "--top", 2]
    assert "... 20 more" in output_of(*words)
    assert len({row["subject"] for row in json_of(*words)["results"]}) == 24


@pytest.mark.parametrize(
    "command",
    [
        "run pig",
        "balance pig --tolerance 2%",
        "compare pig hold random novice",
        "whatif pig --change goal=20",
        "sweep pig --vary goal=10,30",
        "sweep pig --vary bot=hold,random --vary players=2..3",
        "tiebreak {market}",
        "impact {market}",
        "tune pig hold:at=10",
        "rebalance pig --vary head_start=0..9",
    ],
)
@pytest.mark.parametrize("games", [1, 200])
def test_each_question_draws_its_chart_and_prints_every_format(command, games, market, tmp_path):
    words = [*command.format(market=market).split(), "-n", games]
    finding = json_of(*words, "--plot", tmp_path / "chart.svg")["findings"][0]
    assert ElementTree.parse(tmp_path / "chart.svg").getroot().tag.endswith("svg")
    assert finding in output_of(*words)
    assert "\n| --- |" in output_of(*words, "--format", "markdown")


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF")])
def test_a_plot_takes_its_format_from_its_name(name, start, tmp_path):
    output_of("balance", "pig", "-n", 100, "--plot", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_users_text_stays_text(market):
    name = "<b>$\\frac{x$ [red]|[a](b)"
    answer = analyzer.impact(market, games=8, set={"cards.palace.name": name})
    assert name in answer.text()
    assert "&lt;b&gt;" in answer._repr_html_()
    assert "<b>" not in answer._repr_html_() + answer.text("markdown")
    assert "\\|\\[a\\](b)" in answer.text("markdown")
    figure = answer.plot()
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert name in [label.get_text() for label in figure.axes[0].get_yticklabels()]
    assert ",'=1+1," in analyzer.show(market, "cards", set="cards.palace.name==1+1").text("csv")


@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
def test_ctrl_c_shows_the_answer_so_far_and_exits_130(tmp_path):
    process = spawn("balance", "pig", "-n", 10**9, "--format", "json", "--save", tmp_path, preexec_fn=_hear_ctrl_c)
    while not list(tmp_path.glob("0*.parquet")):
        assert process.poll() is None
        time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate()
    document = json.loads(output)
    assert process.returncode == 130
    assert "Traceback" not in errors
    assert document["meta"]["interrupted"]
    assert document["results"] == json_of("balance", "pig", "-n", document["meta"]["games"])["results"]


def _hear_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_an_interrupted_sweep_keeps_the_variants_that_were_played(monkeypatch):
    prepare = Executor.prepare

    def interrupt_at_30(self, variant, note):
        if variant.label == "goal=30":
            raise KeyboardInterrupt
        prepare(self, variant, note)

    monkeypatch.setattr(Executor, "prepare", interrupt_at_30)
    with pytest.raises(analyzer.Interrupted) as stopped:
        analyzer.sweep("pig", "goal=10..40:10", games=100)
    assert stopped.value.answer.meta["variants"] == ["goal=10", "goal=20"]


def test_games_and_show_list_what_can_be_played_and_changed():
    names = [game["name"] for game in json_of("games")["results"]]
    assert names == ["brew", "dont-let-it-die", "heroes-of-the-village", "pig", "woodcraft"]
    for name in names:
        listed = json_of("show", name)["results"]
        assert {"random", "novice", "default", "search"} <= {row["name"] for row in listed if row["kind"] == "bot"}
        for table in (row["name"] for row in listed if row["kind"] == "table"):
            columns = list(json_of("show", name, table)["results"][0])
            assert (columns[0], columns[-1]) == ("id", "source")
