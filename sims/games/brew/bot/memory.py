"""The bot's records: its notes on the round, its evaluation of the position in hand, and its plan."""

from typing import Annotated

from sims.core import MAX_PLAYERS, Array, BaseBot, Moves, Record
from sims.games.brew.bot.weights import Weights
from sims.games.brew.constants import BASICS, EFFECTS, FACES, MAX_CREATURES, MAX_ROW, SEASONS, SIDES

ROOMS = 4
"""Forests are told apart by having 0, 1, 2 or more empty spaces."""
NO_SIDE = SIDES
ELSEWHERE = MAX_ROW
"""The area of all placements but those on a forest's space. The other areas are the forests."""
MAX_PROSPECTS = 8
PILE = 8
"""Ingredients of a kind past this many are mere leftovers."""
FAR = 5
"""A potion is at most this many ingredients away."""
LARGEST_TRADE = 3
DRY, WATERED, FORCED = range(3)
"""The rows of `Evaluation.rewards`."""


class Notes(Record):
    """What holds for a whole round."""

    key: int
    drink_values: Annotated[Array[float], EFFECTS + 1]
    forces: Annotated[Array[float], EFFECTS + 1]
    """The weights that there is one of for each effect. The last effect is `NOTHING`."""
    basics: Annotated[Array[float], PILE + 1]
    berries: Annotated[Array[float], PILE + 1]
    """What so many of a basic ingredient, or so many berries, are worth beyond leftovers while there is time."""
    premium: float
    """What the bot's power adds to its first berries."""
    coming: Annotated[Array[float], SEASONS]
    """The forests of each season left in the deck, against the mean season."""
    now: Annotated[Array[float], MAX_CREATURES]
    later: Annotated[Array[float], MAX_CREATURES]
    """What each creature's power brings in the whole of this round, and in those after it."""
    piles: Annotated[Array[float], SEASONS]
    """The mean worth for a round of the powers hidden in each pile."""


class Odds(Record):
    """Turns dice into chances of claiming, for forests with a given room."""

    sureness: float
    by_dice: Annotated[Array[float], 16]
    pull: Annotated[Array[float], MAX_PLAYERS]
    """Each seat's odds against a discard, dice apart."""
    by_fit: Annotated[Array[float], 2]


class Majority(Record):
    """One forest of the row."""

    dice: int
    """Its uncovered dice and empty spaces, as a sum of `one_die`."""
    fits: int
    """A bit for each seat that has a die with a symbol that it has room for."""
    stakes: Annotated[Array[float], MAX_PLAYERS]
    """What the bot gains if each seat claims it."""
    tie_stake: float
    value: float
    arrivals: Annotated[Array[float], SIDES + 1]
    """The gain if each side takes an empty space. `NO_SIDE` scorches it."""
    extra: float
    bonus: float
    """What the bot's creatures add to gathering here, and to any placement here."""
    entering: float
    """The gain from a forage die of the bot's on an empty space, its reward apart."""


class Prospect(Record):
    """A potion that is worth saving for."""

    potion: int
    cost: Annotated[Array[int], BASICS]
    profit: float


class Known(Record):
    """The parts of the evaluation that have been worked out. A number has a bit for each side, row, face or effect."""

    forests: bool
    goods: bool
    market: bool
    creatures: bool
    places: bool
    arrivals: int
    rewards: int
    faces: int
    effects: int


class Evaluation(Record):
    known: Known
    turns_left: int
    """In this round, after this turn."""
    rounds_left: int
    time: float
    rest: float
    """Rounds of play that the bot has left, and how much of that is in this round."""
    horizon: float
    """From 1 while there are time and potions to spend ingredients on, to 0 on the last turn."""
    future_home: float
    hand: int
    duel: float
    """From 0 at four players to 1 at two."""
    uses_power: bool
    dice: int
    crowd: float
    """The dice still to be placed, in all and for each forest."""
    leftover: float
    ingredient: float
    berry: float

    point_values: Annotated[Array[float], MAX_PLAYERS]
    """What a point for each seat is worth to the bot."""
    reach: Annotated[Array[float], MAX_PLAYERS]
    """The lead, in dice, that each seat's unplaced forage dice are as good as where there is room."""
    ahead: Annotated[Array[float], MAX_PLAYERS]
    """The same for the order of turns, and for ways of changing a majority without an empty space."""
    force: float
    """The bot's own tricks."""
    turns_behind: float
    """How many more turns it would need to have the round's last word."""
    element_hold: float
    """The factor on the odds of a discard where no seat outnumbers the elements."""
    early: float
    """From near 1 while most dice are still to come, to 0."""
    crowding: float
    """From 0 to 1, as the dice still to come outnumber the empty spaces."""
    tie_buyer: int
    odds: Annotated[Array[Odds], ROOMS]
    majorities: Annotated[Array[Majority], MAX_ROW]

    tie_gain: float
    tie_cost: int
    berry_trades: Annotated[Array[float], LARGEST_TRADE + 1]
    pile_trades: Annotated[Array[float], LARGEST_TRADE + 1]
    """What so many berries, or so many alike, will gain when this round ends."""
    doubles_from: int
    """A potion that lacks more ingredients than this takes a berry less."""
    brew_bonus: int
    drink_share: float
    nearness: Annotated[Array[float], FAR + 1]
    """The share of a potion's profit that counts with so many ingredients missing."""
    prospect_count: int
    prospects: Annotated[Array[Prospect], MAX_PROSPECTS]
    stock: float
    kept: float
    """What its stock is worth with the potions that it brings near, and without."""

    claims: Annotated[Array[float], SEASONS]
    """The forests of each season that it expects to claim in this round."""
    displaced: float
    """The power that a newcomer would displace."""

    training: float
    buying: float
    covering: float
    """The gain from a creature space, from paying to train instead of gathering, and from paying to cover."""
    in_village: float
    """What the bot's creatures add to a placement there."""
    open_space: float
    best_entering: float
    rewards: Annotated[Array[Array[float]], FORCED + 1, 1 << BASICS]
    """For each set of basic ingredients, the gain from the best of them."""
    forced_by_berry: float
    areas: Annotated[Array[Array[float]], FACES, ELSEWHERE + 1]
    placements: Annotated[Array[float], FACES]
    """The most that each face gains in each area, and in any."""
    drinks: Annotated[Array[float], EFFECTS]
    best_targets: Annotated[Array[int], EFFECTS]


class Bot(BaseBot):
    weights: Weights
    notes: Notes
    evaluation: Evaluation
    displacements: Moves
    targets: Moves
    """These two are working memory."""
    plan: int
    """The `moment_of` the next decision, if the evaluation will still hold then."""
