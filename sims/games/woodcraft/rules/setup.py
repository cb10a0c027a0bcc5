"""Setting up, each seat's opening choices, and dealing again what a seat cannot see (W107)."""

from sims.core import (
    MAX_PLAYERS,
    NOBODY,
    NOTHING,
    Moves,
    Seating,
    Stream,
    Use,
    action_of,
    add_card,
    below,
    ints,
    jit,
    move_cards,
    next_key,
    offer,
    tell,
)
from sims.games.woodcraft import constants
from sims.games.woodcraft.constants import MOST_ORDERS, Action, Deck, Place, Source, Step
from sims.games.woodcraft.params import CardSet, Rules
from sims.games.woodcraft.rules.cards import draw, fill_decks, refill_market, show
from sims.games.woodcraft.rules.goods import add_die, lowest
from sims.games.woodcraft.rules.rewards import add_points
from sims.games.woodcraft.rules.wheel import set_up_wheel
from sims.games.woodcraft.rules.workshop import hire, install
from sims.games.woodcraft.schema import HELPER_GRANT
from sims.games.woodcraft.state import Piles, Player, State

SECRET_PLACES = Place.BOARD - Place.DEALT


@jit
def equip(player: Player, rules: Rules, seat: int) -> None:
    """W4, W9, W10."""
    start = rules.starts[seat]
    player.stock.blueberries, player.lanterns = start.blueberries, start.lanterns
    add_points(player, start.vp, Source.SEAT)
    for material in range(constants.MATERIALS):
        player.stock.materials[material] = start.materials[material]
    for die in range(constants.DIE_CODES):
        for _ in range(rules.start_dice[die]):
            add_die(player.stock, die)
    for index in range(rules.improvement_count):
        if rules.improvements[index].start:
            install(player, rules, index)


@jit
def assign_helpers(state: State, seating: Seating) -> int:
    """Set aside the starting helpers that the schedule fixes. Returns the mask of the seats that have one."""
    places, seats = state.helpers.places, 0
    state.free_seat, state.second_helper = NOBODY, NOTHING
    if seating.grant == HELPER_GRANT:
        state.free_seat = seating.grant_seat
        places[seating.grant_row] = Place.HAND + seating.grant_seat
        seats = 1 << seating.grant_seat
        if seating.second_grant == HELPER_GRANT:
            state.second_helper, places[seating.second_row] = seating.second_row, Place.GONE
    for seat in range(state.player_count):
        role = seating.roles[seat]
        if role != NOBODY and seat != state.free_seat and places[role] == Place.DECK:
            places[role] = Place.HAND + seat
            seats |= 1 << seat
    return seats


@jit
def deal(state: State, rules: Rules, seat: int, assigned: bool) -> None:
    """W5 to W8. A seat whose helper is assigned rejects the other two unseen."""
    for _ in range(constants.HELPERS_DEALT - int(assigned)):
        draw(state, state.helpers, rules.helper_cards, Deck.EARLY, (Place.REJECTED if assigned else Place.DEALT) + seat)
    for _ in range(constants.ORDERS_DEALT):
        draw(state, state.orders, rules.order_cards, Deck.EARLY, Place.DEALT + seat)
    for _ in range(constants.HAZELNUTS_DEALT):
        add_card(
            state.players[seat].hand, draw(state, state.orders, rules.order_cards, Deck.HAZELNUT, Place.HAND + seat)
        )


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    """W11, W12, W13, W90."""
    tell("# Setup")
    state.round_number = 1
    fill_decks(state.orders, rules.order_cards)
    fill_decks(state.helpers, rules.helper_cards)
    assigned = assign_helpers(state, seating)
    set_up_wheel(state)
    tell("The wheel, from slot 0: {wheel}.", 0)
    refill_market(state)
    show(state, state.orders, rules.order_cards, constants.DISPLAY)
    show(state, state.helpers, rules.helper_cards, constants.DISPLAY)
    show(state, state.contracts, rules.contract_cards, state.player_count + 1)
    show(state, state.tiles, rules.tile_cards, constants.TRACK_TILES)
    for slot in range(state.contracts.shown):
        tell("On offer: {contract_card}.", state.contracts.display[slot])
    for slot in range(constants.TRACK_TILES):
        tell("Reputation space {n} has {tile_card}.", rules.tile_spaces[slot], state.tiles.display[slot])
    for seat in range(state.player_count):
        equip(state.players[seat], rules, seat)
        deal(state, rules, seat, constants.has(assigned, seat))


@jit
def offer_cards(piles: Piles, card_set: CardSet, moves: Moves, kind: int, place: int) -> None:
    for card in range(card_set.count):
        if piles.places[card] == place:
            offer(moves, action_of(kind, card))


@jit
def offer_opening(state: State, rules: Rules, moves: Moves) -> None:
    seat = state.to_move
    if state.step == Step.FIRST_HELPER:
        offer_cards(state.helpers, rules.helper_cards, moves, Action.KEEP_HELPER, Place.DEALT + seat)
        offer_cards(state.helpers, rules.helper_cards, moves, Action.KEEP_HELPER, Place.HAND + seat)
    else:
        offer_cards(state.orders, rules.order_cards, moves, Action.KEEP_ORDER, Place.DEALT + seat)


@jit
def keep_helper(state: State, rules: Rules, helper: int) -> None:
    """W5, W6, W10."""
    seat = state.to_move
    for card in range(rules.helper_cards.count):
        if card == helper or state.helpers.places[card] == Place.DEALT + seat:
            state.helpers.places[card] = Place.REJECTED + seat
            state.helper_usage[card][Use.OFFERED] += 1
    hire(state, rules, helper, rules.first_space, 0 if seat == state.free_seat else rules.helpers[helper].cost)
    beside = rules.neighbours[rules.first_space]
    if seat == state.free_seat and state.second_helper != NOTHING and beside:
        state.helper_usage[state.second_helper][Use.OFFERED] += 1
        hire(state, rules, state.second_helper, lowest(beside), 0)
    state.step = Step.FIRST_ORDERS


@jit
def keep_order(state: State, order: int) -> None:
    """W7, W8."""
    seat = state.to_move
    hand = state.players[seat].hand
    tell("{seat} keeps {order_card}.", seat, order)
    state.orders.places[order] = Place.HAND + seat
    add_card(hand, order)
    if hand.count == constants.HAZELNUTS_DEALT + constants.ORDERS_KEPT:
        move_cards(state.orders.places, Place.DEALT + seat, Place.REJECTED + seat)
        for index in range(constants.HAZELNUTS_DEALT):
            tell("{seat} also holds {order_card}.", seat, hand.cards[index])
        state.step = Step.FIRST_LAY_OUT


@jit
def shuffle_unseen(piles: Piles, card_set: CardSet, deck: int, seat: int, stream: Stream) -> None:
    """Deal again a deck's cards that other seats hold or have rejected. Where each one really was plays no part."""
    unseen, held, count = ints(MOST_ORDERS), ints(SECRET_PLACES), 0
    for card in range(card_set.count):
        place = piles.places[card]
        secret = Place.DEALT <= place < Place.BOARD and (place - Place.DEALT) % MAX_PLAYERS != seat
        if card_set.decks[card] == deck and (secret or place == Place.DECK + deck):
            unseen[count], piles.places[card] = card, Place.DECK + deck
            count += 1
            if secret:
                held[place - Place.DEALT] += 1
    for place in range(SECRET_PLACES):
        for _ in range(held[place]):
            index = below(next_key(stream), count)
            count -= 1
            piles.places[unseen[index]] = Place.DEALT + place
            unseen[index] = unseen[count]


@jit
def redraw(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    """W107: hands, rejects and the order of decks are all that is hidden."""
    shuffle_unseen(state.orders, rules.order_cards, Deck.EARLY, seat, stream)
    shuffle_unseen(state.orders, rules.order_cards, Deck.HAZELNUT, seat, stream)
    shuffle_unseen(state.helpers, rules.helper_cards, Deck.EARLY, seat, stream)
    for rival in range(state.player_count):
        if rival != seat:
            hand = state.players[rival].hand
            hand.count = 0
            for order in range(rules.order_cards.count):
                if state.orders.places[order] == Place.HAND + rival:
                    add_card(hand, order)
