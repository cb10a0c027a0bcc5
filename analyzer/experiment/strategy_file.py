"""Writes strategies into a `bots.toml`, and leaves the rest of it as it was."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.inputs.bots import read_entry
from analyzer.inputs.documents import Document
from analyzer.inputs.folder import BOTS, RULES, STUDY
from analyzer.inputs.outputs import is_saved_run
from analyzer.render.files import write_or_beside
from sims.core import Game
from sims.core.cells import fold


def strategy_text(name: str, strategy: Mapping[str, float | str]) -> str:
    """A strategy as `bots.toml` holds it."""
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in strategy.items())
    return "\n".join([f"[{name if name.isascii() else json.dumps(name, ensure_ascii=False)}]", *lines]) + "\n"


def differing(weights: Mapping[str, float], others: Mapping[str, float]) -> dict[str, float]:
    return {key: int(value) if value.is_integer() else value for key, value in weights.items() if value != others[key]}


def _read(path: Path) -> Document:
    try:
        return Document.read(path) if path.exists() else Document(path.name, "", {})
    except InputError as error:
        raise InputError(f"Cannot write a strategy to {path}: {error}.") from None


def _write(path: Path, text: str) -> Path:
    """Returns where it went: beside `path`, if that could not be replaced."""
    return write_or_beside(path, text.encode())


def _section(content: Mapping[str, Any], name: str) -> Any:
    return next((entries for typed, entries in content.items() if typed.lower() == name), None)


def check_room(game: Game, path: Path, name: str) -> None:
    """Refuses a file that would no longer load, or would not be this game's strategies, with the new one in it."""
    if path.name.lower() in (RULES, STUDY) or path.suffix.lower() == ".csv":
        raise InputError(f"Cannot write a strategy to {path}: a rules folder keeps its strategies in {BOTS}.")
    if is_saved_run(path.parent):
        raise InputError(f"Cannot write a strategy to {path}: other files would break the saved run in that folder.")
    content = _read(path).content
    if _section(content, name) is not None:
        raise InputError(f"{path} already has a strategy called {name}. Choose another with --name.")
    for typed, entries in content.items():
        try:
            if not isinstance(entries, dict):
                raise InputError(f"{typed} is not a strategy.")
            for key in entries:
                if fold(key) != "about":
                    read_entry(game, entries, key)
        except InputError as error:
            raise InputError(
                f"Cannot write a strategy to {path}, which is not for {game.title}'s bots. {error}"
            ) from None


def add(path: Path, text: str) -> Path:
    before = _read(path).text.rstrip("\n")
    return _write(path, f"{before}\n\n{text}" if before else text)


def check_holds(path: Path, name: str, strategy: Mapping[str, Any]) -> None:
    """A gain over the strategy in play says nothing about a file that gives it other weights."""
    entries = _section(_read(path).content, name)
    if not isinstance(entries, dict):
        raise InputError(f"{path} has no strategy called {name} to update. Add one with --output.")
    in_play = {fold(key): value for key, value in strategy.items()}
    for key, value in entries.items():
        if fold(key) != "about" and in_play.get(fold(key)) != value:
            raise InputError(
                f"{path} gives {name} another {key} than the one in play. Tune with --rules {path.parent}."
            )


def update(path: Path, name: str, weights: Mapping[str, float]) -> Path:
    import tomlkit

    document = tomlkit.parse(_read(path).text)
    if _section(document, name) is None:
        document[name] = tomlkit.table()
    entries = _section(document, name)
    spelt = {fold(key): key for key in entries}
    for key, value in weights.items():
        entries[spelt.get(fold(key), key)] = value
    return _write(path, tomlkit.dumps(document))
