"""Puts dice, rewards, cards and holdings into words for `replay`."""

from collections.abc import Iterable

from sims.core import Words, parts_of
from sims.games.woodcraft import schema
from sims.games.woodcraft.constants import (
    Craft,
    Deck,
    Gain,
    Measure,
    die_of,
    pips_of,
)
from sims.games.woodcraft.schema import DIE_NAMES, Book, HelperRow, OrderRow
from sims.games.woodcraft.state import State
from sims.games.woodcraft.wording import NOUNS, ability_words, goods_words, reward_words

_ACTIONS = (
    "Buy lumber", "Exchange dice", "Buy materials", "Choose orders", "Choose a helper", "Produce / plant",
    "Improve the workshop",
)  # fmt: skip


def _gain(entry: int) -> str:
    amount, kind = divmod(entry, 32)
    return f"{'loses' if amount < 0 else 'gains'} {goods_words(kind, abs(amount))}"


def _dice(dice: Iterable[int]) -> str:
    return " ".join(DIE_NAMES[die] for die in dice)


def _needs(order: OrderRow) -> str:
    return " + ".join([_dice(order.dice), *(NOUNS[Gain(material)][0] for material in order.materials)])


def _order(order: OrderRow) -> str:
    choice = f", and a contract or {reward_words(order.alternative)}" if order.deck == Deck.HAZELNUT else ""
    return f"order {order.id} ({_needs(order)} for {reward_words(order.reward)}{choice}; row {order.row})"


def _helper(helper: HelperRow) -> str:
    return (
        f"helper {helper.id} (costs {helper.cost}; produces {reward_words(helper.production)}; {ability_words(helper)})"
    )


def _work(move: int) -> str:
    craft, first, second = parts_of(move)
    if craft == Craft.SWAP:
        return f"swaps {goods_words(first, 1)} for {goods_words(second, 1)}"
    die, other = DIE_NAMES[first], DIE_NAMES[second]
    if craft in (Craft.SAW, Craft.CUT):
        return f"{Craft(craft).label}s a {die} into {other} and {DIE_NAMES[first - pips_of(second)]}"
    if craft == Craft.GLUE:
        return f"glues a {die} and a {other} into a {DIE_NAMES[first + pips_of(second)]}"
    return f"splices a {die} up to {other}" if craft < Craft.GLUE else f"turns a {die} into a {other}"


def _holdings(state: State, seat: int) -> str:
    player = state.players[seat]
    stock = player.stock
    pile = _dice(die for die in DIE_NAMES for _ in range(stock.dice[die]))
    trees = _dice(die_of(colour, pips) for colour, pips in enumerate(stock.trees) if pips)
    counts = [(Gain.BLUEBERRIES, stock.blueberries), *enumerate(stock.materials)]
    counts += [(Gain.LANTERN, player.lanterns), (Gain.REUSE, stock.reuse), (Gain.REPUTATION, player.reputation)]
    goods = [goods_words(kind, amount) for kind, amount in counts if amount]
    if trees:
        goods.insert(0, f"{trees} growing")
    listed = ", ".join([pile or "no dice", *goods])
    return f"{listed} and {goods_words(Gain.VP, player.score)}"


def words(state: State, book: Book) -> Words:
    orders, helpers = book.rows(schema.ORDERS), book.rows(schema.HELPERS)

    def contract(index: int) -> str:
        row = book.rows(schema.CONTRACTS)[index]
        return f"contract {row.id} ({row.vp} x {Measure(row.counts).label.replace('_', ' ')}, at most {row.cap})"

    def tile(index: int) -> str:
        row = book.rows(schema.TILES)[index]
        return f"tile {row.id} ({' / '.join(map(reward_words, (row.top, row.middle, row.bottom)))})"

    return {
        "die": DIE_NAMES.__getitem__,
        "action": _ACTIONS.__getitem__,
        "berries": lambda amount: goods_words(Gain.BLUEBERRIES, amount),
        "points": lambda amount: goods_words(Gain.VP, amount),
        "goods": lambda entry: goods_words(entry % 32, entry // 32),
        "gain": _gain,
        "work": _work,
        "order_card": lambda index: _order(orders[index]),
        "order_needs": lambda index: f"order {orders[index].id} ({_needs(orders[index])})",
        "helper_card": lambda index: _helper(helpers[index]),
        "ability": lambda index: f"{helpers[index].id} ({ability_words(helpers[index])})",
        "contract_card": contract,
        "tile_card": tile,
        "holdings": lambda seat: _holdings(state, seat),
        "market": lambda _: _dice(state.market),
        "wheel": lambda _: ", ".join(name for _, name in sorted(zip(state.slots, _ACTIONS, strict=True))),
    }
