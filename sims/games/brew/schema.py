"""Brew's options and tables, as users see them, and the checks that span several cells."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from sims.core import (
    MAX_PLAYERS,
    NOTHING,
    BaseOptions,
    Choice,
    Code,
    Fault,
    Many,
    Parts,
    Row,
    RuleBook,
    Switch,
    Table,
    Text,
    Whole,
    Worth,
)
from sims.games.brew.constants import (
    MARKET_SIZE,
    MAX_CHARACTERS,
    MAX_COST,
    MAX_CREATURES,
    MAX_FORESTS,
    MAX_POTIONS,
    MAX_RETURNS,
    MAX_SPACES,
    ROUNDS,
    TRAINING,
    CharacterPower,
    Effect,
    Face,
    Grant,
    Ingredient,
    Power,
    Season,
    SpaceAction,
)


def _named(codes: Iterable[Code]) -> dict[str, int]:
    return {code.label: code for code in codes}


NONE = {"none": NOTHING}
BASIC = _named(kind for kind in Ingredient if kind != Ingredient.BERRY)
SYMBOLS = _named(face for face in Face if face < Face.WATER)
ELEMENT_FACES = _named(face for face in Face if face >= Face.WATER)
TARGETS: dict[int, dict[str, int]] = {
    Power.SEASON_BERRIES: _named(Season),
    Power.GATHER_BERRY: BASIC,
    Power.FOREST_SCORCH: _named(Season),
    Power.TURN_ELEMENT: ELEMENT_FACES,
    Power.FOREST_EXTRA: _named(Season),
    Power.INGREDIENT_SPACE: BASIC,
    Power.CLAIM_VP: _named(Season),
}
"""What `target` may be, for the creature powers that have one."""
FALL_SPACE_YIELD = -1
"""A creature's `amount` that follows the option of this name."""
ROW_BY_PLAYERS = 0


class Options(BaseOptions):
    powers: Annotated[bool, Switch("Whether the characters' powers are in play")]
    starting_berries: Annotated[int, Whole(0, 20, "Berries that every player starts with")]
    water_extra: Annotated[int, Whole(0, 9, "Further ingredients that a water die gathers in a forest")]
    day_water_yield: Annotated[int, Whole(0, 9, "How many of each basic ingredient the Day water space gives")]
    creature_vp: Annotated[int, Whole(0, 9, "Points for a creature without a forest")]
    settled_creature_vp: Annotated[int, Whole(0, 9, "Points for a creature in a claimed forest of its season")]
    leftovers_per_vp: Annotated[int, Whole(1, 9, "Leftover ingredients that make one point")]
    scorch_potions: Annotated[bool, Switch("Whether potions scorch; if off, such cards use `without_scorch`")]
    forest_refill: Annotated[int, Choice({"players+1": ROW_BY_PLAYERS, "4": 4}, "Forests dealt in rounds 2 to 4")]
    wind_target: Annotated[str, Choice({"own": "own", "any": "any"}, "Whose forage die a wind die may replace")]
    wind_top_only: Annotated[bool, Switch("Whether wind can replace uncovered dice only")]
    day_wind_gain: Annotated[
        int, Choice(_named([Ingredient.BERRY, Ingredient.SHROOM]), "What the Day wind space gives")
    ]
    day_fire_scope: Annotated[
        int,
        Choice({"all": SpaceAction.CLEAR_ALL, "one": SpaceAction.CLEAR_ONE}, "Forests that the Day fire space clears"),
    ]
    night_fire_scope: Annotated[
        int,
        Choice(
            {"all": SpaceAction.SCORCH_FOREST, "one": SpaceAction.SCORCH_SPACE},
            "Empty spaces of a forest that the Night fire space scorches",
        ),
    ]
    night_trade: Annotated[
        str, Choice({"basic": "basic", "berry": "berry"}, "What the Night water space gives for an ingredient")
    ]
    night_wind_gain: Annotated[
        str, Choice({"berry": "berry", "basic": "basic"}, "What the Night wind space gives besides a creature")
    ]
    night_open_2: Annotated[
        int, Choice(_named([SpaceAction.RESERVE, SpaceAction.TRAIN]), "What the second open space does at Night")
    ]
    winter_trade_top: Annotated[int, Whole(0, 9, "Points for the larger trade of a trading creature")]
    fall_space_yield: Annotated[int, Whole(0, 9, "Ingredients from a creature whose `amount` names this option")]
    last_die_strict: Annotated[bool, Switch("Whether an empty pool forbids brewing and drinking at once")]
    myla_zero_tie: Annotated[bool, Switch("Whether `claim_tie` can buy a forest that has no dice")]
    lello_must_match: Annotated[bool, Switch("Whether `cover` needs the die to match the space's symbol")]
    max_returns: Annotated[int, Whole(0, MAX_RETURNS, "Return potions that a player may drink in a round")]


class Character(Row):
    name: Annotated[str, Text("The character's name")]
    power: Annotated[int, Choice(_named(CharacterPower) | NONE, "The character's power")]
    cost: Annotated[int, Whole(0, 9, "Berries for one use; for double_berry, berries that pay for one more")]
    berries: Annotated[int, Whole(0, 20, "Extra berries at the start, when powers are on")]
    vp: Annotated[int, Whole(-50, 50, "Points at the start, when powers are on")]


class Forest(Row):
    players: Annotated[int, Whole(2, MAX_PLAYERS, "The fewest players with which the card is used")]
    seasons: Annotated[tuple[int, ...], Many(Choice(Season), 1, 2, "One season or two, such as `spring winter`")]
    vp: Annotated[int, Whole(0, 20, "Points for claiming it")]
    spaces: Annotated[
        tuple[tuple[int, int], ...],
        Many(
            Parts(Choice(SYMBOLS), Choice(BASIC | {"train": TRAINING})),
            1,
            MAX_SPACES,
            "Each space as symbol:reward, such as `leaf:herb rock:train`",
        ),
    ]


class Potion(Row):
    effect: Annotated[int, Choice(_named(Effect) | NONE, "What drinking it does")]
    herb: Annotated[int, Whole(0, MAX_COST, "Herbs in its cost")]
    shroom: Annotated[int, Whole(0, MAX_COST, "Shrooms in its cost")]
    crystal: Annotated[int, Whole(0, MAX_COST, "Crystals in its cost")]
    vp: Annotated[int, Whole(0, 20, "Points for brewing it")]
    without_scorch: Annotated[
        int,
        Choice(
            NONE | _named(effect for effect in Effect if effect != Effect.SCORCH),
            "What a scorch potion does instead when scorch_potions is off",
        ),
    ]

    @property
    def cost(self) -> tuple[int, int, int]:
        return self.herb, self.shroom, self.crystal

    def effect_under(self, options: Options) -> int:
        return self.without_scorch if self.effect == Effect.SCORCH and not options.scorch_potions else self.effect


class Creature(Row):
    season: Annotated[int, Choice(Season, "Its pile, and the forests in which it scores more")]
    power: Annotated[int, Choice(_named(Power) | NONE, "What it does while it is trained")]
    target: Annotated[
        str,
        Choice(
            {word: word for word in ("none", *_named(Season), *BASIC, *ELEMENT_FACES)},
            "The season, ingredient or element that its power names",
        ),
    ]
    amount: Annotated[
        int,
        Whole(
            0,
            9,
            "The berries, ingredients or points that its power gives; 0 for a power that asks for a choice instead",
            words={"fall_space_yield": FALL_SPACE_YIELD},
        ),
    ]

    def amount_under(self, options: Options) -> int:
        return options.fall_space_yield if self.amount == FALL_SPACE_YIELD else self.amount


class Seat(Row):
    herb: Annotated[int, Whole(0, 20, "Extra herbs at the start")]
    shroom: Annotated[int, Whole(0, 20, "Extra shrooms at the start")]
    crystal: Annotated[int, Whole(0, 20, "Extra crystals at the start")]
    berries: Annotated[int, Whole(0, 20, "Extra berries at the start")]
    vp: Annotated[int, Whole(-50, 50, "Points at the start")]


CHARACTERS = Table(
    "characters",
    Character,
    "The characters and their powers",
    fewest=2,
    most=MAX_CHARACTERS,
    worth=Worth({"power": "none"}, holders=lambda _book, row: [row], in_play=lambda book, _row: book.options.powers),
)
FORESTS = Table("forests", Forest, "The forest cards", fewest=3 * ROUNDS, most=MAX_FORESTS)
POTIONS = Table(
    "potions",
    Potion,
    "The potion cards",
    fewest=MARKET_SIZE,
    most=MAX_POTIONS,
    worth=Worth({"effect": "none"}, grant=Grant.POTION, pairs=True),
)
CREATURES = Table(
    "creatures",
    Creature,
    "The creature cards",
    fewest=0,
    most=MAX_CREATURES,
    worth=Worth({"power": "none"}, grant=Grant.CREATURE, pairs=True),
)
SEATS = Table("seats", Seat, "What each seat starts with besides its berry", fewest=MAX_PLAYERS, most=MAX_PLAYERS)
SEAT_IDS = tuple(str(seat + 1) for seat in range(MAX_PLAYERS))


def row_sizes(book: RuleBook[Options]) -> list[int]:
    """B8, B70: the forests dealt in each round."""
    first = book.players + 1
    return [first] + [book.options.forest_refill or first] * (ROUNDS - 1)


def in_deck(book: RuleBook[Options], forest: Forest) -> bool:
    """B8. Two players who refill with four forests need the three-player deck."""
    return forest.players <= max(book.players, book.options.forest_refill - 1)


def _target_faults(creature: Creature) -> Iterator[Fault]:
    if creature.power == NOTHING:
        return
    power, allowed = Power(creature.power).label, TARGETS.get(creature.power)
    if allowed is None and creature.target != "none":
        yield Fault(f"{power} has no target, so it is ignored", "creatures", creature.id, "target", warning=True)
    elif allowed is not None and creature.target not in allowed:
        message = f"{power} needs one of {', '.join(allowed)}, but got {creature.target}"
        yield Fault(message, "creatures", creature.id, "target")


def check(book: RuleBook[Options]) -> Iterator[Fault]:
    if len(book.rows(CHARACTERS)) < book.players:
        yield Fault(f"{book.players} players need {book.players} characters", "characters")
    deck, needed = sum(in_deck(book, forest) for forest in book.rows(FORESTS)), sum(row_sizes(book))
    if deck < needed:
        yield Fault(f"{book.players} players need {needed} forests, but only {deck} are marked for them", "forests")
    for potion in book.rows(POTIONS):
        if not 1 <= sum(potion.cost) <= MAX_COST:
            message = f"expected a cost of 1 to {MAX_COST} ingredients in all, but got {sum(potion.cost)}"
            yield Fault(message, "potions", potion.id)
    for creature in book.rows(CREATURES):
        yield from _target_faults(creature)
    for seat in book.rows(SEATS):
        if seat.id not in SEAT_IDS:
            yield Fault(f"expected a seat from 1 to {MAX_PLAYERS}", "seats", seat.id, "id")
    if book.options.settled_creature_vp < book.options.creature_vp:
        yield Fault(f"must be at least creature_vp, which is {book.options.creature_vp}", column="settled_creature_vp")
