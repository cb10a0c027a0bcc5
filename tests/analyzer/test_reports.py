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
STUDY = """
[[question]]
ask = "balance"
by = "seat"
levels = true
[[question]]
ask = "tiebreak"
[[question]]
ask = "impact"
of = "cards"
[[question]]
ask = "run"
[[question]]
ask = "rebalance"
by = "seat"
vary = "late_coins=0..2"
"""
needs_chromium = pytest.mark.skipif(shutil.which("chromium") is None, reason="Chromium is not on the PATH")


@pytest.fixture(scope="module")
def report(market, tmp_path_factory):
    """The later seats are given far too many coins. `expert` is the plain heuristic, which is quick."""
    rules, target = tmp_path_factory.mktemp("rules"), tmp_path_factory.mktemp("report")
    analyzer.export(market, rules, set={"cards.palace.name": MARKUP, "late_coins": 2})
    (rules / "study.toml").write_text(STUDY)
    (rules / "bots.toml").write_text("[expert]\nslip = 0\n")
    output_of("report", market, "--rules", rules, "-o", target, "-n", 4000, "--markdown")
    return target


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, report):
    """It fails the test if the page logs an error, or asks for anything but itself."""
    page, requests, errors = browser.new_page(offline=True), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", errors.append)
    page.goto((report / "index.html").as_uri())
    yield page
    assert [url for url in requests if not url.startswith("data:")] == [(report / "index.html").as_uri()]
    assert errors == []


def first_page(folder):
    markup = re.search(r'<section id="summary">(.*?)</section>', (folder / "index.html").read_text("utf-8"), re.S)[1]
    return html.unescape(re.sub(r"\s+", " ", re.sub(r"<[^>]*>", " ", markup)))


def keys_in(text):
    return re.findall(r"\S*(?:=|--|\w_\w|[a-z]\.[a-z]|\b[a-z]+\d|\bplaytest |\bdefault\b)\S*", text)


@needs_chromium
@pytest.mark.parametrize("width", [1200, 390])
def test_the_page_fits_its_screen_and_shows_markup_as_text(page, report, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.wait_for_function("() => [...document.images].every(image => image.complete && image.naturalWidth > 200)")
    assert page.locator("img").count() == len(list(report.glob("*.png"))) >= 9
    assert MARKUP in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@needs_chromium
def test_the_cards_sort_by_any_column_and_filter_by_any_word(page):
    cards = page.locator("section[id$=impact-cards]")

    def column(number):
        return cards.locator(f"tbody tr:visible td:nth-child({number})").all_inner_texts()

    def worths():
        return [float(text.split()[0]) for text in column(5)]

    names = column(1)
    assert cards.locator("th").all_inner_texts()[:3] == ["Name", "Cost", "Points"]
    cards.get_by_role("button", name="Worth").click()
    assert worths() == sorted(worths())
    cards.get_by_role("button", name="Worth").click()
    assert worths() == sorted(worths(), reverse=True)
    cards.get_by_role("button", name="Name").click()
    assert column(1) == sorted(names, key=str.lower) != names
    cards.get_by_role("searchbox").fill("MILL")
    assert column(1) == ["Mill"]
    assert f"1 of {len(names)} rows" in cards.inner_text()
    cards.get_by_role("searchbox").fill("")
    assert len(column(1)) == len(names)


@needs_chromium
def test_commands_fold_away_and_print_leaves_out_the_controls(page):
    assert "playtest balance" not in page.inner_text("body")
    page.locator("section[id$=balance-seat] summary").click()
    assert "playtest balance" in page.inner_text("body")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 1017})  # A4 within its margins
    assert page.locator("input:visible, nav:visible, summary:visible").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 688
    assert page.evaluate("getComputedStyle(document.querySelector('#summary')).breakAfter") == "page"
    assert page.locator("#summary").bounding_box()["height"] <= 1017
    assert page.pdf().startswith(b"%PDF")


def test_page_one_tells_what_is_wrong_what_to_change_and_how_sure_that_is(report):
    text = first_page(report)
    assert re.search(
        r"1\. The (first|fourth) player wins too (seldom|often) 4 players · tolerance ±2.0 percentage", text
    )
    assert re.search(r"What to change\. [^.]*coins[^.]*: [01], not 2\.", text, re.I)
    assert re.search(r"Across skill\. It \w+ .*% with casual.*% with expert bots", text)
    assert "Not checked against games played by people" in text
    assert keys_in(text) == []
    assert keys_in("The best is seats.2.vp=3, or early6 with --set") == ["seats.2.vp=3,", "early6", "--set"]


def test_the_parts_come_in_order(report):
    assert re.findall(r"<h2>(.*?)</h", (report / "index.html").read_text("utf-8")) == [
        "Luck, and how a game goes", "The cards", "Balance in detail", "How far to trust it",
    ]  # fmt: skip
    assert "<img" not in (report / "README.md").read_text("utf-8")


def test_a_fair_game_gets_no_fix(tmp_path):
    questions = '[[question]]\nask = "balance"\n[[question]]\nask = "rebalance"\nvary = "head_start=0..9"'
    (tmp_path / "study.toml").write_text(questions)
    analyzer.report("pig", tmp_path, tmp_path / "study.toml", set="head_start=5", games=20_000)
    assert "No change is needed" in first_page(tmp_path)
    assert "What to change" not in first_page(tmp_path)


def test_an_earlier_version_adds_the_edits_what_they_did_and_which_did_most(tmp_path):
    for name, changes in (("v1", []), ("v2", ["head_start=25", "goal=101"])):
        analyzer.export("pig", tmp_path / name, set=changes)
    (tmp_path / "study.toml").write_text('[[question]]\nask = "balance"')
    words = ["--study", tmp_path / "study.toml", "-n", 5000, "-o", tmp_path / "out", "--against", tmp_path / "v1"]
    output_of("report", "pig", "--rules", tmp_path / "v2", *words)
    cause = (
        r"Since the last version\. The win rate of Seat \d (fell|rose) from .* One edit did most of that.*: 25, not 0\."
    )
    assert re.search(cause, first_page(tmp_path / "out"))
    assert "101, not 100." in (tmp_path / "out" / "index.html").read_text("utf-8")
    output_of("report", "pig", *words)
    assert "The two versions have the same rules" in (tmp_path / "out" / "index.html").read_text("utf-8")


def test_a_card_that_comes_or_goes_can_be_the_edit_that_did_most(market, tmp_path):
    for name in ("v1", "v2"):
        analyzer.export(market, tmp_path / name)
    sheet = pd.read_csv(tmp_path / "v2" / "cards.csv")
    sheet.loc[len(sheet)] = sheet.iloc[0].to_dict() | {"id": "crown", "name": "Crown", "cost": 0, "points": 99}
    sheet.loc[sheet.id == "cart", "points"] += 1
    sheet.to_csv(tmp_path / "v2" / "cards.csv", index=False)
    (tmp_path / "study.toml").write_text('[[question]]\nask = "balance"')
    options = {"rules": tmp_path / "v2", "against": tmp_path / "v1", "games": 8000}
    findings = analyzer.report(market, tmp_path / "out", tmp_path / "study.toml", **options).findings
    assert "The 2 edits to the cards did that." in " ".join(findings)


def test_each_printed_command_repeats_its_table(report):
    printed = re.findall(
        r'<code>playtest (.*?)</code> <a class="download" href="(.*?)"', (report / "index.html").read_text("utf-8")
    )
    assert len(printed) == 6
    for command, table in printed:
        words, stored = shlex.split(html.unescape(command)), pd.read_csv(report / table)
        rows = json_of(*words)["results"]
        assert [row["estimate"] for row in rows] == pytest.approx(list(stored.estimate))


@pytest.mark.parametrize("name", installed_names())
def test_each_games_default_study_makes_a_draft(name, tmp_path):
    analyzer.export(name, tmp_path / "rules")
    answer = analyzer.report(tmp_path / "rules" / "study.toml", tmp_path / "out", games=4)
    assert "run" in set(answer.results.question)
    assert list((tmp_path / "out").glob("*-ladder.csv"))
    assert "a draft" in first_page(tmp_path / "out")
    assert keys_in(first_page(tmp_path / "out")) == []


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


def test_page_one_tells_a_nameless_role_by_what_it_does(tmp_path):
    (tmp_path / "study.toml").write_text('[[question]]\nask = "balance"\nby = "helper"')
    analyzer.report("woodcraft", tmp_path, tmp_path / "study.toml", games=300, set="helpers.early7.reward=vp:60")
    finding = first_page(tmp_path).partition("One helper wins too often")[2]
    assert re.search(r'The helper that reads "[^"]*60 points" wins', finding)
    assert not re.search(r"(?i)early\d", finding)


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


@pytest.mark.parametrize("folder", sorted(ROOT.glob("reports/*/")), ids=lambda folder: folder.name)
def test_no_shipped_first_page_holds_a_key_an_id_or_a_flag(folder):
    assert "What to change" in first_page(folder)
    assert keys_in(first_page(folder)) == []
