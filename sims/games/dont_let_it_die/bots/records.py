"""A bot's weights and its working memory. data/bots.toml explains each weight."""

from typing import Annotated

from sims.core import Array, BaseBot, Record
from sims.games.dont_let_it_die.codes import DECK_SIZE, DECKS, MAX_DANGERS, MAX_ITEMS, MAX_STAT, TOKENS
from sims.games.dont_let_it_die.effects import EFFECTS

HORIZON = 14
"""How many mornings it looks ahead."""
WOODS = 6
LATER = 1e-6
"""The worth of a move that is to be made, but only when nothing else is left to do."""
MUST = 100.0
NEVER = -1e9


class Weights(Record):
    # The horizon
    pace: float
    spread: float
    prudence: float
    calm: float
    prudence_today: float
    caution: float
    surge: float
    stamina: float
    salvage: float
    slack: float
    slack_prudence: float
    slack_wood: float
    slack_items: float
    # Wood
    wood: float
    wood_decay: float
    heavy: float
    trust: float
    bought: float
    supply: float
    doubt: float
    alarm: float
    panic: float
    scrape: float
    game: float
    spare_wood: float
    shield_early: float
    junk: float
    resale: float
    glut: float
    # Health
    hp: float
    fall: float
    fall_days: float
    fall_decay: float
    hp_decay: float
    no_relief: float
    relieved: float
    uncooked: float
    brink: float
    wear: float
    lonely: float
    frail: float
    bleak: float
    last_stand: float
    revival: float
    hindrance: float
    cure: float
    # Food
    food: float
    berries: float
    neediest: float
    stock: float
    hoard: float
    cook: float
    will_cook: float
    stew: float
    bait: float
    bait_fall: float
    # Draws
    dig: float
    dig_wood: float
    dig_tonight: float
    dread: float
    armed: float
    defer: float
    again: float
    draw_first: float
    forage: float
    gather: float
    harvest: float
    hunt: float
    explore: float
    insight: float
    # Items
    forages: float
    wood_draws: float
    hunts: float
    share: float
    second: float
    weapons: float
    tools: float
    buildings: float
    open_harvest: float
    open_hunt: float
    scarcity: float
    wish: float
    sturdy: float
    patience: float
    ammo: float
    # Discoveries
    detours: float
    haste: float
    growth: float
    warmth: float
    vigor: float
    unlock_heal: float
    cooking: float
    tiers: float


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
    """The worth of an HP that will be needed, given how the tribe can heal."""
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
    """Each token's worth in the long run."""
    last: Annotated[Array[float], TOKENS]
    """What the last token of a kind is worth besides: as bait for a night's beasts, or as ammunition."""
    traffic: Annotated[Array[float], DECKS]
    yields: Annotated[Array[float], DECKS]
    """The mean worth of a draw, Dangers left out."""
    timber: Annotated[Array[float], DECKS]
    """The mean wood of a draw."""
    fresh: Annotated[Array[float], DECKS]
    """The mean of `cards`."""
    cards: Annotated[Array[Array[float]], DECKS, DECK_SIZE]
    flow: Annotated[Array[float], TOKENS]
    """Tokens found a day."""
    meets: Annotated[Array[float], MAX_DANGERS]
    """Dangers met a day."""
    effects: Annotated[Array[float], EFFECTS]
    """Worth a day of one unit of an effect, if the whole tribe has it."""
    job: Annotated[Array[float], MAX_ITEMS]
    """Worth a day of an item to whoever draws most cards."""
    personal: Annotated[Array[float], MAX_ITEMS]
    """Worth a day of an item to any holder."""
    gains: Annotated[Array[float], MAX_ITEMS]
    """Worth of one more copy, for the rest of the game."""
    wish: int
    """The item for which it collects ingredients."""
    premium: float
    """What it pays for each of them, above their other worth."""


class Prices(Record):
    """The short view, for the character who is to decide."""

    seat: int
    later: int
    """The stamina of those who have yet to act today."""
    last: bool
    champion: bool
    """One of them is armed, or escapes Dangers."""
    odds: Annotated[Array[float], HORIZON]
    """The chance that the game reaches each coming morning."""
    needed: Annotated[Array[float], HORIZON]
    """The worth of an HP that will be needed on each morning."""
    peril: Annotated[Array[float], HORIZON]
    """For each stamina of a character, the worth of the HP that gets it through each morning."""
    ahead: float
    """Mornings still to come."""
    wounds: Annotated[Array[float], MAX_STAT + 1]
    """The cost of losing this many HP."""
    rescue: float
    """The worth of reviving somebody."""
    fire_need: int
    short: int
    """Wood that tonight's fire lacks."""
    woods: Annotated[Array[float], WOODS + 1]
    """The worth of gaining this many wood."""
    gain: Annotated[Array[float], TOKENS]
    keep: Annotated[Array[float], TOKENS]
    """The cost of giving up a token."""
    fights: Annotated[Array[float], MAX_DANGERS]
    judged: int
    """A bit for each Danger whose entry in `fights` is up to date."""


class Bot(BaseBot):
    weights: Weights
    plan: Plan
    prices: Prices
