"""The compile cache: a folder for each program, named by all that goes into its machine code.

Numba's own cache goes by the path and the time of the entry point's file alone, and trusts what it reads.
"""

from __future__ import annotations

import atexit
import gc
import hashlib
import io
import os
import pickle
import re
import shutil
import sys
import tempfile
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
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.environment import Environment
from numba.core.registry import cpu_target
from numba.core.serialize import NumbaPickler

from sims.core.compile.fingerprint import Fingerprint
from sims.core.compile.pipeline import entry_point
from sims.core.game import Game

Notify = Callable[[str], None]

_FORMAT = 1
"""Of a program's file: a SHA-256 checksum, then the pickled program."""
_FOLDER = re.compile(r"(.+)-[0-9a-f]{20}")
_STAMP = "last-used"
_KEPT_VERSIONS = 12
_LEAST_IDLE_SECONDS = 3600  # Another command may still be compiling into a younger folder.
_MOST_IDLE_SECONDS = 30 * 24 * 3600

_first_compiled_as: dict[Any, list[Any]] = {}
"""A helper keeps the constants that it was first compiled with, even if a notebook then gives them new values."""


def program_key(game: Game, function: Callable[..., Any], signature: tuple[Any, ...]) -> tuple[str, Fingerprint]:
    """The name of an entry point's machine code, and the code that it was made from."""
    code = Fingerprint.of([function])
    source = "" if code.complete else game.source_hash
    settings = (
        bool(numba.config.BOUNDSCHECK),
        int(numba.config.OPT),
        cpu_target.target_context.codegen().magic_tuple(),
    )
    versions = (_FORMAT, sys.version, numba.__version__, llvmlite.__version__, np.__version__)
    layouts = list(map(str, signature))
    return hashlib.sha256(repr((code.digest, source, layouts, settings, versions)).encode()).hexdigest()[:20], code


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


def _writable(name: str, notify: Notify) -> Path:
    root = Path(os.environ.get("PLAYTEST_CACHE_DIR") or platformdirs.user_cache_dir("playtest", appauthor=False))
    try:
        (root / name).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root / name).close()
        (root / name / _STAMP).touch()
    except OSError as error:
        notify(f"Cannot keep compiled games in {root} ({error.strerror}). Set PLAYTEST_CACHE_DIR to a folder.")
        root = Path(tempfile.mkdtemp(prefix="playtest-"))
        atexit.register(shutil.rmtree, root, ignore_errors=True)
        (root / name).mkdir()
    return root / name


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Numba makes millions of objects, and searching them for garbage took a tenth of a compile."""
    usual = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class _Pickler(NumbaPickler):
    def reducer_override(self, value: Any) -> Any:
        """Numba would import each function's module on loading, and that of a folder's game changes its name."""
        if isinstance(value, Environment):
            rebuild, (_module, *rest) = value.__reduce__()
            return rebuild, (__name__, *rest)
        return super().reducer_override(value)


class _ProgramFile(NullCache):
    """Numba asks this for a program before it compiles one, and hands it the program afterwards."""

    def __init__(self, path: Path, code: Fingerprint, what: str, notify: Notify) -> None:
        self.path, self.code, self.what, self.notify = path, code, what, notify
        self.true_to_key = True

    def load_overload(self, _signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(OSError):
            content = self.path.read_bytes()
            checksum, program = content[:32], content[32:]
            if checksum == hashlib.sha256(program).digest():
                return CompileResult._rebuild(context, *pickle.loads(program))
        self.notify(f"Compiling {self.what}. This happens once, and can take up to a minute.")
        for function, facts in self.code.facts.items():
            if _first_compiled_as.setdefault(function, facts) != facts:
                self.true_to_key = False
        return None

    def save_overload(self, _signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            self.notify(f"Cannot keep {self.what} compiled: it reads a very large array. Put that in its rules record.")
        elif self.true_to_key:
            program = io.BytesIO()
            _Pickler(program).dump(compiled._reduce())
            try:
                self.path.write_bytes(hashlib.sha256(program.getvalue()).digest() + program.getvalue())
            except OSError as error:
                self.notify(f"Cannot keep {self.what} compiled in {self.path.parent} ({error.strerror}).")
            prune(self.path.parent)


def compile_cached(
    game: Game, what: str, function: Callable[..., Any], signature: tuple[Any, ...], notify: Notify
) -> Callable[..., Any]:
    """Load or compile an entry point. Of two processes that need it at once, one compiles and the other waits."""
    key, code = program_key(game, function, signature)
    # Symbols are named after this. Under one name, two programs loaded from the cache could run each other's loop.
    function.__qualname__ = f"{function.__name__}_{key}"
    folder = _writable(f"{game.name}-{key}", notify)
    program = entry_point(function)
    program._cache = _ProgramFile(folder / "program", code, what, notify)
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=2)
    except Timeout:
        notify(f"Waiting for another command that is compiling {what}.")
        lock.acquire()
    try:
        with _seldom_collecting():
            program.compile(signature)
    finally:
        lock.release()
    program.disable_compile()

    def run(*arguments: Any) -> Any:
        try:
            return program(*arguments)
        except Exception as error:
            # The file and line in the machine code are those of the copy that was compiled, which may have moved.
            raise error.with_traceback(None) from None

    return run
