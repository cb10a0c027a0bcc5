"""What a bot keeps between decisions."""

from typing import Annotated

from sims.core import Array, BaseBot, Record
from sims.games.dont_let_it_die.bot.weights import Weights
from sims.games.dont_let_it_die.constants import DECK_SIZE, DECKS, EFFECTS, MAX_DANGERS, MAX_ITEMS, MAX_STAT, TOKENS

HORIZON = 14
"""How many mornings it looks ahead."""
WOODS = 6
LATER = 1e-6
"""The value of a move that is to be made, but only when nothing else is left to do."""
MUST = 100.0


class Plan(Record):
    """The long view, which is worked out again each turn and whenever the tribe changes."""

    key: int
    roll: float
    """The mean of the die."""
    stamina: float
    daily: float
    """The FKP of a day on which everybody only investigates."""
    days: float
    """Mornings still to come."""
    path: int
    """A bit for each discovery that a win still needs."""
    required: int
    """What those cost."""
    detour: int
    """What the others that it means to unlock cost."""
    next_node: int
    haste: float
    """What an FKP is worth beyond 1, for bringing the next discovery sooner."""
    hp: float
    """The value of an HP that will be needed, given how the tribe can heal."""
    fall: float
    """The same for the weight `fall`."""
    growing: float
    """The stamina that discoveries can still add, against what the tribe has."""
    slack: float
    """The days that a win would leave over, beyond the usual number. Below 0, time is short."""
    night: float
    """The chance of any one night card that is left."""
    rain: float
    """The chance of rain tonight."""
    usual: Annotated[Array[float], TOKENS]
    """Each token's value in the long run."""
    last: Annotated[Array[float], TOKENS]
    """What the last token of a kind is worth besides: as bait for a night's beasts, or as ammunition."""
    draws: Annotated[Array[float], DECKS]
    yields: Annotated[Array[float], DECKS]
    """The mean value of a draw, Dangers left out."""
    wood_yields: Annotated[Array[float], DECKS]
    """The mean wood of a draw."""
    deck_means: Annotated[Array[float], DECKS]
    """The mean of `cards`."""
    cards: Annotated[Array[Array[float]], DECKS, DECK_SIZE]
    flow: Annotated[Array[float], TOKENS]
    """Tokens found a day."""
    dangers: Annotated[Array[float], MAX_DANGERS]
    """Dangers met a day."""
    effects: Annotated[Array[float], EFFECTS]
    """Value a day of one unit of an effect, if the whole tribe has it."""
    drawer_value: Annotated[Array[float], MAX_ITEMS]
    """Value a day of an item to whoever draws most cards."""
    holder_value: Annotated[Array[float], MAX_ITEMS]
    """Value a day of an item to any holder."""
    gains: Annotated[Array[float], MAX_ITEMS]
    """Value of one more copy, for the rest of the game."""
    next_item: int
    """The item for which it collects ingredients."""
    premium: float
    """What it pays for each of them, above their other value."""


class Prices(Record):
    """The short view, for the character who is to decide."""

    seat: int
    later: int
    """The stamina of those who have yet to act today."""
    last: bool
    fighter_to_come: bool
    """One of them is armed, or escapes Dangers."""
    odds: Annotated[Array[float], HORIZON]
    """The chance that the game reaches each coming morning."""
    needed: Annotated[Array[float], HORIZON]
    """The value of an HP that will be needed on each morning."""
    safety: Annotated[Array[float], HORIZON]
    """For each stamina of a character, the value of the HP that gets it through each morning."""
    ahead: float
    """Mornings still to come."""
    lapsing_damage: int
    lapsing_immunity: int
    """What last night's card adds to the effects `morning_damage` and `no_morning_damage`."""
    wounds: Annotated[Array[float], MAX_STAT + 1]
    """The cost of losing this many HP."""
    revival: float
    """The value of reviving somebody."""
    fire_need: int
    short: int
    """Wood that tonight's fire lacks."""
    woods: Annotated[Array[float], WOODS + 1]
    """The value of gaining this many wood."""
    gain: Annotated[Array[float], TOKENS]
    keep: Annotated[Array[float], TOKENS]
    """The cost of giving up a token."""
    fights: Annotated[Array[float], MAX_DANGERS]
    evaluated: int
    """A bit for each Danger whose entry in `fights` is up to date."""


class Bot(BaseBot):
    weights: Weights
    plan: Plan
    prices: Prices
