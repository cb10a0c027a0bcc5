"""A game's strategies: those that every game has, those of its `data/bots.toml`, and those of a rules folder."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.inputs.bots.entries import KIND, MCTS, SEARCH, SKILL, dials_of, kind_of, read_entry
from analyzer.inputs.shipped import shipped_document
from sims.core import Game
from sims.core.bots import Kind, kinds

CASUAL, EXPERT = "casual", "expert"
BUILT_IN_BOTS = ("random", SEARCH)
"""No `bots.toml` defines these. It may take the name of any later kind of bot, as it could before that came."""
DEFAULT_ITERATIONS = 200

Strategies = Mapping[str, Mapping[str, Any]]
"""For each name, its `about`, the weights in which it differs from `default`, and any `kind` with its settings."""

_TREE_EXPERT = {"about": "The default, with five times as long to think", KIND: MCTS, "iterations": 1000}
_GUIDED_EXPERT = {"about": "The default, with its moves checked by playing them out", KIND: SEARCH, "rollouts": 100}
_RANDOM_DEFAULT = {"about": "The game has no heuristic, so this plays at random", "slip": 1}
"""What release 0.1.0 exported for a game without a heuristic. Left as it is, it was nobody's choice."""


def own_bots_file(game: Game) -> Path:
    return game.folder / "data" / "bots.toml"


def is_aimless(game: Game, weights: Mapping[str, Any]) -> bool:
    """Whether these weights give a bot nothing to go by: the game has no heuristic, or its features count for 0."""
    return not game.has_heuristic or (game.features is not None and not any(map(weights.get, game.weights)))


def _own_bots(game: Game) -> dict[str, Any]:
    path = own_bots_file(game)
    bots = shipped_document(path)
    if not game.has_heuristic:
        return {name: each for name, each in bots.items() if isinstance(each, dict) and kind_of(each)}
    if game.features is None:
        for name in game.weights:
            if name not in bots.get("default", {}):
                raise InputError(f"The weight {name} needs a value in the game's data/bots.toml, under [default].")
        return bots
    for name, each in bots.items():
        if not isinstance(each, dict):
            raise InputError(f"{path}: {name} is outside any strategy. Put the weights below a line [default].")
        try:
            bots[name] = dict((key, each[key]) if key == "about" else read_entry(game, each, key) for key in each)
        except InputError as error:
            raise InputError(f"{path}, [{name}]: {error} If the feature is gone, delete its line.") from None
    return bots


@cache
def shipped_bots(game: Game) -> Strategies:
    tree = f"{MCTS}:iterations={DEFAULT_ITERATIONS}"
    about = "The game's heuristic" if game.has_heuristic else f"The game has no heuristic, so this is {tree}"
    about = about if game.features is None else f"Looks one move ahead by the features; without weights, {tree}"
    own = _own_bots(game)
    usual: dict[str, Mapping[str, Any]] = {
        "default": {"about": about},
        "novice": {"about": "The default, with frequent slips", "slip": 0.25},
    }
    if SKILL in dials_of(game):
        usual[CASUAL] = {"about": "The default, but now and then it takes a nearly-best move", SKILL: 0.7}
    usual[EXPERT] = _TREE_EXPERT if is_aimless(game, own.get("default", {})) else _GUIDED_EXPERT
    return {**usual, **own}


def _entry_for(kind: Kind) -> dict[str, str]:
    defaults = [f"{setting.name}={setting.default}" for setting in kind.all_settings]
    return {"about": f"{kind.about}: {kind.name}:{','.join([*defaults, 'guide=default'])}"}


def is_built_in(strategies: Strategies, name: str) -> bool:
    """Whether the name stands for `random` or for a kind of bot, and not for a strategy."""
    return name == "random" or (name in kinds() and strategies.get(name) == _entry_for(kinds()[name]))


def strategies_of(game: Game, edits: Strategies | None = None) -> Strategies:
    own = {"random": {"about": "Plays any legal move", "slip": 1}, **shipped_bots(game)}
    edits = {name: each for name, each in (edits or {}).items() if (name, each) != ("default", _RANDOM_DEFAULT)}
    # A rules folder that defines `casual` or `expert` may mean something else by it.
    if CASUAL in edits and SKILL in own.get(CASUAL, {}) and SKILL in dials_of(game):
        del own[CASUAL]
    if EXPERT in edits and kind_of(own.get(EXPERT, {})):
        del own[EXPERT]
    merged: dict[str, Mapping[str, Any]] = {name: {**own.get(name, {}), **edits.get(name, {})} for name in own | edits}
    free = [kind for name, kind in kinds().items() if name in BUILT_IN_BOTS or name not in merged]
    return merged | {kind.name: _entry_for(kind) for kind in free}


def named_strategies(game: Game, strategies: Strategies) -> list[str]:
    """`default` and the other ways to play that are meant to win: no kind of bot, and none that errs on purpose."""
    erring = ["novice"]
    if SKILL in dials_of(game):
        erring += [name for name in strategies if name != "default" and SKILL in strategies[name]]
    slow = [name for name in strategies if name != "default" and kind_of(strategies[name])]
    return [name for name in strategies if name not in (*erring, *slow) and not is_built_in(strategies, name)]
