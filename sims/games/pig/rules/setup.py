"""Setting up."""

from sims.core import Seating, jit
from sims.games.pig.params import Rules
from sims.games.pig.state import State


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    """P1, P6."""
    state.banked[state.player_count - 1] = rules.head_start
    state.turn = 1
