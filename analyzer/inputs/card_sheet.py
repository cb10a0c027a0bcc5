"""Reads one of a game's tables from a designer's sheet. Every line becomes a row, or the user is told."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analyzer.errors import InputError, quoted, unknown
from analyzer.inputs.draft import DraftRow, Faults, Written
from analyzer.inputs.names import misspelling_of, some_of
from analyzer.inputs.spreadsheet import Grid, Line, column_letters, read_grid
from analyzer.inputs.text import read_text
from sims.core import Choice, Switch, Table, Whole
from sims.core.cells import ID, Cell, Text, fold

NOTES = re.compile(r"(my_|designer_)?(note|comment|remark)s?(_.*|\d+)?|#.*")
"""Headers of columns that are passed over without a word."""
QUANTITIES = ("count", "qty", "quantity", "copies")
SUMMARIES = ("total", "totals", "grand_total", "sum", "average", "mean")

_QUANTITY = "number of copies"
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
"""Digits and letters as an East Asian keyboard types them."""


def _reads(cell: Cell, text: str) -> bool:
    try:
        cell.read(text)
    except ValueError:
        return False
    return True


def _blank_as(cell: Cell) -> str:
    """What an empty cell stands for: zero, off or none. Nothing, if it has no such value or could mean another."""
    if isinstance(cell, Whole | Choice | Switch):
        meanings = [text for text in ("0", "none") if _reads(cell, text)]
        others = cell.words.values() if isinstance(cell, Whole) else ()
        if len({*map(cell.read, meanings), *others}) == 1 and meanings:
            return meanings[0]
    return ""


def _columns(header: Line, wanted: Sequence[str], file: str, faults: Faults) -> dict[str, int] | None:
    """Where each of the table's columns stands, and the number of copies if the sheet gives one."""
    # A table that counts copies itself takes the sheet's count in that column.
    counted = next((name for name in wanted if name in QUANTITIES), _QUANTITY)
    found: dict[str, int] = {}
    others, before = {}, len(faults)
    for index, cell in enumerate(header.cells):
        name, place = fold(cell), f"{file}, line {header.number}, column {column_letters(index)}"
        name = counted if name.rstrip(".") in QUANTITIES and name not in wanted else name
        if name in found:
            faults.add(place, f"the column {name} is already column {column_letters(found[name])}")
        elif name in (*wanted, _QUANTITY):
            found[name] = index
        elif name and not NOTES.fullmatch(name):
            others[place] = cell
    missing = [name for name in wanted if name not in found and name != "source"]
    optional = [name for name in ("source", *QUANTITIES) if name not in found]
    for place, cell in others.items():
        if meant := misspelling_of(cell, missing, loosely=True) or misspelling_of(cell, optional):
            missing = [name for name in missing if name != meant]
            error = unknown("column", cell, wanted if meant in wanted else QUANTITIES)
            faults.add(place, f"{error} To keep a column of your own, begin its name with #")
    for name in missing:
        faults.add(f"{file}, line {header.number}", f"the column {name} is missing")
    if len(faults) > before:
        return None
    if others:
        faults.note(f"{file}: these columns are not the game's, and were not read: {some_of(others.values())}.")
    return found


@dataclass
class _Reader:
    table: Table[Any]
    file: str
    grid: Grid
    columns: Mapping[str, int]
    faults: Faults

    def __post_init__(self) -> None:
        self.kinds = self.table.row.cells()
        self.blanks = {name: _blank_as(cell) for name, cell in self.kinds.items() if name in self.columns}
        self.values = [name for name in self.blanks if name != "id" and not isinstance(self.kinds[name], Text)]
        below = self.grid.below
        self.leaves_blanks = not below or any(
            self.blanks[name] and not line.cell(self.columns[name]) for line in below for name in self.values
        )

    def is_row(self, line: Line) -> bool:
        """Whether most of a line's values are valid in their columns, as those of a title are not."""
        texts = {name: line.cell(self.columns[name]) for name in self.values}
        valid = [name for name, text in texts.items() if text and _reads(self.kinds[name], text)]
        blank = [name for name, text in texts.items() if not text and (self.leaves_blanks or not self.blanks[name])]
        return "source" in valid or (bool(valid) and 2 * (len(valid) + len(blank)) > len(texts))

    def rows_above(self) -> list[Line]:
        """Sorting a whole sheet moves its header down among the rows."""
        titles = list(itertools.takewhile(lambda line: not self.is_row(line), self.grid.above))
        rows = self.grid.above[len(titles) :]
        doubtful = [line.number for line in titles if ID.fullmatch(line.cell(self.columns["id"]))]
        if doubtful:
            self.faults.note(f"{self.file}: taken for a title, and not read: line {some_of(doubtful)}.")
        if rows:
            numbers = some_of(line.number for line in rows)
            self.faults.note(f"{self.file}: above the header, but read as rows: line {numbers}.")
        return rows

    def check_shape(self, line: Line) -> None:
        for index, cell in enumerate(line.cells):
            if cell and not self.grid.header.cell(index):
                self.faults.add(
                    f"{self.file}, line {line.number}, column {column_letters(index)}",
                    f"{quoted(cell)} stands under no heading. Head the column notes, or quote a cell that has a comma",
                )
            elif "\n" in cell:
                inner = (Line(0, [*map(str.strip, text.split(self.grid.delimiter))]) for text in cell.split("\n")[1:])
                if any(map(self.is_row, inner)):
                    self.faults.note(
                        f"{self.file}, line {line.number}: what looks like a further row stands inside quotation "
                        "marks, so it was read as part of this one."
                    )

    def text(self, line: Line, name: str) -> str:
        """A cell past the end of a short line is no blank: a comma may be missing before it."""
        if self.columns[name] >= len(line.cells):
            return ""
        text = line.cells[self.columns[name]] or self.blanks.get(name, "")
        return text.translate(_FULL_WIDTH) if name in self.values else text

    def row(self, line: Line) -> DraftRow:
        place = f"{self.file}, line {line.number}, column"
        return {
            name: Written(self.text(line, name), f"{place} {column_letters(index)} ({name})")
            for name, index in self.columns.items()
        }

    def rows(self) -> Iterator[DraftRow]:
        for line in self.rows_above() + self.grid.below:
            self.check_shape(line)
            filled = [name for name, index in self.columns.items() if line.cell(index)]
            row = {"source": Written("")} | self.row(line)
            if fold(row["id"].text).rstrip(":") in SUMMARIES:
                self.faults.add(row["id"].place, "this looks like a row of totals. Delete it, or give it another id")
            elif filled:
                if filled == ["id"] and any(self.blanks.values()):
                    self.faults.note(f"{self.file}, line {line.number} has only an id, and was read as a row of zeros.")
                yield row

    def copied(self, rows: list[DraftRow]) -> list[DraftRow]:
        """Each row as often as its count says. The copies of `bat` are `bat_2`, `bat_3` and so on."""
        taken, found, added = {row["id"].text.lower() for row in rows}, [], []
        for row in rows:
            count = row.pop(_QUANTITY)
            try:
                copies = Whole(0, self.table.most).read(count.text)
            except ValueError as error:
                self.faults.add(count.place, error)
                copies = 1
            if copies:
                found.append(row)
            names = (f"{row['id'].text.lower()[:34]}_{number}" for number in itertools.count(2))
            for name in itertools.islice((name for name in names if name not in taken), max(0, copies - 1)):
                taken.add(name)
                added.append(row | {"id": row["id"]._replace(text=name)})
            if len(added) > self.table.most:
                self.faults.add(self.file, f"its copies come to more than the limit of {self.table.most} rows")
                return found[: self.table.most]
        if added:
            self.faults.note(f"{self.file}: further copies have the ids {some_of(row['id'].text for row in added)}.")
        return found + added


def find_table(text: str, table: Table[Any]) -> Grid | None:
    wanted = set(table.row.cells())
    return read_grid(text, lambda cells: len(wanted.intersection(map(fold, set(cells)))))


def read_table(path: Path, table: Table[Any], faults: Faults) -> list[DraftRow] | None:
    """The rows, as text; None if the file's shape is at fault. An empty or absent source reads as ""."""
    wanted = list(table.row.cells())
    try:
        decoded = read_text(path)
        grid = find_table(decoded.text, table)
        if grid is None:
            raise InputError(f"no line names its columns; expected {', '.join(wanted)}")
    except InputError as error:
        faults.add(path.name, error)
        return None
    for note in decoded.notes(path.name):
        faults.note(note)
    columns = _columns(grid.header, wanted, path.name, faults)
    if columns is None:
        return None
    reader = _Reader(table, path.name, grid, columns, faults)
    rows = list(reader.rows())
    return reader.copied(rows) if _QUANTITY in columns else rows
