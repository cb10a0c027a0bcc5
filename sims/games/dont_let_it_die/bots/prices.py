"""What HP, wood, food and other tokens are worth now, by how soon they will be needed."""

import math

from sims.core import NOBODY, NOTHING, Array, floats, ints, jit
from sims.games.dont_let_it_die.bots.horizon import eased, foresee, materials, smooth_step
from sims.games.dont_let_it_die.bots.records import HORIZON, NEVER, WOODS, Bot
from sims.games.dont_let_it_die.bots.worth import daily_worth, hp_per_token
from sims.games.dont_let_it_die.codes import COOKED, HINDRANCES_AT, MAX_STAT, SEATS, TOKENS, Action, Status, Token
from sims.games.dont_let_it_die.effects import Effect
from sims.games.dont_let_it_die.rules.food import in_diet
from sims.games.dont_let_it_die.rules.powers import provider, terms
from sims.games.dont_let_it_die.rules.store import room
from sims.games.dont_let_it_die.rules.turn import berry_price, revival_price, trade_price
from sims.games.dont_let_it_die.state import Member, Rules, State

_RUNGS = WOODS + 1


@jit
def _chill(who: Member, rules: Rules) -> int:
    """The morning damage that it expects."""
    damage = max(0, rules.morning_damage + who.power[Effect.MORNING_DAMAGE] - who.power[Effect.SHELTER])
    return damage * int(who.power[Effect.NO_MORNING_DAMAGE] == 0)


@jit
def hp_point(who: Member, rules: Rules, bot: Bot, point: float) -> float:
    """The worth of a character's first, second, ... HP."""
    weights, prices = bot.weights, bot.prices
    damage = _chill(who, rules)
    if point <= damage:
        return prices.needed[0] + weights.brink * prices.peril[0] * who.max_stamina
    mornings = min(HORIZON - 1.001, max(0.0, point - damage - 1) / max(0.7, damage + weights.wear))
    first = int(mornings)
    early = prices.needed[first] + prices.peril[first] * who.max_stamina
    late = prices.needed[first + 1] + prices.peril[first + 1] * who.max_stamina
    return early + (late - early) * (mornings - first)


@jit
def hp_change(who: Member, rules: Rules, bot: Bot, change: int) -> float:
    """The worth of healing, or below zero of losing, this many HP."""
    if change > 0:
        change = max(0, change + who.power[Effect.HEALING])
    after, worth = max(0, min(who.max_hp, who.hp + change)), 0.0
    for point in range(min(after, who.hp), max(after, who.hp)):
        worth += hp_point(who, rules, bot, point + 1.0)
    if who.status == Status.DOWN:
        return 0.0
    return worth if change > 0 else -worth - int(after == 0) * who.stamina * bot.plan.stamina


@jit
def revival_worth(who: Member, rules: Rules, bot: Bot) -> float:
    days = min(bot.prices.ahead, rules.revival_hp + 1.0)
    return bot.weights.revival * who.max_stamina * bot.plan.stamina * days


@jit
def hindrance_cost(rules: Rules, bot: Bot, hindrance: int) -> float:
    """Of keeping it for the rest of the game."""
    return max(0.05, -daily_worth(rules, bot, HINDRANCES_AT + hindrance) / SEATS) * bot.prices.ahead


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
        doomed += int(other.status == Status.STANDING and other.hp <= _chill(other, rules))
    scale = bot.plan.fall * bot.plan.stamina * (1 + weights.lonely * down + weights.frail * doomed)
    ahead = prices.ahead
    worth = bot.plan.hp
    for morning in range(HORIZON):
        prices.needed[morning], worth = worth * prices.odds[morning], worth * weights.hp_decay
        prices.peril[morning] = scale * min(ahead, weights.fall_days)
        scale, ahead = scale * weights.fall_decay, ahead - prices.odds[morning]
    prices.peril[0] += weights.last_stand * prices.odds[0] * int(down + doomed == SEATS)
    cost = 0.0
    for lost in range(1, MAX_STAT + 1):
        if lost <= who.hp:
            cost += hp_point(who, rules, bot, who.hp - lost + 1.0)
        if lost == who.hp:
            cost += max(0, who.stamina - 2) * bot.plan.stamina
            cost += weights.game * int(down == SEATS - 1 or (prices.last and state.fire < prices.fire_need))
            cost *= 0.4 if who.power[Effect.SELF_REVIVAL] > 0 else 1.0
        prices.wounds[lost] = cost


@jit
def _price_food(state: State, rules: Rules, bot: Bot, spare: float) -> None:
    weights, prices = bot.weights, bot.prices
    stock, eaters, prices.rescue = 0.0, 0, 0.0
    for raw in range(Token.BERRY, Token.EGG + 1):
        stock += state.store[raw + COOKED] * hp_per_token(rules, raw + COOKED)
        cooks = state.tribe[prices.seat].power[Effect.COOK_BERRY + raw - Token.BERRY] > 0
        stock += state.store[raw] * hp_per_token(rules, raw + COOKED * int(cooks))
    needs = floats(SEATS)
    for seat in range(SEATS):
        who = state.tribe[seat]
        if who.status == Status.DOWN:
            prices.rescue = max(prices.rescue, revival_worth(who, rules, bot))
        else:
            point = who.hp + 1.25 + max(0.0, weights.stock * stock / SEATS)
            needs[seat], eaters = hp_point(who, rules, bot, point) * (1 + who.power[Effect.DOUBLE_FOOD]), eaters + 1
    for raw in range(Token.BERRY, Token.EGG + 1):
        most = others = mean = 0.0
        for seat in range(SEATS):
            need = needs[seat] * int(in_diet(state.tribe[seat], raw))
            most, mean = max(most, need), mean + need / max(1, eaters)
            others = max(others, need * int(seat != prices.seat))
        urge = (weights.berries if raw == Token.BERRY else weights.food) * (mean + weights.neediest * (most - mean))
        _price_kind(state, rules, bot, prices.gain, raw, urge, spare)
        _price_kind(state, rules, bot, prices.keep, raw, weights.hoard * others, spare)


@jit
def revival_portions(state: State, rules: Rules, bot: Bot, token: int) -> int:
    """How many of a cooked food would revive somebody; 0 if it cannot, or nobody is down."""
    if bot.prices.rescue == 0 or token == Token.COOKED_EGG:
        return 0
    if token == Token.COOKED_MEAT:
        return revival_price(state, rules, bot.prices.seat)
    healer = provider(state, rules, Effect.BERRY_REVIVAL, NOBODY)
    return 0 if healer == NOBODY else berry_price(state, rules, healer)


@jit
def _price_kind(state: State, rules: Rules, bot: Bot, worth: Array[float], raw: int, need: float, spare: float) -> None:
    """One food, raw and cooked, when an HP is worth `need`."""
    power, cooked = state.tribe[bot.prices.seat].power, raw + COOKED
    worth[cooked] = need * (hp_per_token(rules, cooked) + power[Effect.FOOD_HP] / max(1, rules.foods[cooked].portion))
    portions = revival_portions(state, rules, bot, cooked)
    if portions > 0:
        worth[cooked] = max(worth[cooked], bot.prices.rescue / portions)
    later = worth[cooked] - bot.weights.cook * bot.plan.stamina * rules.costs[Action.COOK]
    later *= 1.0 if power[Effect.COOK_BERRY + raw - Token.BERRY] > 0 else bot.weights.will_cook
    worth[raw] = max(spare, need * hp_per_token(rules, raw), later)


@jit
def _burn(state: State, rules: Rules, morning: int) -> int:
    """The wood that a coming morning will take, after Tinder."""
    who, burn = state.tribe[0], rules.burns[state.day + morning]
    if who.power[Effect.TINDER] == 0:
        return burn
    lasts = state.limits[Token.FIBER] >= terms(who, rules, Effect.TINDER).price * (morning + 1)
    return max(0, burn - who.power[Effect.TINDER] * int(lasts))


@jit
def _ladder(state: State, rules: Rules, bot: Bot, stock: int, worths: Array[float]) -> None:
    """The worth of the tribe's last wood and of each further one, by the later morning that will burn it."""
    weights, prices = bot.weights, bot.prices
    morning, need, worth = 0, prices.fire_need, weights.wood * eased(bot, weights.slack_wood)
    for more in range(WOODS + 1):
        while stock + more > need and morning < HORIZON - 1 and prices.odds[morning] > 0:
            morning += 1
            need, worth = need + _burn(state, rules, morning), worth * weights.wood_decay
        if morning > 0 and stock + more <= need:
            worths[more] = worth * (1 + weights.heavy * (need - stock - more)) * prices.odds[morning]
        if stock + more == prices.fire_need + 1:
            worths[more] += bot.plan.rain * weights.game * prices.odds[0] * weights.spare_wood


@jit
def tradable(state: State, rules: Rules) -> int:
    """Tokens that could be traded for wood."""
    count = 0
    for token in range(Token.ROCK, TOKENS):
        count += state.store[token] * int(rules.givable[token])
    return count


@jit
def _hazard(state: State, rules: Rules, bot: Bot, tokens: int) -> float:
    """What one more wood is worth for raising the chance that the fire lasts the night."""
    weights, prices, who = bot.weights, bot.prices, state.tribe[bot.prices.seat]
    if prices.short == 0:
        return 0.0
    stamina, cost = who.stamina + prices.later, max(1, rules.costs[Action.TRADE])
    bought = min(tradable(state, rules) / tokens, stamina / cost) * int(who.power[Effect.NO_ACTION + Action.TRADE] == 0)
    left = max(0.0, stamina - cost * bought)
    doubt = 0.15 + abs(weights.doubt) * math.sqrt(left)
    margin = (bought + weights.supply * left - prices.short) / doubt
    return min(weights.panic, weights.alarm * (1 - smooth_step(margin)) / doubt)


@jit
def _price_wood(state: State, rules: Rules, bot: Bot) -> float:
    """Gives the worth of a spare token. While the fire is short, every token is also a part of a wood."""
    weights, prices = bot.weights, bot.prices
    care = min(1.0, prices.odds[0] * weights.caution)
    prices.fire_need = _burn(state, rules, 0) + 1 if state.day < rules.last_day else 0
    stock, tokens = state.fire + state.store[Token.WOOD], trade_price(state, rules, prices.seat)
    prices.short = max(0, prices.fire_need - stock) * int(care > 0.3)
    pressure = max(1, prices.short) / (max(1, prices.short) + max(0.0, weights.trust) * prices.later)
    hazard = care * _hazard(state, rules, bot, tokens)
    tonight = care * (weights.wood + pressure * max(0.0, weights.bought * tokens - weights.wood)) + hazard
    worths = floats(_RUNGS)
    _ladder(state, rules, bot, stock, worths)
    # The last of many tokens buys a later wood than the first. With no days left, it is only good for FKP now.
    rung = max(1, min(WOODS, 1 + int(weights.glut * materials(state) / tokens)))
    bought = worths[rung] if stock + rung > prices.fire_need else care * weights.wood
    spare = weights.junk * max(weights.resale * prices.odds[0], bought, 0.1) / tokens
    prices.woods[0] = 0.0
    for more in range(1, WOODS + 1):
        prices.woods[more] = prices.woods[more - 1] + max(
            spare, worths[more] if stock + more > prices.fire_need else tonight
        )
    trades = state.tribe[prices.seat].power[Effect.NO_ACTION + Action.TRADE] == 0
    scrape = weights.scrape * hazard / tokens * int(trades)
    for token in range(TOKENS):
        prices.gain[token] = prices.keep[token] = spare + scrape
    prices.gain[Token.FKP] = prices.keep[Token.FKP] = 1 + bot.plan.haste + scrape * int(rules.givable[Token.FKP])
    prices.keep[Token.WOOD] = max(spare, worths[0] if stock > prices.fire_need else tonight)
    return spare + scrape


@jit
def update_prices(state: State, rules: Rules, bot: Bot, seat: int) -> None:
    prices = bot.prices
    prices.seat, prices.judged = seat, 0
    foresee(state, rules, bot, bot.plan.detour)
    spare = _price_wood(state, rules, bot)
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
def wished(rules: Rules, bot: Bot, token: int) -> int:
    return 0 if bot.plan.wish == NOTHING else rules.items[bot.plan.wish].recipe[token]


@jit
def gain_worth(state: State, rules: Rules, bot: Bot, token: int, count: int) -> float:
    count = max(0, min(count, room(state, token)))
    worth = bot.prices.woods[min(count, WOODS)] if token == Token.WOOD else count * bot.prices.gain[token]
    worth += bot.plan.last[token] * int(state.store[token] == 0 and count > 0)
    return worth + bot.plan.premium * max(0, min(count, wished(rules, bot, token) - state.store[token]))


@jit
def loss_cost(rules: Rules, bot: Bot, token: int, held: int) -> float:
    """Of giving up one token, of `held`."""
    plan = bot.plan
    wanted = held <= wished(rules, bot, token)
    return bot.prices.keep[token] + plan.premium * int(wanted) + plan.last[token] * int(held == 1)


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
