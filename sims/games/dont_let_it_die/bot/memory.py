"""What a bot keeps between decisions."""

from typing import Annotated

from sims.core import Array, BaseBot, Record
from sims.games.dont_let_it_die.bot.weights import Weights
from sims.games.dont_let_it_die.constants import (
    COOKED,
    DECK_SIZE,
    DECKS,
    EFFECTS,
    MAX_DANGERS,
    MAX_ITEMS,
    MAX_NODES,
    TOKENS,
)

HORIZON = 8  # How many mornings it looks ahead.
WOODS = 6
CANDIDATES = 32  # The most moves that it packs a turn from.
LATER = 1e-6  # The value of a move that is to be made, but only when nothing else is left to do.
MUST = 100.0


class Tree(Record):
    """The discoveries that are still locked. A node's chain has a bit for it, and for all that must come before it."""

    count: int
    locked: Annotated[Array[int], MAX_NODES]  # Prerequisites first.
    chains: Annotated[Array[int], MAX_NODES]
    besides: Annotated[Array[int], MAX_NODES]  # What comes before a node, but is not in its parent's chain.
    costs: Annotated[Array[float], MAX_NODES]
    chain_costs: Annotated[Array[float], MAX_NODES]
    path: int  # The cheapest chain that wins.
    required: int  # What that costs.
    stamina: int  # What they would add to each character's.
    to_healing: float  # What it costs to reach a discovery that heals.
    to_cooking: Annotated[Array[float], COOKED]


class Plan(Record):
    """The long view, which is worked out again each turn and whenever the tribe changes."""

    key: int
    unlocked: int
    review: float  # The day on which it will next work out what cards, effects and items are worth.
    roll: float  # The mean of the die.
    stamina: float
    daily: float  # The FKP of a day on which everybody only investigates.
    days: float  # Mornings still to come.
    later: int  # The stamina of those who have yet to act today.
    later_fkp: float
    acted: int  # A bit for each seat whose turn is over.
    last_turn: bool
    lapsing_damage: int
    lapsing_immunity: int  # What last night's card adds to the effects `morning_damage` and `no_morning_damage`.
    detour: float  # What the discoveries that it wants cost, beyond those that a win needs.
    next_node: int
    haste: float  # What an FKP is worth beyond 1, for bringing the next discovery sooner.
    hp: float  # The value of an HP that will be needed, given how the tribe can heal.
    fall: float  # The same for the weight `fall`.
    growing: float  # The stamina that discoveries can still add, against what the tribe has.
    slack: float  # The days that a win would leave over, beyond the usual number. Below 0, time is short.
    heals: Annotated[Array[float], TOKENS]  # The HP in one token.
    cooking: Annotated[Array[float], COOKED]  # For each raw food, the share of its cooked value that counts.
    rain: float  # The chance of rain tonight.
    usual: Annotated[Array[float], TOKENS]  # Each token's value in the long run.
    last: Annotated[Array[float], TOKENS]
    """What the last token of a kind is worth besides: as bait for a night's beasts, or as ammunition."""
    draws: Annotated[Array[float], DECKS]
    yields: Annotated[Array[float], DECKS]  # The mean value of a draw, Dangers left out.
    wood_yields: Annotated[Array[float], DECKS]  # The mean wood of a draw.
    deck_means: Annotated[Array[float], DECKS]  # The mean of `cards`.
    cards: Annotated[Array[Array[float]], DECKS, DECK_SIZE]
    flow: Annotated[Array[float], TOKENS]  # Tokens found a day.
    dangers: Annotated[Array[float], MAX_DANGERS]  # Dangers met a day.
    effects: Annotated[Array[float], EFFECTS]  # Value a day of one unit of an effect, if the whole tribe has it.
    drawer_value: Annotated[Array[float], MAX_ITEMS]  # Value a day of an item to whoever draws most cards.
    holder_value: Annotated[Array[float], MAX_ITEMS]  # Value a day of an item to any holder.
    first_value: Annotated[Array[float], MAX_ITEMS]
    """Value a day of the first of its kind, times the eagerness for that kind."""
    gains: Annotated[Array[float], MAX_ITEMS]  # Value of one more copy, for the rest of the game.
    item_key: int
    next_item: int  # The item for which it collects ingredients.
    wanted: Annotated[Array[int], TOKENS]
    premium: float  # What it pays for each of them, above their other value.


class Prices(Record):
    """The short view, for the character who is to decide."""

    seat: int
    key: int  # That of the plan on which they rest.
    stock: int  # A digest of all else on which they rest.
    odds: Annotated[Array[float], HORIZON]  # The chance that the game reaches each coming morning.
    needed: Annotated[Array[float], HORIZON]  # The value of an HP that will be needed on each morning.
    safety: Annotated[Array[float], HORIZON]
    """For each stamina of a character, the value of the HP that gets it through each morning."""
    ahead: float  # Mornings still to come.
    down: int
    revival: float  # The value of reviving somebody.
    fire_need: int
    short: int  # Wood that tonight's fire lacks.
    woods: Annotated[Array[float], WOODS + 1]  # The value of gaining this many wood.
    gain: Annotated[Array[float], TOKENS]
    keep: Annotated[Array[float], TOKENS]  # The cost of giving up a token.
    fights: Annotated[Array[float], MAX_DANGERS]
    evaluated: int  # A bit for each Danger whose entry in `fights` is up to date.


class Intent(Record):
    """The rest of the turn, as it was last packed."""

    key: int  # That of the plan; 0 if it must think before every move.
    made: int  # The character's actions today, and the verb of the last, if its latest choice was played.
    verb: int
    count: int
    actions: Annotated[Array[int], CANDIDATES]  # The last is played first.
    hp: int
    goods: int  # With `hp`, what there was when it was packed.
    left: int  # The stamina that it leaves over.


class Bot(BaseBot):
    weights: Weights
    tree: Tree
    plan: Plan
    prices: Prices
    intent: Intent
