"""The value of eating and cooking."""

from sims.core import jit
from sims.games.dont_let_it_die.bot.abilities import stamina_value
from sims.games.dont_let_it_die.bot.evaluation import hp_change_value, revival_portions, worst_hindrance
from sims.games.dont_let_it_die.bot.memory import LATER, Bot
from sims.games.dont_let_it_die.constants import COOKED, Action, Effect, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.effects import ready
from sims.games.dont_let_it_die.rules.food import FOR_A_CURE, can_cook, in_diet, portion_hp
from sims.games.dont_let_it_die.rules.store import is_raw, raw_kind
from sims.games.dont_let_it_die.rules.turn import usual_cost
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
    if 0 < unpaid <= min(state.store[token], who.stamina + prices.later):
        value = max(value, prices.revival / unpaid - prices.keep[Token.ROCK])
    value -= bot.plan.last[token] if state.store[token] == 1 else 0.0
    return value * (1 + min(who.power[Effect.COOK_MORE], state.store[token] - 1))
