"""The state of a game in play."""

from typing import Annotated

from sims.core import MAX_PLAYERS, Array, BaseState, Record
from sims.games.heroes_of_the_village.constants import (
    CARDS,
    COLOURS,
    KEEPABLE,
    MATERIALS,
    MAX_TILES,
    MOB_VALUES,
    PATH_END,
    STACKS,
    Power,
    TurnAction,
)


class Player(Record):
    pet: int
    powers: Annotated[Array[int], len(Power)]
    held: Annotated[Array[int], KEEPABLE]
    power_uses: Annotated[Array[int], len(Power)]
    blocks_built: int


class Card(Record):
    """One of the three buildings in play."""

    building: int
    open: Annotated[Array[int], MATERIALS]
    placed: Annotated[Array[int], KEEPABLE]


class Tally(Record):
    """What has happened so far, for the metrics."""

    actions: Annotated[Array[int], len(TurnAction)]
    free_lays: int
    empty_collects: int
    mobs: int
    mobs_beaten: int
    fight_advances: int
    fight_retreats: int
    darkness_released: int
    redstone_built: int


class State(BaseState):
    turn: int
    actions_left: int
    """In this turn, counting the one under way."""
    phase: int
    illagers: int
    players: Annotated[Array[Player], MAX_PLAYERS]
    cards: Annotated[Array[Card], CARDS]
    buildings_finished: int

    supply: Annotated[Array[int], COLOURS]
    bag: Annotated[Array[int], COLOURS]
    drawn: Annotated[Array[int], COLOURS]
    path: Annotated[Array[int], PATH_END + 1]

    stacked: Annotated[Array[int], MAX_TILES]
    """The tiles as they were dealt round the stacks, from the top down. This order is the game's only secret."""
    tops: Annotated[Array[int], STACKS]
    """Where in `stacked` each stack's top tile is."""
    laid: Annotated[Array[int], MAX_TILES]
    """1 for each tile that is in the world."""
    pictured: Annotated[Array[int], KEEPABLE]
    """The blocks on the backs of all tiles that are not yet laid."""

    # H15: sites of one kind differ only in their mobs, so the world is a set of counts.
    free_sites: Annotated[Array[int], MATERIALS]
    mobs: Annotated[Array[Array[int]], MATERIALS, MOB_VALUES]
    mob_pile: Annotated[Array[int], MOB_VALUES]
    beaten: Annotated[Array[int], MOB_VALUES]

    # The action under way.
    site: int
    mob: int
    steps: int
    """The tiles laid, blocks kept, rolls made or blocks placed in it."""

    # What is left of the mover's pet's powers.
    darkness_shield: int
    advance_shield: int
    off_site_keeps: int

    tally: Tally
