"""What each item is worth, and which one to collect ingredients for."""

from sims.core import NOTHING, Array, ints, jit, total
from sims.games.dont_let_it_die.bot.effects import daily_value, holder_item_value
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.bot.odds import slack_factor
from sims.games.dont_let_it_die.constants import ITEMS_AT, NO_RECIPE, SEATS, TOKENS, Action, Effect, Kind, Status, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.items import craft_price, owned, slots
from sims.games.dont_let_it_die.state import State

_BOUGHT_A_DAY = 0.3
"""Ingredients of one kind that it can trade for in a day, besides those that it finds."""
_MOST_OWNED = 64


@jit
def _weapon_value(rules: Rules, bot: Bot, number: int) -> float:
    """A day, against fighting unarmed, if it met every Danger."""
    weights, plan, item = bot.weights, bot.plan, rules.items[number]
    keeping = rules.perks[ITEMS_AT + number].cost * plan.stamina if item.thrown > 0 else 0.0
    value = kills = 0.0
    for kind in range(rules.danger_count):
        danger = rules.dangers[kind]
        if item.reach >= danger.reach and item.damage + item.rolled >= danger.life:
            saved = danger.damage - (rules.melee_damage if item.reach == 1 else 0)
            gain = saved * weights.hp + danger.life * plan.usual[Token.MEAT] - keeping
            gain -= item.ammo * plan.usual[Token.ROCK] + (max(0.3, danger.life - plan.roll) if item.rolled > 0 else 0.0)
            gain += weights.hindrance * plan.days if rules.hindrance and item.reach == 2 else 0.0
            value, kills = value + plan.dangers[kind] * max(0.0, gain), kills + plan.dangers[kind]
    if item.thrown > 0 and keeping == 0:
        return value / max(1.0, kills * plan.days)
    return value


@jit
def evaluate_items(state: State, rules: Rules, bot: Bot) -> None:
    weights, plan = bot.weights, bot.plan
    for number in range(rules.item_count):
        item = rules.items[number]
        if item.tier == NO_RECIPE and owned(state, rules, number) == 0:
            continue
        holder_value = holder_item_value(rules, bot, number)
        drawer_value = daily_value(rules, bot, ITEMS_AT + number) - holder_value
        if item.kind == Kind.BUILDING:
            plan.drawer_value[number], plan.holder_value[number] = 0.0, drawer_value + holder_value
        else:
            drawer_value += _weapon_value(rules, bot, number) if item.reach > 0 else 0.0
            plan.drawer_value[number], plan.holder_value[number] = drawer_value * weights.share, holder_value / SEATS
        plan.first_value[number] = _eagerness(bot, item.kind) * item_value(rules, bot, number)
        if item.tier >= Effect.TIER_1:
            daily = weights.tiers * (plan.drawer_value[number] + plan.holder_value[number])
            plan.effects[item.tier] = max(plan.effects[item.tier], daily * min(1.0, 3 / max(1, item.ingredients)))


@jit
def opening_value(rules: Rules, bot: Bot, item: int) -> float:
    """A day, of the deck that an item opens."""
    if rules.items[item].opens == Effect.OPENS_HARVEST:
        return bot.weights.open_harvest * bot.plan.yields[Action.HARVEST]
    return bot.weights.open_hunt * bot.plan.yields[Action.HUNT] if rules.items[item].opens == Effect.OPENS_HUNT else 0.0


@jit
def item_value(rules: Rules, bot: Bot, item: int) -> float:
    """A day, to its best holder."""
    return bot.plan.drawer_value[item] + bot.plan.holder_value[item] + opening_value(rules, bot, item)


@jit
def _eagerness(bot: Bot, kind: int) -> float:
    weights = bot.weights
    return weights.weapons if kind == Kind.WEAPON else weights.buildings if kind == Kind.BUILDING else weights.tools


@jit
def _list_owned(state: State, rules: Rules, items: Array[int]) -> int:
    """Each copy that is held or in camp, as many as fit."""
    count = 0
    for seat in range(SEATS):
        for place in range(state.tribe[seat].gear_count):
            items[count], count = state.tribe[seat].gear[place], count + 1
    for item in range(rules.item_count if total(state.camp) > 0 else 0):
        for _ in range(min(state.camp[item], _MOST_OWNED - count)):
            items[count], count = item, count + 1
    return count


@jit
def _copy_value(rules: Rules, bot: Bot, item: int, have: Array[int], count: int, room: int) -> float:
    """A day: what one more would add to the `count` items that the tribe has, in `room` slots of its kind."""
    weights, plan, kind = bot.weights, bot.plan, rules.items[item].kind
    rivals = others = 0
    displaced, share, opening = 0.0, 1.0, opening_value(rules, bot, item)
    for place in range(count):
        other = have[place]
        if rules.items[other].kind == kind:
            others += 1
            opening *= weights.second if rules.items[other].opens == rules.items[item].opens else 1.0
            if other == item or (kind == Kind.WEAPON and plan.drawer_value[other] >= plan.drawer_value[item]):
                rivals, share = rivals + 1, share * weights.second
            elif kind == Kind.WEAPON:
                displaced = max(displaced, plan.drawer_value[other])
    daily = (plan.drawer_value[item] - (1 - weights.second) * displaced) * share + plan.holder_value[item] + opening
    if kind <= Kind.TOOL and others >= room:
        daily *= 0.5 if rivals < room else 0.0
    return daily * _eagerness(bot, kind)


@jit
def _weigh_item(state: State, rules: Rules, bot: Bot, number: int, best: float) -> float:
    """Makes it the item to collect for if it beats `best`. It serves only once its ingredients have been found."""
    weights, plan, item = bot.weights, bot.plan, rules.items[number]
    profit, missing, wait = plan.gains[number] - craft_price(rules, number) * plan.stamina, 0, 0.0
    if profit <= best or state.supply[number] == 0 or (item.kind == Kind.BUILDING and state.built >= rules.buildings):
        return best
    for place in range(item.token_count):
        token = item.tokens[place]
        short = max(0, item.recipe[token] - state.store[token])
        profit -= item.recipe[token] * plan.usual[token]
        missing, wait = missing + short, wait + short / (plan.flow[token] + _BOUGHT_A_DAY)
    if item.kind == Kind.BUILDING and weights.buildings > 1:
        wait = 0.0  # A strategy that is eager for a building waits for it, however long that takes.
    lost = plan.gains[number] * min(1.0, weights.delay * max(0.0, wait - weights.soon) / max(1.0, plan.days))
    if profit - lost - missing * weights.scarcity > best:
        plan.next_item, plan.premium = number, weights.wish * profit / (missing + 1)
    return max(best, profit - lost - missing * weights.scarcity)


@jit
def pick_item(state: State, rules: Rules, bot: Bot) -> None:
    """Of the recipes that are open, or that the next discovery opens. It keeps to its pick for a few days."""
    weights, plan = bot.weights, bot.plan
    coming = 0 if plan.next_node == NOTHING else rules.perks[state.node_perks[plan.next_node]].tiers
    tiers, have, room = state.tribe[state.to_move].tiers | coming, ints(_MOST_OWNED), ints(4)
    recipes, count = rules.recipes[tiers], _list_owned(state, rules, have)
    for place in range(count):
        shots = plan.drawer_value[have[place]] if rules.items[have[place]].ammo > 0 else 0.0
        plan.last[Token.ROCK] += weights.ammo * shots * min(1.0, plan.days)
    key = (tiers * 256 + total(state.crafted) + count) * 64 + 1 + int(state.day / max(1.0, weights.review / 3))
    if key == plan.item_key:
        return
    plan.item_key = key
    for seat in range(SEATS):
        who = state.tribe[seat]
        if who.status != Status.DOWN:
            room[Kind.WEAPON] += slots(who, Kind.WEAPON) if who.power[Effect.ESCAPE] == 0 else 0
            room[Kind.TOOL] += slots(who, Kind.TOOL)
    days = plan.days * slack_factor(bot, weights.slack_items) / (1 + abs(weights.patience) * plan.growing)
    plan.next_item, plan.premium, best = NOTHING, 0.0, 0.0
    least = 0.5 * plan.usual[Token.ROCK]
    for place in range(recipes.count):
        item = int(recipes.items[place])
        plan.gains[item] = 0.0
        if days * plan.first_value[item] > least * rules.items[item].ingredients + recipes.least_cost * plan.stamina:
            plan.gains[item] = days * _copy_value(rules, bot, item, have, count, room[rules.items[item].kind])
            best = _weigh_item(state, rules, bot, item, best)
    for token in range(TOKENS):
        plan.wanted[token] = 0 if plan.next_item == NOTHING else rules.items[plan.next_item].recipe[token]
