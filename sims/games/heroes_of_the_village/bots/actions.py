"""What each of the four actions is worth."""

from sims.core import ints, jit
from sims.games.heroes_of_the_village.bots.odds import fight_odds, ways, ways_above
from sims.games.heroes_of_the_village.bots.outlook import Bot, Outlook
from sims.games.heroes_of_the_village.codes import CARDS, KEEPABLE, MATERIALS, STACKS, Block, Power
from sims.games.heroes_of_the_village.explore import has_tiles, top_tile
from sims.games.heroes_of_the_village.state import Card, Player, Rules, State


@jit
def cost_of_holding(state: State, bot: Bot) -> float:
    """What a first block in the inventory commits the mover to: a Build, and perhaps a round's wait."""
    view = bot.outlook
    if view.buildable > 0:
        return 0.0
    return bot.weights.first_block + (view.delay if state.actions_left == 1 else 0.0)


@jit
def wanted(view: Outlook, colour: int) -> int:
    """How many blocks of a colour the mover would keep."""
    return min(view.lacking[colour], view.lacking[Block.REDSTONE], view.room[colour])


@jit
def site_value(state: State, bot: Bot, site: int) -> float:
    """One more free site of a kind."""
    weights, view = bot.weights, bot.outlook
    if view.covered or view.lacking[site] == 0:
        return 0.0
    need = min(view.lacking[site], view.lacking[Block.REDSTONE]) / (1 + view.lacking[Block.REDSTONE])
    need += weights.spare_x + weights.spare_y * state.bag[site] / (1 + view.bag)
    free = state.free_sites[site]
    return need if free == 0 else need * weights.more_sites / free


@jit
def front_value(state: State, rules: Rules, bot: Bot, top: int) -> float:
    """The mean `site_value` of the tiles, not yet laid, that have the same back as `top`."""
    fronts = ints(KEEPABLE)
    tile, count = top, 0
    while count == 0 or tile != top:
        if not state.laid[tile]:
            fronts[rules.tiles[tile].site] += 1
            count += 1
        tile = rules.tiles[tile].lookalike
    value = 0.0
    for site in range(MATERIALS):
        if fronts[site] > 0:
            value += fronts[site] * site_value(state, bot, site)
    return value / count


@jit
def tile_value(state: State, rules: Rules, bot: Bot, stack: int) -> float:
    """Laying a stack's top tile: the blocks that it adds, the site that it may be, and the tile that it uncovers."""
    weights, view = bot.weights, bot.outlook
    if view.covered:
        return -1.0
    top = top_tile(state, stack)
    value = weights.first_site * front_value(state, rules, bot, top)
    useful = new_useful = new = 0
    for colour in range(KEEPABLE):
        added = min(rules.tiles[top].back[colour], state.supply[colour])
        new += added
        if view.lacking[colour] == 0:
            value += weights.new_useless * added
            continue
        useful += state.bag[colour]
        new_useful += added
        needed = min(added, max(0, view.lacking[colour] - state.bag[colour]), view.to_find)
        value += weights.new_needed * needed + weights.new_spare * (added - needed)
        if colour == Block.REDSTONE:
            value += weights.new_redstone * added
    richer = (useful + new_useful) / max(1, view.bag + new) - useful / max(1, view.bag)
    value += weights.richer_bag * richer
    if view.to_find > 0:
        value += weights.dig + weights.dig_late * view.to_find / view.lacking[Block.REDSTONE]
    return value


@jit
def explore_value(state: State, rules: Rules, bot: Bot, stack: int) -> float:
    weights = bot.weights
    value = tile_value(state, rules, bot, stack)
    extra = state.players[state.to_move].powers[Power.EXTRA_TILES]
    if extra > 0:
        second = 0.0
        for other in range(STACKS):
            if other != stack and has_tiles(state, rules, other):
                second = max(second, tile_value(state, rules, bot, other))
        value += weights.extra_tile * second * extra
    return value + weights.explore + (weights.explore_last if state.actions_left == 1 else 0.0)


@jit
def haul_value(state: State, bot: Bot, site: int) -> float:
    """The mean worth of what a Collect keeps, over every draw of redstone, the site's material and the rest."""
    view = bot.outlook
    reds, matching = state.bag[Block.REDSTONE], state.bag[site]
    others, other_worth = 0, 0.0
    off_site = state.players[state.to_move].powers[Power.OFF_SITE_KEEPS]
    if off_site > 0:
        for material in range(MATERIALS):
            if material != site and wanted(view, material) > 0:
                others += state.bag[material]
                other_worth += state.bag[material] * view.worth[material]
        other_worth /= max(1, others)
    rest = view.bag - reds - matching - others
    most, most_matching, holding = wanted(view, Block.REDSTONE), wanted(view, site), cost_of_holding(state, bot)
    value = 0.0
    for red in range(min(reds, view.drawn) + 1):
        kept_red = min(red, most)
        for match in range(min(matching, view.drawn - red) + 1):
            kept = min(match, most_matching, most - kept_red)
            gain = kept_red * view.worth[Block.REDSTONE] + kept * view.worth[site] - holding
            draws = ways(reds, red) * ways(matching, match)
            left = view.drawn - red - match
            for other in range(min(others, left) + 1):
                extra = min(other, off_site, most - kept_red - kept) * other_worth
                value += draws * ways(others, other) * ways(rest, left - other) * max(0.0, gain + extra)
    return value / view.draws


@jit
def collect_value(state: State, bot: Bot, site: int) -> float:
    weights, view = bot.weights, bot.outlook
    risk = ways_above(view.bag, state.bag[Block.DARKNESS], view.drawn, state.darkness_shield) / view.draws
    loss = weights.mob
    if view.lacking[site] > 0:
        loss += weights.last_site / state.free_sites[site]
    return weights.collect + haul_value(state, bot, site) - risk * loss


@jit
def reward_value(state: State, bot: Bot) -> float:
    """The mean worth of the best block in a draw."""
    view = bot.outlook
    holding = cost_of_holding(state, bot)
    value = 0.0
    for colour in range(KEEPABLE):
        if wanted(view, colour) > 0 and view.worth[colour] > holding:
            no_better = view.bag
            for other in range(KEEPABLE):
                if wanted(view, other) > 0 and (view.worth[other], other) > (view.worth[colour], colour):
                    no_better -= state.bag[other]
            draws = ways(no_better, view.drawn) - ways(no_better - state.bag[colour], view.drawn)
            value += draws * (view.worth[colour] - holding)
    return value / view.draws


@jit
def rolls_value(state: State, rules: Rules, bot: Bot, site: int, mob: int, shield: int, rolls: int) -> float:
    """Rolling against a mob until it is beaten or `rolls` are made."""
    weights, view = bot.weights, bot.outlook
    bonus = state.players[state.to_move].powers[Power.FIGHT_BONUS]
    win, advances, retreats = fight_odds(rules, mob, bonus, shield, rolls)
    prize = reward_value(state, bot) + weights.reopen * site_value(state, bot, site)
    if not view.covered:
        prize += weights.clear
    return win * prize + retreats * view.retreat - advances * view.advance


@jit
def can_finish(player: Player, card: Card) -> bool:
    """Whether the player holds all that an unfinished card needs."""
    spaces = missing = 0
    for material in range(MATERIALS):
        spaces += card.open[material]
        missing += max(0, card.open[material] - player.held[material])
    return spaces > 0 and missing <= player.held[Block.REDSTONE]


@jit
def build_value(state: State, rules: Rules, bot: Bot) -> float:
    """Building pays with a full inventory, and when the team would otherwise wait for these blocks."""
    weights, view = bot.weights, bot.outlook
    if view.buildable == 0:
        return weights.spare_z
    value = weights.build + weights.build_each * view.buildable
    value += weights.build_full / (1 + view.room[Block.REDSTONE])
    if state.actions_left == 1:
        value += weights.build_last + view.delay + (weights.build_covered if view.covered else 0.0)
    if rules.building_pushback:
        for card in range(CARDS):
            if can_finish(state.players[state.to_move], state.cards[card]):
                value += weights.pushback * view.retreat / state.illagers
    return value
