"""What HP, revivals and hindrances are worth now, by how soon the HP will be needed."""

from sims.core import NOTHING, jit
from sims.games.dont_let_it_die.bot.effects import daily_value
from sims.games.dont_let_it_die.bot.memory import HORIZON, Bot
from sims.games.dont_let_it_die.constants import HINDRANCES_AT, NIGHTS_AT, SEATS, Effect, Status, Step
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.state import Member, State


@jit
def note_last_night(state: State, rules: Rules, bot: Bot) -> None:
    """Last night's card is in force during the turns, but it will have lapsed by the next morning."""
    plan = bot.plan
    plan.lapsing_damage = plan.lapsing_immunity = 0
    if state.night != NOTHING and state.agenda[0].step == Step.TURN:
        perk = rules.perks[NIGHTS_AT + state.night]
        plan.lapsing_damage = perk.morning_damage
        plan.lapsing_immunity = perk.immunity


@jit
def expected_morning_damage(who: Member, rules: Rules, bot: Bot) -> int:
    power = who.power
    if power[Effect.NO_MORNING_DAMAGE] > bot.plan.lapsing_immunity:
        return 0
    shelter = rules.morning_damage if rules.full_shelter and power[Effect.SHELTER] > 0 else power[Effect.SHELTER]
    return max(0, rules.morning_damage + power[Effect.MORNING_DAMAGE] - bot.plan.lapsing_damage - shelter)


@jit
def hp_value(who: Member, bot: Bot, damage: int, point: float) -> float:
    """The value of the first, second, ... HP of a character from whom each morning takes `damage`."""
    weights, prices = bot.weights, bot.prices
    mornings = min(HORIZON - 1.001, max(0.0, point - damage - 1) / max(0.7, damage + weights.wear))
    first = int(mornings)
    stamina = who.max_stamina * (weights.brink if point <= damage else 1.0)
    early = prices.needed[first] + prices.safety[first] * stamina
    late = prices.needed[first + 1] + prices.safety[first + 1] * stamina
    return early + (late - early) * (mornings - first)


@jit
def _span_value(who: Member, rules: Rules, bot: Bot, low: int, high: int) -> float:
    """Of having `high` HP rather than `low`. An HP counts for more if it lasts a morning more."""
    damage, value = expected_morning_damage(who, rules, bot), 0.0
    for point in range(low, high):
        lasts = 0.0 if damage < 2 else 1.0 if point > 0 and point % damage == 0 else -1.0
        value += hp_value(who, bot, damage, point + 1.0) * (1 + bot.weights.parity * lasts)
    return value


@jit
def hp_change_value(who: Member, rules: Rules, bot: Bot, change: int) -> float:
    """The value of healing, or below zero of losing, this many HP."""
    if who.status == Status.DOWN:
        return 0.0
    if change > 0:
        return _span_value(who, rules, bot, who.hp, min(who.max_hp, who.hp + change + who.power[Effect.HEALING]))
    forfeit = who.stamina * bot.plan.stamina if who.hp + change <= 0 else 0.0
    return -_span_value(who, rules, bot, max(0, who.hp + change), who.hp) - forfeit


@jit
def hurt_cost(state: State, rules: Rules, bot: Bot, lost: int) -> float:
    """Of losing this many HP in the middle of one's own turn."""
    prices, who = bot.prices, state.tribe[bot.prices.seat]
    cost = _span_value(who, rules, bot, max(0, who.hp - lost), who.hp)
    if lost < who.hp:
        return cost
    cost += max(0, who.stamina - 2) * bot.plan.stamina + bot.weights.collapse * prices.odds[0]
    fatal = prices.down == SEATS - 1 or (bot.plan.last_turn and state.fire < prices.fire_need)
    cost += bot.weights.game if fatal else 0.0
    return cost * (0.4 if who.power[Effect.SELF_REVIVAL] > 0 else 1.0)


@jit
def revival_value(who: Member, rules: Rules, bot: Bot) -> float:
    days = min(bot.prices.ahead, rules.revival_hp / max(1, rules.morning_damage) + 1.0)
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
def price_health(state: State, rules: Rules, bot: Bot) -> None:
    weights, prices = bot.weights, bot.prices
    down = doomed = 0
    for seat in range(SEATS):
        who = state.tribe[seat]
        down += int(who.status == Status.DOWN)
        doomed += int((who.status == Status.STANDING) & (who.hp <= expected_morning_damage(who, rules, bot)))
    scale = bot.plan.fall * bot.plan.stamina * (1 + weights.lonely * down + weights.frail * doomed)
    prices.down, ahead, value = down, prices.ahead, bot.plan.hp
    for morning in range(HORIZON):
        prices.needed[morning], value = value * prices.odds[morning], value * weights.hp_decay
        prices.safety[morning] = scale * min(ahead, weights.fall_days)
        scale, ahead = scale * weights.fall_decay, ahead - prices.odds[morning]
    prices.safety[0] += weights.last_stand * prices.odds[0] if down + doomed == SEATS else 0.0
