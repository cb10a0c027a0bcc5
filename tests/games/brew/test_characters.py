import pytest

from sims.games.brew.constants import ELEMENTS, Action, Mode
from sims.games.brew.state import Step
from tests.games.brew.staging import (
    BERRY,
    FIRE,
    LEAF,
    LEAF_CRYSTAL,
    LEAF_TRAIN,
    OPEN_1,
    ROCK,
    ROCK_SHROOM,
    SUMMER_HERB,
    WATER,
    WIND,
    Table,
)

E = ELEMENTS


def playing(hero, berries, *changes, players=2):
    table = Table(*changes, hero=hero, players=players)
    table.me.stock[BERRY] = berries
    return table


@pytest.mark.rule("B59", "B63")
@pytest.mark.parametrize(
    ("dice", "changes", "may_buy"),
    [
        ((0, 0, 1, E), (), False),
        ((0, 1), (), True),
        ((0, 0, 1, E, E), (), True),
        ((0, 1, E), (), True),
        ((0, E, E), (), False),
        ((0, 1, 1, E), (), False),
        ((), (), False),
        ((), ("myla_zero_tie=on",), True),
    ],
)
def test_which_forests_myla_may_buy(dice, changes, may_buy):
    table = playing("myla", 2, *changes)
    table.fill(1, *dice)
    table.end_round()
    assert (1 in table.firsts(Action.CLAIM)) == may_buy


@pytest.mark.rule("B59", "B58", "B69")
def test_myla_buys_one_tie_a_round_for_two_berries():
    table = playing("myla", 5)
    table.own("claim_vp_summer")
    table.fill(0, 0, 1)
    table.fill(1, 0, 1)
    table.end_round()
    assert (table.firsts(Action.CLAIM), Action.DECLINE in table.verbs()) == ([0, 1], True)
    table.do(Action.CLAIM, 1)
    assert (table.me.forest_vp, table.me.tokens, table.stock()[BERRY], table.state.round_index) == (5, 2, 3, 1)


@pytest.mark.rule("B63", "B69")
def test_round_end_berries_come_too_late_for_myla():
    table = playing("myla", 1)
    table.own("season_berries_winter", "brew_vp")
    table.fill(0, 0, 1)
    table.end_round()
    assert (table.me.forest_vp, table.stock()[BERRY], table.state.round_index) == (0, 2, 1)


@pytest.mark.rule("B60", "B64")
@pytest.mark.parametrize("side", [0, 1, E])
def test_lello_covers_any_die_for_a_berry_and_no_reward(side):
    table = playing("lello", 1)
    table.own("forest_scorch_spring")
    table.put(side, LEAF_CRYSTAL)
    table.place(ROCK, LEAF_CRYSTAL, Mode.COVER)
    assert (table.dice(0), table.stock(), table.state.step) == ([1, 0, 0], [0] * 4, Step.MAY_SCORCH)


@pytest.mark.rule("B60", "B64", "B58")
@pytest.mark.parametrize(
    ("berries", "face", "changes", "allowed"),
    [
        (0, LEAF, (), False),
        (1, WATER, (), False),
        (1, ROCK, ("lello_must_match=on",), False),
        (1, LEAF, ("lello_must_match=on",), True),
        (1, LEAF, ("characters.lello.cost=2",), False),
    ],
)
def test_when_lello_may_cover(berries, face, changes, allowed):
    table = playing("lello", berries, *changes)
    table.put(1, LEAF_CRYSTAL)
    table.take(face)
    assert table.modes(LEAF_CRYSTAL) == ({Mode.COVER} if allowed else set())


@pytest.mark.rule("B61", "B65")
@pytest.mark.parametrize(("replaced", "berries"), [(0, 0), (100, 1), (200, 1), (11, 1), (111, 2), (211, 3)])
def test_lyrics_first_berry_pays_for_two_on_every_potion(replaced, berries):
    table = playing("lyric", 0, "potions.all.herb=2", "potions.all.shroom=1", "potions.all.crystal=1")
    table.sell("move_1", "move_2")
    for name in ("move_1", "move_2"):
        table.again()
        table.me.stock = [2, 1, 1, 3]
        table.brew(name, replaced)
        assert table.stock() == [replaced // 100, replaced // 10 % 10, replaced % 10, 3 - berries]


@pytest.mark.rule("B61", "B65")
def test_lyrics_bonus_is_for_potions_alone():
    table = playing("lyric", 1)
    table.own("ingredient_trade_1")
    table.sell("move_1", "move_2")
    assert table.firsts(Action.BREW) == [table.potion("move_1")]
    table.end_round()
    assert table.verbs() == {Action.DECLINE}


@pytest.mark.rule("B62", "B66")
@pytest.mark.parametrize("face", [LEAF, WATER])
def test_wren_trains_on_an_ingredient_space_instead_of_gathering(face):
    table = playing("wren", 1)
    table.own("train_berry", "forest_extra_spring")
    table.place(face, LEAF_CRYSTAL, Mode.TRAIN)
    assert (table.stock(), table.verbs()) == ([0] * 4, {Action.TRAIN})


@pytest.mark.rule("B66")
def test_wren_needs_a_placement_that_would_gather_in_a_forest():
    table = playing("wren", 1)
    die = table.put(0, SUMMER_HERB)
    table.take(LEAF)
    assert [table.modes(spot) for spot in (ROCK_SHROOM, LEAF_TRAIN, OPEN_1)] == [
        {Mode.FORCE_WITH_BERRY},
        {Mode.PLAIN},
        {Mode.PLAIN},
    ]
    table.again()
    table.take(WIND)
    assert table.legal(Action.DISPLACE) == [(die, Mode.PLAIN), (die, Mode.TRAIN)]


@pytest.mark.rule("B62", "B66")
@pytest.mark.parametrize(("owned", "step"), [(3, Step.TURN), (4, Step.RELEASE)])
def test_wren_keeps_four_creatures_for_free(owned, step):
    table = playing("wren", 0)
    table.own(*["brew_vp", "berry_trade", "claim_vp_fall", "mixed_space"][:owned])
    table.place(LEAF, LEAF_TRAIN)
    table.do(Action.TRAIN, table.show("berry_space"))
    assert table.state.step == step


@pytest.mark.rule("B66", "B26")
def test_wren_may_train_with_fire_on_top_of_a_die():
    table = playing("wren", 1)
    table.put(1, LEAF_CRYSTAL)
    table.put(1, LEAF_TRAIN)
    table.take(FIRE)
    assert (table.modes(LEAF_CRYSTAL), table.modes(LEAF_TRAIN)) == ({Mode.PLAIN, Mode.TRAIN}, {Mode.PLAIN})
