"""What goods and rewards are worth to a seat this turn, given the turns that it has left."""

from sims.core import NEVER, jit
from sims.games.woodcraft.bot.memory import Bot, Prices, Values
from sims.games.woodcraft.bot.weights import Weights
from sims.games.woodcraft.constants import (
    ACTION_TILES,
    COLOURS,
    CRAFTS,
    MARKET,
    SIX,
    Craft,
    Gain,
    Measure,
    Mechanic,
    Track,
    WheelAction,
    die_of,
    has,
    pips_of,
)
from sims.games.woodcraft.params import Reward, Rules
from sims.games.woodcraft.state import Player, State

LOW_CASH = 8
"""With fewer blueberries than this, some moves are out of reach."""
EAGER = 1000.0
"""Its liking for an action that it is told always to take."""


@jit
def entry_value(prices: Prices, kind: int, amount: int) -> float:
    return prices.lump[kind] + prices.each[kind] * amount


@jit
def reward_value(prices: Prices, reward: Reward) -> float:
    total = 0.0
    for index in range(reward.count):
        total += entry_value(prices, reward.kinds[index], reward.amounts[index])
    return total


@jit
def leaned(values: Values, factor: float) -> float:
    """A factor that fades to 1."""
    return 1.0 + values.fade * (factor - 1.0)


@jit
def share(number: float) -> float:
    return min(1.0, max(0.0, number))


@jit
def price_of(values: Values, rules: Rules, die: int) -> int:
    return max(0, rules.buy_prices[die] - values.dice_discount - values.six_discount * int(pips_of(die) == SIX))


@jit
def lanterns_value(rules: Rules, bot: Bot, count: int, extra: bool) -> float:
    """With `extra`, they could still buy an extra action in this turn."""
    weights, values, price = bot.weights, bot.values, rules.extra_action_lanterns
    each = weights.lantern + weights.lantern_early * values.left + weights.lantern_late * values.late
    usable = min(count, values.left * (price + 1))
    total = each * usable + (weights.lantern_first + weights.lantern_first_early * values.left) * int(usable >= 1)
    total += weights.lantern_third * int(usable >= max(1, price))
    return total + (weights.extra_action_last if extra and values.left == 0 and count >= price else 0.0)


@jit
def value_time(state: State, rules: Rules, weights: Weights, values: Values) -> None:
    left = values.left = rules.rounds - values.round_number
    values.to_income = rules.income_rounds[state.incomes] - values.round_number
    values.phases = rules.income_count - state.incomes
    if left:
        values.fade, values.late = left / (left + abs(weights.fade_turns)), 1.0 / left
    values.action = weights.action + weights.action_early * left
    values.scrap = 1.0 / rules.leftover_divisor


@jit
def value_dice(state: State, player: Player, rules: Rules, weights: Weights, values: Values) -> None:
    fade, left = values.fade, values.left
    values.die = weights.die * fade + weights.die_late * values.late
    values.pip = values.scrap + weights.pip * fade + weights.pip_early * left
    for pips in range(1, SIX + 1):
        growth = min(SIX - pips, rules.growth * left)
        values.trees[pips] = values.die + values.pip * (pips + weights.tree_growth * growth) + weights.tree * fade
    for kind in range(Gain.GREEN, Gain.ANY_DIE):
        values.prices.lump[kind], values.prices.each[kind] = values.die, values.pip
    values.prices.lump[Gain.ANY_DIE] = values.die + SIX * values.pip
    for colour in range(COLOURS):
        each, needed = fade * (weights.colour + weights.surcharge * (rules.buy_prices[die_of(colour, 1)] - 1)), 0
        for index in range(player.hand.count):
            needed += rules.orders[player.hand.cards[index]].colours[colour]
            values.wished |= rules.orders[player.hand.cards[index]].kinds
        for others in range(1 << colour):
            values.colours[others + (1 << colour)] = values.colours[others] + each
            values.demand[others + (1 << colour)] = values.demand[others] + needed
    for slot in range(MARKET):
        values.offered |= 1 << state.market[slot]
    values.dice_discount, values.six_discount = player.dice_discount, player.six_discount


@jit
def value_tokens(weights: Weights, values: Values) -> None:
    """A tile costs less to use the nearer it is to recovering anyway."""
    each, fade, scrap = values.prices.each, values.fade, values.scrap
    each[Gain.GLUE] = scrap + fade * weights.glue
    each[Gain.SCRAPWOOD], each[Gain.BLADE] = scrap + fade * weights.scrapwood, scrap + fade * weights.blade
    each[Gain.ANY_MATERIAL] = max(each[Gain.GLUE], each[Gain.SCRAPWOOD], each[Gain.BLADE])
    each[Gain.VP], each[Gain.REUSE] = 1.0, weights.reuse * fade
    each[Gain.LANTERN] = fade * (weights.lantern + weights.lantern_first + weights.lantern_early * values.left)
    scarcity = fade * min(1.0, values.to_income / 2)
    for craft in range(CRAFTS):
        values.uses[craft] = scarcity * weights.splice_use if craft < Craft.ADJUST else 0.0
    values.uses[Craft.SAW], values.uses[Craft.GLUE] = scarcity * weights.saw_use, scarcity * weights.glue_use


@jit
def value_blueberries(player: Player, rules: Rules, bot: Bot) -> None:
    """Those beyond what marketing can take in the turns left are worth less."""
    weights, values, last = bot.weights, bot.values, rules.marketing_count - 1
    left, income, space = values.left, player.income[Track.BLUEBERRY], min(player.marketing, last)
    values.marketing_prices[0] = rules.marketing_prices[space]
    values.marketing_prices[1] = rules.marketing_prices[min(space + 1, last)]
    values.marketing = rules.marketing_vp[space] + values.counts[Measure.MARKETING]
    values.marketing += values.fade * (weights.marketing + weights.marketing_track * int(space < last))
    if has(bot.never, Mechanic.MARKETING):
        values.marketing = NEVER
    if left == 0:
        values.prices.each[Gain.BLUEBERRIES] = weights.blueberry_last
        return
    values.payout = income * int(values.to_income == 0)
    spendable = values.payout - income * (values.phases - 1) - weights.inflow * left
    for turn in range(left):
        spendable += rules.marketing_prices[min(space + turn, last)]
    values.spendable[0] = spendable
    values.spendable[1] = spendable - rules.marketing_prices[space] + rules.marketing_prices[min(space + left, last)]
    values.spread = 0.5 + abs(weights.surplus_spread)
    values.poverty = weights.poverty_early * left / (LOW_CASH * LOW_CASH)
    values.blueberry = weights.blueberry + weights.blueberry_early * left + weights.blueberry_late * values.late
    surplus = share(0.5 + 0.5 * (player.stock.blueberries + values.payout - spendable) / values.spread)
    values.prices.each[Gain.BLUEBERRIES] = values.blueberry - weights.surplus * surplus


@jit
def value_actions(bot: Bot) -> None:
    weights, likes, left = bot.weights, bot.values.likes, bot.values.left
    likes[WheelAction.LUMBER], likes[WheelAction.MATERIALS] = weights.like_lumber, weights.like_materials
    likes[WheelAction.EXCHANGE] = weights.like_exchange + weights.like_exchange_early * left
    likes[WheelAction.IMPROVE] = weights.like_improve + weights.like_improve_early * left
    likes[WheelAction.ORDERS] = weights.like_orders + weights.like_orders_early * left
    likes[WheelAction.HELPER] = weights.like_helper + weights.like_helper_early * left
    likes[WheelAction.PRODUCE] = weights.like_produce
    for action in range(ACTION_TILES):
        likes[action] = EAGER if has(bot.always, action) else likes[action] * bot.values.fade
