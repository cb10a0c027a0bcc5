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
UNLIMITED = 99
NO_RECIPE = -1
"""The tier of an item that cannot be crafted."""
USUAL = -1
"""The `craft_cost` of an item that has no price of its own."""

# All rows that carry effects share one array of perks, in which each table starts at its own place.
ITEMS_AT = MAX_ABILITIES
NODES_AT = ITEMS_AT + MAX_ITEMS
TILES_AT = NODES_AT + MAX_NODES
HINDRANCES_AT = TILES_AT + MAX_TILES
NIGHTS_AT = HINDRANCES_AT + MAX_HINDRANCES
PERKS = NIGHTS_AT + MAX_NIGHTS
PERK_TABLES = {
    "abilities": 0,
    "items": ITEMS_AT,
    "discoveries": NODES_AT,
    "tiles": TILES_AT,
    "hindrances": HINDRANCES_AT,
    "nights": NIGHTS_AT,
}
"""Where each table's rows start among the perks."""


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
GEMS = (Token.YELLOW_GEM, Token.BLUE_GEM, Token.PURPLE_GEM)
COOKED_FOODS = (Token.COOKED_BERRY, Token.COOKED_MEAT, Token.COOKED_EGG)
ANY_GEM = TOKENS
"""Stands for a token where the tribe picks the colour."""


class Action(Code):
    """The kinds of action. Those up to `USE_HERB` have a price in stamina; the first five also number the decks."""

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
    ADD_WOOD = auto()
    UNLOCK = auto()
    REVIVE = auto()
    USE = auto()
    EAT_STEW = auto()
    PICK = auto()
    PASS = auto()


PRICED_ACTIONS = tuple(action for action in Action if action <= Action.USE_HERB)
ACTIONS = len(PRICED_ACTIONS)
DECKS = Action.EXPLORE + 1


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


class Grant(Code):
    """The tables from which `impact` can give a row at set-up."""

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


class Effect(Code):
    """What abilities, items, discoveries, tiles, hindrances and night cards do. The page of effects explains each."""

    NONE = 0
    # Maxima and slots, which stay in force while their owner is down
    MAX_HP = auto()
    MAX_STAMINA = auto()
    WEAPON_SLOTS = auto()
    TOOL_SLOTS = auto()
    NO_WEAPONS = auto()
    NO_TOOLS = auto()
    NO_RANGED = auto()
    PHYSICAL_LIMIT = auto()
    NO_MENTAL = auto()
    # Other standing rules
    ONLY_MEAT = auto()
    ONLY_BERRIES = auto()
    MEAL_LIMIT = auto()
    INVESTIGATE_LIMIT = auto()
    NO_STAMINA_GAIN = auto()
    NO_PAID_ABILITIES = auto()
    NO_EXCHANGE = auto()
    ANTISOCIAL = auto()
    HERBS_ONLY = auto()
    ALL_COSTS = auto()
    HEALING = auto()
    PARANOID = auto()
    OPENS_HARVEST = auto()
    OPENS_HUNT = auto()
    # Used as an action
    HEAL_SELF = auto()
    HEAL_ANYONE = auto()
    SHARE_HP = auto()
    HP_TO_STAMINA = auto()
    GAMBLE = auto()
    MAKE_WOOD = auto()
    BERRY_TO_FIBER = auto()
    COPY_TOKEN = auto()
    MAKE_STEW = auto()
    CONTROLLED_BURN = auto()
    REST = auto()
    CURE = auto()
    TAKE_HINDRANCE = auto()
    RESHUFFLE = auto()
    RETURN_CARD = auto()
    PEEK = auto()
    SET_TRAP = auto()
    RECYCLE = auto()
    GIVE_STAMINA = auto()
    # Drawing
    FORAGE_BERRY = auto()
    GATHER_FIBER = auto()
    HUNT_MEAT = auto()
    EXPLORE_EGG = auto()
    ALL_CARDS = auto()
    BERRY_CARD_HEAL = auto()
    DOUBLE_CARD = auto()
    NOTHING_FKP = auto()
    NOTHING_STAMINA = auto()
    DRAW_TWO = auto()
    FORGETFUL = auto()
    LIGHTNING = auto()
    # Combat
    COWARDLY = auto()
    ESCAPE = auto()
    SKIP_DANGER = auto()
    SLAY_PREY = auto()
    AMMO = auto()
    THROWN = auto()
    LASH = auto()
    ROLLED_DAMAGE = auto()
    WEAKEN = auto()
    WEAPON_DAMAGE = auto()
    TORCHES = auto()
    DANGER_DAMAGE = auto()
    SHIELD = auto()
    ARMOR = auto()
    GUARD = auto()
    KILL_HEAL = auto()
    KILL_MEAT = auto()
    CHOOSE_LOOT = auto()
    KILL_STAMINA = auto()
    KILLER_STAMINA = auto()
    ANY_KILL_FKP = auto()
    ANY_KILL_HEAL = auto()
    # Rolls and knowledge
    ALL_ROLLS = auto()
    ROLL_BERRY = auto()
    REROLL_OWN = auto()
    REROLL_INVESTIGATE = auto()
    FOCUS = auto()
    FLINT = auto()
    INVESTIGATE_ROLL = auto()
    FIRST_INVESTIGATE_FKP = auto()
    LAST_INVESTIGATE_FKP = auto()
    STOKING = auto()
    BONES_AS_FKP = auto()
    DISCOVERY_DISCOUNT = auto()
    HEAL_ON_UNLOCK = auto()
    BERRY_LIMIT = auto()
    WIN = auto()
    # Food and health
    COOK_BERRY = auto()
    COOK_MEAT = auto()
    COOK_EGG = auto()
    COOK_MORE = auto()
    FOOD_HP = auto()
    DOUBLE_FOOD = auto()
    DOUBLE_FOOD_WHEN_LOW = auto()
    SEASONING = auto()
    BERRY_STAMINA = auto()
    SHARE_FOOD = auto()
    HERB_HEAL = auto()
    REVIVAL_DISCOUNT = auto()
    BERRY_REVIVAL = auto()
    SELF_REVIVAL = auto()
    BERSERK = auto()
    OBSESSIVE = auto()
    # Crafting and trade
    TIER_1 = auto()
    TIER_2 = auto()
    TIER_3 = auto()
    JEWELRY = auto()
    OMIT_INGREDIENTS = auto()
    TRADE_DISCOUNT = auto()
    HAGGLE = auto()
    # Night and morning
    REDRAW_NIGHT = auto()
    RAID_HEAL = auto()
    REVENGE = auto()
    NO_RAIDS = auto()
    SMOKE_COVER = auto()
    TINDER = auto()
    FIRE_WATCH = auto()
    MORNING_DAMAGE = auto()
    SHELTER = auto()
    NO_MORNING_DAMAGE = auto()
    START_STAMINA = auto()
    MORNING_BERRY = auto()
    MORNING_CURE = auto()
    CHOOSE_FIRST = auto()
    # Families, to which an action or a token is added
    NO_ACTION = auto()
    ACTION_COST = NO_ACTION + ACTIONS  # type: ignore[operator]
    FREE_ACTION = ACTION_COST + ACTIONS
    TOKEN_CARDS = FREE_ACTION + ACTIONS


EFFECTS = Effect.TOKEN_CARDS + Token.COOKED_BERRY
USABLE_EFFECTS = Effect.GIVE_STAMINA - Effect.HEAL_SELF
"""How many effects their owner can use as an action."""
TIERS = Effect.JEWELRY + 1 - Effect.TIER_1
"""How many effects open recipes."""
