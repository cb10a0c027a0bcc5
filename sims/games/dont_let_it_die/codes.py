"""The game's fixed vocabulary, and the room that its records have."""

from enum import auto

from sims.core import Code

SEATS = 4
MAX_STAT = 10
"""No maximum of HP or stamina is higher (D7)."""
MAX_DAYS = 32
MAX_CHARACTERS = 48
MAX_ABILITIES = 128
MAX_ITEMS = 76
MAX_NODES = 32
MAX_TILES = 64
MAX_HINDRANCES = 48
MAX_NIGHTS = 96
MAX_DANGERS = 24
DECK_SIZE = 32
ROW_EFFECTS = 8
OWN_ABILITIES = 8
MAX_SLOTS = 2
MAX_NECKLACES = 6
MAX_PHYSICAL = 4
DEALT_TILES = 8
FACES = 6

# All rows that carry effects share one array of perks, in which each table starts at its own place.
ITEMS_AT = MAX_ABILITIES
NODES_AT = ITEMS_AT + MAX_ITEMS
TILES_AT = NODES_AT + MAX_NODES
HINDRANCES_AT = TILES_AT + MAX_TILES
NIGHTS_AT = HINDRANCES_AT + MAX_HINDRANCES
PERKS = NIGHTS_AT + MAX_NIGHTS


class Token(Code):
    WOOD = 0
    ROCK = auto()
    FIBER = auto()
    HIDE = auto()
    BONE = auto()
    HERB = auto()
    BERRY = auto()
    MEAT = auto()
    EGG = auto()
    COOKED_BERRY = auto()
    COOKED_MEAT = auto()
    COOKED_EGG = auto()
    YELLOW_GEM = auto()
    BLUE_GEM = auto()
    PURPLE_GEM = auto()
    FKP = auto()
    STEW = auto()


TOKENS = len(Token)
COOKED = Token.COOKED_BERRY - Token.BERRY
"""Added to a raw food, it gives the cooked one."""
ANY_GEM = TOKENS
"""Stands for a token where the tribe picks the colour."""


class Action(Code):
    """The actions that have a price in stamina. The first five also number the resource decks."""

    FORAGE = 0
    GATHER = auto()
    HARVEST = auto()
    HUNT = auto()
    EXPLORE = auto()
    INVESTIGATE = auto()
    CRAFT = auto()
    TRADE = auto()
    COOK = auto()
    EAT = auto()
    USE_HERB = auto()


ACTIONS = len(Action)
DECKS = Action.EXPLORE + 1


class Verb(Code):
    """The other kinds of move."""

    ADD_WOOD = ACTIONS
    UNLOCK = auto()
    REVIVE = auto()
    USE = auto()
    EAT_STEW = auto()
    PICK = auto()
    PASS = auto()


class Kind(Code):
    WEAPON = 0
    TOOL = auto()
    NECKLACE = auto()
    BUILDING = auto()


class Face(Code):
    """What a card of a resource deck shows."""

    RESOURCE = 0
    DANGER = auto()
    NOTHING = auto()
    HINDRANCE = auto()


class Place(Code):
    """Where a card is. A hindrance that somebody holds has that seat as its place."""

    PILE = SEATS
    DISCARDS = auto()
    HAND = auto()
    ASIDE = auto()
    GONE = auto()


class Status(Code):
    STANDING = 0
    WAITING = auto()
    DOWN = auto()


class Loss(Code):
    FIRE = 0
    ALL_DOWN = auto()
    TIME = auto()


class Event(Code):
    """What a night card does at once."""

    NONE = 0
    RAID = auto()
    GAIN = auto()
    TRAMPLE = auto()
    PROWL = auto()
    NEST = auto()
    HEAL = auto()
    HURT = auto()
    RAIN = auto()
    STAMPEDE = auto()
    INJURE = auto()
    SHED = auto()
    SCATTER = auto()
    BREAK_TOOL = auto()
    QUAKE = auto()
    LOOK = auto()
    FROST = auto()
    SHUFFLE = auto()
    PREDATOR = auto()


class Gift(Code):
    ITEM = 1
    DISCOVERY = auto()
    TILE = auto()


class Luck(Code):
    DECK = 0
    INVESTIGATE = auto()
    DIE = auto()
    NIGHT = auto()
    RAID = auto()
    QUAKE = auto()
    HINDRANCE = auto()
    TILE = auto()


class Step(Code):
    """A piece of business on the agenda, grouped by the file that resolves it."""

    TURN = 0
    MEAL = auto()
    OFFER = auto()
    # followups
    REROLL = auto()
    INVESTIGATED = auto()
    FLINT_ROLLED = auto()
    LEARN = auto()
    GAMBLED = auto()
    PAY = auto()
    TAKE = auto()
    COOK_MORE = auto()
    OMIT = auto()
    RECOVER = auto()
    STOW = auto()
    BONES = auto()
    RETURN_CARD = auto()
    SHED = auto()
    SWAP = auto()
    HEAL = auto()
    HURT = auto()
    # drawing
    REMEMBER = auto()
    DRAW = auto()
    KEEP_CARD = auto()
    STORM = auto()
    MISHAP = auto()
    # combat
    TRAP_ROLLED = auto()
    SPRING = auto()
    FACE = auto()
    ARM = auto()
    WEAPON = auto()
    RETRIEVE = auto()
    DAMAGE_ROLLED = auto()
    BOOST = auto()
    STRIKE = auto()
    SHIELD_ROLLED = auto()
    BRACE = auto()
    DEFEND = auto()
    WOUND = auto()
    LOOT = auto()
    TRIUMPH = auto()
    AFFLICT = auto()
    # night
    DUSK = auto()
    REVEAL = auto()
    NIGHT = auto()
    STAMPEDE = auto()
    STAMPEDE_ROLLED = auto()
    LOSE_GEM = auto()
    BREAK_TOOL = auto()
    LOOK = auto()
    # morning
    DAWN = auto()
    BURN = auto()
    WAKE = auto()
    NURSE = auto()
    LEAD = auto()
    POOL = auto()
    EQUIP = auto()
    PLACE_TILE = auto()
    DAYBREAK = auto()
    NEXT_TURN = auto()
