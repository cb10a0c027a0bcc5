"""A turn: pack the best actions into the stamina left, and play them in order while nothing much changes."""

from sims.core import NEVER, NOTHING, Array, Moves, action_of, best_move, floats, ints, jit, parts_of
from sims.games.dont_let_it_die.bot.health import expected_morning_damage
from sims.games.dont_let_it_die.bot.lookahead import coming_loss, rescue_value
from sims.games.dont_let_it_die.bot.memory import CANDIDATES, LATER, MUST, Bot
from sims.games.dont_let_it_die.bot.odds import materials
from sims.games.dont_let_it_die.bot.store import gain_value
from sims.games.dont_let_it_die.bot.turn import fuel_value, move_cost, move_value, unlock_value
from sims.games.dont_let_it_die.constants import DECKS, MAX_STAT, Action, Effect, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import PASS, in_order
from sims.games.dont_let_it_die.rules.turn import WITH_GEM, can_afford, tradable, trade_price, usual_cost
from sims.games.dont_let_it_die.state import State

_BUDGETS = MAX_STAT + 1
_GRAIN, _DEAREST = 4096, 10_000.0
_SURE = 0.95
# Sets of verbs, a bit for each.
_CHORES = 1 << Action.ADD_WOOD | 1 << Action.UNLOCK
_FREE = 1 << Action.EAT | 1 << Action.REVIVE | 1 << Action.USE | 1 << Action.EAT_STEW
_QUIET = 1 << Action.ADD_WOOD | 1 << Action.INVESTIGATE
_FUTILE = 0.02
"""A planned move is dropped if it does less than this share of what the best one does against a coming loss."""


@jit
def _repeats(state: State, seat: int, verb: int, subject: int) -> int:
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
    return bot.plan.rain * stake * prices.odds[0] * (1.0 if bot.plan.last_turn else weights.shield_early)


@jit
def _reserve(state: State, rules: Rules, bot: Bot) -> int:
    """The stamina to hold back for buying tonight's wood."""
    prices = bot.prices
    if prices.short == 0 or not can_afford(state, rules, prices.seat, Action.TRADE):
        return 0
    cost = usual_cost(state, rules, prices.seat, Action.TRADE)
    if bot.plan.later == 0 and tradable(state, rules) + 2 < prices.short * trade_price(state, rules, prices.seat):
        return 0
    return max(0, prices.short * cost - bot.plan.later)


@jit
def _knapsack(values: Array[float], costs: Array[int], count: int, budget: int, rest: float) -> int:
    """A bit for each candidate of the best set that fits the budget. A set's value stands above those bits."""
    best = ints(_BUDGETS)
    best[1:] = int(min(_DEAREST, max(0.0, rest)) * _GRAIN) << CANDIDATES
    for candidate in range(count):
        added = int(min(_DEAREST, max(0.0, values[candidate])) * _GRAIN) << CANDIDATES | 1 << candidate
        for stamina in range(budget, costs[candidate] - 1, -1):
            best[stamina] = max(best[stamina], best[stamina - costs[candidate]] + added)
    return best[budget] & (1 << CANDIDATES) - 1


@jit
def _line_up(bot: Bot, actions: Array[int], values: Array[float], costs: Array[int], chosen: int) -> None:
    """Draws come early, while their outcome can still change the turn, and Investigate comes last."""
    intent, rates, candidate = bot.intent, floats(CANDIDATES), 0
    while chosen >> candidate:
        if chosen >> candidate & 1:
            verb, place = parts_of(actions[candidate])[0], intent.count
            rate = values[candidate] / max(1, costs[candidate]) + (bot.weights.draw_first if verb < DECKS else 0.0)
            rate -= MUST if (verb == Action.INVESTIGATE) & (bot.prices.odds[0] > _SURE) else 0.0
            while place > 0 and rates[place - 1] >= rate:
                intent.actions[place], rates[place], place = intent.actions[place - 1], rates[place - 1], place - 1
            intent.actions[place], rates[place] = actions[candidate], rate
            intent.count, intent.left = intent.count + 1, intent.left - costs[candidate]
        candidate += 1


@jit
def _add_repeats(
    state: State, bot: Bot, actions: Array[int], values: Array[float], costs: Array[int], count: int, reserve: int
) -> int:
    """List each candidate again as often as it can be repeated. One that makes wood may use the reserve."""
    total = count
    for candidate in range(count):
        verb, subject, target = parts_of(actions[candidate])
        makes_wood = subject == Effect.MAKE_WOOD or (subject == Effect.COPY_TOKEN and target == Token.WOOD)
        if verb == Action.USE and makes_wood and reserve > 0:
            costs[candidate] -= 1
        value = values[candidate]
        affordable = state.tribe[bot.prices.seat].stamina // max(1, costs[candidate])
        for _ in range(min(CANDIDATES - total, min(affordable, _repeats(state, bot.prices.seat, verb, subject)) - 1)):
            value *= 1.0 if verb == Action.INVESTIGATE else bot.weights.again
            actions[total], values[total], costs[total] = actions[candidate], value, costs[candidate]
            total += 1
    return total


@jit
def _last_resort(state: State, rules: Rules, moves: Moves, bot: Bot, reserve: int) -> int:
    """With nothing worth doing it buys wood for a fire that depends on it, or else ends the turn."""
    urgent = bot.prices.short > 0 and (bot.plan.last_turn or reserve > 0)
    chosen, best = moves.actions[0], NEVER
    for index in range(moves.count):
        verb, subject, target = parts_of(moves.actions[index])
        if verb == Action.PASS and not urgent:
            return PASS
        value = MUST if verb == Action.PASS else move_value(state, rules, bot, verb, subject, target)
        if urgent and verb == Action.TRADE and (subject == Token.WOOD or target == WITH_GEM):
            value += 10 * MUST
        if value > best:
            chosen, best = moves.actions[index], value
    return chosen


@jit
def _best_ware(state: State, moves: Moves, bot: Bot) -> int:
    """The trade for the token that is worth most. No other can pay, since the same tokens would be given."""
    trade, best = NOTHING, 0.0
    for index in range(moves.count):
        verb, token, target = parts_of(moves.actions[index])
        if verb == Action.TRADE and target != WITH_GEM:
            value = gain_value(state, bot, token, 1)
            trade, best = moves.actions[index] if value > best else trade, max(value, best)
    return trade


@jit
def _goods(state: State) -> int:
    return materials(state) + state.store[Token.BERRY] + state.store[Token.MEAT] + state.store[Token.HERB]


@jit
def _plan_turn(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    seat, intent, trade = bot.prices.seat, bot.intent, _best_ware(state, moves, bot)
    who, actions, values, costs = state.tribe[seat], ints(CANDIDATES), floats(CANDIDATES), ints(CANDIDATES)
    count, group, free, best_free = 0, NOTHING, PASS, 0.0
    intent.key = intent.count = 0
    for index in range(moves.count):
        action = moves.actions[index]
        verb, subject, target = parts_of(action)
        if (verb == Action.PASS) | ((verb == Action.TRADE) & (target != WITH_GEM) & (action != trade)):
            continue
        value = move_value(state, rules, bot, verb, subject, target)
        if value <= 0:
            continue
        cost = move_cost(state, rules, seat, verb, subject)
        if cost == 0 or value == LATER:
            if value > best_free:
                free, best_free = action, value
        elif count < CANDIDATES // 2:
            # Of the targets of one action or ability, only the best is a candidate.
            kind = action_of(verb, subject if verb == Action.USE or verb == Action.COOK else 0, 0)
            count += int(kind != group)
            if kind != group or value > values[count - 1]:
                actions[count - 1], values[count - 1], costs[count - 1], group = action, value, cost, kind
    if best_free > LATER:
        return free
    reserve = _reserve(state, rules, bot)
    count = _add_repeats(state, bot, actions, values, costs, count, reserve)
    chosen = _knapsack(values, costs, count, max(0, who.stamina - reserve), _rest_value(state, bot))
    if chosen == 0:
        return free if best_free > 0 else _last_resort(state, rules, moves, bot, reserve)
    intent.hp, intent.goods, intent.left = who.hp, _goods(state), who.stamina
    _line_up(bot, actions, values, costs, chosen)
    tense = bot.plan.last_turn and (bot.prices.short > 0 or bot.prices.odds[0] <= _SURE)
    intent.key, intent.count = 0 if tense or reserve > 0 or best_free == LATER else bot.plan.key, intent.count - 1
    return intent.actions[intent.count]


@jit
def _rescue_rate(state: State, rules: Rules, action: int, bot: Bot) -> float:
    verb, subject, _ = parts_of(action)
    cost = move_cost(state, rules, bot.prices.seat, verb, subject)
    return rescue_value(state, rules, bot, coming_loss(state, rules, bot), action, cost) / (cost + 0.5)


@jit
def _must_think(state: State, rules: Rules, bot: Bot) -> bool:
    """It thinks again when low on HP, before a draw whose odds have changed, and if spare stamina may have a use."""
    intent, prices, who = bot.intent, bot.prices, state.tribe[bot.prices.seat]
    if bot.plan.last_turn and coming_loss(state, rules, bot) != NOTHING:
        return True
    if who.hp <= bot.weights.wary * expected_morning_damage(who, rules, bot) ** 2 and not _QUIET >> who.last_verb & 1:
        return True
    unsettling = 1 if who.last_verb == Action.TRADE else 2 if who.last_verb > Action.TRADE else 3
    if bot.weights.thorough >= unsettling and who.stamina > 0 and not _QUIET >> who.last_verb & 1:
        return True
    if intent.count > 0:
        action = intent.actions[intent.count - 1]
        return action < DECKS and (action == who.last_verb or who.hp < intent.hp)
    news = _goods(state) > intent.goods or prices.short > 0 or prices.odds[0] <= _SURE
    return who.stamina > (0 if news else intent.left)


@jit
def routine_move(state: State, rules: Rules, moves: Moves, bot: Bot, following: bool) -> int:
    """A move that takes no new prices, or `NOTHING`: adding wood, unlocking, and the rest of a packed turn."""
    intent, offered = bot.intent, 0
    following = following and not _must_think(state, rules, bot)
    planned = intent.actions[intent.count - 1] if intent.count > 0 else PASS
    chosen, best, legal = NOTHING, LATER if intent.count > 0 else 0.0, False
    for index in range(moves.count):
        action = moves.actions[index]
        verb, subject, target = parts_of(action)
        offered, legal = offered | 1 << verb, legal | (action == planned)
        if verb == Action.ADD_WOOD and fuel_value(state, rules, bot) == MUST:
            return action
        if verb == Action.UNLOCK and unlock_value(state, rules, bot, subject) == MUST:
            return action
        if following and _FREE >> verb & 1 and move_cost(state, rules, bot.prices.seat, verb, subject) == 0:
            value = move_value(state, rules, bot, verb, subject, target)
            chosen, best = (action, value) if value > best else (chosen, best)
    if chosen != NOTHING:
        return chosen
    if following and legal:
        intent.count = max(0, intent.count - 1)
        return planned
    idle = offered & ~_CHORES == 1 << PASS and not bot.plan.last_turn
    return PASS if idle else NOTHING


@jit
def play_turn(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    """With a loss coming, it neither ends the turn nor spends stamina on anything else while a move may avert it."""
    action = _plan_turn(state, rules, moves, bot)
    if coming_loss(state, rules, bot) == NOTHING:
        return action
    bot.intent.key = 0
    verb, subject, _ = parts_of(action)
    if action != PASS and move_cost(state, rules, bot.prices.seat, verb, subject) == 0:
        return action
    rate = _rescue_rate(state, rules, action, bot)
    if rate > _FUTILE:
        return action
    rescue = best_move(_rescue_rate, state, rules, moves, bot)
    return rescue if rate < _FUTILE * _rescue_rate(state, rules, rescue, bot) else action
