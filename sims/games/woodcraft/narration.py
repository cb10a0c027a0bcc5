"""Puts dice, rewards, cards and holdings into words for `replay` and for answers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sims.core import Code, Table, Words, parts_of
from sims.games.woodcraft import schema
from sims.games.woodcraft.constants import (
    NO_ABILITY,
    Ability,
    Craft,
    Deck,
    Gain,
    ImprovementKind,
    Measure,
    Mechanic,
    colour_of,
    die_of,
    pips_of,
)
from sims.games.woodcraft.schema import DIE_NAMES, Book, ContractRow, Entries, HelperRow, ImprovementRow, OrderRow
from sims.games.woodcraft.state import State

ACTION_KINDS: dict[Code, str] = {
    Mechanic.LUMBER: "buy lumber",
    Mechanic.EXCHANGE: "exchange dice",
    Mechanic.MATERIALS: "buy materials",
    Mechanic.ORDERS: "choose orders",
    Mechanic.HELPER: "hire a helper",
    Mechanic.PRODUCE: "take the produce / plant action",
    Mechanic.IMPROVE: "improve the workshop",
    Mechanic.PLANT: "plant a tree",
    Mechanic.SAW: "saw a die",
    Mechanic.SPLICE: "splice a die",
    Mechanic.GLUE: "glue dice",
    Mechanic.MARKETING: "do marketing",
}
_ACTIONS = (
    "Buy lumber", "Exchange dice", "Buy materials", "Choose orders", "Choose a helper", "Produce / plant",
    "Improve the workshop",
)  # fmt: skip
_NOUNS = {
    Gain.GLUE: ("glue", "glue"),
    Gain.SCRAPWOOD: ("scrapwood", "scrapwood"),
    Gain.BLADE: ("saw blade", "saw blades"),
    Gain.BLUEBERRIES: ("blueberry", "blueberries"),
    Gain.VP: ("point", "points"),
    Gain.REPUTATION: ("reputation", "reputation"),
    Gain.BLUEBERRY_INCOME: ("blueberry income", "blueberry income"),
    Gain.HAZELNUT_INCOME: ("hazelnut income", "hazelnut income"),
    Gain.LANTERN: ("lantern", "lanterns"),
    Gain.REUSE: ("reuse token", "reuse tokens"),
    Gain.ANY_MATERIAL: ("of any material", "of any material"),
}
_ABILITIES = {
    Ability.ADJUST: "once a turn, a pip up or down for {amount}",
    Ability.RECOLOUR: "once a turn, a new colour for {amount}",
    Ability.SWAP: "once a turn, one material for another for {amount}",
    Ability.CUT: "once a turn, a cut for {amount}",
    Ability.IMMEDIATE: "when hired, {reward}",
    Ability.DICE_DISCOUNT: "{amount} off each die",
    Ability.IMPROVEMENT_DISCOUNT: "{amount} off each improvement",
    Ability.ON_ORDER: "{reward} for each order completed",
    Ability.ON_TILE: "{reward} for each use of a workshop tile",
    Ability.ON_PLANT: "{reward} for each tree planted",
}
_COUNTED = {
    Measure.HELPERS: "helper",
    Measure.TOOLS: "tool",
    Measure.TOOL_TYPES: "type of tool",
    Measure.IMPROVEMENTS: "improvement bought",
    Measure.ORDERS: "completed order",
    Measure.BLUEBERRY_INCOME: "step of blueberry income",
    Measure.HAZELNUT_INCOME: "step of hazelnut income",
    Measure.MARKETING: "marketing space reached",
    Measure.POTS: "pot",
    Measure.REPUTATION: "step of reputation",
}


def _goods(kind: int, amount: int) -> str:
    gain = Gain(kind)
    if gain in _NOUNS:
        return f"{amount} {_NOUNS[gain][0 if abs(amount) == 1 else 1]}"
    name = gain.label.replace("_", " ")
    return name if Gain.TOOL_1 <= gain <= Gain.ANY_TOOL or gain == Gain.ANY_DIE else f"{name} {amount}"


def _gain(entry: int) -> str:
    amount, kind = divmod(entry, 32)
    return f"{'loses' if amount < 0 else 'gains'} {_goods(kind, abs(amount))}"


def _reward(entries: Entries) -> str:
    return ", ".join(_goods(kind, amount) for kind, amount in entries) or "nothing"


def _dice(dice: Iterable[int]) -> str:
    return " ".join(DIE_NAMES[die] for die in dice)


def _needs(order: OrderRow) -> str:
    return " + ".join([_dice(order.dice), *(_NOUNS[Gain(material)][0] for material in order.materials)])


def _order(order: OrderRow) -> str:
    choice = f", and a contract or {_reward(order.alternative)}" if order.deck == Deck.HAZELNUT else ""
    return f"order {order.id} ({_needs(order)} for {_reward(order.reward)}{choice}; row {order.row})"


def _ability(helper: HelperRow) -> str:
    if helper.ability == NO_ABILITY:
        return "no ability"
    amount = _goods(Gain.BLUEBERRIES, helper.amount) if helper.amount else "nothing"
    return _ABILITIES[Ability(helper.ability)].format(amount=amount, reward=_reward(helper.reward))


def _helper(helper: HelperRow) -> str:
    return f"helper {helper.id} (costs {helper.cost}; produces {_reward(helper.production)}; {_ability(helper)})"


def _order_effect(_book: Book, order: OrderRow) -> str:
    choice = f", and a contract or {_reward(order.alternative)}" if order.deck == Deck.HAZELNUT else ""
    return f"Gives {_reward(order.reward)}{choice}; starts in row {order.row}"


def _order_price(_book: Book, order: OrderRow) -> str:
    dice = (f"{('green', 'yellow', 'brown')[colour_of(die)]} {pips_of(die)}" for die in order.dice)
    return ", ".join([*dice, *(_goods(kind, count) for kind, count in Counter(order.materials).items())])


def _helper_effect(_book: Book, helper: HelperRow) -> str:
    ability = "" if helper.ability == NO_ABILITY else f"; {_ability(helper)}"
    return f"Produces {_reward(helper.production)}{ability}"


def _contract_effect(_book: Book, contract: ContractRow) -> str:
    return f"{_goods(Gain.VP, contract.vp)} for each {_COUNTED[Measure(contract.counts)]}, at most {contract.cap}"


def _improvement_effect(book: Book, row: ImprovementRow) -> str:
    tiles = {
        ImprovementKind.SAW: "Saws a die in two",
        ImprovementKind.SPLICE: f"Adds {row.pips} to a die for 1 scrapwood",
        ImprovementKind.GLUE: f"Joins two dice for 1 glue, and scores {book.options.glue_vp} if their colours differ",
    }
    kind = ImprovementKind(row.kind)
    parts = [tiles.get(kind, f"Grows {kind.label.removesuffix('_pot')} trees")]
    if kind not in tiles and row.pips:
        parts.append(f"comes with a tree of {row.pips}")
    if row.six_discount:
        parts.append(f"{_goods(Gain.BLUEBERRIES, row.six_discount)} off every 6 bought")
    if row.plantings:
        parts.append(f"up to {row.plantings} more planted in one action")
    if row.reward and not row.start:
        parts.append(f"when bought, {_reward(row.reward)}")
    return "; ".join(parts)


_WORDED: dict[str, Table[Any]] = {
    table.name: table
    for table in (
        replace(
            schema.ORDERS,
            effect=_order_effect,
            price=_order_price,
            cost=lambda row: sum(map(pips_of, row.dice)) + len(row.materials),
            cost_unit="pips and materials",
        ),
        replace(
            schema.HELPERS,
            effect=_helper_effect,
            price=lambda _book, row: _goods(Gain.BLUEBERRIES, row.cost),
            cost=lambda row: row.cost,
            cost_unit="blueberries",
        ),
        replace(schema.CONTRACTS, effect=_contract_effect),
        replace(
            schema.IMPROVEMENTS,
            effect=_improvement_effect,
            price=lambda _book, row: "nothing" if row.start else _goods(Gain.BLUEBERRIES, row.price),
            cost=lambda row: 0 if row.start else row.price,
            cost_unit="blueberries",
        ),
    )
}
TABLES = tuple(_WORDED.get(table.name, table) for table in schema.TABLES)
"""The tables, with words for those that hold cards."""


def _work(move: int) -> str:
    craft, first, second = parts_of(move)
    if craft == Craft.SWAP:
        return f"swaps {_goods(first, 1)} for {_goods(second, 1)}"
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
    goods = [_goods(kind, amount) for kind, amount in counts if amount]
    if trees:
        goods.insert(0, f"{trees} growing")
    listed = ", ".join([pile or "no dice", *goods])
    return f"{listed} and {_goods(Gain.VP, player.score)}"


def words(state: State, book: Book) -> Words:
    orders, helpers = book.rows(schema.ORDERS), book.rows(schema.HELPERS)

    def contract(index: int) -> str:
        row = book.rows(schema.CONTRACTS)[index]
        return f"contract {row.id} ({row.vp} x {Measure(row.counts).label.replace('_', ' ')}, at most {row.cap})"

    def tile(index: int) -> str:
        row = book.rows(schema.TILES)[index]
        return f"tile {row.id} ({' / '.join(map(_reward, (row.top, row.middle, row.bottom)))})"

    return {
        "die": DIE_NAMES.__getitem__,
        "action": _ACTIONS.__getitem__,
        "berries": lambda amount: _goods(Gain.BLUEBERRIES, amount),
        "points": lambda amount: _goods(Gain.VP, amount),
        "goods": lambda entry: _goods(entry % 32, entry // 32),
        "gain": _gain,
        "work": _work,
        "order_card": lambda index: _order(orders[index]),
        "order_needs": lambda index: f"order {orders[index].id} ({_needs(orders[index])})",
        "helper_card": lambda index: _helper(helpers[index]),
        "ability": lambda index: f"{helpers[index].id} ({_ability(helpers[index])})",
        "contract_card": contract,
        "tile_card": tile,
        "holdings": lambda seat: _holdings(state, seat),
        "market": lambda _: _dice(state.market),
        "wheel": lambda _: ", ".join(name for _, name in sorted(zip(state.slots, _ACTIONS, strict=True))),
    }
