"""The bot's weights, and what it works out before it weighs any move."""

from typing import Annotated

from sims.core import Array, BaseBot, Record
from sims.games.heroes_of_the_village.codes import KEEPABLE, MATERIALS, STACKS


class Weights(Record):
    """Each is explained in data/bots.toml."""

    explore: float
    collect: float
    fight: float
    build: float
    idle: float
    collect_first: float
    much_lacking: float
    scarce: float
    no_site: float
    in_bag: float
    redstone: float
    hurry: float
    thin: float
    new_needed: float
    new_spare: float
    new_redstone: float
    richer_bag: float
    richer_poor: float
    dig: float
    new_site: float
    extra_tile: float
    free_tile: float
    leave_tiles: float
    site_bag: float
    site_best: float
    more_sites: float
    mob: float
    mob_waiting: float
    mob_team: float
    mob_drift: float
    last_site: float
    reopen: float
    leave_mobs: float
    fight_drift: float
    space: float
    caution: float
    build_full: float
    build_covered: float
    pushback: float
    late: float
    late_margin: float
    late_most: float
    pace_base: float
    pace: float
    pace_poor: float
    pace_builds: float
    hard_to_draw: float


class Outlook(Record):
    """The position as the mover sees it. It is worked out afresh for each decision."""

    # What the team needs.
    short: int
    """Open spaces for which no inventory has a block. It is at least 1: see `covered`."""
    lacking: Annotated[Array[int], KEEPABLE]
    """How many blocks of each colour would lessen `short`."""
    covered: bool
    """The inventories hold enough. Then `short` and `lacking` leave out the last one that the team must wait for."""
    unheld: Annotated[Array[int], MATERIALS]
    """Open spaces whose material is in none of the inventories that count, so that they take a find or redstone."""
    wait: int
    """Turns until the last team-mate whose blocks count can build them."""
    builders: int
    """Team-mates whose blocks count."""
    buildable: int
    """The mover's blocks that have a space."""

    # The bag, with any blocks that are drawn from it.
    bag: int
    useful: int
    to_find: int
    """Lacking blocks that are not even in the bag."""
    draw: int
    draws: float
    """The ways to draw `draw` blocks."""

    # The mover's inventory.
    room: Annotated[Array[int], KEEPABLE]
    wanted: Annotated[Array[int], KEEPABLE]
    """How many lacking blocks of a colour fit."""
    worth: Annotated[Array[float], KEEPABLE]

    # Time.
    delay: float
    """The cost of ending this turn with blocks to build."""
    holding: float
    """What of that cost keeping a block now would bring about."""
    advance: float
    retreat: float

    # The world.
    sites: Annotated[Array[float], MATERIALS]
    tiles: Annotated[Array[float], STACKS]
    reward: float
    drift: int
    """The fight die's retreat faces, less its advance faces."""
    explorers: int
    """Team-mates who lay more tiles."""
    fighters: int
    """Team-mates who ignore advances, and so drive the Illagers back by fighting."""


class Bot(BaseBot):
    weights: Weights
    outlook: Outlook
