"""The compile cache: a folder for each exact version of a game's code, so an entry can never be stale."""

from __future__ import annotations

import atexit
import gc
import hashlib
import os
import re
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs
from filelock import FileLock, Timeout
from numba.core import event

from sims.core.compile.pipeline import OPTIONS, ProgramCompiler
from sims.core.game import Game

Notify = Callable[[str], None]

_FOLDER = re.compile(r"(.+)-[0-9a-f]{20}")
_STAMP = "last-used"
_KEPT_VERSIONS = 3
_LEAST_IDLE_SECONDS = 3600  # Another command may still be compiling into a younger folder.
_MOST_IDLE_SECONDS = 30 * 24 * 3600

_decorating = threading.Lock()


def cache_folder(game: Game) -> Path:
    """Named by all that goes into the machine code. Numba's own check sees only the file of the entry point."""
    settings = (numba.config.BOUNDSCHECK, int(numba.config.OPT), sys.version)
    versions = (numba.__version__, llvmlite.__version__, np.__version__)
    digest = hashlib.sha256(
        repr((game.source_hash, game.code_hash, game.cooperative, settings, versions)).encode()
    ).hexdigest()
    root = os.environ.get("PLAYTEST_CACHE_DIR") or platformdirs.user_cache_dir("playtest", appauthor=False)
    return Path(root) / f"{game.name}-{digest[:20]}"


def prune(current: Path) -> None:
    """Removes the folders that have gone unused for a month, and for each game all but the few used last."""
    by_game: dict[str, list[tuple[float, Path]]] = {}
    with suppress(OSError):
        for folder in current.parent.iterdir():
            if folder != current and (name := _FOLDER.fullmatch(folder.name)) and (folder / _STAMP).exists():
                by_game.setdefault(name[1], []).append((time.time() - (folder / _STAMP).stat().st_mtime, folder))
    for folders in by_game.values():
        for rank, (idle, folder) in enumerate(sorted(folders)):
            if idle > _MOST_IDLE_SECONDS or (rank >= _KEPT_VERSIONS and idle > _LEAST_IDLE_SECONDS):
                shutil.rmtree(folder, ignore_errors=True)


def _writable(folder: Path, notify: Notify) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        (folder.parent / _STAMP).touch()
    except OSError as error:
        notify(
            f"Cannot keep compiled games in {folder.parents[1]} ({error.strerror}). Set PLAYTEST_CACHE_DIR to a folder."
        )
        folder = Path(tempfile.mkdtemp(prefix="playtest-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


class _Announcer(event.Listener):
    """Speaks once, when Numba starts to compile, which it does not on a cache hit."""

    def __init__(self, what: str, notify: Notify) -> None:
        self.what, self.say, self.started = what, notify, False

    def on_start(self, _event: Any) -> None:
        if not self.started:
            self.started = True
            self.say(f"Compiling {self.what}. This happens once, and can take up to a minute.")

    def on_end(self, _event: Any) -> None:
        pass


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Numba makes millions of objects, and searching them for garbage took a tenth of a compile."""
    usual = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _load(function: Callable[..., Any], signature: tuple[Any, ...], folder: Path) -> Callable[..., Any]:
    with _decorating:
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher = numba.njit(cache=True, nogil=True, pipeline_class=ProgramCompiler, **OPTIONS)(function)
        finally:
            numba.config.CACHE_DIR = usual
    with _seldom_collecting():
        dispatcher.compile(signature)
    dispatcher.disable_compile()
    return dispatcher  # type: ignore[no-any-return]


def compile_cached(
    game: Game, what: str, function: Callable[..., Any], signature: tuple[Any, ...], notify: Notify
) -> Callable[..., Any]:
    """Load or compile an entry point. Of two processes that need it at once, one compiles and the other waits."""
    folder = _writable(cache_folder(game) / function.__name__, notify)
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=2)
    except Timeout:
        notify(f"Waiting for another command that is compiling {what}.")
        lock.acquire()
    announcer = _Announcer(what, notify)
    try:
        with event.install_listener("numba:compile", announcer):
            try:
                return _load(function, signature, folder / "code")
            except Exception:
                if announcer.started:
                    raise
                shutil.rmtree(folder / "code")  # It failed before compiling, so the cached files are damaged.
                return _load(function, signature, folder / "code")
    finally:
        lock.release()
        if announcer.started:
            prune(cache_folder(game))
