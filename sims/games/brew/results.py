"""What a game reports."""

from typing import Annotated

from sims.core import (
    MAX_PLAYERS,
    NOBODY,
    NOTHING,
    Array,
    BaseResult,
    Metric,
    Standings,
    Usage,
    Use,
    award_highest,
    ints,
    jit,
    total,
)
from sims.games.brew.constants import (
    MAX_CHARACTERS,
    MAX_CREATURES,
    MAX_POTIONS,
    ROUNDS,
    SEASON_SETS,
    Effect,
    Power,
    Source,
)
from sims.games.brew.params import Rules
from sims.games.brew.rules.scoring import creature_points, leftover_points, score_of
from sims.games.brew.state import USES, State


class Result(BaseResult):
    points: Annotated[
        Array[Array[int]], Metric("Points by source", per_seat=True, each=Source, show="chart", explains="score")
    ]
    power_uses: Annotated[Array[int], Metric("Uses of the character's power", per_seat=True, show="beside")]
    forests_claimed: Annotated[Array[int], Metric("Forests claimed", per_seat=True)]
    potions_brewed: Annotated[Array[int], Metric("Potions brewed", per_seat=True)]
    creatures_trained: Annotated[Array[int], Metric("Creatures trained", per_seat=True)]
    berries_gained: Annotated[Array[int], Metric("Berries gained in play", per_seat=True)]
    forests_discarded: Annotated[int, Metric("Forests that nobody claimed")]
    dice_forced: Annotated[int, Metric("Dice forced onto a wrong symbol")]
    dice_in_village: Annotated[int, Metric("Dice placed in the village")]
    spaces_scorched: Annotated[int, Metric("Forest spaces scorched")]
    drunk: Annotated[Array[int], Metric("Potions drunk, by effect", each=Effect)]
    creature_uses: Annotated[Array[int], Metric("Uses of creatures, by power", each=Power)]
    standings: Annotated[Array[Array[int]], Standings("round", ROUNDS - 1)]
    character_usage: Annotated[Array[Array[int]], Usage("characters", MAX_CHARACTERS)]
    potion_usage: Annotated[Array[Array[int]], Usage("potions", MAX_POTIONS)]
    creature_usage: Annotated[Array[Array[int]], Usage("creatures", MAX_CREATURES)]


@jit
def report_player(state: State, rules: Rules, seat: int, result: Result) -> None:
    player, points = state.players[seat], result.points[seat]
    result.score[seat] = score_of(player, rules)
    points[Source.FORESTS] = player.forest_vp
    points[Source.POTIONS] = player.potion_vp
    points[Source.CREATURES] = creature_points(player, rules)
    points[Source.TOKENS] = player.tokens
    points[Source.LEFTOVERS] = leftover_points(player, rules)
    result.power_uses[seat] = player.power_uses
    result.forests_claimed[seat] = player.homes[SEASON_SETS - 1]
    result.potions_brewed[seat] = player.potions_brewed
    result.creatures_trained[seat] = total(player.creatures)
    result.berries_gained[seat] = player.berries_gained
    for stage in range(result.stages):
        result.standings[stage][seat] = state.tally.standings[stage][seat]
    if player.character != NOBODY:
        usage = result.character_usage[player.character]
        usage[Use.OFFERED], usage[Use.TAKEN], usage[Use.USED] = 1, 1, player.power_uses


@jit
def report_cards(state: State, rules: Rules, result: Result) -> None:
    for potion in range(rules.potion_count):
        for use in range(USES):
            result.potion_usage[potion][use] = state.tally.potions[potion][use]
        if rules.potions[potion].effect != NOTHING:
            result.drunk[rules.potions[potion].effect] += result.potion_usage[potion][Use.USED]
    for creature in range(rules.creature_count):
        for use in range(USES):
            result.creature_usage[creature][use] = state.tally.creatures[creature][use]
        if rules.creatures[creature].power != NOTHING:
            result.creature_uses[rules.creatures[creature].power] += result.creature_usage[creature][Use.USED]


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    """B72, B73."""
    tally = state.tally
    result.length, result.stages = tally.turns, state.round_index
    result.forests_discarded, result.dice_forced = tally.discarded, tally.forced
    result.dice_in_village, result.spaces_scorched = tally.in_village, tally.scorched
    leftovers = ints(MAX_PLAYERS)
    for seat in range(state.player_count):
        report_player(state, rules, seat, result)
        leftovers[seat] = total(state.players[seat].stock)
    award_highest(result, state.player_count, leftovers)
    report_cards(state, rules, result)
