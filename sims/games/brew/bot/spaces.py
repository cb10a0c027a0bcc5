"""What the spaces in the village and on creatures are worth to the bot."""

from sims.core import jit, total
from sims.games.brew.board import is_forage
from sims.games.brew.bot.goods import free_pick_gain, held_with, kind_gain, stock_gain
from sims.games.brew.bot.majorities import (
    clearing_gain,
    closing_gain,
    moving_gain,
    shift,
)
from sims.games.brew.bot.outlook import NEVER, NO_SIDE, SLIGHT, UNKNOWN, Bot
from sims.games.brew.bot.training import training_gain
from sims.games.brew.creatures import amount_of, has_power
from sims.games.brew.rules import Rules, Space
from sims.games.brew.state import State
from sims.games.brew.terms import (
    ANY,
    BASICS,
    ELEMENTS,
    EXCHANGES,
    Deed,
    Ingredient,
    Power,
)


@jit
def scorch_berry_gain(state: State, rules: Rules, bot: Bot) -> float:
    """SP3."""
    berries = amount_of(state.players[state.to_move].trained, rules, Power.SCORCH_BERRY, ANY)
    return 0.0 if state.turn.scorched or berries == 0 else kind_gain(state, rules, bot, Ingredient.BERRY, berries)


@jit
def scorching_gain(state: State, rules: Rules, bot: Bot) -> float:
    """The gain from the chance to scorch one space."""
    outlook = bot.outlook
    if outlook.scorching == UNKNOWN:
        outlook.scorching, berries = SLIGHT, scorch_berry_gain(state, rules, bot)
        for forest in range(state.row_size):
            if state.row[forest].empty > 0:
                gain = shift(state, rules, bot, forest, NO_SIDE, NO_SIDE) + berries
                gain += bot.weights.scorching * bot.outlook.early
                outlook.scorching = max(outlook.scorching, gain)
    return outlook.scorching


@jit
def best_move_gain(state: State, rules: Rules, bot: Bot, die: int) -> float:
    best = NEVER
    for forest in range(state.row_size):
        if state.row[forest].empty > 0:
            best = max(best, moving_gain(state, rules, bot, die, forest))
    return best


@jit
def exchanges_gain(state: State, rules: Rules, bot: Bot) -> float:
    """B37c, roughly: the best first exchange, and half as much for each further one."""
    stock = state.players[state.to_move].stock
    taken = free_pick_gain(state, rules, bot)
    if rules.exchange_gives_berry:
        taken = kind_gain(state, rules, bot, Ingredient.BERRY, 1)
    best = 0.0
    for given in range(BASICS):
        if stock[given] > 0:
            best = max(best, taken + kind_gain(state, rules, bot, given, -1))
    return best * (1 + min(EXCHANGES, total(stock) - stock[Ingredient.BERRY])) / 2


@jit
def forest_deed_gain(state: State, rules: Rules, bot: Bot, deed: int) -> float:
    """The deeds that change the forests."""
    best = NEVER
    if deed == Deed.MOVE:
        for die in range(state.die_count):
            if is_forage(state, die):
                best = max(best, best_move_gain(state, rules, bot, die))
    elif deed == Deed.SCORCH_FOREST:
        for forest in range(state.row_size):
            if state.row[forest].empty > 0:
                best = max(best, closing_gain(state, rules, bot, forest) + scorch_berry_gain(state, rules, bot))
    else:
        together = 0.0
        for forest in range(state.row_size):
            if state.row[forest].uncovered[ELEMENTS] > 0:
                gain = clearing_gain(state, rules, bot, forest)
                best, together = max(best, gain), together + gain
        if deed == Deed.CLEAR_ALL:
            return together
    return 0.0 if best == NEVER else best


@jit
def space_gain(state: State, rules: Rules, bot: Bot, space: Space) -> float:
    """The reward of a space in the village or on a creature."""
    gain = stock_gain(state, rules, bot, held_with(state, space.goods, 1)) if total(space.goods) > 0 else 0.0
    if space.free_pick:
        gain += free_pick_gain(state, rules, bot)
    if space.deed == Deed.TRAIN:
        gain += training_gain(state, rules, bot)
    elif space.deed == Deed.RESERVE:
        gain += bot.weights.reserve * bot.outlook.horizon
    elif space.deed == Deed.EXCHANGE:
        gain += exchanges_gain(state, rules, bot)
    elif space.deed == Deed.SCORCH_SPACE:
        gain += scorching_gain(state, rules, bot)
    elif space.deed != Deed.NONE:
        gain += forest_deed_gain(state, rules, bot, space.deed)
    return gain


@jit
def village_gain(state: State, rules: Rules, bot: Bot, space: int) -> float:
    gains, team = bot.outlook.in_village, state.players[state.to_move].trained
    if gains[space] == UNKNOWN:
        gains[space] = space_gain(state, rules, bot, rules.village[state.round_index % 2][space])
        if has_power(team, Power.VILLAGE_EXTRA, ANY):
            gains[space] += free_pick_gain(state, rules, bot)
        if has_power(team, Power.VILLAGE_SCORCH, ANY):
            gains[space] += scorching_gain(state, rules, bot)
    return gains[space]
