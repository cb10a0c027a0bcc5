"""The value of a night card."""

from sims.core import jit
from sims.games.dont_let_it_die.bot.combat import affliction_cost
from sims.games.dont_let_it_die.bot.effects import daily_value
from sims.games.dont_let_it_die.bot.evaluation import hp_change_value
from sims.games.dont_let_it_die.bot.memory import MUST, Bot
from sims.games.dont_let_it_die.bot.odds import chance_of
from sims.games.dont_let_it_die.constants import ANY_GEM, NIGHTS_AT, SEATS, Event, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.night import most_stamina_left
from sims.games.dont_let_it_die.state import State


@jit
def group_hp_value(state: State, rules: Rules, bot: Bot, change: int) -> float:
    """Of everybody's healing or losing this many HP."""
    value = 0.0
    for seat in range(SEATS):
        value += hp_change_value(state.tribe[seat], rules, bot, change)
    return value


@jit
def night_value(state: State, rules: Rules, bot: Bot, number: int) -> float:
    card, keep = rules.nights[number], bot.prices.keep
    event, value = card.event, daily_value(rules, bot, NIGHTS_AT + number)
    token = Token.YELLOW_GEM if card.token == ANY_GEM else max(0, card.token)
    if event == Event.RAID:
        return value - min(bot.plan.roll, state.store[token]) * keep[token]
    if event == Event.GAIN or event == Event.NEST:
        return value + card.amount * bot.plan.usual[token]
    if event == Event.HEAL:
        return value + group_hp_value(state, rules, bot, card.amount)
    if event == Event.RAIN and most_stamina_left(state) < card.stamina:
        doomed = state.fire + state.store[Token.WOOD] - card.amount < bot.prices.fire_need
        return value - (MUST if doomed else bot.weights.wood)
    if event == Event.INJURE:
        return value - SEATS * affliction_cost(rules, bot)
    if event == Event.BREAK_TOOL or event == Event.SCATTER or event == Event.PREDATOR:
        return value - 2 * bot.weights.hp
    if (event == Event.TRAMPLE or event == Event.PROWL) and state.store[token] > 0:
        return value - keep[token]
    chance = 1 - chance_of(rules, 1) if event == Event.STAMPEDE else 1.0
    return value + group_hp_value(state, rules, bot, -card.damage) * chance
