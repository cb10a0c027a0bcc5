"""A bot with all its numbers settled, and the record that play is given for it."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from analyzer.inputs.bots.entries import DIALS, MOST_WEIGHT, SEARCH, SKILL, dials_of
from sims.core import Game
from sims.core.bots import kinds
from sims.core.records import new_array


@dataclass(frozen=True)
class Bot:
    label: str
    """As it was typed."""
    weights: Mapping[str, float]
    """Every weight of the game's heuristic, and the dials. A saved run may have no `skill`, which is then 1."""
    rollouts: int = 0
    """Its setting of that name, if it has one. Format 1 says with this alone that a bot is a search."""
    kind: str = ""
    """The name of its kind, if it does more than follow its heuristic."""
    settings: Mapping[str, float] = field(default_factory=dict)
    """Every setting of that kind."""
    never: tuple[str, ...] = ()
    """The kinds of action that it takes only if nothing else is legal."""
    always: tuple[str, ...] = ()
    """Those that it takes whenever it can."""

    def __post_init__(self) -> None:
        if self.rollouts:
            object.__setattr__(self, "kind", self.kind or SEARCH)
            object.__setattr__(self, "settings", {**self.settings, "rollouts": self.rollouts})
        if self.kind in kinds():
            usual = {setting.name: setting.default for setting in kinds()[self.kind].all_settings}
            object.__setattr__(self, "settings", usual | dict(self.settings))

    @property
    def in_range(self) -> bool:
        """Whether it could have been typed. One from a saved run may have been edited."""
        if self.kind and self.kind not in kinds():
            return False
        settings = kinds()[self.kind].all_settings if self.kind else ()
        return all(abs(weight) <= MOST_WEIGHT for weight in self.weights.values()) and all(
            each.low <= self.settings.get(each.name, math.nan) <= each.high for each in settings
        )

    @property
    def cost(self) -> int:
        """By how much a question's usual number of games is cut for this bot."""
        return kinds()[self.kind].cost(self.settings) if self.kind else 1

    @property
    def method(self) -> str:
        """How it decides: `heuristic`, `random`, or its kind with its budget, as in `mcts:iterations=200`."""
        if not self.kind:
            return "random" if self.weights["slip"] >= 1 else "heuristic"
        budget = kinds()[self.kind].budget
        return self.kind if budget is None else f"{self.kind}:{budget.name}={self.settings[budget.name]:.0f}"

    @property
    def title(self) -> str:
        """Its label, with its method where the label does not tell."""
        if self.method == "heuristic" or self.label.partition(":")[0].lower() == self.method.partition(":")[0]:
            return self.label
        return f"{self.label} ({'random play' if self.method == 'random' else self.method})"


def bot_records(game: Game, bots: Sequence[Bot]) -> NDArray[Any]:
    records = new_array(game.bot, len(bots))
    for record, bot in zip(records, bots, strict=True):
        record.slip = bot.weights["slip"]
        if SKILL in dials_of(game):
            record.missing_skill = 1 - bot.weights.get(SKILL, DIALS[SKILL])
        record.never, record.always = (
            sum(1 << kind for kind in game.action_kinds if kind.label in labels) for labels in (bot.never, bot.always)
        )
        if game.weights:  # All at once: NumPy goes through every field of a record each time that one is fetched.
            record["weights"] = tuple(bot.weights[name] for name in game.weights)
        if bot.kind:
            kind = kinds()[bot.kind]
            record.kind_tag = kind.tag
            record.search_budget = 0 if kind.budget is None else bot.settings[kind.budget.name]
            record.kind_settings[: len(kind.settings)] = [bot.settings[each.name] for each in kind.settings]
    return records
