"""A turn: price each legal action, pack the best into the stamina left, and play the first of those."""

from sims.core import NOTHING, Array, Moves, action_of, floats, ints, jit, parts_of
from sims.games.dont_let_it_die.bots.abilities import ability_worth, renewal_worth, stamina_gain
from sims.games.dont_let_it_die.bots.cards import draw_worth
from sims.games.dont_let_it_die.bots.horizon import funds
from sims.games.dont_let_it_die.bots.prices import (
    gain_worth,
    hp_change,
    payment_cost,
    revival_portions,
    revival_worth,
    tradable,
    wished,
    worst_hindrance,
)
from sims.games.dont_let_it_die.bots.records import LATER, MUST, NEVER, Bot
from sims.games.dont_let_it_die.codes import (
    ACTIONS,
    COOKED,
    DECKS,
    MAX_STAT,
    SEATS,
    TOKENS,
    Action,
    Token,
    Verb,
)
from sims.games.dont_let_it_die.effects import Effect
from sims.games.dont_let_it_die.rules.agenda import PASS, in_order
from sims.games.dont_let_it_die.rules.food import FOR_A_CURE, can_cook, in_diet, portion_hp
from sims.games.dont_let_it_die.rules.gear import craft_price, omissions
from sims.games.dont_let_it_die.rules.knowledge import FOCUSED, node_cost
from sims.games.dont_let_it_die.rules.powers import action_cost, ready, terms, with_surcharge
from sims.games.dont_let_it_die.rules.store import is_raw, raw_kind
from sims.games.dont_let_it_die.rules.turn import WITH_GEM, can_afford, trade_price, usual_cost
from sims.games.dont_let_it_die.state import Rules, State

_OPTIONS = 32
_BUDGETS = MAX_STAT + 1


@jit
def meal_worth(state: State, rules: Rules, bot: Bot, token: int, purpose: int) -> float:
    seat, food = bot.prices.seat, rules.foods[token]
    who = state.tribe[seat]
    cost = food.portion * bot.prices.keep[token] + bot.plan.last[token] * int(state.store[token] == food.portion)
    if purpose == FOR_A_CURE:
        return worst_hindrance(state, rules, bot, seat) - cost
    worth = hp_change(who, rules, bot, portion_hp(state, rules, seat, token))
    refreshing = raw_kind(token) == Token.BERRY and worth > 0 and ready(state, rules, seat, Effect.BERRY_STAMINA)
    stamina = food.stamina + (who.power[Effect.BERRY_STAMINA] if refreshing else 0)
    worth += stamina_gain(state, rules, bot, stamina) - cost
    if is_raw(token) and can_cook(state, rules, seat, token) and not state.evening:
        uncooked = rules.foods[token + COOKED].portion - state.store[token + COOKED]
        if who.stamina >= uncooked * usual_cost(state, rules, seat, Action.COOK):
            return min(worth, LATER)
    return min(worth, LATER) if who.stamina + stamina > who.max_stamina else worth


@jit
def cook_worth(state: State, rules: Rules, bot: Bot, token: int) -> float:
    """For the store, or for a meal or a revival today."""
    prices, cooked = bot.prices, token + COOKED
    who, portion = state.tribe[prices.seat], max(1, rules.foods[cooked].portion)
    worth = prices.gain[cooked] - prices.gain[token]
    uncooked = portion - state.store[cooked] % portion
    if in_diet(who, token) and state.store[cooked] < portion and uncooked <= min(state.store[token], who.stamina):
        healing = hp_change(who, rules, bot, portion_hp(state, rules, prices.seat, cooked))
        if token == Token.BERRY and healing > 0 and ready(state, rules, prices.seat, Effect.BERRY_STAMINA):
            healing += who.power[Effect.BERRY_STAMINA] * bot.plan.stamina
        worth = max(worth, (healing - portion * prices.keep[token]) / uncooked)
    unpaid = revival_portions(state, rules, bot, cooked) - state.store[cooked]
    if 0 < unpaid <= min(state.store[token], who.stamina + prices.later):
        worth = max(worth, prices.rescue / unpaid - prices.keep[Token.ROCK])
    worth -= bot.plan.last[token] * int(state.store[token] == 1)
    return worth * (1 + min(who.power[Effect.COOK_MORE], state.store[token] - 1))


@jit
def _copier_waits(state: State, rules: Rules) -> bool:
    """Somebody who can copy a token has yet to do so today."""
    for place in range(state.turn - 1, SEATS):
        if ready(state, rules, in_order(state, place), Effect.COPY_TOKEN) and not state.evening:
            return True
    return False


@jit
def _fuel_worth(state: State, rules: Rules, bot: Bot) -> float:
    """Wood is safest in the fire, but some is kept back for crafting, copying and stoking."""
    prices = bot.prices
    if ready(state, rules, prices.seat, Effect.STOKING):
        return MUST
    kept = wished(rules, bot, Token.WOOD)
    for seat in range(SEATS):
        power = state.tribe[seat].power
        kept = max(kept, int(power[Effect.COPY_TOKEN] > 0), SEATS * int(power[Effect.STOKING] > 0))
    if prices.last and state.fire < prices.fire_need:
        return LATER if state.store[Token.WOOD] == 1 and _copier_waits(state, rules) else MUST
    exposed = prices.last and state.fire == 1 and state.day < rules.last_day
    return MUST if state.store[Token.WOOD] > kept or exposed else 0.0


@jit
def _unlock_worth(state: State, rules: Rules, bot: Bot, node: int) -> float:
    """FKP are held back while they may have to buy tonight's wood, or serve as a token to copy."""
    plan, prices = bot.plan, bot.prices
    if funds(state, rules) >= plan.required:
        return MUST * int(plan.path >> node & 1)
    cost = node_cost(state, rules, prices.seat, node)
    if node != plan.next_node:
        return 0.0
    if prices.short > 0 and tradable(state, rules) - cost < prices.short * trade_price(state, rules, prices.seat):
        return 0.0
    return LATER * int(prices.last) if cost >= state.store[Token.FKP] and _copier_waits(state, rules) else MUST


@jit
def _craft_worth(state: State, rules: Rules, bot: Bot, item: int) -> float:
    """Of the item, less its ingredients. Any other than the one wished for must not use up what that one needs."""
    seat, plan, recipe = bot.prices.seat, bot.plan, rules.items[item].recipe
    cost = 0.0
    for token in range(TOKENS):
        used = min(recipe[token], state.store[token])
        cost += used * bot.prices.keep[token]
        if item != plan.wish:
            cost += plan.premium * max(0, min(used, wished(rules, bot, token) - state.store[token] + used))
    return plan.gains[item] - cost * (1 - 0.5 * omissions(state, rules, seat, item) / rules.items[item].ingredients)


@jit
def _trade_worth(state: State, rules: Rules, bot: Bot, token: int, target: int) -> float:
    if target == WITH_GEM:
        worth = max(gain_worth(state, rules, bot, Token.WOOD, rules.gem_tokens), rules.gem_tokens)
        return worth - bot.prices.keep[token] - bot.plan.premium * wished(rules, bot, token)
    worth, count = gain_worth(state, rules, bot, token, 1), trade_price(state, rules, bot.prices.seat)
    if worth <= count * bot.prices.keep[Token.ROCK] and token != Token.WOOD:
        return 0.0
    return worth - payment_cost(state, rules, bot, count, token)


@jit
def _study_worth(state: State, rules: Rules, bot: Bot, target: int) -> float:
    seat = bot.prices.seat
    who, fkp = state.tribe[seat], 0.0
    times = 1 + (who.power[Effect.FOCUS] if target == FOCUSED else 0)
    for face in range(len(rules.die)):
        roll = max(0, rules.die[face] + who.power[Effect.ALL_ROLLS])
        fkp += max(0, roll * times + who.power[Effect.INVESTIGATE_ROLL]) / len(rules.die)
        fkp += who.power[Effect.ROLL_BERRY] * bot.prices.gain[Token.BERRY] * int(rules.die[face] == 1) / len(rules.die)
    if who.done[Action.INVESTIGATE] == 0:
        fkp += who.power[Effect.FIRST_INVESTIGATE_FKP] + who.power[Effect.LAST_INVESTIGATE_FKP]
    return fkp * gain_worth(state, rules, bot, Token.FKP, 1)


@jit
def _move_worth(state: State, rules: Rules, bot: Bot, verb: int, subject: int, target: int) -> float:
    seat = bot.prices.seat
    who = state.tribe[seat]
    if verb < DECKS:
        return draw_worth(state, rules, bot, verb)
    if verb == Action.INVESTIGATE:
        return _study_worth(state, rules, bot, target)
    if verb == Action.CRAFT:
        return _craft_worth(state, rules, bot, subject)
    if verb == Action.TRADE:
        return _trade_worth(state, rules, bot, subject, target)
    if verb == Action.COOK:
        return cook_worth(state, rules, bot, subject)
    if verb == Action.EAT:
        return meal_worth(state, rules, bot, subject, target)
    if verb == Action.USE_HERB:
        healing = hp_change(who, rules, bot, who.power[Effect.HERB_HEAL])
        return worst_hindrance(state, rules, bot, seat) + healing - bot.prices.keep[Token.HERB]
    if verb == Verb.ADD_WOOD:
        return _fuel_worth(state, rules, bot)
    if verb == Verb.UNLOCK:
        return _unlock_worth(state, rules, bot, subject)
    if verb == Verb.REVIVE:
        return 10 * revival_worth(state.tribe[subject], rules, bot)
    if verb == Verb.USE:
        return ability_worth(state, rules, bot, subject, target)
    return renewal_worth(state, rules, bot, seat, subject) if verb == Verb.EAT_STEW else 0.0


@jit
def _move_cost(state: State, rules: Rules, seat: int, verb: int, subject: int) -> int:
    if verb < ACTIONS:
        listed = craft_price(rules, subject) if verb == Action.CRAFT else rules.costs[verb]
        return action_cost(state, rules, seat, verb, listed)
    if verb == Verb.USE and subject != Effect.GIVE_STAMINA:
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
    if verb == Verb.USE and (subject == Effect.COPY_TOKEN or subject == Effect.HEAL_ANYONE):
        return 2
    return 3 if verb < DECKS else 1


@jit
def _rest_worth(state: State, bot: Bot) -> float:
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
def _pack(worths: Array[float], costs: Array[int], count: int, budget: int, rest: float) -> int:
    """A bit for each option of the best set that fits the budget."""
    best, sets = floats(_BUDGETS), ints(_BUDGETS)
    best[1:] = rest
    for option in range(count):
        for stamina in range(budget, costs[option] - 1, -1):
            worth = best[stamina - costs[option]] + worths[option]
            if worth > best[stamina]:
                best[stamina], sets[stamina] = worth, sets[stamina - costs[option]] | 1 << option
    return sets[budget]


@jit
def _first_of(bot: Bot, actions: Array[int], worths: Array[float], costs: Array[int], chosen: int) -> int:
    """Draws come early, while their outcome can still change the turn, and Investigate comes last."""
    first, best = NOTHING, NEVER
    for option in range(_OPTIONS):
        if chosen >> option & 1:
            verb = parts_of(actions[option])[0]
            rate = worths[option] / max(1, costs[option]) + bot.weights.draw_first * int(verb < DECKS)
            if verb == Action.INVESTIGATE and bot.prices.odds[0] > 0.95:
                rate -= MUST
            if first == NOTHING or rate > best:
                first, best = actions[option], rate
    return first


@jit
def _add_repeats(
    state: State,
    rules: Rules,
    bot: Bot,
    actions: Array[int],
    worths: Array[float],
    costs: Array[int],
    count: int,
    reserve: int,
) -> int:
    """List each option again as often as it can be repeated. One that makes wood may use the reserve."""
    total = count
    for option in range(count):
        verb, subject, target = parts_of(actions[option])
        makes_wood = subject == Effect.MAKE_WOOD or (subject == Effect.COPY_TOKEN and target == Token.WOOD)
        if verb == Verb.USE and makes_wood and reserve > 0:
            costs[option] -= 1
        worth = worths[option]
        for _ in range(min(_OPTIONS - total, _repeats(state, rules, bot.prices.seat, verb, subject) - 1)):
            worth *= 1.0 if verb == Action.INVESTIGATE else bot.weights.again
            actions[total], worths[total], costs[total] = actions[option], worth, costs[option]
            total += 1
    return total


@jit
def _last_resort(state: State, rules: Rules, moves: Moves, bot: Bot, reserve: int) -> int:
    """With nothing worth doing it buys wood for a fire that depends on it, or else ends the turn."""
    urgent = bot.prices.short > 0 and (bot.prices.last or reserve > 0)
    chosen, best = moves.actions[0], NEVER
    for index in range(moves.count):
        verb, subject, target = parts_of(moves.actions[index])
        if verb == Verb.PASS and not urgent:
            return PASS
        worth = MUST if verb == Verb.PASS else _move_worth(state, rules, bot, verb, subject, target)
        if urgent and verb == Action.TRADE and (subject == Token.WOOD or target == WITH_GEM):
            worth += 10 * MUST
        if worth > best:
            chosen, best = moves.actions[index], worth
    return chosen


@jit
def play_turn(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    seat = bot.prices.seat
    actions, worths, costs = ints(_OPTIONS), floats(_OPTIONS), ints(_OPTIONS)
    count, group, free, best_free = 0, NOTHING, PASS, 0.0
    for index in range(moves.count):
        action = moves.actions[index]
        verb, subject, target = parts_of(action)
        worth = _move_worth(state, rules, bot, verb, subject, target)
        cost = _move_cost(state, rules, seat, verb, subject)
        if worth >= MUST and cost == 0:
            return action
        if worth > 0 and (cost == 0 or worth == LATER):
            if worth > best_free:
                free, best_free = action, worth
        elif worth > 0 and count < _OPTIONS // 2:
            # Of the targets of one action or ability, only the best is an option.
            kind = action_of(verb, subject if verb == Verb.USE or verb == Action.COOK else 0, 0)
            count += int(kind != group)
            if kind != group or worth > worths[count - 1]:
                actions[count - 1], worths[count - 1], costs[count - 1], group = action, worth, cost, kind
    if best_free > LATER:
        return free
    reserve = _reserve(state, rules, bot)
    count = _add_repeats(state, rules, bot, actions, worths, costs, count, reserve)
    chosen = _pack(worths, costs, count, max(0, state.tribe[seat].stamina - reserve), _rest_worth(state, bot))
    if chosen != 0:
        return _first_of(bot, actions, worths, costs, chosen)
    return free if best_free > 0 else _last_resort(state, rules, moves, bot, reserve)
