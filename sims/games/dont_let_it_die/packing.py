"""Turns validated options and tables into the rules record."""

from __future__ import annotations

from graphlib import TopologicalSorter
from typing import Any

from sims.core import NOTHING, RuleBook, mix, new
from sims.games.dont_let_it_die import tables
from sims.games.dont_let_it_die.codes import HINDRANCES_AT, ITEMS_AT, NIGHTS_AT, NODES_AT, TILES_AT, Action, Kind, Token
from sims.games.dont_let_it_die.effects import STANDING, TIERS, Effect
from sims.games.dont_let_it_die.state import Perk, Rules
from sims.games.dont_let_it_die.tables import Options

Book = RuleBook[Options]

UNLIMITED = 99
PERK_TABLES = {
    "abilities": 0,
    "items": ITEMS_AT,
    "discoveries": NODES_AT,
    "tiles": TILES_AT,
    "hindrances": HINDRANCES_AT,
    "nights": NIGHTS_AT,
}
"""Where each table's rows start among the perks."""

_COPIED = (
    "hindrance", "evening_step", "last_day", "start_fire", "trade_tokens", "gem_tokens", "melee_damage", "revival_meat",
    "revival_hp", "buildings", "physical_limit", "mental_limit", "tile_count", "action_cap", "draw_cap",
)  # fmt: skip
_GEMS = (Token.YELLOW_GEM, Token.BLUE_GEM, Token.PURPLE_GEM)
_COOKED = (Token.COOKED_BERRY, Token.COOKED_MEAT, Token.COOKED_EGG)


def _copy(record: Any, row: Any, *names: str) -> None:
    for name in names:
        setattr(record, name, getattr(row, name))


def _index(book: Book, table: str, row_id: str) -> int:
    return book.index(table, row_id) if row_id else NOTHING


def limit_of(options: Options, token: Token) -> int:
    """D6. Cooked food counts against the limit of the raw."""
    if token in _COOKED or (token in (Token.HERB, Token.EGG, *_GEMS) and not options.hindrance):
        return 0
    name = "gem" if token in _GEMS else token.label
    return int(getattr(options, f"{name}_limit")) if options.token_limits else UNLIMITED


def tree_order(book: Book) -> list[str]:
    """Prerequisites first. A cycle raises `graphlib.CycleError`."""
    return list(TopologicalSorter({row.id: row.needs for row in book.rows(tables.DISCOVERIES)}).static_order())


def _pack_options(rules: Rules, book: Book) -> None:
    options = book.options
    _copy(rules, options, *_COPIED, "die")
    rules.clear_when_full = options.full_hindrance == "clear"
    rules.full_shelter = options.shelter == "all"
    rules.trap_limit = options.trap_limit if options.token_limits else UNLIMITED
    for action in Action:
        rules.costs[action] = getattr(options, f"{action.label}_cost")
    track = book.rows(tables.TRACKS)[book.index("tracks", options.track)]
    rules.morning_damage = track.damage
    for day in range(1, options.last_day):
        rules.burns[day] = track.burns[day - 1]


def _pack_tokens(rules: Rules, book: Book) -> None:
    """D6, D24, D28."""
    options = book.options
    for token in Token:
        rules.limits[token] = limit_of(options, token)
        traded = token != Token.STEW and (token != Token.FKP or options.trade_fkp)
        rules.givable[token] = traded and (token not in _COOKED or options.trade_cooked == "give_only")
        rules.receivable[token] = traded and token not in _GEMS and rules.limits[token] > 0
    for row in book.rows(tables.FOODS):
        _copy(rules.foods[row.token], row, "portion", "hp", "stamina")


def _pack_perk(perk: Perk, row: Any) -> None:
    effects = [
        (effect, amount) for effect, amount in (*row.effects, (getattr(row, "opens", 0), 1)) if effect and amount
    ]
    perk.count = len(effects)
    for place, (effect, amount) in enumerate(effects):
        perk.effects[place], perk.amounts[place] = effect, amount
    perk.standing = any(effect in STANDING for effect, _ in effects)
    if hasattr(row, "cost"):
        _copy(perk, row, "cost", "price", "per_day", "threshold")


def _pack_perks(rules: Rules, book: Book) -> None:
    for table, start in PERK_TABLES.items():
        for number, row in enumerate(book.tables[table]):
            _pack_perk(rules.perks[start + number], row)
            rules.perks[start + number].shared = table == "tiles" and book.options.tile_daily_limit == "per_tribe"


def _pack_characters(rules: Rules, book: Book) -> None:
    rules.ability_count = len(book.rows(tables.ABILITIES))
    for character, row in zip(rules.characters, book.rows(tables.CHARACTERS), strict=False):
        _copy(character, row, "hp", "stamina")
        character.start_item = _index(book, "items", row.start_item)
        character.ability_count = len(row.abilities)
        for place, ability in enumerate(row.abilities):
            character.abilities[place] = book.index("abilities", ability)


def _pack_items(rules: Rules, book: Book) -> None:
    rules.item_count = len(book.rows(tables.ITEMS))
    for number, row in enumerate(book.rows(tables.ITEMS)):
        item, amounts = rules.items[number], dict(row.effects)
        _copy(item, row, "kind", "copies", "craft_cost", "opens")
        item.tier = row.tier if book.options.uses(row.set) else tables.NO_RECIPE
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
    for tiers, recipes in enumerate(rules.recipes):
        opened = {Effect.NONE, *(Effect.TIER_1 + bit for bit in range(TIERS) if tiers >> bit & 1)}
        items = [number for number in range(rules.item_count) if rules.items[number].tier in opened]
        recipes.count = len(items)
        for place, item in enumerate(items):
            recipes.items[place] = item


def _pack_tree(rules: Rules, book: Book) -> None:
    rules.node_count, rules.tile_rows = len(book.rows(tables.DISCOVERIES)), len(book.rows(tables.TILES))
    for node, row in zip(rules.nodes, book.rows(tables.DISCOVERIES), strict=False):
        _copy(node, row, "fkp", "wins")
        node.needs = sum(1 << book.index("discoveries", need) for need in set(row.needs))
    for place, node_id in enumerate(tree_order(book)):
        rules.node_order[place] = book.index("discoveries", node_id)
    for number, tile in enumerate(book.rows(tables.TILES)):
        rules.tile_fkp[number], rules.tile_tags[number] = tile.fkp, tile.tag


def _pack_resource_decks(rules: Rules, book: Book) -> None:
    rules.danger_count = len(book.rows(tables.DANGERS))
    for danger, foe in zip(rules.dangers, book.rows(tables.DANGERS), strict=False):
        _copy(danger, foe, "life", "damage", "eggs", "prey", "drains", "relentless")
        danger.reach = foe.range
    for row in book.rows(tables.CARDS):
        deck = rules.decks[row.deck]
        for copy in range(row.copies * book.options.uses(row.set)):
            card = deck.cards[deck.count]
            _copy(card, row, "token", "amount")
            card.face, card.danger, card.tag = row.kind, _index(book, "dangers", row.danger), mix(row.tag, copy)
            deck.count += 1


def _pack_other_decks(rules: Rules, book: Book) -> None:
    rules.night_count = len(book.rows(tables.NIGHTS))
    for number, row in enumerate(book.rows(tables.NIGHTS)):
        _copy(rules.nights[number], row, "event", "token", "amount", "damage", "stamina")
        rules.nights[number].in_play, rules.night_tags[number] = book.options.uses(row.set), row.tag
    rules.hindrance_count = len(book.rows(tables.HINDRANCES)) * book.options.hindrance
    for number, hindrance in enumerate(book.rows(tables.HINDRANCES)):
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
