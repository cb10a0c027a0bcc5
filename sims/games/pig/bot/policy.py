"""Pig's heuristic: hold at a threshold that moves with the score, and race once somebody is near the goal."""

from sims.core import Moves, best_rival, jit
from sims.games.pig.bot.memory import Bot
from sims.games.pig.constants import Action
from sims.games.pig.params import Rules
from sims.games.pig.state import State


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    if moves.count == 1:
        return moves.actions[0]
    weights = bot.weights
    mine = state.banked[state.to_move]
    rival = best_rival(state.banked, state.to_move, state.player_count)
    break_even = rules.sides * (rules.sides + 1) // 2 - 1  # The stake at which a roll gains nothing: 20 with six sides.
    scale = 1 + weights.fit_die * (break_even / 20 - 1)
    if rules.goal - max(mine, rival) < weights.race * scale:
        return Action.ROLL
    if state.at_stake == 0 and weights.at > 0:  # However far ahead, holding now would only give the turn away.
        return Action.ROLL
    return Action.HOLD if state.at_stake >= weights.at * scale + weights.pace * (rival - mine) else Action.ROLL
