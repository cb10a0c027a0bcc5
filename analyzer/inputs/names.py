"""Finds what a typed name stands for."""

from __future__ import annotations

from collections.abc import Iterable

from analyzer.errors import unknown
from sims.core.cells import fold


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
