"""The lines of a strategy: weights, a kind of bot and its settings, and the kinds of action that it is held to."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any

from analyzer.errors import InputError, quoted
from analyzer.inputs.names import match
from analyzer.inputs.settings import whole
from sims.core import Game
from sims.core.bots import Kind, Setting, kinds
from sims.core.cells import fold

SEARCH, MCTS = "search", "mcts"
SKILL = "skill"
KIND = "kind"
RESTRICTIONS = ("never", "always")
DIALS = {"slip": 0.0, SKILL: 1.0}
"""The weights that the core adds to every heuristic's own, with their defaults. Each runs from 0 to 1."""
MOST_WEIGHT = 1e6


def dials_of(game: Game) -> dict[str, float]:
    """A game that has a weight of its own called `skill` keeps it, and so has no such dial."""
    return {name: default for name, default in DIALS.items() if name != SKILL or SKILL not in game.weights}


def kind_of(strategy: Mapping[str, Any]) -> Kind | None:
    """The kind that a strategy names. A weight that is called `kind` is a number."""
    names = [value for key, value in strategy.items() if isinstance(value, str) and fold(key) == KIND]
    return kinds()[match("kind of bot", names[0], kinds())] if names else None


def _number(what: str, value: Any, low: float, high: float) -> float:
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not low <= number <= high:
        raise InputError(f"{what} must be a number from {low:,.10g} to {high:,.10g}, not {quoted(value)}.")
    return number


def read_weight(game: Game, key: str, value: Any) -> tuple[str, float]:
    dials = dials_of(game)
    former = [] if key in game.weights else [name for name in game.former_weights if fold(name) == fold(key)]
    name = former[0] if former else match(f"bot weight of {game.name}", key, (*game.weights, *dials))
    low, high = (0, 1) if name in dials else (-MOST_WEIGHT, MOST_WEIGHT)
    return name, _number(f"The weight {name}", value, low, high)


def read_setting(game: Game, setting: Setting, value: Any) -> float:
    if not isinstance(setting.default, int):
        return _number(setting.name, value, setting.low, setting.high)
    if isinstance(value, str) and value.removeprefix("-").isdecimal() and len(value) < 20:
        value = int(value)
    number = whole(setting.name, value, int(setting.low), int(setting.high))
    if setting.name == "horizon" and number and not game.has_evaluate:
        raise InputError(f"A search with a horizon needs the value of a position, but {game.title} has no evaluate.")
    return number


def read_plain(game: Game, key: str, value: Any) -> tuple[str, float | str]:
    """A weight, or the kinds of action after `never` or `always`, joined by +."""
    if fold(key) in RESTRICTIONS and fold(key) not in game.weights:
        return fold(key), "+".join(read_action_kinds(game, str(value).split("+")))
    return read_weight(game, key, value)


def read_entry(game: Game, strategy: Mapping[str, Any], key: str) -> tuple[str, float | str]:
    """One line of a strategy in a `bots.toml`, other than its `about`."""
    if fold(key) == KIND and isinstance(strategy[key], str):
        return KIND, match("kind of bot", strategy[key], kinds())
    kind = kind_of(strategy)
    for setting in kind.all_settings if kind else ():
        if fold(key) == fold(setting.name):
            return setting.name, read_setting(game, setting, strategy[key])
    return read_plain(game, key, strategy[key])


def read_action_kinds(game: Game, typed: Iterable[str]) -> tuple[str, ...]:
    labels = [kind.label for kind in game.action_kinds]
    if not labels:
        raise InputError(f"{game.title} names no kinds of action. Give its Game some action_kinds.")
    return tuple(dict.fromkeys(match(f"kind of action in {game.name}", each, labels) for each in typed))
