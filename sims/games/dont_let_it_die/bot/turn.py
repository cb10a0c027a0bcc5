"""What each action of a turn is worth, and what it costs."""

from sims.core import jit
from sims.games.dont_let_it_die.bot.abilities import ability_value, renewal_value, stamina_value
from sims.games.dont_let_it_die.bot.drawing import draw_value
from sims.games.dont_let_it_die.bot.health import hp_change_value, revival_value, worst_hindrance
from sims.games.dont_let_it_die.bot.memory import LATER, MUST, Bot
from sims.games.dont_let_it_die.bot.store import gain_value, payment_cost, revival_portions
from sims.games.dont_let_it_die.constants import ACTIONS, COOKED, DECKS, FACES, SEATS, TOKENS, Action, Effect, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import in_order
from sims.games.dont_let_it_die.rules.discoveries import FOCUSED, funds, node_cost
from sims.games.dont_let_it_die.rules.effects import action_cost, ready, terms, with_surcharge
from sims.games.dont_let_it_die.rules.food import FOR_A_CURE, can_cook, in_diet, portion_hp
from sims.games.dont_let_it_die.rules.items import craft_price, omissions
from sims.games.dont_let_it_die.rules.store import is_raw, raw_kind
from sims.games.dont_let_it_die.rules.turn import WITH_GEM, tradable, trade_price, usual_cost
from sims.games.dont_let_it_die.state import State


@jit
def meal_value(state: State, rules: Rules, bot: Bot, token: int, purpose: int) -> float:
    seat, food = bot.prices.seat, rules.foods[token]
    who = state.tribe[seat]
    cost = food.portion * bot.prices.keep[token] + (bot.plan.last[token] if state.store[token] == food.portion else 0.0)
    if purpose == FOR_A_CURE:
        return worst_hindrance(state, rules, bot, seat) - cost
    value = hp_change_value(who, rules, bot, portion_hp(state, rules, seat, token))
    refreshing = raw_kind(token) == Token.BERRY and value > 0 and ready(state, rules, seat, Effect.BERRY_STAMINA)
    stamina = food.stamina + (who.power[Effect.BERRY_STAMINA] if refreshing else 0)
    value += stamina_value(state, rules, bot, stamina) - cost
    if is_raw(token) and can_cook(state, rules, seat, token) and not state.evening:
        uncooked = rules.foods[token + COOKED].portion - state.store[token + COOKED]
        if who.stamina >= uncooked * usual_cost(state, rules, seat, Action.COOK):
            return min(value, LATER)
    return min(value, LATER) if who.stamina + stamina > who.max_stamina else value


@jit
def cook_value(state: State, rules: Rules, bot: Bot, token: int) -> float:
    """For the store, or for a meal or a revival today."""
    prices, cooked = bot.prices, token + COOKED
    who, portion = state.tribe[prices.seat], max(1, rules.foods[cooked].portion)
    value = prices.gain[cooked] - prices.gain[token]
    uncooked = portion - state.store[cooked] % portion
    if in_diet(who, token) and state.store[cooked] < portion and uncooked <= min(state.store[token], who.stamina):
        healing = hp_change_value(who, rules, bot, portion_hp(state, rules, prices.seat, cooked))
        if token == Token.BERRY and healing > 0 and ready(state, rules, prices.seat, Effect.BERRY_STAMINA):
            healing += who.power[Effect.BERRY_STAMINA] * bot.plan.stamina
        value = max(value, (healing - portion * prices.keep[token]) / uncooked)
    unpaid = revival_portions(state, rules, bot, cooked) - state.store[cooked]
    if 0 < unpaid <= min(state.store[token], who.stamina + bot.plan.later):
        value = max(value, prices.revival / unpaid - prices.keep[Token.ROCK])
    value -= bot.plan.last[token] if state.store[token] == 1 else 0.0
    return value * (1 + min(who.power[Effect.COOK_MORE], state.store[token] - 1))


@jit
def _copier_waits(state: State, rules: Rules) -> bool:
    """Somebody who can copy a token has yet to do so today."""
    for place in range(state.turn - 1, SEATS):
        if ready(state, rules, in_order(state, place), Effect.COPY_TOKEN) and not state.evening:
            return True
    return False


@jit
def fuel_value(state: State, rules: Rules, bot: Bot) -> float:
    """Wood is safest in the fire, but some is kept back for crafting, copying and stoking."""
    prices = bot.prices
    if ready(state, rules, prices.seat, Effect.STOKING):
        return MUST
    kept = bot.plan.wanted[Token.WOOD]
    for seat in range(SEATS):
        power = state.tribe[seat].power
        kept = max(kept, int(power[Effect.COPY_TOKEN] > 0), SEATS if power[Effect.STOKING] > 0 else 0)
    if bot.plan.last_turn and state.fire < prices.fire_need:
        return LATER if state.store[Token.WOOD] == 1 and _copier_waits(state, rules) else MUST
    exposed = bot.plan.last_turn and state.fire == 1 and state.day < rules.last_day
    return MUST if state.store[Token.WOOD] > kept or exposed else 0.0


@jit
def unlock_value(state: State, rules: Rules, bot: Bot, node: int) -> float:
    """FKP are held back while they may have to buy tonight's wood, or serve as a token to copy."""
    plan, prices = bot.plan, bot.prices
    if funds(state, rules) >= bot.tree.required:
        return MUST if bot.tree.path >> node & 1 else 0.0
    cost = node_cost(state, rules, prices.seat, node)
    if node != plan.next_node:
        return 0.0
    if prices.short > 0 and tradable(state, rules) - cost < prices.short * trade_price(state, rules, prices.seat):
        return 0.0
    if cost >= state.store[Token.FKP] and _copier_waits(state, rules):
        return LATER if bot.plan.last_turn else 0.0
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
            cost += plan.premium * max(0, min(used, bot.plan.wanted[token] - state.store[token] + used))
    return plan.gains[item] - cost * (1 - 0.5 * omissions(state, rules, seat, item) / rules.items[item].ingredients)


@jit
def _trade_value(state: State, rules: Rules, bot: Bot, token: int, target: int) -> float:
    if target == WITH_GEM:
        value = max(gain_value(state, bot, Token.WOOD, rules.gem_tokens), rules.gem_tokens)
        return value - bot.prices.keep[token] - bot.plan.premium * bot.plan.wanted[token]
    value, count = gain_value(state, bot, token, 1), trade_price(state, rules, bot.prices.seat)
    keep = bot.prices.keep
    goods = min(count, tradable(state, rules) - state.store[Token.FKP] * rules.givable[Token.FKP])
    least = goods * min(keep[Token.ROCK], keep[Token.FKP]) + (count - goods) * min(keep[Token.WOOD], keep[Token.FKP])
    if value <= least:
        return 0.0
    return value - payment_cost(state, rules, bot, count, token)


@jit
def _investigate_value(state: State, rules: Rules, bot: Bot, target: int) -> float:
    who, summed, ones = state.tribe[bot.prices.seat], 0, 0
    times = 1 + (who.power[Effect.FOCUS] if target == FOCUSED else 0)
    for face in range(FACES):
        roll = max(0, rules.die[face] + who.power[Effect.ALL_ROLLS])
        summed += max(0, roll * times + who.power[Effect.INVESTIGATE_ROLL])
        ones += int(rules.die[face] == 1)
    fkp = (summed + ones * who.power[Effect.ROLL_BERRY] * bot.prices.gain[Token.BERRY]) / FACES
    if who.done[Action.INVESTIGATE] == 0:
        fkp += who.power[Effect.FIRST_INVESTIGATE_FKP] + who.power[Effect.LAST_INVESTIGATE_FKP]
    return fkp * gain_value(state, bot, Token.FKP, 1)


@jit
def move_value(state: State, rules: Rules, bot: Bot, verb: int, subject: int, target: int) -> float:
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
        return fuel_value(state, rules, bot)
    if verb == Action.UNLOCK:
        return unlock_value(state, rules, bot, subject)
    if verb == Action.REVIVE:
        return 10 * revival_value(state.tribe[subject], rules, bot)
    if verb == Action.USE:
        return ability_value(state, rules, bot, subject, target)
    return renewal_value(state, rules, bot, seat, subject) if verb == Action.EAT_STEW else 0.0


@jit
def move_cost(state: State, rules: Rules, seat: int, verb: int, subject: int) -> int:
    if verb < ACTIONS:
        listed = craft_price(rules, subject) if verb == Action.CRAFT else rules.costs[verb]
        return action_cost(state, rules, seat, verb, listed)
    if verb == Action.USE and subject != Effect.GIVE_STAMINA:
        return with_surcharge(state.tribe[seat], terms(state.tribe[seat], rules, subject).cost)
    return 0
