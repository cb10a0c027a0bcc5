"""What most games handle: actions in parts, rows and decks of cards, bags and costs. Their luck is in `chance`."""

from __future__ import annotations

from typing import Protocol

from sims.core.chance import NOTHING, mix, pick_weighted
from sims.core.jit import jit
from sims.core.records import Array


@jit
def action_of(verb: int, first: int = 0, second: int = 0) -> int:
    """One action from a verb below 256 and up to two targets, each from 0 to 65,535. A verb alone is its own action.

    >>> parts_of(action_of(3, 10, 2))
    (3, 10, 2)
    """
    return int(verb) + (int(first) << 8) + (int(second) << 24)


@jit
def parts_of(action: int) -> tuple[int, int, int]:
    """The verb and the two targets that `action_of` was given."""
    return action & 255, action >> 8 & 65535, action >> 24


class CardRow(Protocol):
    """Any record with these two fields: a hand, a market, a tableau."""

    cards: Array[int]
    count: int


@jit
def add_card(row: CardRow, card: int) -> None:
    """Puts a card at the end of the row, which must have room for it."""
    row.cards[row.count] = card
    row.count += 1


@jit
def remove_card(row: CardRow, card: int) -> None:
    """Takes a card out of the row, if it is there. The others keep their order."""
    kept = 0
    for index in range(row.count):
        row.cards[kept] = row.cards[index]
        kept += int(row.cards[index] != card)
    row.count = kept


@jit
def move_cards(places: Array[int], source: int, target: int) -> int:
    """Moves all cards from one place to another, as discards go back into a deck, and says how many."""
    moved = 0
    for card in range(len(places)):
        if places[card] == source:
            places[card] = target
            moved += 1
    return moved


@jit
def draw_card(shuffle: int, places: Array[int], deck: int, target: int) -> int:
    """Moves the top card of a plain numbered deck to `target`. Its number, or `NOTHING` if the deck is empty.

    `places` says where each card is, and the key `shuffle` puts those in `deck` in order, as in `top_card`. The deck
    needs no table: for the cards 0 to 51, give the state `places: Annotated[Array[int], 52]`.

        >>> DECK, HAND = 0, 1
        >>> places = [DECK] * 5
        >>> card = draw_card(42, places, DECK, HAND)
        >>> places[card] == HAND, places.count(DECK)
        (True, 4)
    """
    top, highest = NOTHING, -1
    for card in range(len(places)):
        if places[card] == deck:
            height = mix(shuffle, card)
            if height > highest:
                top, highest = card, height
    if top != NOTHING:
        places[top] = target
    return top


@jit
def draw_from_bag(key: int, bag: Array[int]) -> int:
    """Takes one piece from a bag that holds a count of each kind. Its kind, or `NOTHING` if the bag is empty."""
    kind = pick_weighted(key, bag)
    if kind != NOTHING:
        bag[kind] -= 1
    return kind


@jit
def total(counts: Array[int]) -> int:
    """The sum of an array."""
    found = 0
    for count in counts:
        found += int(count)
    return found


@jit
def shortfall(cost: Array[int], stock: Array[int]) -> int:
    """How many resources a stock lacks for a cost. Each is a count for each kind. It can be paid if that is 0.

    >>> shortfall([2, 1], [0, 5])
    2
    """
    missing = 0
    for kind in range(len(cost)):
        missing += max(0, int(cost[kind]) - int(stock[kind]))
    return missing


@jit
def pay_cost(cost: Array[int], stock: Array[int]) -> None:
    """Takes a cost from a stock, kind by kind. Test `shortfall` first."""
    for kind in range(len(cost)):
        stock[kind] -= cost[kind]
