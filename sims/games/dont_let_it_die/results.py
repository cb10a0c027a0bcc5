"""What a finished game reports."""

from typing import Annotated

import numpy as np

from sims.core import ABSENT, Array, BaseResult, Metric, Usage, Use, award_team, jit
from sims.games.dont_let_it_die.constants import (
    ACTIONS,
    ITEMS_AT,
    MAX_ABILITIES,
    MAX_ITEMS,
    MAX_NODES,
    MAX_TILES,
    NODES_AT,
    PRICED_ACTIONS,
    SEATS,
    TILES_AT,
    Kind,
    Loss,
)
from sims.games.dont_let_it_die.params import Rules
from sims.games.dont_let_it_die.state import State

CHARTED_DAYS = 14
_DAYS = range(1, CHARTED_DAYS + 1)
_MOST_USES = 2**15 - 1
"""Usage is most of a result, so it is kept narrow. Only an endless loop in edited rules could reach this."""


class Result(BaseResult):
    lost_to: Annotated[Array[int], Metric("Games lost for this reason", each=Loss, rate=True, explains="ending")]
    win_day: Annotated[int, Metric("The day of a win")]
    loss_day: Annotated[int, Metric("The day of a loss")]
    won_on_day: Annotated[Array[int], Metric("Games won on this day", each=_DAYS, rate=True, show="chart")]
    lost_on_day: Annotated[Array[int], Metric("Games lost on this day", each=_DAYS, rate=True, show="chart")]
    ability_uses: Annotated[Array[int], Metric("Uses of a character's abilities", per_seat=True, show="beside")]
    actions: Annotated[Array[int], Metric("Times that the tribe took this action", each=PRICED_ACTIONS)]
    crafted: Annotated[Array[int], Metric("Items of this kind crafted", each=Kind)]
    discoveries: Annotated[int, Metric("Discoveries unlocked")]
    kills: Annotated[int, Metric("Dangers killed")]
    falls: Annotated[int, Metric("Times that a character went down")]
    revivals: Annotated[int, Metric("Characters revived")]
    hindrances: Annotated[int, Metric("Hindrances gained")]
    capped: Annotated[int, Metric("Games in which somebody reached action_cap or draw_cap", rate=True)]
    ability_usage: Annotated[Array[Array[int]], Usage("abilities", MAX_ABILITIES), np.int16]
    item_usage: Annotated[Array[Array[int]], Usage("items", MAX_ITEMS), np.int16]
    discovery_usage: Annotated[Array[Array[int]], Usage("discoveries", MAX_NODES), np.int16]
    tile_usage: Annotated[Array[Array[int]], Usage("tiles", MAX_TILES), np.int16]


@jit
def _report_usage(state: State, usage: Array[Array[int]], start: int, rows: int) -> None:
    for row in range(rows):
        usage[row][Use.OFFERED] = max(state.offered[start + row], state.taken[start + row])
        usage[row][Use.TAKEN] = state.taken[start + row]
        usage[row][Use.USED] = min(state.uses[start + row], _MOST_USES)


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    award_team(result, SEATS, state.won)
    lost, charted = state.over and not state.won, min(state.day, CHARTED_DAYS) - 1
    result.length = state.day
    result.lost_to[state.loss] = result.lost_on_day[charted] = int(lost)
    result.won_on_day[charted] = int(state.won)
    result.win_day = state.day if state.won else ABSENT
    result.loss_day = state.day if lost else ABSENT
    for seat in range(SEATS):
        result.ability_uses[seat] = state.tribe[seat].ability_uses
    for action in range(ACTIONS):
        result.actions[action] = state.done[action]
    for kind in range(len(state.crafted)):
        result.crafted[kind] = state.crafted[kind]
    result.discoveries, result.kills, result.falls = state.discoveries, state.kills, state.falls
    result.revivals, result.hindrances, result.capped = state.revivals, state.afflictions, int(state.capped)
    _report_usage(state, result.ability_usage, 0, rules.ability_count)
    _report_usage(state, result.item_usage, ITEMS_AT, rules.item_count)
    _report_usage(state, result.discovery_usage, NODES_AT, rules.node_count)
    _report_usage(state, result.tile_usage, TILES_AT, rules.tile_rows)
