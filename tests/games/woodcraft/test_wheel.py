import pytest

from sims.games.woodcraft.constants import Action, Gain, Place, WheelAction
from sims.games.woodcraft.rules import wheel
from tests.games.woodcraft.staging import bare, die

A, B, C, D, E, F, G = range(7)


def moved(table, tile):
    table.state.turn.moved = False
    table.decline(tile)
    table.state.turn.moved = False
    return table.state.quadrants[tile], table.state.slots[tile], table.state.arrow


def placed(quadrant, slot, arrow, *changes):
    """Buy lumber stands here, and the other tiles just behind the arrow."""
    table = bare(*changes)
    table.state.quadrants[:], table.state.arrow = arrow, arrow
    table.state.quadrants[A], table.state.slots[A] = quadrant, slot
    return table


@pytest.mark.rule("W24", "W25", "W26", "W27", "W28")
def test_tiles_slide_turn_the_saw_and_get_stuck():
    table = bare()
    assert [moved(table, tile) for tile in (A, B, A, C, A)] == [(1, 0, 1), (1, 1, 1), (2, 0, 2), (1, 2, 2), (3, 0, 3)]
    for tile in (D, E, F, G):
        assert table.firsts(Action.MOVE_TILE) == [B, C, D, E, F, G]
        moved(table, tile)
    assert moved(table, A) == (4, 0, 4)


@pytest.mark.rule("W26", "W19")
def test_a_turn_has_exactly_one_move():
    table = bare()
    assert Action.DONE not in table.kinds()
    table.decline(A)
    assert table.kinds() == {Action.DONE, Action.CRAFT}


@pytest.mark.rule("W29", "W94")
def test_the_rim_pays_for_the_slot_that_the_tile_left():
    def bonus(quadrant, slot):
        table = placed(quadrant, slot, quadrant + 1)
        table.play(Action.MOVE_TILE, A)
        me = table.me
        names = ("berry", "glue", "scrapwood", "blade", "vp", "lantern", "berry_income", "hazelnut_income")
        gains = (me.stock.blueberries - 12, *me.stock.materials, me.score, me.lanterns - 1, *me.income)
        return " ".join(name for name, count in zip(names, gains, strict=True) for _ in range(count))

    assert {quadrant % 4: [bonus(quadrant, slot) for slot in range(2, 7)] for quadrant in (1, 2, 3, 4)} == {
        0: ["", "berry", "scrapwood", "vp", "lantern"],
        1: ["", "berry", "glue", "berry berry", "berry_income"],
        2: ["", "berry", "blade", "vp", "lantern"],
        3: ["", "berry", "scrapwood", "berry berry", "hazelnut_income"],
    }


@pytest.mark.rule("W30", "W31", "W95")
def test_the_starting_quadrant_hides_the_rim_but_not_the_saw():
    table = placed(0, 6, 2)
    table.play(Action.MOVE_TILE, A)
    table.play(Action.TAKE_BONUS, 1)
    table.play(Action.TAKE_MATERIAL, Gain.BLADE)
    assert (table.me.lanterns, table.stock.blueberries, table.stock.materials.tolist()) == (1, 12, [0, 0, 1])


@pytest.mark.rule("W29", "W95")
def test_three_quadrants_back_the_saw_gives_a_lantern_or_any_tool():
    lantern, tool = placed(0, 0, 3), placed(0, 0, 3)
    for choice, table in enumerate((lantern, tool)):
        table.play(Action.MOVE_TILE, A)
        table.play(Action.TAKE_BONUS, choice)
    assert lantern.me.lanterns == 2
    assert set(tool.firsts(Action.PLACE_TOOL)) == {0, 1, 2, 3, 4}


@pytest.mark.rule("W31")
def test_the_rim_comes_before_the_saw_and_both_can_pay_for_the_action():
    table = placed(1, 3, 3)
    table.stock.blueberries, table.state.market[:] = 0, die("G2")
    table.play(Action.MOVE_TILE, A)
    assert (table.stock.blueberries, table.kinds()) == (1, {Action.TAKE_BONUS})
    table.play(Action.TAKE_BONUS, 0)
    assert WheelAction.LUMBER in table.firsts(Action.PERFORM)


@pytest.mark.rule("W31")
def test_the_saw_is_read_before_it_turns():
    table = placed(1, 0, 1, "saw_bonuses.0.reward=vp:5", "saw_bonuses.1.reward=vp:9")
    table.play(Action.MOVE_TILE, A)
    assert (table.state.arrow, table.me.score) == (2, 5)


@pytest.mark.rule("W32")
def test_declining_gives_three_blueberries():
    table = bare()
    table.decline(A)
    assert (table.stock.blueberries, table.me.lanterns) == (15, 1)


@pytest.mark.rule("W33", "W35")
def test_a_lantern_borrows_another_action_even_of_a_stuck_tile():
    table = placed(0, 0, 3, "saw_bonuses.3.reward=none", "saw_bonuses.3.alternative=none")
    assert table.firsts(Action.MOVE_TILE) == [A]
    table.play(Action.MOVE_TILE, A)
    table.play(Action.PERFORM, WheelAction.MATERIALS)
    assert (table.me.lanterns, table.kinds(), table.state.quadrants[WheelAction.MATERIALS]) == (0, {Action.BUY_LOT}, 3)


@pytest.mark.rule("W33", "W35")
def test_the_lantern_of_this_move_cannot_borrow_but_can_buy_the_extra_action():
    table = placed(2, 6, 2, "extra_action_lanterns=1")
    table.me.lanterns = 0
    table.play(Action.MOVE_TILE, A)
    assert (table.me.lanterns, table.firsts(Action.PERFORM)) == (1, [WheelAction.LUMBER, WheelAction.BLUEBERRIES])
    table.play(Action.PERFORM, WheelAction.BLUEBERRIES)
    assert WheelAction.LUMBER in table.firsts(Action.EXTRA_ACTION)


@pytest.mark.rule("W19", "W34", "W35")
def test_three_lanterns_buy_one_extra_action_with_no_move_or_bonus():
    table = placed(1, 3, 2)
    table.me.lanterns, table.state.market[:] = 2, die("G1")
    assert Action.EXTRA_ACTION not in table.kinds()
    table.gain("lantern:38")
    assert WheelAction.BLUEBERRIES not in table.firsts(Action.EXTRA_ACTION)
    table.play(Action.EXTRA_ACTION, WheelAction.LUMBER)
    table.play(Action.BUY_DIE, 0)
    table.play(Action.DONE)
    assert (table.me.lanterns, table.stock.blueberries, table.state.quadrants[A]) == (37, 11, 1)
    assert Action.EXTRA_ACTION not in table.kinds()
    table.play(Action.MOVE_TILE, A)
    assert WheelAction.LUMBER in table.firsts(Action.PERFORM)


@pytest.mark.rule("W89", "W90", "W91")
def test_the_opponent_moves_its_cards_tile_after_each_turn_and_nobody_gains():
    table = bare("solo_cards.all.tile=produce", players=1)
    table.state.quadrants[:], table.state.arrow = 1, 3
    table.end_turn()
    assert table.state.quadrants.tolist() == [1, 1, 1, 1, 1, 2, 1]
    assert (table.stock.blueberries, table.state.round_number, table.state.pending_count) == (12, 2, 0)


@pytest.mark.rule("W91")
def test_a_stuck_card_moves_the_hindmost_tile():
    table = bare("solo_cards.all.tile=lumber", players=1)
    table.state.quadrants[:], table.state.slots[:], table.state.arrow = [3, 1, 0, 0, 0, 1, 1], [0, 0, 6, 2, 4, 1, 2], 3
    table.end_turn()
    assert table.state.quadrants.tolist() == [3, 1, 0, 1, 0, 1, 1]


@pytest.mark.rule("W91")
def test_the_solo_deck_runs_out_before_it_is_shuffled():
    table = bare(players=1)
    assert sorted(table.rules.solo_tiles[: table.rules.solo_cards.count]) == sorted([*range(7)] * 2)
    for _ in range(14):
        wheel.play_opponent(table.state, table.rules)
    assert (table.state.solo.places[:14] == Place.DISCARD).all()
    wheel.play_opponent(table.state, table.rules)
    assert (table.state.solo.places[:14] == Place.DISCARD).sum() == 1


@pytest.mark.rule("W92")
@pytest.mark.parametrize(
    ("tile", "changed", "same"), [("orders", "orders", "helpers"), ("helper", "helpers", "orders")]
)
def test_the_opponent_replaces_the_oldest_card(tile, changed, same):
    table = bare(f"solo_cards.all.tile={tile}", players=1)
    before, other = table.shown(changed), table.shown(same)
    table.end_turn()
    assert (table.shown(changed)[:3], table.at(changed, Place.DISCARD)) == (before[1:], before[:1])
    assert (len(table.shown(changed)), table.shown(same)) == (4, other)


@pytest.mark.rule("W92")
@pytest.mark.parametrize(
    ("market", "slot"), [("G6 G1 Y5 Y1 B4 B1", 4), ("G6 G1 Y5 Y1 B3 B1", 2), ("G6 G1 Y4 Y1 B3 B1", 0)]
)
def test_the_opponent_rerolls_the_dearest_die(market, slot):
    table = bare("solo_cards.all.tile=lumber", players=1)
    table.state.market[:] = list(map(die, market.split()))
    table.end_turn()
    assert table.state.rolls.tolist() == [1 + (each == slot) for each in range(6)]
