"""A sheet's cells as people see them, whatever format they were saved in."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import Protocol

from analyzer.errors import InputError
from analyzer.inputs.spreadsheet import Line, column_letters
from analyzer.inputs.text import visible

MOST_COLUMNS = 200
"""Any beyond these are not read."""
_MOST_MERGES = 10_000

UNWORKED = (
    "this formula has no stored value. Open the workbook in a spreadsheet program, have it recalculate, and save it"
)
DATED = "the spreadsheet has made this a date or a time. Format the cell as text, and type its value again"


def failed(error: str) -> str:
    return f"its formula gives the error {error[:20]}"


def number_text(value: float, percent: bool = False) -> str:
    """To the 15 digits that a spreadsheet shows, so that a formula's 2.9999999999999996 is 3."""
    return f"{value * 100:z.15g}%" if percent else f"{value:z.15g}"


@dataclass
class Sheet:
    """Rows count from 1, and columns from 0."""

    most: int
    """Of the rows that hold anything."""
    hidden: set[int] = field(default_factory=set)
    _texts: dict[int, dict[int, str]] = field(default_factory=dict)
    _faults: dict[int, dict[int, str]] = field(default_factory=dict)
    _merges: list[tuple[int, int, int, int]] = field(default_factory=list)

    def put(self, row: int, column: int, text: str, fault: str = "") -> None:
        text = re.sub(r"^'(?=-?\d+$)", "", visible(text).strip())
        if not text or column >= MOST_COLUMNS:
            return
        self._texts.setdefault(row, {})[column] = text
        if fault:
            self._faults.setdefault(row, {})[column] = fault
        if len(self._texts) > self.most:
            raise InputError(f"it has more than the limit of {self.most:,} lines")

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        self._merges.append((top, left, bottom, min(right, MOST_COLUMNS - 1)))
        if len(self._merges) > _MOST_MERGES:
            raise InputError(f"it has more than the limit of {_MOST_MERGES:,} merged cells")

    def _unmerge(self) -> None:
        """A value that is merged down holds for each of those rows. One merged across belongs to no one column."""
        rows = sorted(self._texts)
        for top, left, bottom, right in self._merges:
            text, fault = self._texts.get(top, {}).get(left, ""), self._faults.get(top, {}).get(left)
            across = f"it is merged with {column_letters(left)}{top}. Unmerge them, and give each its own value"
            for row in rows[bisect_left(rows, top) : bisect_right(rows, bottom)] if text else ():
                texts, faults = self._texts[row], self._faults.setdefault(row, {})
                texts |= {left: text} | dict.fromkeys(range(left + 1, right + 1), "")
                faults |= ({left: fault} if fault else {}) | dict.fromkeys(range(left + 1, right + 1), across)

    def lines(self) -> list[Line]:
        """Each as wide as the widest."""
        self._unmerge()
        columns = range(1 + max((max(texts) for texts in self._texts.values()), default=-1))
        return [
            Line(row, [texts.get(column, "") for column in columns], self._faults.get(row, {}), row in self.hidden)
            for row, texts in sorted(self._texts.items())
        ]


class Source(Protocol):
    names: list[str]

    def fill(self, name: str, sheet: Sheet) -> None: ...
