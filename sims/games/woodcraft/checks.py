"""What single cells cannot show. Rules that pass play to an end inside the records' bounds."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from sims.core import Fault, Table
from sims.games.woodcraft import codes, sheets
from sims.games.woodcraft.codes import Ability, Deck, Fitting, Gain
from sims.games.woodcraft.packing import Book, income_rounds_of
from sims.games.woodcraft.sheets import Entries

_MOST_PRODUCED = 4


def _reward_faults(entries: Entries) -> Iterator[str]:
    for kind, amount in entries:
        name = Gain(kind).label
        if amount < 0 and kind != Gain.VP:
            yield f"only vp can be negative, not {name}"
        elif (Gain.TOOL_1 <= kind <= Gain.ANY_TOOL or kind == Gain.ANY_DIE) and amount > 1:
            yield f"{name} gives one at a time: write it again for a second"
        elif Gain.GREEN <= kind <= Gain.ANY_COLOUR and not 1 <= amount <= codes.SIX:
            yield f"the number after {name} is the die's pips, from 1 to 6"
        elif kind == Gain.PRODUCE and amount > _MOST_PRODUCED:
            yield f"at most {_MOST_PRODUCED} helpers can produce at once"
    if sum(kind == Gain.PRODUCE for kind, _ in entries) > 1:
        yield "a reward can hold produce only once"


def _rewards(book: Book) -> Iterator[Fault]:
    for table in sheets.TABLES:
        columns = [name for name, cell in table.row.cells().items() if isinstance(cell, sheets.Rewards)]
        for row in book.tables[table.name]:
            for column in columns:
                for message in _reward_faults(getattr(row, column)):
                    yield Fault(message, table.name, row.id, column)


def _numbering(book: Book) -> Iterator[Fault]:
    for table, first in sheets.FIRST_IDS.items():
        wanted = range(first, first + len(book.tables[table]))
        if set(book.ids(table)) != set(map(str, wanted)):
            yield Fault(f"the ids must be the numbers {wanted[0]} to {wanted[-1]}", table)


def _schedule(book: Book) -> Iterator[Fault]:
    listed = book.options.income_rounds
    if list(listed) != sorted(set(listed)):
        yield Fault("the rounds must be in increasing order", column="income_rounds")
    elif len(incomes := income_rounds_of(book)) > codes.MOST_INCOMES:
        yield Fault(f"at most three can come before the last round, which is {incomes[-1]}", column="income_rounds")


def _deck_sizes(book: Book, table: Table[Any], fewest: dict[Deck, int]) -> Iterator[Fault]:
    sizes = Counter(row.deck for row in book.rows(table))
    for deck in Deck:
        if not fewest.get(deck, 0) <= sizes[deck] <= codes.MOST_IN_DECK:
            span = f"{fewest.get(deck, 0)} to {codes.MOST_IN_DECK}"
            yield Fault(f"the {deck.label} deck needs {span} cards in this game, but has {sizes[deck]}", table.name)


def _orders(book: Book) -> Iterator[Fault]:
    early, hazelnut = codes.ORDERS_DEALT * book.players + codes.DISPLAY, codes.HAZELNUTS_DEALT * book.players
    yield from _deck_sizes(book, sheets.ORDERS, {Deck.EARLY: early, Deck.HAZELNUT: hazelnut})
    rows = len(book.rows(sheets.ROWS))
    for order in book.rows(sheets.ORDERS):
        if order.row > rows:
            yield Fault(f"there are only {rows} rows in order_rows", "orders", order.id, "row")
        if order.alternative and order.deck != Deck.HAZELNUT:
            yield Fault("only a hazelnut order offers an alternative", "orders", order.id, "alternative", warning=True)
    if len(book.rows(sheets.CONTRACTS)) <= book.players:
        yield Fault(f"this game needs {book.players + 1} contracts", "contracts")


def _helpers(book: Book) -> Iterator[Fault]:
    yield from _deck_sizes(book, sheets.HELPERS, {Deck.EARLY: codes.HELPERS_DEALT * book.players + codes.DISPLAY})
    purse = book.options.start_blueberries
    dear = [row for row in book.rows(sheets.HELPERS) if row.deck == Deck.EARLY and row.cost > purse]
    if dear:
        more = f" (as do {len(dear) - 1} more)" * (len(dear) > 1)
        yield Fault(f"it costs more than start_blueberries, {purse}{more}", "helpers", dear[0].id, "cost")
    for row in book.rows(sheets.HELPERS):
        if any(kind == Gain.PRODUCE for kind, _ in row.production):
            yield Fault("a production cannot hold produce, which would never end", "helpers", row.id, "production")
        if row.ability not in sheets.REWARDING:
            if row.reward and row.ability != codes.NO_ABILITY:
                yield Fault("this kind of ability gives no reward", "helpers", row.id, "reward", warning=True)
        elif row.ability != Ability.IMMEDIATE and any(kind > Gain.VP for kind, _ in row.reward):
            yield Fault("this ability can give only blueberries, vp or a material", "helpers", row.id, "reward")


def _repeats(table: str, column: str, what: str, keys: Mapping[str, object]) -> Iterator[Fault]:
    first: dict[object, str] = {}
    for row_id, key in keys.items():
        if first.setdefault(key, row_id) != row_id:
            yield Fault(f"{first[key]} is already that {what}", table, row_id, column)


def _boards(book: Book) -> Iterator[Fault]:
    improvements = book.rows(sheets.IMPROVEMENTS)
    yield from _repeats(
        "improvements", "kind", "pot", {row.id: row.kind for row in improvements if row.kind < Fitting.SAW}
    )
    for row in improvements:
        if row.kind == Fitting.SPLICE and row.pips == 0:
            yield Fault("a splicing tile must add at least 1", "improvements", row.id, "pips")
    rim, spaces = book.rows(sheets.RIM), book.rows(sheets.SPACES)
    yield from _repeats("rim_bonuses", "slot", "slot", {row.id: (row.quadrant, row.slot) for row in rim})
    yield from _repeats("helper_spaces", "column", "space", {row.id: (row.row, row.column) for row in spaces})
    for link in book.rows(sheets.LINKS):
        if link.between[0] == link.between[1]:
            yield Fault("the two spaces must differ", "attic_links", link.id, "between")
    tiles = [space.id for space in book.rows(sheets.REPUTATION) if space.tile]
    if len(tiles) != codes.TRACK_TILES or "0" in tiles:
        yield Fault("exactly two spaces must have a tile, and space 0 cannot", "reputation")


def check(book: Book) -> Iterator[Fault]:
    for part in (_rewards, _numbering, _schedule, _orders, _helpers, _boards):
        yield from part(book)
