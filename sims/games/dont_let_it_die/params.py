"""The rules record, and how validated options and tables become one."""

from collections import Counter
from typing import Annotated, Any

import numpy as np

from sims.core import NOTHING, Array, Record, mix, new
from sims.games.dont_let_it_die import schema
from sims.games.dont_let_it_die.constants import (
    ACTIONS,
    COOKED,
    COOKED_FOODS,
    DECK_SIZE,
    DECKS,
    FACES,
    GEMS,
    ITEMS_AT,
    MAX_CHARACTERS,
    MAX_DANGERS,
    MAX_DAYS,
    MAX_HINDRANCES,
    MAX_ITEMS,
    MAX_NIGHTS,
    MAX_NODES,
    MAX_TILES,
    NO_RECIPE,
    OWN_ABILITIES,
    PERK_TABLES,
    PERKS,
    PRICED_ACTIONS,
    ROW_EFFECTS,
    TIERS,
    TOKENS,
    UNLIMITED,
    USUAL,
    Action,
    Effect,
    Event,
    Kind,
    Token,
)
from sims.games.dont_let_it_die.schema import Book, limit_of, tree_order

_COPIED = (
    "hindrance", "evening_step", "last_day", "start_fire", "trade_tokens", "gem_tokens", "melee_damage", "revival_meat",
    "revival_hp", "buildings", "physical_limit", "mental_limit", "tile_count", "action_cap", "draw_cap",
)  # fmt: skip

_STANDING = frozenset(
    {*range(Effect.MAX_HP, Effect.OPENS_HARVEST), Effect.START_STAMINA, *range(Effect.NO_ACTION, Effect.ACTION_COST)}
)
"""The effects that never happen at one moment. Their rows count one use for each day in force."""


class Perk(Record):
    """The effects of one row, and the terms on which they are used."""

    count: int
    effects: Annotated[Array[int], ROW_EFFECTS + 1]
    amounts: Annotated[Array[int], ROW_EFFECTS + 1]
    cost: int
    price: int
    per_day: int
    threshold: int
    shared: bool
    """The daily limit is the whole tribe's."""
    standing: bool
    # The amounts of the effects that a bot looks for in the tree and in the night deck.
    max_hp: int
    max_stamina: int
    heals: int
    morning_damage: int
    immunity: int
    """That of `no_morning_damage`."""
    cooks: int
    """A bit for each raw food."""
    tiers: int
    """As a member's."""


class Character(Record):
    hp: int
    stamina: int
    start_item: int
    ability_count: int
    abilities: Annotated[Array[int], OWN_ABILITIES]


class Item(Record):
    kind: int
    tier: int
    """The effect that opens its recipe, if any."""
    copies: int
    recipe: Annotated[Array[int], TOKENS]
    ingredients: int
    token_count: int
    tokens: Annotated[Array[int], TOKENS, np.int16]
    """The kinds of token in its recipe."""
    craft_cost: int
    opens: int
    damage: int
    reach: int
    # The amounts of those of its effects that belong to the item rather than to its holder.
    ammo: int
    thrown: int
    lash: int
    rolled: int
    armor: int


class Recipes(Record):
    """Some items, in the order of their table."""

    count: int
    least_cost: int
    """The stamina for the cheapest."""
    items: Annotated[Array[int], MAX_ITEMS, np.int16]
    tokens: Annotated[Array[int], MAX_ITEMS, np.int32]
    """For each, a bit for every kind of token in its recipe."""


class Node(Record):
    fkp: int
    needs: int
    """A bit for each prerequisite."""
    parent: int
    """One of those, or itself if it has none."""
    wins: bool


class Danger(Record):
    life: int
    damage: int
    reach: int
    eggs: int
    prey: bool
    drains: bool
    relentless: bool


class Card(Record):
    face: int
    token: int
    amount: int
    danger: int
    tag: int


class Deck(Record):
    count: int
    cards: Annotated[Array[Card], DECK_SIZE]


class Night(Record):
    event: int
    token: int
    amount: int
    damage: int
    stamina: int
    in_play: bool


class Food(Record):
    portion: int
    """0 for a token that cannot be eaten."""
    hp: int
    stamina: int


class Rules(Record):
    hindrance: bool
    evening_step: bool
    clear_when_full: bool
    full_shelter: bool
    last_day: int
    start_fire: int
    morning_damage: int
    trade_tokens: int
    gem_tokens: int
    melee_damage: int
    revival_meat: int
    revival_hp: int
    buildings: int
    physical_limit: int
    mental_limit: int
    tile_count: int
    trap_limit: int
    action_cap: int
    draw_cap: int
    die: Annotated[Array[int], FACES]
    costs: Annotated[Array[int], ACTIONS]
    burns: Annotated[Array[int], 2 * MAX_DAYS + 1]
    """By the day just played; 0 from the last day on."""
    limits: Annotated[Array[int], TOKENS]
    givable: Annotated[Array[int], TOKENS]
    receivable: Annotated[Array[int], TOKENS]
    ware_count: int
    wares: Annotated[Array[int], TOKENS]
    """The receivable tokens."""
    foods: Annotated[Array[Food], TOKENS]
    perks: Annotated[Array[Perk], PERKS]
    characters: Annotated[Array[Character], MAX_CHARACTERS]
    ability_count: int
    item_count: int
    items: Annotated[Array[Item], MAX_ITEMS]
    recipes: Annotated[Array[Recipes], 1 << TIERS]
    """Those that are open, for each value of a member's `tiers`."""
    node_count: int
    nodes: Annotated[Array[Node], MAX_NODES]
    node_order: Annotated[Array[int], MAX_NODES]
    """Prerequisites first."""
    tile_rows: int
    tile_fkp: Annotated[Array[int], MAX_TILES]
    tile_tags: Annotated[Array[int], MAX_TILES]
    danger_count: int
    dangers: Annotated[Array[Danger], MAX_DANGERS]
    decks: Annotated[Array[Deck], DECKS]
    night_count: int
    nights: Annotated[Array[Night], MAX_NIGHTS]
    threat_count: int
    threats: Annotated[Array[int], MAX_NIGHTS]
    """The night cards that a tribe can guard against: rain, and beasts that take food or else HP."""
    night_tags: Annotated[Array[int], MAX_NIGHTS]
    hindrance_count: int
    mental: Annotated[Array[int], MAX_HINDRANCES]
    hindrance_tags: Annotated[Array[int], MAX_HINDRANCES]


def _copy(record: Any, row: Any, *names: str) -> None:
    for name in names:
        setattr(record, name, getattr(row, name))


def _index(book: Book, table: str, row_id: str) -> int:
    return book.index(table, row_id) if row_id else NOTHING


def _pack_options(rules: Rules, book: Book) -> None:
    options = book.options
    _copy(rules, options, *_COPIED, "die")
    rules.clear_when_full = options.full_hindrance == "clear"
    rules.full_shelter = options.shelter == "all"
    rules.trap_limit = options.trap_limit if options.token_limits else UNLIMITED
    for action in PRICED_ACTIONS:
        rules.costs[action] = getattr(options, f"{action.label}_cost")
    track = book.rows(schema.TRACKS)[book.index("tracks", options.track)]
    rules.morning_damage = track.damage
    for day in range(1, options.last_day):
        rules.burns[day] = track.burns[day - 1]


def _pack_tokens(rules: Rules, book: Book) -> None:
    """D6, D24, D28."""
    options = book.options
    for token in Token:
        rules.limits[token] = limit_of(options, token)
        traded = token != Token.STEW and (token != Token.FKP or options.trade_fkp)
        rules.givable[token] = traded and (token not in COOKED_FOODS or options.trade_cooked == "give_only")
        rules.receivable[token] = traded and token not in GEMS and rules.limits[token] > 0
        rules.wares[rules.ware_count] = token
        rules.ware_count += rules.receivable[token]
    for row in book.rows(schema.FOODS):
        _copy(rules.foods[row.token], row, "portion", "hp", "stamina")


def _pack_perk(perk: Perk, row: Any) -> None:
    effects = [
        (effect, amount) for effect, amount in (*row.effects, (getattr(row, "opens", 0), 1)) if effect and amount
    ]
    perk.count = len(effects)
    for place, (effect, amount) in enumerate(effects):
        perk.effects[place], perk.amounts[place] = effect, amount
    perk.standing = any(effect in _STANDING for effect, _ in effects)
    amounts: Counter[int] = Counter()
    for effect, amount in effects:
        amounts[effect] += amount
    perk.max_hp, perk.max_stamina = amounts[Effect.MAX_HP], amounts[Effect.MAX_STAMINA]
    perk.heals = amounts[Effect.HEAL_ON_UNLOCK]
    perk.morning_damage, perk.immunity = amounts[Effect.MORNING_DAMAGE], amounts[Effect.NO_MORNING_DAMAGE]
    perk.cooks = sum(1 << food for food in range(COOKED) if amounts[Effect.COOK_BERRY + food])
    perk.tiers = sum(1 << tier for tier in range(TIERS) if amounts[Effect.TIER_1 + tier])
    if hasattr(row, "cost"):
        _copy(perk, row, "cost", "price", "per_day", "threshold")


def _pack_perks(rules: Rules, book: Book) -> None:
    for table, start in PERK_TABLES.items():
        for number, row in enumerate(book.tables[table]):
            _pack_perk(rules.perks[start + number], row)
            rules.perks[start + number].shared = table == "tiles" and book.options.tile_daily_limit == "per_tribe"


def _pack_characters(rules: Rules, book: Book) -> None:
    rules.ability_count = len(book.rows(schema.ABILITIES))
    for character, row in zip(rules.characters, book.rows(schema.CHARACTERS), strict=False):
        _copy(character, row, "hp", "stamina")
        character.start_item = _index(book, "items", row.start_item)
        character.ability_count = len(row.abilities)
        for place, ability in enumerate(row.abilities):
            character.abilities[place] = book.index("abilities", ability)


def _pack_items(rules: Rules, book: Book) -> None:
    rules.item_count = len(book.rows(schema.ITEMS))
    for number, row in enumerate(book.rows(schema.ITEMS)):
        item, amounts = rules.items[number], dict(row.effects)
        _copy(item, row, "kind", "copies", "craft_cost", "opens")
        item.tier = row.tier if book.options.uses(row.set) else NO_RECIPE
        for token, count in row.recipe:
            if item.recipe[token] == 0:
                item.tokens[item.token_count] = token
                item.token_count += 1
            item.recipe[token] += count
            item.ingredients += count
        item.armor = amounts.get(Effect.ARMOR, 0)
        if row.kind == Kind.WEAPON:
            item.ammo, item.thrown = amounts.get(Effect.AMMO, 0), amounts.get(Effect.THROWN, 0)
            item.lash, item.rolled = amounts.get(Effect.LASH, 0), amounts.get(Effect.ROLLED_DAMAGE, 0)
            item.damage, item.reach = row.damage, max(1, row.range) if row.damage or item.rolled else 0
        rules.perks[ITEMS_AT + number].shared = row.kind == Kind.BUILDING


def _pack_recipes(rules: Rules) -> None:
    needs = [item.tier for item in rules.items[: rules.item_count]]
    for tiers, recipes in enumerate(rules.recipes):
        opened = {Effect.NONE, *(Effect.TIER_1 + bit for bit in range(TIERS) if tiers >> bit & 1)}
        items = [number for number, tier in enumerate(needs) if tier in opened]
        recipes.count = len(items)
        costs = (rules.items[item].craft_cost for item in items)
        recipes.least_cost = min((rules.costs[Action.CRAFT] if cost == USUAL else cost for cost in costs), default=0)
        for place, item in enumerate(items):
            recipes.items[place] = item
            recipes.tokens[place] = sum(1 << token for token in range(TOKENS) if rules.items[item].recipe[token])


def _pack_tree(rules: Rules, book: Book) -> None:
    rules.node_count, rules.tile_rows = len(book.rows(schema.DISCOVERIES)), len(book.rows(schema.TILES))
    for node, row in zip(rules.nodes, book.rows(schema.DISCOVERIES), strict=False):
        _copy(node, row, "fkp", "wins")
        node.needs = sum(1 << book.index("discoveries", need) for need in set(row.needs))
        node.parent = book.index("discoveries", min(row.needs, default=row.id))
    for place, node_id in enumerate(tree_order(book)):
        rules.node_order[place] = book.index("discoveries", node_id)
    for number, tile in enumerate(book.rows(schema.TILES)):
        rules.tile_fkp[number], rules.tile_tags[number] = tile.fkp, tile.tag


def _pack_resource_decks(rules: Rules, book: Book) -> None:
    rules.danger_count = len(book.rows(schema.DANGERS))
    for danger, foe in zip(rules.dangers, book.rows(schema.DANGERS), strict=False):
        _copy(danger, foe, "life", "damage", "eggs", "prey", "drains", "relentless")
        danger.reach = foe.range
    for row in book.rows(schema.CARDS):
        deck = rules.decks[row.deck]
        for copy in range(row.copies if book.options.uses(row.set) else 0):
            card = deck.cards[deck.count]
            _copy(card, row, "token", "amount")
            card.face, card.danger, card.tag = row.kind, _index(book, "dangers", row.danger), mix(row.tag, copy)
            deck.count += 1


def _pack_other_decks(rules: Rules, book: Book) -> None:
    rules.night_count = len(book.rows(schema.NIGHTS))
    for number, row in enumerate(book.rows(schema.NIGHTS)):
        _copy(rules.nights[number], row, "event", "token", "amount", "damage", "stamina")
        rules.nights[number].in_play, rules.night_tags[number] = book.options.uses(row.set), row.tag
        if row.event in (Event.RAIN, Event.PROWL, Event.TRAMPLE):
            rules.threats[rules.threat_count] = number
            rules.threat_count += 1
    rules.hindrance_count = len(book.rows(schema.HINDRANCES)) if book.options.hindrance else 0
    for number, hindrance in enumerate(book.rows(schema.HINDRANCES)):
        rules.mental[number], rules.hindrance_tags[number] = hindrance.kind == "mental", hindrance.tag


def pack(book: Book) -> Rules:
    rules = new(Rules)
    _pack_options(rules, book)
    _pack_tokens(rules, book)
    _pack_perks(rules, book)
    _pack_characters(rules, book)
    _pack_items(rules, book)
    _pack_recipes(rules)
    _pack_tree(rules, book)
    _pack_resource_decks(rules, book)
    _pack_other_decks(rules, book)
    return rules


def decision_cap(book: Book) -> int:
    return book.options.last_day * (128 * book.options.action_cap + 320)
