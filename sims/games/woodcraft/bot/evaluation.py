"""The final score that a position promises, but for a part that is the same for all positions of a turn.

In the last turn it is the score itself, give or take the rounding of leftovers.
"""

from sims.core import NEVER, clear, jit
from sims.games.woodcraft.bot.goods import closeness, leaned, share
from sims.games.woodcraft.bot.memory import MOST_TOKENS, Bot, Plan, Position
from sims.games.woodcraft.constants import COLOURS, MATERIALS, SIX, TRACK_TILES, Craft, Gain, Measure, has
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.goods import colours_in, growing, members, up_to
from sims.games.woodcraft.state import State

LOW_CASH = 8
"""With fewer blueberries than this, some moves are out of reach."""
TILE_REACH = 4
"""Steps of reputation over which reaching a tile goes from unlikely to sure."""


@jit
def excess(amount: float, spread: float) -> float:
    """The part of an amount that is above 0, on average, if it may be off by up to `spread`."""
    within = min(2.0 * spread, max(0.0, amount + spread))
    return within * within / (4.0 * spread) + max(0.0, amount - spread)


@jit
def dice_value(position: Position, rules: Rules, bot: Bot, plan: Plan) -> float:
    """Dice and trees count by their pips, and by the colours that they offer to later orders and to empty pots."""
    weights, values, resources, stock = bot.weights, bot.values, position.resources, position.resources.stock
    held, trees, demand = colours_in(stock.kinds), growing(stock), bot.hand.demand
    total = values.die * stock.count + values.pip * stock.pips
    total += values.colours[colours_in(stock.kinds & ~plan.taken) | trees]
    for colour in range(COLOURS):
        total += values.trees[stock.trees[colour]]
    total += weights.pot_source * values.left * members(resources.pots & resources.sources)
    spare, pips = stock.count - plan.used_dice, stock.pips - plan.used_pips
    fading = weights.seed * members(resources.pots & held & ~trees)
    fading += weights.demand_die * demand[held | trees] + weights.demand_source * demand[resources.sources]
    fading -= weights.clutter * (spare * spare) + weights.glut * (pips * pips)
    return total + values.fade * (fading - weights.overflow * max(0, stock.count - rules.pile_limit))


@jit
def tokens_value(position: Position, bot: Bot) -> float:
    weights, values, stock = bot.weights, bot.values, position.resources.stock
    total = values.units[Gain.REUSE] * stock.reuse
    for material in range(MATERIALS):
        held = stock.materials[material]
        total += values.scrap * held + values.materials[material][min(held, MOST_TOKENS)]
    splices = 0
    for craft in range(Craft.SPLICE_1, Craft.GLUE):
        splices += stock.ready[craft]
    total += values.uses[Craft.SAW] * stock.ready[Craft.SAW] + values.uses[Craft.GLUE] * stock.ready[Craft.GLUE]
    total += values.uses[Craft.SPLICE_1] * splices
    if stock.owned[Craft.GLUE] and values.left:
        gluings = min(stock.materials[Gain.GLUE], stock.ready[Craft.GLUE] + stock.reuse + values.phases - 1)
        total += gluings * (
            weights.glue_with_tile + weights.glue_with_dice * min(2, members(stock.kinds & up_to(SIX // 2)))
        )
    cuts = stock.ready[Craft.SAW] + stock.reuse + stock.owned[Craft.CUT] + int(values.to_income == 0)
    return total + values.fade * weights.first_cut * min(1, cuts)


@jit
def lanterns_value(bot: Bot, count: int) -> float:
    return bot.values.lanterns[min(max(0, count), MOST_TOKENS)]


@jit
def cash_value(bot: Bot, plan: Plan, cash: int, coming: float, steps: int, price: int) -> float:
    """Blueberries for later turns, after 0 or 1 steps of marketing. Those that it cannot spend are worth little."""
    weights, values, short = bot.weights, bot.values, max(0, LOW_CASH - cash)
    total = values.units[Gain.BLUEBERRIES] * (cash + coming)
    total -= weights.surplus * excess(cash + coming - plan.outlay - values.spendable[steps], values.spread)
    total -= weights.shortage * max(0.0, weights.reserve * values.left + weights.reserve_planned * plan.outlay - cash)
    total -= (weights.poverty * values.fade + weights.poverty_early * values.left) * (short * short) * (1 / LOW_CASH**2)
    return total - weights.marketing_gap * values.late * max(0, price - cash)


@jit
def blueberries_value(position: Position, rules: Rules, bot: Bot, plan: Plan) -> tuple[float, float]:
    """The purse and its income, without marketing this turn and with it."""
    weights, values, last = bot.weights, bot.values, rules.marketing_count - 1
    space, income = min(position.marketing, last), position.counts[Measure.BLUEBERRY_INCOME]
    cash, price = position.resources.stock.blueberries, rules.marketing_prices[space]
    step = rules.marketing_vp[space] + position.contracts.marketing if cash >= price else NEVER
    if values.left == 0:
        return values.scrap * (cash + income), values.scrap * (cash + income - price) + step
    paid_now = int(values.to_income == 0)
    coming = plan.expected.blueberries + bot.hand.expected.blueberries
    coming += weights.blueberry_income * (income * (values.phases - 1 - paid_now))
    cash += paid_now * income
    if step > NEVER:
        step += values.leaning * (weights.marketing + weights.marketing_early * values.left)
        if space < last:
            step += weights.marketing_track * values.fade
        step += cash_value(bot, plan, cash - price, coming, 1, rules.marketing_prices[min(space + 1, last)])
    return values.scrap * income + cash_value(bot, plan, cash, coming, 0, price), values.scrap * income + step


@jit
def income_value(position: Position, rules: Rules, bot: Bot) -> float:
    """The hazelnut track, and the marks ahead on both."""
    weights, values, steps = bot.weights, bot.values, position.counts[Measure.HAZELNUT_INCOME]
    total = leaned(values, weights.hazelnut_income) * values.phases * steps
    if values.left == 0:
        return total
    total += values.left * weights.hazelnut_income_early * steps
    total += values.left * weights.blueberry_income_early * position.counts[Measure.BLUEBERRY_INCOME]
    total -= excess(steps + weights.hazelnut_pace * values.left - 2 * rules.income_track, 1.0 + 0.3 * values.left)
    for index in range(rules.mark_count):
        mark = rules.marks[index]
        distance = mark.step - position.counts[Measure.BLUEBERRY_INCOME + mark.track]
        reach = (weights.hazelnut_reach if mark.track else weights.blueberry_reach) * values.left
        if distance > 0:
            total += weights.mark * values.marks[index] * closeness(reach, distance)
    return total


@jit
def reputation_value(position: Position, rules: Rules, bot: Bot, steps: float, orders: float) -> float:
    """The final score for orders, and the tiles ahead, given where the orders that it has will take it."""
    weights, values, top = bot.weights, bot.values, rules.reputation_top
    later = max(0, values.left - 1)
    steps, orders = steps + weights.reputation_pace * later, orders + weights.order_pace * later
    final = min(float(top), max(0.0, steps))
    space = min(top - 1, int(final))
    each = rules.reputation_vp[space] + (final - space) * (rules.reputation_vp[space + 1] - rules.reputation_vp[space])
    each += weights.reputation_blur * values.fade * (rules.reputation_vp[top] * final / top - each)
    total = leaned(values, weights.reputation) * each * orders + rules.overflow_vp * max(0.0, steps - top)
    for tile in range(TRACK_TILES if values.left else 0):
        if not has(position.reached, tile):
            total += values.tiles[tile] * share(0.5 + (steps - rules.tile_spaces[tile]) * (1 / TILE_REACH))
    return total + weights.reputation_early * values.left * position.counts[Measure.REPUTATION]


@jit
def contract_value(position: Position, state: State, rules: Rules, bot: Bot, slot: int, more: int) -> float:
    """The points that a contract is likely to give in the end, if it counted this many more than now."""
    contract = rules.contracts[state.contracts.display[slot]]
    points = min(contract.cap, contract.vp * (position.counts[contract.measure] + more))
    return points + bot.values.growths[slot] * max(0.0, bot.values.ceilings[slot] - points)


@jit
def value_claims(position: Position, state: State, rules: Rules, bot: Bot) -> None:
    """Bring `position.contracts` up to date."""
    contracts, position.recounted = position.contracts, 0
    clear(contracts)
    for slot in range(state.contracts.shown):
        points = contract_value(position, state, rules, bot, slot, 0)
        if has(position.claimed, slot):
            contracts.claimed += points
            marketing = rules.contracts[state.contracts.display[slot]].measure == Measure.MARKETING
            if marketing and position.marketing < rules.marketing_count:
                contracts.marketing += contract_value(position, state, rules, bot, slot, 1) - points
        elif has(position.unclaimed, slot):
            contracts.second = max(contracts.second, min(contracts.best, points - bot.values.alternative))
            contracts.best = max(contracts.best, points - bot.values.alternative)


@jit
def contracts_value(position: Position, state: State, rules: Rules, bot: Bot, claims: float) -> float:
    """Those claimed, and those open to the hazelnut orders that it expects to complete."""
    weights, contracts = bot.weights, position.contracts
    if position.recounted & bot.values.measures and (position.claimed or claims > 0.0):
        value_claims(position, state, rules, bot)
    kept = weights.contract_pull - weights.contract_race * (bot.values.left if state.player_count > 1 else 0)
    total = contracts.claimed + min(1.0, claims) * kept * contracts.best
    return total + claims * weights.contract_next * contracts.second


@jit
def evaluate(position: Position, state: State, rules: Rules, bot: Bot, plan: Plan) -> tuple[float, float]:
    """What a position promises without marketing this turn, and with it."""
    goals, hand, counts = plan.expected, bot.hand.expected, position.counts
    total = contracts_value(position, state, rules, bot, goals.claims + hand.claims)
    total += position.points + position.later_value + position.attic + goals.points + hand.points
    total += dice_value(position, rules, bot, plan) + tokens_value(position, bot) + position.income
    steps = counts[Measure.REPUTATION] + goals.steps + hand.steps
    orders = counts[Measure.ORDERS] + goals.orders + hand.orders
    total += reputation_value(position, rules, bot, steps, orders)
    lanterns, over = lanterns_value(bot, position.lanterns), position.lanterns - rules.extra_action_lanterns
    if position.extra and over >= 0:
        lanterns = max(lanterns, lanterns_value(bot, over) + bot.values.extra_action)
    without, with_marketing = blueberries_value(position, rules, bot, plan)
    return total + lanterns + without, total + lanterns + with_marketing
