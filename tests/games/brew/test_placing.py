"""Forests, element dice and the village."""

import pytest

from sims.core import NOTHING
from sims.games.brew.constants import ELEMENTS, EMPTY, SCORCHED, Action, Mode
from sims.games.brew.state import Step
from tests.games.brew.staging import (
    BERRY,
    BRANCH_HERB,
    CRYSTAL,
    FIRE,
    FIRE_SPACE,
    HERB,
    LEAF,
    LEAF_CRYSTAL,
    LEAF_TRAIN,
    OPEN_1,
    OPEN_2,
    ROCK,
    ROCK_SHROOM,
    SHROOM,
    SUMMER_HERB,
    WATER,
    WATER_SPACE,
    WIND,
    WIND_SPACE,
    Table,
)


@pytest.mark.rule("B17", "B18", "B2")
def test_a_matching_die_takes_the_reward():
    table = Table()
    table.me.stock = [0, 0, 500, 0]
    table.place(LEAF, LEAF_CRYSTAL)
    assert (table.stock(), table.dice(0), table.me.pool[LEAF]) == ([0, 0, 501, 0], [1, 0, 0], 0)
    table = Table()
    table.place(LEAF, LEAF_TRAIN)
    assert table.verbs() == {Action.TRAIN}


@pytest.mark.rule("B18", "B23", "B27")
@pytest.mark.parametrize("face", [WIND, FIRE])
def test_an_element_die_takes_any_empty_space_and_counts_for_the_elements(face):
    table = Table()
    table.take(face)
    assert sum(spot < OPEN_1 for spot in table.firsts(Action.PLACE)) == 13
    table.do(Action.PLACE, ROCK_SHROOM)
    assert (table.stock(), table.dice(0)) == ([0, 1, 0, 0], [0, 0, 1])


@pytest.mark.rule("B19")
@pytest.mark.parametrize("face", [LEAF, WATER, WIND])
def test_an_occupied_space_is_closed(face):
    table = Table()
    table.me.stock = [5, 5, 5, 5]
    table.put(1, LEAF_CRYSTAL)
    table.take(face)
    assert table.modes(LEAF_CRYSTAL) == set()


@pytest.mark.rule("B20", "B21", "B3", "B80")
@pytest.mark.parametrize(
    ("stock", "on_crystal", "on_training"),
    [
        ([1, 1, 0, 0], set(), set()),
        ([1, 1, 1, 0], {Mode.FORCE}, set()),
        ([0, 0, 1, 1], {Mode.FORCE, Mode.FORCE_WITH_BERRY}, {Mode.FORCE_WITH_BERRY}),
    ],
)
def test_forcing_needs_the_ingredient_or_a_berry_and_a_wrong_symbol(stock, on_crystal, on_training):
    table = Table()
    table.me.stock = stock
    table.take(ROCK)
    assert (table.modes(LEAF_CRYSTAL), table.modes(LEAF_TRAIN)) == (on_crystal, on_training)
    assert table.modes(ROCK_SHROOM) == {Mode.PLAIN}


@pytest.mark.rule("B20", "B21")
@pytest.mark.parametrize(("mode", "left"), [(Mode.FORCE, [0, 0, 0, 1]), (Mode.FORCE_WITH_BERRY, [0, 0, 1, 0])])
def test_a_forced_die_pays_counts_and_sets_off_placement_powers(mode, left):
    table = Table()
    table.own("forest_scorch_spring", "forest_extra_spring")
    table.me.stock = [0, 0, 1, 1]
    table.place(ROCK, LEAF_CRYSTAL, mode)
    assert (table.stock(), table.dice(0), table.state.step) == (left, [1, 0, 0], Step.MAY_SCORCH)


@pytest.mark.rule("B22")
def test_only_the_top_of_a_stack_counts_and_the_stack_closes_up():
    table = Table()
    bottom, middle, top = (table.put(side, LEAF_CRYSTAL) for side in (0, 1, ELEMENTS))
    for die, dice in ((middle, [0, 0, 1]), (top, [1, 0, 0]), (bottom, [0, 0, 0])):
        table.again()
        table.drink("remove_any_1")
        table.do(Action.REMOVE, die)
        assert table.dice(0) == dice
    table.place(LEAF, LEAF_CRYSTAL)
    assert table.stock() == [0, 0, 1, 0]


@pytest.mark.rule("B24", "B23")
def test_water_gathers_two_more_but_only_in_a_forest():
    table = Table()
    table.place(WATER, BRANCH_HERB)
    assert table.stock() == [3, 0, 0, 0]
    table = Table()
    table.place(WATER, LEAF_TRAIN)
    table.do(Action.TRAIN, table.show("brew_vp"))
    assert (table.stock(), table.trained(), table.state.step) == ([0] * 4, ["brew_vp"], Step.TURN)
    table = Table()
    table.place(WATER, OPEN_1)
    table.do(Action.PICK_BASIC, HERB)
    assert table.stock() == [1, 0, 0, 0]


@pytest.mark.rule("B25")
@pytest.mark.parametrize(
    ("changes", "targets"), [((), [0, 1]), (("wind_top_only=on",), [0]), (("wind_target=any",), [0, 1, 3])]
)
def test_which_dice_wind_can_replace(changes, targets):
    table = Table(*changes)
    for side, spot in ((0, LEAF_CRYSTAL), (0, BRANCH_HERB), (ELEMENTS, BRANCH_HERB), (1, ROCK_SHROOM), (0, OPEN_1)):
        table.put(side, spot)
    table.take(WIND)
    assert table.firsts(Action.DISPLACE) == targets


@pytest.mark.rule("B25", "B16")
def test_wind_wins_back_a_die_with_its_face_and_takes_its_level():
    table = Table()
    table.pool(WIND)
    table.pool(seat=1)
    mine = table.put(0, LEAF_CRYSTAL, ROCK)
    cover = table.put(1, LEAF_CRYSTAL)
    table.take(WIND)
    table.do(Action.DISPLACE, mine)
    assert (table.stock(), table.dice(0)) == ([0, 0, 1, 0], [0, 1, 0])
    table.do(Action.END_TURN)
    assert table.legal(Action.TAKE_DIE) == [(ROCK, ROCK)]
    table.drink("remove_any_1")
    table.do(Action.REMOVE, cover)
    assert table.dice(0) == [0, 0, 1]


@pytest.mark.rule("B25", "B14")
@pytest.mark.parametrize("passed_over", [False, True])
def test_a_rivals_die_goes_back_unless_the_rival_sits_out(passed_over):
    table = Table("wind_target=any")
    table.pool(seat=1)
    die = table.put(1, LEAF_CRYSTAL)
    if passed_over:
        table.idle()
    table.take(WIND)
    table.do(Action.DISPLACE, die)
    assert (table.players[1].dice_left, table.state.aside[1]) == ((0, 1) if passed_over else (1, 0))


@pytest.mark.rule("B26", "B23")
@pytest.mark.parametrize("side", [0, 1, ELEMENTS])
def test_fire_covers_any_die_in_a_forest_and_takes_the_reward(side):
    table = Table()
    table.put(side, ROCK_SHROOM)
    table.put(ELEMENTS, FIRE_SPACE, FIRE)
    table.take(FIRE)
    assert table.modes(FIRE_SPACE) == set()
    table.do(Action.PLACE, ROCK_SHROOM)
    assert (table.stock(), table.dice(0)) == ([0, 1, 0, 0], [0, 0, 1])


@pytest.mark.rule("B28", "B50")
@pytest.mark.parametrize("face", [LEAF, ROCK, FIRE])
def test_a_scorched_space_takes_no_die_until_the_next_round(face):
    table = Table(hero="lello")
    table.me.stock = [1, 1, 1, 1]
    table.put(1, BRANCH_HERB)
    table.drink("scorch_1")
    assert len(table.firsts(Action.SCORCH)) == 12
    table.do(Action.SCORCH, LEAF_CRYSTAL)
    table.take(face)
    assert (table.modes(LEAF_CRYSTAL), table.dice(0)) == (set(), [0, 1, 0])
    table.end_round()
    assert table.state.top[LEAF_CRYSTAL] == EMPTY


@pytest.mark.rule("B30")
def test_the_village_turns_over_after_each_round():
    table, steps = Table(), []
    for _ in range(4):
        table.take(table.legal(Action.TAKE_DIE)[0][0])
        table.do(Action.PLACE, OPEN_2)
        steps.append(table.state.step)
        table.end_round()
    assert steps == [Step.TRAIN, Step.RESERVE] * 2
    assert table.state.over


@pytest.mark.rule("B31", "B32", "B33")
@pytest.mark.parametrize("night", [False, True])
@pytest.mark.parametrize(
    ("face", "own"), [(LEAF, []), (WATER, [WATER_SPACE]), (WIND, [WIND_SPACE]), (FIRE, [FIRE_SPACE])]
)
def test_open_spaces_take_any_dice_and_element_spaces_one_of_their_own(night, face, own):
    table = Table(night=night)
    table.put(1, OPEN_1)
    table.put(ELEMENTS, OPEN_2)
    table.take(face)
    assert [spot for spot in table.firsts(Action.PLACE) if spot >= OPEN_1] == [OPEN_1, OPEN_2, *own]
    for spot in own:
        table.put(ELEMENTS, spot, face)
    assert [spot for spot in table.firsts(Action.PLACE) if spot >= OPEN_1] == [OPEN_1, OPEN_2]
    assert not table.state.row["uncovered"].any()


@pytest.mark.rule("B33", "B35", "B52")
def test_the_second_day_space_trains_and_is_open_even_with_nothing_to_train():
    table = Table()
    table.place(ROCK, OPEN_2)
    assert table.firsts(Action.TRAIN) == [0, 1, 2, 3]
    table = Table()
    table.state.display = NOTHING
    table.place(ROCK, OPEN_2)
    assert table.verbs() == {Action.END_TURN}


@pytest.mark.rule("B34", "B37a", "B3")
@pytest.mark.parametrize("night", [False, True])
def test_the_first_open_space_gives_any_basic_ingredient(night):
    table = Table(night=night)
    table.place(ROCK, OPEN_1)
    assert table.firsts(Action.PICK_BASIC) == [HERB, SHROOM, CRYSTAL]
    table.do(Action.PICK_BASIC, SHROOM)
    assert table.stock() == [0, 1, 0, 0]


@pytest.mark.rule("B36a")
def test_day_water_gives_one_of_each_basic():
    table = Table()
    table.place(WATER, WATER_SPACE)
    assert table.stock() == [1, 1, 1, 0]


@pytest.mark.rule("B36b", "B39")
@pytest.mark.parametrize("scope", ["all", "one"])
def test_day_fire_sets_aside_the_element_dice_in_forests(scope):
    table = Table(f"day_fire_scope={scope}")
    for side in (ELEMENTS, 1, ELEMENTS):
        table.put(side, LEAF_CRYSTAL)
    table.put(ELEMENTS, SUMMER_HERB)
    in_village = table.put(ELEMENTS, WATER_SPACE)
    table.place(FIRE, FIRE_SPACE)
    if scope == "one":
        assert table.firsts(Action.CLEAR) == [0, 1]
        table.do(Action.CLEAR, 0)
    assert (table.dice(0), table.dice(1)) == ([0, 1, 0], [0, 0, scope == "one"])
    assert (table.state.aside[ELEMENTS], table.state.top[WATER_SPACE]) == (2 + (scope == "all"), in_village)


@pytest.mark.rule("B36c")
@pytest.mark.parametrize(("gain", "stock"), [("berry", [0, 0, 0, 1]), ("shroom", [0, 1, 0, 0])])
def test_day_wind_gives_an_ingredient_and_reserves(gain, stock):
    table = Table(f"day_wind_gain={gain}")
    table.place(WIND, WIND_SPACE)
    assert (table.stock(), table.verbs()) == (stock, {Action.RESERVE})


@pytest.mark.rule("B37b")
@pytest.mark.parametrize(("space_action", "verb"), [("reserve", Action.RESERVE), ("train", Action.TRAIN)])
def test_the_second_night_space(space_action, verb):
    table = Table(f"night_open_2={space_action}", night=True)
    table.place(LEAF, OPEN_2)
    assert table.verbs() == {verb}


@pytest.mark.rule("B37c", "B79")
def test_night_water_exchanges_up_to_three_times_which_is_not_gathering():
    table = Table(night=True)
    table.own("gather_berry_shroom")
    table.me.stock = [4, 0, 0, 1]
    table.place(WATER, WATER_SPACE)
    assert table.legal(Action.EXCHANGE) == [(HERB, SHROOM), (HERB, CRYSTAL), *((BERRY, kind) for kind in range(3))]
    for _ in range(3):
        assert Action.DECLINE in table.verbs()
        table.do(Action.EXCHANGE, HERB, SHROOM)
    assert (table.stock(), table.state.step) == ([1, 3, 0, 1], Step.TURN)


@pytest.mark.rule("B37c")
def test_night_water_can_give_berries():
    table = Table("night_trade=berry", night=True)
    table.me.stock = [2, 0, 0, 1]
    table.place(WATER, WATER_SPACE)
    assert table.legal(Action.EXCHANGE) == [(HERB, BERRY)]
    table.do(Action.EXCHANGE, HERB, BERRY)
    table.do(Action.DECLINE)
    assert (table.stock(), table.state.step) == ([1, 0, 0, 2], Step.TURN)


@pytest.mark.rule("B37d")
@pytest.mark.parametrize(("gain", "stock"), [("berry", [0, 0, 0, 1]), ("basic", [1, 0, 0, 0])])
def test_night_wind_gives_an_ingredient_and_trains(gain, stock):
    table = Table(f"night_wind_gain={gain}", night=True)
    table.place(WIND, WIND_SPACE)
    if gain == "basic":
        table.do(Action.PICK_BASIC, HERB)
    assert (table.stock(), table.verbs()) == (stock, {Action.TRAIN})


@pytest.mark.rule("B38", "B29")
@pytest.mark.parametrize(("scope", "verb", "scorched"), [("all", Action.SCORCH_FOREST, 3), ("one", Action.SCORCH, 1)])
def test_night_fire_scorches_a_forest(scope, verb, scorched):
    table = Table(f"night_fire_scope={scope}", night=True)
    table.put(1, BRANCH_HERB)
    table.place(FIRE, FIRE_SPACE)
    assert table.verbs() == {verb}
    table.do(verb, 0)
    assert (table.state.top.tolist().count(SCORCHED), table.state.row[0].empty) == (scorched, 3 - scorched)
    assert table.dice(0) == [0, 1, 0]


@pytest.mark.rule("B24", "B36a")
@pytest.mark.parametrize(
    ("change", "spot", "stock"),
    [("water_extra=4", BRANCH_HERB, [5, 0, 0, 0]), ("day_water_yield=2", WATER_SPACE, [2, 2, 2, 0])],
)
def test_what_water_gathers_follows_the_options(change, spot, stock):
    table = Table(change)
    table.place(WATER, spot)
    assert table.stock() == stock
