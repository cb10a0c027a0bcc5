"""What the spaces in the village and on creatures are worth to the bot."""

from sims.core import NEVER, jit, total
from sims.games.brew.bot.creatures import training_value
from sims.games.brew.bot.ingredients import free_pick_value, held_with, ingredient_value, stock_change_value
from sims.games.brew.bot.majorities import clearing_value, closing_value, moving_value, shift_value
from sims.games.brew.bot.memory import EPSILON, NO_SIDE, UNKNOWN, Bot
from sims.games.brew.constants import ANY, BASICS, ELEMENTS, EXCHANGES, Ingredient, Power, SpaceAction
from sims.games.brew.params import Rules, Space
from sims.games.brew.rules.creatures import amount_of, has_power
from sims.games.brew.rules.dice import is_forage
from sims.games.brew.state import State


@jit
def scorch_berry_value(state: State, rules: Rules, bot: Bot) -> float:
    """SP3."""
    berries = amount_of(state.players[state.to_move].trained, rules, Power.SCORCH_BERRY, ANY)
    return (
        0.0 if state.turn.scorched or berries == 0 else ingredient_value(state, rules, bot, Ingredient.BERRY, berries)
    )


@jit
def scorching_value(state: State, rules: Rules, bot: Bot) -> float:
    """The gain from the chance to scorch one space."""
    evaluation = bot.evaluation
    if evaluation.scorching == UNKNOWN:
        evaluation.scorching, berries = EPSILON, scorch_berry_value(state, rules, bot)
        for forest in range(state.row_size):
            if state.row[forest].empty > 0:
                gain = shift_value(state, rules, bot, forest, NO_SIDE, NO_SIDE) + berries
                gain += bot.weights.scorching * bot.evaluation.early
                evaluation.scorching = max(evaluation.scorching, gain)
    return evaluation.scorching


@jit
def best_move_value(state: State, rules: Rules, bot: Bot, die: int) -> float:
    best = NEVER
    for forest in range(state.row_size):
        if state.row[forest].empty > 0:
            best = max(best, moving_value(state, rules, bot, die, forest))
    return best


@jit
def exchanges_value(state: State, rules: Rules, bot: Bot) -> float:
    """B37c, roughly: the best first exchange, and half as much for each further one."""
    stock = state.players[state.to_move].stock
    taken = free_pick_value(state, rules, bot)
    if rules.exchange_gives_berry:
        taken = ingredient_value(state, rules, bot, Ingredient.BERRY, 1)
    best = 0.0
    for given in range(BASICS):
        if stock[given] > 0:
            best = max(best, taken + ingredient_value(state, rules, bot, given, -1))
    return best * (1 + min(EXCHANGES, total(stock) - stock[Ingredient.BERRY])) / 2


@jit
def forest_action_value(state: State, rules: Rules, bot: Bot, space_action: int) -> float:
    """The space actions that change the forests."""
    best = NEVER
    if space_action == SpaceAction.MOVE:
        for die in range(state.die_count):
            if is_forage(state, die):
                best = max(best, best_move_value(state, rules, bot, die))
    elif space_action == SpaceAction.SCORCH_FOREST:
        for forest in range(state.row_size):
            if state.row[forest].empty > 0:
                best = max(best, closing_value(state, rules, bot, forest) + scorch_berry_value(state, rules, bot))
    else:
        together = 0.0
        for forest in range(state.row_size):
            if state.row[forest].uncovered[ELEMENTS] > 0:
                gain = clearing_value(state, rules, bot, forest)
                best, together = max(best, gain), together + gain
        if space_action == SpaceAction.CLEAR_ALL:
            return together
    return 0.0 if best == NEVER else best


@jit
def space_value(state: State, rules: Rules, bot: Bot, space: Space) -> float:
    """The reward of a space in the village or on a creature."""
    gain = stock_change_value(state, rules, bot, held_with(state, space.goods, 1)) if total(space.goods) > 0 else 0.0
    if space.free_pick:
        gain += free_pick_value(state, rules, bot)
    if space.space_action == SpaceAction.TRAIN:
        gain += training_value(state, rules, bot)
    elif space.space_action == SpaceAction.RESERVE:
        gain += bot.weights.reserve * bot.evaluation.horizon
    elif space.space_action == SpaceAction.EXCHANGE:
        gain += exchanges_value(state, rules, bot)
    elif space.space_action == SpaceAction.SCORCH_SPACE:
        gain += scorching_value(state, rules, bot)
    elif space.space_action != SpaceAction.NONE:
        gain += forest_action_value(state, rules, bot, space.space_action)
    return gain


@jit
def village_value(state: State, rules: Rules, bot: Bot, space: int) -> float:
    gains, trained = bot.evaluation.in_village, state.players[state.to_move].trained
    if gains[space] == UNKNOWN:
        gains[space] = space_value(state, rules, bot, rules.village[state.round_index % 2][space])
        if has_power(trained, Power.VILLAGE_EXTRA, ANY):
            gains[space] += free_pick_value(state, rules, bot)
        if has_power(trained, Power.VILLAGE_SCORCH, ANY):
            gains[space] += scorching_value(state, rules, bot)
    return gains[space]
