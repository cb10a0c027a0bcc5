import pytest

from sims.games.brew.constants import CREATURE_SPOTS, ELEMENTS, Action
from sims.games.brew.state import Place, Step
from tests.games.brew.staging import (
    BERRY,
    BRANCH,
    BRANCH_HERB,
    FALL_CRYSTAL,
    FIRE,
    FIRE_SPACE,
    LEAF,
    LEAF_CRYSTAL,
    OPEN_1,
    OPEN_2,
    ROCK,
    ROCK_SHROOM,
    SUMMER_HERB,
    WATER,
    WATER_SPACE,
    WIND,
    Table,
    listed,
)

SWAP_3 = "swap_3"  # 2 herbs, 1 shroom and 1 crystal, for 5 VP.


@pytest.mark.rule("B40", "B3", "B80")
def test_brewing_pays_the_cost_with_any_berries_and_refills_the_market():
    table = Table()
    table.sell(SWAP_3, "move_4", "change_4", "swap_4")
    table.me.stock = [2, 1, 0, 0]
    assert table.firsts(Action.BREW) == []
    table.me.stock[BERRY] = 2
    table.do(Action.BREW, table.potion(SWAP_3))
    assert table.firsts(Action.PAY) == [1, 11, 101]
    table.do(Action.PAY, 101)
    assert (table.stock(), listed(table.me.hand)) == ([1, 0, 0, 0], [table.potion(SWAP_3)])
    assert table.state.market.count == 4
    assert table.potion(SWAP_3) not in listed(table.state.market)


@pytest.mark.rule("B41")
def test_a_potion_is_drunk_once_and_scores_either_way():
    table = Table()
    table.hold("scorch_2", seat=1)
    potion = table.hold("scorch_1")
    assert (table.firsts(Action.DRINK), table.score()) == ([potion], 2)
    table.do(Action.DRINK, potion)
    table.do(Action.SCORCH, LEAF_CRYSTAL)
    table.again()
    assert (table.firsts(Action.DRINK), table.score()) == ([], 2)


@pytest.mark.rule("B42")
def test_an_empty_deck_leaves_a_gap_until_a_potion_is_drunk():
    table = Table()
    table.sell("scorch_1", "move_4", "change_4", "swap_4")
    table.exhaust_deck()
    table.me.stock = [0, 0, 0, 2]
    table.do(Action.BREW, table.potion("scorch_1"))
    table.do(Action.PAY, *table.firsts(Action.PAY))
    table.do(Action.DRINK, table.potion("scorch_1"))
    table.do(Action.SCORCH, LEAF_CRYSTAL)
    assert table.state.market.count == 3
    table.idle()
    assert table.potion("scorch_1") in listed(table.state.market)
    assert table.score() == 2


@pytest.mark.rule("B42", "B43")
def test_a_potion_being_drunk_is_not_reshuffled_and_reserving_needs_no_deck():
    table = Table(night=True)
    table.sell("move_4")
    table.exhaust_deck()
    table.drink("extra_die_1")
    table.place(LEAF, OPEN_2)
    assert table.firsts(Action.RESERVE) == [table.potion("move_4")]
    table.do(Action.RESERVE, table.potion("move_4"))
    assert table.state.potion_places[table.potion("extra_die_1")] == Place.DRUNK


@pytest.mark.rule("B43")
@pytest.mark.parametrize("from_market", [False, True])
def test_reserving_takes_the_top_card_or_puts_it_in_the_market(from_market):
    table = Table(night=True)
    shown = listed(table.state.market)
    table.place(LEAF, OPEN_2)
    (top,) = set(table.firsts(Action.RESERVE)) - set(shown)
    potion = shown[0] if from_market else top
    table.do(Action.RESERVE, potion)
    assert set(listed(table.state.market)) == {*shown, top} - {potion}
    assert (table.score(), table.verbs()) == (0, {Action.END_TURN})
    table.do(Action.END_TURN)
    table.players["stock"] = 9
    assert potion not in table.firsts(Action.BREW)
    table.again()
    table.do(Action.BREW, potion)
    table.do(Action.PAY)
    assert (listed(table.me.reserved), listed(table.me.hand), table.firsts(Action.BREW)) == ([], [potion], [])
    assert (36 - sum(table.stock()), table.state.market.count) == (table.rules.potions[potion].cost.sum(), 4)


def crowded():
    """Dice 0 to 5: rivals' and own forage dice in a forest, the village and on a creature; two element dice."""
    table = Table()
    table.own("forest_scorch_summer")
    table.put(1, LEAF_CRYSTAL, LEAF)
    table.put(0, OPEN_1, LEAF)
    table.put(0, CREATURE_SPOTS + table.creature("ingredient_space_herb"), ROCK)
    table.put(0, BRANCH_HERB, LEAF)
    table.put(ELEMENTS, BRANCH_HERB, FIRE)
    table.put(ELEMENTS, WATER_SPACE, WATER)
    return table


@pytest.mark.rule("B44", "B51")
def test_move_takes_any_forage_die_to_an_empty_space_for_no_reward():
    table = crowded()
    table.drink("move_1")
    assert table.firsts(Action.MOVE) == [0, 1, 2, 3]
    table.do(Action.MOVE, 2)
    assert len(table.firsts(Action.MOVE_TO)) == 11
    table.do(Action.MOVE_TO, SUMMER_HERB)
    assert (table.dice(1), table.stock(), table.state.step) == ([1, 0, 0], [0] * 4, Step.TURN)
    assert table.state.dice[2].face == ROCK


@pytest.mark.rule("B45", "B51")
def test_swap_exchanges_like_dice_of_two_owners_at_their_levels():
    table = crowded()
    table.drink("swap_1")
    assert table.legal(Action.SWAP) == [(0, 1), (0, 3)]
    table.do(Action.SWAP, 0, 3)
    assert (table.dice(0), table.stock()) == ([1, 0, 1], [0] * 4)
    table.place(FIRE, FIRE_SPACE)
    assert table.dice(0) == [1, 1, 0]


@pytest.mark.rule("B46a", "B46b", "B51")
@pytest.mark.parametrize(("potion", "targets"), [("remove_element_1", [4, 5]), ("remove_any_1", [0, 1, 2, 3, 4, 5])])
def test_remove_sets_a_die_aside_and_frees_its_space(potion, targets):
    table = crowded()
    table.drink(potion)
    assert table.firsts(Action.REMOVE) == targets
    table.do(Action.REMOVE, 5)
    assert (table.state.aside[ELEMENTS], table.me.dice_left) == (1, 6)
    table.place(WATER, WATER_SPACE)
    assert table.stock() == [1, 1, 1, 0]


@pytest.mark.rule("B47", "B51")
def test_return_takes_back_an_own_forage_die_with_its_face():
    table = crowded()
    table.drink("return_1")
    assert table.firsts(Action.RETURN) == [1, 2, 3]
    table.do(Action.RETURN, 2)
    assert (table.me.pool[ROCK], table.me.dice_left) == (2, 7)
    assert table.state.top[CREATURE_SPOTS + table.creature("ingredient_space_herb")] < 0


@pytest.mark.rule("B81")
def test_returns_are_limited_in_each_round():
    table = Table("max_returns=1")
    table.fill(0, 0, 0)
    table.hold("return_2")
    table.drink("return_1")
    table.do(Action.RETURN, 0)
    table.again()
    assert not table.can_drink("return_2")
    table.end_round()
    table.again()
    table.put(0, OPEN_1)
    assert table.can_drink("return_2")


@pytest.mark.rule("B48a")
def test_change_turns_a_die_to_another_of_its_own_faces():
    table = Table()
    table.pool(LEAF, LEAF, FIRE)
    table.drink("change_1")
    assert table.legal(Action.CHANGE) == [(LEAF, ROCK), (LEAF, BRANCH), (FIRE, WATER), (FIRE, WIND)]
    table.do(Action.CHANGE, LEAF, ROCK)
    assert table.me.pool.tolist() == [1, 1, 0, 0, 0, 1]


@pytest.mark.rule("B48b")
def test_reroll_rolls_any_of_the_pool_again():
    table, pools = Table(), set()
    for table.state.chance in range(60):
        table.again()
        table.pool(LEAF, LEAF, FIRE)
        table.drink("reroll_1")
        assert table.firsts(Action.REROLL) == [0b001, 0b011, 0b100, 0b101, 0b111]
        table.do(Action.REROLL, 0b101)
        pools.add(tuple(face for face in range(6) for _ in range(table.me.pool[face])))
    assert pools == {(LEAF, forage, element) for forage in (LEAF, ROCK, BRANCH) for element in (WATER, WIND, FIRE)}


@pytest.mark.rule("B49", "B51")
def test_extra_die_is_a_placement_besides_the_compulsory_one():
    table = Table()
    table.pool(LEAF, ROCK)
    table.hold("scorch_1")
    table.drink("extra_die_1")
    table.place(LEAF, LEAF_CRYSTAL)
    assert table.verbs() == {Action.TAKE_DIE}
    table.place(ROCK, ROCK_SHROOM)
    assert (table.stock(), table.dice(0)) == ([0, 1, 1, 0], [2, 0, 0])
    assert table.verbs() <= {Action.END_TURN, Action.BREW}


@pytest.mark.rule("B51")
@pytest.mark.parametrize(("pool", "allowed"), [((LEAF,), False), ((LEAF, ROCK), True)])
def test_extra_die_needs_a_die_to_spare(pool, allowed):
    table = Table()
    table.pool(*pool)
    table.hold("extra_die_1")
    assert table.can_drink("extra_die_1") == allowed
    table.place(LEAF, LEAF_CRYSTAL)
    assert table.can_drink("extra_die_1") == allowed


@pytest.mark.rule("B51")
def test_a_potion_without_a_target_cannot_be_drunk():
    table = Table("forests.all.spaces=leaf:herb")
    for name in ("move_1", "swap_1", "remove_element_1", "remove_any_1", "return_1"):
        table.hold(name)
    assert table.firsts(Action.DRINK) == []
    for name in ("scorch_1", "change_1", "reroll_1"):
        table.hold(name)
    table.pool(WATER)
    table.put(1, SUMMER_HERB)
    table.put(1, FALL_CRYSTAL)
    table.place(WATER, LEAF_CRYSTAL)
    assert table.firsts(Action.DRINK) == [table.potion("remove_element_1"), table.potion("remove_any_1")]
