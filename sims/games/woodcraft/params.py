"""The rules as compiled code reads them, and how validated options and tables are packed into them."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from sims.core import MAX_PLAYERS, Array, Record, Row, Table, new
from sims.games.woodcraft import constants, schema
from sims.games.woodcraft.constants import Deck, Gain, Luck, SellPrice, colour_of, pips_of
from sims.games.woodcraft.schema import Book, Entries, income_rounds_of, rounds_of

RowT = TypeVar("RowT", bound=Row)


class Reward(Record):
    count: int
    kinds: Annotated[Array[int], constants.MOST_ENTRIES]
    amounts: Annotated[Array[int], constants.MOST_ENTRIES]


class Order(Record):
    count: int
    dice: Annotated[Array[int], constants.MOST_NEEDS]
    """Highest pips first."""
    kinds: int
    """The mask of those dice. The next two are how many it needs of each colour, and what they would cost to buy."""
    colours: Annotated[Array[int], constants.COLOURS]
    price: int
    materials: Annotated[Array[int], constants.MATERIALS]
    row: int
    reward: Reward
    alternative: Reward


class Helper(Record):
    cost: int
    ability: int
    amount: int
    production: Reward
    reward: Reward


class Contract(Record):
    measure: int
    vp: int
    cap: int


class Improvement(Record):
    kind: int
    pips: int
    start: bool
    price: int
    needs: int
    """A mask of improvements."""
    six_discount: int
    plantings: int
    reward: Reward


class Lot(Record):
    material: int
    tokens: int
    price: int


class Link(Record):
    spaces: int
    """The mask of its two attic spaces; `support` also has all that must be filled before them."""
    support: int
    first: int
    second: int
    reward: Reward


class Mark(Record):
    track: int
    step: int
    reward: Reward


class Start(Record):
    vp: int
    blueberries: int
    lanterns: int
    materials: Annotated[Array[int], constants.MATERIALS]


class CardSet(Record):
    """The cards of one table, as far as shuffling goes."""

    luck: int
    count: int
    tags: Annotated[Array[int], constants.MOST_ORDERS]
    decks: Annotated[Array[int], constants.MOST_ORDERS]


class Rules(Record):
    rounds: int
    income_count: int
    income_rounds: Annotated[Array[int], constants.MOST_INCOMES]
    tiebreak: int
    solo_target: int
    pile_limit: int
    decline_blueberries: int
    extra_action_lanterns: int
    second_order_price: int
    growth: int
    glue_vp: int
    failure_reputation: int
    overflow_vp: int
    income_track: int
    leftover_divisor: int
    start_dice: Annotated[Array[int], constants.DIE_CODES]
    starts: Annotated[Array[Start], MAX_PLAYERS]
    buy_prices: Annotated[Array[int], constants.DIE_CODES]
    sell_prices: Annotated[Array[int], constants.DIE_CODES]

    order_cards: CardSet
    helper_cards: CardSet
    contract_cards: CardSet
    tile_cards: CardSet
    solo_cards: CardSet
    orders: Annotated[Array[Order], constants.MOST_ORDERS]
    helpers: Annotated[Array[Helper], constants.MOST_HELPERS]
    contracts: Annotated[Array[Contract], constants.MOST_CONTRACTS]
    tile_rewards: Annotated[Array[Array[Reward]], constants.MOST_TILES, MAX_PLAYERS]
    """By how many players arrived in earlier rounds."""
    solo_tiles: Annotated[Array[int], constants.MOST_IN_DECK]

    improvement_count: int
    improvements: Annotated[Array[Improvement], constants.MOST_IMPROVEMENTS]
    lot_count: int
    lots: Annotated[Array[Lot], constants.MOST_LOTS]
    rim: Annotated[Array[Array[Reward]], constants.QUADRANTS, constants.ACTION_TILES]
    saw: Annotated[Array[Array[Reward]], constants.QUADRANTS, 2]
    row_count: int
    rows: Annotated[Array[Reward], constants.MOST_ROWS]
    space_count: int
    first_space: int
    neighbours: Annotated[Array[int], constants.MOST_SPACES]
    space_rewards: Annotated[Array[Reward], constants.MOST_SPACES]
    attic_count: int
    attic_needs: Annotated[Array[int], constants.MOST_ATTIC]
    attic_neighbours: Annotated[Array[int], constants.MOST_ATTIC]
    link_count: int
    links: Annotated[Array[Link], constants.MOST_LINKS]
    marketing_count: int
    marketing_prices: Annotated[Array[int], constants.MOST_MARKETING]
    marketing_vp: Annotated[Array[int], constants.MOST_MARKETING]
    mark_count: int
    marks: Annotated[Array[Mark], constants.MOST_MARKS]
    """Lowest step first."""
    reputation_top: int
    reputation_vp: Annotated[Array[int], constants.MOST_REPUTATION]
    tile_spaces: Annotated[Array[int], constants.TRACK_TILES]


_PLAIN_OPTIONS = (
    "tiebreak", "solo_target", "pile_limit", "decline_blueberries", "extra_action_lanterns", "second_order_price",
    "growth", "glue_vp", "failure_reputation", "overflow_vp", "income_track", "leftover_divisor",
)  # fmt: skip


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


def _card_set(card_set: CardSet, luck: Luck, rows: Sequence[Row]) -> None:
    card_set.luck, card_set.count = luck, len(rows)
    for index, row in enumerate(rows):
        card_set.tags[index], card_set.decks[index] = row.tag, getattr(row, "deck", Deck.EARLY)


def _options(rules: Rules, book: Book) -> None:
    options = book.options
    for name in _PLAIN_OPTIONS:
        setattr(rules, name, getattr(options, name))
    incomes = income_rounds_of(book)
    rules.rounds, rules.income_count = rounds_of(book), len(incomes)
    for index, round_number in enumerate(incomes):
        rules.income_rounds[index] = round_number
    for die in schema.DIE_NAMES:
        price = pips_of(die) + options.surcharges[colour_of(die)]
        rules.buy_prices[die] = price
        rules.sell_prices[die] = 2 * price if options.sell_price == SellPrice.DOUBLE_PRICE else price + pips_of(die)
        rules.start_dice[die] = options.start_dice.count(die)
    for start, seat in zip(rules.starts, numbered(book, schema.SEATS), strict=True):
        start.vp = seat.vp
        start.blueberries = options.start_blueberries + seat.blueberries
        start.lanterns = options.start_lanterns[book.players - 1] + seat.lanterns
        start.materials[Gain.GLUE] = seat.glue
        start.materials[Gain.SCRAPWOOD] = seat.scrapwood
        start.materials[Gain.BLADE] = seat.blades


def _orders(rules: Rules, book: Book) -> None:
    _card_set(rules.order_cards, Luck.ORDERS, book.rows(schema.ORDERS))
    for order, row in zip(rules.orders, book.rows(schema.ORDERS), strict=False):
        order.count, order.kinds, order.row = len(row.dice), _mask(row.dice), row.row - 1
        for index, die in enumerate(sorted(row.dice, key=lambda die: (-pips_of(die), die))):
            order.dice[index] = die
            order.colours[colour_of(die)] += 1
            order.price += rules.buy_prices[die]
        for material in row.materials:
            order.materials[material] += 1
        _fill(order.reward, row.reward)
        _fill(order.alternative, row.alternative)
    rules.row_count = len(book.rows(schema.ROWS))
    for reward, board_row in zip(rules.rows, numbered(book, schema.ROWS), strict=False):
        _fill(reward, board_row.reward)
    _card_set(rules.contract_cards, Luck.CONTRACTS, book.rows(schema.CONTRACTS))
    for contract, terms in zip(rules.contracts, book.rows(schema.CONTRACTS), strict=False):
        contract.measure, contract.vp, contract.cap = terms.counts, terms.vp, terms.cap


def _helpers(rules: Rules, book: Book) -> None:
    _card_set(rules.helper_cards, Luck.HELPERS, book.rows(schema.HELPERS))
    for helper, row in zip(rules.helpers, book.rows(schema.HELPERS), strict=False):
        helper.cost, helper.ability, helper.amount = row.cost, row.ability, row.amount
        _fill(helper.production, row.production)
        _fill(helper.reward, row.reward if row.ability in schema.REWARDING else ())
    spaces = book.rows(schema.SPACES)
    rules.space_count = len(spaces)
    rules.first_space = spaces.index(min(spaces, key=lambda space: (space.row, space.column)))
    for index, space in enumerate(spaces):
        distances = (abs(other.row - space.row) + abs(other.column - space.column) for other in spaces)
        rules.neighbours[index] = _mask(other for other, distance in enumerate(distances) if distance == 1)
        _fill(rules.space_rewards[index], space.reward)


def _workshop(rules: Rules, book: Book) -> None:
    rules.improvement_count = len(book.rows(schema.IMPROVEMENTS))
    for improvement, row in zip(rules.improvements, book.rows(schema.IMPROVEMENTS), strict=False):
        for name in ("kind", "pips", "start", "price", "six_discount", "plantings"):
            setattr(improvement, name, getattr(row, name))
        improvement.needs = 1 << book.index(schema.IMPROVEMENTS.name, row.needs) if row.needs else 0
        _fill(improvement.reward, row.reward)
    rules.lot_count = len(book.rows(schema.LOTS))
    for lot, offer in zip(rules.lots, book.rows(schema.LOTS), strict=False):
        lot.material, lot.tokens, lot.price = offer.material, offer.tokens, offer.price


def _support(needs: Sequence[Sequence[int]], spaces: Iterable[int]) -> list[int]:
    """Some attic spaces, and all that must be filled before them."""
    found = list(spaces)
    for space in found:
        found += [below for below in needs[space] if below not in found]
    return found


def _attic(rules: Rules, book: Book) -> None:
    ids = book.ids(schema.ATTIC.name)
    rules.attic_count, rules.link_count = len(ids), len(book.rows(schema.LINKS))
    needs = [list(map(ids.index, space.needs)) for space in book.rows(schema.ATTIC)]
    for index, below in enumerate(needs):
        rules.attic_needs[index] = _mask(below)
    for link, row in zip(rules.links, book.rows(schema.LINKS), strict=False):
        link.first, link.second = map(ids.index, row.between)
        link.spaces = _mask(map(ids.index, row.between))
        link.support = _mask(_support(needs, map(ids.index, row.between)))
        rules.attic_neighbours[link.first] |= 1 << link.second
        rules.attic_neighbours[link.second] |= 1 << link.first
        _fill(link.reward, row.reward)


def _wheel(rules: Rules, book: Book) -> None:
    for bonus in book.rows(schema.RIM):
        _fill(rules.rim[bonus.quadrant][bonus.slot], bonus.reward)
    for lag, row in enumerate(numbered(book, schema.SAW)):
        _fill(rules.saw[lag][0], row.reward)
        _fill(rules.saw[lag][1], row.alternative)
    _card_set(rules.solo_cards, Luck.SOLO, book.rows(schema.SOLO))
    for index, card in enumerate(book.rows(schema.SOLO)):
        rules.solo_tiles[index] = card.tile


def _tracks(rules: Rules, book: Book) -> None:
    rules.marketing_count = len(book.rows(schema.MARKETING))
    for index, step in enumerate(numbered(book, schema.MARKETING)):
        rules.marketing_prices[index], rules.marketing_vp[index] = step.price, step.vp
    marks = [row for row in book.rows(schema.MARKS) if row.step <= book.options.income_track]
    rules.mark_count = len(marks)
    for mark, row in zip(rules.marks, sorted(marks, key=lambda row: row.step), strict=False):
        mark.track, mark.step = row.track, row.step
        _fill(mark.reward, row.reward)
    spaces = numbered(book, schema.REPUTATION)
    rules.reputation_top = len(spaces) - 1
    for index, space in enumerate(spaces):
        rules.reputation_vp[index] = space.vp
    rules.tile_spaces[0], rules.tile_spaces[1] = (index for index, space in enumerate(spaces) if space.tile)
    _card_set(rules.tile_cards, Luck.TILES, book.rows(schema.TILES))
    for rewards, tile in zip(rules.tile_rewards, book.rows(schema.TILES), strict=False):
        ranks = {4: (tile.top, tile.middle, tile.bottom), 3: (tile.top, tile.middle)}  # W79
        for reward, entries in zip(rewards, ranks.get(book.players, (tile.middle,)), strict=False):
            _fill(reward, entries)


def pack(book: Book) -> Rules:
    rules = new(Rules)
    for part in (_options, _orders, _helpers, _workshop, _attic, _wheel, _tracks):
        part(rules, book)
    return rules


def decision_cap(book: Book) -> int:
    """More decisions than any game can take: a turn has two actions and `MOST_FREE_ACTIONS`, and rewards pay once."""
    return book.players * (1550 * rounds_of(book) + 3600)
