"""Reads one of a game's tables from a designer's sheet. Every line becomes a row, or the user is told."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analyzer.errors import InputError, quoted
from analyzer.inputs.columns import QUANTITY, find_columns, header_score
from analyzer.inputs.draft import DraftRow, Faults, Written
from analyzer.inputs.names import some_of
from analyzer.inputs.spreadsheet import Grid, Line, Places, column_letters, read_grid
from analyzer.inputs.text import read_text
from sims.core import Choice, Switch, Table, Whole
from sims.core.cells import ID, Cell, Text, fold

SUMMARIES = ("total", "totals", "grand_total", "sum", "average", "mean")

_DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")
_MONEY = re.compile(r"(-?)[$€£¥]?\s*([0-9][0-9.,]*)\s*[$€£¥]?")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
"""Digits and letters as an East Asian keyboard types them."""


def plainly(text: str) -> str:
    """A value without what only a keyboard or a cell's format adds: wide letters, a currency sign, a full stop."""
    text = text.translate(_FULL_WIDTH)
    money = _MONEY.fullmatch(text)
    return money[1] + money[2] if money else re.sub(r"(?<=[^\W\d])\.$", "", text)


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


@dataclass
class _Reader:
    table: Table[Any]
    places: Places
    grid: Grid
    columns: Mapping[str, int]
    faults: Faults

    def __post_init__(self) -> None:
        self.file, self.word = self.places.name, self.places.word
        self.spoilt = False
        self.kinds = self.table.row.cells()
        self.blanks = {name: _blank_as(cell) for name, cell in self.kinds.items() if name in self.columns}
        self.values = [name for name in self.blanks if name != "id" and not isinstance(self.kinds[name], Text)]
        below = self.grid.below
        self.leaves_blanks = not below or any(
            self.blanks[name] and not line.cell(self.columns[name]) for line in below for name in self.values
        )

    def valid_in(self, line: Line) -> list[str]:
        texts = {name: line.cell(self.columns[name]) for name in self.values}
        return [name for name, text in texts.items() if text and _reads(self.kinds[name], plainly(text))]

    def is_row(self, line: Line) -> bool:
        """Whether most of a line's values are valid in their columns, as those of a title are not."""
        texts = {name: line.cell(self.columns[name]) for name in self.values}
        valid = self.valid_in(line)
        blank = [name for name, text in texts.items() if not text and (self.leaves_blanks or not self.blanks[name])]
        return "source" in valid or (bool(valid) and 2 * (len(valid) + len(blank)) > len(texts))

    def rows_above(self) -> list[Line]:
        """Sorting a whole sheet moves its header down among the rows."""
        titles = list(itertools.takewhile(lambda line: not self.is_row(line), self.grid.above))
        rows = self.grid.above[len(titles) :]
        doubtful = [line.number for line in titles if ID.fullmatch(line.cell(self.columns["id"]))]
        if doubtful:
            self.faults.note(f"{self.file}: taken for a title, and not read: {self.word} {some_of(doubtful)}.")
        if rows:
            numbers = some_of(line.number for line in rows)
            self.faults.note(f"{self.file}: above the header, but read as rows: {self.word} {numbers}.")
        return rows

    def is_no_row(self, line: Line) -> bool:
        """Whether a line only lays the sheet out: a heading, the header again, totals, or formulas copied down."""
        texts = {name: text for name, index in self.columns.items() if (text := line.cell(index))}
        labels = [name for name in texts if name == "id" or isinstance(self.kinds.get(name), Text)]
        if all(fold(text) in ("0", "false") and name not in labels for name, text in texts.items()):
            return True
        if line.cells == self.grid.header.cells:
            return True
        if not labels and line in self.grid.below[:1] and not line.faults and not self.valid_in(line):
            self.faults.note(f"{self.places.line(line.number)} was taken for part of the header, and not read.")
            return True
        if len(labels) != 1:
            return False
        others = texts.keys() - set(labels)
        if fold(texts[labels[0]]).rstrip(":") in SUMMARIES:
            kind = "totals" if all(isinstance(self.kinds.get(name), Whole | None) for name in others) else ""
        else:
            merged = line.faults and self.columns[labels[0]] not in line.faults
            kind = "a heading" if not others and (merged or not _reads(self.kinds["id"], texts.get("id", ""))) else ""
        if kind:
            self.faults.note(f"{self.places.line(line.number)} was taken for {kind}, and not read.")
        return bool(kind)

    def check_shape(self, line: Line) -> None:
        for index in line.faults.keys() & self.columns.values():
            self.faults.add(self.places.cell(line.number, index), line.faults[index])
            self.spoilt = True
        for index, cell in enumerate(line.cells):
            if cell and index >= len(self.grid.header.cells):
                self.faults.add(
                    self.places.cell(line.number, index),
                    f"{quoted(cell)} stands under no heading. Head the column notes, or quote a cell that has a comma",
                )
            elif "\n" in cell and not self.places.in_workbook:
                inner = (Line(0, [*map(str.strip, text.split(self.grid.delimiter))]) for text in cell.split("\n")[1:])
                if any(map(self.is_row, inner)):
                    self.faults.note(
                        f"{self.places.line(line.number)}: what looks like a further row stands inside quotation "
                        "marks, so it was read as part of this one."
                    )

    def text(self, line: Line, name: str) -> str:
        """A cell past the end of a short line is no blank: a comma may be missing before it."""
        if self.columns[name] >= len(line.cells):
            return ""
        text = line.cells[self.columns[name]]
        if name not in self.values:
            return text
        return self.blanks[name] if text in ("", *_DASHES) else plainly(text)

    def row(self, line: Line) -> DraftRow:
        return {
            name: Written(self.text(line, name), f"{self.places.cell(line.number, index)} ({name})")
            for name, index in self.columns.items()
        }

    def note_unseen(self, lines: Sequence[Line]) -> None:
        header = self.grid.header.cells
        loose = [at for at, name in enumerate(header) if not name and any(line.cell(at) for line in lines)]
        if loose:
            letters = ", ".join(map(column_letters, loose[:6]))
            self.faults.note(f"{self.file}: what stands under no heading was not read: column {letters}.")
        if hidden := [line.number for line in lines if line.hidden]:
            self.faults.note(f"{self.file}: hidden or filtered out, but read all the same: row {some_of(hidden)}.")

    def rows(self) -> Iterator[DraftRow]:
        lines = [line for line in self.rows_above() + self.grid.below if not self.is_no_row(line)]
        self.note_unseen(lines)
        for line in lines:
            self.check_shape(line)
            filled = [name for name, index in self.columns.items() if line.cell(index)]
            if filled == ["id"] and any(self.blanks.values()):
                self.faults.note(f"{self.places.line(line.number)} has only an id, and was read as a row of zeros.")
            yield {"source": Written("")} | self.row(line)

    def copied(self, rows: list[DraftRow]) -> list[DraftRow]:
        """Each row as often as its count says. The copies of `bat` are `bat_2`, `bat_3` and so on."""
        taken, found, added = {row["id"].text.lower() for row in rows}, [], []
        for row in rows:
            count = row.pop(QUANTITY)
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
    return read_grid(text, header_score(table.row.cells()))


def read_rows(grid: Grid | None, table: Table[Any], places: Places, faults: Faults) -> list[DraftRow] | None:
    """The rows, as text; None if the sheet's shape is at fault. An empty or absent source reads as ""."""
    wanted = list(table.row.cells())
    if grid is None:
        faults.add(places.name, f"no {places.word} names its columns; expected {', '.join(wanted)}")
        return None
    columns = find_columns(grid.header, wanted, places, faults)
    if columns is None:
        return None
    reader = _Reader(table, places, grid, columns, faults)
    rows = list(reader.rows())
    if reader.spoilt:
        return None
    return reader.copied(rows) if QUANTITY in columns else rows


def read_table(path: Path, table: Table[Any], faults: Faults) -> list[DraftRow] | None:
    """The rows of a CSV file."""
    try:
        decoded = read_text(path)
        grid = find_table(decoded.text, table)
    except InputError as error:
        faults.add(path.name, error)
        return None
    for note in decoded.notes(path.name):
        faults.note(note)
    return read_rows(grid, table, Places(path.name), faults)
