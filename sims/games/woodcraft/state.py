"""The state of a game."""

from typing import Annotated

import numpy as np

from sims.core import MAX_PLAYERS, Array, BaseState, Record, Use
from sims.games.woodcraft import constants
from sims.games.woodcraft.constants import Ability, Deck, Free, Source, Track, WheelAction


class Stock(Record):
    """All that a player can turn into an order."""

    dice: Annotated[Array[int], constants.DIE_CODES, np.int16]
    """The lumber pile, as the number of each die. The next three sum it up."""
    kinds: int
    count: int
    pips: int
    trees: Annotated[Array[int], constants.COLOURS]
    materials: Annotated[Array[int], constants.MATERIALS]
    blueberries: int
    reuse: int
    owned: Annotated[Array[int], constants.CRAFTS, np.int16]
    ready: Annotated[Array[int], constants.CRAFTS, np.int16]


class Cards(Record):
    count: int
    cards: Annotated[Array[int], constants.MOST_HELD]


class Tally(Record):
    points: Annotated[Array[int], len(Source)]
    actions: Annotated[Array[int], len(WheelAction)]
    free: Annotated[Array[int], len(Free)]
    abilities: Annotated[Array[int], len(Ability)]
    failed: int
    borrowed: int
    extra: int
    planted: int
    productions: int


class Player(Record):
    stock: Stock
    score: int
    lanterns: int
    reputation: int
    income: Annotated[Array[int], len(Track)]
    marketing: int
    hand: Cards
    laid_out: Cards
    completed: int
    contracts: int
    """A mask of contract slots."""
    tile_rounds: Annotated[Array[int], constants.TRACK_TILES]
    """When it reached each reputation tile, or 0."""

    helpers: Annotated[Array[int], constants.MOST_SPACES]
    staffed: int
    """The mask of the spaces that hold a helper; `spent` is of those whose ability was used this turn."""
    spent: int
    dice_discount: int
    improvement_discount: int

    improvements: int
    """A mask, as `pots` is of colours and `filled` is of attic spaces."""
    bought: int
    pots: int
    plantings: int
    six_discount: int
    attic: Annotated[Array[int], constants.MOST_ATTIC]
    filled: int
    tool_types: int
    tally: Tally


class Piles(Record):
    """Where each card of a `CardSet` is."""

    places: Annotated[Array[int], constants.MOST_ORDERS]
    shuffles: Annotated[Array[int], len(Deck)]
    shown: int
    display: Annotated[Array[int], constants.MOST_OFFERED]
    """The face-up cards, oldest first."""


class Pending(Record):
    """An entry of a reward that the seat to move has yet to take."""

    kind: int
    amount: int
    source: int
    produced: int
    """The mask of the helpers that have produced for it."""


class Turn(Record):
    moved: bool
    extra_used: bool
    had_lantern: bool
    hiring: bool
    """A helper has left the display, and what comes with it is still being taken."""
    tile: int
    free_actions: int
    craft: int
    pieces: Annotated[Array[int], constants.DIE_CODES]
    """What the saw has made of one die so far."""


class Picking(Record):
    """The action under way. It is all zero at other times."""

    action: int
    picks: int
    barred: int
    """A mask of what earlier picks rule out: a colour, a material or a helper space."""
    planted: int


class State(BaseState):
    step: int
    round_number: int
    incomes: int
    """Income phases that are over."""
    era: int
    """The deck that fills the displays."""
    turn: Turn
    picking: Picking
    players: Annotated[Array[Player], MAX_PLAYERS]

    quadrants: Annotated[Array[int], constants.ACTION_TILES]
    """Each tile's quadrant, counting on past a full circle."""
    slots: Annotated[Array[int], constants.ACTION_TILES]
    arrow: int
    """The quadrant just behind the arrow."""
    market: Annotated[Array[int], constants.MARKET]
    """Two dice of each colour; 0 while a slot is empty."""
    rolls: Annotated[Array[int], constants.MARKET]

    orders: Piles
    helpers: Piles
    contracts: Piles
    tiles: Piles
    solo: Piles
    order_rows: Annotated[Array[int], constants.MOST_ORDERS]
    claim_rounds: Annotated[Array[int], constants.MOST_OFFERED]
    """When each contract was first claimed, or 0."""
    free_seat: int
    """The seat that pays nothing for its starting helper, or `NOBODY`."""
    second_helper: int
    """One more that it gets for nothing, or `NOTHING`."""

    pending_count: int
    pending: Annotated[Array[Pending], constants.MOST_PENDING]
    """A stack: the last entry is taken first."""
    standings: Annotated[Array[Array[int]], constants.MOST_ROUNDS, MAX_PLAYERS]
    helper_usage: Annotated[Array[Array[int]], constants.MOST_HELPERS, len(Use)]
