"""What the mechanics, the sources of luck and the cards are, in words. A card's are made from its cells."""

from collections.abc import Iterable
from dataclasses import replace

from sims.core import NOTHING, Code, RuleBook
from sims.games.brew.constants import (
    CharacterPower,
    Effect,
    Ingredient,
    Luck,
    Mechanic,
    Power,
    Season,
)
from sims.games.brew.schema import (
    CHARACTERS,
    CREATURES,
    FORESTS,
    POTIONS,
    SEATS,
    Character,
    Creature,
    Forest,
    Options,
    Potion,
)

_PLURALS = ("herbs", "shrooms", "crystals", "berries")

MECHANICS: dict[Code, str] = {
    Mechanic.BREW: "brew a potion",
    Mechanic.DRINK: "drink a potion",
    Mechanic.TRAIN: "place a die to train a creature",
    Mechanic.RESERVE: "place a die to reserve a potion",
    Mechanic.VILLAGE: "use the village for anything but training or reserving",
    Mechanic.CREATURE_SPACE: "place a die on a creature",
    Mechanic.FORCE: "force a die onto a wrong symbol",
    Mechanic.WIND: "win back a die with wind",
    Mechanic.FIRE: "cover a die with fire",
    Mechanic.SCORCH: "have a creature scorch a space",
    Mechanic.POWER: "use a character's power, other than in brewing",
    Mechanic.TRADE: "trade ingredients for points",
}
LUCK_SOURCES = {
    "the dice": [Luck.DICE, Luck.REROLL],
    "the forest deck": [Luck.FORESTS],
    "the potion deck": [Luck.POTIONS],
    "the creature piles": [Luck.CREATURES],
}
_CHARACTER_POWERS: dict[int, str] = {
    CharacterPower.CLAIM_TIE: "Once a round, pay {berries} to claim a forest that you are tied for",
    CharacterPower.COVER: "Pay {berries} to put a forage die on top of another die in a forest",
    CharacterPower.DOUBLE_BERRY: "Once a potion, pay {berries} in place of {ingredients}",
    CharacterPower.TRAIN: "Keep a fourth creature, and pay {berries} to train instead of gathering in a forest",
    NOTHING: "No power",
}
_EFFECTS: dict[int, str] = {
    Effect.MOVE: "Move a placed forage die to an empty forest space",
    Effect.SWAP: "Swap two players' placed forage dice that show the same symbol",
    Effect.REMOVE_ELEMENT: "Remove a placed element die",
    Effect.REMOVE_ANY: "Remove any placed die",
    Effect.RETURN: "Take back one of your placed forage dice",
    Effect.CHANGE: "Turn a die in your pool to another face",
    Effect.REROLL: "Reroll any of the dice in your pool",
    Effect.EXTRA_DIE: "Place a second die in this turn",
    Effect.SCORCH: "Scorch an empty forest space",
    NOTHING: "No effect",
}
_POWERS: dict[int, str] = {
    Power.SEASON_BERRIES: "At the end of a round, gain {berries} for each of your trained {target} creatures",
    Power.TRAIN_BERRY: "You may gain {berries} instead of training",
    Power.SCORCH_BERRY: "Gain {berries} the first time that you scorch in a turn",
    Power.GATHER_BERRY: "When you gather {targets}, one of them may be a berry",
    Power.BERRY_SPACE: "Place an element die here to gain {berries}",
    Power.FOREST_SCORCH: "After you place a die in a {target} forest, you may scorch a space",
    Power.VILLAGE_SCORCH: "After you place a die in the village, you may scorch a space",
    Power.TURN_ELEMENT: "You may place any element die as {target}",
    Power.MOVE_SPACE: "Place an element die here to move a placed forage die",
    Power.FOREST_EXTRA: "Gather {amount} more in {target} forests",
    Power.VILLAGE_EXTRA: "After you place a die in the village, gain any basic ingredient",
    Power.INGREDIENT_SPACE: "Place a forage die here to gain {goods}",
    Power.MIXED_SPACE: "Place an element die here to gain {amount} of each basic ingredient",
    Power.CLAIM_VP: "Gain {amount} VP when you claim a {target} forest",
    Power.BREW_VP: "Gain {amount} VP when you brew",
    Power.TRAIN_VP: "Gain {amount} VP when you train a creature",
    Power.BERRY_TRADE: "At the end of a round, trade 1 berry for {amount} VP, or 2 for {top} VP",
    Power.INGREDIENT_TRADE: "At the end of a round, trade 2 like ingredients for {amount} VP, or 3 for {top} VP",
    NOTHING: "No power",
}


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def goods(amounts: Iterable[int]) -> str:
    parts = [counted(count, Ingredient(kind).label, _PLURALS[kind]) for kind, count in enumerate(amounts) if count]
    return ", ".join(parts) or "no ingredients"


def _character_effect(book: RuleBook[Options], row: Character) -> str:
    berries, ingredients = counted(row.cost, "berry", "berries"), counted(row.cost + 1, "ingredient")
    return _CHARACTER_POWERS[row.power if book.options.powers else NOTHING].format(
        berries=berries, ingredients=ingredients
    )


def _forest_effect(_book: RuleBook[Options], row: Forest) -> str:
    seasons = " and ".join(Season(season).label for season in row.seasons)
    return f"A {seasons} forest with {counted(len(row.spaces), 'space')}, worth {row.vp} VP"


def _potion_effect(book: RuleBook[Options], row: Potion) -> str:
    return f"{_EFFECTS[row.effect_under(book.options)]}; worth {row.vp} VP"


def _creature_effect(book: RuleBook[Options], row: Creature) -> str:
    amount = row.amount_under(book.options)
    return _POWERS[row.power].format(
        amount=amount,
        berries=counted(amount, "berry", "berries"),
        goods=counted(amount, row.target),
        target=row.target,
        targets=f"{row.target}s",
        top=book.options.winter_trade_top,
    )


TABLES = (
    replace(CHARACTERS, effect=_character_effect),
    replace(FORESTS, effect=_forest_effect),
    replace(
        POTIONS,
        effect=_potion_effect,
        price=lambda _book, row: goods(row.cost),
        cost=lambda row: sum(row.cost),
        cost_unit="ingredients",
    ),
    replace(CREATURES, effect=_creature_effect),
    SEATS,
)
