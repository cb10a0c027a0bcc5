"""What a finished game reports."""

from typing import Annotated

from sims.core import BaseResult, Metric, award_highest, jit
from sims.games.pig.params import Rules
from sims.games.pig.state import State


class Result(BaseResult):
    busts: Annotated[int, Metric("Turns lost to a 1")]


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    for seat in range(state.player_count):
        result.score[seat] = state.banked[seat]
    award_highest(result, state.player_count)
    result.length = state.turn
    result.busts = state.busts
