"""Reads a bot as it is typed: `NAME` or `NAME:key=value,key=value`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from analyzer.errors import InputError, quoted
from analyzer.inputs.bots.bot import Bot
from analyzer.inputs.bots.entries import (
    KIND,
    MCTS,
    RESTRICTIONS,
    dials_of,
    kind_of,
    read_entry,
    read_plain,
    read_setting,
)
from analyzer.inputs.bots.strategies import DEFAULT_ITERATIONS, Strategies, is_aimless, is_built_in, strategies_of
from analyzer.inputs.names import match
from sims.core import Game
from sims.core.bots import Kind, kinds
from sims.core.features import is_certain

_HORIZON = 4
"""The turns after which `mcts` asks a game's own `evaluate`. Features would only repeat their bot's opinion."""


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


def _with_guide(
    game: Game, strategies: Strategies, name: str, kind: Kind, typed: Mapping[str, str]
) -> tuple[dict[str, float], dict[str, Any], dict[str, str]]:
    """Sorts what was typed after a kind of bot into its settings, its guide's weights, and the rest."""
    # A weight keeps its name, even if the kind has gained a setting of that name.
    named = {each.name: each for each in kind.all_settings if each is kind.budget or each.name not in game.weights}
    keys = (*named, "guide", *dials_of(game), *RESTRICTIONS, *game.weights, *game.former_weights)
    rest = {match(f"setting of {name}", key, keys): value for key, value in typed.items()}
    settings = {key: read_setting(game, each, rest.pop(key)) for key, each in named.items() if key in rest}
    plain = [each for each in strategies if each in ("random", "default") or not kind_of(strategies[each])]
    guides = [each for each in plain if each == "random" or not is_built_in(strategies, each)]
    return settings, _split(game, strategies[match("guide", rest.pop("guide", "default"), guides)])[2], rest


def _tree_settings(game: Game, given: Mapping[str, float], guided: bool) -> dict[str, float]:
    """`mcts` uses all that the game offers, and nothing that it lacks."""
    guided = guided and bool(given.get("guided", 1))
    usual = {"horizon": _HORIZON if guided and game.has_evaluate and game.features is None else 0}
    return {**usual, **given, "guided": int(guided), "solve": int(bool(given.get("solve", 1)) and is_certain(game))}


def parse_bot(game: Game, spec: str, strategies: Strategies | None = None) -> Bot:
    """A strategy that has no heuristic to go by plays as `mcts`, and a kind of bot then has a random guide."""
    strategies = strategies or strategies_of(game)
    label = str(spec).strip()
    name, typed = match(f"bot for {game.name}", label.partition(":")[0], strategies), settings_of(label)
    kind, settings, own = _split(game, strategies[name])
    kind = kinds()[name] if name in kinds() and is_built_in(strategies, name) else kind
    usual_kind, usual_settings, inherited = _split(game, strategies["default"])
    guided = True
    if kind is not None:
        more, guide, typed = _with_guide(game, strategies, name, kind, typed)
        settings, inherited = settings | more, inherited | guide
        if kind.name == MCTS:  # Its dials are its own, not its guide's.
            guided, inherited = inherited.get("slip", 0) < 1, inherited | dials_of(game)
    unweighted = dict.fromkeys(game.weights if game.features or not game.has_heuristic else (), 0.0)
    weights: dict[str, Any] = dials_of(game) | unweighted | inherited | own
    weights.update(read_plain(game, *pair) for pair in typed.items())
    never, always = (
        tuple(filter(None, weights.pop(word, "").split("+"))) if word not in game.weights else ()
        for word in RESTRICTIONS
    )
    if both := set(never) & set(always):
        raise InputError(f"A bot cannot both never and always {min(both)}.")
    weights = {key: value for key, value in weights.items() if key not in game.former_weights}
    if is_aimless(game, weights):
        guided = False
        if kind is None and weights["slip"] < 1:
            kind = kinds()[MCTS]
            settings = {"iterations": DEFAULT_ITERATIONS} | (usual_settings if usual_kind is kind else {})
        elif kind is not None and kind.name != MCTS:
            weights["slip"] = 1.0
    if kind is None:
        return Bot(label, weights, never=never, always=always)
    settings = _tree_settings(game, settings, guided) if kind.name == MCTS else settings
    return Bot(label, weights, int(settings.get("rollouts", 0)), kind.name, settings, never, always)
