"""The rulebook's words for goods, cards and kinds of action. Those for a card are made from its cells."""

from collections import Counter
from dataclasses import replace
from typing import Any

from sims.core import Code, Table
from sims.games.woodcraft import schema
from sims.games.woodcraft.constants import (
    NO_ABILITY,
    Ability,
    Deck,
    Gain,
    ImprovementKind,
    Measure,
    Mechanic,
    colour_of,
    pips_of,
)
from sims.games.woodcraft.schema import Book, ContractRow, Entries, HelperRow, ImprovementRow, OrderRow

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
NOUNS = {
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


def goods_words(kind: int, amount: int) -> str:
    gain = Gain(kind)
    if gain in NOUNS:
        return f"{amount} {NOUNS[gain][0 if abs(amount) == 1 else 1]}"
    name = gain.label.replace("_", " ")
    return name if Gain.TOOL_1 <= gain <= Gain.ANY_TOOL or gain == Gain.ANY_DIE else f"{name} {amount}"


def reward_words(entries: Entries) -> str:
    return ", ".join(goods_words(kind, amount) for kind, amount in entries) or "nothing"


def ability_words(helper: HelperRow) -> str:
    if helper.ability == NO_ABILITY:
        return "no ability"
    amount = goods_words(Gain.BLUEBERRIES, helper.amount) if helper.amount else "nothing"
    return _ABILITIES[Ability(helper.ability)].format(amount=amount, reward=reward_words(helper.reward))


def _order_effect(_book: Book, order: OrderRow) -> str:
    choice = f", and a contract or {reward_words(order.alternative)}" if order.deck == Deck.HAZELNUT else ""
    return f"Gives {reward_words(order.reward)}{choice}; starts in row {order.row}"


def _order_price(_book: Book, order: OrderRow) -> str:
    dice = (f"{('green', 'yellow', 'brown')[colour_of(die)]} {pips_of(die)}" for die in order.dice)
    return ", ".join([*dice, *(goods_words(kind, count) for kind, count in Counter(order.materials).items())])


def _helper_effect(_book: Book, helper: HelperRow) -> str:
    ability = "" if helper.ability == NO_ABILITY else f"; {ability_words(helper)}"
    return f"Produces {reward_words(helper.production)}{ability}"


def _contract_effect(_book: Book, contract: ContractRow) -> str:
    return f"{goods_words(Gain.VP, contract.vp)} for each {_COUNTED[Measure(contract.counts)]}, at most {contract.cap}"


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
        parts.append(f"{goods_words(Gain.BLUEBERRIES, row.six_discount)} off every 6 bought")
    if row.plantings:
        parts.append(f"up to {row.plantings} more planted in one action")
    if row.reward and not row.start:
        parts.append(f"when bought, {reward_words(row.reward)}")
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
            price=lambda _book, row: goods_words(Gain.BLUEBERRIES, row.cost),
            cost=lambda row: row.cost,
            cost_unit="blueberries",
        ),
        replace(schema.CONTRACTS, effect=_contract_effect),
        replace(
            schema.IMPROVEMENTS,
            effect=_improvement_effect,
            price=lambda _book, row: "nothing" if row.start else goods_words(Gain.BLUEBERRIES, row.price),
            cost=lambda row: 0 if row.start else row.price,
            cost_unit="blueberries",
        ),
    )
}
TABLES = tuple(_WORDED.get(table.name, table) for table in schema.TABLES)
"""The tables, with words for those that hold cards."""
