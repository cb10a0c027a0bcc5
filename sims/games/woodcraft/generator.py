"""Makes stand-in decks of orders and helpers by the recipes W103 and W104. The shipped tables are those of seed 1."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, islice
from random import Random
from typing import TypeVar

from sims.core import TableTexts
from sims.games.woodcraft.constants import COLOURS, TOOL_TYPES, colour_of, die_of, pips_of
from sims.games.woodcraft.schema import DIE_NAMES, MATERIAL_NAMES, Options

T = TypeVar("T")

SHIPPED_SEED = 1
MARGIN = 3
"""How much more an order pays than its needs cost."""
CONTRACT_VP = 5
TOOL_WORTH = 3
DIE_PERCENT = 25
"""Of the productions that give goods and are worth enough, how many give a die."""
COLOUR_NAMES = ("green", "yellow", "brown")
EXTRAS = {"blueberry_income": 2, "hazelnut_income": 2, "lantern": 3, "reputation": 3, "reuse": 3, "produce": 3}
ONCE_A_TURN = (("adjust", 1), ("recolour", 2), ("swap", 0), ("cut", 2))
PERMANENT = (("dice_discount", 1), ("improvement_discount", 2), ("on_order", 0), ("on_tile", 0), ("on_plant", 0))


@dataclass(frozen=True)
class OrderRecipe:
    deck: str
    cards: int
    dice: range
    costs: range
    material_percent: int
    row_percents: tuple[int, ...]
    blueberry_percent: int


@dataclass(frozen=True)
class HelperRecipe:
    deck: str
    cards: int
    production_by_cost: dict[int, int]
    vp_percent: int


ORDER_RECIPES = (
    OrderRecipe("early", 32, range(2, 5), range(6, 14), 35, (35, 55, 10), 70),
    OrderRecipe("late", 24, range(3, 6), range(12, 21), 50, (45, 45, 10), 35),
    OrderRecipe("hazelnut", 12, range(3, 5), range(10, 17), 50, (60, 40, 0), 50),
)
HELPER_RECIPES = (
    HelperRecipe("early", 26, {2: 1, 3: 1, 4: 2, 5: 2}, 25),
    HelperRecipe("late", 20, {4: 2, 5: 2, 6: 3, 7: 3, 8: 4}, 75),
)


class _Draws:
    """Uses `Random.random` alone: Python promises the same numbers from it in every version."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def one_of(self, choices: Sequence[T]) -> T:
        return choices[int(self._random.random() * len(choices))]

    def weighted(self, percents: Sequence[int]) -> int:
        return self.one_of([index for index, percent in enumerate(percents) for _ in range(percent)])

    def happens(self, percent: int) -> bool:
        return self._random.random() * 100 < percent

    def tool(self) -> str:
        return f"tool_{self.one_of(range(TOOL_TYPES)) + 1}"


def _written(reward: dict[str, int]) -> str:
    return " ".join(f"{kind}:{amount}" for kind, amount in reward.items() if amount)


def _needs(draws: _Draws, recipe: OrderRecipe) -> tuple[list[int], list[str], int]:
    while True:
        count = draws.one_of(recipe.dice)
        dice = [die_of(draws.weighted((40, 35, 25)), draws.one_of(range(1, 7))) for _ in range(count)]
        materials = [draws.one_of(list(MATERIAL_NAMES))] if draws.happens(recipe.material_percent) else []
        cost = sum(pips_of(die) + colour_of(die) for die in dice) + len(materials)
        if cost in recipe.costs:
            return sorted(dice), materials, cost


def _order(draws: _Draws, recipe: OrderRecipe, number: int) -> dict[str, str]:
    dice, materials, cost = _needs(draws, recipe)
    if recipe.deck == "hazelnut":
        extra, rest, alternative = {}, cost + MARGIN - CONTRACT_VP, {"vp": CONTRACT_VP}
    else:
        kind = draws.tool() if draws.happens(50) else draws.one_of(list(EXTRAS))
        extra, rest, alternative = {kind: 1}, cost + MARGIN - EXTRAS.get(kind, TOOL_WORTH), {}
    blueberries = rest * recipe.blueberry_percent // 100
    return {
        "id": f"{recipe.deck[0]}{number}",
        "deck": recipe.deck,
        "dice": " ".join(DIE_NAMES[die] for die in dice),
        "materials": " ".join(materials),
        "row": str(draws.weighted(recipe.row_percents) + 1),
        "reward": _written({"blueberries": blueberries, "vp": rest - blueberries, **extra}),
        "alternative": _written(alternative),
        "source": "stand-in",
    }


def _material(draws: _Draws, worth: int) -> tuple[str, int, int]:
    tokens = min(worth, draws.one_of((1, 2)))
    return draws.one_of(list(MATERIAL_NAMES)), tokens, tokens


def _one_off(draws: _Draws, worth: int) -> tuple[str, int, int]:
    """What an immediate ability gives besides blueberries or points: its kind, amount and worth, at most `worth`."""
    colour = draws.one_of(range(COLOURS))
    pips = draws.one_of(range(1, min(worth - colour, 6) + 1))
    extra = draws.one_of([*EXTRAS, draws.tool()])
    die = (COLOUR_NAMES[colour], pips, pips + colour)
    return draws.one_of((_material(draws, worth), die, (extra, 1, EXTRAS.get(extra, TOOL_WORTH))))


def _product(draws: _Draws, worth: int) -> tuple[str, int, int]:
    """The same for a production: materials, or a die showing 1, which counts as what it sells for.

    A production comes again and again, so a step of income or a large die in it would outweigh the rest of the game.
    """
    colours = range(min(worth - 1, COLOURS))
    if colours and draws.happens(DIE_PERCENT):
        colour = draws.one_of(colours)
        return COLOUR_NAMES[colour], 1, 2 + colour
    return _material(draws, worth)


def _bundle(draws: _Draws, recipe: HelperRecipe, worth: int, immediate: bool) -> str:
    """Some goods, or for a production sometimes none, and the rest of `worth` in blueberries or in points."""
    reward: Counter[str] = Counter()
    if immediate or not draws.happens(recipe.vp_percent * 2 // 3):
        kind, amount, spent = _one_off(draws, worth) if immediate else _product(draws, worth)
        reward[kind], worth = amount, worth - spent
    reward["vp" if draws.happens(recipe.vp_percent) else "blueberries"] += worth
    return _written(reward)


def _abilities(draws: _Draws, cards: int) -> list[tuple[str, int]]:
    """Three tenths of each kind, with its templates in turn, and the rest without an ability."""
    share = round(0.3 * cards)
    abilities = [("immediate", 0)] * share
    for templates in (ONCE_A_TURN, PERMANENT):
        first = draws.one_of(range(len(templates)))
        abilities += islice(cycle(templates), first, first + share)
    return abilities + [("none", 0)] * (cards - len(abilities))


def _helper(draws: _Draws, recipe: HelperRecipe, number: int, ability: str, amount: int) -> dict[str, str]:
    cost = draws.one_of(list(recipe.production_by_cost))
    rewards = {
        "immediate": _bundle(draws, recipe, cost + 1, immediate=True),
        "on_order": "vp:1",
        "on_tile": "blueberries:1",
        "on_plant": f"{draws.one_of(list(MATERIAL_NAMES))}:1",
    }
    return {
        "id": f"{recipe.deck}{number}",
        "deck": recipe.deck,
        "cost": str(cost),
        "production": _bundle(draws, recipe, recipe.production_by_cost[cost] + (ability == "none"), immediate=False),
        "ability": ability,
        "amount": str(amount),
        "reward": rewards.get(ability, ""),
        "source": "stand-in",
    }


@lru_cache(maxsize=8)
def decks(seed: int) -> TableTexts:
    draws = _Draws(seed)
    orders = [_order(draws, recipe, number + 1) for recipe in ORDER_RECIPES for number in range(recipe.cards)]
    helpers = [
        _helper(draws, recipe, number, ability, amount)
        for recipe in HELPER_RECIPES
        for number, (ability, amount) in enumerate(_abilities(draws, recipe.cards), start=1)
    ]
    return {"orders": orders, "helpers": helpers}


def generate(options: Options) -> TableTexts:
    return {} if options.deck_seed == SHIPPED_SEED else decks(options.deck_seed)
