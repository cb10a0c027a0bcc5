"""What a state must satisfy in play."""

from collections.abc import Iterator

from sims.games.pig.params import Rules
from sims.games.pig.state import State


def audit(state: State, rules: Rules) -> Iterator[str]:
    if not state.over and max(state.banked) >= rules.goal:
        yield "play goes on past the goal"
    if not 2 * state.rolls <= state.at_stake <= rules.sides * state.rolls:
        yield "the stake is not the sum of this turn's rolls"
