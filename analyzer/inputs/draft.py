"""Rules as text that remembers where it was written, so that a fault can be named by its place."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from analyzer.errors import InputError

_MOST_FAULTS = 200
_MOST_NOTES = 60
MOST_DIGITS = 300


class Written(NamedTuple):
    text: str
    place: str = ""
    """Such as "forests.csv, line 3, column C (vp)". Empty for what the game ships."""
    stand_in: bool = False
    """It is our guess, as shipped or moved up or down."""
    in_card_set: bool = False
    """A card set has moved it, so a further step stops at the end of the cell's range."""


DraftRow = dict[str, Written]


@dataclass(frozen=True)
class StandIns:
    """The values that are stand-ins, as text."""

    options: Mapping[str, str] = field(default_factory=dict)
    tables: Mapping[str, Mapping[str, Mapping[str, str]]] = field(default_factory=dict)
    """By table, row and column."""


@dataclass(eq=False)
class Draft:
    """Some or all of a game's options and tables. Once rules were loaded from it, it must not change."""

    options: dict[str, Written] = field(default_factory=dict)
    option_sources: dict[str, str] = field(default_factory=dict)
    tables: dict[str, list[DraftRow]] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    """The file from which a user's table came."""
    stand_ins: StandIns | None = None
    """What was a stand-in when these rules were written out, if that is known."""


def rows_of(texts: Iterable[Mapping[str, str]]) -> list[DraftRow]:
    return [{column: Written(text) for column, text in row.items()} for row in texts]


def text_of(value: Any) -> str:
    """A value from TOML or from Python, as it would be typed."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        raise InputError(f"A number has more than the limit of {MOST_DIGITS} digits.")
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(text_of, value)) + "]"
    return str(value)


class Faults:
    """Collects faults, so that all of them are listed at once, and notes on what was read all the same."""

    def __init__(self, opening: str = "The rules have") -> None:
        self._opening = opening
        self._messages: dict[str, None] = {}
        self.notes: list[str] = []

    def note(self, message: str) -> None:
        if len(self.notes) < _MOST_NOTES:
            self.notes.append(message)
        elif len(self.notes) == _MOST_NOTES:
            self.notes.append("There are more notes than these.")

    @property
    def overflowing(self) -> bool:
        """No further fault would be listed."""
        return len(self) > _MOST_FAULTS

    def add(self, place: str, message: object) -> None:
        self._messages[f"{place}: {message}" if place else str(message)] = None

    def extend(self, others: Faults) -> None:
        self._messages |= others._messages

    def __len__(self) -> int:
        return len(self._messages)

    def raise_any(self) -> None:
        lines = [line if line.endswith((".", "?")) else line + "." for line in self._messages]
        if len(lines) == 1:
            raise InputError(lines[0])
        if lines:
            more = [f"and {len(lines) - _MOST_FAULTS} more."] if len(lines) > _MOST_FAULTS else []
            raise InputError("\n  ".join([f"{self._opening} {len(lines)} faults:", *lines[:_MOST_FAULTS], *more]))
