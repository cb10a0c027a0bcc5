"""The values of sites and tiles."""

from sims.core import ints, jit
from sims.games.heroes_of_the_village.bot.memory import Bot
from sims.games.heroes_of_the_village.constants import KEEPABLE, MATERIALS, STACKS, Block, Power, Site
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.blocks import obtainable, will_refill
from sims.games.heroes_of_the_village.rules.exploring import has_tiles, top_tile
from sims.games.heroes_of_the_village.state import State

FRONTS = len(Site)


@jit
def value_sites(state: State, bot: Bot) -> None:
    """One more free site of each kind."""
    weights, position = bot.weights, bot.evaluation
    in_reach = 0
    for site in range(MATERIALS):
        if state.free_sites[site] > 0 and position.lacking[site] > 0:
            in_reach = max(in_reach, state.bag[site])
    for site in range(MATERIALS):
        position.sites[site] = 0.0
        if position.lacking[site] > 0 and not position.covered:
            in_bag, free = state.bag[site], state.free_sites[site]
            value = min(position.lacking[site], position.short) / (1 + position.short)
            value += (weights.site_bag * in_bag + weights.site_best * max(0, in_bag - in_reach)) / (1 + position.bag)
            position.sites[site] = value if free == 0 else value * weights.more_sites / free


@jit
def front_value(state: State, rules: Rules, bot: Bot, top: int) -> float:
    """The mean value of the sites on the tiles, not yet laid, that have the same back as `top`."""
    fronts = ints(FRONTS)  # Counted first, so that not even a rounding depends on which of them is on top.
    tile, count = top, 0
    while count == 0 or tile != top:
        if not state.laid[tile]:
            fronts[rules.tiles[tile].site] += 1
            count += 1
        tile = rules.tiles[tile].lookalike
    value = 0.0
    for site in range(MATERIALS):
        value += fronts[site] * bot.evaluation.sites[site]
    return value / count


@jit
def back_value(state: State, rules: Rules, bot: Bot, top: int) -> float:
    """The blocks that a tile would add: for themselves, and for what they do to the odds of the bag."""
    weights, position = bot.weights, bot.evaluation
    value = 0.0
    new = new_useful = 0
    for colour in range(KEEPABLE):
        added = min(rules.tiles[top].back[colour], state.supply[colour])
        new += added
        if position.lacking[colour] > 0:
            new_useful += added
            needed = min(added, max(0, position.lacking[colour] - state.bag[colour]), position.to_find)
            value += weights.new_needed * needed + weights.new_spare * (added - needed)
            if will_refill(state, rules):
                scarcity = position.lacking[colour] / (1 + obtainable(state, colour, True))
                value -= weights.wasted * (rules.tiles[top].back[colour] - added) * min(1.0, scarcity)
        if colour == Block.REDSTONE:
            value += weights.new_redstone * added
    share = (position.useful + new_useful) / max(1, position.bag + new)
    rise = share - position.useful / max(1, position.bag)
    return value + rise * (weights.richer_bag + weights.richer_poor / (share + 0.1))


@jit
def value_tiles(state: State, rules: Rules, bot: Bot) -> None:
    """Each stack's top tile. Once the inventories hold enough, none is of use."""
    weights, position = bot.weights, bot.evaluation
    dig = weights.dig + weights.dig_later if will_refill(state, rules) else weights.dig
    for stack in range(STACKS):
        position.tiles[stack] = -1.0
        if has_tiles(state, rules, stack) and not position.covered:
            top = top_tile(state, stack)
            value = back_value(state, rules, bot, top) + weights.new_site * front_value(state, rules, bot, top)
            position.tiles[stack] = value + (dig if position.to_find > 0 else 0.0)


@jit
def explore_value(state: State, bot: Bot, stack: int) -> float:
    weights, position = bot.weights, bot.evaluation
    next_best = 0.0
    for other in range(STACKS):
        if other != stack:
            next_best = max(next_best, position.tiles[other])
    extra = weights.extra_tile * next_best * state.players[state.to_move].powers[Power.EXTRA_TILES]
    return weights.explore + position.tiles[stack] + extra - weights.leave_tiles * position.explorers
