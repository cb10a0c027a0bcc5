"""Chances: of a roll, of the next card, and of reaching each coming morning without having won."""

import math

from sims.core import jit
from sims.games.dont_let_it_die.bot.memory import HORIZON, Bot
from sims.games.dont_let_it_die.constants import FACES, Action, Effect, Step, Token
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.rules.agenda import in_order, pending
from sims.games.dont_let_it_die.rules.discoveries import funds
from sims.games.dont_let_it_die.rules.effects import ready, terms
from sims.games.dont_let_it_die.rules.turn import usual_cost
from sims.games.dont_let_it_die.state import State


@jit
def smooth_step(deviations: float) -> float:
    """Roughly the normal distribution function."""
    part = min(1.0, max(0.0, 0.5 + deviations * 0.2))
    return part * part * part * (10 + part * (6 * part - 15))


@jit
def chance_of(rules: Rules, least: int) -> float:
    """Of rolling at least this."""
    faces = 0
    for face in range(FACES):
        faces += int(rules.die[face] >= least)
    return faces / FACES


@jit
def expected_fkp(state: State, rules: Rules, bot: Bot, seat: int) -> float:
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
def materials(state: State) -> int:
    """Rock, fiber, hide and bone, most of which end up in trades."""
    store = state.store
    return int(store[Token.ROCK] + store[Token.FIBER] + store[Token.HIDE] + store[Token.BONE])


@jit
def slack_factor(bot: Bot, rise: float) -> float:
    """A factor for what only a tribe with time to spare can afford."""
    return max(0.1, 1 + rise * bot.plan.slack)


@jit
def estimate_horizon(state: State, rules: Rules, bot: Bot, detour: float) -> None:
    """The chance of reaching each coming morning without having won."""
    weights, plan, prices, left = bot.weights, bot.plan, bot.prices, rules.last_day - state.day
    today = plan.daily if state.exchanging or state.turn == 0 else plan.later_fkp
    if pending(state).step < Step.DUSK and not state.evening:
        today += expected_fkp(state, rules, bot, in_order(state, state.turn - 1))
    missing = bot.tree.required - funds(state, rules) - weights.salvage * materials(state) / rules.trade_tokens - 0.5
    daily, prudence = max(0.01, weights.pace) * plan.daily, weights.prudence * slack_factor(bot, weights.slack_prudence)
    # The last day goes to Investigate alone. While the fire burns little, delay is cheap, so it allows for worse luck.
    end = 1 + (missing + detour - plan.daily) / daily - today / plan.daily
    end += prudence * max(0.0, weights.calm - rules.burns[state.day + int(max(0, min(end + 1, left - 1)))]) / daily
    sharpness = daily / (0.1 + abs(weights.spread) * math.sqrt(max(plan.daily, missing + detour)))
    margin = weights.prudence_today * prudence * max(0.0, weights.calm - rules.burns[state.day])
    doubt = 0.1 + abs(weights.spread) * math.sqrt(today)
    tonight = smooth_step((missing + margin - today) / doubt) if left > 0 else 0.0
    for morning in range(HORIZON):
        prices.odds[morning] = min(tonight, smooth_step((end - morning) * sharpness)) if morning < left else 0.0
    prices.odds[0], prices.ahead = tonight, tonight * max(0.0, min(end + 0.5, left) - HORIZON)
    for morning in range(HORIZON):
        prices.ahead += prices.odds[morning]
