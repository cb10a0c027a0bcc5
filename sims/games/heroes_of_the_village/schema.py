"""The options and tables that a designer can change, and their validation."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Annotated

from sims.core import BaseOptions, Choice, Fault, Many, Ref, Row, RuleBook, Switch, Table, Whole, Worth
from sims.games.heroes_of_the_village import wording
from sims.games.heroes_of_the_village.constants import (
    CARDS,
    COLOURS,
    FACES,
    KEEPABLE,
    MATERIALS,
    MAX_BACK,
    MAX_BLOCKS,
    MAX_BUILDINGS,
    MAX_DRAW,
    MAX_MOBS,
    MAX_PETS,
    MAX_POWER,
    MAX_ROLLS,
    MAX_SLOTS,
    MAX_TILES,
    MOB_VALUES,
    PATH_BLOCKS,
    PATH_END,
    Block,
    Face,
    Power,
    Site,
)

AUTO = 0
"""The `start_space` that leaves the choice to the difficulty."""

Numbers = tuple[int, ...]


def _face(about: str = "") -> Whole:
    return Whole(1, 6, about, {face.label: int(face) for face in Face})


def _by_colour(about: str) -> Many:
    return Many(Whole(0, MAX_BLOCKS), COLOURS, COLOURS, f"{about}: wood, sand, stone, redstone, darkness")


class Options(BaseOptions):
    difficulty: Annotated[str, Ref("difficulties", "easy, medium or hard: sets the buildings and the start space")]
    buildings: Annotated[
        tuple[str, ...], Many(Ref("buildings"), 0, CARDS, "Three buildings to play instead of the difficulty's")
    ]
    start_space: Annotated[
        int, Whole(1, PATH_END, "Where the Illagers start (11 or 9); auto follows the difficulty", {"auto": AUTO})
    ]
    pets: Annotated[bool, Switch("Each player has a pet")]
    blocks: Annotated[Numbers, _by_colour("Blocks in the box")]
    starting_bag: Annotated[Numbers, _by_colour("Blocks in the bag at the start")]
    actions_per_turn: Annotated[int, Whole(1, 4, "Actions in a turn")]
    blocks_drawn: Annotated[int, Whole(1, MAX_DRAW, "Blocks drawn to collect, or as the reward for a fight")]
    fight_rolls: Annotated[int, Whole(1, MAX_ROLLS, "Most rolls in one fight")]
    fight_faces: Annotated[Numbers, Many(_face(), FACES - 1, FACES - 1, "The five known faces of the fight die")]
    white_advances: Annotated[int, Whole(1, FACES, "Faces of the white die, out of six, that advance the Illagers")]
    max_turns: Annotated[int, Whole(1, 1000, "Turns after which a game counts as unfinished")]
    building_pushback: Annotated[bool, Switch("Finishing a building drives the Illagers back one space")]
    free_explore: Annotated[bool, Switch("Tiles are laid for free while no top tile shows a needed block")]
    sixth_face: Annotated[int, _face("The unknown face of the fight die")]
    start_sites: Annotated[bool, Switch("The start board has a forest, a desert and a cave")]
    inventory: Annotated[int, Whole(0, MAX_SLOTS, "Slots of an inventory that take any block")]
    typed_slots: Annotated[
        Numbers, Many(Whole(0, MAX_SLOTS), KEEPABLE, KEEPABLE, "Further slots for wood, sand, stone and redstone")
    ]
    finished_blocks: Annotated[
        str,
        Choice({"stay": "stay", "return": "return"}, "Blocks stay on a finished building, or return to the supply"),
    ]
    path_darkness: Annotated[
        Numbers, Many(Whole(1, PATH_END), 0, PATH_BLOCKS, "The three spaces that release a darkness block, or none")
    ]
    cat_shield: Annotated[
        str, Choice({"first": "first", "every": "every"}, "The cat ignores a turn's first darkness block, or every one")
    ]
    panda_scope: Annotated[
        str, Choice({"fight": "fight", "turn": "turn"}, "The panda ignores one advance in each fight, or in each turn")
    ]


Book = RuleBook[Options]


class PetRow(Row):
    fight_bonus: Annotated[int, Whole(0, MAX_POWER, "Added to each number rolled in a fight")]
    darkness_ignored: Annotated[int, Whole(0, MAX_POWER, "Darkness blocks collected in a turn that bring no mob")]
    off_site_keeps: Annotated[int, Whole(0, MAX_POWER, "Blocks of other materials that may be kept from a Collect")]
    advances_ignored: Annotated[int, Whole(0, MAX_POWER, "Advance symbols in a fight that have no effect")]
    extra_tiles: Annotated[int, Whole(0, MAX_POWER, "Further tiles that an Explore may lay")]
    extra_slots: Annotated[int, Whole(0, MAX_POWER, "Further slots, which take any block")]


class TileRow(Row):
    site: Annotated[Site, Choice(Site, "The front: a forest (wood), desert (sand) or cave (stone), or none")]
    wood: Annotated[int, Whole(0, MAX_BACK, "Wood pictured on the back")]
    sand: Annotated[int, Whole(0, MAX_BACK, "Sand pictured on the back")]
    stone: Annotated[int, Whole(0, MAX_BACK, "Stone pictured on the back")]
    redstone: Annotated[int, Whole(0, MAX_BACK, "Redstone pictured on the back")]

    @property
    def back(self) -> Numbers:
        return self.wood, self.sand, self.stone, self.redstone


class BuildingRow(Row):
    level: Annotated[int, Whole(1, 9, "The number on the card; lower is easier")]
    wood: Annotated[int, Whole(0, MAX_BLOCKS, "Spaces for wood")]
    sand: Annotated[int, Whole(0, MAX_BLOCKS, "Spaces for sand")]
    stone: Annotated[int, Whole(0, MAX_BLOCKS, "Spaces for stone")]

    @property
    def cost(self) -> Numbers:
        return self.wood, self.sand, self.stone


class MobRow(Row):
    value: Annotated[int, Whole(1, MOB_VALUES - 1, "The roll that beats it")]
    tokens: Annotated[int, Whole(0, MAX_MOBS, "How many such tokens there are")]


class DifficultyRow(Row):
    level: Annotated[int, Whole(1, 9, "The level of its buildings; of more than three, three are dealt at random")]
    start_space: Annotated[int, Whole(1, PATH_END, "Where the Illagers start")]


PETS = Table(
    "pets",
    PetRow,
    "The pets and their powers",
    1,
    MAX_PETS,
    Worth(
        blank={power.label: "0" for power in Power},
        holders=lambda _book, pet: [pet],
        in_play=lambda book, _pet: bool(book.options.pets),
    ),
    effect=wording.pet_effect,
)
TILES = Table(
    "tiles", TileRow, "The world tiles: a front and the blocks on the back", 1, MAX_TILES, effect=wording.tile_effect
)
BUILDINGS = Table(
    "buildings", BuildingRow, "The building cards and their costs", CARDS, MAX_BUILDINGS, price=wording.building_price
)
MOBS = Table("mobs", MobRow, "The mob tokens", 1, MAX_MOBS)
DIFFICULTIES = Table("difficulties", DifficultyRow, "What each difficulty stands for", 1, 12)


def difficulty_of(book: Book) -> DifficultyRow:
    return book.rows(DIFFICULTIES)[book.index(DIFFICULTIES.name, book.options.difficulty)]


def buildings_on_offer(book: Book) -> list[BuildingRow]:
    """H10: the cards that the team named, or else those of the difficulty's level."""
    if book.options.buildings:
        return [row for row in book.rows(BUILDINGS) if row.id in book.options.buildings]
    return [row for row in book.rows(BUILDINGS) if row.level == difficulty_of(book).level]


def _check_options(options: Options) -> Iterator[Fault]:
    slots = options.inventory + sum(options.typed_slots)
    if not 1 <= slots <= MAX_SLOTS:
        yield Fault(f"with typed_slots it must come to 1 to {MAX_SLOTS} slots, not {slots}", column="inventory")
    if options.path_darkness and len(set(options.path_darkness)) != PATH_BLOCKS:
        yield Fault("expected three different spaces, or none", column="path_darkness")
    if options.buildings and len(set(options.buildings)) != CARDS:
        yield Fault("expected three different buildings, or none", column="buildings")
    for colour in Block:
        wanted = options.starting_bag[colour]
        if colour == Block.DARKNESS:
            wanted += len(options.path_darkness)
        if wanted > options.blocks[colour]:
            message = f"the set-up takes {wanted} {colour.label}, but blocks has only {options.blocks[colour]}"
            yield Fault(message, column="starting_bag")


def _check_tables(book: Book) -> Iterator[Fault]:
    if book.options.pets and len(book.rows(PETS)) < book.players:
        yield Fault(f"{book.players} players need as many pets; add rows, or set pets=off", PETS.name)
    for tile in book.rows(TILES):
        if not 1 <= sum(tile.back) <= MAX_BACK:
            yield Fault(f"a back shows 1 to {MAX_BACK} blocks, not {sum(tile.back)}", TILES.name, tile.id)
    for building in book.rows(BUILDINGS):
        if not any(building.cost):
            yield Fault("a building needs at least one block", BUILDINGS.name, building.id)
    tokens = sum(mob.tokens for mob in book.rows(MOBS))
    if not 1 <= tokens <= MAX_MOBS:
        yield Fault(f"expected 1 to {MAX_MOBS} tokens in all, but got {tokens}", MOBS.name)
    if not book.options.buildings and (count := len(buildings_on_offer(book))) < CARDS:
        difficulty = difficulty_of(book)
        message = f"{difficulty.id} needs three buildings of level {difficulty.level}, but the table has {count}"
        yield Fault(message, BUILDINGS.name)


def _can_pay(book: Book, cards: Sequence[BuildingRow]) -> bool:
    """H48: whether the blocks that can ever reach the bag are enough for these cards."""
    options = book.options
    pictured = [sum(tile.back[colour] for tile in book.rows(TILES)) for colour in range(KEEPABLE)]
    reach = [options.starting_bag[colour] + count for colour, count in enumerate(pictured)]
    stock = list(map(min, reach, options.blocks))

    def covers(blocks: Sequence[int], group: Sequence[BuildingRow]) -> bool:
        costs = [sum(card.cost[material] for card in group) for material in range(MATERIALS)]
        return sum(max(0, cost - have) for cost, have in zip(costs, blocks, strict=False)) <= blocks[Block.REDSTONE]

    if options.finished_blocks == "stay":
        return covers(stock, cards)
    return covers(reach, cards) and all(covers(stock, [card]) for card in cards)


def check(book: Book) -> Iterator[Fault]:
    yield from _check_options(book.options)
    yield from _check_tables(book)
    for cards in combinations(buildings_on_offer(book), CARDS):
        if not _can_pay(book, cards):
            names = ", ".join(card.id for card in cards)
            yield Fault(
                f"The blocks that can reach the bag cannot pay for {names}, so the team must lose", warning=True
            )
            break
