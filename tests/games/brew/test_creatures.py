import pytest

from sims.core import NOTHING
from sims.games.brew.constants import CREATURE_SPOTS, Action, Season
from sims.games.brew.state import DRAWN, Step
from tests.games.brew.staging import (
    BERRY,
    BRANCH,
    BRANCH_HERB,
    CRYSTAL,
    FALL_CRYSTAL,
    FIRE,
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
    WIND,
    Table,
    listed,
)


def owning(*names, changes=(), night=False):
    table = Table(*changes, night=night)
    table.own(*names)
    return table


def train(table, name):
    table.place(LEAF, LEAF_TRAIN)
    table.do(Action.TRAIN, table.show(name))


@pytest.mark.rule("B52", "B7")
def test_training_takes_a_top_card_and_shows_the_next_until_the_pile_is_empty():
    table = Table()
    for left in (True, False):
        top = table.state.display[Season.FALL]
        table.again()
        table.pool(LEAF)
        table.place(LEAF, OPEN_2)
        table.do(Action.TRAIN, Season.FALL)
        assert listed(table.me.trained)[-1] == top
        assert table.state.display[Season.FALL] != top
        assert (table.state.display[Season.FALL] != NOTHING) == left
        table.state.creature_places = DRAWN


@pytest.mark.rule("B53")
@pytest.mark.parametrize("slot", [0, 3])
def test_a_fourth_creature_forces_a_release_which_keeps_its_point(slot):
    names = ["forest_extra_spring", "brew_vp", "berry_trade", "claim_vp_fall"]
    table = owning(*names[:3])
    train(table, names[3])
    assert (table.verbs(), table.firsts(Action.RELEASE)) == ({Action.RELEASE}, [0, 1, 2, 3])
    table.do(Action.RELEASE, slot)
    assert (table.trained(), table.score()) == (names[:slot] + names[slot + 1 :], 4)
    table.again()
    table.place(ROCK, ROCK_SHROOM)
    assert table.stock()[SHROOM] == (1 if slot == 0 else 2)


@pytest.mark.rule("B55", "B79")
def test_a_newcomer_does_not_react_but_a_creature_just_released_does():
    table = Table()
    train(table, "forest_scorch_spring")
    assert table.state.step == Step.TURN
    table = owning("forest_scorch_spring", "brew_vp", "berry_trade")
    train(table, "train_vp")
    table.do(Action.RELEASE, 0)
    assert (table.state.step, table.me.tokens) == (Step.MAY_SCORCH, 0)


@pytest.mark.rule("B55", "B56")
@pytest.mark.parametrize(
    ("name", "fits", "misfit", "changes", "stock"),
    [
        ("berry_space", WIND, LEAF, (), [0, 0, 0, 2]),
        ("mixed_space", WATER, ROCK, (), [1, 1, 1, 0]),
        ("ingredient_space_shroom", BRANCH, FIRE, (), [0, 3, 0, 0]),
        ("ingredient_space_herb", LEAF, WATER, ("fall_space_yield=2",), [2, 0, 0, 0]),
    ],
)
def test_a_die_space_takes_one_die_of_its_owner(name, fits, misfit, changes, stock):
    table = owning(name, "village_extra", "forest_extra_spring", changes=changes)
    spot = CREATURE_SPOTS + table.creature(name)
    for seat, face in ((0, misfit), (1, fits)):
        table.state.to_move = seat
        table.take(face)
        assert table.modes(spot) == set()
        table.again()
    table.pool(fits, fits)
    table.place(fits, spot)
    assert (table.stock(), table.state.step) == (stock, Step.TURN)
    table.again()
    table.take(fits)
    assert table.modes(spot) == set()


@pytest.mark.rule("B55")
def test_release_closes_a_die_space_but_leaves_its_die():
    table = owning("ingredient_space_herb", "brew_vp", "berry_trade")
    spot = CREATURE_SPOTS + table.creature("ingredient_space_herb")
    die = table.put(0, spot, ROCK)
    train(table, "train_vp")
    table.do(Action.RELEASE, 0)
    table.drink("return_1")
    table.do(Action.RETURN, die)
    table.again()
    table.take(ROCK)
    assert (table.me.pool[ROCK], table.modes(spot)) == (1, set())


@pytest.mark.rule("B56")
def test_move_space_moves_any_forage_die():
    table = owning("move_space")
    die = table.put(1, LEAF_CRYSTAL)
    table.place(FIRE, CREATURE_SPOTS + table.creature("move_space"))
    table.do(Action.MOVE, die)
    table.do(Action.MOVE_TO, SUMMER_HERB)
    assert (table.dice(0), table.dice(1), table.state.turn.drunk) == ([0, 0, 0], [0, 1, 0], False)


@pytest.mark.rule("B56")
def test_season_berries_count_trained_creatures_only():
    table = owning("season_berries_fall", "forest_extra_fall", "mixed_space")
    table.me.creatures[Season.FALL] += 1
    table.end_round()
    assert table.stock() == [0, 0, 0, 2]


@pytest.mark.rule("B56")
@pytest.mark.parametrize("spot", [LEAF_TRAIN, OPEN_2])
def test_train_berry_may_replace_training(spot):
    table = owning("train_berry")
    table.place(LEAF, spot)
    assert table.verbs() == {Action.TRAIN, Action.TAKE_BERRIES}
    table.do(Action.TAKE_BERRIES)
    assert (table.stock(), table.trained()) == ([0, 0, 0, 1], ["train_berry"])


@pytest.mark.rule("B56", "B57", "B29")
def test_scorching_creatures_and_the_berry_for_the_first_scorch_of_a_turn():
    table = owning("forest_scorch_fall", "forest_scorch_winter", "scorch_berry")
    table.place(LEAF, FALL_CRYSTAL)
    table.do(Action.SCORCH, LEAF_CRYSTAL)
    table.do(Action.SCORCH, SUMMER_HERB)
    assert (table.stock(), table.state.step) == ([0, 0, 1, 1], Step.TURN)
    table.again()
    table.place(ROCK, ROCK_SHROOM)
    assert table.state.step == Step.TURN
    table.again()
    table.place(BRANCH, FALL_CRYSTAL + 1)
    table.do(Action.DECLINE)
    table.do(Action.DECLINE)
    assert table.stock()[BERRY] == 1
    table.drink("scorch_1")
    table.do(Action.SCORCH, BRANCH_HERB)
    assert table.stock()[BERRY] == 2


@pytest.mark.rule("B56")
def test_gather_berry_converts_one_of_its_own_ingredient():
    table = owning("gather_berry_herb")
    table.place(WATER, BRANCH_HERB)
    assert table.verbs() == {Action.CONVERT, Action.DECLINE}
    table.do(Action.CONVERT, HERB)
    assert (table.stock(), table.state.step) == ([2, 0, 0, 1], Step.TURN)
    table.again()
    table.place(ROCK, ROCK_SHROOM)
    assert table.state.step == Step.TURN


@pytest.mark.rule("B79", "B56")
def test_creatures_react_in_a_fixed_order_after_the_reward():
    table = owning("village_scorch", "gather_berry_crystal", "village_extra")
    table.place(LEAF, OPEN_1)
    table.do(Action.PICK_BASIC, HERB)
    table.do(Action.PICK_BASIC, CRYSTAL)
    table.do(Action.CONVERT, CRYSTAL)
    table.do(Action.SCORCH, LEAF_CRYSTAL)
    assert (table.stock(), table.state.step) == ([1, 0, 0, 1], Step.TURN)
    table.again()
    table.place(ROCK, ROCK_SHROOM)
    assert table.state.step == Step.TURN


@pytest.mark.rule("B82", "B56")
def test_turn_element_turns_an_element_die_as_it_is_placed():
    table = owning("turn_element_water")
    table.pool(LEAF, WATER, FIRE)
    assert table.legal(Action.TAKE_DIE) == [(LEAF, LEAF), (WATER, WATER), (FIRE, FIRE), (FIRE, WATER)]
    table.do(Action.TAKE_DIE, FIRE, WATER)
    assert table.verbs() == {Action.PLACE}
    table.do(Action.PLACE, BRANCH_HERB)
    assert (table.stock(), table.me.pool.tolist()) == ([3, 0, 0, 0], [1, 0, 0, 1, 0, 0])


@pytest.mark.rule("B55", "B56")
@pytest.mark.parametrize(("spot", "crystals"), [(FALL_CRYSTAL, 5), (LEAF_CRYSTAL, 3)])
def test_forest_extras_add_up_in_forests_of_their_seasons(spot, crystals):
    table = owning("forest_extra_fall", "forest_extra_winter")
    table.place(WATER, spot)
    assert table.stock() == [0, 0, crystals, 0]


@pytest.mark.rule("B56", "B57")
def test_winter_creatures_give_tokens_for_claiming_brewing_and_training():
    table = owning("brew_vp", "train_vp")
    train(table, "claim_vp_spring")
    assert table.me.tokens == 1
    table.sell("move_1")
    table.me.stock = [1, 1, 0, 0]
    table.brew("move_1")
    assert table.me.tokens == 2
    table.fill(1, 0)
    table.end_round()
    assert (table.me.forest_vp, table.me.tokens) == (9, 4)


@pytest.mark.rule("B56", "B57")
@pytest.mark.parametrize(
    ("verb", "top", "berries", "tokens"),
    [(Action.SMALL_TRADE, 4, 4, 2), (Action.LARGE_TRADE, 4, 3, 4), (Action.LARGE_TRADE, 5, 3, 5)],
)
def test_berry_trade_works_once_at_the_end_of_a_round(verb, top, berries, tokens):
    table = owning("berry_trade", changes=[f"winter_trade_top={top}"])
    table.me.stock = [5, 0, 0, 5]
    assert verb not in table.verbs()
    table.end_round()
    assert (table.legal(verb), Action.DECLINE in table.verbs()) == ([(BERRY, 0)], True)
    table.do(verb, BERRY)
    assert (table.stock(), table.me.tokens, table.state.round_index) == ([5, 0, 0, berries], tokens, 1)


@pytest.mark.rule("B56", "B57")
def test_ingredient_trade_takes_like_ingredients_or_berries():
    table = owning("ingredient_trade_1")
    table.me.stock = [2, 1, 0, 1]
    table.end_round()
    assert table.legal(Action.SMALL_TRADE) == [(HERB, 0), (HERB, 1), (SHROOM, 1)]
    assert table.legal(Action.LARGE_TRADE) == [(HERB, 1)]
    table.do(Action.LARGE_TRADE, HERB, 1)
    assert (table.stock(), table.me.tokens) == ([0, 1, 0, 0], 4)
