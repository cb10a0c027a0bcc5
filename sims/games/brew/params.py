"""The rules record that compiled code reads, and how the options and tables are packed into it."""

from collections.abc import Sequence
from typing import Annotated

from sims.core import MAX_PLAYERS, NOTHING, Array, Record, RuleBook, new
from sims.games.brew import schema
from sims.games.brew.constants import (
    ANY,
    BASICS,
    EFFECTS,
    KINDS,
    MAX_CHARACTERS,
    MAX_CREATURES,
    MAX_FORESTS,
    MAX_POTIONS,
    MAX_SPACES,
    POOL_SIZE,
    ROUNDS,
    VILLAGE_SPACES,
    Face,
    Ingredient,
    Power,
    SpaceAction,
)
from sims.games.brew.schema import Options

FORAGE_FACES = sum(1 << face for face in Face if face < Face.WATER)
ELEMENT_FACES = sum(1 << face for face in Face if face >= Face.WATER)


class Space(Record):
    """A die space in the village or on a creature."""

    faces: int
    """A bit for each face that it takes."""
    goods: Annotated[Array[int], KINDS]
    free_pick: bool
    """It gives a basic ingredient of the player's choice."""
    space_action: int


class CharacterCard(Record):
    power: int
    cost: int
    berries: int
    vp: int


class ForestCard(Record):
    in_deck: bool
    seasons: int
    """A bit for each season."""
    vp: int
    space_count: int
    symbols: Annotated[Array[int], MAX_SPACES]
    rewards: Annotated[Array[int], MAX_SPACES]


class PotionCard(Record):
    effect: int
    slot: int
    """Its effect as an index: `EFFECTS` if it has none."""
    cost: Annotated[Array[int], BASICS]
    vp: int


class CreatureCard(Record):
    season: int
    power: int
    target: int
    targets: int
    """The bit of its target, or `ANY`."""
    amount: int
    space: Space


class HeadStart(Record):
    goods: Annotated[Array[int], KINDS]
    vp: int


class Rules(Record):
    water_extra: int
    creature_vp: int
    settled_creature_vp: int
    leftovers_per_vp: int
    winter_trade_top: int
    max_returns: int
    wind_takes_any: bool
    wind_top_only: bool
    exchange_gives_berry: bool
    last_die_strict: bool
    myla_zero_tie: bool
    lello_must_match: bool
    row_sizes: Annotated[Array[int], ROUNDS]
    village: Annotated[Array[Array[Space]], 2, VILLAGE_SPACES]
    """By Day, and by Night."""
    seats: Annotated[Array[HeadStart], MAX_PLAYERS]
    characters: Annotated[Array[CharacterCard], MAX_CHARACTERS]
    forest_count: int
    forests: Annotated[Array[ForestCard], MAX_FORESTS]
    forest_tags: Annotated[Array[int], MAX_FORESTS]
    potion_count: int
    potions: Annotated[Array[PotionCard], MAX_POTIONS]
    potion_tags: Annotated[Array[int], MAX_POTIONS]
    creature_count: int
    creatures: Annotated[Array[CreatureCard], MAX_CREATURES]
    creature_tags: Annotated[Array[int], MAX_CREATURES]


def _copy(target: Array[int], values: Sequence[int]) -> None:
    for index, value in enumerate(values):
        target[index] = value


def _pack_village(rules: Rules, options: Options) -> None:
    """B31, B32, B34-B38."""
    for side in rules.village:
        for space, faces in zip(side, (ANY, ANY, 1 << Face.WATER, 1 << Face.WIND, 1 << Face.FIRE), strict=True):
            space.faces = faces
    first, second, water, wind, fire = rules.village[0]
    first.free_pick = True
    second.space_action = SpaceAction.TRAIN
    water.goods[:BASICS] = options.day_water_yield
    wind.goods[options.day_wind_gain], wind.space_action = 1, SpaceAction.RESERVE
    fire.space_action = options.day_fire_scope

    first, second, water, wind, fire = rules.village[1]
    first.free_pick = True
    second.space_action = options.night_open_2
    water.space_action = SpaceAction.EXCHANGE
    wind.goods[Ingredient.BERRY] = int(options.night_wind_gain == "berry")
    wind.free_pick, wind.space_action = options.night_wind_gain == "basic", SpaceAction.TRAIN
    fire.space_action = options.night_fire_scope


def _pack_players(rules: Rules, book: RuleBook[Options]) -> None:
    """B9, B10, B58."""
    for seat in book.rows(schema.SEATS):
        start = rules.seats[schema.SEAT_IDS.index(seat.id)]
        _copy(start.goods, (seat.herb, seat.shroom, seat.crystal, seat.berries + book.options.starting_berries))
        start.vp = seat.vp
    for card, row in zip(rules.characters, book.rows(schema.CHARACTERS), strict=False):
        card.power = NOTHING
        if book.options.powers:
            card.power, card.cost, card.berries, card.vp = row.power, row.cost, row.berries, row.vp


def _pack_forests(rules: Rules, book: RuleBook[Options]) -> None:
    rows = book.rows(schema.FORESTS)
    rules.forest_count = len(rows)
    _copy(rules.forest_tags, [row.tag for row in rows])
    _copy(rules.row_sizes, schema.row_sizes(book))
    for card, row in zip(rules.forests, rows, strict=False):
        card.in_deck, card.vp, card.space_count = schema.in_deck(book, row), row.vp, len(row.spaces)
        card.seasons = sum(1 << season for season in set(row.seasons))
        for index, (symbol, reward) in enumerate(row.spaces):
            card.symbols[index], card.rewards[index] = symbol, reward


def _pack_potions(rules: Rules, book: RuleBook[Options]) -> None:
    rows = book.rows(schema.POTIONS)
    rules.potion_count = len(rows)
    _copy(rules.potion_tags, [row.tag for row in rows])
    for card, row in zip(rules.potions, rows, strict=False):
        card.effect, card.vp = row.effect_under(book.options), row.vp
        card.slot = EFFECTS if card.effect == NOTHING else card.effect
        _copy(card.cost, row.cost)


def _pack_die_space(card: CreatureCard) -> None:
    """B56: SP5, SU4, FA3, FA4."""
    space = card.space
    if card.power == Power.BERRY_SPACE:
        space.faces, space.goods[Ingredient.BERRY] = ELEMENT_FACES, card.amount
    elif card.power == Power.MOVE_SPACE:
        space.faces, space.space_action = ELEMENT_FACES, SpaceAction.MOVE
    elif card.power == Power.INGREDIENT_SPACE:
        space.faces, space.goods[card.target] = FORAGE_FACES, card.amount
    elif card.power == Power.MIXED_SPACE:
        space.faces, space.goods[:BASICS] = ELEMENT_FACES, card.amount


def _pack_creatures(rules: Rules, book: RuleBook[Options]) -> None:
    rows = book.rows(schema.CREATURES)
    rules.creature_count = len(rows)
    _copy(rules.creature_tags, [row.tag for row in rows])
    for card, row in zip(rules.creatures, rows, strict=False):
        card.season, card.power = row.season, row.power
        card.amount = row.amount_under(book.options)
        card.target, card.targets = NOTHING, ANY
        if row.power in schema.TARGETS:
            target = schema.TARGETS[row.power][row.target]
            card.target, card.targets = target, 1 << target
        _pack_die_space(card)


def pack(book: RuleBook[Options]) -> Rules:
    rules, options = new(Rules), book.options
    for name in Rules.__annotations__.keys() & Options.model_fields.keys():
        setattr(rules, name, getattr(options, name))
    rules.wind_takes_any = options.wind_target == "any"
    rules.exchange_gives_berry = options.night_trade == "berry"
    _pack_village(rules, options)
    _pack_players(rules, book)
    _pack_forests(rules, book)
    _pack_potions(rules, book)
    _pack_creatures(rules, book)
    return rules


def decision_cap(book: RuleBook[Options]) -> int:
    """No game reaches this. Each wind die and Return potion adds a turn, and a turn has at most 16 decisions."""
    turns = POOL_SIZE + 2 + book.options.max_returns
    return ROUNDS * book.players * (16 * turns + 5)
