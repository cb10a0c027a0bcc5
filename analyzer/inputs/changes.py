"""`KEY=VALUE` changes to an option (`rounds=13`), a cell (`characters.grub.hp=5`), a column (`forests.all.vp+=1`) or
part of one (`potions[vp=5].herb+=1`).
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analyzer.errors import InputError, quoted
from analyzer.inputs.draft import DraftRow, Written, text_of
from analyzer.inputs.names import cells_of, match
from analyzer.inputs.selectors import Condition, read_conditions
from sims.core import Game, Many, Whole
from sims.core.cells import Cell

Changes = str | Iterable[str] | Mapping[str, Any] | None
"""One `KEY=VALUE`, several, or a mapping of keys to values."""

ALL_ROWS = "all"

_KEY = re.compile(r"(?:\[[^\[\]]*+\]|[^=])*+")
_SELECTING = re.compile(r"([^\[\].]*?)\s*\.?(\[.*\])\s*\.([^.]*)", re.DOTALL)


@dataclass(frozen=True)
class Change:
    table: str
    """Empty for an option."""
    row: str
    """An id, `all`, or conditions in their brackets."""
    column: str
    sign: str
    """`+` or `-` for a relative change."""
    value: str
    typed: str
    of_card_set: bool = False
    """It moves stand-ins only, keeps them in range, and passes over a row that is not there."""
    conditions: tuple[Condition, ...] = ()

    def picked(self, rows: Sequence[Mapping[str, str]]) -> list[bool]:
        """Whether it reaches each of its table's rows, which are text by column. It must reach one."""
        if self.conditions:
            picked = [all(condition.holds(row) for condition in self.conditions) for row in rows]
            if not any(picked) and not self.of_card_set:
                raise InputError(f"No row of {self.table} has {quoted(self.row[1:-1])}.")
            return picked
        ids, wanted = [row["id"].strip().lower() for row in rows], self.row.lower()
        if wanted != ALL_ROWS and not self.of_card_set:
            wanted = match(f"row of {self.table}", self.row, [*ids, ALL_ROWS])
        return [wanted in (row_id, ALL_ROWS) for row_id in ids]

    @property
    def names_one_row(self) -> bool:
        return self.row.lower() != ALL_ROWS and not self.conditions

    def applied_to(self, before: Written, cell: Cell) -> Written:
        if self.of_card_set and not before.stand_in:
            return before
        if not self.sign:
            return Written(self.value, self.typed, self.of_card_set, self.of_card_set)
        number = cell.each if isinstance(cell, Many) else cell
        if not isinstance(number, Whole):
            raise InputError(f"{self.typed}: {self.sign}= needs a number to change, but {self.column} is not one.")
        try:
            step = Whole(-(10**9), 10**9).read(self.value) * (-1 if self.sign == "-" else 1)
        except ValueError:
            raise InputError(f"{self.typed}: expected a whole number, but got {quoted(self.value)}.") from None
        try:
            value = cell.read(before.text.strip())
        except ValueError:
            return before  # Validation names this fault at its own place.
        numbers = value if isinstance(cell, Many) else (value,)
        if self.names_one_row and set(numbers) <= set(number.words.values()) and not self.of_card_set:
            raise InputError(f"{self.typed}: {self.sign}= needs a number to change, but this is {quoted(before.text)}.")
        in_card_set = self.of_card_set or before.in_card_set

        def moved(each: int) -> str:
            if each in number.words.values():
                return number.write(each)
            return str(min(max(each + step, number.low), number.high) if in_card_set else each + step)

        return Written(" ".join(map(moved, numbers)), self.typed, before.stand_in, in_card_set)

    def apply_to_rows(self, game: Game, rows: list[DraftRow]) -> None:
        cell = cells_of(game.table(self.table).row)[self.column]
        texts = [{name: written.text for name, written in row.items()} for row in rows]
        for row, picked in zip(rows, self.picked(texts), strict=True):
            if picked:
                row[self.column] = self.applied_to(row[self.column], cell)


def listed(changes: Changes) -> list[str]:
    if changes is None:
        return []
    if isinstance(changes, Mapping):
        return [f"{key}={text_of(value)}" for key, value in changes.items()]
    return [changes] if isinstance(changes, str) else list(map(str, changes))


def split_change(text: str) -> tuple[str, str, str]:
    """Like `text.partition("=")`, but an `=` in square brackets belongs to the key."""
    key = _KEY.match(text)
    end = key.end() if key else 0
    return text[:end], text[end : end + 1], text[end + 1 :]


def parse_change(game: Game, text: str) -> Change:
    left, equals, value = (part.strip() for part in split_change(text))
    if not left or not equals:
        raise InputError(f"A change is written KEY=VALUE, but got {quoted(text)}.")
    sign = left[-1] if left[-1] in "+-" else ""
    whole_key, typed = left.removesuffix(sign).strip(), quoted(text.strip())
    selecting = _SELECTING.fullmatch(whole_key) if len(whole_key) < 1000 else None
    if selecting is None and ("[" in whole_key or "]" in whole_key):
        raise InputError(f"{typed}: rows are picked by a column as in TABLE[COLUMN=VALUE].COLUMN=VALUE.")
    key = list(selecting.groups()) if selecting else whole_key.split(".")
    if len(key) == 1:
        if key[0].lower() in ("players", "bot") and key[0].lower() not in cells_of(game.options):
            raise InputError(f"{typed}: {key[0]} is not a rule option. Use --{key[0].lower()}.")
        return Change("", "", match(f"option of {game.name}", key[0], cells_of(game.options)), sign, value, typed)
    table = game.table(match(f"table of {game.name}", key[0], (table.name for table in game.tables)))
    if len(key) != 3:
        raise InputError(f"{typed}: a cell is named TABLE.ROW.COLUMN, and a whole column TABLE.all.COLUMN.")
    column = match(f"column of {table.name}", key[2], (name for name in cells_of(table.row) if name != "id"))
    conditions = read_conditions(table, key[1][1:-1]) if selecting else ()
    return Change(table.name, key[1].strip(), column, sign, value, typed, conditions=conditions)
