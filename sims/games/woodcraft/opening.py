"""Setting up, and each seat's opening choices (W107)."""

from sims.core import NOBODY, Moves, Seating, Use, action_of, add_card, jit, move_cards, offer, tell
from sims.games.woodcraft import codes
from sims.games.woodcraft.actions import employ, install
from sims.games.woodcraft.cards import draw, fill_decks, refill_market, show
from sims.games.woodcraft.codes import Deck, Place, Source, Step, Verb
from sims.games.woodcraft.rewards import add_points
from sims.games.woodcraft.sheets import HELPER_GIFT
from sims.games.woodcraft.state import Box, Pack, Player, Rules, State
from sims.games.woodcraft.stock import add_die
from sims.games.woodcraft.wheel import set_up_wheel


@jit
def equip(player: Player, rules: Rules, seat: int) -> None:
    """W4, W9, W10."""
    start = rules.starts[seat]
    player.stock.blueberries, player.lanterns = start.blueberries, start.lanterns
    add_points(player, start.vp, Source.SEAT)
    for material in range(codes.MATERIALS):
        player.stock.materials[material] = start.materials[material]
    for die in range(codes.DIE_CODES):
        for _ in range(rules.start_dice[die]):
            add_die(player.stock, die)
    for index in range(rules.improvement_count):
        if rules.improvements[index].start:
            install(player, rules, index)


@jit
def assign_helpers(state: State, seating: Seating) -> int:
    """Set aside the starting helpers that the schedule fixes. Returns the mask of the seats that have one."""
    places, seats = state.helpers.places, 0
    state.free_seat = NOBODY
    if seating.gift == HELPER_GIFT:
        state.free_seat = seating.gift_seat
        places[seating.gift_row] = Place.HAND + seating.gift_seat
        seats = 1 << seating.gift_seat
    for seat in range(state.player_count):
        role = seating.roles[seat]
        if role != NOBODY and seat != state.free_seat and places[role] == Place.DECK:
            places[role] = Place.HAND + seat
            seats |= 1 << seat
    return seats


@jit
def deal(state: State, rules: Rules, seat: int, assigned: bool) -> None:
    """W5 to W8. A seat whose helper is assigned rejects the other two unseen."""
    for _ in range(codes.HELPERS_DEALT - int(assigned)):
        draw(state, state.helpers, rules.helper_box, Deck.EARLY, (Place.REJECTED if assigned else Place.DEALT) + seat)
    for _ in range(codes.ORDERS_DEALT):
        draw(state, state.orders, rules.order_box, Deck.EARLY, Place.DEALT + seat)
    for _ in range(codes.HAZELNUTS_DEALT):
        add_card(state.players[seat].hand, draw(state, state.orders, rules.order_box, Deck.HAZELNUT, Place.HAND + seat))


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    """W11, W12, W13, W90."""
    tell("# Setup")
    state.round_number = 1
    fill_decks(state.orders, rules.order_box)
    fill_decks(state.helpers, rules.helper_box)
    assigned = assign_helpers(state, seating)
    set_up_wheel(state)
    tell("The wheel, from slot 0: {wheel}.", 0)
    refill_market(state)
    show(state, state.orders, rules.order_box, codes.DISPLAY)
    show(state, state.helpers, rules.helper_box, codes.DISPLAY)
    show(state, state.contracts, rules.contract_box, state.player_count + 1)
    show(state, state.tiles, rules.tile_box, codes.TRACK_TILES)
    for slot in range(state.contracts.shown):
        tell("On offer: {contract_card}.", state.contracts.display[slot])
    for slot in range(codes.TRACK_TILES):
        tell("Reputation space {n} has {tile_card}.", rules.tile_spaces[slot], state.tiles.display[slot])
    for seat in range(state.player_count):
        equip(state.players[seat], rules, seat)
        deal(state, rules, seat, codes.has(assigned, seat))


@jit
def offer_cards(pack: Pack, box: Box, moves: Moves, verb: int, place: int) -> None:
    for card in range(box.count):
        if pack.places[card] == place:
            offer(moves, action_of(verb, card))


@jit
def offer_opening(state: State, rules: Rules, moves: Moves) -> None:
    seat = state.to_move
    if state.step == Step.FIRST_HELPER:
        offer_cards(state.helpers, rules.helper_box, moves, Verb.KEEP_HELPER, Place.DEALT + seat)
        offer_cards(state.helpers, rules.helper_box, moves, Verb.KEEP_HELPER, Place.HAND + seat)
    else:
        offer_cards(state.orders, rules.order_box, moves, Verb.KEEP_ORDER, Place.DEALT + seat)


@jit
def keep_helper(state: State, rules: Rules, helper: int) -> None:
    """W5, W6, W10."""
    seat = state.to_move
    for card in range(rules.helper_box.count):
        if card == helper or state.helpers.places[card] == Place.DEALT + seat:
            state.helpers.places[card] = Place.REJECTED + seat
            state.helper_usage[card][Use.OFFERED] += 1
    employ(state, rules, helper, rules.first_space, 0 if seat == state.free_seat else rules.helpers[helper].cost)
    state.step = Step.FIRST_ORDERS


@jit
def keep_order(state: State, order: int) -> None:
    """W7, W8."""
    seat = state.to_move
    hand = state.players[seat].hand
    tell("{seat} keeps {order_card}.", seat, order)
    state.orders.places[order] = Place.HAND + seat
    add_card(hand, order)
    if hand.count == codes.HAZELNUTS_DEALT + codes.ORDERS_KEPT:
        move_cards(state.orders.places, Place.DEALT + seat, Place.REJECTED + seat)
        for index in range(codes.HAZELNUTS_DEALT):
            tell("{seat} also holds {order_card}.", seat, hand.cards[index])
        state.step = Step.FIRST_LAY_OUT
