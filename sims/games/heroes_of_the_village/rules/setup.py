"""Setting up, and dealing the stacks again for a bot that may not see them."""

from sims.core import (
    NOBODY,
    Array,
    Seating,
    Stream,
    ints,
    jit,
    luck,
    mix,
    next_key,
    pick_weighted,
    tell,
    top_card,
    total,
)
from sims.games.heroes_of_the_village.constants import (
    CARDS,
    COLOURS,
    KEEPABLE,
    MATERIALS,
    MAX_BUILDINGS,
    MAX_TILES,
    MOB_VALUES,
    PATH_END,
    STACKS,
    Block,
    Luck,
)
from sims.games.heroes_of_the_village.params import Rules
from sims.games.heroes_of_the_village.rules.exploring import has_tiles, top_tile
from sims.games.heroes_of_the_village.rules.flow import begin_turn
from sims.games.heroes_of_the_village.state import State


@jit
def stack_tiles(state: State, rules: Rules) -> None:
    """H4. As with `top_card`, a tile's height follows its tag, so adding a tile leaves the others in their order."""
    shuffle = luck(state.chance, Luck.TILES, 0, 0)
    heights = ints(MAX_TILES)
    for tile in range(rules.tile_count):
        heights[tile] = mix(shuffle, rules.tile_tags[tile]) // MAX_TILES * MAX_TILES - tile  # No two are equal.
    for tile in range(rules.tile_count):
        position = 0
        for other in range(rules.tile_count):
            position += int(heights[other] > heights[tile])
        state.stacked[position] = tile
        for colour in range(KEEPABLE):
            state.pictured[colour] += rules.tiles[tile].back[colour]
    for stack in range(STACKS):
        state.tops[stack] = stack


@jit
def lay_out_buildings(state: State, rules: Rules) -> None:
    """H10: three of the buildings on offer, in the order of their table."""
    shuffle = luck(state.chance, Luck.BUILDINGS, 0, 0)
    left = ints(MAX_BUILDINGS)
    for building in range(MAX_BUILDINGS):
        left[building] = rules.on_offer[building]
    for _ in range(total(left) - CARDS):
        left[top_card(shuffle, rules.building_tags, left, 1)] = 0
    card = 0
    for building in range(MAX_BUILDINGS):
        if left[building] == 1:
            tell("Building {buildings} needs {cost}.", building, building)
            state.cards[card].building = building
            for material in range(MATERIALS):
                state.cards[card].open[material] = rules.costs[building][material]
            card += 1


@jit
def share_out_blocks(state: State, rules: Rules) -> None:
    """H6, H7, H52."""
    for colour in range(COLOURS):
        state.bag[colour] = rules.starting_bag[colour]
        state.supply[colour] = rules.blocks[colour] - rules.starting_bag[colour]
    for space in range(PATH_END + 1):
        state.path[space] = rules.path[space]
        state.supply[Block.DARKNESS] -= rules.path[space]


@jit
def setup(state: State, rules: Rules, seating: Seating) -> None:
    """H4 to H12, H30."""
    stack_tiles(state, rules)
    lay_out_buildings(state, rules)
    share_out_blocks(state, rules)
    state.illagers = rules.start_space
    for value in range(MOB_VALUES):
        state.mob_pile[value] = rules.mobs[value]
    for site in range(MATERIALS):
        state.free_sites[site] = int(rules.start_sites)
    for seat in range(state.player_count):
        player = state.players[seat]
        player.pet = seating.roles[seat]
        if player.pet != NOBODY:
            for power in range(len(player.powers)):
                player.powers[power] = rules.pets[player.pet][power]
    begin_turn(state, rules)


@jit
def draw_lookalike(rules: Rules, pool: Array[int], tile: int, key: int) -> int:
    """One of the tiles in `pool` that have the same back as `tile`."""
    alike = ints(MAX_TILES)
    alike[tile] = pool[tile]
    other = rules.tiles[tile].lookalike
    while other != tile:
        alike[other] = pool[other]
        other = rules.tiles[other].lookalike
    return pick_weighted(key, alike)


@jit
def redraw(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    """H5, H17: shuffle the tiles that are not laid, so that each stack shows the same back as before."""
    pool = ints(MAX_TILES)[: rules.tile_count]
    for tile in range(rules.tile_count):
        pool[tile] = 1 - state.laid[tile]
    for stack in range(STACKS):
        if has_tiles(state, rules, stack):
            tile = draw_lookalike(rules, pool, top_tile(state, stack), next_key(stream))
            state.stacked[state.tops[stack]] = tile
            pool[tile] = 0
    for stack in range(STACKS):
        for position in range(state.tops[stack] + STACKS, rules.tile_count, STACKS):
            tile = pick_weighted(next_key(stream), pool)
            state.stacked[position] = tile
            pool[tile] = 0
