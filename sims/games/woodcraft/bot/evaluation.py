"""What a position promises, but for a part that is the same for all positions of a turn."""

from sims.core import NEVER, jit
from sims.games.woodcraft.bot.goods import LOW_CASH
from sims.games.woodcraft.bot.memory import Bot, Plan, Resources
from sims.games.woodcraft.constants import COLOURS, MATERIALS, Craft, Gain
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.goods import colours_in, growing, members
from sims.games.woodcraft.state import Stock

USEFUL_MATERIALS = 2


@jit
def dice_value(resources: Resources, rules: Rules, bot: Bot, plan: Plan) -> float:
    """Dice and trees count by their pips, and by the colours that they offer to later orders and to empty pots."""
    weights, values, stock = bot.weights, bot.values, resources.stock
    held, trees, spare = colours_in(stock.kinds), growing(stock), stock.kinds & ~plan.taken
    total = values.die * stock.count + values.pip * stock.pips + values.colours[colours_in(spare) | trees]
    for colour in range(COLOURS):
        total += values.trees[stock.trees[colour]]
    pips = stock.pips - plan.used_pips
    fading = weights.seed * members(resources.pots & held & ~trees) + weights.demand_exact * members(
        spare & values.wished
    )
    fading += (
        weights.demand_die * values.demand[held | trees] + weights.demand_source * values.demand[resources.sources]
    )
    fading -= weights.glut * (pips * pips)
    return total + values.fade * (fading - weights.overflow * max(0, stock.count - rules.pile_limit))


@jit
def material_value(bot: Bot, material: int, held: int) -> float:
    values, spare = bot.values, max(0, held - USEFUL_MATERIALS)
    useful = held - spare + bot.weights.spare_material * min(spare, USEFUL_MATERIALS)
    total = values.scrap * held + useful * (values.prices.each[material] - values.scrap)
    return total + values.fade * bot.weights.first_material * min(1, held)


@jit
def tokens_value(stock: Stock, bot: Bot) -> float:
    weights, values = bot.weights, bot.values
    total = values.prices.each[Gain.REUSE] * stock.reuse
    for material in range(MATERIALS):
        total += material_value(bot, material, stock.materials[material])
    splices = 0
    for craft in range(Craft.SPLICE_1, Craft.GLUE):
        splices += stock.ready[craft]
    total += values.uses[Craft.SAW] * stock.ready[Craft.SAW] + values.uses[Craft.GLUE] * stock.ready[Craft.GLUE]
    total += values.uses[Craft.SPLICE_1] * splices
    if stock.owned[Craft.GLUE] and values.left:
        gluings = min(stock.materials[Gain.GLUE], stock.ready[Craft.GLUE] + stock.reuse + values.phases - 1)
        total += gluings * weights.glue_with_tile
    return total


@jit
def cash_value(bot: Bot, plan: Plan, cash: int, steps: int) -> float:
    """Blueberries for later turns, after 0 or 1 steps of marketing. Those that it cannot spend are worth little."""
    weights, values = bot.weights, bot.values
    if values.left == 0:
        return values.scrap * cash
    cash += values.payout
    short, spread = max(0, LOW_CASH - cash), values.spread
    over = cash + plan.blueberries - plan.outlay - values.spendable[steps]
    doubtful = min(2.0 * spread, max(0.0, over + spread))
    surplus = doubtful * doubtful / (4.0 * spread) + max(0.0, over - spread)
    total = values.blueberry * (cash + plan.blueberries) - weights.surplus * surplus - values.poverty * (short * short)
    total -= weights.shortage * max(0.0, weights.reserve_planned * plan.outlay - cash)
    return total - weights.marketing_gap * values.late * max(0, values.marketing_prices[steps] - cash)


@jit
def marketing_value(bot: Bot, plan: Plan, cash: int) -> float:
    """The purse and the points, if the turn ends with marketing."""
    rest = cash - bot.values.marketing_prices[0]
    return bot.values.marketing + cash_value(bot, plan, rest, 1) if rest >= 0 else NEVER


@jit
def purse_value(bot: Bot, plan: Plan, cash: int) -> float:
    return max(cash_value(bot, plan, cash, 0), marketing_value(bot, plan, cash))


@jit
def holdings_value(resources: Resources, rules: Rules, bot: Bot, plan: Plan) -> float:
    """Its goods, and what its plan makes of its orders."""
    goods = dice_value(resources, rules, bot, plan) + tokens_value(resources.stock, bot)
    return goods + purse_value(bot, plan, resources.stock.blueberries) + plan.points
