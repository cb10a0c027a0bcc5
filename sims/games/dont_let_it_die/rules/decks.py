"""The five resource decks."""

from sims.core import NOTHING, jit, luck, mix, tell
from sims.games.dont_let_it_die.constants import Luck, Place
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.state import State

_ON_TOP = -(10**9)


@jit
def count_in(state: State, rules: Rules, deck: int, place: int) -> int:
    count = 0
    for card in range(rules.decks[deck].count):
        count += int(state.piles[deck].places[card] == place)
    return count


@jit
def drawable(state: State, rules: Rules, deck: int) -> bool:
    """D86: the deck has a card left."""
    for card in range(rules.decks[deck].count):
        if state.piles[deck].places[card] != Place.GONE:
            return True
    return False


@jit
def next_cards(state: State, rules: Rules, deck: int) -> int:
    """A bit for each card that the next draw could bring, for all that the tribe knows."""
    pile = state.piles[deck]
    cards = left = seen = 0
    for card in range(rules.decks[deck].count):
        cards |= int(pile.places[card] == Place.PILE) << card
        left, seen = left | int(pile.places[card] != Place.GONE) << card, seen | pile.depths[card]
    if cards == 0 or seen == 0:
        return cards if cards != 0 else left
    top, least = 0, 0
    for card in range(rules.decks[deck].count):
        if cards >> card & 1:
            if top == 0 or pile.depths[card] < least:
                top, least = 0, pile.depths[card]
            top |= int(pile.depths[card] == least) << card
    return top


@jit
def shuffle(state: State, rules: Rules, deck: int, added: int) -> None:
    """Shuffle the draw pile together with the cards whose place is `added`."""
    pile = state.piles[deck]
    pile.shuffles += 1
    for card in range(rules.decks[deck].count):
        pile.depths[card] = 0
        if pile.places[card] == added:
            pile.places[card] = Place.PILE


@jit
def shuffle_in(state: State, rules: Rules, deck: int, card: int) -> None:
    state.piles[deck].places[card] = Place.PILE
    shuffle(state, rules, deck, Place.PILE)
    tell("{card} is shuffled into the {action} pile.", rules.decks[deck].cards[card].tag, deck)


@jit
def restock(state: State, rules: Rules, deck: int) -> None:
    """D30, N38."""
    if count_in(state, rules, deck, Place.PILE) == 0:
        shuffle(state, rules, deck, Place.DISCARDS)
        shuffle(state, rules, deck, Place.ASIDE)
        tell("The {action} discards are shuffled into a new pile.", deck)


@jit
def _next_card(state: State, rules: Rules, deck: int, below: int) -> int:
    """The uppermost card of the pile that lies deeper than `below`, or `NOTHING`."""
    pile = state.piles[deck]
    key = luck(state.chance, Luck.DECK, deck, pile.shuffles)
    top, least, highest = NOTHING, -_ON_TOP, -1
    for card in range(rules.decks[deck].count):
        depth, height = pile.depths[card], mix(key, rules.decks[deck].cards[card].tag)
        above = (depth < least) | ((depth == least) & (height > highest))
        if above & (pile.places[card] == Place.PILE) & (below < depth):
            top, least, highest = card, depth, height
    return top


@jit
def take_card(state: State, rules: Rules, deck: int) -> int:
    """D30, D86: the top card goes to the hand, where it misses a reshuffle. `NOTHING` if there is none."""
    restock(state, rules, deck)
    card = _next_card(state, rules, deck, _ON_TOP)
    if card != NOTHING:
        state.piles[deck].places[card] = Place.HAND
        state.piles[deck].depths[card] = 0
        tell("The card is {card}.", rules.decks[deck].cards[card].tag)
    return card


@jit
def discard(state: State, deck: int, card: int) -> None:
    if card != NOTHING:
        state.piles[deck].places[card] = Place.DISCARDS


@jit
def look(state: State, rules: Rules, deck: int, count: int) -> None:
    """D50 (Rex), N35: the top cards become known, and stay in their order."""
    restock(state, rules, deck)
    pile, depth = state.piles[deck], _ON_TOP
    for _ in range(count):
        card = _next_card(state, rules, deck, depth)
        if card == NOTHING:
            return
        if pile.depths[card] == 0:
            pile.marks += 1
            pile.depths[card] = _ON_TOP + pile.marks
        depth = pile.depths[card]
        tell("The tribe sees {card} in the {action} pile.", rules.decks[deck].cards[card].tag, deck)


@jit
def put_under(state: State, deck: int, card: int) -> None:
    """D46 (Bone Flute)."""
    pile = state.piles[deck]
    pile.marks += 1
    pile.places[card], pile.depths[card] = Place.PILE, pile.marks
