"""What a position is worth: minus the turns that a seat still needs."""

from sims.core import jit
from sims.games.pig.bot.memory import Bot
from sims.games.pig.params import Rules
from sims.games.pig.state import State

_BANKED_SHARE = 0.4
"""A turn banks about this share of the stake at which a roll gains nothing."""
_LAST_TURNS = 1.0
"""However near the goal, a seat may bust."""
_LOST = 3.0


@jit
def evaluate(state: State, rules: Rules, seat: int, bot: Bot) -> float:
    """A lead counts for more near the goal, where less luck is left to undo it, so the distance goes by its root."""
    if state.over:
        return 0.0 if state.banked[seat] >= rules.goal else -_LOST
    usual_turn = (rules.sides * (rules.sides + 1) // 2 - 1) * _BANKED_SHARE
    points = float(state.banked[seat])
    if seat == state.to_move:
        points += max(state.at_stake, usual_turn + state.at_stake * (1 - _BANKED_SHARE)) - usual_turn
        if state.banked[seat] + state.at_stake >= rules.goal:
            return _LOST
    wait = (seat - state.to_move) % state.player_count / state.player_count
    return -float((_LAST_TURNS + wait + max(0.0, rules.goal - points) / usual_turn) ** 0.5)
