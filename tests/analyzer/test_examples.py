"""Connect Four, Kuhn poker, the deck-builder and the game on the page that teaches writing one."""

import inspect
import re
import statistics

import pytest

import analyzer
from analyzer.inputs.catalog import find_game
from analyzer.testing import start
from tests.support.cli import ROOT, covers, row

CONNECT_FOUR, KUHN, DECK_BUILDER = (ROOT / "examples" / name for name in ("connect-four", "kuhn-poker", "deck-builder"))
PLANTED = "cards.bard.fame=3"


@pytest.mark.parametrize(("bot", "exact"), [("random", 1 / 8), ("default", -1 / 18)])
def test_kuhn_poker_has_its_known_values(bot, exact):
    assert covers(row(analyzer.run(KUHN, bot=bot, games=400_000), "1", "score"), exact)


@pytest.mark.parametrize(
    "columns", ["0101010", "0011223", "01122323353", "65544343313"], ids=["up", "across", "rising", "falling"]
)
def test_a_line_of_four_wins(columns):
    match = start(CONNECT_FOUR)
    match.play(*map(int, columns))
    assert (match.state.over, match.result().score[0]) == (True, 1)


def test_a_first_answer_comes_from_the_tree_search_and_says_so():
    small = {"set": ["columns=4", "rows=4", "line=3"]}
    answer = analyzer.balance(CONNECT_FOUR, **small)
    assert "bot default (mcts:iterations=200)" in answer.view.details
    assert (answer.meta["bots"], answer.meta["methods"]) == (["default"], {"default": "mcts:iterations=200"})
    assert 500 <= answer.meta["games"] <= 5000
    assert "random" not in answer.text()
    assert row(answer, "1").low > 0.85  # The first player can force a win on this board.


def test_the_tree_search_beats_random_play_and_a_smaller_tree():
    answer = analyzer.compare(CONNECT_FOUR, "default", "mcts:iterations=20", "random", games=240)
    assert row(answer, "default").low > row(answer, "mcts:iterations=20").high
    assert row(answer, "random").high < 0.2


@pytest.mark.parametrize(
    ("games", "least"), [(30, 0.3), pytest.param(1000, 0.45, marks=pytest.mark.verify)], ids=["small", "full"]
)
def test_the_tree_search_holds_its_own_against_openspiel(games, least):
    pytest.importorskip("pyspiel")
    from benchmarks.connect_four import play_match

    assert statistics.fmean(play_match(games)[0]) >= least


@pytest.mark.parametrize(
    "size", [{"budget": 12_000, "games": 600}, pytest.param({}, marks=pytest.mark.verify)], ids=["small", "full"]
)
def test_the_deck_builders_features_are_tuned_from_zero_and_kept(size, tmp_path):
    folder = tmp_path / "deck-builder"
    analyzer.new(folder, like="deck-builder")
    (folder / "data" / "bots.toml").unlink()
    assert len(inspect.getsource(find_game(folder).features).splitlines()) <= 15
    assert "Fit them with: playtest tune" in analyzer.balance(folder, games=2).findings[-1]
    tuned = analyzer.tune(folder, write=True, **size)
    assert (tuned.meta["confirmed"], tuned.meta["without_weights"]["low"] > 0.5) == (True, True)
    answer = analyzer.compare(folder, "default", "random", games=1000)
    assert answer.meta["methods"]["default"] == "heuristic"
    assert row(answer, "default").low > 0.95


def test_a_planted_card_is_found_and_repriced():
    assert "bard" not in analyzer.impact(DECK_BUILDER, games=300).meta["bargains"]
    assert analyzer.impact(DECK_BUILDER, set=PLANTED, games=300).meta["bargains"][0] == "bard"
    fix = analyzer.rebalance(DECK_BUILDER, "cards.bard.cost=2..12", by="cards", set=PLANTED, games=300)
    (cost,) = fix.meta["proposal"].values()
    assert (5 <= cost <= 10, fix.meta["confirmed"]) == (True, True)
    after = analyzer.impact(DECK_BUILDER, set=[PLANTED, f"cards.bard.cost={cost}"], games=300)
    assert "bard" not in after.meta["bargains"] + after.meta["traps"]


@pytest.mark.parametrize(
    ("vary", "cause"), [("rounds=8..9", "takes cells of the cards"), ("cards.penny.cost=0..3", "is in play")]
)
def test_only_cards_that_can_be_weighed_are_priced(vary, cause):
    with pytest.raises(analyzer.InputError, match=cause):
        analyzer.rebalance(DECK_BUILDER, vary, by="cards")


def test_the_game_in_the_guide_plays_as_it_is_printed(tmp_path):
    page = (ROOT / "docs" / "writing-a-game.md").read_text("utf-8")
    (tmp_path / "data").mkdir()
    for language, name in (("python", "game.py"), ("csv", "data/cards.csv"), ("toml", "data/rules.toml")):
        (tmp_path / name).write_text(re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)[0])
    bot = "default:points=1,coins=0.1,income=0.5"
    assert row(analyzer.compare(tmp_path, bot, "random", players=2, games=400), bot).low > 0.8


@pytest.mark.verify
@pytest.mark.parametrize("folder", [CONNECT_FOUR, KUHN, DECK_BUILDER], ids=lambda folder: folder.name)
def test_an_example_fails_no_check(folder):
    answer = analyzer.check(folder)
    assert answer.meta["passed"], answer.findings


def test_the_guides_lines_for_weighing_cards_work(tmp_path):
    page = (ROOT / "docs" / "writing-a-game.md").read_text("utf-8")
    source, additions = re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)
    source = re.sub(r" +cards = Table.*\n", "", source).replace(
        "MAX_SEATS, Array,", "Use, Usage, Worth, MAX_SEATS, Array,"
    )
    for name, lines in re.findall(r"^# In (\w+).*\n((?: .*\n)+)", additions, re.M):
        source = re.sub(
            rf"^(class|def) {name}\(.*\n( .*\n)+", lambda found, lines=lines: found[0] + lines, source, flags=re.M
        )
    (tmp_path / "data").mkdir()
    (tmp_path / "game.py").write_text(source)
    (tmp_path / "data" / "cards.csv").write_text(re.findall(r"^```csv\n(.*?)^```", page, re.M | re.S)[0])
    answer = analyzer.impact(tmp_path, only="palace", bot="random", players=2, games=8, no_compile=True)
    assert row(answer, "palace", "score_change").estimate >= 11
    assert row(answer, "palace", "used").estimate >= 1
