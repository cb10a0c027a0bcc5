"""Chances: of a roll, of the next card, and of reaching each coming morning without having won."""

import math

from sims.core import jit
from sims.games.dont_let_it_die.bot.memory import HORIZON, Bot
from sims.games.dont_let_it_die.constants import FACES, SEATS, Action, Effect, Place, Status, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import in_order
from sims.games.dont_let_it_die.rules.discoveries import spendable_bones
from sims.games.dont_let_it_die.rules.effects import ready, terms
from sims.games.dont_let_it_die.rules.turn import usual_cost
from sims.games.dont_let_it_die.state import State


@jit
def smooth_step(deviations: float) -> float:
    """Roughly the normal distribution function."""
    part = min(1.0, max(0.0, 0.5 + deviations / 5))
    return part * part * part * (10 + part * (6 * part - 15))


@jit
def chance_of(rules: Rules, least: int) -> float:
    """Of rolling at least this."""
    faces = 0
    for face in range(FACES):
        faces += int(rules.die[face] >= least)
    return faces / FACES


@jit
def next_cards(state: State, rules: Rules, deck: int) -> int:
    """A bit for each card that the next draw could bring, for all that the tribe knows."""
    pile = state.piles[deck]
    cards, least, spent = 0, 0, 0
    for card in range(rules.decks[deck].count):
        if pile.places[card] == Place.PILE:
            if cards == 0 or pile.depths[card] < least:
                cards, least = 0, pile.depths[card]
            cards |= int(pile.depths[card] == least) << card
        elif pile.places[card] != Place.GONE:
            spent |= 1 << card
    return cards if cards != 0 else spent


@jit
def _expected_fkp(state: State, rules: Rules, bot: Bot, seat: int) -> float:
    """The FKP that a character could earn with the stamina that it has."""
    who = state.tribe[seat]
    if who.power[Effect.NO_ACTION + Action.INVESTIGATE] > 0:
        if ready(state, rules, seat, Effect.COPY_TOKEN):
            return who.stamina // max(1, terms(who, rules, Effect.COPY_TOKEN).cost)
        return 0.0
    cost = usual_cost(state, rules, seat, Action.INVESTIGATE)
    rolls = int(cost == 0) + who.stamina // max(1, cost if cost > 0 else rules.costs[Action.INVESTIGATE])
    if who.power[Effect.INVESTIGATE_LIMIT] > 0:
        rolls = min(rolls, max(0, who.power[Effect.INVESTIGATE_LIMIT] - who.done[Action.INVESTIGATE]))
    return rolls * max(0.2, bot.plan.roll + 0.8 * (who.power[Effect.INVESTIGATE_ROLL] + who.power[Effect.ALL_ROLLS]))


@jit
def funds(state: State, rules: Rules) -> int:
    return state.store[Token.FKP] + spendable_bones(state, rules)


@jit
def materials(state: State) -> int:
    """Rock, fiber, hide and bone, most of which end up in trades."""
    store = state.store
    return int(store[Token.ROCK] + store[Token.FIBER] + store[Token.HIDE] + store[Token.BONE])


@jit
def slack_factor(bot: Bot, rise: float) -> float:
    """A factor for what only a tribe with time to spare can afford."""
    return max(0.1, 1 + rise * bot.plan.slack)


@jit
def estimate_horizon(state: State, rules: Rules, bot: Bot, detour: int) -> None:
    """The chance of reaching each coming morning without having won, and who is still to act today."""
    weights, plan, prices = bot.weights, bot.plan, bot.prices
    today = plan.daily if state.exchanging or state.turn == 0 else 0.0
    prices.later, prices.last, prices.fighter_to_come = 0, True, False
    for place in range(max(0, state.turn - 1), SEATS):
        seat = in_order(state, place)
        if state.tribe[seat].status == Status.STANDING and not state.exchanging and state.turn > 0:
            today += 0.0 if state.evening else _expected_fkp(state, rules, bot, seat)
            if place >= state.turn:
                prices.later += 0 if state.evening else state.tribe[seat].stamina
                prices.last, power = False, state.tribe[seat].power
                prices.fighter_to_come = prices.fighter_to_come or power[Effect.OPENS_HUNT] + power[Effect.ESCAPE] > 0
    missing = plan.required - funds(state, rules) - weights.salvage * materials(state) / rules.trade_tokens - 0.5
    pace, prudence = max(0.01, weights.pace), weights.prudence * slack_factor(bot, weights.slack_prudence)
    prices.ahead = 0.0
    prices.odds[:] = 0.0
    for morning in range(min(HORIZON, rules.last_day - state.day)):
        earned = today if morning == 0 else pace * (today + (morning - 1) * plan.daily) + plan.daily
        # While the fire burns little, a day's delay is cheap, so it allows for worse luck.
        margin = prudence * max(0.0, weights.calm - rules.burns[state.day + morning])
        lacking = missing + (detour + margin if morning > 0 else weights.prudence_today * margin) - earned
        gap = lacking / (0.1 + abs(weights.spread) * math.sqrt(earned))
        prices.odds[morning] = smooth_step(gap)
        if prices.odds[morning] == 0:
            return
        prices.ahead += prices.odds[morning]
