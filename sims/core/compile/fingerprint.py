"""Hashes that change whenever a game's code does."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from sims.core.jit import Code, is_jitted


def source_files(folder: Path, suffixes: tuple[str, ...] = (".py",)) -> list[Path]:
    """A game's files, without its tests, hidden folders or a virtual environment."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and not Path(parent, name, "pyvenv.cfg").exists()]
        found += [
            Path(parent, name) for name in files if name.endswith(suffixes) and not name.startswith(("test_", "."))
        ]
    return sorted(found, key=Path.as_posix)


def source_hash(folder: Path) -> str:
    """The same on every machine, whatever its line endings."""
    digest = hashlib.sha256()
    for path in source_files(folder):
        text = path.read_bytes().replace(b"\r\n", b"\n")
        digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + text + b"\0")
    return digest.hexdigest()


def _traits(value: Any, names: tuple[str, ...], seen: set[Any]) -> Iterator[Any]:
    if isinstance(value, CodeType):
        yield value.co_code, value.co_names
        for constant in value.co_consts:
            yield from _traits(constant, names, seen)
    elif isinstance(value, FunctionType) and is_jitted(value) and value not in seen:
        seen.add(value)
        names = value.__code__.co_names
        used = [value.__globals__.get(name) for name in names] + [
            cell.cell_contents for cell in value.__closure__ or ()
        ]
        for each in (value.__code__, value.__defaults__, *used):
            yield from _traits(each, names, seen)
    elif isinstance(value, ModuleType) and (value, names) not in seen:
        seen.add((value, names))
        for name in names:
            yield from _traits(vars(value).get(name), names, seen)
    elif isinstance(value, tuple):
        for each in value:
            yield from _traits(each, names, seen)
    elif isinstance(value, np.ndarray):
        yield value.shape, value.tobytes()
    elif isinstance(value, type) and issubclass(value, Code):
        yield list(value)
    elif isinstance(value, int | float | str | np.generic):
        yield value


def code_hash(functions: Iterable[Callable[..., Any]]) -> str:
    """Of the bytecode and constants that these functions reach, even in modules outside the game's folder."""
    return hashlib.sha256(repr(list(_traits(tuple(functions), (), set()))).encode()).hexdigest()
