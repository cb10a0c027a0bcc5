"""A player's dice and goods: the changes that both the rules and the bot's plans make to them."""

from sims.core import jit
from sims.games.woodcraft.constants import EACH_COLOUR, SIX, Craft, Gain, colour_of, pips_of
from sims.games.woodcraft.state import Stock


@jit
def members(mask: int) -> int:
    """LLVM turns this loop into one instruction."""
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@jit
def lowest(mask: int) -> int:
    """The lowest bit that is set in a mask of up to 32 bits, or 0."""
    return members((mask & -mask) - 1 & 0xFFFFFFFF) & 31


@jit
def highest_pips(mask: int) -> int:
    """The highest pips in one colour's mask of dice, or 0."""
    mask |= mask >> 1
    mask |= mask >> 2
    return members((mask | mask >> 4) >> 1)


@jit
def colours_in(dice: int) -> int:
    """The mask of the colours in a mask of dice."""
    return int(dice & 0xFF != 0) | int(dice & 0xFF00 != 0) << 1 | int(dice & 0xFF0000 != 0) << 2


@jit
def growing(stock: Stock) -> int:
    """The mask of the colours that have a tree."""
    return int(stock.trees[0] > 0) | int(stock.trees[1] > 0) << 1 | int(stock.trees[2] > 0) << 2


@jit
def up_to(pips: int) -> int:
    """The mask of all dice that show no more than `pips`."""
    return ((2 << pips) - 2) * EACH_COLOUR


@jit
def add_die(stock: Stock, die: int) -> None:
    stock.dice[die] += 1
    stock.kinds |= 1 << die
    stock.count += 1
    stock.pips += pips_of(die)


@jit
def remove_die(stock: Stock, die: int) -> None:
    stock.dice[die] -= 1
    stock.kinds ^= int(stock.dice[die] == 0) << die
    stock.count -= 1
    stock.pips -= pips_of(die)


@jit
def glue_partners(stock: Stock, die: int) -> int:
    """W53: the mask of the other dice in the pile that `die` can be glued to."""
    others = stock.kinds if stock.dice[die] > 1 else stock.kinds & ~(1 << die)
    return others & up_to(SIX - pips_of(die))


@jit
def material_for(craft: int) -> int:
    """W51, W53: what a splicing or gluing tile uses up."""
    return Gain.GLUE if craft == Craft.GLUE else Gain.SCRAPWOOD


@jit
def rework(stock: Stock, craft: int, first: int, second: int) -> None:
    """What a craft does to the goods that a `Action.WORK` names."""
    if craft == Craft.SWAP:
        stock.materials[first] -= 1
        stock.materials[second] += 1
        return
    remove_die(stock, first)
    if craft == Craft.GLUE:
        remove_die(stock, second)
        add_die(stock, first + pips_of(second))
        return
    add_die(stock, second)
    if craft == Craft.SAW or craft == Craft.CUT:
        add_die(stock, first - pips_of(second))


@jit
def plant(stock: Stock, die: int, pips: int) -> None:
    """W46: pot `pips` of a die, and leave any rest of it in the pile."""
    remove_die(stock, die)
    if pips_of(die) > pips:
        add_die(stock, die - pips)
    stock.trees[colour_of(die)] = pips
