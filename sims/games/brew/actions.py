"""An action is a verb and up to two numbers, packed into one integer."""

from sims.core import Code, Moves, action_of, jit, offer


class Verb(Code):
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
    RELEASE = 11  # place in the team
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


class Mode(Code):
    """How a die goes into a forest."""

    PLAIN = 0
    FORCE = 1
    FORCE_WITH_BERRY = 2
    COVER = 3
    TRAIN = 4


@jit
def allow(moves: Moves, verb: int, first: int, second: int) -> None:
    offer(moves, action_of(verb, first, second))


@jit
def allow_if(moves: Moves, legal: bool, verb: int, first: int, second: int) -> None:
    """`allow` without a branch, for a condition that the processor cannot predict."""
    allow(moves, verb, first, second)
    moves.count -= int(not legal)
