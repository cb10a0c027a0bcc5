"""Decks, displays, hands and the lumber market, and dealing again what a seat cannot see."""

from sims.core import MAX_PLAYERS, NOTHING, Stream, Use, add_card, below, ints, jit, luck, next_key, tell, top_card
from sims.games.woodcraft.codes import DISPLAY, MARKET, MOST_ORDERS, SIX, Deck, Luck, Place, die_of
from sims.games.woodcraft.state import Box, Pack, Rules, State


@jit
def fill_decks(pack: Pack, box: Box) -> None:
    for card in range(box.count):
        pack.places[card] = Place.DECK + box.decks[card]


@jit
def draw(state: State, pack: Pack, box: Box, deck: int, place: int) -> int:
    """W82: move a deck's top card to `place`, after shuffling its discards if it is empty. `NOTHING` if both are."""
    for _ in range(2):
        shuffle = luck(state.chance, box.luck, deck, pack.shuffles[deck])
        card = top_card(shuffle, box.tags[: box.count], pack.places[: box.count], Place.DECK + deck)
        if card != NOTHING:
            pack.places[card] = place
            return card
        pack.shuffles[deck] += 1
        for card in range(box.count):
            rejected = Place.REJECTED <= pack.places[card] < Place.BOARD
            if box.decks[card] == deck and (rejected or pack.places[card] == Place.DISCARD + deck):
                pack.places[card] = Place.DECK + deck
    return NOTHING


@jit
def show(state: State, pack: Pack, box: Box, size: int) -> None:
    """Turn up cards until a display has `size`, or the deck has no more."""
    while pack.shown < size:
        card = draw(state, pack, box, state.era, Place.DISPLAY)
        if card == NOTHING:
            return
        pack.display[pack.shown] = card
        pack.shown += 1
        if box.luck == Luck.ORDERS:
            tell("On offer: {order_card}.", card)
        elif box.luck == Luck.HELPERS:
            tell("On offer: {helper_card}.", card)
            state.helper_usage[card][Use.OFFERED] += 1


@jit
def take_shown(pack: Pack, slot: int, place: int) -> int:
    """Take a face-up card, and close up the display."""
    card = pack.display[slot]
    pack.places[card] = place
    pack.shown -= 1
    for later in range(slot, pack.shown):
        pack.display[later] = pack.display[later + 1]
    return card


@jit
def replace_oldest(state: State, pack: Pack, box: Box, count: int) -> None:
    """W81, W82, W92: discard the oldest cards of a display, and fill it again."""
    for _ in range(min(count, pack.shown)):
        card = take_shown(pack, 0, Place.DISCARD + box.decks[pack.display[0]])
        if box.luck == Luck.ORDERS:
            tell("Order {orders} leaves the display.", card)
        else:
            tell("Helper {helpers} leaves the display.", card)
    show(state, pack, box, DISPLAY)


@jit
def lay_out(state: State, rules: Rules, order: int) -> None:
    """W60."""
    state.orders.places[order] = Place.BOARD + state.to_move
    state.order_rows[order] = rules.orders[order].row
    add_card(state.players[state.to_move].laid_out, order)
    tell("{seat} lays out {order_card}.", state.to_move, order)


@jit
def refill_market(state: State) -> None:
    """W11, W37."""
    for slot in range(MARKET):
        if state.market[slot] == 0:
            pips = 1 + below(luck(state.chance, Luck.MARKET, slot, state.rolls[slot]), SIX)
            state.market[slot] = die_of(slot // 2, pips)
            state.rolls[slot] += 1
    tell("The market holds {market}.", 0)


@jit
def shuffle_unseen(pack: Pack, box: Box, deck: int, seat: int, stream: Stream) -> None:
    """Exchange the places of a deck's cards at random, among the deck and what other seats hold or have rejected."""
    unseen = ints(MOST_ORDERS)
    count = 0
    for card in range(box.count):
        place = pack.places[card]
        secret = Place.DEALT <= place < Place.BOARD and (place - Place.DEALT) % MAX_PLAYERS != seat
        if box.decks[card] == deck and (secret or place == Place.DECK + deck):
            unseen[count] = card
            count += 1
            other = unseen[below(next_key(stream), count)]
            pack.places[card] = pack.places[other]
            pack.places[other] = place


@jit
def redraw(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    """W107: hands, rejects and the order of decks are all that is hidden."""
    shuffle_unseen(state.orders, rules.order_box, Deck.EARLY, seat, stream)
    shuffle_unseen(state.orders, rules.order_box, Deck.HAZELNUT, seat, stream)
    shuffle_unseen(state.helpers, rules.helper_box, Deck.EARLY, seat, stream)
    for rival in range(state.player_count):
        if rival != seat:
            hand = state.players[rival].hand
            hand.count = 0
            for order in range(rules.order_box.count):
                if state.orders.places[order] == Place.HAND + rival:
                    add_card(hand, order)
