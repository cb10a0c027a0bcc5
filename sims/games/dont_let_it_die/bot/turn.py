"""A turn: price each legal action, pack the best into the stamina left, and play the first of those."""

from sims.core import NEVER, NOTHING, Array, Moves, action_of, best_move, floats, ints, jit, parts_of
from sims.games.dont_let_it_die.bot.abilities import ability_value, renewal_value
from sims.games.dont_let_it_die.bot.drawing import draw_value
from sims.games.dont_let_it_die.bot.evaluation import (
    gain_value,
    hp_change_value,
    payment_cost,
    revival_value,
    tradable,
    wanted_for_item,
    worst_hindrance,
)
from sims.games.dont_let_it_die.bot.food import cook_value, meal_value
from sims.games.dont_let_it_die.bot.lookahead import coming_loss, rescue_value
from sims.games.dont_let_it_die.bot.memory import LATER, MUST, Bot
from sims.games.dont_let_it_die.bot.odds import funds
from sims.games.dont_let_it_die.constants import ACTIONS, DECKS, MAX_STAT, SEATS, TOKENS, Action, Effect, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import PASS, in_order
from sims.games.dont_let_it_die.rules.discoveries import FOCUSED, node_cost
from sims.games.dont_let_it_die.rules.effects import action_cost, ready, terms, with_surcharge
from sims.games.dont_let_it_die.rules.items import craft_price, omissions
from sims.games.dont_let_it_die.rules.turn import WITH_GEM, can_afford, trade_price, usual_cost
from sims.games.dont_let_it_die.state import State

_CANDIDATES = 32
_BUDGETS = MAX_STAT + 1
_FUTILE = 0.02
"""A planned move is dropped if it does less than this share of what the best one does against a coming loss."""


@jit
def _copier_waits(state: State, rules: Rules) -> bool:
    """Somebody who can copy a token has yet to do so today."""
    for place in range(state.turn - 1, SEATS):
        if ready(state, rules, in_order(state, place), Effect.COPY_TOKEN) and not state.evening:
            return True
    return False


@jit
def _fuel_value(state: State, rules: Rules, bot: Bot) -> float:
    """Wood is safest in the fire, but some is kept back for crafting, copying and stoking."""
    prices = bot.prices
    if ready(state, rules, prices.seat, Effect.STOKING):
        return MUST
    kept = wanted_for_item(rules, bot, Token.WOOD)
    for seat in range(SEATS):
        power = state.tribe[seat].power
        kept = max(kept, int(power[Effect.COPY_TOKEN] > 0), SEATS if power[Effect.STOKING] > 0 else 0)
    if prices.last and state.fire < prices.fire_need:
        return LATER if state.store[Token.WOOD] == 1 and _copier_waits(state, rules) else MUST
    exposed = prices.last and state.fire == 1 and state.day < rules.last_day
    return MUST if state.store[Token.WOOD] > kept or exposed else 0.0


@jit
def _unlock_value(state: State, rules: Rules, bot: Bot, node: int) -> float:
    """FKP are held back while they may have to buy tonight's wood, or serve as a token to copy."""
    plan, prices = bot.plan, bot.prices
    if funds(state, rules) >= plan.required:
        return MUST if plan.path >> node & 1 else 0.0
    cost = node_cost(state, rules, prices.seat, node)
    if node != plan.next_node:
        return 0.0
    if prices.short > 0 and tradable(state, rules) - cost < prices.short * trade_price(state, rules, prices.seat):
        return 0.0
    if cost >= state.store[Token.FKP] and _copier_waits(state, rules):
        return LATER if prices.last else 0.0
    return MUST


@jit
def _craft_value(state: State, rules: Rules, bot: Bot, item: int) -> float:
    """Of the item, less its ingredients. Any other than the plan's next item must not use up what that one needs."""
    seat, plan, recipe = bot.prices.seat, bot.plan, rules.items[item].recipe
    cost = 0.0
    for token in range(TOKENS):
        used = min(recipe[token], state.store[token])
        cost += used * bot.prices.keep[token]
        if item != plan.next_item:
            cost += plan.premium * max(0, min(used, wanted_for_item(rules, bot, token) - state.store[token] + used))
    return plan.gains[item] - cost * (1 - 0.5 * omissions(state, rules, seat, item) / rules.items[item].ingredients)


@jit
def _trade_value(state: State, rules: Rules, bot: Bot, token: int, target: int) -> float:
    if target == WITH_GEM:
        value = max(gain_value(state, rules, bot, Token.WOOD, rules.gem_tokens), rules.gem_tokens)
        return value - bot.prices.keep[token] - bot.plan.premium * wanted_for_item(rules, bot, token)
    value, count = gain_value(state, rules, bot, token, 1), trade_price(state, rules, bot.prices.seat)
    if value <= count * bot.prices.keep[Token.ROCK] and token != Token.WOOD:
        return 0.0
    return value - payment_cost(state, rules, bot, count, token)


@jit
def _investigate_value(state: State, rules: Rules, bot: Bot, target: int) -> float:
    seat = bot.prices.seat
    who, fkp = state.tribe[seat], 0.0
    times = 1 + (who.power[Effect.FOCUS] if target == FOCUSED else 0)
    for face in range(len(rules.die)):
        roll = max(0, rules.die[face] + who.power[Effect.ALL_ROLLS])
        fkp += max(0, roll * times + who.power[Effect.INVESTIGATE_ROLL]) / len(rules.die)
        if rules.die[face] == 1:
            fkp += who.power[Effect.ROLL_BERRY] * bot.prices.gain[Token.BERRY] / len(rules.die)
    if who.done[Action.INVESTIGATE] == 0:
        fkp += who.power[Effect.FIRST_INVESTIGATE_FKP] + who.power[Effect.LAST_INVESTIGATE_FKP]
    return fkp * gain_value(state, rules, bot, Token.FKP, 1)


@jit
def _move_value(state: State, rules: Rules, bot: Bot, verb: int, subject: int, target: int) -> float:
    seat = bot.prices.seat
    who = state.tribe[seat]
    if verb < DECKS:
        return draw_value(state, rules, bot, verb)
    if verb == Action.INVESTIGATE:
        return _investigate_value(state, rules, bot, target)
    if verb == Action.CRAFT:
        return _craft_value(state, rules, bot, subject)
    if verb == Action.TRADE:
        return _trade_value(state, rules, bot, subject, target)
    if verb == Action.COOK:
        return cook_value(state, rules, bot, subject)
    if verb == Action.EAT:
        return meal_value(state, rules, bot, subject, target)
    if verb == Action.USE_HERB:
        healing = hp_change_value(who, rules, bot, who.power[Effect.HERB_HEAL])
        return worst_hindrance(state, rules, bot, seat) + healing - bot.prices.keep[Token.HERB]
    if verb == Action.ADD_WOOD:
        return _fuel_value(state, rules, bot)
    if verb == Action.UNLOCK:
        return _unlock_value(state, rules, bot, subject)
    if verb == Action.REVIVE:
        return 10 * revival_value(state.tribe[subject], rules, bot)
    if verb == Action.USE:
        return ability_value(state, rules, bot, subject, target)
    return renewal_value(state, rules, bot, seat, subject) if verb == Action.EAT_STEW else 0.0


@jit
def _move_cost(state: State, rules: Rules, seat: int, verb: int, subject: int) -> int:
    if verb < ACTIONS:
        listed = craft_price(rules, subject) if verb == Action.CRAFT else rules.costs[verb]
        return action_cost(state, rules, seat, verb, listed)
    if verb == Action.USE and subject != Effect.GIVE_STAMINA:
        return with_surcharge(state.tribe[seat], terms(state.tribe[seat], rules, subject).cost)
    return 0


@jit
def _repeats(state: State, rules: Rules, seat: int, verb: int, subject: int) -> int:
    """How often in a row a move may be worth making."""
    who = state.tribe[seat]
    if verb == Action.COOK:
        return min(3, state.store[subject])
    if verb == Action.INVESTIGATE:
        return 1 if who.power[Effect.INVESTIGATE_LIMIT] > 0 else 3
    if verb == Action.USE and (subject == Effect.COPY_TOKEN or subject == Effect.HEAL_ANYONE):
        return 2
    return 3 if verb < DECKS else 1


@jit
def _rest_value(state: State, bot: Bot) -> float:
    """Of ending the turn with stamina left, which keeps the rain off the fire."""
    weights, prices = bot.weights, bot.prices
    for place in range(state.turn - 1):
        if state.tribe[in_order(state, place)].stamina > 0:
            return 0.0
    spare = state.fire + state.store[Token.WOOD] > prices.fire_need
    stake = weights.wood if spare else weights.game
    return bot.plan.rain * stake * prices.odds[0] * (1.0 if prices.last else weights.shield_early)


@jit
def _reserve(state: State, rules: Rules, bot: Bot) -> int:
    """The stamina to hold back for buying tonight's wood."""
    prices = bot.prices
    if prices.short == 0 or not can_afford(state, rules, prices.seat, Action.TRADE):
        return 0
    cost = usual_cost(state, rules, prices.seat, Action.TRADE)
    if prices.later == 0 and tradable(state, rules) + 2 < prices.short * trade_price(state, rules, prices.seat):
        return 0
    return max(0, prices.short * cost - prices.later)


@jit
def _knapsack(values: Array[float], costs: Array[int], count: int, budget: int, rest: float) -> int:
    """A bit for each candidate of the best set that fits the budget."""
    best, sets = floats(_BUDGETS), ints(_BUDGETS)
    best[1:] = rest
    for candidate in range(count):
        for stamina in range(budget, costs[candidate] - 1, -1):
            value = best[stamina - costs[candidate]] + values[candidate]
            if value > best[stamina]:
                best[stamina], sets[stamina] = value, sets[stamina - costs[candidate]] | 1 << candidate
    return sets[budget]


@jit
def _first_of(bot: Bot, actions: Array[int], values: Array[float], costs: Array[int], chosen: int) -> int:
    """Draws come early, while their outcome can still change the turn, and Investigate comes last."""
    first, best = NOTHING, NEVER
    for candidate in range(_CANDIDATES):
        if chosen >> candidate & 1:
            verb = parts_of(actions[candidate])[0]
            rate = values[candidate] / max(1, costs[candidate]) + (bot.weights.draw_first if verb < DECKS else 0.0)
            if verb == Action.INVESTIGATE and bot.prices.odds[0] > 0.95:
                rate -= MUST
            if first == NOTHING or rate > best:
                first, best = actions[candidate], rate
    return first


@jit
def _add_repeats(
    state: State,
    rules: Rules,
    bot: Bot,
    actions: Array[int],
    values: Array[float],
    costs: Array[int],
    count: int,
    reserve: int,
) -> int:
    """List each candidate again as often as it can be repeated. One that makes wood may use the reserve."""
    total = count
    for candidate in range(count):
        verb, subject, target = parts_of(actions[candidate])
        makes_wood = subject == Effect.MAKE_WOOD or (subject == Effect.COPY_TOKEN and target == Token.WOOD)
        if verb == Action.USE and makes_wood and reserve > 0:
            costs[candidate] -= 1
        value = values[candidate]
        for _ in range(min(_CANDIDATES - total, _repeats(state, rules, bot.prices.seat, verb, subject) - 1)):
            value *= 1.0 if verb == Action.INVESTIGATE else bot.weights.again
            actions[total], values[total], costs[total] = actions[candidate], value, costs[candidate]
            total += 1
    return total


@jit
def _last_resort(state: State, rules: Rules, moves: Moves, bot: Bot, reserve: int) -> int:
    """With nothing worth doing it buys wood for a fire that depends on it, or else ends the turn."""
    urgent = bot.prices.short > 0 and (bot.prices.last or reserve > 0)
    chosen, best = moves.actions[0], NEVER
    for index in range(moves.count):
        verb, subject, target = parts_of(moves.actions[index])
        if verb == Action.PASS and not urgent:
            return PASS
        value = MUST if verb == Action.PASS else _move_value(state, rules, bot, verb, subject, target)
        if urgent and verb == Action.TRADE and (subject == Token.WOOD or target == WITH_GEM):
            value += 10 * MUST
        if value > best:
            chosen, best = moves.actions[index], value
    return chosen


@jit
def _plan_turn(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    seat = bot.prices.seat
    actions, values, costs = ints(_CANDIDATES), floats(_CANDIDATES), ints(_CANDIDATES)
    count, group, free, best_free = 0, NOTHING, PASS, 0.0
    for index in range(moves.count):
        action = moves.actions[index]
        verb, subject, target = parts_of(action)
        value = _move_value(state, rules, bot, verb, subject, target)
        cost = _move_cost(state, rules, seat, verb, subject)
        if value >= MUST and cost == 0:
            return action
        if value > 0 and (cost == 0 or value == LATER):
            if value > best_free:
                free, best_free = action, value
        elif value > 0 and count < _CANDIDATES // 2:
            # Of the targets of one action or ability, only the best is a candidate.
            kind = action_of(verb, subject if verb == Action.USE or verb == Action.COOK else 0, 0)
            count += int(kind != group)
            if kind != group or value > values[count - 1]:
                actions[count - 1], values[count - 1], costs[count - 1], group = action, value, cost, kind
    if best_free > LATER:
        return free
    reserve = _reserve(state, rules, bot)
    count = _add_repeats(state, rules, bot, actions, values, costs, count, reserve)
    chosen = _knapsack(values, costs, count, max(0, state.tribe[seat].stamina - reserve), _rest_value(state, bot))
    if chosen != 0:
        return _first_of(bot, actions, values, costs, chosen)
    return free if best_free > 0 else _last_resort(state, rules, moves, bot, reserve)


@jit
def _rescue_rate(state: State, rules: Rules, action: int, bot: Bot) -> float:
    verb, subject, _ = parts_of(action)
    cost = _move_cost(state, rules, bot.prices.seat, verb, subject)
    return rescue_value(state, rules, bot, coming_loss(state, rules, bot), action, cost) / (cost + 0.5)


@jit
def play_turn(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """With a loss coming, it neither ends the turn nor spends stamina on anything else while a move may avert it."""
    action = _plan_turn(state, rules, moves, bot)
    if coming_loss(state, rules, bot) == NOTHING:
        return action
    verb, subject, _ = parts_of(action)
    if action != PASS and _move_cost(state, rules, bot.prices.seat, verb, subject) == 0:
        return action
    rate = _rescue_rate(state, rules, action, bot)
    if rate > _FUTILE:
        return action
    rescue = best_move(_rescue_rate, state, rules, moves, bot)
    return rescue if rate < _FUTILE * _rescue_rate(state, rules, rescue, bot) else action
