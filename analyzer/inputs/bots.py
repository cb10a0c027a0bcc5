"""Bots: `NAME` or `NAME:key=value,key=value`, over the strategies of a `bots.toml`."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from numpy.typing import NDArray

from analyzer.errors import InputError, quoted
from analyzer.inputs.names import match
from analyzer.inputs.settings import whole
from analyzer.inputs.shipped import shipped_document
from sims.core import Game
from sims.core.records import new_array

SEARCH = "search"
DEFAULT_ROLLOUTS = 200
MOST_ROLLOUTS = 10**6
MOST_WEIGHT = 1e6

Strategies = Mapping[str, Mapping[str, Any]]
"""For each name, its `about` and the weights in which it differs from `default`."""


@dataclass(frozen=True)
class Bot:
    label: str
    """As it was typed."""
    weights: Mapping[str, float]
    """Every weight of the game's heuristic, and `slip`."""
    rollouts: int = 0

    @property
    def cost(self) -> int:
        """By how much a question's usual number of games is cut for this bot."""
        return 1 + self.rollouts // 2


@cache
def shipped_bots(game: Game) -> Strategies:
    if not game.has_heuristic:
        return {"default": {"about": "The game has no heuristic, so this plays at random", "slip": 1}}
    bots = shipped_document(game.folder / "data" / "bots.toml")
    for name in game.weights:
        if name not in bots.get("default", {}):
            raise InputError(f"The weight {name} needs a value in the game's data/bots.toml, under [default].")
    return {
        "default": {"about": "The game's heuristic"},
        "novice": {"about": "The default, with frequent slips", "slip": 0.25},
    } | bots


def strategies_of(game: Game, edits: Strategies | None = None) -> Strategies:
    own = {"random": {"about": "Plays any legal move", "slip": 1}, **shipped_bots(game)}
    edits = edits or {}
    merged = {name: {**own.get(name, {}), **edits.get(name, {})} for name in {**own, **edits}}
    about = f"Checks a heuristic's best moves by playing them out: search:rollouts={DEFAULT_ROLLOUTS},guide=default"
    return merged | {SEARCH: {"about": about}}


def read_weight(game: Game, key: str, value: Any) -> tuple[str, float]:
    name = match(f"bot weight of {game.name}", key, (*game.weights, "slip"))
    low, high = (0, 1) if name == "slip" else (-MOST_WEIGHT, MOST_WEIGHT)
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not low <= number <= high:
        raise InputError(f"The weight {name} must be a number from {low:,.0f} to {high:,.0f}, not {quoted(value)}.")
    return name, number


def settings_of(label: str) -> dict[str, str]:
    pairs = [setting.partition("=") for setting in label.partition(":")[2].split(",") if setting.strip()]
    if not all(equals for _, equals, _ in pairs):
        raise InputError(f"A bot is written NAME or NAME:key=value,key=value, but got {quoted(label)}.")
    return {key.strip(): value.strip() for key, _, value in pairs}


def parse_bot(game: Game, spec: str, strategies: Strategies | None = None) -> Bot:
    strategies = strategies or strategies_of(game)
    label = str(spec).strip()
    name, settings = match(f"bot for {game.name}", label.partition(":")[0], strategies), settings_of(label)
    rollouts = 0
    if name == SEARCH:
        keys = ("rollouts", "guide", "slip", *game.weights)
        settings = {match("setting of search", key, keys): value for key, value in settings.items()}
        budget = settings.pop("rollouts", str(DEFAULT_ROLLOUTS))
        rollouts = whole(
            "rollouts", int(budget) if budget.isdecimal() and len(budget) < 20 else budget, 1, MOST_ROLLOUTS
        )
        name = match("guide", settings.pop("guide", "default"), (each for each in strategies if each != SEARCH))
    weights = {"slip": 0.0, **strategies["default"], **strategies[name]}
    weights.pop("about", None)
    return Bot(label, dict(read_weight(game, *pair) for pair in (*weights.items(), *settings.items())), rollouts)


def bot_records(game: Game, bots: Sequence[Bot]) -> NDArray[Any]:
    records = new_array(game.bot, len(bots))
    records["slip"] = [bot.weights["slip"] for bot in bots]
    records["rollouts"] = [bot.rollouts for bot in bots]
    for name in game.weights:
        records["weights"][name] = [bot.weights[name] for bot in bots]
    return records
