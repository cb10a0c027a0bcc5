"""The options and tables that a designer can change, and what they must satisfy."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any

from sims.core import (
    NOTHING,
    BaseOptions,
    Choice,
    Fault,
    Many,
    Parts,
    Ref,
    Row,
    RuleBook,
    Switch,
    Table,
    Text,
    Whole,
    Worth,
)
from sims.games.dont_let_it_die import wording
from sims.games.dont_let_it_die.constants import (
    ANY_GEM,
    COOKED_FOODS,
    DEALT_TILES,
    DECK_SIZE,
    DECKS,
    EFFECTS,
    FACES,
    GEMS,
    MAX_ABILITIES,
    MAX_CHARACTERS,
    MAX_DANGERS,
    MAX_DAYS,
    MAX_HINDRANCES,
    MAX_ITEMS,
    MAX_NIGHTS,
    MAX_NODES,
    MAX_PHYSICAL,
    MAX_STAT,
    MAX_TILES,
    NO_RECIPE,
    OWN_ABILITIES,
    PERK_TABLES,
    PRICED_ACTIONS,
    ROW_EFFECTS,
    SEATS,
    UNLIMITED,
    USUAL,
    Action,
    Effect,
    Event,
    Face,
    Grant,
    Kind,
    Token,
)

TREES = ("easy", "normal", "normal+", "hard")

_EFFECTS: dict[str, int] = {
    **{effect.label: int(effect) for effect in Effect if effect < Effect.NO_ACTION},
    **{f"no_{action.label}": Effect.NO_ACTION + action for action in PRICED_ACTIONS},
    **{f"{action.label}_cost": Effect.ACTION_COST + action for action in PRICED_ACTIONS},
    **{f"free_{action.label}": Effect.FREE_ACTION + action for action in PRICED_ACTIONS},
    **{f"{token.label}_cards": Effect.TOKEN_CARDS + token for token in Token if token < Token.COOKED_BERRY},
}
_TOKENS = {token.label: int(token) for token in Token}
_FOODS = {label: token for label, token in _TOKENS.items() if Token.BERRY <= token <= Token.COOKED_EGG}
_DECKS = {action.label: int(action) for action in Action if action < DECKS}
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
    last_day: Annotated[int, Whole(1, MAX_DAYS, "The last day that is played")]
    token_limits: Annotated[bool, Switch("Tokens are limited; if off, every limit is 99")]
    trade_fkp: Annotated[bool, Switch("FKP can be given and received in a trade")]
    start_fire: Annotated[int, Whole(1, 99, "Wood in the fire on day 1")]
    tile_daily_limit: Annotated[str, _words("Whose daily limit a tile names", "per_character", "per_tribe")]
    trade_cooked: Annotated[str, _words("Whether cooked food can be given in a trade", "never", "give_only")]
    full_hindrance: Annotated[
        str, _words("What becomes of full physical hindrances when no mental one can be gained", "keep", "clear")
    ]
    shelter: Annotated[str, _words("How much morning damage a shelter prevents", "minus_one", "all")]
    die: Annotated[tuple[int, ...], Many(Whole(0, 99), FACES, FACES, "The faces of the fire die")]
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
    physical_limit: Annotated[int, Whole(0, MAX_PHYSICAL, "Physical hindrances that a character can hold")]
    mental_limit: Annotated[int, Whole(0, 1, "Mental hindrances that a character can hold")]
    tile_counts: Annotated[
        tuple[int, ...], Many(Whole(0, DEALT_TILES), 4, 4, "Tiles placed on easy, normal, normal+ and hard")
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


Book = RuleBook[Options]

Name = Annotated[str, Text("What it is called in a replay")]
Box = Annotated[str, _words("The box that it comes in", "base", "hindrance")]
Effects = Annotated[
    tuple[tuple[int, int], ...],
    Many(Parts(Choice(_EFFECTS), Whole(-9, 99), defaults=("1",)), 0, ROW_EFFECTS, "What it does, as effect:amount"),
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
    abilities: Annotated[tuple[str, ...], Many(Ref("abilities"), 0, OWN_ABILITIES, "Its abilities and restrictions")]


class AbilityRow(Row):
    name: Name
    effect: Annotated[int, Choice(_EFFECTS, "What it does")]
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
    token: Annotated[int, Choice({"none": NOTHING, **_TOKENS, "gems": ANY_GEM}, "The token that the event names")]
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
        tuple[int, ...], Many(Whole(0, 99), 0, MAX_DAYS, "Wood burned in the morning after day 1, day 2, ...")
    ]
    damage: Annotated[int, Whole(0, 99, "HP that everybody loses each morning")]


def playable(book: Book) -> list[str]:
    return [row.id for row in book.rows(CHARACTERS) if book.options.uses(row.set)]


def _owners(book: Book, ability: str) -> list[str]:
    return [row.id for row in book.rows(CHARACTERS) if ability in row.abilities and book.options.uses(row.set)]


_ABILITY_WORTH = Worth({"effect": "none"}, holders=_owners, in_play=lambda book, row: bool(_owners(book, row.id)))
_ITEM_WORTH = Worth(
    {"effects": "none", "damage": "0", "opens": "none"},
    Grant.ITEM,
    in_play=lambda book, row: book.options.uses(row.set),
    pairs=True,
)
_DISCOVERY_WORTH = Worth({"effects": "none"}, Grant.DISCOVERY, in_play=lambda _book, row: not row.wins, pairs=True)
_TILE_WORTH = Worth({"effects": "none"}, Grant.TILE, in_play=lambda book, _row: book.options.hindrance, pairs=True)

_BOUGHT_WITH_FKP: dict[str, Any] = {
    "effect": wording.perk_effect, "price": wording.fkp_price, "cost": lambda row: row.fkp, "cost_unit": "FKP",
}  # fmt: skip

CHARACTERS = Table(
    "characters", CharacterRow, "Who can be in a tribe", SEATS, MAX_CHARACTERS, effect=wording.character_effect
)
ABILITIES = Table(
    "abilities", AbilityRow, "What characters can and cannot do", 0, MAX_ABILITIES, _ABILITY_WORTH, wording.perk_effect
)
ITEMS = Table(
    "items",
    ItemRow,
    "Weapons, tools, necklaces and buildings",
    0,
    MAX_ITEMS,
    _ITEM_WORTH,
    effect=wording.item_effect,
    price=wording.item_price,
    cost=lambda row: sum(count for _, count in row.recipe),
    cost_unit="ingredients",
)
DISCOVERIES = Table(
    "discoveries", DiscoveryRow, "The chosen discovery tree", 1, MAX_NODES, _DISCOVERY_WORTH, **_BOUGHT_WITH_FKP
)
TILES = Table(
    "tiles", TileRow, "Hindrance's tiles, which cover discoveries", 0, MAX_TILES, _TILE_WORTH, **_BOUGHT_WITH_FKP
)
HINDRANCES = Table(
    "hindrances", HindranceRow, "The physical and the mental deck", 0, MAX_HINDRANCES, effect=wording.perk_effect
)
NIGHTS = Table("nights", NightRow, "The night deck", 1, MAX_NIGHTS, effect=wording.night_effect)
DANGERS = Table("dangers", DangerRow, "What attacks those who draw cards", 0, MAX_DANGERS, effect=wording.danger_effect)
CARDS = Table("cards", CardRow, "The five resource decks", 1, DECKS * DECK_SIZE, effect=wording.card_effect)
FOODS = Table("foods", FoodRow, "The portions that can be eaten", 0, len(_FOODS))
TRACKS = Table("tracks", TrackRow, "The day tracks", 1, 8)
TABLES = (CHARACTERS, ABILITIES, ITEMS, DISCOVERIES, TILES, DANGERS, CARDS, NIGHTS, HINDRANCES, FOODS, TRACKS)


_SIGNED = frozenset(
    {
        Effect.NONE,
        Effect.MAX_HP,
        Effect.MAX_STAMINA,
        Effect.WEAPON_SLOTS,
        Effect.TOOL_SLOTS,
        Effect.PHYSICAL_LIMIT,
        Effect.HEALING,
        Effect.ALL_CARDS,
        Effect.WEAPON_DAMAGE,
        Effect.DANGER_DAMAGE,
        Effect.ALL_ROLLS,
        Effect.INVESTIGATE_ROLL,
        Effect.BERRY_LIMIT,
        Effect.FOOD_HP,
        Effect.SEASONING,
        Effect.MORNING_DAMAGE,
        Effect.START_STAMINA,
        *range(Effect.ACTION_COST, Effect.FREE_ACTION),
        *range(Effect.TOKEN_CARDS, EFFECTS),
    }
)
"""The effects whose amount may be below zero."""
_EFFECT_NAMES = {effect: name for name, effect in _EFFECTS.items()}
_TOKEN_EVENTS = (Event.RAID, Event.GAIN, Event.TRAMPLE, Event.PROWL, Event.NEST, Event.FROST)


def limit_of(options: Options, token: Token) -> int:
    """D6. Cooked food counts against the limit of the raw."""
    if token in COOKED_FOODS or (token in (Token.HERB, Token.EGG, *GEMS) and not options.hindrance):
        return 0
    name = "gem" if token in GEMS else token.label
    return int(getattr(options, f"{name}_limit")) if options.token_limits else UNLIMITED


def tree_order(book: Book) -> list[str]:
    """Prerequisites first. A cycle raises `graphlib.CycleError`."""
    return list(TopologicalSorter({row.id: row.needs for row in book.rows(DISCOVERIES)}).static_order())


def _check_options(book: Book) -> Iterator[Fault]:
    options = book.options
    if options.start_fire > limit_of(options, Token.WOOD):
        yield Fault(f"must not be above the wood limit of {options.wood_limit}", column="start_fire")
    burns = len(book.rows(TRACKS)[book.index("tracks", options.track)].burns)
    if burns < options.last_day - 1:
        yield Fault(
            f"needs {options.last_day - 1} burns, but tracks.{options.track}.burns has {burns}", column="last_day"
        )


def _check_effects(book: Book) -> Iterator[Fault]:
    for table in PERK_TABLES:
        rows: Any = book.tables[table]
        for row in rows:
            for effect, amount in row.effects:
                name, own = _EFFECT_NAMES[effect], table == "abilities"
                if amount < 0 and effect not in _SIGNED:
                    yield Fault(f"{name} cannot have an amount below 0", table, row.id, "amount" if own else "effects")
                if effect == Effect.WIN and table != "discoveries":
                    yield Fault("only a discovery can win the game", table, row.id, "effect" if own else "effects")


def _check_characters(book: Book) -> Iterator[Fault]:
    pool = [row for row in book.rows(CHARACTERS) if book.options.uses(row.set)]
    if len(pool) < SEATS:
        yield Fault(f"a tribe needs {SEATS} characters, but these rules have {len(pool)}", "characters")
    starters = Counter(row.start_item for row in pool)
    for item in book.rows(ITEMS):
        if min(starters[item.id], SEATS) > item.copies:
            yield Fault(f"too few for the {starters[item.id]} who start with it", "items", item.id, "copies")
        if starters[item.id] and item.kind == Kind.BUILDING:
            yield Fault("a start item cannot be a building", "items", item.id, "kind")
        if item.tier != NO_RECIPE and not item.recipe:
            yield Fault("an item that can be crafted needs at least one ingredient", "items", item.id, "recipe")


def _check_tree(book: Book) -> Iterator[Fault]:
    nodes = book.rows(DISCOVERIES)
    if not any(node.wins for node in nodes):
        yield Fault("no discovery has the effect win", "discoveries")
    try:
        tree_order(book)
    except CycleError as error:
        cycle = error.args[1]
        yield Fault(f"these need each other: {', '.join(cycle[1:])}", "discoveries", cycle[0], "needs")
    most = min(sum(bool(node.needs) and not node.wins for node in nodes), len(book.rows(TILES)))
    if book.options.tile_count > most:
        yield Fault(f"only {most} tiles can be placed on this tree", column="tile_counts")


def _check_cards(book: Book) -> Iterator[Fault]:
    sizes: Counter[int] = Counter()
    for card in book.rows(CARDS):
        sizes[card.deck] += card.copies if book.options.uses(card.set) else 0
        if card.kind == Face.RESOURCE and card.token == NOTHING:
            yield Fault("a resource card needs a token", "cards", card.id, "token")
        if card.kind == Face.DANGER and not card.danger:
            yield Fault("a danger card needs a danger", "cards", card.id, "danger")
    for deck in range(DECKS):
        fewest = int(deck != Action.EXPLORE or book.options.hindrance)
        if not fewest <= sizes[deck] <= DECK_SIZE:
            yield Fault(f"the {Action(deck).label} deck needs 1 to {DECK_SIZE} cards, but has {sizes[deck]}", "cards")
    eaten: set[int] = set()
    for food in book.rows(FOODS):
        if food.token in eaten:
            yield Fault("another row already has this token", "foods", food.id, "token")
        eaten.add(food.token)


def _check_nights(book: Book) -> Iterator[Fault]:
    if not any(book.options.uses(night.set) for night in book.rows(NIGHTS)):
        yield Fault("the night deck is empty without Hindrance", "nights")
    for night in book.rows(NIGHTS):
        gems = night.token == ANY_GEM and night.event not in (Event.RAID, Event.GAIN)
        if night.event in _TOKEN_EVENTS and (night.token == NOTHING or gems):
            yield Fault(f"the event {night.event.label} needs one kind of token", "nights", night.id, "token")


def check(book: Book) -> Iterator[Fault]:
    for part in (_check_options, _check_effects, _check_characters, _check_tree, _check_cards, _check_nights):
        yield from part(book)
