import html
import json
import re
import shlex
import shutil

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import analyzer
from analyzer.engine.executor import Executor
from analyzer.inputs.catalog import installed_names
from tests.support.cli import ROOT, json_of, output_of, refusal

MARKUP = "<img src=//x.invalid onerror=alert(1)>$x^"


@pytest.fixture(scope="module")
def report(market, tmp_path_factory):
    rules, target = tmp_path_factory.mktemp("rules"), tmp_path_factory.mktemp("report")
    analyzer.export(market, rules, set={"cards.palace.name": MARKUP})
    with (rules / "study.toml").open("a") as study:
        study.write('\n[[question]]\nask = "rebalance"\nby = "seat"\nvary = "late_coins=0..2"\n')
    output_of("report", market, "--rules", rules, "-o", target, "-n", 400, "--markdown")
    return target


@pytest.mark.skipif(shutil.which("chromium") is None, reason="Chromium is not on the PATH")
@pytest.mark.parametrize("width", [1200, 375])
def test_the_page_opens_offline_and_shows_markup_as_text(report, width):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", errors.append)
        page.goto((report / "index.html").as_uri())
        drawn = page.evaluate("[...document.images].map(image => image.complete && image.naturalWidth > 200)")
        assert len(drawn) == len(list(report.glob("*.png"))) >= 9
        assert all(drawn)
        assert [url for url in requests if not url.startswith("data:")] == [(report / "index.html").as_uri()]
        assert errors == []
        assert MARKUP in page.inner_text("body")
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_parts_come_in_order(report):
    page = (report / "index.html").read_text("utf-8")
    assert re.findall(r"<h[23]>(.*?)</h", page) == [
        "What we recommend", "What this rests on", "Seats", "Strategies", "The tiebreak",
        "What each of the cards is worth", "Player counts", "How a game unfolds", "The smallest fix by seat",
        "How far to trust it", "The skill ladder", "What the bots seldom use", "Under other readings and bots",
        "What was not tested",
    ]  # fmt: skip
    assert re.search(r"Seat \d wins [\d.]+ games in 10+, where 2\.?5 is fair", page)
    assert "<img" not in (report / "README.md").read_text("utf-8")


def test_each_printed_command_repeats_its_table(report):
    printed = re.findall(
        r'<code>playtest (.*?)</code> <a class="download" href="(.*?)"', (report / "index.html").read_text("utf-8")
    )
    assert len(printed) == 8
    for command, table in printed:
        words, stored = shlex.split(html.unescape(command)), pd.read_csv(report / table)
        rows = json_of(*words)["results"]
        assert [row["estimate"] for row in rows] == pytest.approx(list(stored.estimate))


@pytest.mark.parametrize("name", installed_names())
def test_each_games_default_study_makes_a_draft(name, tmp_path):
    analyzer.export(name, tmp_path / "rules")
    answer = analyzer.report(tmp_path / "rules" / "study.toml", tmp_path / "out", games=4)
    assert {"run", "compare"} <= set(answer.results.question)
    assert "a draft" in (tmp_path / "out" / "index.html").read_text("utf-8")


def test_faults_in_a_study_are_all_reported_before_any_play(tmp_path, monkeypatch):
    monkeypatch.setattr(Executor, "prepare", lambda *_: pytest.fail("it began to play"))

    def faults(*questions):
        (tmp_path / "study.toml").write_text(
            'game = "pig"\n' + "".join(f"[[question]]\n{each}\n" for each in questions)
        )
        return refusal("report", tmp_path / "study.toml", "-o", tmp_path / "out")

    shape = faults(
        'ask = "balanse"', 'ask = "run"\ngamez = 5', 'ask = "run"\nof = "cards"', 'ask = "run"\ngames = "many"'
    )
    for expected in (
        "1: Unknown question 'balanse'. Did you mean balance?",
        "Did you mean games?",
        "run takes no of",
        "4: games:",
    ):
        assert expected in shape
    sense = faults('ask = "run"', 'ask = "tiebreak"', 'ask = "sweep"\nvary = "goal=5,0"')
    assert "question 2: Pig has no tiebreak" in sense
    assert "question 3: 'goal=0'" in sense
    assert not (tmp_path / "out").exists()


def test_a_report_replaces_an_earlier_one_and_nothing_else(tmp_path):
    study = tmp_path / "study.toml"
    for ask in ("balance", "run"):
        study.write_text(f'game = "pig"\n[[question]]\nask = "{ask}"')
        analyzer.report(study, tmp_path, games=20)
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"study.toml", "index.html", "01-run.csv", "02-ladder.csv"}
    (tmp_path / "README.md").write_text("mine")
    assert "would be overwritten" in refusal("report", study, "-o", tmp_path, "--markdown")


def test_page_one_says_when_the_search_clearly_beats_the_bots(tmp_path):
    (tmp_path / "study.toml").write_text('[[question]]\nask = "balance"')

    def findings(game):
        return " ".join(analyzer.report(game, tmp_path / "out", tmp_path / "study.toml", games=4).findings)

    stored = json.loads((ROOT / "sims/games/brew/data/ladder.json").read_text())["results"]
    best = max(row["estimate"] for row in stored if row["subject"].startswith("search"))
    assert f"beats them in {best:.1%}" in findings("brew")
    assert "not experts" not in findings("pig")


def test_stored_search_rungs_are_stale_under_other_rules_or_bots(tmp_path):
    def page(**options):
        (tmp_path / "study.toml").write_text('[[question]]\nask = "balance"')
        analyzer.report("pig", tmp_path / "out", tmp_path / "study.toml", games=20, **options)
        return (tmp_path / "out" / "index.html").read_text("utf-8")

    assert json.loads((ROOT / "sims/games/pig/data/ladder.json").read_text())["results"]
    assert "search:rollouts=200</td>" in page()
    assert "search:rollouts=200 (stale)" in page(set="goal=50")
    (tmp_path / "bots.toml").write_text("[default]\nat = 12")
    assert "search:rollouts=200 (stale)" in page(rules=tmp_path)


def test_a_report_checks_the_known_facts_and_page_one_names_one_that_is_not_met(market, tmp_path):
    game = shutil.copytree(market, tmp_path / "market")
    fact = 'about = "Winners score 90 or more"\nsource = "The box"\nmetric = "winning_score"\nlow = 90'
    (game / "data" / "facts.toml").write_text(f"[[fact]]\n{fact}\n")
    (tmp_path / "study.toml").write_text('[[question]]\nask = "balance"')
    answer = analyzer.report(game, tmp_path / "out", tmp_path / "study.toml", games=50)
    assert "Winners score 90 or more" in " ".join(answer.findings)
    assert "<h3>Known facts</h3>" in (tmp_path / "out" / "index.html").read_text("utf-8")
