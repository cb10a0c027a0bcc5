import pytest

from sims.games.woodcraft.constants import Action, Craft, Gain, Step, WheelAction
from sims.games.woodcraft.schema import DIE_NAMES
from tests.games.woodcraft.staging import bare, helper, order


def ways(table):
    return {f"{DIE_NAMES[first]}>{DIE_NAMES[second]}" for first, second in table.legal(Action.WORK)}


@pytest.mark.rule("W19", "W47", "W48")
@pytest.mark.parametrize(("planted", "stages"), [(1, [3, 5, 0]), (2, [4, 0])])
def test_a_tree_grows_at_the_start_of_its_owners_turn_and_falls_at_six(planted, stages):
    table = bare(pile="")
    trees = table.stock.trees
    trees[0] = planted
    for pips in stages:
        before = trees[0]
        table.end_turn()
        assert trees[0] == before
        table.end_turn()
        assert trees[0] == pips
    assert table.pile == "G6"


@pytest.mark.rule("W47", "W48", "W49")
def test_a_tree_is_of_no_use_until_it_is_harvested():
    table = bare(*order("e1", "G3"), pile="")
    table.lay_out("e1")
    table.stock.trees[0], table.stock.materials[:] = 3, 1
    assert table.kinds() == {Action.MOVE_TILE, Action.HARVEST}
    table.play(Action.HARVEST, 0)
    assert (table.pile, table.stock.trees[0]) == ("G3", 0)
    assert table.kinds() == {Action.MOVE_TILE, Action.CRAFT, Action.COMPLETE}


@pytest.mark.rule("W50", "W52")
def test_sawing_splits_a_die_and_exhausts_the_tile():
    table = bare(pile="G1 Y2 B5")
    table.play(Action.CRAFT, Craft.SAW)
    assert ways(table) == {"Y2>Y1", "B5>B1", "B5>B2"}
    table.play(Action.WORK, "B5", "B2")
    assert (table.pile, table.state.step) == ("G1 Y2 B2 B3", Step.TURN)
    table.stock.materials[Gain.BLADE] = 2
    assert Action.CRAFT not in table.kinds()


@pytest.mark.rule("W50")
@pytest.mark.parametrize("stop", [False, True])
def test_each_blade_cuts_one_of_the_pieces_again(stop):
    table = bare(pile="G3 G6 Y4")
    table.stock.materials[Gain.BLADE] = 2
    table.craft(Craft.SAW, "G6", "G2")
    assert ways(table) == {"G2>G1", "G4>G1", "G4>G2"}
    table.play(Action.WORK, "G4", "G2")
    assert ways(table) == {"G2>G1"}
    table.play(*((Action.DONE,) if stop else (Action.WORK, "G2", "G1")))
    assert table.pile == ("G2 G2 G2 G3 Y4" if stop else "G1 G1 G2 G2 G3 Y4")
    assert (table.stock.materials[Gain.BLADE], table.state.step) == (stop, Step.TURN)


@pytest.mark.rule("W51", "W52")
def test_splicing_adds_the_whole_amount_for_a_scrapwood():
    table = bare(pile="G1 Y3 B6")
    table.install("splice2", "splice4")
    assert table.firsts(Action.CRAFT) == [Craft.SAW]
    table.stock.materials[Gain.SCRAPWOOD] = 3
    table.play(Action.CRAFT, Craft.SPLICE_4)
    assert ways(table) == {"G1>G5"}
    table.play(Action.WORK, "G1", "G5")
    table.craft(Craft.SPLICE_1, "G5", "G6")
    assert (table.pile, table.stock.materials[Gain.SCRAPWOOD]) == ("G6 Y3 B6", 1)
    assert table.firsts(Action.CRAFT) == [Craft.SAW, Craft.SPLICE_2]


@pytest.mark.rule("W53", "W54")
@pytest.mark.parametrize(
    ("first", "second", "pile", "points"),
    [("G2", "Y4", "G2 G6 B5", 4), ("Y4", "G2", "G2 Y6 B5", 4), ("G2", "G2", "G4 Y4 B5", 0)],
)
def test_gluing_joins_two_dice_and_scores_for_two_colours(first, second, pile, points):
    table = bare(pile="G2 G2 Y4 B5")
    table.install("glue")
    assert Craft.GLUE not in table.firsts(Action.CRAFT)
    table.stock.materials[Gain.GLUE] = 2
    table.play(Action.CRAFT, Craft.GLUE)
    assert ways(table) == {"G2>G2", "G2>Y4", "Y4>G2"}
    table.play(Action.WORK, first, second)
    assert (table.pile, table.me.score, table.stock.materials[Gain.GLUE]) == (pile, points, 1)
    table.pile = "G1 Y1"
    assert Craft.GLUE not in table.firsts(Action.CRAFT)


@pytest.mark.rule("W53")
def test_gluing_needs_the_tile_and_two_dice():
    table = bare(pile="G1 Y1")
    table.stock.materials[Gain.GLUE] = table.stock.reuse = 1
    assert Action.CRAFT not in table.kinds()
    table.install("glue")
    table.pile = "G1"
    assert Action.CRAFT not in table.kinds()


@pytest.mark.rule("W54", "W55")
def test_a_reuse_token_works_an_exhausted_tile_once_and_tiles_recover_only_at_income():
    table = bare(pile="G1")
    stock = table.stock
    stock.materials[Gain.SCRAPWOOD], stock.reuse = 2, 2
    table.craft(Craft.SPLICE_1, "G1", "G2")
    assert stock.reuse == 2
    table.craft(Craft.SPLICE_1, "G2", "G3")
    assert (stock.reuse, stock.ready[Craft.SPLICE_1], table.firsts(Action.CRAFT)) == (1, 0, [Craft.SAW])
    table.end_round(3)
    assert stock.ready[Craft.SPLICE_1] == 0
    table.end_round(4)
    assert (stock.reuse, stock.ready[Craft.SPLICE_1]) == (1, 1)


@pytest.mark.rule("W56", "W57", "W104")
@pytest.mark.parametrize(
    ("craft", "expected", "pile"),
    [
        (Craft.ADJUST, ["G1>G2", "Y6>Y5"], "G2 Y6"),
        (Craft.RECOLOUR, ["G1>B1", "G1>Y1", "Y6>B6", "Y6>G6"], "Y6 B1"),
        (Craft.CUT, ["Y6>Y1", "Y6>Y2", "Y6>Y3"], "G1 Y1 Y5"),
    ],
)
def test_a_helper_alters_a_die_once_a_turn_for_its_fee(craft, expected, pile):
    table = bare(*helper("late1", craft.label, 2), *helper("late2", "on_tile", reward="vp"), pile="G1 Y6")
    table.hire("late1", "late2")
    table.stock.materials[Gain.BLADE] = table.stock.reuse = 1
    table.play(Action.CRAFT, craft)
    assert sorted(ways(table)) == expected
    table.play(Action.WORK, *expected[0].split(">"))
    assert (table.pile, table.stock.blueberries, table.me.score, table.state.step) == (pile, 10, 0, Step.TURN)
    assert craft not in table.firsts(Action.CRAFT)
    table.end_round()
    assert craft in table.firsts(Action.CRAFT)
    table.stock.blueberries = 1
    assert craft not in table.firsts(Action.CRAFT)


@pytest.mark.rule("W59", "W104")
def test_two_helpers_that_swap_materials_swap_twice_and_the_cheaper_goes_first():
    table = bare(*helper("late1", "swap", 3), *helper("late2", "swap", 1))
    table.hire("late1", "late2")
    table.stock.materials[Gain.GLUE] = 2
    table.craft(Craft.SWAP, Gain.GLUE, Gain.BLADE)
    assert table.stock.blueberries == 11
    table.craft(Craft.SWAP, Gain.GLUE, Gain.SCRAPWOOD)
    assert (table.stock.blueberries, table.stock.materials.tolist()) == (8, [0, 1, 1])
    assert Craft.SWAP not in table.firsts(Action.CRAFT)


@pytest.mark.rule("W57", "W104")
def test_permanent_abilities_act_whenever_their_condition_is_met():
    abilities = [
        helper(f"late{n}", kind, reward=f"vp:{vp}")
        for n, kind, vp in [(1, "on_tile", 1), (2, "on_order", 10), (3, "on_plant", 50)]
    ]
    table = bare(*(change for changes in abilities for change in changes), *order("e1", "Y1"), pile="G3 Y3")
    table.hire("late1", "late2", "late3")
    table.lay_out("e1")
    table.stock.materials[:] = 1
    table.craft(Craft.SAW, "Y3", "Y1")
    table.play(Action.WORK, "Y2", "Y1")
    table.craft(Craft.SPLICE_1, "G3", "G4")
    assert table.me.score == 2
    table.complete("e1")
    assert table.me.score == 12
    table.act(WheelAction.PRODUCE)
    table.play(Action.PLANT, "G4", 1)
    assert table.me.score == 62


@pytest.mark.rule("W21")
def test_no_free_action_interrupts_a_move_an_action_or_a_reward():
    table = bare()
    table.gain("any_material")
    assert table.kinds() == {Action.TAKE_MATERIAL}
    table.play_first()
    table.play(Action.MOVE_TILE, WheelAction.MATERIALS)
    assert table.kinds() == {Action.PERFORM}
    table.play(Action.PERFORM, WheelAction.MATERIALS)
    table.play_first()
    assert table.kinds() == {Action.BUY_LOT, Action.DONE}


@pytest.mark.rule("W112")
def test_a_turn_has_forty_free_actions_at_most():
    table = bare(pile=" ".join(["G2"] * 50))
    table.stock.reuse = 50
    for _ in range(40):
        table.craft(Craft.SAW, "G2", "G1")
    assert table.kinds() == {Action.MOVE_TILE}
