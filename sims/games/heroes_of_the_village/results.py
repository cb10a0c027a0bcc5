"""What a finished game reports."""

from typing import Annotated

from sims.core import ABSENT, NOBODY, Array, BaseResult, Metric, Usage, Use, award_team, jit, total
from sims.games.heroes_of_the_village.constants import CARDS, MATERIALS, MAX_PETS, Power, TurnAction
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.building import open_spaces, out_of_blocks
from sims.games.heroes_of_the_village.state import State


class Result(BaseResult):
    turns_to_win: Annotated[int, Metric("Turns that a won game took")]
    spaces_to_spare: Annotated[int, Metric("Spaces between the Illagers and the village at a win")]
    blocks_short: Annotated[int, Metric("Building spaces still open at a loss")]
    buildings_finished: Annotated[int, Metric("Buildings finished")]
    out_of_blocks: Annotated[int, Metric("Games that ended with too few blocks left to finish", rate=True)]
    lost_on_white_die: Annotated[int, Metric("Lost as the white die moved the Illagers", rate=True, explains="ending")]
    lost_in_fight: Annotated[int, Metric("Lost as a fight moved the Illagers", rate=True, explains="ending")]
    actions: Annotated[Array[int], Metric("Actions of this kind", each=TurnAction, show="chart")]
    free_lays: Annotated[int, Metric("Tiles laid without an action, under free_explore")]
    empty_collects: Annotated[int, Metric("Collect actions that kept nothing")]
    mobs: Annotated[int, Metric("Mobs that appeared")]
    mobs_beaten: Annotated[int, Metric("Mobs beaten")]
    fight_advances: Annotated[int, Metric("Advances rolled in fights, and not cancelled")]
    fight_retreats: Annotated[int, Metric("Retreats rolled in fights")]
    darkness_released: Annotated[int, Metric("Darkness blocks that went from the path into the bag")]
    redstone_built: Annotated[int, Metric("Redstone put on buildings")]
    blocks_built: Annotated[Array[int], Metric("Blocks that the player put on buildings", per_seat=True, show="beside")]
    pet_uses: Annotated[Array[int], Metric("Times that the player's pet had an effect", per_seat=True, show="beside")]
    power_uses: Annotated[Array[int], Metric("Uses of this power, in games with a pet that has it", each=Power)]
    pet_usage: Annotated[Array[Array[int]], Usage("pets", MAX_PETS)]


@jit
def report_outcome(state: State, rules: Rules, result: Result) -> None:
    """H61, H63."""
    won, lost = state.buildings_finished == CARDS, state.illagers == 0
    award_team(result, state.player_count, won)
    result.finished = won or lost
    result.length = state.turn
    result.turns_to_win = state.turn if won else ABSENT
    result.spaces_to_spare = state.illagers if won else ABSENT
    short = 0
    for material in range(MATERIALS):
        short += open_spaces(state, material)
    result.blocks_short = short if lost else ABSENT
    result.lost_on_white_die = int(lost and state.actions_left == 0)
    result.lost_in_fight = int(lost and state.actions_left > 0)
    result.buildings_finished = state.buildings_finished
    result.out_of_blocks = int(out_of_blocks(state, rules))


@jit
def report_pets(state: State, result: Result) -> None:
    result.power_uses[:] = ABSENT
    for seat in range(state.player_count):
        player = state.players[seat]
        result.pet_uses[seat] = ABSENT
        if player.pet == NOBODY:
            continue
        result.pet_uses[seat] = total(player.power_uses)
        result.pet_usage[player.pet][Use.OFFERED] += 1
        result.pet_usage[player.pet][Use.TAKEN] += 1
        result.pet_usage[player.pet][Use.USED] += result.pet_uses[seat]
        for power in range(len(player.powers)):
            if player.powers[power] > 0:
                result.power_uses[power] = max(0, result.power_uses[power]) + player.power_uses[power]


@jit
def report(state: State, rules: Rules, result: Result) -> None:
    report_outcome(state, rules, result)
    report_pets(state, result)
    tally = state.tally
    for kind in range(len(tally.actions)):
        result.actions[kind] = tally.actions[kind]
    for seat in range(state.player_count):
        result.blocks_built[seat] = state.players[seat].blocks_built
    result.free_lays = tally.free_lays
    result.empty_collects = tally.empty_collects
    result.mobs = tally.mobs
    result.mobs_beaten = tally.mobs_beaten
    result.fight_advances = tally.fight_advances
    result.fight_retreats = tally.fight_retreats
    result.darkness_released = tally.darkness_released
    result.redstone_built = tally.redstone_built
