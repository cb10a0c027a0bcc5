"""The kinds of bot that do more than follow a heuristic. Each is a module here with a `KIND`. See docs/searching.md."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from sims.core.chance import tag_of
from sims.core.jit import is_jitted
from sims.core.model import Model
from sims.core.play import MAX_SETTINGS, BaseBot, BaseState, Moves
from sims.core.records import Array, Record
from sims.core.results import BaseResult


@dataclass(frozen=True)
class Setting:
    """What users may give in `NAME:key=value`. With an `int` as its default, it takes whole numbers only."""

    name: str
    default: float
    low: float
    high: float


class Workspace(NamedTuple):
    """What a kind of bot may work in while it decides. It may change all but `fresh`. Nothing lasts."""

    fresh: BaseBot
    """The bot as it began the game."""
    bots: Array[BaseBot]
    """Room for a bot in each seat of a rollout."""
    result: BaseResult
    memory: Array[int]
    """As long as `Kind.memory` asks."""
    cap: int
    """The most decisions in a game."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Kind:
    """A way to decide in any game. Every kind also takes `guide`, a strategy, and any of that strategy's weights."""

    name: str
    about: str
    version: int
    """Raised whenever its play changes, so that stored measurements of it are known to be out of date."""
    act: Callable[[Model, BaseState, Record, Moves, BaseBot, Workspace], int]
    """A `@jit` function of (model, state, rules, moves, bot, work) that picks one of two or more moves.

    `bot` has the guide's weights and memory. It changes neither `state` nor `moves`.
    """
    budget: Setting | None = None
    """The effort that it may spend on one decision. `act` reads it as `bot.search_budget`."""
    settings: tuple[Setting, ...] = ()
    """Any others. `act` reads them, in this order, from `bot.kind_settings`."""
    cost: Callable[[Mapping[str, float]], int] = lambda _settings: 1
    """By how much a question's usual number of games is cut, given the budget and the settings by name."""
    memory: Callable[[int], int] = lambda _budget: 0
    """How many whole numbers it needs in `Workspace.memory`, given its budget."""

    def __post_init__(self) -> None:
        if not is_jitted(self.act):
            raise TypeError("the function given as act must be marked with @jit")
        if len(self.settings) > MAX_SETTINGS:
            raise ValueError(f"a kind of bot has at most {MAX_SETTINGS} settings besides its budget")

    @property
    def tag(self) -> int:
        """Stands for it in `BaseBot.kind_tag`."""
        return tag_of(self.name)

    @property
    def all_settings(self) -> tuple[Setting, ...]:
        return self.settings if self.budget is None else (self.budget, *self.settings)


@cache
def kinds() -> Mapping[str, Kind]:
    found = (importlib.import_module(f"{__name__}.{module.name}").KIND for module in pkgutil.iter_modules(__path__))
    return {kind.name: kind for kind in found}
