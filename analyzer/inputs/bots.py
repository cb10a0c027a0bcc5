"""Bots: `NAME` or `NAME:key=value,key=value`, over the strategies of a `bots.toml` and the core's kinds of bot."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from numpy.typing import NDArray

from analyzer.errors import InputError, quoted
from analyzer.inputs.names import match
from analyzer.inputs.settings import whole
from analyzer.inputs.shipped import shipped_document
from sims.core import Game
from sims.core.bots import Kind, Setting, kinds
from sims.core.cells import fold
from sims.core.records import new_array

SEARCH = "search"
SKILL = "skill"
CASUAL, EXPERT = "casual", "expert"
KIND = "kind"
RESTRICTIONS = ("never", "always")
BUILT_IN_BOTS = ("random", *kinds())
"""No `bots.toml` defines these."""
DIALS = {"slip": 0.0, SKILL: 1.0}
"""The weights that the core adds to every heuristic's own, with their defaults. Each runs from 0 to 1."""
MOST_WEIGHT = 1e6

Strategies = Mapping[str, Mapping[str, Any]]
"""For each name, its `about`, the weights in which it differs from `default`, and any `kind` with its settings."""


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


def dials_of(game: Game) -> dict[str, float]:
    """A game that has a weight of its own called `skill` keeps it, and so has no such dial."""
    return {name: default for name, default in DIALS.items() if name != SKILL or SKILL not in game.weights}


@cache
def shipped_bots(game: Game) -> Strategies:
    if not game.has_heuristic:
        return {"default": {"about": "The game has no heuristic, so this plays at random", "slip": 1}}
    bots = shipped_document(game.folder / "data" / "bots.toml")
    for name in game.weights:
        if name not in bots.get("default", {}):
            raise InputError(f"The weight {name} needs a value in the game's data/bots.toml, under [default].")
    usual: dict[str, dict[str, Any]] = {
        "default": {"about": "The game's heuristic"},
        "novice": {"about": "The default, with frequent slips", "slip": 0.25},
    }
    if SKILL in dials_of(game):
        usual[CASUAL] = {"about": "The default, but now and then it takes a nearly-best move", SKILL: 0.7}
    usual[EXPERT] = {"about": "The default, with its best moves checked by playing them out", KIND: SEARCH}
    usual[EXPERT] |= {"rollouts": 32}
    return {**usual, **bots}


def kind_of(strategy: Mapping[str, Any]) -> Kind | None:
    """The kind that a strategy names. A weight that is called `kind` is a number."""
    names = [value for key, value in strategy.items() if fold(key) == KIND and isinstance(value, str)]
    return kinds()[match("kind of bot", names[0], kinds())] if names else None


def _described(kind: Kind) -> str:
    defaults = [f"{setting.name}={setting.default}" for setting in kind.all_settings]
    return f"{kind.about}: {kind.name}:{','.join([*defaults, 'guide=default'])}"


def strategies_of(game: Game, edits: Strategies | None = None) -> Strategies:
    own = {"random": {"about": "Plays any legal move", "slip": 1}, **shipped_bots(game)}
    edits = edits or {}
    # A rules folder that defines `casual` or `expert` may mean something else by it.
    if CASUAL in edits and SKILL in own.get(CASUAL, {}) and SKILL in dials_of(game):
        del own[CASUAL]
    if EXPERT in edits and kind_of(own.get(EXPERT, {})):
        del own[EXPERT]
    merged = {name: {**own.get(name, {}), **edits.get(name, {})} for name in {**own, **edits}}
    return merged | {name: {"about": _described(kind)} for name, kind in kinds().items()}


def named_strategies(game: Game, strategies: Strategies) -> list[str]:
    """`default` and the other ways to play that are meant to win: no kind of bot, and none that errs on purpose."""
    erring = ["novice"]
    if SKILL in dials_of(game):
        erring += [name for name in strategies if name != "default" and SKILL in strategies[name]]
    slow = [name for name in strategies if name != "default" and (name == EXPERT or kind_of(strategies[name]))]
    return [name for name in strategies if name not in (*BUILT_IN_BOTS, *erring, *slow)]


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
    former = [name for name in game.former_weights if fold(name) == fold(key)]
    name = former[0] if former else match(f"bot weight of {game.name}", key, (*game.weights, *dials))
    low, high = (0, 1) if name in dials else (-MOST_WEIGHT, MOST_WEIGHT)
    return name, _number(f"The weight {name}", value, low, high)


def _read_setting(game: Game, setting: Setting, value: Any) -> float:
    if not isinstance(setting.default, int):
        return _number(setting.name, value, setting.low, setting.high)
    if isinstance(value, str) and value.removeprefix("-").isdecimal() and len(value) < 20:
        value = int(value)
    number = whole(setting.name, value, int(setting.low), int(setting.high))
    if setting.name == "horizon" and number and not game.has_evaluate:
        raise InputError(f"A search with a horizon needs the value of a position, but {game.title} has no evaluate.")
    return number


def read_entry(game: Game, strategy: Mapping[str, Any], key: str) -> tuple[str, float | str]:
    """One line of a strategy in a `bots.toml`, other than its `about`."""
    if fold(key) == KIND and isinstance(strategy[key], str):
        return KIND, match("kind of bot", strategy[key], kinds())
    kind = kind_of(strategy)
    for setting in kind.all_settings if kind else ():
        if fold(key) == fold(setting.name):
            return setting.name, _read_setting(game, setting, strategy[key])
    return read_weight(game, key, strategy[key])


def read_action_kinds(game: Game, typed: Iterable[str]) -> tuple[str, ...]:
    labels = [kind.label for kind in game.action_kinds]
    if not labels:
        raise InputError(f"{game.title} names no kinds of action. Give its Game some action_kinds.")
    return tuple(dict.fromkeys(match(f"kind of action in {game.name}", each, labels) for each in typed))


def settings_of(label: str) -> dict[str, str]:
    pairs = [setting.partition("=") for setting in label.partition(":")[2].split(",") if setting.strip()]
    if not all(equals for _, equals, _ in pairs):
        raise InputError(f"A bot is written NAME or NAME:key=value,key=value, but got {quoted(label)}.")
    return {key.strip(): value.strip() for key, _, value in pairs}


def _split(game: Game, strategy: Mapping[str, Any]) -> tuple[Kind | None, dict[str, Any], dict[str, Any]]:
    """A strategy's kind, that kind's settings, and the weights."""
    kind = kind_of(strategy)
    weights = dict(read_entry(game, strategy, key) for key in strategy if key != "about")
    if kind is None:
        return None, {}, weights
    del weights[KIND]
    return kind, {each.name: weights.pop(each.name) for each in kind.all_settings if each.name in weights}, weights


def parse_bot(game: Game, spec: str, strategies: Strategies | None = None) -> Bot:
    strategies = strategies or strategies_of(game)
    label = str(spec).strip()
    name, typed = match(f"bot for {game.name}", label.partition(":")[0], strategies), settings_of(label)
    never, always = (
        tuple(
            kind
            for key in [key for key in typed if fold(key) == word and word not in game.weights]
            for kind in read_action_kinds(game, typed.pop(key).split("+"))
        )
        for word in RESTRICTIONS
    )
    if both := set(never) & set(always):
        raise InputError(f"A bot cannot both never and always {min(both)}.")
    kind, settings, own = (kinds()[name], {}, {}) if name in kinds() else _split(game, strategies[name])
    guide: dict[str, Any] = {}
    if kind is not None:
        # A weight keeps its name, even if the kind has gained a setting of that name.
        named = {each.name: each for each in kind.all_settings if each is kind.budget or each.name not in game.weights}
        keys = (*named, "guide", *dials_of(game), *game.weights, *game.former_weights)
        typed = {match(f"setting of {name}", key, keys): value for key, value in typed.items()}
        settings |= {key: _read_setting(game, each, typed.pop(key)) for key, each in named.items() if key in typed}
        guides = (each for each in strategies if each not in kinds() and each != EXPERT)
        guide = _split(game, strategies[match("guide", typed.pop("guide", "default"), guides)])[2]
        settings = {each.name: settings.get(each.name, each.default) for each in kind.all_settings}
    given = {**dials_of(game), **_split(game, strategies["default"])[2], **guide, **own}
    weights = dict(read_weight(game, *pair) for pair in (*given.items(), *typed.items()))
    weights = {key: value for key, value in weights.items() if key not in game.former_weights}
    rollouts = int(settings.get("rollouts", 0))
    return Bot(label, weights, rollouts, "" if kind is None else kind.name, settings, never, always)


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
