"""Puts dice, rewards, cards and holdings into words for `replay`."""

from collections.abc import Iterable

from sims.core import Words, parts_of
from sims.games.woodcraft import schema
from sims.games.woodcraft.constants import NO_ABILITY, Ability, Craft, Deck, Gain, Measure, die_of, pips_of
from sims.games.woodcraft.schema import DIE_NAMES, Book, Entries, HelperRow, OrderRow
from sims.games.woodcraft.state import State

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
