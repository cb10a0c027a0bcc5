"""No option is dropped or misread in silence."""

import pytest

import analyzer
from analyzer.engine.executor import Executor
from analyzer.experiment import context
from tests.support.cli import invoke, refusal


@pytest.mark.parametrize(
    ("command", "note"),
    [
        (
            "balance pig --by character --by seat",
            "--by takes one value but was given 2. Only the last, 'seat', is used",
        ),
        ("run pig --seed 1 --seed 2", "--seed takes one value"),
        ("run pig -n 9", "--games takes one value"),
        ("sweep pig --vary goal=10,20 --set GOAL=50", "--set GOAL=50 has no effect: --vary goal takes its place"),
        ("sweep pig --vary bot=hold,random --bot novice", "--bot has no effect: --vary bot"),
        ("sweep pig --vary players=2,3 --players 4", "--players has no effect: --vary players"),
        ("sweep heroes --vary mobs.all.tokens=3,4 --set mobs.m4.tokens=2", "--set mobs.m4.tokens=2 has no effect"),
        ("run pig --set goal=50 --set goal=60", "--set goal=50 has no effect: the later --set goal=60"),
        ("whatif pig --change bot=hold --change bot=random", "--change bot=hold has no effect"),
        ("run pig --robust-games 5", "--robust-games has no effect without --robust"),
        ("run pig --tolerance 0.5", "--tolerance 0.5 means 50%. If you meant less than a point, write 0.5%"),
        ("run pig --precision 0.5", "--precision 0.5 means 50%"),
        ("run pig --no-compile --jobs 2", "--jobs has no effect with --no-compile"),
    ],
)
def test_an_option_without_its_usual_effect_is_accepted_with_one_note(command, note):
    result = invoke(*command.split(), "-n", 4)
    assert result.exit_code == 0
    assert result.stderr.count(f"Note: {note}") == 1


@pytest.mark.parametrize(
    "command",
    [
        "run pig --set goal=50 --set goal+=5 --bot hold --bot random --tolerance 0.02 --precision 10%",
        "sweep pig --vary goal+=10,20 --set goal=50 --robust --robust-games 2",
        "whatif pig --set goal=50 --change goal=60",
        "rebalance pig --set head_start=3 --vary head_start=0..1",
    ],
)
def test_options_that_work_together_bring_no_note(command):
    result = invoke(*command.split(), "-n", 4)
    assert (result.exit_code, "Note:" in result.stderr) == (0, False)


def test_check_takes_jobs_with_a_note(monkeypatch):
    monkeypatch.setattr("analyzer.tools.check._reports", lambda *_: [])
    result = invoke("check", "pig", "--jobs", 1)
    assert (result.exit_code, result.stderr.count("Note: --jobs has no effect on check.")) == (0, 1)


def test_python_notes_an_option_that_the_command_does_not_have(capsys):
    analyzer.ladder("pig", [0], games=4, tolerance="2%")
    assert "Note: --tolerance has no effect on ladder." in capsys.readouterr().err


def test_a_studys_half_a_point_is_noted_once(tmp_path, capsys):
    (tmp_path / "study.toml").write_text('game = "pig"\ntolerance = 0.5\n' + '[[question]]\nask = "balance"\n' * 2)
    analyzer.report(tmp_path / "study.toml", tmp_path, games=4)
    assert capsys.readouterr().err.count("--tolerance 0.5 means 50%") == 1


def test_rebalance_takes_a_range_to_subtract():
    answer = analyzer.rebalance("pig", "head_start-=0,15", set="head_start=20", games=5000)
    assert answer.meta["proposal"] == {"head_start": 5}


@pytest.mark.parametrize("typo", ["gaol=1..400", "goal=1..200,2oo,300..400"])
def test_a_typo_in_the_last_of_60_sweeps_is_found_without_building_the_others(typo, tmp_path, monkeypatch):
    sweeps = [f'[[question]]\nask = "sweep"\nvary = "{vary}"\n' for vary in [*["goal=1..400"] * 59, typo]]
    (tmp_path / "study.toml").write_text('game = "pig"\n' + "".join(sweeps))
    built, load_rules = [], context.load_rules
    monkeypatch.setattr(context, "load_rules", lambda *args, **keys: built.append(1) or load_rules(*args, **keys))
    monkeypatch.setattr(Executor, "prepare", lambda *_: pytest.fail("it began to play"))
    assert "question 60" in refusal("report", tmp_path / "study.toml", "-o", tmp_path / "out")
    assert len(built) < 400
