"""Woodcraft's options and tables, as users see them, and the checks that single cells cannot make."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from sims.core import BaseOptions, Choice, Fault, Many, Parts, Ref, Row, RuleBook, Switch, Table, Text, Whole, Worth
from sims.games.woodcraft import constants
from sims.games.woodcraft.constants import (
    Ability,
    Deck,
    Gain,
    ImprovementKind,
    Measure,
    SellPrice,
    Tiebreak,
    Track,
    WheelAction,
)

Entries = tuple[tuple[int, int], ...]
"""A reward: (`Gain`, amount), in the order in which they are taken."""

AUTO = 0
HELPER_GRANT = 1

DIE_NAMES = {
    constants.die_of(colour, pips): f"{letter}{pips}" for colour, letter in enumerate("GYB") for pips in range(1, 7)
}
DIE = Choice({name: die for die, name in DIE_NAMES.items()})
MATERIAL_NAMES = {gain.label: gain for gain in Gain if gain < constants.MATERIALS}
GAIN = Choice({gain.label: gain for gain in Gain if gain < Gain.CONTRACT})
REWARDING = (Ability.IMMEDIATE, Ability.ON_ORDER, Ability.ON_TILE, Ability.ON_PLANT)
"""The abilities that give a helper's `reward`."""


class Rewards(Many):
    """A reward, such as `blueberries:6 vp:3 tool_2`. An amount left out is 1; a die's amount is its pips."""

    def __init__(self, about: str, lowest: int = 0) -> None:
        super().__init__(Parts(GAIN, Whole(lowest, 99), defaults=("1",)), 0, constants.MOST_ENTRIES, about)


class Options(BaseOptions):
    rounds: Annotated[
        int,
        Whole(1, constants.MOST_ROUNDS, "Rounds in the game; auto is 13 with four players, else 14", {"auto": AUTO}),
    ]
    income_rounds: Annotated[
        tuple[int, ...],
        Many(
            Whole(1, constants.MOST_ROUNDS), 0, constants.MOST_INCOMES, "Rounds that end with income, besides the last"
        ),
    ]
    sell_price: Annotated[
        int, Choice(SellPrice, "A sold die pays twice its pips plus its surcharge, or twice its whole price")
    ]
    tiebreak: Annotated[int, Choice(Tiebreak, "Who wins a tie: the latest in turn order, the earliest, or all")]
    deck_seed: Annotated[int, Whole(1, 1_000_000, "Which stand-in decks of orders and helpers are generated")]
    solo_target: Annotated[int, Whole(0, 999, "The score that counts as a win in the solo game")]
    start_blueberries: Annotated[int, Whole(0, 99, "Blueberries that each player starts with")]
    start_dice: Annotated[tuple[int, ...], Many(DIE, 0, 6, "Dice that each player starts with")]
    start_lanterns: Annotated[
        tuple[int, ...], Many(Whole(0, 99), 4, 4, "Lanterns that each starts with, at 1, 2, 3 and 4 players")
    ]
    pile_limit: Annotated[int, Whole(1, 12, "Dice that a player may keep at the end of a turn")]
    surcharges: Annotated[
        tuple[int, ...], Many(Whole(0, 99), 3, 3, "What a green, a yellow and a brown die cost besides their pips")
    ]
    decline_blueberries: Annotated[int, Whole(0, 99, "Blueberries taken instead of the tile's action")]
    extra_action_lanterns: Annotated[int, Whole(0, 99, "Lanterns that an extra action costs")]
    second_order_price: Annotated[int, Whole(0, 99, "Blueberries for a second order in one action")]
    growth: Annotated[int, Whole(1, 5, "Pips that a tree gains each turn")]
    glue_vp: Annotated[int, Whole(0, 99, "Points for gluing dice of two colours")]
    failure_reputation: Annotated[int, Whole(0, 99, "Reputation lost for each failed order")]
    overflow_vp: Annotated[int, Whole(0, 99, "Points for each step past the end of the reputation track")]
    income_track: Annotated[int, Whole(1, 99, "Steps on an income track, which each of its two markers can climb")]
    leftover_divisor: Annotated[int, Whole(1, 99, "Leftover pips, blueberries and materials that make one point")]


class OrderRow(Row):
    deck: Annotated[int, Choice(Deck, "The deck that it belongs to")]
    dice: Annotated[tuple[int, ...], Many(DIE, 1, constants.MOST_NEEDS, "The dice that it needs, such as Y4 G2")]
    materials: Annotated[tuple[int, ...], Many(Choice(MATERIAL_NAMES), 0, 4, "Each material token that it needs")]
    row: Annotated[int, Whole(1, constants.MOST_ROWS, "The row in which it is laid out; 1 is the top")]
    reward: Annotated[Entries, Rewards("What completing it gives")]
    alternative: Annotated[Entries, Rewards("What a hazelnut order gives instead of a contract")]


class HelperRow(Row):
    deck: Annotated[int, Choice({"early": Deck.EARLY, "late": Deck.LATE}, "The deck that it belongs to")]
    cost: Annotated[int, Whole(0, 99, "Blueberries to hire it")]
    production: Annotated[Entries, Rewards("What it gives when it produces")]
    ability: Annotated[
        int,
        Choice({"none": constants.NO_ABILITY} | {ability.label: ability for ability in Ability}, "Its kind of ability"),
    ]
    amount: Annotated[int, Whole(0, 99, "Blueberries: the fee of a once-a-turn ability, or the size of a discount")]
    reward: Annotated[Entries, Rewards("What an immediate, on_order, on_tile or on_plant ability gives")]


class ContractRow(Row):
    counts: Annotated[int, Choice(Measure, "What it counts at the end of the game")]
    vp: Annotated[int, Whole(0, 99, "Points for each")]
    cap: Annotated[int, Whole(0, 999, "The most points that it gives")]


class ImprovementRow(Row):
    name: Annotated[str, Text("Its name in replays")]
    kind: Annotated[int, Choice(ImprovementKind, "The pot or tile that it is")]
    pips: Annotated[int, Whole(0, 5, "What a splicing tile adds, or the tree that comes in a pot")]
    start: Annotated[bool, Switch("Whether every workshop starts with it")]
    price: Annotated[int, Whole(0, 99, "Blueberries to install it")]
    needs: Annotated[str, Ref("improvements", "The improvement that must come first", optional=True)]
    reward: Annotated[Entries, Rewards("What buying it gives")]
    six_discount: Annotated[int, Whole(0, 99, "Blueberries off every 6 bought")]
    plantings: Annotated[int, Whole(0, 2, "Further pots that one planting may fill")]


class SeatRow(Row):
    vp: Annotated[int, Whole(0, 99, "Points that the seat starts with")]
    blueberries: Annotated[int, Whole(0, 99, "Extra starting blueberries")]
    lanterns: Annotated[int, Whole(0, 99, "Extra starting lanterns")]
    glue: Annotated[int, Whole(0, 99, "Starting glue")]
    scrapwood: Annotated[int, Whole(0, 99, "Starting scrapwood")]
    blades: Annotated[int, Whole(0, 99, "Starting saw blades")]


class LotRow(Row):
    material: Annotated[int, Choice(MATERIAL_NAMES, "The material")]
    tokens: Annotated[int, Whole(1, 99, "Tokens in the lot")]
    price: Annotated[int, Whole(0, 99, "Blueberries for the lot")]


class RimRow(Row):
    quadrant: Annotated[int, Whole(0, constants.QUADRANTS - 1, "Counted clockwise from 0, where the tiles start")]
    slot: Annotated[int, Whole(0, constants.ACTION_TILES - 1, "Counted from 0, the far clockwise end of the quadrant")]
    reward: Annotated[Entries, Rewards("What moving a tile from there gives")]


class SawRow(Row):
    reward: Annotated[Entries, Rewards("What moving a tile from that quadrant gives")]
    alternative: Annotated[Entries, Rewards("What may be taken instead")]


class BoardRow(Row):
    reward: Annotated[Entries, Rewards("What completing an order in this row gives; vp may be negative", -99)]


class SpaceRow(Row):
    row: Annotated[int, Whole(1, 12, "Its row in the grid")]
    column: Annotated[int, Whole(1, 12, "Its column; the starting helper takes the leftmost space of the top row")]
    reward: Annotated[Entries, Rewards("What placing a helper there gives")]


class AtticRow(Row):
    needs: Annotated[tuple[str, ...], Many(Ref("attic"), 0, 2, "The spaces that must hold tools first")]


class LinkRow(Row):
    between: Annotated[tuple[str, ...], Many(Ref("attic"), 2, 2, "Two adjacent spaces")]
    reward: Annotated[Entries, Rewards("What two different tools there give")]


class MarketingRow(Row):
    price: Annotated[int, Whole(0, 99, "Blueberries to advance to this space")]
    vp: Annotated[int, Whole(0, 99, "Points for doing so")]


class MarkRow(Row):
    track: Annotated[int, Choice(Track, "The income track")]
    step: Annotated[int, Whole(1, 99, "The step that the first marker must reach")]
    reward: Annotated[Entries, Rewards("What reaching it gives")]


class ReputationRow(Row):
    vp: Annotated[int, Whole(0, 99, "Points for each completed order")]
    tile: Annotated[bool, Switch("Whether a reputation tile lies here")]


class TileRow(Row):
    top: Annotated[Entries, Rewards("The top reward")]
    middle: Annotated[Entries, Rewards("The middle reward")]
    bottom: Annotated[Entries, Rewards("The bottom reward")]


class SoloRow(Row):
    tile: Annotated[
        int,
        Choice(
            {action.label: action for action in WheelAction if action < constants.ACTION_TILES},
            "The tile that it moves",
        ),
    ]


ORDERS = Table("orders", OrderRow, "The early, late and hazelnut orders", 1, constants.MOST_ORDERS)
HELPERS = Table(
    "helpers",
    HelperRow,
    "The early and late helpers",
    1,
    constants.MOST_HELPERS,
    Worth({"production": "none", "ability": "none", "amount": "0", "reward": "none"}, grant=HELPER_GRANT, pairs=True),
)
CONTRACTS = Table("contracts", ContractRow, "The public contracts", 1, constants.MOST_CONTRACTS)
IMPROVEMENTS = Table("improvements", ImprovementRow, "The workshop's pots and tiles", 0, constants.MOST_IMPROVEMENTS)
SEATS = Table("seats", SeatRow, "What each seat starts with besides the usual; ids 1 to 4", 4, 4)
LOTS = Table("lots", LotRow, "The lots in which materials are sold", 0, constants.MOST_LOTS)
RIM = Table("rim_bonuses", RimRow, "The bonuses on the wheel's rim", 0, constants.QUADRANTS * constants.ACTION_TILES)
SAW = Table("saw_bonuses", SawRow, "The saw's bonuses; ids 0 to 3 count quadrants back from the arrow", 4, 4)
ROWS = Table(
    "order_rows", BoardRow, "The rows for laid-out orders; ids count from 1 at the top", 1, constants.MOST_ROWS
)
SPACES = Table("helper_spaces", SpaceRow, "The spaces for helpers on a player's board", 1, constants.MOST_SPACES)
ATTIC = Table("attic", AtticRow, "The spaces for tools", 0, constants.MOST_ATTIC)
LINKS = Table("attic_links", LinkRow, "The rewards between attic spaces", 0, constants.MOST_LINKS)
MARKETING = Table("marketing", MarketingRow, "The marketing track; ids count from 1", 1, constants.MOST_MARKETING)
MARKS = Table("income_marks", MarkRow, "The one-off rewards on the income tracks", 0, constants.MOST_MARKS)
REPUTATION = Table("reputation", ReputationRow, "The reputation track; ids count from 0", 2, constants.MOST_REPUTATION)
TILES = Table("reputation_tiles", TileRow, "The reputation tiles", constants.TRACK_TILES, constants.MOST_TILES)
SOLO = Table("solo_cards", SoloRow, "The solo opponent's deck", 1, constants.MOST_IN_DECK)

TABLES = (
    ORDERS, HELPERS, CONTRACTS, IMPROVEMENTS, SEATS, LOTS, RIM, SAW, ROWS, SPACES, ATTIC, LINKS, MARKETING, MARKS,
    REPUTATION, TILES, SOLO,
)  # fmt: skip

FIRST_IDS = {SEATS.name: 1, SAW.name: 0, ROWS.name: 1, MARKETING.name: 1, REPUTATION.name: 0}
"""The tables whose ids are consecutive numbers, and the number that each starts from."""

Book = RuleBook[Options]


def rounds_of(book: Book) -> int:
    """W16."""
    if book.options.rounds != AUTO:
        return book.options.rounds
    return 13 if book.players == 4 else 14


def income_rounds_of(book: Book) -> list[int]:
    """W18."""
    last = rounds_of(book)
    return [each for each in book.options.income_rounds if each < last] + [last]


_MOST_PRODUCED = 4


def _reward_faults(entries: Entries) -> Iterator[str]:
    for kind, amount in entries:
        name = Gain(kind).label
        if amount < 0 and kind != Gain.VP:
            yield f"only vp can be negative, not {name}"
        elif (Gain.TOOL_1 <= kind <= Gain.ANY_TOOL or kind == Gain.ANY_DIE) and amount > 1:
            yield f"{name} gives one at a time: write it again for a second"
        elif Gain.GREEN <= kind <= Gain.ANY_COLOUR and not 1 <= amount <= constants.SIX:
            yield f"the number after {name} is the die's pips, from 1 to 6"
        elif kind == Gain.PRODUCE and amount > _MOST_PRODUCED:
            yield f"at most {_MOST_PRODUCED} helpers can produce at once"
    if sum(kind == Gain.PRODUCE for kind, _ in entries) > 1:
        yield "a reward can hold produce only once"


def _rewards(book: Book) -> Iterator[Fault]:
    for table in TABLES:
        columns = [name for name, cell in table.row.cells().items() if isinstance(cell, Rewards)]
        for row in book.tables[table.name]:
            for column in columns:
                for message in _reward_faults(getattr(row, column)):
                    yield Fault(message, table.name, row.id, column)


def _numbering(book: Book) -> Iterator[Fault]:
    for table, first in FIRST_IDS.items():
        wanted = range(first, first + len(book.tables[table]))
        if set(book.ids(table)) != set(map(str, wanted)):
            yield Fault(f"the ids must be the numbers {wanted[0]} to {wanted[-1]}", table)


def _schedule(book: Book) -> Iterator[Fault]:
    listed = book.options.income_rounds
    if list(listed) != sorted(set(listed)):
        yield Fault("the rounds must be in increasing order", column="income_rounds")
    elif len(incomes := income_rounds_of(book)) > constants.MOST_INCOMES:
        yield Fault(f"at most three can come before the last round, which is {incomes[-1]}", column="income_rounds")


def _deck_sizes(book: Book, table: Table[Any], fewest: dict[Deck, int]) -> Iterator[Fault]:
    sizes = Counter(row.deck for row in book.rows(table))
    for deck in Deck:
        if not fewest.get(deck, 0) <= sizes[deck] <= constants.MOST_IN_DECK:
            span = f"{fewest.get(deck, 0)} to {constants.MOST_IN_DECK}"
            yield Fault(f"the {deck.label} deck needs {span} cards in this game, but has {sizes[deck]}", table.name)


def _orders(book: Book) -> Iterator[Fault]:
    early, hazelnut = (
        constants.ORDERS_DEALT * book.players + constants.DISPLAY,
        constants.HAZELNUTS_DEALT * book.players,
    )
    yield from _deck_sizes(book, ORDERS, {Deck.EARLY: early, Deck.HAZELNUT: hazelnut})
    rows = len(book.rows(ROWS))
    for order in book.rows(ORDERS):
        if order.row > rows:
            yield Fault(f"there are only {rows} rows in order_rows", "orders", order.id, "row")
        if order.alternative and order.deck != Deck.HAZELNUT:
            yield Fault("only a hazelnut order offers an alternative", "orders", order.id, "alternative", warning=True)
    if len(book.rows(CONTRACTS)) <= book.players:
        yield Fault(f"this game needs {book.players + 1} contracts", "contracts")


def _helpers(book: Book) -> Iterator[Fault]:
    yield from _deck_sizes(book, HELPERS, {Deck.EARLY: constants.HELPERS_DEALT * book.players + constants.DISPLAY})
    purse = book.options.start_blueberries
    dear = [row for row in book.rows(HELPERS) if row.deck == Deck.EARLY and row.cost > purse]
    if dear:
        more = f" (as do {len(dear) - 1} more)" if len(dear) > 1 else ""
        yield Fault(f"it costs more than start_blueberries, {purse}{more}", "helpers", dear[0].id, "cost")
    for row in book.rows(HELPERS):
        if any(kind == Gain.PRODUCE for kind, _ in row.production):
            yield Fault("a production cannot hold produce, which would never end", "helpers", row.id, "production")
        if row.ability not in REWARDING:
            if row.reward and row.ability != constants.NO_ABILITY:
                yield Fault("this kind of ability gives no reward", "helpers", row.id, "reward", warning=True)
        elif row.ability != Ability.IMMEDIATE and any(kind > Gain.VP for kind, _ in row.reward):
            yield Fault("this ability can give only blueberries, vp or a material", "helpers", row.id, "reward")


def _repeats(table: str, column: str, what: str, keys: Mapping[str, object]) -> Iterator[Fault]:
    first: dict[object, str] = {}
    for row_id, key in keys.items():
        if first.setdefault(key, row_id) != row_id:
            yield Fault(f"{first[key]} is already that {what}", table, row_id, column)


def _boards(book: Book) -> Iterator[Fault]:
    improvements = book.rows(IMPROVEMENTS)
    yield from _repeats(
        "improvements", "kind", "pot", {row.id: row.kind for row in improvements if row.kind < ImprovementKind.SAW}
    )
    for row in improvements:
        if row.kind == ImprovementKind.SPLICE and row.pips == 0:
            yield Fault("a splicing tile must add at least 1", "improvements", row.id, "pips")
    rim, spaces = book.rows(RIM), book.rows(SPACES)
    yield from _repeats("rim_bonuses", "slot", "slot", {row.id: (row.quadrant, row.slot) for row in rim})
    yield from _repeats("helper_spaces", "column", "space", {row.id: (row.row, row.column) for row in spaces})
    for link in book.rows(LINKS):
        if link.between[0] == link.between[1]:
            yield Fault("the two spaces must differ", "attic_links", link.id, "between")
    tiles = [space.id for space in book.rows(REPUTATION) if space.tile]
    if len(tiles) != constants.TRACK_TILES or "0" in tiles:
        yield Fault("exactly two spaces must have a tile, and space 0 cannot", "reputation")


def check(book: Book) -> Iterator[Fault]:
    for part in (_rewards, _numbering, _schedule, _orders, _helpers, _boards):
        yield from part(book)
