"""The value of a draw to the character who is to decide, given the cards that are left."""

from sims.core import NEVER, ints, jit, jit_with
from sims.games.dont_let_it_die.bot.combat import affliction_cost, price_danger
from sims.games.dont_let_it_die.bot.health import hp_change_value, hurt_cost
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.bot.odds import chance_of
from sims.games.dont_let_it_die.bot.store import gain_value, stamina_cost
from sims.games.dont_let_it_die.constants import DECK_SIZE, Action, Effect, Face, Token
from sims.games.dont_let_it_die.params import Card, Rules
from sims.games.dont_let_it_die.rules.decks import next_cards
from sims.games.dont_let_it_die.rules.effects import ready, terms
from sims.games.dont_let_it_die.state import State


@jit_with("noinline")
def _rare_card_value(state: State, rules: Rules, bot: Bot, deck: int, card: Card, count: int) -> float:
    """Of a resource card, to one whose abilities add to it."""
    who, power = state.tribe[bot.prices.seat], state.tribe[bot.prices.seat].power
    value, cost = gain_value(state, bot, card.token, count), terms(who, rules, Effect.DOUBLE_CARD).cost
    if power[Effect.DOUBLE_CARD] > 0 and who.stamina >= cost + rules.costs[deck]:
        doubled = gain_value(state, bot, card.token, count + card.amount * power[Effect.DOUBLE_CARD])
        value = max(value, doubled - stamina_cost(state, rules, bot, who.stamina - rules.costs[deck], cost))
    if card.token == Token.BERRY and power[Effect.BERRY_CARD_HEAL] > 0:
        value += hp_change_value(who, rules, bot, power[Effect.BERRY_CARD_HEAL])
    return value


@jit_with("alwaysinline")
def card_value(state: State, rules: Rules, bot: Bot, deck: int, number: int) -> float:
    card, power = rules.decks[deck].cards[number], state.tribe[bot.prices.seat].power
    if card.face == Face.RESOURCE:
        count = card.amount + power[Effect.ALL_CARDS]
        count += power[Effect.TOKEN_CARDS + card.token] if card.token < Token.COOKED_BERRY else 0
        if power[Effect.DOUBLE_CARD] + power[Effect.BERRY_CARD_HEAL] > 0:
            return _rare_card_value(state, rules, bot, deck, card, count)
        return gain_value(state, bot, card.token, count)
    if card.face == Face.DANGER:
        if not bot.prices.evaluated >> card.danger & 1:
            price_danger(state, rules, bot, card.danger)
        value = bot.prices.fights[card.danger]
        trapped = state.piles[deck].trapped and value < 0
        return value * (1 - chance_of(rules, rules.dangers[card.danger].life)) if trapped else value
    if card.face == Face.HINDRANCE:
        return -affliction_cost(rules, bot)
    return power[Effect.NOTHING_FKP] + power[Effect.NOTHING_STAMINA] * bot.plan.stamina


@jit
def mean_value(state: State, rules: Rules, bot: Bot, deck: int, cards: int, floor: float) -> float:
    """Of a draw from these cards, none counting for less than `floor`. Using up a poor card improves the pile."""
    numbers, total, count = ints(DECK_SIZE), 0.0, 0
    weights, plan = bot.weights, bot.plan
    dig = (weights.dig_wood if plan.wood_yields[deck] > 0 else weights.dig) * bot.prices.odds[1]
    urgency = weights.dig_tonight * max(0.0, bot.prices.woods[1] - weights.wood) if bot.prices.short > 0 else 0.0
    for number in range(rules.decks[deck].count):
        numbers[count], count = number, count + (cards >> number & 1)
    for place in range(count):
        number = numbers[place]
        card = rules.decks[deck].cards[number]
        wood = card.amount if (card.face == Face.RESOURCE) & (card.token == Token.WOOD) else 0
        cleared = dig * (plan.deck_means[deck] - plan.cards[deck][number]) + urgency * (plan.wood_yields[deck] - wood)
        total += max(floor, card_value(state, rules, bot, deck, number) + cleared)
    return total / max(1, count)


@jit
def draw_value(state: State, rules: Rules, bot: Bot, deck: int) -> float:
    weights, seat = bot.weights, bot.prices.seat
    power, cards = state.tribe[seat].power, next_cards(state, rules, deck)
    value = mean_value(state, rules, bot, deck, cards, NEVER)
    if deck != Action.EXPLORE and ready(state, rules, seat, Effect.DRAW_TWO):
        value = mean_value(state, rules, bot, deck, cards, value)
    if deck == Action.FORAGE:
        value += weights.forage + gain_value(state, bot, Token.BERRY, power[Effect.FORAGE_BERRY])
    elif deck == Action.GATHER:
        value += weights.gather + gain_value(state, bot, Token.FIBER, power[Effect.GATHER_FIBER])
    elif deck == Action.HUNT:
        value += weights.hunt + gain_value(state, bot, Token.MEAT, power[Effect.HUNT_MEAT])
    elif deck == Action.EXPLORE:
        value += weights.explore + 0.6 * gain_value(state, bot, Token.EGG, power[Effect.EXPLORE_EGG])
    else:
        value += weights.harvest
    if power[Effect.LIGHTNING] > 0:
        value -= (1 - chance_of(rules, 1)) * hurt_cost(state, rules, bot, power[Effect.LIGHTNING])
    return value * chance_of(rules, 1) if power[Effect.FORGETFUL] > 0 else value
