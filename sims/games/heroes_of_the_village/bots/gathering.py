"""What collecting, fighting and keeping a block are worth."""

from sims.core import jit
from sims.games.heroes_of_the_village.bots.odds import fight_odds, ways, ways_above
from sims.games.heroes_of_the_village.bots.records import Bot, Outlook
from sims.games.heroes_of_the_village.codes import KEEPABLE, MATERIALS, Block, Phase, Power
from sims.games.heroes_of_the_village.collect import may_keep
from sims.games.heroes_of_the_village.state import Rules, State


@jit
def mobs_in_play(state: State) -> int:
    return state.tally.mobs - state.tally.mobs_beaten


@jit
def can_thin(view: Outlook, colour: int) -> bool:
    """Whether blocks of this colour are useless, and one could be kept in a slot that will never be missed."""
    return view.lacking[colour] == 0 and view.room[colour] > view.short


@jit
def off_site_blocks(state: State, view: Outlook, site: int) -> tuple[int, float]:
    """How many blocks in the bag are wanted and of other materials than the site's, and their mean worth."""
    count, worth = 0, 0.0
    for material in range(MATERIALS):
        if material != site and view.wanted[material] > 0:
            count += state.bag[material]
            worth += state.bag[material] * view.worth[material]
    return count, worth / max(1, count)


@jit
def haul_value(state: State, view: Outlook, site: int) -> float:
    """The mean worth of what a Collect keeps, over every draw of redstone, the site's material and the others."""
    off_site = state.players[state.to_move].powers[Power.OFF_SITE_KEEPS]
    others, other_worth = off_site_blocks(state, view, site) if off_site > 0 else (0, 0.0)
    reds, matching, most = state.bag[Block.REDSTONE], state.bag[site], view.wanted[Block.REDSTONE]
    rest = view.bag - reds - matching - others
    value = 0.0
    for red in range(min(reds, view.draw) + 1):
        kept_red = min(red, most)
        for match in range(min(matching, view.draw - red) + 1):
            kept = min(match, view.wanted[site], most - kept_red)
            gain = kept_red * view.worth[Block.REDSTONE] + kept * view.worth[site] - view.holding
            draws = ways(reds, red) * ways(matching, match)
            left = view.draw - red - match
            for other in range(min(others, left) + 1):
                extra = min(other, off_site, most - kept_red - kept) * other_worth
                value += draws * ways(others, other) * ways(rest, left - other) * max(0.0, gain + extra)
    return value / view.draws


@jit
def collect_value(state: State, bot: Bot, site: int) -> float:
    weights, view = bot.weights, bot.outlook
    value = weights.collect + haul_value(state, view, site)
    if state.actions_left > 1:
        value += weights.collect_first
    if can_thin(view, site) and not view.covered:
        value += weights.thin * state.bag[site] / max(1, view.bag)
    mob = weights.mob + weights.mob_waiting * min(2, mobs_in_play(state)) - weights.mob_team * view.fighters
    mob -= weights.mob_drift * view.drift
    if view.lacking[site] > 0:
        mob += weights.last_site / state.free_sites[site]
    return value - mob * ways_above(view.bag, state.bag[Block.DARKNESS], view.draw, state.darkness_shield) / view.draws


@jit
def reward_value(state: State, view: Outlook) -> float:
    """The mean worth of the best block in a draw."""
    value = 0.0
    for colour in range(KEEPABLE):
        if view.wanted[colour] > 0 and view.worth[colour] > view.holding:
            no_better = view.bag
            for other in range(KEEPABLE):
                if view.wanted[other] > 0 and (view.worth[other], other) > (view.worth[colour], colour):
                    no_better -= state.bag[other]
            draws = ways(no_better, view.draw) - ways(no_better - state.bag[colour], view.draw)
            value += draws * (view.worth[colour] - view.holding)
    return value / view.draws


@jit
def rolls_value(state: State, rules: Rules, bot: Bot, site: int, mob: int, shield: int, rolls: int) -> float:
    """Rolling against a mob until it is beaten or `rolls` are made."""
    weights, view = bot.weights, bot.outlook
    bonus = state.players[state.to_move].powers[Power.FIGHT_BONUS]
    win, advances, retreats = fight_odds(rules, mob, bonus, shield, rolls)
    prize = view.reward + weights.reopen * view.sites[site]
    if not view.covered:
        prize -= weights.leave_mobs * view.fighters
    return win * prize + retreats * view.retreat - advances * view.advance


@jit
def keep_value(state: State, rules: Rules, bot: Bot, colour: int) -> float:
    """Nothing is kept if waiting a round to build it would cost more than the whole haul is worth."""
    view = bot.outlook
    if view.wanted[colour] == 0:
        return 0.001 * bot.weights.thin if can_thin(view, colour) else -1.0
    haul = view.worth[colour]
    if state.phase == Phase.HAUL:
        haul = 0.0
        for other in range(KEEPABLE):
            if may_keep(state, rules, other):
                haul += view.worth[other] * min(state.drawn[other], view.wanted[other])
    return view.worth[colour] if haul > view.holding else -1.0
