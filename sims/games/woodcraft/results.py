"""What is reported of a game: who won, the points by source, and what each seat did."""

from typing import Annotated

from sims.core import MAX_PLAYERS, WHOLE_WIN, Array, BaseResult, Metric, Standings, Usage, Use, award_highest, ints, jit
from sims.games.woodcraft import constants
from sims.games.woodcraft.constants import Ability, Free, Source, Tiebreak, Track, WheelAction
from sims.games.woodcraft.params import Rules
from sims.games.woodcraft.rules.goods import members
from sims.games.woodcraft.state import Player, State

SOURCES, CHOICES, FREE_ACTIONS, ABILITIES, USES = len(Source), len(WheelAction), len(Free), len(Ability), len(Use)


Seats = Array[int]
SeatsEach = Array[Array[int]]


class Result(BaseResult):
    points: Annotated[SeatsEach, Metric("Points by source", per_seat=True, each=Source, show="chart", explains="score")]
    orders_done: Annotated[Seats, Metric("Orders completed", per_seat=True, show="beside")]
    orders_failed: Annotated[Seats, Metric("Orders laid out and never completed", per_seat=True)]
    actions: Annotated[SeatsEach, Metric("Actions performed", per_seat=True, each=WheelAction)]
    lantern_actions: Annotated[Seats, Metric("Lanterns spent on another tile's action", per_seat=True)]
    extra_actions: Annotated[Seats, Metric("Extra actions bought with lanterns", per_seat=True)]
    free: Annotated[SeatsEach, Metric("Free actions, and the tokens spent on them", per_seat=True, each=Free)]
    ability: Annotated[SeatsEach, Metric("Uses of helpers' abilities", per_seat=True, each=Ability)]
    productions: Annotated[Seats, Metric("Times that a helper produced", per_seat=True)]
    trees_planted: Annotated[Seats, Metric("Trees planted", per_seat=True)]
    tools: Annotated[Seats, Metric("Tools in the attic at the end", per_seat=True)]
    contracts_claimed: Annotated[Seats, Metric("Public contracts claimed", per_seat=True)]
    marketing_steps: Annotated[Seats, Metric("Turns that ended with marketing", per_seat=True)]
    reputation: Annotated[Seats, Metric("The final space on the reputation track", per_seat=True)]
    income: Annotated[SeatsEach, Metric("The final step on each income track", per_seat=True, each=Track)]
    standings: Annotated[SeatsEach, Standings("round", constants.MOST_ROUNDS)]
    helper_usage: Annotated[Array[Array[int]], Usage("helpers", constants.MOST_HELPERS)]


@jit
def report_seat(player: Player, result: Result, seat: int) -> None:
    tally = player.tally
    result.score[seat] = player.score
    for source in range(SOURCES):
        result.points[seat][source] = tally.points[source]
    for action in range(CHOICES):
        result.actions[seat][action] = tally.actions[action]
    for free in range(FREE_ACTIONS):
        result.free[seat][free] = tally.free[free]
    for ability in range(ABILITIES):
        result.ability[seat][ability] = tally.abilities[ability]
    result.orders_done[seat], result.orders_failed[seat] = player.completed, tally.failed
    result.lantern_actions[seat], result.extra_actions[seat] = tally.borrowed, tally.extra
    result.productions[seat], result.trees_planted[seat] = tally.productions, tally.planted
    result.tools[seat], result.contracts_claimed[seat] = members(player.filled), members(player.contracts)
    result.marketing_steps[seat], result.reputation[seat] = player.marketing, player.reputation
    result.income[seat][Track.BLUEBERRY] = player.income[Track.BLUEBERRY]
    result.income[seat][Track.HAZELNUT] = player.income[Track.HAZELNUT]


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    """W87, W111."""
    precedence = ints(MAX_PLAYERS)
    result.length, result.stages = state.round_number, state.round_number - 1
    for seat in range(state.player_count):
        report_seat(state.players[seat], result, seat)
        for stage in range(result.stages):
            result.standings[stage][seat] = state.standings[stage][seat]
        if rules.tiebreak != Tiebreak.SHARED:
            precedence[seat] = seat if rules.tiebreak == Tiebreak.LATEST else -seat
    for helper in range(rules.helper_cards.count):
        for use in range(USES):
            result.helper_usage[helper][use] = state.helper_usage[helper][use]
    if state.player_count == 1:
        result.win[0] = WHOLE_WIN if result.score[0] >= rules.solo_target else 0
    else:
        award_highest(result, state.player_count, precedence)
