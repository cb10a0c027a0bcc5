"""What Brew tells the questions about its mechanics, its luck and its cards."""

from analyzer.testing import setup_of, start
from sims.core import NOTHING, action_of
from sims.games.brew import GAME
from sims.games.brew.constants import Action, Luck, Mechanic, Mode
from tests.games.brew.staging import (
    BERRY,
    BRANCH_HERB,
    FIRE,
    LEAF,
    LEAF_CRYSTAL,
    LEAF_TRAIN,
    OPEN_1,
    OPEN_2,
    SUMMER_HERB,
    WIND_SPACE,
    Table,
)


def described(table, row, *changes, part="effect"):
    book = setup_of("brew", *changes).book
    return getattr(GAME.table(table), part)(book, book.tables[table][book.index(table, row)])


def test_a_placement_is_of_the_kind_that_its_space_and_mode_make_it():
    table = Table(hero="lello")
    table.me.stock[BERRY] = 1
    table.put(1, SUMMER_HERB)
    table.take(LEAF)
    expected = {
        (LEAF_CRYSTAL, Mode.PLAIN): NOTHING,
        (LEAF_TRAIN, Mode.PLAIN): Mechanic.TRAIN,
        (BRANCH_HERB, Mode.FORCE_WITH_BERRY): Mechanic.FORCE,
        (SUMMER_HERB, Mode.COVER): Mechanic.POWER,
        (OPEN_1, Mode.PLAIN): Mechanic.VILLAGE,
        (OPEN_2, Mode.PLAIN): Mechanic.TRAIN,
        (WIND_SPACE, Mode.PLAIN): Mechanic.RESERVE,
    }
    assert {
        each: GAME.kind_of(table.state, table.rules, action_of(Action.PLACE, *each)) for each in expected
    } == expected
    table.state.turn.face = FIRE
    assert GAME.kind_of(table.state, table.rules, action_of(Action.PLACE, SUMMER_HERB)) == Mechanic.FIRE


def test_every_mechanic_is_on_offer_in_random_play():
    found = set()
    for seed in range(2):
        match = start("brew", bots=["random"], seed=seed)
        while match.running:
            found |= {GAME.kind_of(match.state, match.rules, action) for action in match.legal_actions()}
            match.apply(match.decide())
    assert found == {*GAME.action_kinds, NOTHING}


def test_the_sources_of_luck_cover_each_purpose_once():
    assert sorted(purpose for purposes in GAME.luck_sources.values() for purpose in purposes) == list(Luck)


def test_a_cards_wording_follows_its_cells_and_the_options():
    assert described("creatures", "ingredient_space_herb", "fall_space_yield=1").endswith("to gain 1 herb")
    assert described("creatures", "claim_vp_fall", "creatures.claim_vp_fall.amount=5").startswith("Gain 5 VP")
    assert described("potions", "scorch_1", "scorch_potions=off").startswith("Remove a placed element die")
    assert described("potions", "move_1", "potions.move_1.herb=4", part="price") == "4 herbs, 1 shroom"
    assert "pay 3 berries" in described("characters", "myla", "characters.myla.cost=3")


def test_no_two_creatures_with_different_cells_read_alike():
    book = setup_of("brew").book
    rows = book.tables["creatures"]
    wordings = {GAME.table("creatures").effect(book, row) for row in rows}
    assert len(wordings) == len({(row.power, row.target, row.amount) for row in rows})
