import pytest

from sims.games.woodcraft.constants import Action, Craft, Place, Step, WheelAction, colour_of
from tests.games.woodcraft.staging import bare, die, helper


def with_market(names, *changes):
    table = bare(*changes, pile="")
    table.state.market[:] = list(map(die, names.split()))
    return table


def offered_improvements(table):
    table.act(WheelAction.IMPROVE)
    return {table.book.ids("improvements")[index] for index in table.firsts(Action.INSTALL)}


@pytest.mark.rule("W36", "W37")
def test_up_to_two_dice_are_bought_before_the_market_is_refilled():
    table = with_market("G4 G6 Y2 Y6 B3 B6")
    table.act(WheelAction.LUMBER)
    table.play(Action.BUY_DIE, 4)
    assert (table.stock.blueberries, table.firsts(Action.BUY_DIE)) == (7, [0, 1, 2, 3])
    table.play(Action.BUY_DIE, 2)
    assert (table.stock.blueberries, table.pile, table.state.step) == (4, "Y2 B3", Step.TURN)
    assert list(map(colour_of, table.state.market)) == [0, 0, 1, 1, 2, 2]
    assert table.state.rolls.tolist() == [1, 1, 2, 1, 2, 1]


@pytest.mark.rule("W45")
def test_an_action_may_stop_short_but_must_do_something():
    table = with_market("G4 G6 Y2 Y6 B3 B6")
    table.act(WheelAction.LUMBER)
    assert table.kinds() == {Action.BUY_DIE}
    table.play(Action.BUY_DIE, 0)
    table.play(Action.DONE)
    assert (table.pile, table.state.step) == ("G4", Step.TURN)
    poor = bare(pile="")
    poor.stock.blueberries = 0
    poor.play(Action.MOVE_TILE, WheelAction.LUMBER)
    assert poor.firsts(Action.PERFORM) == [WheelAction.ORDERS, WheelAction.BLUEBERRIES]


@pytest.mark.rule("W38", "W39")
@pytest.mark.parametrize(("reading", "price"), [("double_pips", 10), ("double_price", 12)])
def test_a_die_is_sold_and_a_six_of_another_colour_bought_from_the_bank(reading, price):
    table = bare(f"sell_price={reading}", pile="Y1 B4")
    table.stock.trees[0], market = 5, table.state.market.tolist()
    table.act(WheelAction.EXCHANGE)
    assert (table.firsts(Action.SELL_DIE), table.firsts(Action.BUY_SIX)) == ([die("Y1"), die("B4")], [0, 1, 2])
    table.play(Action.SELL_DIE, "B4")
    assert (table.stock.blueberries, table.kinds()) == (12 + price, {Action.BUY_SIX, Action.DONE})
    assert table.firsts(Action.BUY_SIX) == [0, 1]
    table.play(Action.BUY_SIX, 1)
    assert (table.stock.blueberries, table.pile, table.state.market.tolist()) == (5 + price, "Y1 Y6", market)


@pytest.mark.rule("W2", "W38")
def test_buying_a_six_ends_the_exchange_and_the_bank_always_has_one():
    table = bare(pile=" ".join(["B6"] * 50))
    table.act(WheelAction.EXCHANGE)
    table.play(Action.BUY_SIX, 2)
    assert (table.stock.count, table.stock.blueberries, table.state.step) == (51, 4, Step.TURN)


@pytest.mark.rule("W40")
@pytest.mark.parametrize(
    ("first", "second", "materials", "price"),
    [("glue2", "blade2", [2, 0, 2], 3), ("glue3", "scrapwood2", [3, 2, 0], 4), ("scrapwood3", "glue2", [2, 3, 0], 4)],
)
def test_two_lots_must_be_of_different_materials(first, second, materials, price):
    table = bare()
    table.act(WheelAction.MATERIALS)
    table.play(Action.BUY_LOT, table.index("lots", first))
    left = [table.book.ids("lots")[lot] for lot in table.firsts(Action.BUY_LOT)]
    assert left == [name for name in table.book.ids("lots") if name[:-1] != first[:-1]]
    table.play(Action.BUY_LOT, table.index("lots", second))
    assert (table.stock.materials.tolist(), table.stock.blueberries, table.state.step) == (
        materials,
        12 - price,
        Step.TURN,
    )


@pytest.mark.rule("W41")
def test_one_order_is_free_and_a_second_from_the_refilled_display_costs_three():
    table = bare()
    table.hold("h1")
    before = table.shown("orders")
    table.act(WheelAction.ORDERS)
    assert table.kinds() == {Action.TAKE_ORDER}
    table.play(Action.TAKE_ORDER, 1)
    *kept, fresh = table.shown("orders")
    assert (kept, table.stock.blueberries) == ([before[0], *before[2:]], 12)
    table.stock.blueberries = 2
    assert table.kinds() == {Action.DONE}
    table.stock.blueberries = 3
    table.play(Action.TAKE_ORDER, 3)
    assert set(table.at("orders", Place.BOARD)) == {before[1], fresh}
    assert (table.stock.blueberries, len(table.shown("orders")), table.state.step) == (0, 4, Step.TURN)


@pytest.mark.rule("W42", "W98")
def test_helpers_are_hired_next_to_others_for_the_spaces_bonus():
    table = bare(*helper("all", production="vp:1", cost=2))
    table.hire("late1")
    spaces = table.book.ids("helper_spaces")
    expected = [
        ({"top_middle", "bottom_left"}, "top_middle", [1, 0], 0),
        ({"top_right", "bottom_left", "bottom_middle"}, "top_right", [2, 0], 1),
        ({"bottom_left", "bottom_middle", "bottom_right"}, "bottom_right", [2, 1], 2),
        ({"bottom_left", "bottom_middle"}, "bottom_middle", [2, 2], 2),
        ({"bottom_left"}, "bottom_left", [2, 3], 2),
    ]
    for free, space, income, points in expected:
        table.act(WheelAction.HELPER)
        assert {spaces[second] for _, second in table.legal(Action.HIRE)} == free
        table.play(Action.HIRE, 0, spaces.index(space))
        while table.state.pending_count:
            assert len(table.shown("helpers")) == 3
            table.play_first()
        assert (table.me.income.tolist(), table.me.score, len(table.shown("helpers"))) == (income, points, 4)
    assert table.stock.blueberries == 2


@pytest.mark.rule("W59")
def test_a_full_board_cannot_hire():
    table = bare(*helper("all"))
    table.hire("late1", "late2", "late3", "late4", "late5")
    table.play(Action.MOVE_TILE, WheelAction.HELPER)
    assert WheelAction.HELPER in table.firsts(Action.PERFORM)
    table.hire("late6")
    assert WheelAction.HELPER not in table.firsts(Action.PERFORM)


@pytest.mark.rule("W43", "W59")
def test_two_different_helpers_produce_and_can_do_so_again():
    table = bare(*helper("all", production="vp:2"))
    table.hire("late1", "late2", "late3")
    for points in (4, 8):
        table.act(WheelAction.PRODUCE)
        table.play(Action.PRODUCE, 1)
        assert table.firsts(Action.PRODUCE) == [0, 2]
        table.play(Action.PRODUCE, 0)
        assert (table.me.score, table.state.step) == (points, Step.TURN)


@pytest.mark.rule("W43", "W46", "W48")
def test_a_one_or_two_is_cut_free_into_the_empty_pot_of_its_colour_after_producing():
    table = bare(*helper("all", production="green:5"), pile="G1 Y2")
    table.hire("late1", "late2")
    assert table.kinds() == {Action.MOVE_TILE, Action.CRAFT}
    table.act(WheelAction.PRODUCE)
    table.play(Action.PRODUCE, 0)
    table.play(Action.TAKE_DIE, "G5")
    assert table.legal(Action.PLANT) == [(die("G1"), 1), (die("G5"), 1), (die("G5"), 2)]
    table.play(Action.PLANT, "G5", 2)
    assert (table.pile, table.stock.trees.tolist(), table.state.step) == ("G1 G3 Y2", [2, 0, 0], Step.TURN)
    assert table.stock.ready[Craft.SAW] == 1
    table.act(WheelAction.PRODUCE)
    assert table.kinds() == {Action.PRODUCE}


@pytest.mark.rule("W44", "W48")
@pytest.mark.parametrize(
    ("pots", "kinds"), [(1, {Action.DONE, Action.CRAFT, Action.HARVEST}), (2, {Action.DONE, Action.PLANT})]
)
def test_the_brown_pot_allows_a_second_planting_but_no_production_after_it(pots, kinds):
    table = bare(*helper("all"), pile="G3 Y3 B3")
    table.hire("late1")
    table.install(*("yellow_pot", "brown_pot")[:pots])
    table.stock.trees[:] = 0
    table.act(WheelAction.PRODUCE)
    table.play(Action.PLANT, "G3", 1)
    assert table.kinds() == kinds
    if pots == 2:
        table.play(Action.PLANT, "Y3", 2)
        assert (table.pile, table.state.step) == ("G2 Y1 B3", Step.TURN)


@pytest.mark.rule("W9", "W44", "W45", "W48", "W97")
def test_improvements_come_one_at_a_time_in_order_and_work_at_once():
    table = bare(*helper("late1", "on_plant", reward="glue"), "income_marks.all.reward=none")
    table.hire("late1")
    table.stock.blueberries = 41
    assert offered_improvements(table) == {"yellow_pot", "saw2", "splice2", "glue"}
    prices = {"yellow_pot": 9, "brown_pot": 13, "saw2": 3, "saw3": 5, "splice2": 3, "splice4": 5, "glue": 3}
    incomes = []
    for name, price in prices.items():
        before = table.stock.blueberries
        table.play(Action.INSTALL, table.index("improvements", name))
        assert (before - table.stock.blueberries, table.state.step) == (price, Step.TURN)
        incomes.append(table.me.income.tolist())
        assert name == "glue" or name not in offered_improvements(table)
    assert incomes == [[0, 1], [0, 2], [0, 2], [0, 3], [1, 3], [2, 4], [3, 5]]
    assert (table.stock.trees.tolist(), table.stock.ready[:7].tolist()) == ([0, 1, 1], [3, 1, 1, 0, 1, 0, 1])
    assert not table.stock.materials.any()


@pytest.mark.rule("W21", "W44", "W59")
def test_discounts_add_up_also_with_lanterns_and_stop_at_nothing():
    table = with_market("G1 G5 Y2 Y6 B3 B6", *helper("all", "dice_discount", 1))
    table.hire("late1", "late2")
    table.install("saw2")
    table.act(WheelAction.LUMBER)
    table.play(Action.BUY_DIE, 0)
    assert table.stock.blueberries == 12
    table.play(Action.BUY_DIE, 3)
    assert table.stock.blueberries == 9
    table.me.lanterns = 3
    table.play(Action.EXTRA_ACTION, WheelAction.EXCHANGE)
    table.play(Action.BUY_SIX, 2)
    assert table.stock.blueberries == 5


@pytest.mark.rule("W21", "W57")
def test_only_what_can_be_paid_after_the_discount_is_offered():
    table = bare(*helper("late1", "improvement_discount", 2))
    table.hire("late1")
    table.stock.blueberries = 1
    assert offered_improvements(table) == {"saw2", "splice2", "glue"}
    table.play(Action.INSTALL, table.index("improvements", "saw2"))
    assert table.stock.blueberries == 0
