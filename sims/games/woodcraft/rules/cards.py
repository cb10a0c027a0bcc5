"""Decks, displays and the lumber market."""

from sims.core import NOTHING, Use, below, jit, luck, tell, top_card
from sims.games.woodcraft.constants import DISPLAY, MARKET, SIX, Luck, Place, die_of
from sims.games.woodcraft.params import CardSet
from sims.games.woodcraft.state import Piles, State


@jit
def fill_decks(piles: Piles, card_set: CardSet) -> None:
    for card in range(card_set.count):
        piles.places[card] = Place.DECK + card_set.decks[card]


@jit
def draw(state: State, piles: Piles, card_set: CardSet, deck: int, place: int) -> int:
    """W82: move a deck's top card to `place`, after shuffling its discards if it is empty. `NOTHING` if both are."""
    for _ in range(2):
        shuffle = luck(state.chance, card_set.luck, deck, piles.shuffles[deck])
        card = top_card(shuffle, card_set.tags[: card_set.count], piles.places[: card_set.count], Place.DECK + deck)
        if card != NOTHING:
            piles.places[card] = place
            return card
        piles.shuffles[deck] += 1
        for card in range(card_set.count):
            rejected = Place.REJECTED <= piles.places[card] < Place.BOARD
            if card_set.decks[card] == deck and (rejected or piles.places[card] == Place.DISCARD + deck):
                piles.places[card] = Place.DECK + deck
    return NOTHING


@jit
def show(state: State, piles: Piles, card_set: CardSet, size: int) -> None:
    """Turn up cards until a display has `size`, or the deck has no more."""
    while piles.shown < size:
        card = draw(state, piles, card_set, state.era, Place.DISPLAY)
        if card == NOTHING:
            return
        piles.display[piles.shown] = card
        piles.shown += 1
        if card_set.luck == Luck.ORDERS:
            tell("On offer: {order_card}.", card)
        elif card_set.luck == Luck.HELPERS:
            tell("On offer: {helper_card}.", card)
            state.helper_usage[card][Use.OFFERED] += 1


@jit
def take_shown(piles: Piles, slot: int, place: int) -> int:
    """Take a face-up card, and close up the display."""
    card = piles.display[slot]
    piles.places[card] = place
    piles.shown -= 1
    for later in range(slot, piles.shown):
        piles.display[later] = piles.display[later + 1]
    return card


@jit
def replace_oldest(state: State, piles: Piles, card_set: CardSet, count: int) -> None:
    """W81, W82, W92: discard the oldest cards of a display, and fill it again."""
    for _ in range(min(count, piles.shown)):
        card = take_shown(piles, 0, Place.DISCARD + card_set.decks[piles.display[0]])
        if card_set.luck == Luck.ORDERS:
            tell("Order {orders} leaves the display.", card)
        else:
            tell("Helper {helpers} leaves the display.", card)
    show(state, piles, card_set, DISPLAY)


@jit
def refill_market(state: State) -> None:
    """W11, W37."""
    for slot in range(MARKET):
        if state.market[slot] == 0:
            pips = 1 + below(luck(state.chance, Luck.MARKET, slot, state.rolls[slot]), SIX)
            state.market[slot] = die_of(slot // 2, pips)
            state.rolls[slot] += 1
    tell("The market holds {market}.", 0)
