"""The value of a fight, and of its reward."""

from sims.core import jit
from sims.games.heroes_of_the_village.bot.memory import Bot, Evaluation
from sims.games.heroes_of_the_village.bot.odds import fight_odds, ways
from sims.games.heroes_of_the_village.constants import KEEPABLE, Power
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.state import State


@jit
def mobs_in_play(state: State) -> int:
    return state.tally.mobs - state.tally.mobs_beaten


@jit
def reward_value(state: State, position: Evaluation) -> float:
    """The mean value of the best block in a draw."""
    value = 0.0
    for colour in range(KEEPABLE):
        if position.wanted[colour] > 0 and position.values[colour] > position.holding:
            no_better = position.bag
            for other in range(KEEPABLE):
                if position.wanted[other] > 0 and (position.values[other], other) > (position.values[colour], colour):
                    no_better -= state.bag[other]
            draws = ways(no_better, position.draw) - ways(no_better - state.bag[colour], position.draw)
            value += draws * (position.values[colour] - position.holding)
    return value / position.draws


@jit
def rolls_value(state: State, rules: Rules, bot: Bot, site: int, mob: int, shield: int, rolls: int) -> float:
    """Rolling against a mob until it is beaten or `rolls` are made."""
    weights, position = bot.weights, bot.evaluation
    bonus = state.players[state.to_move].powers[Power.FIGHT_BONUS]
    win, advances, retreats = fight_odds(rules, mob, bonus, shield, rolls)
    prize = position.reward + weights.reopen * position.sites[site]
    if not position.covered:
        prize -= weights.leave_mobs * position.fighters
    return win * prize + retreats * position.retreat - advances * position.advance
