"""Keys that pick rows by a column, and the edits between sets of rules: in words, and side by side."""

import pytest

import analyzer
from analyzer.experiment.edits import edits_between
from sims.core import Whole
from tests.support.cli import row
from tests.support.rules import loaded, message


def changed_ids(game, table, change):
    before, after = (loaded(game, None, *changes).book.tables[table] for changes in ((), (change,)))
    return {new.id for old, new in zip(before, after, strict=True) if old != new}


@pytest.mark.parametrize(
    ("change", "ids"),
    [
        ("cards[cost=2].points+=1", {"stall", "cart"}),
        (" Cards[ Cost == 2.0 ].points = 9", {"stall", "cart"}),
        ("cards[cost>=9].cost-=1", {"tower", "palace"}),
        ("cards[cost<3,income!=0].points=5", {"stall"}),
        ("cards[name=hen house].cost=1", {"hen_house"}),
    ],
)
def test_a_key_picks_rows_by_their_values(change, ids, market):
    assert changed_ids(market, "cards", change) == ids


def test_a_list_is_picked_by_any_value_in_it():
    forests = loaded("brew").book.tables["forests"]
    wanted = {forest.id for forest in forests if "spring" in forest.texts()["seasons"]}
    assert changed_ids("brew", "forests", "forests[seasons=spring].vp+=1") == wanted
    assert 0 < len(wanted) < len(forests)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("cards[cost=50].points=1", "No row of cards has 'cost=50'"),
        ("cards[cots=2].points=1", "Did you mean cost?"),
        ("cards[cost=two].points=1", "expected a whole number"),
        ("cards[name>2].points=1", "needs a column of numbers"),
        ("cards[stall].points=1", "cards[COLUMN=VALUE]"),
        ("cards[cost=2.points=1", "TABLE[COLUMN=VALUE].COLUMN"),
        ("cards[cost=2]=1", "TABLE[COLUMN=VALUE].COLUMN"),
        ("cards[cost=2].points", "KEY=VALUE"),
    ],
)
def test_a_faulty_selector_names_its_cause(change, expected, market):
    assert expected in message(market, None, change)


def test_a_sweep_and_a_rebalance_take_a_selector(market):
    swept = analyzer.sweep(market, "cards[cost=2].points=0,5", games=20)
    assert swept.meta["variants"] == ["cards[cost=2].points=0", "cards[cost=2].points=5"]
    proposal = analyzer.rebalance(market, "cards[cost=2].cost=2..6", by="seat", games=200).meta["proposal"]
    assert proposal.keys() <= {"cards.stall.cost", "cards.cart.cost"}


@pytest.mark.parametrize(
    ("changes", "texts"),
    [
        (["rounds=6"], ["Rounds in a game: 6, not 8"]),
        (["cards.inn.cost=7"], ["Inn: coins to buy it is 7, not 6"]),
        (["cards.all.cost+=1"], ["All 24 cards: coins to buy it up by 1"]),
        (["cards[cost=4].points=9"], ["Orchard, Bakery, Fountain and Bridge: points that it scores now 9"]),
        (["cards.inn.name=Pub", "cards.inn.source=user"], ["Inn is now called Pub"]),
    ],
)
def test_an_edit_is_told_in_the_games_own_words(changes, texts, market):
    assert [edit.text for edit in edits_between(loaded(market), loaded(market, None, *changes))] == texts


def test_starting_goods_and_prices_read_as_a_rulebook_would():
    def told(*changes):
        return [edit.text for edit in edits_between(loaded("brew"), loaded("brew", None, *changes))]

    assert told("seats.2.vp=3", "seats.3.vp=5", "seats.4.vp=9") == [
        "The second, third and fourth players start with 3, 5 and 9 victory points"
    ]
    assert told("seats.4.berries=1") == ["The fourth player starts with 1 extra berry"]
    assert told("characters.lello.vp=3", "characters.wren.vp=2") == ["Lello and Wren start with 3 and 2 victory points"]
    potion = loaded("brew").book.tables["potions"][0]
    (text,) = told(f"potions.{potion.id}.herb=6")
    assert "costs 6 herbs" in text
    assert ", not " in text


def test_an_effect_that_only_gains_a_clause_is_told_by_that_clause():
    after = loaded("heroes", None, "pets.wolf.advances_ignored=1", "pets.llama.extra_tiles=1")
    assert [edit.text for edit in edits_between(loaded("heroes"), after)] == [
        'Wolf also reads "Ignores 1 advance of the Illagers in a fight"',
        'Llama also reads "May lay 1 more tile when exploring"',
    ]


def test_rows_that_follow_from_an_option_are_one_edit():
    (edit,) = edits_between(loaded("dont"), loaded("dont", None, "tree=hard"))
    assert edit.changes == ("tree=hard",)


def test_added_and_removed_rows_are_told(market, tmp_path):
    analyzer.export(market, tmp_path)
    cards = tmp_path / "cards.csv"
    cards.write_text(cards.read_text().replace("bank,Bank", "keep,Keep"))
    edits = edits_between(loaded(market), loaded(market, tmp_path))
    assert [edit.text for edit in edits] == ["Keep is added to the cards", "Bank is removed from the cards"]


@pytest.mark.parametrize("name", ["brew", "heroes", "pig"])
def test_the_changes_of_the_edits_make_the_edited_rules(name):
    before, tried = loaded(name), 0
    keys = [key for key, cell in before.game.options.cells().items() if isinstance(cell, Whole)]
    for table in before.game.tables:
        first = before.book.ids(table.name)[:1]
        columns = [column for column, cell in table.row.cells().items() if isinstance(cell, Whole)]
        keys += [f"{table.name}.{each}.{column}" for each in [*first, "all"] for column in columns[:2]]
    for key in keys:
        try:
            after = loaded(name, None, f"{key}+=1")
        except analyzer.InputError:
            continue
        changes = [change for edit in edits_between(before, after) for change in edit.changes]
        assert loaded(name, None, *changes).hash == after.hash, key
        tried += 1
    assert tried >= 3


def test_several_versions_stand_side_by_side_with_the_figures_of_each_alone(tmp_path):
    paths = [tmp_path / name for name in ("ahead.xlsx", "short", "same")]
    for path, changes in zip(paths, ("head_start=20", "goal=50", ()), strict=True):
        analyzer.export("pig", path, set=changes)
    answer = analyzer.whatif("pig", against=paths, games=2000)
    for path in paths:
        alone = row(analyzer.whatif("pig", against=path, games=2000), "2", variant="difference")
        assert row(answer, "2", variant=f"difference:{path.stem}")[3:7] == alone[3:7]
    assert answer.meta["versions"]["short"]["edits"] == ["Points that win the game: 50, not 100"]
    assert answer.findings[0].startswith("With ahead, the win rate of Seat")
    assert "The rules of same do not differ from the base." in answer.findings
    with pytest.raises(analyzer.InputError, match="the same rules twice"):
        analyzer.whatif("pig", against=[paths[0], paths[0]])
