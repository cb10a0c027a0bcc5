"""Turns validated options and tables into the rules record."""

from collections.abc import Iterable, Sequence

from sims.core import Row, RuleBook, Table, new
from sims.core.rulebook import RowT
from sims.games.woodcraft import sheets
from sims.games.woodcraft.codes import Deck, Gain, Luck, SellPrice, colour_of, pips_of
from sims.games.woodcraft.sheets import Entries, Options
from sims.games.woodcraft.state import Box, Reward, Rules

Book = RuleBook[Options]

_PLAIN_OPTIONS = (
    "tiebreak", "solo_target", "pile_limit", "decline_blueberries", "extra_action_lanterns", "second_order_price",
    "growth", "glue_vp", "failure_reputation", "overflow_vp", "income_track", "leftover_divisor",
)  # fmt: skip


def rounds_of(book: Book) -> int:
    """W16."""
    if book.options.rounds != sheets.AUTO:
        return book.options.rounds
    return 13 if book.players == 4 else 14


def income_rounds_of(book: Book) -> list[int]:
    """W18."""
    last = rounds_of(book)
    return [each for each in book.options.income_rounds if each < last] + [last]


def numbered(book: Book, table: Table[RowT]) -> list[RowT]:
    """The rows of a table whose ids are numbers, in their order."""
    return sorted(book.rows(table), key=lambda row: int(row.id))


def _mask(bits: Iterable[int]) -> int:
    return sum(1 << bit for bit in set(bits))


def _fill(reward: Reward, entries: Entries) -> None:
    for kind, amount in entries:
        if amount != 0:
            reward.kinds[reward.count], reward.amounts[reward.count] = kind, amount
            reward.count += 1


def _box(box: Box, luck: Luck, rows: Sequence[Row]) -> None:
    box.luck, box.count = luck, len(rows)
    for index, row in enumerate(rows):
        box.tags[index], box.decks[index] = row.tag, getattr(row, "deck", Deck.EARLY)


def _options(rules: Rules, book: Book) -> None:
    options = book.options
    for name in _PLAIN_OPTIONS:
        setattr(rules, name, getattr(options, name))
    incomes = income_rounds_of(book)
    rules.rounds, rules.income_count = rounds_of(book), len(incomes)
    for index, round_number in enumerate(incomes):
        rules.income_rounds[index] = round_number
    for die in sheets.DIE_NAMES:
        price = pips_of(die) + options.surcharges[colour_of(die)]
        rules.buy_prices[die] = price
        rules.sell_prices[die] = 2 * price if options.sell_price == SellPrice.DOUBLE_PRICE else price + pips_of(die)
        rules.start_dice[die] = options.start_dice.count(die)
    for start, seat in zip(rules.starts, numbered(book, sheets.SEATS), strict=True):
        start.vp = seat.vp
        start.blueberries = options.start_blueberries + seat.blueberries
        start.lanterns = options.start_lanterns[book.players - 1] + seat.lanterns
        start.materials[Gain.GLUE] = seat.glue
        start.materials[Gain.SCRAPWOOD] = seat.scrapwood
        start.materials[Gain.BLADE] = seat.blades


def _orders(rules: Rules, book: Book) -> None:
    _box(rules.order_box, Luck.ORDERS, book.rows(sheets.ORDERS))
    for order, row in zip(rules.orders, book.rows(sheets.ORDERS), strict=False):
        order.count, order.kinds, order.row = len(row.dice), _mask(row.dice), row.row - 1
        for index, die in enumerate(sorted(row.dice, key=lambda die: (-pips_of(die), die))):
            order.dice[index] = die
        for material in row.materials:
            order.materials[material] += 1
        _fill(order.reward, row.reward)
        _fill(order.alternative, row.alternative)
    rules.row_count = len(book.rows(sheets.ROWS))
    for reward, board_row in zip(rules.rows, numbered(book, sheets.ROWS), strict=False):
        _fill(reward, board_row.reward)
    _box(rules.contract_box, Luck.CONTRACTS, book.rows(sheets.CONTRACTS))
    for contract, terms in zip(rules.contracts, book.rows(sheets.CONTRACTS), strict=False):
        contract.measure, contract.vp, contract.cap = terms.counts, terms.vp, terms.cap


def _helpers(rules: Rules, book: Book) -> None:
    _box(rules.helper_box, Luck.HELPERS, book.rows(sheets.HELPERS))
    for helper, row in zip(rules.helpers, book.rows(sheets.HELPERS), strict=False):
        helper.cost, helper.ability, helper.amount = row.cost, row.ability, row.amount
        _fill(helper.production, row.production)
        _fill(helper.reward, row.reward if row.ability in sheets.REWARDING else ())
    spaces = book.rows(sheets.SPACES)
    rules.space_count = len(spaces)
    rules.first_space = spaces.index(min(spaces, key=lambda space: (space.row, space.column)))
    for index, space in enumerate(spaces):
        distances = (abs(other.row - space.row) + abs(other.column - space.column) for other in spaces)
        rules.neighbours[index] = _mask(other for other, distance in enumerate(distances) if distance == 1)
        _fill(rules.space_rewards[index], space.reward)


def _workshop(rules: Rules, book: Book) -> None:
    rules.improvement_count = len(book.rows(sheets.IMPROVEMENTS))
    for improvement, row in zip(rules.improvements, book.rows(sheets.IMPROVEMENTS), strict=False):
        for name in ("kind", "pips", "start", "price", "six_discount", "plantings"):
            setattr(improvement, name, getattr(row, name))
        improvement.needs = 1 << book.index(sheets.IMPROVEMENTS.name, row.needs) if row.needs else 0
        _fill(improvement.reward, row.reward)
    rules.lot_count = len(book.rows(sheets.LOTS))
    for lot, offer in zip(rules.lots, book.rows(sheets.LOTS), strict=False):
        lot.material, lot.tokens, lot.price = offer.material, offer.tokens, offer.price


def _support(needs: Sequence[Sequence[int]], spaces: Iterable[int]) -> list[int]:
    """Some attic spaces, and all that must be filled before them."""
    found = list(spaces)
    for space in found:
        found += [below for below in needs[space] if below not in found]
    return found


def _attic(rules: Rules, book: Book) -> None:
    ids = book.ids(sheets.ATTIC.name)
    rules.attic_count, rules.link_count = len(ids), len(book.rows(sheets.LINKS))
    needs = [list(map(ids.index, space.needs)) for space in book.rows(sheets.ATTIC)]
    for index, below in enumerate(needs):
        rules.attic_needs[index] = _mask(below)
    for link, row in zip(rules.links, book.rows(sheets.LINKS), strict=False):
        link.first, link.second = map(ids.index, row.between)
        link.spaces = _mask(map(ids.index, row.between))
        link.support = _mask(_support(needs, map(ids.index, row.between)))
        rules.attic_neighbours[link.first] |= 1 << link.second
        rules.attic_neighbours[link.second] |= 1 << link.first
        _fill(link.reward, row.reward)


def _wheel(rules: Rules, book: Book) -> None:
    for bonus in book.rows(sheets.RIM):
        _fill(rules.rim[bonus.quadrant][bonus.slot], bonus.reward)
    for lag, row in enumerate(numbered(book, sheets.SAW)):
        _fill(rules.saw[lag][0], row.reward)
        _fill(rules.saw[lag][1], row.alternative)
    _box(rules.solo_box, Luck.SOLO, book.rows(sheets.SOLO))
    for index, card in enumerate(book.rows(sheets.SOLO)):
        rules.solo_tiles[index] = card.tile


def _tracks(rules: Rules, book: Book) -> None:
    rules.marketing_count = len(book.rows(sheets.MARKETING))
    for index, step in enumerate(numbered(book, sheets.MARKETING)):
        rules.marketing_prices[index], rules.marketing_vp[index] = step.price, step.vp
    marks = [row for row in book.rows(sheets.MARKS) if row.step <= book.options.income_track]
    rules.mark_count = len(marks)
    for mark, row in zip(rules.marks, sorted(marks, key=lambda row: row.step), strict=False):
        mark.track, mark.step = row.track, row.step
        _fill(mark.reward, row.reward)
    spaces = numbered(book, sheets.REPUTATION)
    rules.reputation_top = len(spaces) - 1
    for index, space in enumerate(spaces):
        rules.reputation_vp[index] = space.vp
    rules.tile_spaces[0], rules.tile_spaces[1] = (index for index, space in enumerate(spaces) if space.tile)
    _box(rules.tile_box, Luck.TILES, book.rows(sheets.TILES))
    for rewards, tile in zip(rules.tile_rewards, book.rows(sheets.TILES), strict=False):
        ranks = {4: (tile.top, tile.middle, tile.bottom), 3: (tile.top, tile.middle)}  # W79
        for reward, entries in zip(rewards, ranks.get(book.players, (tile.middle,)), strict=False):
            _fill(reward, entries)


def pack(book: Book) -> Rules:
    rules = new(Rules)
    for part in (_options, _orders, _helpers, _workshop, _attic, _wheel, _tracks):
        part(rules, book)
    return rules
