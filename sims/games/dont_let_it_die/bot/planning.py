"""The plan: which item to work towards, and which discovery to unlock next."""

from sims.core import NOTHING, Array, floats, ints, jit, mix, total
from sims.games.dont_let_it_die.bot.effects import (
    daily_value,
    evaluate_decks,
    evaluate_effects,
    evaluate_tokens,
    holder_item_value,
    owned,
)
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.bot.odds import estimate_horizon, funds, slack_factor
from sims.games.dont_let_it_die.constants import (
    FACES,
    ITEMS_AT,
    MAX_ITEMS,
    MAX_NODES,
    NO_RECIPE,
    SEATS,
    Action,
    Effect,
    Event,
    Kind,
    Place,
    Status,
    Token,
)
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.discoveries import is_open, is_unlocked, node_cost
from sims.games.dont_let_it_die.rules.items import craft_price, slots
from sims.games.dont_let_it_die.state import State

_FAR_DAYS = 3
"""Healing that is this many days of study away is as good as none."""
_MOST_SLACK = 3.5
_BOUGHT_A_DAY = 0.3
"""Ingredients of one kind that it can trade for in a day, besides those that it finds."""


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
def _evaluate_items(state: State, rules: Rules, bot: Bot) -> None:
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
def _coming_tier(state: State, rules: Rules, bot: Bot, tier: int) -> bool:
    """The recipes are open, or the next discovery opens them."""
    if tier == NO_RECIPE:
        return False
    if tier == Effect.NONE or state.tribe[state.to_move].power[tier] > 0:
        return True
    if bot.plan.next_node != NOTHING:
        perk = rules.perks[state.node_perks[bot.plan.next_node]]
        for place in range(perk.count):
            if perk.effects[place] == tier:
                return True
    return False


@jit
def _evaluate_copies(state: State, rules: Rules, bot: Bot) -> None:
    """What one more of each item would add to those that the tribe has."""
    weights, plan = bot.weights, bot.plan
    have, count = ints(MAX_ITEMS), 0
    for item in range(rules.item_count):
        if owned(state, rules, item) > 0:
            have[count], count = item, count + 1
    days = plan.days * slack_factor(bot, weights.slack_items) / (1 + abs(weights.patience) * plan.growing)
    free = ints(4)
    for seat in range(SEATS):
        if state.tribe[seat].status != Status.DOWN:
            if state.tribe[seat].power[Effect.ESCAPE] == 0:
                free[Kind.WEAPON] += slots(state.tribe[seat], Kind.WEAPON)
            free[Kind.TOOL] += slots(state.tribe[seat], Kind.TOOL)
    for item in range(rules.item_count):
        kind, plan.gains[item] = rules.items[item].kind, 0.0
        if not _coming_tier(state, rules, bot, rules.items[item].tier):
            continue
        rivals = openers = others = 0
        displaced = 0.0
        for place in range(count):
            other = have[place]
            if rules.items[other].kind == kind:
                copies = owned(state, rules, other)
                others += copies
                openers += copies if rules.items[other].opens == rules.items[item].opens else 0
                if other == item or (kind == Kind.WEAPON and plan.drawer_value[other] >= plan.drawer_value[item]):
                    rivals += copies
                elif kind == Kind.WEAPON:
                    displaced = max(displaced, plan.drawer_value[other])
        daily = (
            plan.drawer_value[item] - (1 - weights.second) * displaced
        ) * weights.second**rivals + plan.holder_value[item]
        daily += opening_value(rules, bot, item) * weights.second**openers
        if kind <= Kind.TOOL and others >= free[kind]:
            daily *= 0.5 if rivals < free[kind] else 0.0
        eagerness = (
            weights.weapons if kind == Kind.WEAPON else weights.buildings if kind == Kind.BUILDING else weights.tools
        )
        plan.gains[item] = eagerness * daily * days


@jit
def _pick_item(state: State, rules: Rules, bot: Bot) -> None:
    """The item to collect for. It serves only for the days that are left once its ingredients have been found."""
    weights, plan = bot.weights, bot.plan
    plan.next_item, plan.premium, best = NOTHING, 0.0, 0.0
    for number in range(rules.item_count):
        item = rules.items[number]
        barred = state.supply[number] == 0 or (item.kind == Kind.BUILDING and state.built >= rules.buildings)
        if not barred and plan.gains[number] > best:
            profit, missing, wait = plan.gains[number] - craft_price(rules, number) * plan.stamina, 0, 0.0
            for place in range(item.token_count):
                token = item.tokens[place]
                short = max(0, item.recipe[token] - state.store[token])
                profit -= item.recipe[token] * plan.usual[token]
                missing, wait = missing + short, wait + short / (plan.flow[token] + _BOUGHT_A_DAY)
            if item.kind == Kind.BUILDING and weights.buildings > 1:
                wait = 0.0  # A strategy that is eager for a building waits for it, however long that takes.
            lost = plan.gains[number] * min(1.0, weights.delay * max(0.0, wait - weights.soon) / max(1.0, plan.days))
            if profit - lost - missing * weights.scarcity > best:
                best = profit - lost - missing * weights.scarcity
                plan.next_item, plan.premium = number, weights.wish * profit / (missing + 1)


@jit
def lasting_value(state: State, rules: Rules, bot: Bot, number: int, days: float, wear: int) -> float:
    """Of a discovery that serves for this many days, unlocked when everybody has lost `wear` more HP."""
    perk = rules.perks[number]
    value = daily_value(rules, bot, number) * days
    for place in range(perk.count):
        if perk.effects[place] == Effect.MAX_HP:
            wear += perk.amounts[place]
        elif perk.effects[place] == Effect.MAX_STAMINA:
            value += (bot.weights.warmth - 1) * perk.amounts[place] * bot.plan.effects[Effect.MAX_STAMINA] * days
    for place in range(perk.count):
        if perk.effects[place] == Effect.HEAL_ON_UNLOCK:
            for seat in range(SEATS):
                who = state.tribe[seat]
                healed = min(perk.amounts[place], who.max_hp - who.hp + wear) if who.status != Status.DOWN else 0
                value += bot.weights.unlock_heal * bot.weights.hp * min(healed, days)
    return value


@jit
def chain_cost(state: State, rules: Rules, chain: int) -> int:
    cost = 0
    for node in range(rules.node_count):
        if chain >> node & 1:
            cost += node_cost(state, rules, 0, node)
    return cost


@jit
def find_chains(state: State, rules: Rules, chains: Array[int]) -> None:
    """For each locked node, a bit for itself and for all that must be unlocked before it."""
    for place in range(rules.node_count):
        node = rules.node_order[place]
        if not is_unlocked(state, node):
            chain, needs = 1 << node, rules.nodes[node].needs
            for need in range(rules.node_count):
                chain |= chains[need] if needs >> need & 1 else 0
            chains[node] = chain


@jit
def _find_path(state: State, rules: Rules, bot: Bot, chains: Array[int]) -> None:
    plan = bot.plan
    plan.path = plan.required = 0
    for node in range(rules.node_count):
        if rules.nodes[node].wins:
            cost = chain_cost(state, rules, chains[node])
            if plan.path == 0 or cost < plan.required:
                plan.path, plan.required = chains[node], cost


@jit
def _pick_discovery(state: State, rules: Rules, bot: Bot, chains: Array[int]) -> None:
    """The first step of the chain that pays best for its FKP. What a win needs anyway counts as free."""
    weights, plan = bot.weights, bot.plan
    profits, costs = floats(MAX_NODES), ints(MAX_NODES)
    for node in range(rules.node_count):
        if chains[node] != 0:
            costs[node] = node_cost(state, rules, 0, node)
            profits[node] = lasting_value(state, rules, bot, state.node_perks[node], plan.days, 0)
            if not plan.path >> node & 1:
                profits[node] = weights.detours * profits[node] - costs[node]
    goal, best, wanted = plan.path, 0.0, 0
    for node in range(rules.node_count):
        if chains[node] == 0 or profits[node] < 0:
            continue
        profit = extra = cost = 0.0
        for link in range(rules.node_count):
            if chains[node] >> link & 1:
                profit, cost = profit + profits[link], cost + costs[link]
                extra += 0.0 if plan.path >> link & 1 else profits[link]
        if extra >= 0:
            wanted |= chains[node]
            if profit / (cost + 0.1) > best:
                goal, best = chains[node], profit / (cost + 0.1)
    plan.haste = weights.haste * min(0.6, best / max(1.0, plan.days)) + weights.growth * plan.growing
    plan.detour, plan.next_node = chain_cost(state, rules, wanted & ~plan.path), NOTHING
    for node in range(rules.node_count):
        if goal >> node & 1 and is_open(state, rules, node):
            rate = profits[node] / (costs[node] + 0.1)
            if plan.next_node == NOTHING or rate > best:
                plan.next_node, best = node, rate


@jit
def _estimate_rates(state: State, rules: Rules, bot: Bot) -> None:
    plan = bot.plan
    stamina = cards = rain = 0
    for seat in range(SEATS):
        stamina += state.tribe[seat].max_stamina if state.tribe[seat].status != Status.DOWN else 0
    for night in range(rules.night_count):
        if state.nights[night] == Place.PILE:
            cards, rain = cards + 1, rain + int(rules.nights[night].event == Event.RAIN)
    plan.roll, plan.night = max(0.1, total(rules.die) / FACES), 1 / max(1, cards)
    plan.rain = rain * plan.night
    rate = plan.roll / max(1, rules.costs[Action.INVESTIGATE])
    plan.stamina, plan.daily = bot.weights.stamina * rate, 0.85 * max(1, stamina) * rate


@jit
def _evaluate_tree(state: State, rules: Rules, bot: Bot, chains: Array[int]) -> None:
    """HP and falls are dearer the further off a discovery that heals is, and FKP while stamina can still grow."""
    weights, plan, power = bot.weights, bot.plan, state.tribe[0].power
    factor, distance, stamina = weights.no_relief, 1.0, 0
    for node in range(rules.node_count):
        perk = rules.perks[state.node_perks[node]]
        for place in range(perk.count):
            if perk.effects[place] == Effect.HEAL_ON_UNLOCK:
                factor = weights.relieved if is_unlocked(state, node) else 1.0
                distance = min(distance, chain_cost(state, rules, chains[node]) / (_FAR_DAYS * plan.daily))
            elif perk.effects[place] == Effect.MAX_STAMINA and not is_unlocked(state, node):
                stamina += max(0, perk.amounts[place])
    uncooked = power[Effect.COOK_BERRY] + power[Effect.COOK_MEAT] == 0
    plan.hp = weights.hp * factor * (1 + (weights.uncooked if uncooked else 0.0))
    plan.fall = weights.fall * (1 + weights.bleak * distance * distance)
    plan.growing = min(1.0, SEATS * stamina * plan.roll / max(1, rules.costs[Action.INVESTIGATE]) / plan.daily)


@jit
def _evaluate_last_tokens(state: State, rules: Rules, bot: Bot) -> None:
    """It counts the night cards that are left, and keeps what they would take instead of HP."""
    weights, plan = bot.weights, bot.plan
    plan.last[:] = 0.0
    for night in range(rules.night_count):
        card = rules.nights[night]
        if (card.event == Event.PROWL or card.event == Event.TRAMPLE) and state.nights[night] == Place.PILE:
            for seat in range(SEATS):
                who = state.tribe[seat]
                if who.status == Status.STANDING and (card.event == Event.PROWL or who.power[Effect.OPENS_HUNT] == 0):
                    falls = who.hp <= card.damage + rules.morning_damage
                    harm = weights.bait * card.damage * plan.hp + (weights.bait_fall if falls else 0.0)
                    plan.last[card.token] += harm * plan.night * bot.prices.odds[0]
    for item in range(rules.item_count):
        if rules.items[item].ammo > 0 and owned(state, rules, item) > 0:
            plan.last[Token.ROCK] += weights.ammo * plan.drawer_value[item] * min(1.0, plan.days)


@jit
def _slack(state: State, rules: Rules, bot: Bot) -> float:
    weights, plan = bot.weights, bot.plan
    daily = max(0.01, weights.pace) * plan.daily * (1 + plan.growing / 2)
    spare = rules.last_day - state.day - max(0, plan.required - funds(state, rules)) / daily
    return max(-_MOST_SLACK, min(_MOST_SLACK, spare - weights.slack))


@jit
def update_plan(state: State, rules: Rules, bot: Bot) -> None:
    plan = bot.plan
    key = mix(state.unlocked, (state.day * 8 + state.turn) * 1024 + state.falls + state.revivals)
    key += total(state.crafted)
    if plan.key != 0 and (state.exchanging or (key == plan.key and state.turn > 0)):
        return
    plan.key, chains = key, ints(MAX_NODES)
    _estimate_rates(state, rules, bot)
    find_chains(state, rules, chains)
    _find_path(state, rules, bot, chains)
    _evaluate_tree(state, rules, bot, chains)
    plan.slack = _slack(state, rules, bot)
    estimate_horizon(state, rules, bot, 0)
    plan.days = bot.prices.ahead
    evaluate_tokens(state, rules, bot)
    evaluate_decks(state, rules, bot)
    evaluate_effects(state, rules, bot)
    _evaluate_items(state, rules, bot)
    _evaluate_last_tokens(state, rules, bot)
    _pick_discovery(state, rules, bot, chains)
    _evaluate_copies(state, rules, bot)
    _pick_item(state, rules, bot)
