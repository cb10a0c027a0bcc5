"""Brew's fixed numbers and vocabulary. Rule ids are those of docs/games/brew-rules.md."""

from sims.core import MAX_PLAYERS, Code

ROUNDS = 4
FORAGE_DICE = 4
ELEMENT_DICE = 2
POOL_SIZE = FORAGE_DICE + ELEMENT_DICE
MARKET_SIZE = 4
CREATURE_LIMIT = 3
EXCHANGES = 3
"""B37c."""

MAX_CHARACTERS = 16
MAX_FORESTS = 40
MAX_POTIONS = 64
MAX_CREATURES = 72
MAX_ROW = MAX_PLAYERS + 1
MAX_SPACES = 8
MAX_COST = 9
MAX_RETURNS = 8
MAX_PLACED = MAX_PLAYERS * (POOL_SIZE + MAX_RETURNS)
MAX_TRAINED = CREATURE_LIMIT + 2
"""Wren's limit, and a newcomer."""

# A spot is any place for a die: the spaces of the forests in the row, then the village's, then one for each creature.
VILLAGE = MAX_ROW * MAX_SPACES
OPEN_SPACES = 2
VILLAGE_SPACES = OPEN_SPACES + 3
CREATURE_SPOTS = VILLAGE + VILLAGE_SPACES
SPOTS = CREATURE_SPOTS + MAX_CREATURES

# What a spot holds in place of a die.
EMPTY = -1
SCORCHED = -2

ELEMENTS = MAX_PLAYERS
"""The side that placed element dice count for. The other sides are the seats."""
SIDES = MAX_PLAYERS + 1


class Ingredient(Code):
    HERB = 0
    SHROOM = 1
    CRYSTAL = 2
    BERRY = 3


BASICS = 3
KINDS = 4
TRAINING = KINDS
"""The reward of a forest space that has no ingredient."""


class Face(Code):
    LEAF = 0
    ROCK = 1
    BRANCH = 2
    WATER = 3
    WIND = 4
    FIRE = 5


FACES = 6
FACES_A_DIE = 3


class Season(Code):
    SPRING = 0
    SUMMER = 1
    FALL = 2
    WINTER = 3


SEASONS = 4
SEASON_SETS = 1 << SEASONS
ANY = 255
"""The set of bits that holds every season, ingredient and face."""


class CharacterPower(Code):
    """A character's power, B59-B62."""

    CLAIM_TIE = 0
    COVER = 1
    DOUBLE_BERRY = 2
    TRAIN = 3


class Effect(Code):
    """What a potion does, B44-B50."""

    MOVE = 0
    SWAP = 1
    REMOVE_ELEMENT = 2
    REMOVE_ANY = 3
    RETURN = 4
    CHANGE = 5
    REROLL = 6
    EXTRA_DIE = 7
    SCORCH = 8


EFFECTS = len(Effect)


class Power(Code):
    """What a creature does, B56."""

    SEASON_BERRIES = 0
    TRAIN_BERRY = 1
    SCORCH_BERRY = 2
    GATHER_BERRY = 3
    BERRY_SPACE = 4
    FOREST_SCORCH = 5
    VILLAGE_SCORCH = 6
    TURN_ELEMENT = 7
    MOVE_SPACE = 8
    FOREST_EXTRA = 9
    VILLAGE_EXTRA = 10
    INGREDIENT_SPACE = 11
    MIXED_SPACE = 12
    CLAIM_VP = 13
    BREW_VP = 14
    TRAIN_VP = 15
    BERRY_TRADE = 16
    INGREDIENT_TRADE = 17


POWERS = len(Power)


class SpaceAction(Code):
    """What a space has its user do, once any ingredients are taken."""

    NONE = 0
    TRAIN = 1
    RESERVE = 2
    EXCHANGE = 3
    CLEAR_ALL = 4
    CLEAR_ONE = 5
    SCORCH_FOREST = 6
    SCORCH_SPACE = 7
    MOVE = 8


class Source(Code):
    """Where points come from, B72."""

    FORESTS = 0
    POTIONS = 1
    CREATURES = 2
    TOKENS = 3
    LEFTOVERS = 4


class Grant(Code):
    """The tables of which a seat can be granted a row."""

    POTION = 1
    CREATURE = 2


class Luck(Code):
    DICE = 0
    REROLL = 1
    FORESTS = 2
    POTIONS = 3
    CREATURES = 4


class Action(Code):
    """The parts of a turn, rewards, effects, and the round's end. Each comment names the action's numbers."""

    END_TURN = 0
    DECLINE = 1
    TAKE_DIE = 2  # the face it shows, the face it is placed with
    PLACE = 3  # spot, mode
    DISPLACE = 4  # the die that wind replaces, mode
    BREW = 5  # potion
    PAY = 6  # the ingredients that berries replace, as the digits herb, shroom, crystal
    DRINK = 7  # potion

    PICK_BASIC = 8  # ingredient
    TRAIN = 9  # season
    TAKE_BERRIES = 10
    RELEASE = 11  # place among the trained creatures
    RESERVE = 12  # potion
    EXCHANGE = 13  # ingredient given, ingredient taken
    CLEAR = 14  # forest
    SCORCH_FOREST = 15  # forest
    CONVERT = 16  # ingredient

    SCORCH = 17  # spot
    MOVE = 18  # die
    MOVE_TO = 19  # spot
    SWAP = 20  # die, die
    REMOVE = 21  # die
    RETURN = 22  # die
    CHANGE = 23  # old face, new face
    REROLL = 24  # a bit for each die of the pool, in the order of their faces

    CLAIM = 25  # forest
    SMALL_TRADE = 26  # ingredient, berries standing in
    LARGE_TRADE = 27  # ingredient, berries standing in


class Mechanic(Code):
    """The kinds of action that a bot can be barred from."""

    BREW = 0
    DRINK = 1
    TRAIN = 2
    RESERVE = 3
    VILLAGE = 4
    CREATURE_SPACE = 5
    FORCE = 6
    WIND = 7
    FIRE = 8
    SCORCH = 9
    POWER = 10
    TRADE = 11


class Mode(Code):
    """How a die goes into a forest."""

    PLAIN = 0
    FORCE = 1
    FORCE_WITH_BERRY = 2
    COVER = 3
    TRAIN = 4
