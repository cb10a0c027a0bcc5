"""The rules record, and how validated data becomes it."""

from typing import Annotated

from sims.core import Array, Record, new
from sims.games.heroes_of_the_village.constants import (
    COLOURS,
    FACES,
    KEEPABLE,
    MATERIALS,
    MAX_BUILDINGS,
    MAX_PETS,
    MAX_POWER,
    MAX_SLOTS,
    MAX_TILES,
    MOB_VALUES,
    PATH_END,
    Power,
)
from sims.games.heroes_of_the_village.schema import (
    AUTO,
    BUILDINGS,
    MOBS,
    PETS,
    TILES,
    Book,
    buildings_on_offer,
    difficulty_of,
)

UNLIMITED = 99


class Tile(Record):
    site: int
    back: Annotated[Array[int], KEEPABLE]
    lookalike: int
    """The next tile with the same back. These links form a ring."""


class Rules(Record):
    start_space: int
    blocks: Annotated[Array[int], COLOURS]
    starting_bag: Annotated[Array[int], COLOURS]
    path: Annotated[Array[int], PATH_END + 1]
    """The darkness blocks that start on each space."""
    actions_per_turn: int
    blocks_drawn: int
    fight_rolls: int
    fight_die: Annotated[Array[int], FACES]
    white_advances: int
    max_turns: int
    building_pushback: bool
    free_explore: bool
    start_sites: bool
    blocks_return: bool
    panda_each_fight: bool
    slots: int
    """All slots of an inventory, typed or not, before a pet's."""
    general_slots: int
    typed_slots: Annotated[Array[int], KEEPABLE]
    mobs: Annotated[Array[int], MOB_VALUES]
    pets: Annotated[Array[Array[int]], MAX_PETS, len(Power)]
    tile_count: int
    tiles: Annotated[Array[Tile], MAX_TILES]
    tile_tags: Annotated[Array[int], MAX_TILES]
    costs: Annotated[Array[Array[int]], MAX_BUILDINGS, MATERIALS]
    building_tags: Annotated[Array[int], MAX_BUILDINGS]
    on_offer: Annotated[Array[int], MAX_BUILDINGS]
    """1 for each building that may be one of the three."""


def _fill(target: Array[int], values: tuple[int, ...]) -> None:
    for index, value in enumerate(values):
        target[index] = value


def _pack_options(rules: Rules, book: Book) -> None:
    options = book.options
    rules.start_space = difficulty_of(book).start_space if options.start_space == AUTO else options.start_space
    _fill(rules.blocks, options.blocks)
    _fill(rules.starting_bag, options.starting_bag)
    _fill(rules.fight_die, (*options.fight_faces, options.sixth_face))
    _fill(rules.typed_slots, options.typed_slots)
    for space in options.path_darkness:
        rules.path[space] = 1
    rules.actions_per_turn = options.actions_per_turn
    rules.blocks_drawn = options.blocks_drawn
    rules.fight_rolls = options.fight_rolls
    rules.white_advances = options.white_advances
    rules.max_turns = options.max_turns
    rules.building_pushback = options.building_pushback
    rules.free_explore = options.free_explore
    rules.start_sites = options.start_sites
    rules.blocks_return = options.finished_blocks == "return"
    rules.panda_each_fight = options.panda_scope == "fight"
    rules.general_slots = options.inventory
    rules.slots = options.inventory + sum(options.typed_slots)


def _pack_tiles(rules: Rules, book: Book) -> None:
    tiles = book.rows(TILES)
    rules.tile_count = len(tiles)
    for index, row in enumerate(tiles):
        alike = [other for other, tile in enumerate(tiles) if tile.back == row.back]
        rules.tiles[index].site = row.site
        rules.tiles[index].lookalike = alike[(alike.index(index) + 1) % len(alike)]
        _fill(rules.tiles[index].back, row.back)
        rules.tile_tags[index] = row.tag


def pack(book: Book) -> Rules:
    rules = new(Rules)
    _pack_options(rules, book)
    _pack_tiles(rules, book)
    for mob in book.rows(MOBS):
        rules.mobs[mob.value] += mob.tokens
    for index, pet in enumerate(book.rows(PETS)):
        _fill(rules.pets[index], tuple(getattr(pet, power.label) for power in Power))
        if pet.darkness_ignored and book.options.cat_shield == "every":
            rules.pets[index][Power.DARKNESS_IGNORED] = UNLIMITED
    on_offer = buildings_on_offer(book)
    for index, building in enumerate(book.rows(BUILDINGS)):
        _fill(rules.costs[index], building.cost)
        rules.building_tags[index] = building.tag
        rules.on_offer[index] = building in on_offer
    return rules


# The longest action is a Build: the choice of it, and then a full inventory, block by block.
_LONGEST_ACTION = 1 + MAX_SLOTS + MAX_POWER


def decision_cap(book: Book) -> int:
    """More than any game can take, so that `max_turns` is what stops one (H63)."""
    return book.options.max_turns * book.options.actions_per_turn * _LONGEST_ACTION + MAX_TILES
