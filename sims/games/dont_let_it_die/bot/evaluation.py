"""The value of a position: the log-odds of winning, from what the tribe lacks for the days that a win will take."""

import math

from sims.core import copy_of, jit, total
from sims.games.dont_let_it_die.bot.discoveries import survey_tree
from sims.games.dont_let_it_die.bot.memory import Bot
from sims.games.dont_let_it_die.bot.odds import materials
from sims.games.dont_let_it_die.constants import COOKED, FACES, SEATS, Action, Effect, Face, Place, Status, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import in_order
from sims.games.dont_let_it_die.rules.discoveries import funds
from sims.games.dont_let_it_die.rules.effects import anybody_has
from sims.games.dont_let_it_die.rules.items import owned
from sims.games.dont_let_it_die.rules.morning import morning_damage
from sims.games.dont_let_it_die.rules.turn import tradable
from sims.games.dont_let_it_die.state import State

_PACE = 0.55
"""The share of a tribe's stamina that is taken to become FKP."""
_SUREST = 6.0
"""The value of a finished game. That of any other stays a little short of it."""


@jit
def _stamina_today(state: State) -> int:
    """Of all who have yet to finish their turn."""
    step, stamina = state.agenda[0].step, 0
    for place in range(SEATS):
        who = state.tribe[in_order(state, place)]
        if Step.WAKE <= step <= Step.DAYBREAK:
            stamina += who.max_stamina if who.status != Status.DOWN else 0
        elif (step == Step.TURN or step == Step.NEXT_TURN) and not state.evening:
            stamina += who.stamina if place >= state.turn - int(step == Step.TURN) else 0
    return stamina


@jit
def _wood_odds(state: State, rules: Rules, bot: Bot, days: float, today: int) -> float:
    wood, burned = state.fire + state.store[Token.WOOD], min(1.0, days)
    for morning in range(int(days) + 1):
        burned += rules.burns[state.day + morning] * min(1.0, days - morning)
    short = max(0, rules.burns[state.day] + 1 - wood) * min(1.0, days)
    reserves = 1 + 0.25 * today + 0.1 * min(tradable(state, rules), 3 * today)
    return bot.weights.odds_wood * max(0.0, burned - wood) + bot.weights.odds_tonight * short / reserves


@jit
def _tribe_odds(state: State, rules: Rules, bot: Bot, days: float) -> float:
    """Of the characters' HP, stamina and gear, and of the food for them."""
    weights, odds, lacking, food = bot.weights, 0.0, 0.0, 0.0
    for raw in range(Token.BERRY, Token.EGG + 1):
        cooks, cooked = anybody_has(state, Effect.COOK_BERRY + raw - Token.BERRY), rules.foods[raw + COOKED]
        stock = state.store[raw + COOKED] + state.store[raw] * (0.8 if cooks else 0.5)
        food += stock * cooked.hp / max(1, cooked.portion)
        odds += weights.odds_cooking * days * rules.morning_damage if cooks and raw != Token.EGG else 0.0
    for place in range(SEATS):
        who = state.tribe[in_order(state, place)]
        if who.status == Status.DOWN:
            odds += weights.odds_down * days
            continue
        damage = morning_damage(who, rules) if who.status == Status.STANDING else 0
        lacking += max(0.0, (damage + 0.5) * days + 1 - who.hp) * min(1.0, days)
        if who.hp <= damage:
            to_act = state.exchanging or (state.agenda[0].step == Step.TURN and place >= state.turn - 1)
            odds += (weights.odds_hungry if to_act else weights.odds_doomed) * min(days, 4.0)
        odds += weights.odds_stamina * who.max_stamina * days
    return odds + weights.odds_hp * lacking + weights.odds_food * min(food, lacking + 2 * days)


@jit
def _means_odds(state: State, rules: Rules, bot: Bot, days: float) -> float:
    """Of the best weapon, of bonuses on cards, and of piles whose next cards are better than their decks' mean."""
    weights, weapon, bonus, piles = bot.weights, 0, 0, 0.0
    for number in range(rules.item_count):
        item = rules.items[number]
        weapon = max(weapon, min(3, item.damage) + item.reach if owned(state, rules, number) > 0 else 0)
    for seat in range(SEATS):
        power = state.tribe[seat].power
        bonus += power[Effect.TOKEN_CARDS + Token.WOOD] + power[Effect.TOKEN_CARDS + Token.BERRY]
        bonus += power[Effect.OPENS_HARVEST] + 4 * power[Effect.ESCAPE] + 2 * power[Effect.FORAGE_BERRY]
    for deck in range(Action.HUNT):
        whole = left = share = 0.0
        for number in range(rules.decks[deck].count):
            card = rules.decks[deck].cards[number]
            value = card.amount * (1.0 if card.token == Token.WOOD else 0.4) if card.face == Face.RESOURCE else 0.0
            value -= 0.3 * rules.dangers[card.danger].damage if card.face == Face.DANGER else 0.0
            there = int(state.piles[deck].places[number] == Place.PILE)
            whole, left, share = whole + value, left + there * value, share + there / rules.decks[deck].count
        piles += left - share * whole
    odds = (weights.odds_weapon * weapon + weights.odds_bonus * bonus) * days
    return odds + weights.odds_piles * piles * min(1.0, days)


@jit
def evaluate(state: State, rules: Rules, seat: int, bot: Bot) -> float:
    if state.over:
        return _SUREST if state.won else -_SUREST
    weights, tree, stamina, today = bot.weights, copy_of(bot.tree), 0, _stamina_today(state)
    survey_tree(state, rules, tree)
    for other in range(SEATS):
        stamina += state.tribe[other].max_stamina if state.tribe[other].status != Status.DOWN else 1
    rate = max(0.1, total(rules.die) / FACES) / max(1, rules.costs[Action.INVESTIGATE])
    missing = max(0.0, tree.required - funds(state, rules) - _PACE * rate * today)
    needed = missing / (_PACE * rate * max(1, stamina + 2 * tree.stamina))
    days = min(needed, rules.last_day - state.day)
    odds = weights.odds_fkp * missing + weights.odds_today * today + weights.odds_materials * materials(state)
    odds += weights.odds_late * max(0.0, needed + 2 - rules.last_day + state.day) * min(1.0, needed)
    odds += _wood_odds(state, rules, bot, days, today) + _tribe_odds(state, rules, bot, days)
    odds += _means_odds(state, rules, bot, days)
    odds = weights.odds_base + (weights.odds_near + odds) / math.sqrt(1 + days)
    return max(0.5 - _SUREST, min(_SUREST - 0.5, odds))
