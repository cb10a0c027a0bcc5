"""The value of a Collect."""

from sims.core import jit
from sims.games.heroes_of_the_village.bot.blocks import can_thin
from sims.games.heroes_of_the_village.bot.fighting import mobs_in_play
from sims.games.heroes_of_the_village.bot.memory import Bot, Evaluation
from sims.games.heroes_of_the_village.bot.odds import ways, ways_above
from sims.games.heroes_of_the_village.constants import MATERIALS, Block, Power
from sims.games.heroes_of_the_village.state import State


@jit
def off_site_blocks(state: State, position: Evaluation, site: int) -> tuple[int, float]:
    """How many blocks in the bag are wanted and of other materials than the site's, and their mean value."""
    count, value = 0, 0.0
    for material in range(MATERIALS):
        if material != site and position.wanted[material] > 0:
            count += state.bag[material]
            value += state.bag[material] * position.values[material]
    return count, value / max(1, count)


@jit
def draw_value(state: State, position: Evaluation, site: int) -> float:
    """The mean value of what a Collect keeps, over every draw of redstone, the site's material and the others."""
    off_site = state.players[state.to_move].powers[Power.OFF_SITE_KEEPS]
    others, other_value = off_site_blocks(state, position, site) if off_site > 0 else (0, 0.0)
    reds, matching, most = state.bag[Block.REDSTONE], state.bag[site], position.wanted[Block.REDSTONE]
    rest = position.bag - reds - matching - others
    value = 0.0
    for red in range(min(reds, position.draw) + 1):
        kept_red = min(red, most)
        for match in range(min(matching, position.draw - red) + 1):
            kept = min(match, position.wanted[site], most - kept_red)
            gain = kept_red * position.values[Block.REDSTONE] + kept * position.values[site] - position.holding
            draws = ways(reds, red) * ways(matching, match)
            left = position.draw - red - match
            for other in range(min(others, left) + 1):
                extra = min(other, off_site, most - kept_red - kept) * other_value
                value += draws * ways(others, other) * ways(rest, left - other) * max(0.0, gain + extra)
    return value / position.draws


@jit
def collect_value(state: State, bot: Bot, site: int) -> float:
    weights, position = bot.weights, bot.evaluation
    value = weights.collect + draw_value(state, position, site)
    if state.actions_left > 1:
        value += weights.collect_first
    if can_thin(position, site) and not position.covered:
        value += weights.thin * state.bag[site] / max(1, position.bag)
    mob = weights.mob + weights.mob_waiting * min(2, mobs_in_play(state)) - weights.mob_team * position.fighters
    mob -= weights.mob_drift * position.drift
    if position.lacking[site] > 0:
        mob += weights.last_site / state.free_sites[site]
    return (
        value
        - mob
        * ways_above(position.bag, state.bag[Block.DARKNESS], position.draw, state.darkness_shield)
        / position.draws
    )
