"""Which values are still our guess, and the card sets and facts that are built on that."""

import itertools
import shutil
from pathlib import Path

import pytest

import analyzer
from analyzer.experiment.provenance import stand_in_line
from analyzer.inputs.card_sets import card_sets, two_level_design
from analyzer.inputs.catalog import find_game, installed_names
from analyzer.inputs.draft import Draft, Written, rows_of
from analyzer.inputs.facts import facts_of
from analyzer.inputs.folder import STAND_INS
from analyzer.inputs.rules import load_rules
from analyzer.inputs.shipped import shipped
from tests.support.rules import loaded

OLD_FOLDERS = Path(__file__).parents[1] / "fixtures" / "format-1" / "rules"
CARDS = """id,name,cost,points,income,source
hut,Hut,0,1,1,stand-in
inn,Inn,4,2,1,stand-in
keep,Keep,6,5,0,rules
"""
RULES = """harder = ["wage-=1"]
[options]
rounds = 8
wage = { value = 3, source = "stand-in" }
late_coins = 0
"""
BOUND = """[[bounds]]
name = "{0}"
low = {{ about = "less", set = ["{0}-=1"] }}
high = {{ about = "more", set = ["{0}+=1"] }}
"""
KEYS = ("cards.all.cost", "cards.all.points", "cards.inn.income", "wage")


@pytest.fixture
def game(market, tmp_path):
    folder = shutil.copytree(market, tmp_path / "market")
    (folder / "data" / "cards.csv").write_text(CARDS)
    (folder / "data" / "rules.toml").write_text(RULES + "".join(map(BOUND.format, KEYS)))
    return folder


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def column(rules, name):
    return [getattr(card, name) for card in rules.book.tables["cards"]]


ALL = ("cost", "points", "income")


@pytest.mark.parametrize(
    ("change", "left", "words"),
    [
        ("cards.all.points+=2", {"hut": ALL, "inn": ALL}, "2 of the 3 cards are"),
        ("cards.all.name=X", {"hut": ALL, "inn": ALL}, "2 of the 3 cards are"),
        ("cards.all.points=2", dict.fromkeys(["hut", "inn"], ("cost", "income")), "cards (their cost and income) are"),
        ("cards.inn.cost=4", {"hut": ALL, "inn": ALL[1:]}, "cards (but for 1 value of yours) are"),
        ("cards.inn.source=rules", {"hut": ALL}, "1 of the 3 cards are"),
        ("cards.all.source=user", {}, "Caution: 1 rule had to be assumed"),
    ],
)
def test_a_cell_is_a_stand_in_until_it_is_typed_and_an_export_keeps_that(change, left, words, game, tmp_path):
    analyzer.export(game, tmp_path / "out", set=change)
    for rules in (loaded(game, None, change), loaded(game, tmp_path / "out")):
        assert rules.stand_in_cells == {"cards": left}
        assert [card.id for card in rules.book.tables["cards"] if card.source == "stand-in"] == list(left)
        assert words in stand_in_line(rules)[0]


def test_potions_with_fewer_points_are_still_stand_ins():
    answer = analyzer.show("brew", set="potions.all.vp+=2")
    assert "potions" in answer.meta["stand_ins"]
    assert answer.findings[-1] == analyzer.show("brew").findings[-1]


@pytest.mark.parametrize(("change", "source"), [("wage+=1", "stand-in"), ("wage=4", "user"), ("wage=3", "user")])
def test_an_option_is_a_stand_in_until_it_is_typed(change, source, game, tmp_path):
    analyzer.export(game, tmp_path / "out", set=change)
    for rules in (loaded(game, None, change), loaded(game, tmp_path / "out")):
        assert rules.option_sources == {"rounds": "rules", "wage": source, "late_coins": "rules"}


@pytest.mark.parametrize("listed", [True, False])
def test_cells_edited_in_a_folder_are_the_users(listed, game, tmp_path):
    analyzer.export(game, tmp_path / "out")
    if not listed:
        (tmp_path / "out" / STAND_INS).unlink()
    edit(tmp_path / "out" / "cards.csv", "hut,Hut,0,1,1,stand-in", "hut,Shed,0,3,1,\nnew,New,1,1,1,stand-in")
    edit(tmp_path / "out" / "cards.csv", "4,2,1,stand-in", "4,2,1,Rules")
    rules = loaded(game, tmp_path / "out")
    assert rules.stand_in_cells == {"cards": {"hut": ("cost", "income")}}
    assert column(rules, "source") == ["stand-in", "user", "rules", "user"]


def test_an_export_keeps_its_stand_ins_when_the_game_ships_others(game, tmp_path):
    analyzer.export(game, tmp_path / "out")
    before = loaded(game)
    edit(game / "data" / "cards.csv", "4,2,1", "5,3,2")
    edit(game / "data" / "rules.toml", "value = 3", "value = 4")
    after = loaded(game, tmp_path / "out")
    assert loaded(game).hash != after.hash == before.hash
    assert after.stand_ins == before.stand_ins


@pytest.mark.parametrize("name", ["brew", "woodcraft", "heroes-of-the-village"])
def test_the_stand_ins_of_the_first_release_are_not_the_users_edits(name):
    rules = loaded(name, OLD_FOLDERS / name)
    assert "user" not in rules.option_sources.values()
    assert [row.id for rows in rules.book.tables.values() for row in rows if row.source == "user"] == []
    assert "(their" not in stand_in_line(rules)[0]
    assert "of yours" not in stand_in_line(rules)[0]


def test_an_edit_to_a_folder_of_the_first_release_is_the_users(tmp_path):
    folder = shutil.copytree(OLD_FOLDERS / "brew", tmp_path / "brew")
    edit(folder / "potions.csv", "move_1,move,1,1,0,2", "move_1,move,1,1,0,9")
    assert "the potions (but for 1 value of yours)" in stand_in_line(loaded("brew", folder))[0]


def test_stored_rules_keep_their_stand_ins(game):
    rules = loaded(game, None, "cards.all.cost+=1", "cards.all.points=7", "wage+=1")
    options = {name: Written(text) for name, text in rules.book.options.texts().items()}
    tables = {"cards": rows_of(card.texts() for card in rules.book.tables["cards"])}
    bare = load_rules(rules.game, edits=Draft(options, dict(rules.option_sources), tables))
    assert (bare.book, bare.option_sources) == (rules.book, rules.option_sources)
    exact = load_rules(rules.game, edits=Draft(options, dict(rules.option_sources), tables, stand_ins=rules.stand_ins))
    assert exact == rules


@pytest.mark.parametrize("factors", range(3, 18))
def test_the_design_is_orthogonal(factors):
    rows = two_level_design(factors)
    assert len(rows) == (8 if factors < 8 else 16 if factors < 16 else 32)
    for one, other in itertools.combinations(zip(*rows, strict=True), 2):
        mixes = list(zip(one, other, strict=True))
        assert {mixes.count(mix) for mix in mixes} == {len(rows) // 4}
    assert factors == 3 or all(len(set(row)) == 2 for row in rows)


def test_a_card_set_moves_only_stand_ins_and_keeps_them_in_range(game):
    rules = loaded(game, None, "cards.inn.points=9")
    sets = card_sets(rules.game, rules)
    assert len({each.load(rules).hash for each in sets}) == 8
    for each in sets:
        assert [level.name for level in each.levels] == list(KEYS)
        cost, points, _, wage = (1 if level.high else -1 for level in each.levels)
        drawn = each.load(rules)
        assert column(drawn, "cost") == [max(0, cost), 4 + cost, 6]
        assert column(drawn, "points") == [1 + points, 9, 5]
        assert drawn.book.options.wage == 3 + wage
        assert (drawn.stand_in_cells, drawn.option_sources) == (rules.stand_in_cells, rules.option_sources)


def test_a_change_under_test_has_its_effect_on_every_card_set(game):
    edit(game / "data" / "rules.toml", "cards.all.points+=1", "cards.all.points=6")
    base, changed = loaded(game), loaded(game, None, "cards.inn.points+=2", "cards.hut.points-=1")
    for each in card_sets(base.game, base):
        hut, inn, keep = column(each.load(base), "points")
        assert column(each.load(changed), "points") == [max(0, hut - 1), inn + 2, keep]


@pytest.mark.parametrize(
    ("changes", "names", "count"),
    [
        (["wage=3"], KEYS[:3], 8),
        (["cards.inn.source=user", "cards.all.cost=1"], (KEYS[1], KEYS[3]), 4),
        (["cards.all.source=user", "wage=2"], (), 0),
    ],
)
def test_a_bound_that_touches_nothing_is_dropped(changes, names, count, game):
    rules = loaded(game, None, *changes)
    assert [tuple(level.name for level in each.levels) for each in card_sets(rules.game, rules)] == [names] * count


@pytest.mark.parametrize("name", installed_names())
def test_the_shipped_bounds_and_facts_are_valid(name):
    game = find_game(name)
    rules, data = load_rules(game), shipped(game)
    sets = card_sets(game, rules)
    assert len({each.load(rules).hash for each in sets}) == len(sets) == (8 if data.bounds else 0)
    for each in sets:
        assert [level.name for level in each.levels] == [bound.name for bound in data.bounds]
        assert "unchanged" not in [level.about for level in each.levels]
    assert bool(facts_of(game)) == (game.folder / "data" / "facts.toml").exists()


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("cards.inn.income-=1", "cards.in.income-=1", r"rules.toml, bounds 3: Unknown row of cards 'in'"),
        ('name = "wage"', 'nam = "wage"', r"rules.toml, bounds 4 \(name\): this key is missing"),
        ('harder = ["wage-=1"]', 'harder = ["wage=lots"]', r"rules.toml \(harder\): expected a whole number"),
        ('harder = ["wage-=1"]', "easier = 3", r"rules.toml \(easier\): expected a list"),
    ],
)
def test_a_fault_in_the_bounds_is_named(old, new, expected, game):
    assert shipped(find_game(game)).harder == ("wage-=1",)
    edit(game / "data" / "rules.toml", old, new)
    with pytest.raises(analyzer.InputError, match=expected):
        loaded(game)


FACT = '[[fact]]\nabout = "Winners score about 20"\nsource = "A review"\nmetric = "winning_score"\nlow = 18\n'


def test_facts_are_read(game):
    assert facts_of(find_game(game)) == ()
    (game / "data" / "facts.toml").write_text(FACT + 'anecdote = true\nplayers = 2\nset = ["wage=2"]')
    (fact,) = facts_of(find_game(game))
    assert (fact.low, fact.high, fact.anecdote, fact.players, fact.set) == (18, None, True, 2, ("wage=2",))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (FACT + "high = 3", "fact 2: low is above high"),
        (FACT + "hihg = 30", r"fact 2 \(hihg\): there is no such key"),
        (FACT + "players = 9", "fact 2: Market takes"),
        (FACT + 'set = ["wag=2"]', "fact 2: Unknown option"),
        (FACT.replace("low = 18", ""), "fact 2: expected low, high or both"),
        (FACT.replace("winning_score", "win_rate"), "fact 2: a win rate is a fraction"),
        (FACT.replace("winning_score", "scor"), "fact 2: Unknown metric of market 'scor'"),
    ],
)
def test_a_fault_in_a_fact_is_named(text, expected, game):
    (game / "data" / "facts.toml").write_text(FACT + text)
    with pytest.raises(analyzer.InputError, match=f"facts.toml, {expected}"):
        facts_of(find_game(game))
