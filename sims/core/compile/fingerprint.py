"""Hashes of a game: of its source as written, and of only what reaches its machine code."""

from __future__ import annotations

import ast
import dis
import hashlib
import inspect
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import EnumType
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from sims.core.jit import Static, compiled_body, is_jitted
from sims.core.telling import tell

_COMPILER_FILES = (
    "compile/lowering.py",
    "compile/passes.py",
    "compile/pipeline.py",
    "jit.py",
    "scratch.py",
    "telling.py",
)
"""These generate code without being compiled themselves."""
_LIBRARIES = frozenset({"numba", "numpy", *sys.stdlib_module_names})
"""What these compile to is settled by their versions."""
_UNSEEN = "unseen"
"""Stands for a value whose compiled form cannot be read off it, such as a function given to Numba's `overload`."""

_LOADS_CONSTANT = frozenset(dis.hasconst)
_LOADS_ATTRIBUTE = frozenset(dis.opmap.get(name) for name in ("LOAD_ATTR", "LOAD_METHOD"))
_LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]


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


@cache
def _without_prose(source: bytes) -> str:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [
                each for each in node.body if not (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
            ]
    return ast.dump(tree)


# Read as they are imported. Read later, a file edited meanwhile would put old code under a new name.
_COMPILER_SOURCES = [(Path(__file__).parents[1] / name).read_bytes() for name in _COMPILER_FILES]


def _instructions(code: CodeType) -> Iterator[tuple[int, int]]:
    """Each operation and its argument. `dis` would add half a second to every command on a large game."""
    high, raw = 0, code.co_code
    for operation, low in zip(raw[::2], raw[1::2], strict=True):
        if operation == dis.EXTENDED_ARG:
            high = (high | low) << 8
        elif operation:
            yield operation, high | low
            high = 0


def _code_facts(code: CodeType, scope: Mapping[str, Any]) -> Iterator[Any]:
    """Constants count where they are loaded, which leaves out a docstring. The text of a `tell` is skipped."""
    named = code.co_argcount + code.co_kwonlyargcount
    yield repr((code.co_names, code.co_varnames[:named], code.co_argcount, code.co_exceptiontable))
    yield repr((len(code.co_code), code.co_flags & inspect.CO_VARARGS))
    steps: list[int] = []
    loaded = None
    for operation, argument in _instructions(code):
        if isinstance(loaded, ModuleType) and operation not in _LOADS_ATTRIBUTE:
            yield _UNSEEN  # The module is handed on, so other code may read any name in it.
        if operation in _LOADS_CONSTANT:
            constant, argument = code.co_consts[argument], 0
            if isinstance(constant, CodeType):
                yield from _code_facts(constant, scope)
            elif not (loaded is tell and isinstance(constant, str)):
                yield from _value_facts(constant, ())
        if operation == _LOAD_GLOBAL:
            loaded = scope.get(code.co_names[argument >> 1])
            yield from _value_facts(loaded, code.co_names)
        elif dis.opname[operation] != "PUSH_NULL":
            loaded = None
        steps += (operation, argument)
    yield repr(steps)


def _value_facts(value: Any, names: tuple[str, ...]) -> Iterator[Any]:
    """Text for a constant, and the function itself for one whose code counts too. `names` may be read from a module."""
    if value is None or isinstance(value, int | float | complex | str | bytes | slice | range | np.dtype):
        yield repr((type(value).__name__, value))
    elif isinstance(value, FunctionType) and is_jitted(value):
        yield compiled_body(value)
    elif isinstance(value, tuple | frozenset):
        yield repr((type(value).__name__, len(value), getattr(value, "_fields", ())))
        for each in value if isinstance(value, tuple) else sorted(value, key=repr):
            yield from _value_facts(each, names)
    elif isinstance(value, np.ndarray | np.generic):
        yield repr((value.dtype, value.shape, value.strides, hashlib.sha256(value.tobytes()).hexdigest()))
    elif isinstance(value, EnumType):
        members: Mapping[str, Any] = value.__members__
        yield repr((type(value).__name__, issubclass(value, int), {name: members[name].value for name in members}))
    elif isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields"):
        yield repr((value.__name__, value._fields))
        yield from _value_facts(value.__new__.__defaults__, names)
    elif isinstance(value, Static):
        yield from _value_facts(tuple(vars(value).items()), names)
    elif isinstance(value, ModuleType):
        if value.__name__.partition(".")[0] in _LIBRARIES:
            yield value.__name__
            return
        for name in names:
            if name in vars(value):
                yield name
                yield from _value_facts(vars(value)[name], tuple(each for each in names if each != name))
    else:
        yield from _foreign_facts(value)


def _foreign_facts(value: Any) -> Iterator[Any]:
    home = str(getattr(value, "__module__", None) or type(value).__module__)
    name = getattr(value, "__qualname__", None) or getattr(value, "__name__", None)
    yield repr((home, name or value))
    if name and (home.partition(".")[0] in _LIBRARIES or home in ("sims.core.scratch", "sims.core.telling")):
        return
    yield _UNSEEN
    if isinstance(body := getattr(value, "py_func", value), FunctionType):
        yield body


def _function_facts(function: FunctionType) -> list[Any]:
    cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
    bound = (
        function.__defaults__,
        tuple((function.__kwdefaults__ or {}).items()),
        cells,
        tuple(vars(function).items()),
    )
    return [*_code_facts(function.__code__, function.__globals__), *_value_facts(bound, function.__code__.co_names)]


@dataclass(frozen=True)
class Fingerprint:
    """The bytecode and constants that some functions reach, in any module, without their files and lines."""

    facts: Mapping[FunctionType, list[Any]]

    @classmethod
    def of(cls, functions: Iterable[Callable[..., Any]]) -> Fingerprint:
        reached: list[Any] = list(functions)
        facts: dict[FunctionType, list[Any]] = {}
        for function in reached:
            if function not in facts:
                facts[function] = _function_facts(function)
                reached += [fact for fact in facts[function] if not isinstance(fact, str)]
        return cls(facts)

    @property
    def complete(self) -> bool:
        """Whether nothing else in the game's source can change what the functions compile to."""
        return not any(_UNSEEN in facts for facts in self.facts.values())

    @property
    def digest(self) -> str:
        numbers = {function: number for number, function in enumerate(self.facts)}
        code = [[numbers.get(fact, fact) for fact in facts] for facts in self.facts.values()]
        return hashlib.sha256(repr((code, list(map(_without_prose, _COMPILER_SOURCES)))).encode()).hexdigest()
