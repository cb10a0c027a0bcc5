"""What a result or a position is worth to a seat, for every kind of bot. A teammate is no rival."""

from __future__ import annotations

from sims.core.jit import jit
from sims.core.model import Model
from sims.core.play import BaseBot, BaseState
from sims.core.policy import NEVER
from sims.core.records import Array, Record
from sims.core.results import ABSENT, WHOLE_WIN, BaseResult

_CLOSE = 0.15
"""A lead of this share of the top score counts as a quarter of a win."""


@jit
def _best_scores(model: Model, result: BaseResult, seat: int, players: int, par: int) -> tuple[int, int]:
    """The best score on the seat's side, and the best against it or else `par`. Higher is better in both."""
    sign = -1 if model.lowest_wins else 1
    if model.cooperative or players == 1:
        return sign * result.score[seat], sign * par
    own, rival = ABSENT, ABSENT
    for other in range(players):
        if model.final_side(result, other) == model.final_side(result, seat):
            own = max(own, sign * result.score[other])
        else:
            rival = max(rival, sign * result.score[other])
    return own, sign * par if rival == ABSENT else rival


@jit
def lead_in(model: Model, result: BaseResult, seat: int, players: int, par: int) -> int:
    """By how many points the seat's side beats its best rival. Without rivals, the lead is over the score `par`."""
    own, rival = _best_scores(model, result, seat, players, par)
    return own - rival


@jit
def utility(model: Model, result: BaseResult, seat: int, players: int, par: int) -> float:
    """The seat's share of the win, and up to half a win more or less for `lead_in`: that steadies a few rollouts."""
    own, rival = _best_scores(model, result, seat, players, par)
    close = 1.0 + _CLOSE * max(abs(rival), abs(own))
    return result.win[seat] / WHOLE_WIN + 0.5 * (own - rival) / (abs(own - rival) + close)


@jit
def position_value(model: Model, state: BaseState, rules: Record, seat: int, bots: Array[BaseBot]) -> float:
    """What `evaluate` makes of the seat's position, less its best rival's."""
    own, rival = model.evaluate(state, rules, seat, bots[seat]), NEVER
    for other in range(state.player_count):
        if model.side_of(state, rules, other) != model.side_of(state, rules, seat):
            rival = max(rival, model.evaluate(state, rules, other, bots[other]))
    return own if rival == NEVER else own - rival
