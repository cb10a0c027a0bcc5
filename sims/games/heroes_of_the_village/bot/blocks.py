"""The value of keeping a drawn block."""

from sims.core import jit
from sims.games.heroes_of_the_village.bot.memory import Bot, Evaluation
from sims.games.heroes_of_the_village.constants import KEEPABLE, Phase
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.collecting import may_keep
from sims.games.heroes_of_the_village.state import State


@jit
def can_thin(position: Evaluation, colour: int) -> bool:
    """Whether blocks of this colour are useless, and one could be kept in a slot that will never be missed."""
    return position.lacking[colour] == 0 and position.room[colour] > position.short


@jit
def keep_value(state: State, rules: Rules, bot: Bot, colour: int) -> float:
    """Nothing is kept if waiting a round to build it would cost more than the whole draw is worth."""
    position = bot.evaluation
    if position.wanted[colour] == 0:
        return 0.001 * bot.weights.thin if can_thin(position, colour) else -1.0
    drawn = position.values[colour]
    if state.phase == Phase.COLLECT:
        drawn = 0.0
        for other in range(KEEPABLE):
            if may_keep(state, rules, other):
                drawn += position.values[other] * min(state.drawn[other], position.wanted[other])
    return position.values[colour] if drawn > position.holding else -1.0
