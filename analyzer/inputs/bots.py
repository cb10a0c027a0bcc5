"""Bots: `NAME` or `NAME:key=value,key=value`, over the strategies of a `bots.toml`."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from analyzer.errors import InputError, quoted
from analyzer.inputs.names import match
from analyzer.inputs.shipped import shipped
from sims.core import Game
from sims.core.records import new_array

MOST_WEIGHT = 1e6

Strategies = Mapping[str, Mapping[str, Any]]
"""For each name, its `about` and the weights in which it differs from `default`."""


@dataclass(frozen=True)
class Bot:
    label: str
    """As it was typed."""
    weights: Mapping[str, float]
    """Every weight of the game's heuristic, and `slip`."""

    @property
    def cost(self) -> int:
        """Roughly how many times as long as the heuristic it takes over a game."""
        return 1


def strategies_of(game: Game, edits: Strategies | None = None) -> Strategies:
    own = {"random": {"about": "Plays any legal move", "slip": 1}, **shipped(game).bots}
    edits = edits or {}
    return {name: {**own.get(name, {}), **edits.get(name, {})} for name in {**own, **edits}}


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


def parse_bot(game: Game, spec: str, strategies: Strategies | None = None) -> Bot:
    strategies = strategies or strategies_of(game)
    label = str(spec).strip()
    typed, _, settings = label.partition(":")
    weights = {"slip": 0.0, **strategies["default"], **strategies[match(f"bot for {game.name}", typed, strategies)]}
    weights.pop("about", None)
    for setting in filter(str.strip, settings.split(",")):
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"A bot is written NAME or NAME:key=value,key=value, but got {quoted(label)}.")
        weights.update([read_weight(game, key, value.strip())])
    return Bot(label, dict(read_weight(game, key, value) for key, value in weights.items()))


def bot_records(game: Game, bots: Sequence[Bot]) -> NDArray[Any]:
    records = new_array(game.bot, len(bots))
    records["slip"] = [bot.weights["slip"] for bot in bots]
    for name in game.weights:
        records["weights"][name] = [bot.weights[name] for bot in bots]
    return records
