import pytest

from sims.core import NOTHING, action_of
from sims.games.woodcraft import GAME
from sims.games.woodcraft.constants import Action, Craft, Mechanic, WheelAction
from tests.games.woodcraft.staging import bare, helper, order


def words_for(table, row, *changes):
    book, found = bare(*changes).book, GAME.table(table)
    card = book.rows(found)[book.index(table, row)]
    return found.effect(book, card), found.price and found.price(book, card), found.cost and found.cost(card)


def test_the_words_for_a_card_follow_its_cells():
    assert words_for("orders", "e1", *order("e1", "G2 B5", "vp:4 lantern", "glue glue", row=2)) == (
        "Gives 4 points, 1 lantern; starts in row 2",
        "green 2, brown 5, 2 glue",
        9,
    )
    assert words_for("helpers", "late1", *helper("late1", "cut", 1, production="blade:2", cost=7)) == (
        "Produces 2 saw blades; once a turn, a cut for 1 blueberry",
        "7 blueberries",
        7,
    )
    assert words_for("contracts", "pots", "contracts.pots.vp=5")[0] == "5 points for each pot, at most 15"
    assert "scores 7 if" in words_for("improvements", "glue", "glue_vp=7")[0]


def test_every_shipped_card_has_words():
    book = bare().book
    worded = [table for table in GAME.tables if table.effect]
    assert [table.name for table in worded] == ["orders", "helpers", "contracts", "improvements"]
    assert all(table.effect(book, row) for table in worded for row in book.rows(table))


@pytest.mark.parametrize(
    ("move", "kind"),
    [
        ((Action.MOVE_TILE, WheelAction.HELPER), NOTHING),
        ((Action.PERFORM, WheelAction.HELPER), Mechanic.HELPER),
        ((Action.PERFORM, WheelAction.BLUEBERRIES), NOTHING),
        ((Action.EXTRA_ACTION, WheelAction.IMPROVE), Mechanic.IMPROVE),
        ((Action.CRAFT, Craft.SAW), Mechanic.SAW),
        ((Action.CRAFT, Craft.SPLICE_4), Mechanic.SPLICE),
        ((Action.CRAFT, Craft.GLUE), Mechanic.GLUE),
        ((Action.CRAFT, Craft.CUT), NOTHING),
        ((Action.PLANT, 3, 1), Mechanic.PLANT),
        ((Action.MARKETING,), Mechanic.MARKETING),
    ],
)
def test_a_move_has_the_kind_of_its_mechanic(move, kind):
    table = bare()
    assert GAME.kind_of(table.state, table.rules, action_of(*move)) == kind
