"""Finds a game: built in, added by an installed package, or in a folder of the user's own."""

from __future__ import annotations

import hashlib
import importlib
import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.inputs.game_identity import game_hash
from analyzer.inputs.names import match
from analyzer.inputs.outputs import DRAFT, holds_saved_games, is_saved_run
from analyzer.inputs.paths import user_path
from analyzer.inputs.settings import PathLike
from sims.core import Game
from sims.core.cells import fold
from sims.core.compile.diagnosis import explain, frames_of, line_in
from sims.core.compile.fingerprint import source_files
from sims.games import game_names, load_game

ENTRY_POINTS = "playtest.games"

GameName = PathLike | Game
"""A game's name, the path of its folder, or the game itself."""

_NEVER_READ = (".pyc", ".png", ".jpg", ".jpeg", ".svg", ".pdf", ".html", ".md", ".ipynb")
_SMALL_FILE_BYTES = 2**20

_from_folders: dict[str, Game] = {}


def installed_names() -> list[str]:
    return list(dict.fromkeys([*game_names(), *sorted(entry_points(group=ENTRY_POINTS).names)]))


def installed_game(name: str) -> Game:
    """A game by its name, or a built-in one by the first word of it. This never runs code from a path."""
    typed = fold(name.replace("'", "").replace("\N{RIGHT SINGLE QUOTATION MARK}", ""))
    for each in game_names():
        if typed in (fold(each), each.split("-")[0]):
            return load_game(each)
    entry = entry_points(group=ENTRY_POINTS)[match("game", name, installed_names())]
    try:
        return _checked(entry.load(), entry.value)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"The game {entry.name} cannot be loaded from {entry.value}: {error!r}") from None


def _checked(found: Any, where: object) -> Game:
    game = getattr(found, "GAME", found)
    if not isinstance(game, Game):
        raise InputError(f"{where} does not define GAME = Game(...).")
    return game


def game_files(folder: Path) -> list[Path]:
    """The files in a game's folder that its code may read: all but saved games, pictures and pages."""
    every = source_files(folder, ("",))
    paths = [path for path in every if path.suffix.lower() not in _NEVER_READ and not path.name.startswith(DRAFT)]
    runs = {parent for parent in {path.parent for path in paths} - {folder} if is_saved_run(parent)}
    return [path for path in paths if path.is_file() and runs.isdisjoint(path.parents) and not holds_saved_games(path)]


def _state_of(path: Path) -> object:
    """Changes when the file does. A file's time can miss a quick edit, so a small one goes by its content."""
    status = path.stat()
    if status.st_size > _SMALL_FILE_BYTES or not os.access(path, os.R_OK):
        return status.st_size, status.st_mtime_ns
    return hashlib.sha256(path.read_bytes()).digest()


def folder_game(folder: Path) -> Game:
    """Runs the folder's `game.py`, or else its `__init__.py`, as a package. An edited folder is loaded afresh."""
    folder = folder.resolve()
    try:
        os.listdir(folder)
        main = next((folder / name for name in ("game.py", "__init__.py") if (folder / name).is_file()), None)
        states = [] if main is None else [(str(path), _state_of(path)) for path in game_files(folder)]
    except OSError as error:
        raise InputError(f"Cannot read {error.filename or folder}: {error.strerror}.") from None
    if main is None:
        hint = " A rules folder goes with --rules." if (folder / "rules.toml").exists() else ""
        raise InputError(f"{folder} is not a game's folder: it has no game.py. Start one with: playtest new DIR.{hint}")
    name = "playtest_game_" + hashlib.sha256(repr(states).encode()).hexdigest()[:12]
    if name not in _from_folders:
        spec = importlib.util.spec_from_file_location(name, main, submodule_search_locations=[str(folder)])
        assert spec is not None and spec.loader is not None  # noqa: PT018
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        # Bytecode files go by the second and the size of their source, and would miss a quick edit.
        usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            importlib.invalidate_caches()
            spec.loader.exec_module(module)
        except Exception as error:
            raise InputError(f"The game in {folder} cannot be loaded. {explain(error, folder)}") from None
        finally:
            sys.dont_write_bytecode = usual
        _from_folders[name] = _checked(module, main)
        game_hash(_from_folders[name])  # Now, while its files and its constants are as they were on import.
    return _from_folders[name]


def as_typed(name: GameName, game: Game) -> str:
    """What to call the game in a command that finds it again."""
    return os.fspath(name) if is_from_folder(game) and not isinstance(name, Game) else game.name


def is_from_folder(game: Game) -> bool:
    return game in _from_folders.values()


@contextmanager
def running_code_of(game: Game) -> Iterator[None]:
    """An error in the plain Python of a user's own game, such as its `pack`, becomes a message with its line."""
    try:
        yield
    except Exception as error:
        own = is_from_folder(game) and line_in(game.folder, frames_of(error))
        if isinstance(error, InputError) or not own:
            raise
        raise InputError(f"{game.title} has an error. {explain(error, game.folder)}") from None


def find_game(name: GameName) -> Game:
    """An installed game's name wins over a folder of that name; write `./brew` for the folder."""
    if isinstance(name, Game):
        return name
    path = user_path(name)
    if isinstance(name, os.PathLike) or name.startswith((".", "~")) or "/" in name or os.sep in name:
        if not os.path.isdir(path):
            raise InputError(f"There is no folder {path}.")
        return folder_game(path)
    try:
        return installed_game(name)
    except InputError:
        if name and os.path.isdir(path):
            return folder_game(path)
        raise
