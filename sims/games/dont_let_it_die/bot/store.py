"""What wood, food and other tokens are worth now, by how soon they will be needed."""

import math

from sims.core import NEVER, NOBODY, Array, floats, ints, jit, mix
from sims.games.dont_let_it_die.bot.health import (
    expected_morning_damage,
    hp_value,
    price_health,
    revival_value,
    worst_hindrance,
)
from sims.games.dont_let_it_die.bot.memory import HORIZON, WOODS, Bot
from sims.games.dont_let_it_die.bot.odds import estimate_horizon, materials, slack_factor, smooth_step
from sims.games.dont_let_it_die.constants import COOKED, SEATS, TOKENS, Action, Effect, Status, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.effects import provider, terms
from sims.games.dont_let_it_die.rules.food import in_diet
from sims.games.dont_let_it_die.rules.store import room
from sims.games.dont_let_it_die.rules.turn import berry_price, revival_price, tradable, trade_price
from sims.games.dont_let_it_die.state import State

_WOOD_COUNTS = WOODS + 1


@jit
def revival_portions(state: State, rules: Rules, bot: Bot, token: int) -> int:
    """How many of a cooked food would revive somebody; 0 if it cannot, or nobody is down."""
    if bot.prices.revival == 0 or token == Token.COOKED_EGG:
        return 0
    if token == Token.COOKED_MEAT:
        return revival_price(state, rules, bot.prices.seat)
    healer = provider(state, rules, Effect.BERRY_REVIVAL, NOBODY)
    return 0 if healer == NOBODY else berry_price(state, rules, healer)


@jit
def _price_food(state: State, rules: Rules, bot: Bot, spare: float) -> None:
    """To gain it, by what an HP is worth to the eaters; to give it up, by what one is worth to the others."""
    weights, plan, prices = bot.weights, bot.plan, bot.prices
    power, needs = state.tribe[prices.seat].power, floats(SEATS)
    foods = COOKED if state.limits[Token.EGG] > 0 else Token.EGG - Token.BERRY
    relief = prices.revival = 0.0
    for food in range(foods):
        raw, cooked = Token.BERRY + food, Token.COOKED_BERRY + food
        relief += state.store[cooked] * plan.heals[cooked]
        relief += state.store[raw] * plan.heals[cooked if power[Effect.COOK_BERRY + food] > 0 else raw]
    for seat in range(SEATS):
        who = state.tribe[seat]
        damage = expected_morning_damage(who, rules, bot)
        if who.status == Status.DOWN:
            prices.revival = max(prices.revival, revival_value(who, rules, bot))
        else:
            point = who.hp + 1.25 + max(0.0, weights.stock * relief / SEATS)
            needs[seat] = hp_value(who, bot, damage, point) * (1 + who.power[Effect.DOUBLE_FOOD])
            needs[seat] *= weights.too_late if plan.acted >> seat & 1 and who.hp <= damage else 1.0
    for food in range(foods):
        raw, cooked = Token.BERRY + food, Token.COOKED_BERRY + food
        most = others = mean = 0.0
        for seat in range(SEATS):
            need = needs[seat] if in_diet(state.tribe[seat], raw) else 0.0
            most, mean = max(most, need), mean + need
            others = max(others, need if seat != prices.seat else 0.0)
        mean /= max(1, SEATS - prices.down)
        demand = mean + weights.neediest * (most - mean)
        demand *= weights.berries if raw == Token.BERRY else weights.food
        heals = plan.heals[cooked] + power[Effect.FOOD_HP] / max(1, rules.foods[cooked].portion)
        portions = revival_portions(state, rules, bot, cooked)
        least = prices.revival / portions if portions > 0 else 0.0
        kept, work = weights.hoard * others, weights.cook * plan.stamina * rules.costs[Action.COOK]
        prices.gain[cooked], prices.keep[cooked] = max(least, demand * heals), max(least, kept * heals)
        prices.gain[raw] = max(spare, demand * plan.heals[raw], (prices.gain[cooked] - work) * plan.cooking[food])
        prices.keep[raw] = max(spare, kept * plan.heals[raw], (prices.keep[cooked] - work) * plan.cooking[food])


@jit
def _burn(state: State, rules: Rules, morning: int) -> int:
    """The wood that a coming morning will take, after Tinder."""
    who, burn = state.tribe[0], rules.burns[state.day + morning]
    if who.power[Effect.TINDER] == 0:
        return burn
    lasts = state.limits[Token.FIBER] >= terms(who, rules, Effect.TINDER).price * (morning + 1)
    return max(0, burn - (who.power[Effect.TINDER] if lasts else 0))


@jit
def _price_later_wood(state: State, rules: Rules, bot: Bot, stock: int, values: Array[float]) -> None:
    """The value of the tribe's last wood and of each further one, by the later morning that will burn it."""
    weights, prices = bot.weights, bot.prices
    morning, need, value = 0, prices.fire_need, weights.wood * slack_factor(bot, weights.slack_wood)
    for more in range(WOODS + 1):
        while stock + more > need and morning < HORIZON - 1 and prices.odds[morning] > 0:
            morning += 1
            need, value = need + _burn(state, rules, morning), value * weights.wood_decay
        if morning > 0 and stock + more <= need:
            values[more] = value * (1 + weights.heavy * (need - stock - more)) * prices.odds[morning]
        if stock + more == prices.fire_need + 1:
            values[more] += bot.plan.rain * weights.game * prices.odds[0] * weights.spare_wood


@jit
def _hazard(state: State, rules: Rules, bot: Bot, tokens: int) -> float:
    """What one more wood is worth for raising the chance that the fire lasts the night."""
    weights, prices, who = bot.weights, bot.prices, state.tribe[bot.prices.seat]
    if prices.short == 0:
        return 0.0
    stamina, cost = who.stamina + bot.plan.later, max(1, rules.costs[Action.TRADE])
    trades = who.power[Effect.NO_ACTION + Action.TRADE] == 0
    bought = min(tradable(state, rules) / tokens, stamina / cost) if trades else 0.0
    left = max(0.0, stamina - cost * bought)
    doubt = 0.15 + abs(weights.doubt) * math.sqrt(left)
    margin = (bought + weights.supply * left - prices.short) / doubt
    return min(weights.panic, weights.alarm * (1 - smooth_step(margin)) / doubt)


@jit
def watch_fire(state: State, rules: Rules, bot: Bot) -> None:
    """What tonight's fire needs and lacks. It lacks nothing if a win today is all but sure."""
    prices = bot.prices
    prices.fire_need = _burn(state, rules, 0) + 1 if state.day < rules.last_day else 0
    matters = prices.odds[0] * bot.weights.caution > 0.3
    prices.short = max(0, prices.fire_need - state.fire - state.store[Token.WOOD]) if matters else 0


@jit
def _price_wood(state: State, rules: Rules, bot: Bot) -> float:
    """Gives the value of a spare token. While the fire is short, every token is also a part of a wood."""
    weights, prices = bot.weights, bot.prices
    care = min(1.0, prices.odds[0] * weights.caution)
    stock, tokens = state.fire + state.store[Token.WOOD], trade_price(state, rules, prices.seat)
    pressure = max(1, prices.short) / (max(1, prices.short) + max(0.0, weights.trust) * bot.plan.later)
    hazard = care * _hazard(state, rules, bot, tokens)
    tonight = care * (weights.wood + pressure * max(0.0, weights.bought * tokens - weights.wood)) + hazard
    values = floats(_WOOD_COUNTS)
    _price_later_wood(state, rules, bot, stock, values)
    # The last of many tokens buys a later wood than the first. With no days left, it is only good for FKP now.
    nth = max(1, min(WOODS, 1 + int(weights.glut * materials(state) / tokens)))
    bought = values[nth] if stock + nth > prices.fire_need else care * weights.wood
    spare = weights.junk * max(weights.resale * prices.odds[0], bought, 0.1) / tokens
    prices.woods[0] = 0.0
    for more in range(1, WOODS + 1):
        value = values[more] if stock + more > prices.fire_need else tonight
        prices.woods[more] = prices.woods[more - 1] + max(spare, value)
    trades = state.tribe[prices.seat].power[Effect.NO_ACTION + Action.TRADE] == 0
    scrape = weights.scrape * hazard / tokens if trades else 0.0
    for token in range(TOKENS):
        prices.gain[token] = prices.keep[token] = spare + scrape
    prices.gain[Token.FKP] = prices.keep[Token.FKP] = 1 + bot.plan.haste + (scrape if rules.givable[Token.FKP] else 0.0)
    prices.keep[Token.WOOD] = max(spare, values[0] if stock > prices.fire_need else tonight)
    return spare + scrape


@jit
def update_prices(state: State, rules: Rules, bot: Bot) -> None:
    """Within a turn, they stand until HP, wood, food or discoveries change, or the end is near."""
    prices = bot.prices
    who = state.tribe[prices.seat]
    stock = (state.unlocked * 4 + int(who.used[Effect.ARMOR])) * 16 + (who.stamina if prices.short > 0 else 0)
    for seat in range(SEATS):
        stock = stock * 16 + state.tribe[seat].hp
    held = state.fire + state.store[Token.WOOD]
    for token in range(Token.HERB, Token.COOKED_EGG + 1):
        held = held * 128 + state.store[token]
    if prices.key == bot.plan.key and prices.stock == mix(stock, held) and not 0 < prices.odds[0] < 1:
        return
    prices.key, prices.stock, prices.evaluated = bot.plan.key, mix(stock, held), 0
    estimate_horizon(state, rules, bot, bot.plan.detour)
    watch_fire(state, rules, bot)
    spare = _price_wood(state, rules, bot)
    price_health(state, rules, bot)
    _price_food(state, rules, bot, spare)
    for token in range(Token.YELLOW_GEM, Token.PURPLE_GEM + 1):
        prices.gain[token] = prices.keep[token] = spare * rules.trade_tokens * rules.gem_tokens
    prices.gain[Token.STEW] = prices.keep[Token.STEW] = 0.0
    herb = spare
    for other in range(SEATS):
        if state.tribe[other].physical > 0:
            herb = max(herb, 0.6 * worst_hindrance(state, rules, bot, other) / (1 + state.store[Token.HERB]))
        if state.tribe[other].power[Effect.BONES_AS_FKP] > 0:
            prices.gain[Token.BONE] = prices.keep[Token.BONE] = prices.gain[Token.FKP]
    prices.gain[Token.HERB] = prices.keep[Token.HERB] = herb


@jit
def gain_value(state: State, bot: Bot, token: int, count: int) -> float:
    count = max(0, min(count, room(state, token)))
    value = bot.prices.woods[min(count, WOODS)] if token == Token.WOOD else count * bot.prices.gain[token]
    value += bot.plan.last[token] if state.store[token] == 0 and count > 0 else 0.0
    return value + bot.plan.premium * max(0, min(count, bot.plan.wanted[token] - state.store[token]))


@jit
def loss_cost(bot: Bot, token: int, held: int) -> float:
    """Of giving up one token, of `held`."""
    plan = bot.plan
    wanted = held <= bot.plan.wanted[token]
    return bot.prices.keep[token] + (plan.premium if wanted else 0.0) + (plan.last[token] if held == 1 else 0.0)


@jit
def payment_cost(state: State, rules: Rules, bot: Bot, count: int, wanted: int) -> float:
    """Of the cheapest tokens that a trade for `wanted` could be paid with."""
    tokens, held, kinds, cost = ints(TOKENS), ints(TOKENS), 0, 0.0
    for token in range(TOKENS):
        tokens[kinds], held[kinds] = token, state.store[token]
        kinds += int((state.store[token] * rules.givable[token] > 0) & (token != wanted))
    for _ in range(count):
        cheapest, least = 0, -NEVER
        for kind in range(kinds):
            price = loss_cost(bot, tokens[kind], held[kind]) - (NEVER if held[kind] <= 0 else 0.0)
            cheapest, least = kind if price < least else cheapest, min(price, least)
        held[cheapest] -= 1
        cost += least
    return cost


@jit
def stamina_cost(state: State, rules: Rules, bot: Bot, stamina: int, spent: int) -> float:
    """Of paying `spent` of `stamina` in passing: at least what the Investigates that it would have paid for earn."""
    cost = max(1, rules.costs[Action.INVESTIGATE])
    rolls = stamina // cost - (stamina - spent) // cost
    return max(spent * bot.plan.stamina, bot.weights.forgone * rolls * bot.plan.roll * bot.prices.gain[Token.FKP])
