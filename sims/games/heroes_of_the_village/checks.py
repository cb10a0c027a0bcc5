"""What the rules must satisfy beyond single cells, and what a state must satisfy in play."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from sims.core import Fault
from sims.games.heroes_of_the_village.blocks import room_for
from sims.games.heroes_of_the_village.codes import (
    CARDS,
    KEEPABLE,
    MATERIALS,
    MAX_BACK,
    MAX_MOBS,
    MAX_SLOTS,
    PATH_BLOCKS,
    Block,
)
from sims.games.heroes_of_the_village.state import Rules, State
from sims.games.heroes_of_the_village.tables import (
    BUILDINGS,
    MOBS,
    PETS,
    TILES,
    Book,
    BuildingRow,
    Options,
    buildings_on_offer,
    difficulty_of,
)


def _check_options(options: Options) -> Iterator[Fault]:
    slots = options.inventory + sum(options.typed_slots)
    if not 1 <= slots <= MAX_SLOTS:
        yield Fault(f"with typed_slots it must come to 1 to {MAX_SLOTS} slots, not {slots}", column="inventory")
    if options.path_darkness and len(set(options.path_darkness)) != PATH_BLOCKS:
        yield Fault("expected three different spaces, or none", column="path_darkness")
    if options.buildings and len(set(options.buildings)) != CARDS:
        yield Fault("expected three different buildings, or none", column="buildings")
    for colour in Block:
        wanted = options.starting_bag[colour] + len(options.path_darkness) * (colour == Block.DARKNESS)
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


def audit(state: State, rules: Rules) -> Iterator[str]:
    """H2, H31: every block, mob and tile is in one place, and no inventory overflows."""
    for colour in Block:
        heaps = [state.supply[colour], state.bag[colour], state.drawn[colour]]
        if colour == Block.DARKNESS:
            heaps.extend(state.path)
        else:
            heaps += [player.held[colour] for player in state.players] + [card.placed[colour] for card in state.cards]
        if min(heaps) < 0 or sum(heaps) != rules.blocks[colour]:
            yield f"the {colour.label} blocks do not add up"
    for value, tokens in enumerate(rules.mobs):
        if state.mob_pile[value] + state.beaten[value] + sum(mobs[value] for mobs in state.mobs) != tokens:
            yield f"the mobs of value {value} do not add up"
    if sorted(state.stacked[: rules.tile_count]) != list(range(rules.tile_count)):
        yield "a tile is missing from the stacks"
    for material in range(MATERIALS):
        laid = sum(state.laid[tile] and rules.tiles[tile].site == material for tile in range(rules.tile_count))
        if state.free_sites[material] + sum(state.mobs[material]) != laid + rules.start_sites:
            yield f"the sites for {Block(material).label} do not add up"
        if any(room_for(player, rules, material) < 0 for player in state.players):
            yield "an inventory overflows"
