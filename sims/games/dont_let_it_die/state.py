"""The records of a game in play."""

from typing import Annotated

import numpy as np

from sims.core import Array, BaseState, Record
from sims.games.dont_let_it_die.constants import (
    ACTIONS,
    DEALT_TILES,
    DECK_SIZE,
    DECKS,
    EFFECTS,
    MAX_HINDRANCES,
    MAX_ITEMS,
    MAX_NECKLACES,
    MAX_NIGHTS,
    MAX_NODES,
    MAX_SLOTS,
    PERKS,
    SEATS,
    TOKENS,
    USABLE_EFFECTS,
    Kind,
)

MAX_GEAR = 2 * MAX_SLOTS + MAX_NECKLACES
OWN_PERKS = 80
"""The tribe's discoveries, buildings and granted rows; a character's abilities, gear and hindrances; the night card."""
AGENDA = 48


class Member(Record):
    """One of the tribe's four characters."""

    character: int
    status: int
    hp: int
    stamina: int
    max_hp: int
    max_stamina: int
    gear_count: int
    gear: Annotated[Array[int], MAX_GEAR]
    physical: int
    mental: int
    """With `physical`, how many hindrances it holds."""
    fallen: bool
    """It has reached 0 HP in the step that is being resolved."""
    stale: bool
    """Its perks have changed, so the next seven fields and its maxima must be worked out again."""
    tiers: int
    """A bit for each effect in force that opens recipes, from `TIER_1` on."""
    usable_count: int
    usable: Annotated[Array[int], USABLE_EFFECTS, np.int16]
    """The effects that it has and can use as an action, lowest first."""
    perk_count: int
    perks: Annotated[Array[int], OWN_PERKS, np.int16]
    power: Annotated[Array[int], EFFECTS, np.int32]
    """The summed amount of each effect in force."""
    origin: Annotated[Array[int], EFFECTS, np.int16]
    """The perk on whose terms each effect is used."""
    # Today
    used: Annotated[Array[int], EFFECTS, np.int16]
    done: Annotated[Array[int], ACTIONS]
    actions: int
    draws: int
    last_verb: int
    stewed: bool
    # The whole game
    investigate_rolls: int
    other_rolls: int
    ability_uses: int


class Pile(Record):
    """A resource deck in play. It holds only what the tribe knows: the order of unseen cards is in the chance key."""

    places: Annotated[Array[int], DECK_SIZE, np.int16]
    depths: Annotated[Array[int], DECK_SIZE]
    """Below 0 for a card seen on top, above 0 for one put underneath; the lowest is drawn first."""
    marks: int
    shuffles: int
    trapped: bool
    used_today: bool


class Task(Record):
    step: int
    seat: int
    subject: int
    count: int
    asks: bool
    optional: bool


class Draw(Record):
    """The draw that is being resolved, and the combat that it has led to."""

    deck: int
    card: int
    second: int
    two: bool
    danger: int
    attack: int
    reach: int
    """0 while unarmed."""
    lash: int
    killed: bool
    damage: int
    victim: int
    mend: int


class State(BaseState):
    day: int
    first: int
    turn: int
    """How many characters have begun or missed their turn today."""
    evening: bool
    exchanging: bool
    won: bool
    loss: int
    tribe: Annotated[Array[Member], SEATS]
    fire: int
    store: Annotated[Array[int], TOKENS]
    limits: Annotated[Array[int], TOKENS]
    supply: Annotated[Array[int], MAX_ITEMS]
    """Copies that can still be crafted."""
    camp: Annotated[Array[int], MAX_ITEMS]
    retired: Annotated[Array[int], MAX_ITEMS]
    """Copies destroyed or built."""
    granted: Annotated[Array[int], MAX_ITEMS, np.int16]
    """Extra copies, given at set-up."""
    built: int
    unlocked: int
    """A bit for each node of the tree."""
    frontier_count: int
    frontier: Annotated[Array[int], MAX_NODES, np.int16]
    """The nodes that can be unlocked next."""
    node_perks: Annotated[Array[int], MAX_NODES]
    """Each node's own perk, or that of the tile that covers it."""
    tiles: Annotated[Array[int], DEALT_TILES]
    """Those still to be placed."""
    shared: Member
    """Stands for no character: it holds the perks of the whole tribe, and the sum of their effects."""
    used: Annotated[Array[int], EFFECTS, np.int16]
    piles: Annotated[Array[Pile], DECKS]
    spare_traps: int
    hindrances: Annotated[Array[int], MAX_HINDRANCES]
    hindrance_shuffles: Annotated[Array[int], 2]
    nights: Annotated[Array[int], MAX_NIGHTS]
    night_shuffles: int
    revealed: int
    night: int
    """The card whose effects are in force."""
    rained: bool
    burn: int
    # Business in hand
    depth: int
    agenda: Annotated[Array[Task], AGENDA]
    draw: Draw
    roll: int
    investigate_fkp: int
    """The FKP of the Investigate that is being resolved."""
    bill: Annotated[Array[int], TOKENS]
    """The ingredients of the item that is being crafted or recycled."""
    # Tallies
    offered: Annotated[Array[int], PERKS, np.int16]
    taken: Annotated[Array[int], PERKS, np.int16]
    uses: Annotated[Array[int], PERKS, np.int32]
    done: Annotated[Array[int], ACTIONS]
    crafted: Annotated[Array[int], len(Kind)]
    discoveries: int
    kills: int
    falls: int
    revivals: int
    afflictions: int
    capped: bool
