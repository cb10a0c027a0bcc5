"""Quick guesses at what goods and orders would gain now, from what the plan lacks and without planning again."""

from sims.core import jit, overwrite
from sims.games.woodcraft.bot.evaluation import material_value, purse_value
from sims.games.woodcraft.bot.goods import lanterns_value, reward_value
from sims.games.woodcraft.bot.memory import Bot
from sims.games.woodcraft.constants import COLOURS, MATERIALS, Craft, Gain, Step, colour_of, die_of, has, pips_of
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.goods import colours_in, growing, members
from sims.games.woodcraft.state import State

GAINED, SPENT = 3, 5
"""It prices a blueberry by what so many more would gain, and so many fewer would cost."""


@jit
def die_gain(bot: Bot, die: int, needs: int) -> float:
    """Of one more die, if the plan has to buy those in the mask `needs`."""
    weights, values, stock, colour = bot.weights, bot.values, bot.position.resources.stock, colour_of(die)
    new = 1 << colour & ~(colours_in(stock.kinds & ~bot.plan.taken) | growing(stock))
    alike = needs & 255 << 8 * colour
    part = 1.0 if has(alike, die) else weights.guess_larger if alike & (1 << die) - 1 else weights.guess_smaller
    gain = (
        values.die
        + values.pip * pips_of(die)
        + values.colours[new]
        + weights.guess_exact * int(has(bot.plan.lacking, die))
    )
    return gain + (part * bot.need if alike else 0.0)


@jit
def die_loss(bot: Bot, die: int) -> float:
    """Of giving up a die of the pile, or a tree."""
    values = bot.values
    if bot.position.resources.stock.dice[die] == 0:
        return values.trees[pips_of(die)]
    return values.die + values.pip * pips_of(die) + bot.weights.guess_taken * int(has(bot.plan.taken, die))


@jit
def order_gain(rules: Rules, bot: Bot, order: int) -> float:
    """Of taking an order: by the dice that it holds as they are, could cut from others, or has growing."""
    weights, values, stock, card = bot.weights, bot.values, bot.position.resources.stock, rules.orders[order]
    lack, spare = 0.0, stock.kinds & ~bot.plan.taken
    for need in range(card.count):
        die = card.dice[need]
        part = weights.guess_grown if stock.trees[colour_of(die)] else 1.0
        part = weights.guess_cut if spare & 255 << 8 * colour_of(die) & -1 << die else part
        lack += 0.0 if has(spare, die) else part
        spare &= ~(1 << die)
    reward = reward_value(values.prices, card.reward) + reward_value(values.prices, rules.rows[card.row]) + values.order
    cost = values.pip * card.price * weights.guess_price + weights.guess_busy * bot.plan.missing
    return weights.guess_order * reward - cost - lack * (weights.guess_lack + weights.guess_late / (1 + values.left))


@jit
def set_prices(state: State, rules: Rules, bot: Bot) -> None:
    """The prices of rewards that it gets now."""
    prices, plan, stock, player = bot.prices, bot.plan, bot.position.resources.stock, state.players[state.to_move]
    overwrite(prices, bot.values.prices)
    bot.need = bot.weights.guess_need * plan.slack / max(1, members(plan.dice_to_buy) + members(plan.materials_to_buy))
    purse, spent = purse_value(bot, plan, stock.blueberries), min(SPENT, stock.blueberries)
    prices.each[Gain.BLUEBERRIES] = (purse_value(bot, plan, stock.blueberries + GAINED) - purse) / GAINED
    bot.spending = (purse - purse_value(bot, plan, stock.blueberries - spent)) / max(1, spent)
    extra = not state.turn.extra_used and state.step <= Step.PICKING
    held = lanterns_value(rules, bot, player.lanterns, extra)
    prices.each[Gain.LANTERN] = lanterns_value(rules, bot, player.lanterns + 1, extra) - held
    best = 0.0
    for material in range(MATERIALS):
        count = stock.materials[material]
        first = material_value(bot, material, count + 1) - material_value(bot, material, count)
        first += bot.weights.guess_material * bot.need * int(has(plan.materials_to_buy, material))
        first += bot.weights.guess_glue * int(material == Gain.GLUE and count == 0 and stock.owned[Craft.GLUE] > 0)
        prices.each[material] = min(first, prices.each[material] * (bot.weights.spare_material if count else 1.0))
        prices.lump[material], best = first - prices.each[material], max(best, first)
    prices.lump[Gain.ANY_MATERIAL] = best - prices.each[Gain.ANY_MATERIAL]
    for colour in range(COLOURS):
        kind = Gain.GREEN - 1 + (1 << colour)
        prices.lump[kind] = die_gain(bot, die_of(colour, 1), plan.dice_to_buy) - prices.each[kind]
