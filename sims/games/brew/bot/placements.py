"""What the bot gains by placing a die."""

from sims.core import Moves, jit
from sims.games.brew.actions import Mode, Verb, parts_of
from sims.games.brew.board import is_forage
from sims.games.brew.bot.goods import free_pick_gain, goods_gain, kind_gain, talent_loss
from sims.games.brew.bot.majorities import (
    clearing_gain,
    closing_gain,
    moving_gain,
    replacing_gain,
    shift,
    side_of,
)
from sims.games.brew.bot.outlook import NEVER, NO_SIDE, UNKNOWN, Bot, forage_dice
from sims.games.brew.bot.training import best_creature_gain, training_gain
from sims.games.brew.creatures import amount_of, has_power
from sims.games.brew.placing import offer_placements, reward_at
from sims.games.brew.rules import Rules, Space
from sims.games.brew.state import State
from sims.games.brew.stock import total_of
from sims.games.brew.terms import (
    ANY,
    BASICS,
    CREATURE_SPOTS,
    ELEMENTS,
    EXCHANGES,
    MAX_SPACES,
    TRAINING,
    VILLAGE,
    Deed,
    Face,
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
        for forest in range(state.row_size):
            if state.row[forest].empty > 0:
                gain = shift(state, rules, bot, forest, NO_SIDE, NO_SIDE) + scorch_berry_gain(state, rules, bot)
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
    return best * (1 + min(EXCHANGES, total_of(stock) - stock[Ingredient.BERRY])) / 2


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
        total = 0.0
        for forest in range(state.row_size):
            if state.row[forest].uncovered[ELEMENTS] > 0:
                gain = clearing_gain(state, rules, bot, forest)
                best, total = max(best, gain), total + gain
        if deed == Deed.CLEAR_ALL:
            return total
    return 0.0 if best == NEVER else best


@jit
def space_gain(state: State, rules: Rules, bot: Bot, space: Space) -> float:
    """The reward of a space in the village or on a creature."""
    gain = goods_gain(state, rules, bot, space.goods[:]) if total_of(space.goods) > 0 else 0.0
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
def village_gain(state: State, rules: Rules, bot: Bot, spot: int) -> float:
    team = state.players[state.to_move].trained
    gain = space_gain(state, rules, bot, rules.village[state.round_index % 2][spot - VILLAGE])
    if has_power(team, rules, Power.VILLAGE_EXTRA, ANY):
        gain += free_pick_gain(state, rules, bot)
    if has_power(team, rules, Power.VILLAGE_SCORCH, ANY):
        gain += scorching_gain(state, rules, bot)
    return gain


@jit
def forest_reward_gain(state: State, rules: Rules, bot: Bot, face: int, spot: int, mode: int) -> float:
    reward, contest = reward_at(state, rules, spot), bot.outlook.contests[spot // MAX_SPACES]
    gain = scorching_gain(state, rules, bot) if contest.scorches else 0.0
    if mode == Mode.FORCE or mode == Mode.FORCE_WITH_BERRY:
        gain += bot.weights.forcing * bot.weights.foresight * min(1, bot.outlook.turns_left)
        return gain + kind_gain(state, rules, bot, reward if mode == Mode.FORCE else Ingredient.BERRY, -1)
    if mode == Mode.COVER or mode == Mode.TRAIN:
        if not bot.outlook.uses_talent:
            return NEVER
        gain -= talent_loss(state, rules, bot)
        return gain + best_creature_gain(state, rules, bot) if mode == Mode.TRAIN else gain
    if reward == TRAINING:
        return gain + training_gain(state, rules, bot)
    extra = contest.extra + (rules.water_extra if face == Face.WATER else 0)
    return gain + kind_gain(state, rules, bot, reward, 1 + extra)


@jit
def placement_gain(state: State, rules: Rules, bot: Bot, face: int, action: int) -> float:
    verb, spot, mode = parts_of(action)
    weights = bot.weights
    if verb == Verb.DISPLACE:
        die, spot = spot, state.dice[spot].spot
        owner = state.dice[die].side
        gain = replacing_gain(state, rules, bot, die, ELEMENTS)
        if not state.players[owner].sits_out:
            gain += bot.outlook.care[owner] * weights.extra_turn * weights.foresight
    elif spot < VILLAGE:
        side = state.to_move if face < Face.WATER else ELEMENTS
        gain = shift(state, rules, bot, spot // MAX_SPACES, side_of(state, state.top[spot]), side)
    else:
        gain = weights.village * weights.foresight * min(1, bot.outlook.turns_left)
        if spot < CREATURE_SPOTS:
            return gain + village_gain(state, rules, bot, spot)
        return gain + space_gain(state, rules, bot, rules.creatures[spot - CREATURE_SPOTS].space)
    return gain + forest_reward_gain(state, rules, bot, face, spot, mode)


@jit
def find_best_placement(state: State, rules: Rules, bot: Bot, face: int, placements: Moves) -> None:
    outlook = bot.outlook
    outlook.placements[face] = NEVER
    for index in range(placements.count):
        gain = placement_gain(state, rules, bot, face, placements.actions[index])
        if gain > outlook.placements[face]:
            outlook.placements[face], outlook.best_placements[face] = gain, placements.actions[index]


@jit
def best_placement_gain(state: State, rules: Rules, bot: Bot, face: int) -> float:
    """The most that a die with this face can gain now."""
    if bot.outlook.placements[face] == UNKNOWN:
        bot.placements.count = 0
        offer_placements(state, rules, face, bot.placements)
        find_best_placement(state, rules, bot, face, bot.placements)
    return bot.outlook.placements[face]


@jit
def keeping_gain(state: State, bot: Bot, face: int) -> float:
    """How much more than any other die this one should gain on a later turn."""
    weights, player = bot.weights, state.players[state.to_move]
    if face == Face.WATER:
        gain = weights.keep_water
    elif face == Face.WIND:
        gain = weights.keep_wind if forage_dice(player) > 0 else weights.keep_last_wind
    elif face == Face.FIRE:
        gain = weights.keep_fire
    else:
        gain = weights.keep_variety if player.pool[face] == 1 else 0.0
    return weights.foresight * gain


@jit
def die_gain(state: State, rules: Rules, bot: Bot, face: int, turned: int) -> float:
    """The gain from placing this die now, with the face `turned`, rather than later."""
    return best_placement_gain(state, rules, bot, turned) - keeping_gain(state, bot, face)
