"""Woodcraft's records: the rules as compiled code reads them, the state of a game, and its result."""

from typing import Annotated

import numpy as np

from sims.core import MAX_PLAYERS, Array, BaseResult, BaseState, Metric, Record, Standings, Usage, Use
from sims.games.woodcraft import codes
from sims.games.woodcraft.codes import Ability, Action, Deck, Free, Source, Track


class Reward(Record):
    count: int
    kinds: Annotated[Array[int], codes.MOST_ENTRIES]
    amounts: Annotated[Array[int], codes.MOST_ENTRIES]


class Order(Record):
    count: int
    dice: Annotated[Array[int], codes.MOST_NEEDS]
    """Highest pips first."""
    kinds: int
    """The mask of those dice."""
    materials: Annotated[Array[int], codes.MATERIALS]
    row: int
    reward: Reward
    alternative: Reward


class Helper(Record):
    cost: int
    ability: int
    amount: int
    production: Reward
    reward: Reward


class Contract(Record):
    measure: int
    vp: int
    cap: int


class Improvement(Record):
    kind: int
    pips: int
    start: bool
    price: int
    needs: int
    """A mask of improvements."""
    six_discount: int
    plantings: int
    reward: Reward


class Lot(Record):
    material: int
    tokens: int
    price: int


class Link(Record):
    spaces: int
    """The mask of its two attic spaces; `support` also has all that must be filled before them."""
    support: int
    first: int
    second: int
    reward: Reward


class Mark(Record):
    track: int
    step: int
    reward: Reward


class Start(Record):
    vp: int
    blueberries: int
    lanterns: int
    materials: Annotated[Array[int], codes.MATERIALS]


class Box(Record):
    """The cards of one table, as far as shuffling goes."""

    luck: int
    count: int
    tags: Annotated[Array[int], codes.MOST_ORDERS]
    decks: Annotated[Array[int], codes.MOST_ORDERS]


class Rules(Record):
    rounds: int
    income_count: int
    income_rounds: Annotated[Array[int], codes.MOST_INCOMES]
    tiebreak: int
    solo_target: int
    pile_limit: int
    decline_blueberries: int
    extra_action_lanterns: int
    second_order_price: int
    growth: int
    glue_vp: int
    failure_reputation: int
    overflow_vp: int
    income_track: int
    leftover_divisor: int
    start_dice: Annotated[Array[int], codes.DIE_CODES]
    starts: Annotated[Array[Start], MAX_PLAYERS]
    buy_prices: Annotated[Array[int], codes.DIE_CODES]
    sell_prices: Annotated[Array[int], codes.DIE_CODES]

    order_box: Box
    helper_box: Box
    contract_box: Box
    tile_box: Box
    solo_box: Box
    orders: Annotated[Array[Order], codes.MOST_ORDERS]
    helpers: Annotated[Array[Helper], codes.MOST_HELPERS]
    contracts: Annotated[Array[Contract], codes.MOST_CONTRACTS]
    tile_rewards: Annotated[Array[Array[Reward]], codes.MOST_TILES, MAX_PLAYERS]
    """By how many players arrived in earlier rounds."""
    solo_tiles: Annotated[Array[int], codes.MOST_IN_DECK]

    improvement_count: int
    improvements: Annotated[Array[Improvement], codes.MOST_IMPROVEMENTS]
    lot_count: int
    lots: Annotated[Array[Lot], codes.MOST_LOTS]
    rim: Annotated[Array[Array[Reward]], codes.QUADRANTS, codes.ACTIONS]
    saw: Annotated[Array[Array[Reward]], codes.QUADRANTS, 2]
    row_count: int
    rows: Annotated[Array[Reward], codes.MOST_ROWS]
    space_count: int
    first_space: int
    neighbours: Annotated[Array[int], codes.MOST_SPACES]
    space_rewards: Annotated[Array[Reward], codes.MOST_SPACES]
    attic_count: int
    attic_needs: Annotated[Array[int], codes.MOST_ATTIC]
    attic_neighbours: Annotated[Array[int], codes.MOST_ATTIC]
    link_count: int
    links: Annotated[Array[Link], codes.MOST_LINKS]
    marketing_count: int
    marketing_prices: Annotated[Array[int], codes.MOST_MARKETING]
    marketing_vp: Annotated[Array[int], codes.MOST_MARKETING]
    mark_count: int
    marks: Annotated[Array[Mark], codes.MOST_MARKS]
    """Lowest step first."""
    reputation_top: int
    reputation_vp: Annotated[Array[int], codes.MOST_REPUTATION]
    tile_spaces: Annotated[Array[int], codes.TRACK_TILES]


class Stock(Record):
    """All that a player can turn into an order."""

    dice: Annotated[Array[int], codes.DIE_CODES, np.int16]
    """The lumber pile, as the number of each die. The next three sum it up."""
    kinds: int
    count: int
    pips: int
    trees: Annotated[Array[int], codes.COLOURS]
    materials: Annotated[Array[int], codes.MATERIALS]
    blueberries: int
    reuse: int
    owned: Annotated[Array[int], codes.CRAFTS, np.int16]
    ready: Annotated[Array[int], codes.CRAFTS, np.int16]


class Cards(Record):
    count: int
    cards: Annotated[Array[int], codes.MOST_HELD]


class Tally(Record):
    points: Annotated[Array[int], len(Source)]
    actions: Annotated[Array[int], len(Action)]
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
    tile_rounds: Annotated[Array[int], codes.TRACK_TILES]
    """When it reached each reputation tile, or 0."""

    helpers: Annotated[Array[int], codes.MOST_SPACES]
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
    attic: Annotated[Array[int], codes.MOST_ATTIC]
    filled: int
    tool_types: int
    tally: Tally


class Pack(Record):
    """Where each card of a `Box` is."""

    places: Annotated[Array[int], codes.MOST_ORDERS]
    shuffles: Annotated[Array[int], len(Deck)]
    shown: int
    display: Annotated[Array[int], codes.MOST_OFFERED]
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
    pieces: Annotated[Array[int], codes.DIE_CODES]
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

    quadrants: Annotated[Array[int], codes.ACTIONS]
    """Each tile's quadrant, counting on past a full circle."""
    slots: Annotated[Array[int], codes.ACTIONS]
    arrow: int
    """The quadrant just behind the arrow."""
    market: Annotated[Array[int], codes.MARKET]
    """Two dice of each colour; 0 while a slot is empty."""
    rolls: Annotated[Array[int], codes.MARKET]

    orders: Pack
    helpers: Pack
    contracts: Pack
    tiles: Pack
    solo: Pack
    order_rows: Annotated[Array[int], codes.MOST_ORDERS]
    claim_rounds: Annotated[Array[int], codes.MOST_OFFERED]
    """When each contract was first claimed, or 0."""
    free_seat: int
    """The seat that pays nothing for its starting helper, or `NOBODY`."""

    pending_count: int
    pending: Annotated[Array[Pending], codes.MOST_PENDING]
    """A stack: the last entry is taken first."""
    standings: Annotated[Array[Array[int]], codes.MOST_ROUNDS, MAX_PLAYERS]
    helper_usage: Annotated[Array[Array[int]], codes.MOST_HELPERS, len(Use)]


Seats = Array[int]
SeatsEach = Array[Array[int]]


class Result(BaseResult):
    points: Annotated[SeatsEach, Metric("Points by source", per_seat=True, each=Source, show="chart")]
    orders_done: Annotated[Seats, Metric("Orders completed", per_seat=True, show="beside")]
    orders_failed: Annotated[Seats, Metric("Orders laid out and never completed", per_seat=True)]
    actions: Annotated[SeatsEach, Metric("Actions performed", per_seat=True, each=Action)]
    lantern_actions: Annotated[Seats, Metric("Lanterns spent on another tile's action", per_seat=True)]
    extra_actions: Annotated[Seats, Metric("Extra actions bought with lanterns", per_seat=True)]
    free: Annotated[SeatsEach, Metric("Free actions, and the tokens spent on them", per_seat=True, each=Free)]
    ability: Annotated[SeatsEach, Metric("Uses of helpers' abilities", per_seat=True, each=Ability)]
    productions: Annotated[Seats, Metric("Times that a helper produced", per_seat=True)]
    trees_planted: Annotated[Seats, Metric("Trees planted", per_seat=True)]
    tools: Annotated[Seats, Metric("Tools in the attic at the end", per_seat=True)]
    contracts_claimed: Annotated[Seats, Metric("Public contracts claimed", per_seat=True)]
    marketing_steps: Annotated[Seats, Metric("Turns that ended with marketing", per_seat=True)]
    reputation: Annotated[Seats, Metric("The final space on the reputation track", per_seat=True)]
    income: Annotated[SeatsEach, Metric("The final step on each income track", per_seat=True, each=Track)]
    standings: Annotated[SeatsEach, Standings("round", codes.MOST_ROUNDS)]
    helper_usage: Annotated[Array[Array[int]], Usage("helpers", codes.MOST_HELPERS)]
