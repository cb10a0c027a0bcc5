"""The team's prospects: the time that is left against the work that is left. The search and `why` read them."""

import math

from sims.core import jit, total
from sims.games.heroes_of_the_village.bot.evaluation import count_bag, count_lacking
from sims.games.heroes_of_the_village.bot.fighting import mobs_in_play
from sims.games.heroes_of_the_village.bot.memory import Bot
from sims.games.heroes_of_the_village.constants import CARDS, FACES, MATERIALS, Power
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.state import State

DECIDED = 8.0
"""The log-odds of a game that is won."""


@jit
def work_left(state: State, rules: Rules, bot: Bot) -> float:
    """In actions, as `value_time` counts them."""
    weights, position = bot.weights, bot.evaluation
    count_lacking(state, position)
    count_bag(state, rules, position)
    short = 0 if position.covered else position.short
    work = weights.value_base + weights.value_short * short + weights.value_builders * position.builders
    work += weights.value_wait * position.wait * int(position.covered) + weights.value_mobs * mobs_in_play(state)
    work += weights.value_to_find * min(short, position.to_find) + weights.value_own * int(position.buildable > 0)
    work += weights.value_poor * min(short, 6) * (1 - position.useful / max(1, position.bag))
    for material in range(MATERIALS):
        lacking = min(short, position.lacking[material])
        if lacking > 0:
            work += weights.value_thin * min(lacking, 3) * (1 - state.bag[material] / max(1, position.bag))
            work += weights.value_no_site * int(state.free_sites[material] == 0)
    for card in range(CARDS):
        work += weights.value_cards * int(total(state.cards[card].open) > 0)
    for seat in range(state.player_count):
        powers, share = state.players[seat].powers, short / state.player_count
        work += share * weights.value_keeps * min(1, powers[Power.OFF_SITE_KEEPS])
        work += share * weights.value_tiles * min(1, powers[Power.EXTRA_TILES])
        work += share * weights.value_shield * min(1, powers[Power.ADVANCES_IGNORED])
    return work


@jit
def evaluate(state: State, rules: Rules, seat: int, bot: Bot) -> float:
    """The log-odds of winning: the actions to spare, over how far luck can still move them."""
    if state.over:
        return DECIDED if state.buildings_finished == CARDS else -DECIDED
    pushbacks = CARDS - 1 - state.buildings_finished if rules.building_pushback else 0
    turns = (state.illagers + pushbacks) * FACES / rules.white_advances
    actions = (turns - 1) * rules.actions_per_turn + state.actions_left
    return (bot.weights.value_time * actions - work_left(state, rules, bot)) / math.sqrt(actions)


@jit
def clock(state: State, rules: Rules) -> int:
    return state.turn
