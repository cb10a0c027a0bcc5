import pytest

from analyzer.testing import seatings_of, setup_of
from sims.core.kernel import Match
from sims.games.woodcraft import GAME
from sims.games.woodcraft.constants import Action, Craft, Deck, Place, Step, colour_of, pips_of
from tests.games.woodcraft.staging import Table, helper


def opened(*changes, **options):
    table = Table(*changes, **options)
    while table.state.step != Step.TURN:
        table.play_first()
    return table


@pytest.mark.rule("W4", "W9", "W10", "W13")
@pytest.mark.parametrize(("players", "lanterns"), [(1, 1), (2, 1), (3, 1), (4, 2)])
def test_what_everybody_starts_with(players, lanterns):
    table = Table(players=players)
    for seat in range(players):
        table.state.to_move = seat
        me, stock = table.me, table.stock
        assert (table.pile, stock.blueberries, me.lanterns) == ("G3 Y2 B1", 12, lanterns)
        assert [craft for craft in Craft if stock.ready[craft]] == [Craft.SAW, Craft.SPLICE_1]
        assert me.pots == 0b001
        assert not any([*stock.trees, *stock.materials, stock.reuse, me.filled])
        assert not any([me.score, me.marketing, me.reputation, *me.income])


def test_a_seat_gets_its_extras():
    columns = {"vp": 1, "blueberries": 2, "lanterns": 3, "glue": 4, "scrapwood": 5, "blades": 6}
    first, second = Table(*(f"seats.2.{column}={value}" for column, value in columns.items())).state.players[:2]
    assert (second.score, second.stock.blueberries, second.lanterns) == (1, 14, 4)
    assert second.stock.materials.tolist() == [4, 5, 6]
    assert (first.score, first.stock.blueberries) == (0, 12)


@pytest.mark.rule("W5", "W6", "W10")
def test_one_of_three_early_helpers_is_paid_for_and_gives_its_bonus_and_ability():
    table = Table(*helper("all", "immediate", reward="vp:7", cost=5))
    dealt = table.firsts(Action.KEEP_HELPER)
    assert [table.rules.helper_cards.decks[card] for card in dealt] == [Deck.EARLY] * 3
    table.play(Action.KEEP_HELPER, dealt[1])
    space = table.index("helper_spaces", "top_left")
    assert (table.me.staffed, table.me.helpers[space]) == (1 << space, dealt[1])
    assert (table.stock.blueberries, table.me.score, table.me.income.tolist()) == (7, 7, [1, 0])
    assert len(table.at("helpers", Place.REJECTED)) == 2


@pytest.mark.rule("W3", "W7", "W8")
def test_two_of_five_early_orders_join_two_hazelnut_orders_and_any_one_is_laid_out():
    table = Table(*helper("all"))
    table.play_first()
    dealt = table.firsts(Action.KEEP_ORDER)
    assert len(dealt) == 5
    table.play(Action.KEEP_ORDER, dealt[1])
    table.play(Action.KEEP_ORDER, dealt[3])
    hand = table.firsts(Action.LAY_OUT)
    assert [table.rules.order_cards.decks[card] for card in hand] == [Deck.HAZELNUT] * 2 + [Deck.EARLY] * 2
    assert hand[2:] == [dealt[1], dealt[3]]
    table.play(Action.LAY_OUT, hand[0])
    first = table.state.players[0]
    assert (first.laid_out.count, first.laid_out.cards[0], first.hand.cards[: first.hand.count].tolist()) == (
        1,
        hand[0],
        hand[1:],
    )


@pytest.mark.rule("W11", "W13", "W23", "W24")
def test_the_market_the_wheel_and_the_reputation_tiles_are_random():
    states = [Table(players=1, seed=seed).state for seed in range(12)]
    for state in states:
        assert list(map(colour_of, state.market)) == [0, 0, 1, 1, 2, 2]
        assert (sorted(state.slots), set(state.quadrants), state.arrow) == (list(range(7)), {0}, 1)
    assert {pips_of(die) for state in states for die in state.market} == {1, 2, 3, 4, 5, 6}
    assert len({tuple(state.slots) for state in states}) > 10
    assert {tuple(sorted(state.tiles.display[:2])) for state in states} == {(0, 1), (0, 2), (1, 2)}


@pytest.mark.rule("W12", "W90")
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_displays(players):
    table = Table(players=players)
    assert [name[0] for name in table.shown("orders") + table.shown("helpers")] == ["e"] * 8
    assert len(table.shown("contracts")) == players + 1


@pytest.mark.rule("W107")
def test_all_cards_are_dealt_before_the_seats_choose_in_order():
    table = Table(*helper("all"), players=3)
    assert (len(table.at("helpers", Place.DEALT + 2)), len(table.at("orders", Place.DEALT + 2))) == (3, 5)
    asked = []
    while table.state.step != Step.TURN:
        asked.append((table.state.to_move, *table.kinds()))
        table.play_first()
    choices = (Action.KEEP_HELPER, Action.KEEP_ORDER, Action.KEEP_ORDER, Action.LAY_OUT)
    assert asked == [(seat, kind) for seat in range(3) for kind in choices]
    assert (table.state.to_move, table.state.round_number) == (0, 1)


@pytest.mark.rule("W107")
def test_a_redraw_changes_rivals_hands_and_rejects_and_nothing_that_the_seat_sees():
    table = opened()
    seen = (Place.HAND, Place.REJECTED, Place.DISPLAY, Place.BOARD, Place.BOARD + 1)
    secret = [("orders", Place.HAND + 1), ("orders", Place.REJECTED + 1), ("helpers", Place.REJECTED + 1)]
    public = [(name, place) for name in ("orders", "helpers") for place in seen]
    before = {key: table.at(*key) for key in public + secret}
    table.match.redraw(0)
    assert all(table.at(*key) == before[key] for key in public)
    for key in secret:
        assert table.at(*key) != before[key]
        assert [name[0] for name in table.at(*key)] == [name[0] for name in before[key]]


def test_an_assigned_helper_is_paid_for_and_a_granted_one_is_free():
    plain = helper("all", cost=4)
    assigned = opened(*plain, roles=["early3", "early9"])
    assert [assigned.at("helpers", Place.BOARD + seat) for seat in (0, 1)] == [["early3"], ["early9"]]
    granted = opened(*plain, grant=("helpers", "late2", 1))
    assert granted.at("helpers", Place.BOARD + 1) == ["late2"]
    assert [table.state.players[1].stock.blueberries for table in (assigned, granted)] == [8, 12]


def test_a_pair_of_granted_helpers_is_free_and_sits_side_by_side():
    setup = setup_of("woodcraft", *helper("all", cost=4), players=2)
    seating = seatings_of(setup, 1, grant=("helpers", "late2", 1))[0]
    first, second = (setup.book.index("helpers", name) for name in ("late2", "early5"))
    seating.second_grant, seating.second_row = seating.grant, second
    match = Match(setup, seating)
    while match.state.step != Step.TURN:
        match.apply(match.legal_actions()[0])
    me = match.state.players[1]
    assert (me.staffed, me.helpers[:2].tolist(), me.stock.blueberries) == (0b11, [first, second], 12)
    assert list(GAME.audit(match.state, match.rules)) == []
