"""Chances, from the die and from the cards that the tribe has seen."""

from sims.core import jit
from sims.games.dont_let_it_die.constants import FACES, Place
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.state import State


@jit
def smooth_step(deviations: float) -> float:
    """Roughly the normal distribution function."""
    part = min(1.0, max(0.0, 0.5 + deviations / 5))
    return part * part * part * (10 + part * (6 * part - 15))


@jit
def chance_of(rules: Rules, least: int) -> float:
    """Of rolling at least this."""
    faces = 0
    for face in range(FACES):
        faces += int(rules.die[face] >= least)
    return faces / FACES


@jit
def next_cards(state: State, rules: Rules, deck: int) -> int:
    """A bit for each card that the next draw could bring, for all that the tribe knows."""
    pile = state.piles[deck]
    cards, least, spent = 0, 0, 0
    for card in range(rules.decks[deck].count):
        if pile.places[card] == Place.PILE:
            if cards == 0 or pile.depths[card] < least:
                cards, least = 0, pile.depths[card]
            cards |= int(pile.depths[card] == least) << card
        elif pile.places[card] != Place.GONE:
            spent |= 1 << card
    return cards if cards != 0 else spent
