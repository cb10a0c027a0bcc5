import pytest

from sims.core import action_of, parts_of
from sims.games.woodcraft import GAME
from sims.games.woodcraft.constants import Action, Craft, Gain, Place, Source, WheelAction
from tests.games.woodcraft.staging import bare, die, helper, order


def after_its_turn(table):
    me = table.me
    while table.state.to_move == 0:
        table.match.apply(table.match.decide())
    return me


@pytest.mark.parametrize(
    ("needs", "pile", "improvements", "ability"),
    [
        ("G1 G2 G3", "G6", (), "none"),
        ("Y6 B2", "Y1 B2", ("splice2", "splice4"), "none"),
        ("B5", "B2 G3", ("glue",), "none"),
        ("G2 Y4", "G6", (), "recolour"),
        ("Y1 B2", "Y2 B1", (), "adjust"),
        ("Y1 Y1 B2 B3", "Y2 B5", (), "cut"),
    ],
)
def test_default_works_its_dice_into_an_order(needs, pile, improvements, ability):
    table = bare(*order("e1", needs, "vp:9", row=1), *helper("late1", ability, 1), pile=pile)
    table.lay_out("e1")
    table.hire("late1")
    table.install(*improvements)
    table.stock.materials[:] = 2
    table.state.round_number, table.state.incomes = 14, 3
    while not table.me.completed:
        assert not table.state.turn.moved
        table.match.apply(table.match.decide())


def test_default_buys_the_dice_that_save_an_order_in_the_last_round():
    table = bare(*order("e1", "G2 G3 B4", "vp:9", "blade", row=1), pile="")
    table.state.round_number, table.state.incomes = 14, 3
    table.state.market[:] = [die(name) for name in ("G1", "G5", "Y1", "Y2", "B4", "B1")]
    table.stock.materials[Gain.BLADE] = 1
    table.lay_out("e1")
    assert after_its_turn(table).completed == 1


def test_default_takes_no_order_that_it_cannot_finish():
    table = bare(*order("all", "G6 Y6 B6 B6", "vp:50"))
    table.state.round_number, table.state.incomes = 14, 3
    assert after_its_turn(table).laid_out.count == 0


def last_turn(*changes, pile):
    table = bare(*helper("all", cost=9), *changes, pile=pile)
    table.state.round_number, table.state.incomes = 14, 3
    return table


def test_default_harvests_and_splices_a_die_so_that_its_sale_pays_for_marketing():
    table = last_turn(pile="")
    table.me.marketing, table.stock.blueberries, table.stock.trees[0] = 6, 0, 5
    table.stock.materials[Gain.SCRAPWOOD] = 1
    assert after_its_turn(table).score == 11


def test_default_sees_the_points_at_the_end_of_a_chain_of_rewards():
    """A step of income reaches the mark that gives a tool, and the tool earns the reward beside it."""
    changes = (*helper("late1", production="blueberry_income"), *helper("late2", production="vp:3"))
    table = last_turn(*changes, *helper("late3", production="vp:4"), "attic_links.a1-a2.reward=vp:20", pile="")
    table.hire("late1", "late2", "late3")
    table.me.income[0], table.me.filled, table.me.tool_types, table.stock.blueberries = 3, 0b1, 0b1, 0
    assert after_its_turn(table).score == 24


@pytest.mark.parametrize("rich", range(3))
def test_default_claims_the_contract_that_pays_most(rich):
    names = ("pots", "helpers", "orders")
    table = last_turn(*order("h1", "G3"), f"contracts.{names[rich]}.vp=12", pile="G3")
    table.display("contracts", *names)
    table.hire("late1")
    table.lay_out("h1")
    assert after_its_turn(table).contracts == 1 << rich


@pytest.mark.parametrize("star", ["early1", "early3"])
def test_default_hires_the_helper_whose_card_is_best(star):
    table = bare(*helper("all"), *helper(star, production="vp:12"))
    table.hire("late1")
    table.display("helpers", "early1", "early2", "early3", "early4")
    after_its_turn(table)
    assert star in table.at("helpers", Place.BOARD)


@pytest.mark.parametrize(("bonus", "turns_the_saw"), [("none", True), ("vp:99", False)])
def test_default_does_not_turn_the_saw_to_give_a_rival_its_best_bonus(bonus, turns_the_saw):
    changes = ("saw_bonuses.all.reward=none", "saw_bonuses.all.alternative=none", f"saw_bonuses.3.reward={bonus}")
    table = bare(*helper("all", production="vp:30", cost=12), *changes, pile="")
    table.hire("late1", "late2")
    table.me.lanterns, table.state.arrow, table.state.quadrants[:] = 0, 3, 2
    table.state.quadrants[WheelAction.PRODUCE], table.state.quadrants[WheelAction.MATERIALS] = 3, 1
    after_its_turn(table)
    assert (table.state.arrow == 4) == turns_the_saw


@pytest.mark.parametrize("players", [1, 2])
def test_default_still_completes_an_order_in_a_game_that_is_lost(players):
    table = bare(*order("e1", "G1 G2", "vp:9"), "solo_target=999", "seats.2.vp=99", players=players, pile="G3")
    table.state.round_number, table.state.incomes = 14, 3
    table.lay_out("e1")
    me = table.me
    while not table.state.turn.moved:
        table.match.apply(table.match.decide())
    assert me.completed == 1


def test_without_its_best_tile_default_moves_the_next_best_and_performs_its_action():
    table = last_turn(*helper("late1", production="vp:20"), "improvements.saw2.reward=vp:10", pile="")
    table.hire("late1")
    table.me.lanterns = 0
    best = table.match.decide()
    second = table.match.decide([move for move in table.match.legal_actions() if move != best])
    assert [best, second] == [action_of(Action.MOVE_TILE, tile) for tile in (WheelAction.PRODUCE, WheelAction.IMPROVE)]
    table.match.play(second)
    assert after_its_turn(table).tally.points[Source.WORKSHOP] == 10


def after_its_move(*changes, pile):
    table = bare(*changes, pile=pile)
    table.state.turn.moved = True
    return table


def test_of_extra_actions_that_it_would_not_buy_default_takes_the_best():
    table = after_its_move(*helper("late1", production="vp:9"), *helper("late2", production="vp:9"), pile="")
    table.hire("late1", "late2")
    table.me.lanterns = 3
    table.match.bots[0].weights.lantern = 100
    assert table.match.decide() == Action.DONE
    others = [move for move in table.match.legal_actions() if parts_of(move)[1] in (0, WheelAction.PRODUCE) and move]
    assert table.match.decide(others) == action_of(Action.EXTRA_ACTION, WheelAction.PRODUCE)


def test_if_it_may_not_end_its_turn_default_saws_rather_than_waste_a_young_tree():
    table = after_its_move(pile="B6")
    table.stock.trees[0] = 1
    assert table.match.decide() == Action.DONE
    others = [move for move in table.match.legal_actions() if move != Action.DONE]
    assert others == [action_of(Action.HARVEST, 0), action_of(Action.CRAFT, Craft.SAW)]
    assert table.match.decide(others) == others[1]


@pytest.mark.rule("W53")
def test_default_counts_the_points_for_two_colours_in_a_gluing_that_it_did_not_plan():
    table = last_turn(pile="G1 G2 Y3")
    table.install("glue")
    table.stock.materials[Gain.GLUE] = 1
    table.play(Action.CRAFT, Craft.GLUE)
    table.match.apply(table.match.decide())
    assert table.me.score == 4


@pytest.mark.parametrize(
    ("poor", "rich"),
    [
        (order("e1", "G3 Y2", "vp:2"), order("e1", "G3 Y2", "vp:20")),
        (helper("late1", production="vp:1"), helper("late1", production="vp:6")),
    ],
)
def test_the_value_of_a_position_follows_an_edited_card_for_its_holder(poor, rich):
    def values(changes):
        table = bare(*changes)
        table.lay_out("e1")
        table.hire("late1")
        before = table.state.tobytes(), table.match.bots.tobytes()
        found = [GAME.evaluate(table.state, table.rules, seat, table.match.bots[seat]) for seat in (0, 1)]
        assert (table.state.tobytes(), table.match.bots.tobytes()) == before
        return found

    (holder, rival), (richer_holder, same_rival) = values(poor), values(rich)
    assert richer_holder > holder + 5
    assert same_rival == rival
