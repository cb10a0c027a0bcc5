"""What the bot works out before it values any move."""

from typing import Annotated

from sims.core import Array, BaseBot, Record
from sims.games.heroes_of_the_village.bot.weights import Weights
from sims.games.heroes_of_the_village.constants import KEEPABLE, MATERIALS, STACKS


class Evaluation(Record):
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
    values: Annotated[Array[float], KEEPABLE]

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
    unwinnable: bool
    """Too few blocks are left to win. It is worked out only while there is a mob to fight."""
    drift: int
    """The fight die's retreat faces, less its advance faces."""
    explorers: int
    """Team-mates who lay more tiles."""
    fighters: int
    """Team-mates who ignore advances, and so drive the Illagers back by fighting."""


class Bot(BaseBot):
    weights: Weights
    evaluation: Evaluation
