"""The game's enums and bounds, and how an action is written as a number."""

from sims.core import Code

MATERIALS = 3
"""Wood, sand and stone: the first of the colours."""
KEEPABLE = 4
"""The materials and redstone."""
COLOURS = 5
STACKS = 3
CARDS = 3
"""Buildings in play."""
PATH_END = 11
PATH_BLOCKS = 3
FACES = 6
MOB_VALUES = 7
"""The length of an array that is indexed by a mob's value."""

MAX_TILES = 36
MAX_BACK = 3
MAX_BUILDINGS = 18
MAX_PETS = 12
MAX_MOBS = 24
MAX_BLOCKS = 25
MAX_SLOTS = 7
MAX_POWER = 3
MAX_DRAW = 5
MAX_ROLLS = 6


class Block(Code):
    WOOD = 0
    SAND = 1
    STONE = 2
    REDSTONE = 3
    DARKNESS = 4


class Site(Code):
    """A tile's front. A site has the number of the material that it yields."""

    FOREST = 0
    DESERT = 1
    CAVE = 2
    NONE = 3


class Face(Code):
    """The faces of the fight die that show no number."""

    MISS = 0
    ADVANCE = -1
    RETREAT = -2


class Power(Code):
    """What pets can do. Each is a column of their table."""

    FIGHT_BONUS = 0
    DARKNESS_IGNORED = 1
    OFF_SITE_KEEPS = 2
    ADVANCES_IGNORED = 3
    EXTRA_TILES = 4
    EXTRA_SLOTS = 5


class TurnAction(Code):
    """What one of a turn's actions was spent on."""

    EXPLORE = 0
    COLLECT = 1
    FIGHT = 2
    BUILD = 3
    PASS = 4


class Phase(Code):
    """What the player has to decide."""

    ACTION = 0
    EXTRA_TILE = 1
    COLLECT = 2
    FIGHT = 3
    REWARD = 4
    BUILD = 5


class Action(Code):
    STOP = 0
    EXPLORE = 1  # stack
    FREE_LAY = 2  # stack
    COLLECT = 3  # site
    FIGHT = 4  # site, the mob's value
    BUILD = 5
    KEEP = 6  # colour
    ROLL = 7
    PLACE = 8  # card, material
    PLACE_REDSTONE = 9  # card, the material that it stands for


class Kind(Code):
    """The kinds of action that `restrict` can bar."""

    EXPLORE = 0
    COLLECT = 1
    FIGHT = 2
    BUILD = 3
    ROLL_AGAIN = 4
    TAKE_REWARD = 5
    KEEP_REDSTONE = 6


class Luck(Code):
    BUILDINGS = 0
    TILES = 1
    BAG = 2
    MOBS = 3
    FIGHT_DIE = 4
    WHITE_DIE = 5


class Pile(Code):
    """Blocks that narration lists."""

    BAG = 0
    DRAWN = 1
    INVENTORY = 2
    OPEN_SPACES = 3
