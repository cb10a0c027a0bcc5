"""The bot's records: its evaluation of the position in hand, and what it keeps between decisions."""

from typing import Annotated

from sims.core import MAX_PLAYERS, Array, BaseBot, Moves, Record
from sims.games.brew.bot.weights import Weights
from sims.games.brew.constants import (
    EFFECTS,
    FACES,
    FACES_A_DIE,
    KINDS,
    MAX_POTIONS,
    MAX_ROW,
    MAX_SPACES,
    POWERS,
    SEASONS,
    SIDES,
    TRAINING,
    VILLAGE_SPACES,
)

ROOMS = 4
"""Forests are told apart by having 0, 1, 2 or more empty spaces."""
FITS = 3
"""Seats are told apart by having 0, 1 or more dice whose symbols a forest has room for."""
NO_SIDE = SIDES
SIDES_OR_NONE = SIDES + 1
REWARDS = TRAINING + 1
MAX_CANDIDATES = 8
PILE = 8
"""Ingredients of a kind past this many are mere leftovers."""
UNKNOWN = 0.0
"""A value that has not been worked out yet. One that really is zero is only worked out again."""
EPSILON = 1e-12
"""Stands for a zero that is common, so that it is not worked out again."""


class Odds(Record):
    """Turns dice into chances of claiming, for forests with a given room."""

    doubt: float
    by_dice: Annotated[Array[float], MAX_SPACES + 1]
    pull: Annotated[Array[float], MAX_PLAYERS]
    """Each seat's odds against a discard, dice apart."""
    by_fit: Annotated[Array[float], FITS]


class Majority(Record):
    """One forest of the row."""

    known: bool
    extra: int
    """The ingredients that the bot's creatures add to a reward here."""
    scorches: bool
    dice: int
    """Its uncovered dice and empty spaces, as a sum of `one_die`."""
    stakes: Annotated[Array[float], MAX_PLAYERS]
    """What the bot gains if each seat claims it."""
    fits: Annotated[Array[int], MAX_PLAYERS]
    tie_stake: float
    value: float
    shifts: Annotated[Array[Array[float]], SIDES_OR_NONE, SIDES_OR_NONE]


class Evaluation(Record):
    turns_left: int
    """In this round, after this turn."""
    rounds_left: int
    time: float
    """Rounds of play that the bot has left."""
    horizon: float
    """From 1 while there are time and potions to spend ingredients on, to 0 on the last turn."""
    future_home: float
    hand: int
    duel: float
    """See `duel_of`."""
    uses_power: bool
    crowd: float
    """The dice still to be placed, for each forest."""

    threats_known: bool
    point_values: Annotated[Array[float], MAX_PLAYERS]
    """What a point for each seat is worth to the bot."""
    reach: Annotated[Array[float], MAX_PLAYERS]
    """The lead, in dice, that each seat's unplaced forage dice are as good as where there is room."""
    ahead: Annotated[Array[float], MAX_PLAYERS]
    """The same for the order of turns, and for ways of changing a majority without an empty space."""
    force: Annotated[Array[float], MAX_PLAYERS]
    turns: Annotated[Array[float], MAX_PLAYERS]
    """Each seat's tricks and turns to come."""
    upsets: float
    spoilers: float
    stack_spoilers: float
    """For each forest: the tricks to come, and what favours a discard with an empty space and without."""
    element_hold: float
    """What is added to the odds of a discard where no seat outnumbers the elements, as a share."""
    early: float
    """From near 1 while most dice are still to come, to 0."""
    tie_buyer: int
    odds: Annotated[Array[Odds], ROOMS]
    majorities: Annotated[Array[Majority], MAX_ROW]

    leftover: float
    ingredient: float
    berry: float
    priced: bool
    basics: Annotated[Array[float], PILE + 1]
    berries: Annotated[Array[float], PILE + 1]
    piles: Annotated[Array[float], PILE + 1]
    """What holding so many of a basic, so many berries, or so many alike to trade is worth beyond leftovers."""
    nearness: Annotated[Array[float], PILE + 1]
    """The share of a potion's profit that counts with so many ingredients missing."""
    candidate_count: int
    candidates: Annotated[Array[int], MAX_CANDIDATES]
    profits: Annotated[Array[float], MAX_CANDIDATES]
    stock: float
    kept: float
    """What its stock is worth with the potions that it brings near, and without."""
    gains: Annotated[Array[Array[float]], KINDS, PILE + 2]

    character_power_loss: float
    claims_known: bool
    claims: Annotated[Array[float], SEASONS]
    """The forests of each season that it expects to claim in this round."""
    footholds: Annotated[Array[float], FACES_A_DIE]
    recall: float
    """The chance that wind wins back a forage die placed now."""
    creature: float
    training: float
    scorching: float
    denials: Annotated[Array[float], FACES_A_DIE]
    in_village: Annotated[Array[float], VILLAGE_SPACES]
    forests_known: bool
    rewards: Annotated[Array[Array[float]], PILE + 1, REWARDS]
    """By the amount gathered, what each reward of a forest space is worth. Row 0 is for forcing."""
    elsewhere: Annotated[Array[float], FACES]
    best_elsewhere: Annotated[Array[int], FACES]
    """The best placement but those on forest spaces. Leaf stands for all forage faces."""
    placements: Annotated[Array[float], FACES]
    best_forests: Annotated[Array[int], FACES]
    drinks: Annotated[Array[float], EFFECTS]
    best_targets: Annotated[Array[int], EFFECTS]


class Bot(BaseBot):
    weights: Weights
    evaluation: Evaluation
    placements: Moves
    options: Moves
    """These three are working memory for one decision."""
    plan: int
    """The action that it had in mind for the next decision, when it took a die or chose a potion."""
    plan_for: int
    """That die's face, or that potion."""
    plan_turn: int
    rollout_key: int
    """The luck, of its own making, with which it last looked ahead."""
    plan_value: float
    """What the plan then led to."""
    payments: Annotated[Array[int], MAX_POTIONS]
    """The cheapest payment for each potion that it weighed in this decision."""
    counted_round: int
    """The round, from 1, for which the next four were noted."""
    drink_values: Annotated[Array[float], EFFECTS + 1]
    forces: Annotated[Array[float], EFFECTS + 1]
    uses: Annotated[Array[float], POWERS]
    """The weights that there is one of for each effect or power. The last effect is `NOTHING`."""
    coming: Annotated[Array[float], SEASONS]
    """The forests of each season left in the deck, against the mean season."""
    pile_tops: Annotated[Array[int], SEASONS]
    pile_values: Annotated[Array[float], SEASONS]
    """The mean worth for a round of the powers hidden in each pile, as it was under that top card."""
