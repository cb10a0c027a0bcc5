"""A row of cards, oldest first: the market, a hand, a player's reserved potions."""

from typing import Annotated

from sims.core import Array, Record, jit
from sims.games.brew.terms import MAX_POTIONS


class Cards(Record):
    count: int
    cards: Annotated[Array[int], MAX_POTIONS]


@jit
def add(row: Cards, card: int) -> None:
    row.cards[row.count] = card
    row.count += 1


@jit
def remove(row: Cards, card: int) -> None:
    """Take a card out of the row, if it is there."""
    kept = 0
    for index in range(row.count):
        row.cards[kept] = row.cards[index]
        kept += int(row.cards[index] != card)
    row.count = kept
