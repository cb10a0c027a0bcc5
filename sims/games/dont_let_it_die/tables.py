"""The options and tables that a designer can change."""

from __future__ import annotations

import csv
from pathlib import Path
from typing import Annotated

from sims.core import (
    NOTHING,
    BaseOptions,
    Choice,
    Many,
    Parts,
    Ref,
    Row,
    RuleBook,
    Switch,
    Table,
    TableTexts,
    Text,
    Whole,
    Worth,
)
from sims.games.dont_let_it_die import codes
from sims.games.dont_let_it_die.codes import MAX_STAT, Action, Event, Face, Gift, Kind, Token
from sims.games.dont_let_it_die.effects import NAMES, Effect

TREES = ("easy", "normal", "normal+", "hard")
NO_RECIPE = -1
"""The tier of an item that cannot be crafted."""
USUAL = -1
"""The `craft_cost` of an item that has no price of its own."""

_TOKENS = {token.label: int(token) for token in Token}
_FOODS = {label: token for label, token in _TOKENS.items() if Token.BERRY <= token <= Token.COOKED_EGG}
_DECKS = {action.label: int(action) for action in Action if action < codes.DECKS}
_TIERS = {"0": Effect.NONE, "1": Effect.TIER_1, "2": Effect.TIER_2, "3": Effect.TIER_3, "jewelry": Effect.JEWELRY}
_OPENS = {"none": Effect.NONE, "harvest": Effect.OPENS_HARVEST, "hunt": Effect.OPENS_HUNT}


def _words(about: str, *words: str) -> Choice:
    return Choice({word: word for word in words}, about)


def _price(action: str) -> Whole:
    return Whole(0, MAX_STAT, f"Stamina that {action} costs")


def _limit(tokens: str) -> Whole:
    return Whole(0, 99, f"The most {tokens} that the tribe can hold")


class Options(BaseOptions):
    tree: Annotated[str, _words("The discovery tree, which fills the table of discoveries", *TREES)]
    track: Annotated[str, Ref("tracks", "The day track: normal or hard")]
    hindrance: Annotated[bool, Switch("Play with the Hindrance expansion")]
    evening_step: Annotated[bool, Switch("After the last turn everybody may eat, add wood and spend FKP")]
    last_day: Annotated[int, Whole(1, codes.MAX_DAYS, "The last day that is played")]
    token_limits: Annotated[bool, Switch("Tokens are limited; if off, every limit is 99")]
    trade_fkp: Annotated[bool, Switch("FKP can be given and received in a trade")]
    start_fire: Annotated[int, Whole(1, 99, "Wood in the fire on day 1")]
    tile_daily_limit: Annotated[str, _words("Whose daily limit a tile names", "per_character", "per_tribe")]
    trade_cooked: Annotated[str, _words("Whether cooked food can be given in a trade", "never", "give_only")]
    full_hindrance: Annotated[
        str, _words("What becomes of full physical hindrances when no mental one can be gained", "keep", "clear")
    ]
    shelter: Annotated[str, _words("How much morning damage a shelter prevents", "minus_one", "all")]
    die: Annotated[tuple[int, ...], Many(Whole(0, 99), codes.FACES, codes.FACES, "The faces of the fire die")]
    forage_cost: Annotated[int, _price("Forage")]
    gather_cost: Annotated[int, _price("Gather")]
    harvest_cost: Annotated[int, _price("Harvest")]
    hunt_cost: Annotated[int, _price("Hunt")]
    explore_cost: Annotated[int, _price("Explore")]
    investigate_cost: Annotated[int, _price("Investigate")]
    craft_cost: Annotated[int, _price("Craft")]
    trade_cost: Annotated[int, _price("Trade")]
    cook_cost: Annotated[int, _price("Cook")]
    eat_cost: Annotated[int, _price("Eat")]
    use_herb_cost: Annotated[int, _price("Use herb")]
    trade_tokens: Annotated[int, Whole(2, 8, "Tokens given for one in a trade")]
    gem_tokens: Annotated[int, Whole(1, 8, "Tokens received for a gem")]
    melee_damage: Annotated[int, Whole(0, 99, "HP that a kill at range 1 costs")]
    revival_meat: Annotated[int, Whole(1, 99, "Cooked meat that a revival costs")]
    revival_hp: Annotated[int, Whole(1, MAX_STAT, "HP of a revived character")]
    buildings: Annotated[int, Whole(0, 8, "Buildings that may be made in one game")]
    physical_limit: Annotated[int, Whole(0, codes.MAX_PHYSICAL, "Physical hindrances that a character can hold")]
    mental_limit: Annotated[int, Whole(0, 1, "Mental hindrances that a character can hold")]
    tile_counts: Annotated[
        tuple[int, ...], Many(Whole(0, codes.DEALT_TILES), 4, 4, "Tiles placed on easy, normal, normal+ and hard")
    ]
    wood_limit: Annotated[int, Whole(1, 99, "The most wood in the store and the fire together")]
    rock_limit: Annotated[int, _limit("rock")]
    fiber_limit: Annotated[int, _limit("fiber")]
    hide_limit: Annotated[int, _limit("hide")]
    bone_limit: Annotated[int, _limit("bone")]
    berry_limit: Annotated[int, _limit("berries, raw and cooked,")]
    meat_limit: Annotated[int, _limit("meat, raw and cooked,")]
    egg_limit: Annotated[int, _limit("eggs, raw and cooked,")]
    herb_limit: Annotated[int, _limit("herbs")]
    gem_limit: Annotated[int, _limit("gems of one colour")]
    fkp_limit: Annotated[int, _limit("FKP")]
    stew_limit: Annotated[int, _limit("stew")]
    trap_limit: Annotated[int, _limit("traps")]
    action_cap: Annotated[int, Whole(1, 255, "Stops endless loops: the most actions of one character in a day")]
    draw_cap: Annotated[int, Whole(1, 255, "Stops endless loops: the most draws of one character in a day")]

    @property
    def tile_count(self) -> int:
        return self.tile_counts[TREES.index(self.tree)] if self.hindrance else 0

    def uses(self, box: str) -> bool:
        """Whether rows of this `set` are in the game."""
        return box == "base" or self.hindrance


Name = Annotated[str, Text("What it is called in a replay")]
Box = Annotated[str, _words("The box that it comes in", "base", "hindrance")]
Effects = Annotated[
    tuple[tuple[int, int], ...],
    Many(Parts(Choice(NAMES), Whole(-9, 99), defaults=("1",)), 0, codes.ROW_EFFECTS, "What it does, as effect:amount"),
]
Cost = Annotated[int, Whole(0, MAX_STAT, "Stamina paid for each use")]
Price = Annotated[int, Whole(0, 99, "HP or tokens paid for each use, where the effect asks for any")]
PerDay = Annotated[int, Whole(0, 99, "Uses a day; 0 is no limit")]
Threshold = Annotated[int, Whole(0, 99, "The HP or the recipe size that the effect looks at, where it does")]
Fkp = Annotated[int, Whole(0, 99, "FKP that it costs to unlock")]


class CharacterRow(Row):
    name: Name
    set: Box
    hp: Annotated[int, Whole(1, MAX_STAT, "Starting and maximum HP")]
    stamina: Annotated[int, Whole(0, MAX_STAT, "Starting and maximum stamina")]
    start_item: Annotated[str, Ref("items", "The item that it starts with", optional=True)]
    abilities: Annotated[
        tuple[str, ...], Many(Ref("abilities"), 0, codes.OWN_ABILITIES, "Its abilities and restrictions")
    ]


class AbilityRow(Row):
    name: Name
    effect: Annotated[int, Choice(NAMES, "What it does")]
    amount: Annotated[int, Whole(-9, 99, "The effect's number; 1 where it has none")]
    cost: Cost
    price: Price
    per_day: PerDay
    threshold: Threshold

    @property
    def effects(self) -> tuple[tuple[int, int], ...]:
        return ((self.effect, self.amount),)


class ItemRow(Row):
    name: Name
    set: Box
    kind: Annotated[Kind, Choice(Kind, "The slot that it takes; necklaces and buildings take none")]
    tier: Annotated[int, Choice({**_TIERS, "none": NO_RECIPE}, "What opens its recipe; none if it cannot be crafted")]
    copies: Annotated[int, Whole(0, 99, "How many exist")]
    recipe: Annotated[
        tuple[tuple[int, int], ...],
        Many(Parts(Choice(_TOKENS), Whole(1, 99), defaults=("1",)), 0, 8, "Its ingredients, as token:number"),
    ]
    craft_cost: Annotated[int, Whole(0, MAX_STAT, "Stamina to craft it", {"usual": USUAL})]
    opens: Annotated[int, Choice(_OPENS, "The deck that its holder may draw from")]
    damage: Annotated[int, Whole(0, 99, "A weapon's damage")]
    range: Annotated[int, Whole(0, 2, "A weapon's range: 1 or 2")]
    effects: Effects
    cost: Cost
    price: Price
    per_day: PerDay
    threshold: Threshold


class DiscoveryRow(Row):
    name: Name
    fkp: Fkp
    needs: Annotated[tuple[str, ...], Many(Ref("discoveries"), 0, 8, "The discoveries that must come first")]
    effects: Effects
    cost: Cost
    price: Price
    per_day: PerDay
    threshold: Threshold

    @property
    def wins(self) -> bool:
        return any(effect == Effect.WIN and amount > 0 for effect, amount in self.effects)


class TileRow(Row):
    name: Name
    fkp: Fkp
    effects: Effects
    cost: Cost
    price: Price
    per_day: PerDay
    threshold: Threshold


class HindranceRow(Row):
    name: Name
    kind: Annotated[str, _words("Its deck", "physical", "mental")]
    effects: Effects


class NightRow(Row):
    name: Name
    set: Box
    event: Annotated[Event, Choice(Event, "What happens at once")]
    token: Annotated[int, Choice({"none": NOTHING, **_TOKENS, "gems": codes.ANY_GEM}, "The token that the event names")]
    amount: Annotated[int, Whole(0, 99, "The tokens, cards or HP gained that the event names")]
    damage: Annotated[int, Whole(0, 99, "The HP that the event takes")]
    stamina: Annotated[int, Whole(0, MAX_STAT, "Stamina that somebody must have left to get a gain or keep off rain")]
    effects: Effects


class DangerRow(Row):
    name: Name
    life: Annotated[int, Whole(0, 99, "Weapon damage that kills it, and the meat that it gives")]
    damage: Annotated[int, Whole(0, 99, "HP that it takes if it is not killed")]
    prey: Annotated[bool, Switch("The effect slay_prey kills it")]
    range: Annotated[int, Whole(1, 2, "The least range that can kill it")]
    eggs: Annotated[int, Whole(0, 99, "Raw eggs that a kill also gives")]
    drains: Annotated[bool, Switch("Its damage comes off stamina instead of HP")]
    relentless: Annotated[bool, Switch("Armour, shields, skipping and escaping do not work")]


class CardRow(Row):
    deck: Annotated[int, Choice(_DECKS, "Its deck")]
    set: Box
    copies: Annotated[int, Whole(0, 8, "How many are in the deck")]
    kind: Annotated[Face, Choice(Face, "What it shows")]
    token: Annotated[int, Choice({"none": NOTHING, **_TOKENS}, "What a resource card gives")]
    amount: Annotated[int, Whole(0, 99, "How many a resource card gives")]
    danger: Annotated[str, Ref("dangers", "What a danger card shows", optional=True)]


class FoodRow(Row):
    token: Annotated[int, Choice(_FOODS, "What is eaten")]
    portion: Annotated[int, Whole(1, 99, "Tokens in one portion")]
    hp: Annotated[int, Whole(0, 99, "HP that a portion heals")]
    stamina: Annotated[int, Whole(0, 99, "Stamina that a portion gives")]


class TrackRow(Row):
    burns: Annotated[
        tuple[int, ...], Many(Whole(0, 99), 0, codes.MAX_DAYS, "Wood burned in the morning after day 1, day 2, ...")
    ]
    damage: Annotated[int, Whole(0, 99, "HP that everybody loses each morning")]


def playable(book: RuleBook[Options]) -> list[str]:
    return [row.id for row in book.rows(CHARACTERS) if book.options.uses(row.set)]


def _owners(book: RuleBook[Options], ability: str) -> list[str]:
    return [row.id for row in book.rows(CHARACTERS) if ability in row.abilities and book.options.uses(row.set)]


_ABILITY_WORTH = Worth({"effect": "none"}, holders=_owners, in_play=lambda book, row: bool(_owners(book, row.id)))
_ITEM_WORTH = Worth(
    {"effects": "none", "damage": "0", "opens": "none"}, Gift.ITEM, in_play=lambda book, row: book.options.uses(row.set)
)
_DISCOVERY_WORTH = Worth({"effects": "none"}, Gift.DISCOVERY, in_play=lambda _book, row: not row.wins)
_TILE_WORTH = Worth({"effects": "none"}, Gift.TILE, in_play=lambda book, _row: book.options.hindrance)

CHARACTERS = Table("characters", CharacterRow, "Who can be in a tribe", codes.SEATS, codes.MAX_CHARACTERS)
ABILITIES = Table("abilities", AbilityRow, "What characters can and cannot do", 0, codes.MAX_ABILITIES, _ABILITY_WORTH)
ITEMS = Table("items", ItemRow, "Weapons, tools, necklaces and buildings", 0, codes.MAX_ITEMS, _ITEM_WORTH)
DISCOVERIES = Table("discoveries", DiscoveryRow, "The chosen discovery tree", 1, codes.MAX_NODES, _DISCOVERY_WORTH)
TILES = Table("tiles", TileRow, "Hindrance's tiles, which cover discoveries", 0, codes.MAX_TILES, _TILE_WORTH)
HINDRANCES = Table("hindrances", HindranceRow, "The physical and the mental deck", 0, codes.MAX_HINDRANCES)
NIGHTS = Table("nights", NightRow, "The night deck", 1, codes.MAX_NIGHTS)
DANGERS = Table("dangers", DangerRow, "What attacks those who draw cards", 0, codes.MAX_DANGERS)
CARDS = Table("cards", CardRow, "The five resource decks", 1, codes.DECKS * codes.DECK_SIZE)
FOODS = Table("foods", FoodRow, "The portions that can be eaten", 0, len(_FOODS))
TRACKS = Table("tracks", TrackRow, "The day tracks", 1, 8)
TABLES = (CHARACTERS, ABILITIES, ITEMS, DISCOVERIES, TILES, DANGERS, CARDS, NIGHTS, HINDRANCES, FOODS, TRACKS)


def chosen_tree(options: Options) -> TableTexts:
    """D4, D52. The shipped table of discoveries is the normal tree."""
    if options.tree == "normal":
        return {}
    path = Path(__file__).parent / "data" / "trees" / f"{options.tree.replace('+', '_plus')}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return {DISCOVERIES.name: list(csv.DictReader(file))}
