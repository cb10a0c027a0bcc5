"""Woodcraft's enums and bounds, and how a die is written as one integer."""

from sims.core import Code, jit

# Sizes that the rules fix.
COLOURS = 3
MATERIALS = 3
SIX = 6
ACTION_TILES = 7
QUADRANTS = 4
MARKET = 6
DISPLAY = 4
TOOL_TYPES = 5
TRACK_TILES = 2
HELPERS_DEALT = 3
ORDERS_DEALT = 5
ORDERS_KEPT = 2
HAZELNUTS_DEALT = 2
MOST_FREE_ACTIONS = 40

# Room in the records.
MOST_ROUNDS = 20
MOST_INCOMES = 4
MOST_IN_DECK = 64
MOST_ORDERS = 3 * MOST_IN_DECK
MOST_HELPERS = 2 * MOST_IN_DECK
MOST_HELD = 4 + 4 * MOST_ROUNDS
MOST_NEEDS = 6
MOST_ENTRIES = 4
MOST_CONTRACTS = 64
MOST_OFFERED = 5
MOST_IMPROVEMENTS = 20
MOST_SPACES = 12
MOST_ATTIC = 22
MOST_LINKS = 36
MOST_LOTS = 10
MOST_MARKS = 8
MOST_ROWS = 8
MOST_MARKETING = 16
MOST_REPUTATION = 32
MOST_TILES = 6
# A step opens up to three lists of its own and one for each helper. Any other list pays once a game, and each list
# may have one production open.
MOST_PENDING = 2 * MOST_ENTRIES * (3 + MOST_SPACES + MOST_LINKS + MOST_MARKS + TRACK_TILES)

DIE_CODES = 8 * COLOURS
"""A die is 8 x colour + pips, so adding to it adds pips, and a set of dice is a mask with a byte for each colour."""
EACH_COLOUR = 0x010101
"""Times a mask of pips, it gives those dice in every colour."""


class WheelAction(Code):
    """The seven tiles of the wheel, and declining the action (W32)."""

    LUMBER = 0
    EXCHANGE = 1
    MATERIALS = 2
    ORDERS = 3
    HELPER = 4
    PRODUCE = 5
    IMPROVE = 6
    BLUEBERRIES = 7


class Mechanic(Code):
    """The kinds of action that a bot can be barred from. The first seven are numbered as the wheel's tiles."""

    LUMBER = 0
    EXCHANGE = 1
    MATERIALS = 2
    ORDERS = 3
    HELPER = 4
    PRODUCE = 5
    IMPROVE = 6
    PLANT = 7
    SAW = 8
    SPLICE = 9
    GLUE = 10
    MARKETING = 11


class Gain(Code):
    """What an entry of a reward gives (W67). The first three also number the materials."""

    GLUE = 0
    SCRAPWOOD = 1
    BLADE = 2
    BLUEBERRIES = 3
    VP = 4
    REPUTATION = 5
    BLUEBERRY_INCOME = 6
    HAZELNUT_INCOME = 7
    LANTERN = 8
    REUSE = 9
    ANY_MATERIAL = 10
    PRODUCE = 11
    TOOL_1 = 12
    TOOL_2 = 13
    TOOL_3 = 14
    TOOL_4 = 15
    TOOL_5 = 16
    ANY_TOOL = 17
    # Counted from 1, these seven are masks of the colours allowed.
    GREEN = 18
    YELLOW = 19
    GREEN_OR_YELLOW = 20
    BROWN = 21
    GREEN_OR_BROWN = 22
    YELLOW_OR_BROWN = 23
    ANY_COLOUR = 24
    ANY_DIE = 25
    # No card shows these: they are choices that wait their turn among the rewards.
    CONTRACT = 26
    SAW_BONUS = 27


class Craft(Code):
    """The free actions that rework goods: a workshop tile (a splicing tile's number is its pips), or a helper."""

    SAW = 0
    SPLICE_1 = 1
    SPLICE_2 = 2
    SPLICE_3 = 3
    SPLICE_4 = 4
    SPLICE_5 = 5
    GLUE = 6
    ADJUST = 7
    RECOLOUR = 8
    SWAP = 9
    CUT = 10


CRAFTS = len(Craft)


class Ability(Code):
    """W104. The first four are used once a turn, and are in the order of their crafts."""

    ADJUST = 0
    RECOLOUR = 1
    SWAP = 2
    CUT = 3
    IMMEDIATE = 4
    DICE_DISCOUNT = 5
    IMPROVEMENT_DISCOUNT = 6
    ON_ORDER = 7
    ON_TILE = 8
    ON_PLANT = 9


NO_ABILITY = len(Ability)


class ImprovementKind(Code):
    """What an improvement is. A pot's number is its colour."""

    GREEN_POT = 0
    YELLOW_POT = 1
    BROWN_POT = 2
    SAW = 3
    SPLICE = 4
    GLUE = 5


class Measure(Code):
    """What a contract counts (W105)."""

    HELPERS = 0
    TOOLS = 1
    TOOL_TYPES = 2
    IMPROVEMENTS = 3
    ORDERS = 4
    BLUEBERRY_INCOME = 5
    HAZELNUT_INCOME = 6
    MARKETING = 7
    POTS = 8
    REPUTATION = 9


MEASURES = len(Measure)


class Track(Code):
    BLUEBERRY = 0
    HAZELNUT = 1


TRACKS = len(Track)


class Deck(Code):
    EARLY = 0
    LATE = 1
    HAZELNUT = 2


class Place(Code):
    """Where a card is. Add its deck to `DECK` and `DISCARD`, and the seat to the last four."""

    DECK = 0
    DISCARD = 3
    DISPLAY = 6
    GONE = 7
    DEALT = 8
    HAND = 12
    REJECTED = 16
    BOARD = 20


class Source(Code):
    """Where points come from."""

    ORDERS = 0
    REPUTATION = 1
    CONTRACTS = 2
    MARKETING = 3
    INCOME = 4
    HELPERS = 5
    WORKSHOP = 6
    ATTIC = 7
    WHEEL = 8
    LEFTOVERS = 9
    SEAT = 10


class Free(Code):
    """The free actions that are tallied, and the tokens spent on them."""

    HARVEST = 0
    SAW = 1
    BLADE = 2
    SPLICE = 3
    GLUE = 4
    REUSE = 5


class Tiebreak(Code):
    LATEST = 0
    EARLIEST = 1
    SHARED = 2


class SellPrice(Code):
    DOUBLE_PIPS = 0
    DOUBLE_PRICE = 1


class Luck(Code):
    WHEEL = 0
    MARKET = 1
    ORDERS = 2
    HELPERS = 3
    CONTRACTS = 4
    TILES = 5
    SOLO = 6


class Step(Code):
    """What the seat to move is deciding, once no reward is pending."""

    FIRST_HELPER = 0
    FIRST_ORDERS = 1
    FIRST_LAY_OUT = 2
    TURN = 3
    ACTION = 4
    PICKING = 5
    CRAFTING = 6
    SAWING = 7
    MARKETING = 8
    DISCARDING = 9
    LAY_OUT = 10


class Action(Code):
    """The kinds of action. A move is one of them with up to two numbers, named here."""

    DONE = 0
    KEEP_HELPER = 1  # helper
    KEEP_ORDER = 2  # order
    LAY_OUT = 3  # order
    MOVE_TILE = 4  # action
    EXTRA_ACTION = 5  # action
    PERFORM = 6  # action
    BUY_DIE = 7  # market slot
    SELL_DIE = 8  # die
    BUY_SIX = 9  # colour
    BUY_LOT = 10  # lot
    TAKE_ORDER = 11  # display slot
    HIRE = 12  # display slot, helper space
    PRODUCE = 13  # helper space
    PLANT = 14  # die, the pips planted
    INSTALL = 15  # improvement
    HARVEST = 16  # colour
    COMPLETE = 17  # order
    CRAFT = 18  # craft
    WORK = 19  # die, and the piece cut off, the die that it becomes or the die glued to it; or two materials
    TAKE_MATERIAL = 20  # material
    TAKE_DIE = 21  # die
    TAKE_BONUS = 22  # 0 for the saw's reward, 1 for its alternative
    PLACE_TOOL = 23  # tool type, attic space
    CLAIM = 24  # contract slot
    MARKETING = 25
    DISCARD = 26  # die


@jit
def die_of(colour: int, pips: int) -> int:
    return 8 * colour + pips


@jit
def colour_of(die: int) -> int:
    return die >> 3 & 3


@jit
def pips_of(die: int) -> int:
    return die & 7


@jit
def has(mask: int, bit: int) -> bool:
    return mask >> bit & 1 != 0


@jit
def colours_of(kind: int) -> int:
    """The mask of the colours that an entry of a reward allows its die, or 0 if it gives none."""
    return max(0, min(kind, Gain.ANY_COLOUR) - Gain.GREEN + 1)
