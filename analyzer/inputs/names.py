"""Finds what a typed name stands for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from analyzer.errors import nearest, quoted, unknown
from sims.core.cells import Cell, fold
from sims.core.rulebook import Sheet

_cells: dict[type[Sheet], Mapping[str, Cell]] = {}


def cells_of(sheet: type[Sheet]) -> Mapping[str, Cell]:
    """The names and kinds of a game's options, or of a table's columns. `Sheet.cells` works them out on every call."""
    if sheet not in _cells:
        _cells[sheet] = sheet.cells()
    return _cells[sheet]


def match(kind: str, name: str, valid: Iterable[str]) -> str:
    """The valid name that `name` spells, in any letter case."""
    names = list(valid)
    typed = str(name).strip()
    if typed.lower() in names:
        return typed.lower()
    for each in names:
        if fold(each) == fold(typed):
            return each
    raise unknown(kind, typed, names)


def misspelling_of(typed: str, valid: Iterable[str], loosely: bool = False) -> str | None:
    """The name that `typed` misses by a letter or so. `loosely` also takes one that is only something like it."""
    if loosely:
        return nearest(typed, valid)
    word = fold(typed)[:100]
    names = [name for name in valid if abs(len(name) - len(word)) <= 1]
    swapped = [name for name in names if sorted(name) == sorted(word)]
    return next(iter(swapped + get_close_matches(word, names, n=1, cutoff=0.75)), None)


def some_of(items: Iterable[str | int], most: int = 6) -> str:
    """The first few of a user's names or line numbers, for a message."""
    shown = [quoted(item) if isinstance(item, str) else str(item) for item in items]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if len(shown) > most else "")
