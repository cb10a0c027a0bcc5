"""Pig's heuristic: hold at a threshold that moves with the score, and race once somebody is near the goal."""

from sims.core import BaseBot, Moves, Record, jit
from sims.games.pig.rules import Action
from sims.games.pig.state import Rules, State


class Weights(Record):
    at: float
    pace: float
    race: float
    fit_die: float


class Bot(BaseBot):
    weights: Weights


@jit
def choose(state: State, rules: Rules, moves: Moves, bot: Bot) -> int:
    weights = bot.weights
    mine = state.banked[state.to_move]
    rival = 0
    for seat in range(state.player_count):
        if seat != state.to_move:
            rival = max(rival, state.banked[seat])
    break_even = rules.sides * (rules.sides + 1) // 2 - 1  # The stake at which a roll gains nothing: 20 with six sides.
    scale = 1 + weights.fit_die * (break_even / 20 - 1)
    if rules.goal - max(mine, rival) < weights.race * scale:
        return Action.ROLL
    return Action.HOLD if state.at_stake >= weights.at * scale + weights.pace * (rival - mine) else Action.ROLL
