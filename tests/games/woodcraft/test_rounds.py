import pytest

from sims.core import WHOLE_WIN
from sims.games.woodcraft.constants import Action, Deck, Gain, Place, Source, Step, WheelAction
from tests.games.woodcraft.staging import bare, helper, order


def finished(table):
    table.end_round(table.rules.rounds)
    assert table.state.over
    return table.match.result()


def penniless(*changes, **options):
    return bare("start_dice=none", "helpers.all.cost=0", "start_blueberries=0", *changes, **options)


@pytest.mark.rule("W14", "W15", "W16", "W17", "W18", "W83", "W89")
@pytest.mark.parametrize(
    ("players", "changes", "incomes"),
    [
        (1, (), [4, 8, 12, 14]),
        (2, (), [4, 8, 12, 14]),
        (3, (), [4, 8, 12, 14]),
        (4, (), [4, 8, 12, 13]),
        (2, ("rounds=13",), [4, 8, 12, 13]),
        (4, ("income_rounds=[4,8,11,13]",), [4, 8, 11, 13]),
        (2, ("rounds=8",), [4, 8]),
    ],
)
def test_the_rounds_and_their_incomes(players, changes, incomes):
    table = bare(*changes, players=players)
    turns, paid = [], []
    while not table.state.over:
        number, before = table.state.round_number, table.state.incomes
        turns.append((number, table.state.to_move))
        table.end_turn()
        paid += [number] * (table.state.incomes - before)
    assert turns == [(number, seat) for number in range(1, incomes[-1] + 1) for seat in range(players)]
    assert paid == incomes


@pytest.mark.rule("W19", "W20", "W21")
def test_after_marketing_the_owner_returns_dice_beyond_six_but_no_tree():
    table = bare(pile="G1 G2 G3 G4 G5 G6 Y1 Y1")
    stock = table.stock
    stock.trees[0] = 1
    table.decline(WheelAction.LUMBER)
    table.play(Action.DONE)
    assert table.kinds() == {Action.MARKETING, Action.DONE}
    table.play(Action.MARKETING)
    assert (table.kinds(), len(table.legal(Action.DISCARD))) == ({Action.DISCARD}, 7)
    table.play(Action.DISCARD, "G6")
    table.play(Action.DISCARD, "Y1")
    assert (stock.count, stock.pips, stock.trees[0], table.state.to_move) == (6, 16, 1, 1)


@pytest.mark.rule("W74", "W100")
def test_marketing_goes_one_space_a_turn_and_repeats_the_last():
    table = bare(players=1)
    for price, points in ((3, 1), (4, 2), (5, 2), (6, 3), (8, 5), (10, 7), (12, 11), (12, 11)):
        table.stock.blueberries, table.me.score, table.state.turn.moved = price, 0, True
        number = table.state.round_number
        table.play(Action.DONE)
        table.play(Action.MARKETING)
        assert (table.stock.blueberries, table.me.score, table.state.round_number) == (0, points, number + 1)
    table.stock.blueberries, table.state.turn.moved = 11, True
    table.play(Action.DONE)
    assert table.state.step == Step.TURN


@pytest.mark.rule("W62", "W63", "W65", "W79")
@pytest.mark.parametrize(("before", "after"), [(5, 3), (1, 0)])
def test_orders_drop_at_income_and_fail_once_off_the_bottom(before, after):
    table = bare(*order("h1", "B6", row=4), *order("h2", "B6", row=1))
    table.lay_out("h1", "h2")
    table.me.reputation = before
    table.end_round(3)
    assert table.me.laid_out.count == 2
    table.end_round(4)
    table.end_round(8)
    assert (table.at("orders", Place.BOARD), table.at("orders", Place.GONE)) == (["h2"], ["h1"])
    assert (table.state.order_rows[table.index("orders", "h2")] + 1, table.me.reputation) == (3, after)


@pytest.mark.rule("W58", "W81", "W101", "W109")
def test_at_income_each_seat_must_lay_out_a_card_and_then_the_tracks_pay():
    table = bare(*order("all", "G3", row=1), *helper("all", production="vp:50"))
    table.hire("late1")
    table.hold("h1", "h2")
    first = table.me
    first.income[:] = 13, 2
    table.end_turn()
    table.hold("h3")
    table.end_round(4)
    assert (table.state.to_move, table.kinds(), first.stock.blueberries) == (0, {Action.LAY_OUT}, 12)
    table.play(Action.LAY_OUT, table.index("orders", "h2"))
    assert (table.state.to_move, table.kinds()) == (1, {Action.LAY_OUT})
    table.play_first()
    assert (first.stock.blueberries, first.score, first.hand.count) == (25, 2, 1)
    assert (table.state.order_rows[table.index("orders", "h2")], table.state.round_number) == (0, 5)


@pytest.mark.rule("W81", "W82")
@pytest.mark.parametrize("rounds", [(4, 8, 12), (2, 3, 9)])
@pytest.mark.parametrize("cards", ["orders", "helpers"])
def test_the_displays_lose_their_oldest_card_or_turn_late(cards, rounds):
    table = bare(f"income_rounds={list(rounds)}")
    for number, kept, deck in zip(rounds, (3, 0, 3), "ell", strict=True):
        before = table.shown(cards)
        table.end_round(number)
        after = table.shown(cards)
        assert [name for name in after if name in before] == after[:kept] == before[4 - kept :]
        assert [name[0] for name in after] == [deck] * 4


@pytest.mark.rule("W82")
def test_an_empty_deck_is_made_of_discards_and_rejects_and_then_runs_dry():
    table = bare()
    places = table.state.orders.places
    deck = [card for card in range(table.rules.order_cards.count) if places[card] == Place.DECK + Deck.EARLY]
    places[deck] = Place.GONE
    places[deck[:2]] = Place.DISCARD + Deck.EARLY, Place.REJECTED + 1
    table.act(WheelAction.ORDERS)
    table.play(Action.TAKE_ORDER, 0)
    table.play(Action.TAKE_ORDER, 0)
    assert sorted(table.state.orders.display[2:4]) == deck[:2]
    table.act(WheelAction.ORDERS)
    table.play(Action.TAKE_ORDER, 0)
    assert table.firsts(Action.TAKE_ORDER) == [0, 1, 2]


@pytest.mark.rule("W63", "W83", "W84", "W110")
def test_the_worked_example_of_final_scoring():
    table = penniless(*order("e1", "G1", row=1), "contracts.helpers.vp=8")
    table.display("contracts", "helpers")
    table.hire("late1")
    table.lay_out("e1")
    me = table.me
    me.score, me.contracts, me.reputation, me.completed, me.stock.blueberries, me.income[0] = 60, 1, 9, 6, 2, 17
    result = finished(table)
    assert (result.score[0], result.reputation[0], result.orders_failed[0]) == (87, 7, 1)


@pytest.mark.rule("W65", "W110")
def test_a_contract_sees_reputation_after_the_last_drop_but_before_the_last_loss():
    table = penniless(*order("e1", "G1", row=4), *order("e2", "G1", row=1))
    table.display("contracts", "reputation")
    table.lay_out("e1", "e2")
    table.me.contracts, table.me.reputation = 1, 9
    result = finished(table)
    assert (result.points[0][Source.CONTRACTS], result.reputation[0]) == (7, 5)


@pytest.mark.rule("W85", "W86")
@pytest.mark.parametrize(("blueberries", "points"), [(1, 1), (2, 2)])
def test_leftovers_are_pips_trees_blueberries_and_materials(blueberries, points):
    table = penniless(pile="G6 B3")
    table.gain(f"blueberries:{blueberries} lantern:20 reuse:20 tool_1")
    table.play_first()
    table.stock.materials[:], table.stock.trees[0] = (1, 2, 3), 3
    assert finished(table).score[0] == points


@pytest.mark.rule("W76", "W80", "W102")
def test_each_completed_order_scores_the_reputation_space():
    def points(space):
        table = penniless()
        table.me.completed, table.me.reputation = 3, space
        return finished(table).score[0]

    assert list(map(points, range(14))) == [3 * value for value in (0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6)]


@pytest.mark.rule("W86", "W109")
def test_a_hazelnut_order_counts_as_completed_and_a_card_in_hand_costs_nothing():
    table = penniless(*order("h1", "G1"), "orders.h1.alternative=none", pile="G1")
    table.lay_out("h1")
    table.hold("h2", "h3")
    table.complete("h1")
    table.play(Action.DONE)
    table.me.reputation = 11
    table.end_round(14)
    table.play_first()
    assert (table.state.over, table.match.result().score[0]) == (True, 4)


@pytest.mark.rule("W70", "W105")
@pytest.mark.parametrize(
    ("contract", "points"),
    [
        ("helpers", 6),
        ("tools", 8),
        ("tool_types", 6),
        ("improvements", 2),
        ("orders", 5),
        ("blueberry_income", 12),
        ("hazelnut_income", 15),
        ("marketing", 14),
        ("pots", 8),
        ("reputation", 11),
    ],
)
def test_what_each_contract_counts(contract, points):
    table = bare("attic_links.all.reward=none")
    table.display("contracts", contract)
    table.hire("late1", "late2", "late3")
    for tool in (1, 1, 1, 2):
        table.gain(f"tool_{tool}")
        table.play_first()
    table.act(WheelAction.IMPROVE)
    table.play(Action.INSTALL, table.index("improvements", "yellow_pot"))
    me = table.me
    me.contracts, me.completed, me.marketing, me.reputation, me.income[:] = 1, 5, 9, 11, (12, 17)
    assert finished(table).points[:2, Source.CONTRACTS].tolist() == [points, 0]


@pytest.mark.rule("W87", "W111")
@pytest.mark.parametrize(
    ("changes", "wins"),
    [((), [0, 0, 12, 0]), (("tiebreak=earliest",), [12, 0, 0, 0]), (("tiebreak=shared",), [4, 4, 4, 0])],
)
def test_the_tiebreak(changes, wins):
    table = penniless(*changes, players=4)
    table.state.players["score"] = 90, 90, 90, 85
    table.stock.materials[Gain.GLUE] = 9
    assert finished(table).win.tolist() == wins


@pytest.mark.rule("W88", "W111")
@pytest.mark.parametrize(
    ("changes", "score", "won"), [((), 109, False), ((), 110, True), (("solo_target=140",), 139, False)]
)
def test_a_solo_game_is_won_at_the_target(changes, score, won):
    table = penniless(*changes, players=1)
    table.me.score = score
    assert finished(table).win[0] == won * WHOLE_WIN


def test_the_standings_are_the_scores_if_the_game_ended_after_each_round():
    table = bare("rounds=3")
    table.end_round()
    table.me.score, table.me.completed, table.me.reputation = 10, 2, 3
    table.end_round()
    result = finished(table)
    assert result.standings[: result.stages, :2].tolist() == [[1, 1], [15, 1]]
