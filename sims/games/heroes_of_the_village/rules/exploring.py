"""The Explore action, and the free lay."""

from sims.core import Moves, action_of, jit, offer, tell
from sims.games.heroes_of_the_village.constants import KEEPABLE, STACKS, Block, Phase, Power, Site, TurnAction
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.building import open_spaces
from sims.games.heroes_of_the_village.state import State


@jit
def has_tiles(state: State, rules: Rules, stack: int) -> bool:
    return state.tops[stack] < rules.tile_count


@jit
def top_tile(state: State, stack: int) -> int:
    """H5: players see only this tile's back."""
    return state.stacked[state.tops[stack]]


@jit
def offer_stacks(state: State, rules: Rules, moves: Moves, kind: int) -> None:
    """H18, H22."""
    for stack in range(STACKS):
        if has_tiles(state, rules, stack):
            offer(moves, action_of(kind, stack, 0))


@jit
def shows_needed_block(state: State, rules: Rules) -> bool:
    """H21, H22: whether any top tile shows a block that the supply has and an open space could take."""
    for colour in range(KEEPABLE):
        if state.supply[colour] > 0 and (colour == Block.REDSTONE or open_spaces(state, colour) > 0):
            for stack in range(STACKS):
                if has_tiles(state, rules, stack) and rules.tiles[top_tile(state, stack)].back[colour] > 0:
                    return True
    return False


@jit
def lay_tile(state: State, rules: Rules, stack: int) -> None:
    """H18, H19, H20, H23."""
    index = top_tile(state, stack)
    tile = rules.tiles[index]
    state.tops[stack] += STACKS
    state.laid[index] = 1
    tell("Tile {tiles} from stack {n} shows {back}, and has {site}.", index, stack + 1, index, tile.site)
    for colour in range(KEEPABLE):
        added = min(tile.back[colour], state.supply[colour])
        if added < tile.back[colour]:
            tell("The supply is {n} {block} short.", tile.back[colour] - added, colour)
        state.supply[colour] -= added
        state.bag[colour] += added
        state.pictured[colour] -= tile.back[colour]
    if tile.site != Site.NONE:
        state.free_sites[tile.site] += 1


@jit
def lay_for_free(state: State, rules: Rules, stack: int) -> None:
    """H21."""
    tell("No top tile shows a needed block, so {seat} lays one for free.", state.to_move)
    state.tally.free_lays += 1
    lay_tile(state, rules, stack)


@jit
def explore(state: State, rules: Rules, stack: int) -> None:
    """H18, H58, H60: lay the action's first tile, or a further one."""
    player = state.players[state.to_move]
    if state.steps == 0:
        tell("{seat} explores.", state.to_move)
        state.tally.actions[TurnAction.EXPLORE] += 1
    else:
        tell("The {pets} allows another tile.", player.pet)
        player.power_uses[Power.EXTRA_TILES] += 1
    lay_tile(state, rules, stack)
    state.steps += 1
    state.phase = Phase.ACTION
    if state.steps <= player.powers[Power.EXTRA_TILES]:
        for other in range(STACKS):
            if has_tiles(state, rules, other):
                state.phase = Phase.EXTRA_TILE
