"""The state of a game of Brew. It holds nothing that a player cannot know: every card in a hand was once face up."""

from typing import Annotated

import numpy as np

from sims.core import MAX_PLAYERS, Array, BaseState, Code, Record, Use
from sims.games.brew.constants import (
    EFFECTS,
    FACES,
    FACES_A_DIE,
    KINDS,
    MAX_CREATURES,
    MAX_FORESTS,
    MAX_PLACED,
    MAX_POTIONS,
    MAX_ROW,
    MAX_TRAINED,
    POWERS,
    ROUNDS,
    SEASON_SETS,
    SEASONS,
    SIDES,
    SPOTS,
    TRAINING,
)

USES = len(Use)
DRAWN = SEASONS
"""The place of a card that has left its deck or pile."""


class Phase(Code):
    TURNS = 0
    TIES = 1
    TRADES = 2


class Step(Code):
    """The decision at hand."""

    DONE = 0
    """None: play carries on to the next."""
    TURN = 1
    PLACE = 2
    PAY = 3
    TARGET = 4
    MOVE_TO = 5
    PICK_BASIC = 6
    TRAIN = 7
    RELEASE = 8
    RESERVE = 9
    EXCHANGE = 10
    CLEAR = 11
    SCORCH_FOREST = 12
    MAY_SCORCH = 13
    MAY_CONVERT = 14
    CLAIM = 15
    TRADE = 16


class Place(Code):
    """Where a forest or potion card is."""

    DECK = 0
    DRUNK = 1


class Cards(Record):
    """A row of potions, oldest first: the market, a hand, or those that a player has reserved."""

    count: int
    cards: Annotated[Array[int], MAX_POTIONS]


class Die(Record):
    """A die that was placed this round."""

    side: int
    face: int
    spot: int
    """`NOTHING` once it has left the table."""
    below: int
    """The die that it covers, or `EMPTY`."""


class Forest(Record):
    """A forest in the row."""

    card: int
    uncovered: Annotated[Array[int], SIDES]
    empty: int
    open_rewards: Annotated[Array[int], FACES_A_DIE]
    """For each symbol, a bit for each reward of the empty spaces that show it."""
    buyer: int
    """Who has paid to claim it from a tie, or `NOBODY`."""


class Spots(Record):
    """Sets of the row's spaces, with a bit for each spot."""

    empty: int
    taken: int
    by_symbol: Annotated[Array[int], FACES_A_DIE]
    by_reward: Annotated[Array[int], TRAINING + 1]


class Trained(Record):
    """Trained creatures, oldest first."""

    count: int
    cards: Annotated[Array[int], MAX_TRAINED]
    targets: Annotated[Array[int], POWERS]
    """For each power, the bits of all that these creatures have it for."""


class Player(Record):
    character: int
    power: int
    power_cost: int
    stock: Annotated[Array[int], KINDS]
    pool: Annotated[Array[int], FACES]
    """How many unplaced dice show each face."""
    dice_left: int
    sits_out: bool
    returns: int
    rerolls: int
    hand: Cards
    effects: Annotated[Array[int], EFFECTS + 1]
    """How many potions in hand have each effect. The last is `NOTHING`."""
    reserved: Cards
    trained: Trained
    creatures: Annotated[Array[int], SEASONS]
    """Trained or released."""
    homes: Annotated[Array[int], SEASON_SETS]
    """For each set of seasons, the claimed forests that have one of them."""
    settled: int
    """The creatures that the best pairing puts in forests."""
    homeless: int
    """A bit for each season of which one more forest would settle one more creature."""
    vacant: int
    """A bit for each season of which one more creature would be settled."""
    forest_vp: int
    potion_vp: int
    """For every potion brewed, be it held as a card or, after a reshuffle, as tokens."""
    tokens: int
    potions_brewed: int
    power_uses: int
    berries_gained: int


class Turn(Record):
    placed: bool
    brewed: bool
    drunk: bool
    scorched: bool
    acting: Trained
    """B79: the creatures that were trained when this part of the turn began."""
    asked: int
    """A bit for each of those that has had its say."""
    creature: int
    """The one that is asking."""
    extra: bool
    """The die in hand is that of an Extra die potion."""
    face: int
    """Of the die in hand."""
    spot: int
    """Of the placement being resolved, or `NOTHING`."""
    space_action: int
    bought_training: bool
    gathered: Annotated[Array[int], KINDS]
    exchanges: int
    turned_up: int
    """The deck's top card while the player reserves a potion, or `NOTHING`."""
    brewing: int
    drinking: int
    """The potion being resolved, or `NOTHING`."""
    effect: int
    moving: int


class Tally(Record):
    """What is counted for the results alone."""

    turns: int
    forced: int
    in_village: int
    scorched: int
    discarded: int
    standings: Annotated[Array[Array[int]], ROUNDS, MAX_PLAYERS]
    potions: Annotated[Array[Array[int]], MAX_POTIONS, USES, np.int16]
    creatures: Annotated[Array[Array[int]], MAX_CREATURES, USES, np.int16]


class State(BaseState):
    round_index: int
    phase: int
    step: int
    seats_done: int
    """In this phase of the round's end."""
    turn: Turn
    players: Annotated[Array[Player], MAX_PLAYERS]
    row_size: int
    row: Annotated[Array[Forest], MAX_ROW]
    spots: Spots
    forest_places: Annotated[Array[int], MAX_FORESTS]
    die_count: int
    dice: Annotated[Array[Die], MAX_PLACED]
    top: Annotated[Array[int], SPOTS]
    """Each spot's top die, `EMPTY` or `SCORCHED`."""
    aside: Annotated[Array[int], SIDES]
    potion_places: Annotated[Array[int], MAX_POTIONS]
    market: Cards
    reshuffles: int
    creature_places: Annotated[Array[int], MAX_CREATURES]
    """The season of its pile, or `DRAWN` once it is on display or owned."""
    display: Annotated[Array[int], SEASONS]
    """The top card of each pile, or `NOTHING`."""
    tally: Tally
