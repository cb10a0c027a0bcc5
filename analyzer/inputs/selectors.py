"""Picks a table's rows by their values, as in `potions[vp=5]` or `potions[vp>=5,effect!=scorch]`."""

from __future__ import annotations

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from analyzer.errors import InputError, quoted
from analyzer.inputs.names import cells_of, match
from sims.core import Many, Table, Text, Whole
from sims.core.cells import Cell, fold

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CONDITION = re.compile(r"([^=!<>]+)(==|!=|<=|>=|=|<|>)(.*)", re.DOTALL)


@dataclass(frozen=True)
class Condition:
    column: str
    cell: Cell
    relation: str
    value: Any

    def holds(self, row: Mapping[str, str]) -> bool:
        """A list meets it if it has all the values named. A cell that is at fault meets none."""
        try:
            found = self.cell.read(row[self.column].strip())
        except ValueError:
            return False
        if isinstance(self.cell, Whole) and self.relation in _ORDERS:
            return found not in self.cell.words.values() and _ORDERS[self.relation](found, self.value)
        if isinstance(self.cell, Many):
            equal = set(self.value) <= set(found) if self.value else not found
        else:
            equal = fold(found) == fold(self.value) if isinstance(self.cell, Text) else found == self.value
        return equal != (self.relation == "!=")


def _condition(table: Table[Any], text: str) -> Condition:
    parts = _CONDITION.fullmatch(text.strip())
    if parts is None:
        raise InputError(f"Rows are picked as {table.name}[COLUMN=VALUE], but got {quoted(text)} in the brackets.")
    column = match(f"column of {table.name}", parts[1], cells_of(table.row))
    cell = reader = cells_of(table.row)[column]
    if parts[2] in _ORDERS:
        if not isinstance(cell, Whole):
            raise InputError(f"{quoted(text)}: {parts[2]} needs a column of numbers, but {column} is not one.")
        reader = Whole(-(10**9), 10**9)
    elif isinstance(cell, Many):
        reader = Many(cell.each, 0, cell.most)
    try:
        return Condition(column, cell, parts[2], reader.read(parts[3].strip().strip("\"'")))
    except ValueError as error:
        raise InputError(f"{quoted(text)}: {error}.") from None


def read_conditions(table: Table[Any], text: str) -> tuple[Condition, ...]:
    """`text` stood between the brackets. A comma begins a further condition only if one follows it."""
    return tuple(_condition(table, piece) for piece in re.split(r",(?=[^,=!<>]+[=!<>])", text))
