from collections import Counter
from functools import cache
from statistics import mean

import pytest

from analyzer.errors import InputError
from analyzer.inputs.rules import load_rules
from analyzer.inputs.shipped import shipped
from sims.games.woodcraft import GAME, generator, schema
from sims.games.woodcraft.constants import NO_ABILITY, Ability, Deck, Gain, colour_of, pips_of

SEEDS = range(1, 7)


@cache
def book_of(*changes):
    return load_rules(GAME, changes=changes).book


def worth(entries, per_pip=1):
    """A die counts as its price, or with `per_pip=2` as what it sells for."""

    def one(kind, amount):
        if kind >= Gain.GREEN:
            return per_pip * amount + [Gain.GREEN, Gain.YELLOW, Gain.BROWN].index(kind)
        return amount * (1 if kind <= Gain.VP else 2 if Gain(kind).label.endswith("income") else 3)

    return sum(one(*entry) for entry in entries)


def test_the_shipped_decks_are_what_the_generator_gives_for_the_default_seed():
    data = shipped(GAME)
    assert data.options["deck_seed"] == str(generator.SHIPPED_SEED)
    for name, rows in generator.decks(generator.SHIPPED_SEED).items():
        assert data.tables[name] == rows


def test_another_seed_gives_other_decks():
    first, second = book_of(), book_of("deck_seed=2")
    assert {name for name in first.tables if first.tables[name] != second.tables[name]} == {"orders", "helpers"}


@pytest.mark.rule("W3", "W93")
def test_the_sizes_of_the_decks():
    book = book_of()
    assert Counter(row.deck for row in book.rows(schema.ORDERS)) == {Deck.EARLY: 32, Deck.LATE: 24, Deck.HAZELNUT: 12}
    assert Counter(row.deck for row in book.rows(schema.HELPERS)) == {Deck.EARLY: 26, Deck.LATE: 20}
    assert (len(book.rows(schema.CONTRACTS)), len(book.rows(schema.SOLO))) == (10, 14)


@pytest.mark.rule("W103")
@pytest.mark.parametrize("seed", SEEDS)
def test_orders_follow_their_recipe(seed):
    recipes = {Deck.EARLY: (2, 4, 6, 13, 70), Deck.LATE: (3, 5, 12, 20, 35), Deck.HAZELNUT: (3, 4, 10, 16, 50)}
    for row in book_of(f"deck_seed={seed}").rows(schema.ORDERS):
        fewest, most, cheapest, dearest, percent = recipes[row.deck]
        cost = sum(pips_of(die) + colour_of(die) for die in row.dice) + len(row.materials)
        assert fewest <= len(row.dice) <= most
        assert cheapest <= cost <= dearest
        assert worth(row.reward + row.alternative) == cost + 3
        reward = Counter(dict(row.reward))
        assert reward[Gain.BLUEBERRIES] == (reward[Gain.BLUEBERRIES] + reward[Gain.VP]) * percent // 100
        extras = len(reward.keys() - {Gain.BLUEBERRIES, Gain.VP})
        assert (extras, row.alternative) == ((0, ((Gain.VP, 5),)) if row.deck == Deck.HAZELNUT else (1, ()))
        assert row.row <= (2 if row.deck == Deck.HAZELNUT else 3)


@cache
def many_decks():
    return [generator.decks(seed) for seed in range(60)]


def generated(table, deck):
    return [row for decks in many_decks() for row in decks[table] if row["deck"] == deck]


@pytest.mark.rule("W103")
@pytest.mark.parametrize(
    ("deck", "material", "rows", "tool"),
    [
        ("early", 0.35, (0.35, 0.55, 0.1), 0.5),
        ("late", 0.5, (0.45, 0.45, 0.1), 0.5),
        ("hazelnut", 0.5, (0.6, 0.4, 0), 0),
    ],
)
def test_many_decks_have_the_recipes_shares(deck, material, rows, tool):
    """Needs are drawn again until their cost fits, which shifts materials and colours a little."""
    cards = generated("orders", deck)
    colours = Counter(die[0] for card in cards for die in card["dice"].split())
    assert [colours[colour] / colours.total() for colour in "GYB"] == pytest.approx([0.4, 0.35, 0.25], abs=0.07)
    assert mean(bool(card["materials"]) for card in cards) == pytest.approx(material, abs=0.07)
    assert [mean(card["row"] == row for card in cards) for row in "123"] == pytest.approx(rows, abs=0.04)
    assert mean("tool" in card["reward"] for card in cards) == pytest.approx(tool, abs=0.04)


@pytest.mark.rule("W104")
def test_lasting_abilities_follow_their_templates_and_late_productions_lean_to_points():
    early, late = generated("helpers", "early"), generated("helpers", "late")
    lasting = {
        (card["ability"], card["amount"], card["reward"]) for card in early + late if card["ability"] != "immediate"
    }
    fees = {"adjust": 1, "recolour": 2, "swap": 0, "cut": 2, "dice_discount": 1, "improvement_discount": 2, "none": 0}
    assert lasting == {
        *((ability, str(amount), "") for ability, amount in fees.items()),
        ("on_order", "0", "vp:1"),
        ("on_tile", "0", "blueberries:1"),
        *(("on_plant", "0", f"{material}:1") for material in ("glue", "scrapwood", "blade")),
    }
    products = {entry for card in early + late for entry in card["production"].split()}
    goods = {entry for entry in products if not entry.startswith(("blueberries", "vp"))}
    materials = {f"{material}:{tokens}" for material in ("glue", "scrapwood", "blade") for tokens in (1, 2)}
    assert goods == materials | {"green:1", "yellow:1", "brown:1"}
    assert mean("vp" in card["production"] for card in late) > 0.5 > mean("vp" in card["production"] for card in early)


@pytest.mark.rule("W104")
@pytest.mark.parametrize("seed", SEEDS)
def test_helpers_follow_their_recipe(seed):
    rows = book_of(f"deck_seed={seed}").rows(schema.HELPERS)
    for deck, costs, productions, share in ((Deck.EARLY, (2, 5), (1, 2), 8), (Deck.LATE, (4, 8), (2, 4), 6)):
        cards = [row for row in rows if row.deck == deck]
        scale = sorted((row.cost, worth(row.production, per_pip=2) - (row.ability == NO_ABILITY)) for row in cards)
        assert all(costs[0] <= cost <= costs[1] and productions[0] <= made <= productions[1] for cost, made in scale)
        assert [made for _, made in scale] == sorted(made for _, made in scale)
        assert {row.ability for row in cards} == {*Ability, NO_ABILITY}
        immediate = [row for row in cards if row.ability == Ability.IMMEDIATE]
        assert len(immediate) == sum(row.ability < Ability.IMMEDIATE for row in cards) == share
        assert all(worth(row.reward) == row.cost + 1 for row in immediate)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("income_rounds=[8,4]", "increasing"),
        ("income_rounds=[2,4,6,8]", "at most three"),
        ("orders.all.deck=late", "the early deck needs 24 to 64"),
        ("orders.e1.row=5", "only 4 rows"),
        ("orders.e1.reward=produce produce", "only once"),
        ("orders.e1.reward=produce:5", "at most 4 helpers"),
        ("orders.e1.reward=any_tool:2", "one at a time"),
        ("orders.e1.reward=green:7", "from 1 to 6"),
        ("order_rows.4.reward=reputation:-1", "only vp can be negative"),
        ("helpers.all.deck=late", "the early deck needs 16 to 64"),
        ("helpers.early1.cost=13", "more than start_blueberries"),
        ("helpers.early1.production=produce", "never end"),
        ("helpers.early20.reward=reuse", "only blueberries, vp or a material"),
        ("improvements.glue.kind=green_pot", "already that pot"),
        ("improvements.splice2.pips=0", "at least 1"),
        ("rim_bonuses.q0s3.slot=4", "already that slot"),
        ("helper_spaces.top_left.row=2", "already that space"),
        ("attic_links.a1-a2.between=a1 a1", "must differ"),
        ("reputation.2.tile=on", "exactly two"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        book_of(change)


@pytest.mark.parametrize("change", ["orders.e1.alternative=vp:2", "helpers.early9.reward=vp:2"])
def test_a_cell_that_does_nothing_draws_a_warning(change):
    (warning,) = load_rules(GAME, changes=change).warnings
    assert change in warning
