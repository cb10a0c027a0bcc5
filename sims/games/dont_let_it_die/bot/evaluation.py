"""What HP, wood, food and other tokens are worth now, by how soon they will be needed."""

import math

from sims.core import NEVER, NOBODY, NOTHING, Array, floats, ints, jit
from sims.games.dont_let_it_die.bot.effects import amount_of, daily_value, hp_per_token
from sims.games.dont_let_it_die.bot.memory import HORIZON, WOODS, Bot
from sims.games.dont_let_it_die.bot.odds import estimate_horizon, materials, slack_factor, smooth_step
from sims.games.dont_let_it_die.constants import (
    COOKED,
    HINDRANCES_AT,
    MAX_STAT,
    NIGHTS_AT,
    SEATS,
    TOKENS,
    Action,
    Effect,
    Status,
    Step,
    Token,
)
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.effects import provider, terms
from sims.games.dont_let_it_die.rules.food import in_diet
from sims.games.dont_let_it_die.rules.store import room
from sims.games.dont_let_it_die.rules.turn import berry_price, revival_price, trade_price
from sims.games.dont_let_it_die.state import Member, State

_WOOD_COUNTS = WOODS + 1


@jit
def _note_last_night(state: State, rules: Rules, bot: Bot) -> None:
    """Last night's card is in force during the turns, but it will have lapsed by the next morning."""
    prices = bot.prices
    prices.lapsing_damage = prices.lapsing_immunity = 0
    if state.night != NOTHING and state.agenda[0].step == Step.TURN:
        perk = rules.perks[NIGHTS_AT + state.night]
        prices.lapsing_damage = amount_of(perk, Effect.MORNING_DAMAGE)
        prices.lapsing_immunity = amount_of(perk, Effect.NO_MORNING_DAMAGE)


@jit
def expected_morning_damage(who: Member, rules: Rules, bot: Bot) -> int:
    power = who.power
    if power[Effect.NO_MORNING_DAMAGE] > bot.prices.lapsing_immunity:
        return 0
    shelter = rules.morning_damage if rules.full_shelter and power[Effect.SHELTER] > 0 else power[Effect.SHELTER]
    return max(0, rules.morning_damage + power[Effect.MORNING_DAMAGE] - bot.prices.lapsing_damage - shelter)


@jit
def hp_value(who: Member, rules: Rules, bot: Bot, point: float) -> float:
    """The value of a character's first, second, ... HP."""
    weights, prices = bot.weights, bot.prices
    damage = expected_morning_damage(who, rules, bot)
    if point <= damage:
        return prices.needed[0] + weights.brink * prices.safety[0] * who.max_stamina
    mornings = min(HORIZON - 1.001, max(0.0, point - damage - 1) / max(0.7, damage + weights.wear))
    first = int(mornings)
    early = prices.needed[first] + prices.safety[first] * who.max_stamina
    late = prices.needed[first + 1] + prices.safety[first + 1] * who.max_stamina
    return early + (late - early) * (mornings - first)


@jit
def hp_change_value(who: Member, rules: Rules, bot: Bot, change: int) -> float:
    """The value of healing, or below zero of losing, this many HP."""
    if change > 0:
        change = max(0, change + who.power[Effect.HEALING])
    after, value = max(0, min(who.max_hp, who.hp + change)), 0.0
    for point in range(min(after, who.hp), max(after, who.hp)):
        value += hp_value(who, rules, bot, point + 1.0)
    if who.status == Status.DOWN:
        return 0.0
    return value if change > 0 else -value - (who.stamina * bot.plan.stamina if after == 0 else 0.0)


@jit
def revival_value(who: Member, rules: Rules, bot: Bot) -> float:
    days = min(bot.prices.ahead, rules.revival_hp + 1.0)
    return bot.weights.revival * who.max_stamina * bot.plan.stamina * days


@jit
def hindrance_cost(rules: Rules, bot: Bot, hindrance: int) -> float:
    """Of keeping it for the rest of the game."""
    return max(0.05, -daily_value(rules, bot, HINDRANCES_AT + hindrance) / SEATS) * bot.prices.ahead


@jit
def worst_hindrance(state: State, rules: Rules, bot: Bot, seat: int) -> float:
    worst = 0.0
    for hindrance in range(rules.hindrance_count):
        if state.hindrances[hindrance] == seat and not rules.mental[hindrance]:
            worst = max(worst, hindrance_cost(rules, bot, hindrance))
    return bot.weights.cure * worst


@jit
def _price_health(state: State, rules: Rules, bot: Bot) -> None:
    weights, prices, who = bot.weights, bot.prices, state.tribe[bot.prices.seat]
    down = doomed = 0
    for seat in range(SEATS):
        other = state.tribe[seat]
        down += int(other.status == Status.DOWN)
        doomed += int(other.status == Status.STANDING and other.hp <= expected_morning_damage(other, rules, bot))
    scale = bot.plan.fall * bot.plan.stamina * (1 + weights.lonely * down + weights.frail * doomed)
    ahead = prices.ahead
    value = bot.plan.hp
    for morning in range(HORIZON):
        prices.needed[morning], value = value * prices.odds[morning], value * weights.hp_decay
        prices.safety[morning] = scale * min(ahead, weights.fall_days)
        scale, ahead = scale * weights.fall_decay, ahead - prices.odds[morning]
    prices.safety[0] += weights.last_stand * prices.odds[0] if down + doomed == SEATS else 0.0
    cost = 0.0
    for lost in range(1, MAX_STAT + 1):
        if lost <= who.hp:
            cost += hp_value(who, rules, bot, who.hp - lost + 1.0)
        if lost == who.hp:
            cost += max(0, who.stamina - 2) * bot.plan.stamina
            cost += weights.game if down == SEATS - 1 or (prices.last and state.fire < prices.fire_need) else 0.0
            cost *= 0.4 if who.power[Effect.SELF_REVIVAL] > 0 else 1.0
        prices.wounds[lost] = cost


@jit
def _price_food(state: State, rules: Rules, bot: Bot, spare: float) -> None:
    weights, prices = bot.weights, bot.prices
    stock, eaters, prices.revival = 0.0, 0, 0.0
    for raw in range(Token.BERRY, Token.EGG + 1):
        stock += state.store[raw + COOKED] * hp_per_token(rules, raw + COOKED)
        cooks = state.tribe[prices.seat].power[Effect.COOK_BERRY + raw - Token.BERRY] > 0
        stock += state.store[raw] * hp_per_token(rules, raw + (COOKED if cooks else 0))
    needs = floats(SEATS)
    for seat in range(SEATS):
        who = state.tribe[seat]
        if who.status == Status.DOWN:
            prices.revival = max(prices.revival, revival_value(who, rules, bot))
        else:
            point = who.hp + 1.25 + max(0.0, weights.stock * stock / SEATS)
            needs[seat], eaters = hp_value(who, rules, bot, point) * (1 + who.power[Effect.DOUBLE_FOOD]), eaters + 1
    for raw in range(Token.BERRY, Token.EGG + 1):
        most = others = mean = 0.0
        for seat in range(SEATS):
            need = needs[seat] if in_diet(state.tribe[seat], raw) else 0.0
            most, mean = max(most, need), mean + need / max(1, eaters)
            others = max(others, need if seat != prices.seat else 0.0)
        demand = (weights.berries if raw == Token.BERRY else weights.food) * (mean + weights.neediest * (most - mean))
        _price_kind(state, rules, bot, prices.gain, raw, demand, spare)
        _price_kind(state, rules, bot, prices.keep, raw, weights.hoard * others, spare)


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
def _price_kind(state: State, rules: Rules, bot: Bot, value: Array[float], raw: int, need: float, spare: float) -> None:
    """One food, raw and cooked, when an HP is worth `need`."""
    power, cooked = state.tribe[bot.prices.seat].power, raw + COOKED
    value[cooked] = need * (hp_per_token(rules, cooked) + power[Effect.FOOD_HP] / max(1, rules.foods[cooked].portion))
    portions = revival_portions(state, rules, bot, cooked)
    if portions > 0:
        value[cooked] = max(value[cooked], bot.prices.revival / portions)
    later = value[cooked] - bot.weights.cook * bot.plan.stamina * rules.costs[Action.COOK]
    later *= 1.0 if power[Effect.COOK_BERRY + raw - Token.BERRY] > 0 else bot.weights.will_cook
    value[raw] = max(spare, need * hp_per_token(rules, raw), later)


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
def tradable(state: State, rules: Rules) -> int:
    """Tokens that could be traded for wood."""
    count = 0
    for token in range(Token.ROCK, TOKENS):
        count += state.store[token] if rules.givable[token] else 0
    return count


@jit
def _hazard(state: State, rules: Rules, bot: Bot, tokens: int) -> float:
    """What one more wood is worth for raising the chance that the fire lasts the night."""
    weights, prices, who = bot.weights, bot.prices, state.tribe[bot.prices.seat]
    if prices.short == 0:
        return 0.0
    stamina, cost = who.stamina + prices.later, max(1, rules.costs[Action.TRADE])
    trades = who.power[Effect.NO_ACTION + Action.TRADE] == 0
    bought = min(tradable(state, rules) / tokens, stamina / cost) if trades else 0.0
    left = max(0.0, stamina - cost * bought)
    doubt = 0.15 + abs(weights.doubt) * math.sqrt(left)
    margin = (bought + weights.supply * left - prices.short) / doubt
    return min(weights.panic, weights.alarm * (1 - smooth_step(margin)) / doubt)


@jit
def _price_wood(state: State, rules: Rules, bot: Bot) -> float:
    """Gives the value of a spare token. While the fire is short, every token is also a part of a wood."""
    weights, prices = bot.weights, bot.prices
    care = min(1.0, prices.odds[0] * weights.caution)
    prices.fire_need = _burn(state, rules, 0) + 1 if state.day < rules.last_day else 0
    stock, tokens = state.fire + state.store[Token.WOOD], trade_price(state, rules, prices.seat)
    prices.short = max(0, prices.fire_need - stock) if care > 0.3 else 0
    pressure = max(1, prices.short) / (max(1, prices.short) + max(0.0, weights.trust) * prices.later)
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
        prices.woods[more] = prices.woods[more - 1] + max(
            spare, values[more] if stock + more > prices.fire_need else tonight
        )
    trades = state.tribe[prices.seat].power[Effect.NO_ACTION + Action.TRADE] == 0
    scrape = weights.scrape * hazard / tokens if trades else 0.0
    for token in range(TOKENS):
        prices.gain[token] = prices.keep[token] = spare + scrape
    prices.gain[Token.FKP] = prices.keep[Token.FKP] = 1 + bot.plan.haste + (scrape if rules.givable[Token.FKP] else 0.0)
    prices.keep[Token.WOOD] = max(spare, values[0] if stock > prices.fire_need else tonight)
    return spare + scrape


@jit
def update_prices(state: State, rules: Rules, bot: Bot, seat: int) -> None:
    prices = bot.prices
    prices.seat, prices.evaluated = seat, 0
    estimate_horizon(state, rules, bot, bot.plan.detour)
    spare = _price_wood(state, rules, bot)
    _note_last_night(state, rules, bot)
    _price_health(state, rules, bot)
    _price_food(state, rules, bot, spare)
    for token in range(Token.YELLOW_GEM, Token.PURPLE_GEM + 1):
        prices.gain[token] = prices.keep[token] = spare * rules.trade_tokens * rules.gem_tokens
    prices.gain[Token.STEW] = prices.keep[Token.STEW] = 0.0
    herb = spare
    for other in range(SEATS):
        who = state.tribe[other]
        if who.physical > 0:
            herb = max(herb, 0.6 * worst_hindrance(state, rules, bot, other) / (1 + state.store[Token.HERB]))
        if who.power[Effect.BONES_AS_FKP] > 0:
            prices.gain[Token.BONE] = prices.keep[Token.BONE] = prices.gain[Token.FKP]
    prices.gain[Token.HERB] = prices.keep[Token.HERB] = herb


@jit
def wanted_for_item(rules: Rules, bot: Bot, token: int) -> int:
    return 0 if bot.plan.next_item == NOTHING else rules.items[bot.plan.next_item].recipe[token]


@jit
def gain_value(state: State, rules: Rules, bot: Bot, token: int, count: int) -> float:
    count = max(0, min(count, room(state, token)))
    value = bot.prices.woods[min(count, WOODS)] if token == Token.WOOD else count * bot.prices.gain[token]
    value += bot.plan.last[token] if state.store[token] == 0 and count > 0 else 0.0
    return value + bot.plan.premium * max(0, min(count, wanted_for_item(rules, bot, token) - state.store[token]))


@jit
def loss_cost(rules: Rules, bot: Bot, token: int, held: int) -> float:
    """Of giving up one token, of `held`."""
    plan = bot.plan
    wanted = held <= wanted_for_item(rules, bot, token)
    return bot.prices.keep[token] + (plan.premium if wanted else 0.0) + (plan.last[token] if held == 1 else 0.0)


@jit
def payment_cost(state: State, rules: Rules, bot: Bot, count: int, wanted: int) -> float:
    """Of the cheapest tokens that a trade for `wanted` could be paid with."""
    given, total = ints(TOKENS), 0.0
    for _ in range(count):
        cheapest, least = 0, -NEVER
        for token in range(TOKENS):
            held = state.store[token] - given[token]
            if held > 0 and token != wanted and rules.givable[token] and loss_cost(rules, bot, token, held) < least:
                cheapest, least = token, loss_cost(rules, bot, token, held)
        given[cheapest] += 1
        total += least
    return total


@jit
def stamina_cost(state: State, rules: Rules, bot: Bot, stamina: int, spent: int) -> float:
    """Of paying `spent` of `stamina` in passing: at least what the Investigates that it would have paid for earn."""
    cost = max(1, rules.costs[Action.INVESTIGATE])
    rolls = stamina // cost - (stamina - spent) // cost
    return max(spent * bot.plan.stamina, bot.weights.forgone * rolls * bot.plan.roll * bot.prices.gain[Token.FKP])
