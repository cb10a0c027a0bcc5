"""One identity for a game's code, shared by saved runs and a cluster's workers.

It goes by what the game has read on import, not by the files around it, so no output in its folder can change it.
"""

from __future__ import annotations

import hashlib
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, EnumType
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

import sims.core
from sims.core import Game
from sims.core.assembly import PLAY_FUNCTIONS
from sims.core.compile.fingerprint import source_files
from sims.core.records import dtype_of

_CORE = Path(sims.core.__file__).parent
_LIBRARIES = sys.stdlib_module_names | {"numba", "numpy"}
"""Their versions may differ between machines."""


def _names_in(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names_in(each) for each in code.co_consts if isinstance(each, CodeType)))


def _is_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in _LIBRARIES


class _Reach:
    """Describes all that functions can reach, in terms that hold on any machine: no bytecode, paths or addresses."""

    def __init__(self, game: Game) -> None:
        self._hashed = {path.resolve() for folder in (game.folder, _CORE) for path in source_files(folder)}
        self._seen: set[tuple[int, tuple[str, ...]]] = set()

    def _is_new(self, value: object, names: tuple[str, ...] = ()) -> bool:
        before = len(self._seen)
        self._seen.add((id(value), names))
        return len(self._seen) > before

    def _function(self, function: FunctionType) -> Iterator[object]:
        code = function.__code__
        yield code.co_name, code.co_firstlineno
        if not self._is_new(function):
            return
        if Path(code.co_filename).resolve() not in self._hashed:
            with suppress(OSError):
                yield inspect.getsource(code)
        names = tuple(sorted(_names_in(code)))
        enclosed = dict(zip(code.co_freevars, (cell.cell_contents for cell in function.__closure__ or ()), strict=True))
        used = [function.__globals__.get(name) for name in names] + [enclosed[name] for name in sorted(enclosed)]
        yield from self.of((function.__defaults__, *used), names)

    def of(self, value: Any, names: tuple[str, ...] = ()) -> Iterator[object]:
        """`names` are those that the function at hand uses, and so may look up in a module."""
        if isinstance(value, Enum):
            yield from self.of(value.value)
        elif isinstance(value, np.ndarray | np.generic):
            yield value.shape, hashlib.sha256(value.tobytes()).hexdigest()
        elif isinstance(value, int | float | str | bytes):
            yield value
        elif isinstance(value, EnumType):
            yield from self.of(tuple(value.__members__.items()))
        elif isinstance(value, tuple) or (isinstance(value, list | dict) and self._is_new(value)):
            yield len(value)
            for each in value.items() if isinstance(value, dict) else value:
                yield from self.of(each, names)
        elif isinstance(value, ModuleType):
            if not _is_library(value.__name__) and self._is_new(value, names):
                for name in names:
                    yield from self.of(vars(value).get(name), names)
        elif callable(value):
            function = getattr(value, "py_func", value)
            if isinstance(function, FunctionType) and not _is_library(function.__module__):
                yield from self._function(function)


@cache
def game_hash(game: Game) -> str:
    """Of the game's and the core's source, the layout of its records, and every constant and function that play uses.

    Options, tables and bot weights are not part of it: they belong to a variant.
    """
    records = [dtype_of(record).descr for record in (game.state, game.rules, game.bot, game.result)]
    reached = list(_Reach(game).of(tuple(getattr(game.model, name) for name in PLAY_FUNCTIONS)))
    facts = game.source_hash, game.cooperative, game.scored, records, reached
    return hashlib.sha256(ascii(facts).encode()).hexdigest()
