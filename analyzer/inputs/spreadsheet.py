"""Reads a table from a CSV file as people and their spreadsheets really save it."""

from __future__ import annotations

import codecs
import csv
import io
import re
import stat
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analyzer.errors import InputError, nearest, quoted, unknown
from analyzer.inputs.draft import DraftRow, Faults, Written
from sims.core import Table
from sims.core.cells import fold

MOST_BYTES = 2**20
MOST_LINES = 5000
NOTES = re.compile(r"(my_|designer_)?(note|comment|remark)s?(_.*|\d+)?|#.*")
"""Headers of columns that are the user's own."""

_SUMMARIES = ("total", "totals", "grand_total", "sum", "average", "mean")
_DELIMITERS = ",;\t|"
_MARKS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_INVISIBLE = dict.fromkeys(map(ord, "\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}\N{WORD JOINER}\x1a"))

Line = tuple[int, list[str]]
"""The number of the line on which a record starts, and its cells."""


def read_text(path: Path) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError("it is not a file")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"it is larger than the limit of {MOST_BYTES // 2**20} MB")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("it is a workbook under another name; save it as CSV")
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)] or ["utf-8", "cp1252"]
    if b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings:
        try:
            text = data.decode(encoding).rstrip("\0")
        except UnicodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV UTF-8")


def _tidy(cell: str) -> str:
    """Without stray spaces, or the apostrophe or `="..."` that marks text for a spreadsheet."""
    text = cell.strip()
    if formula := re.fullmatch(r'="([^"]*)"', text):
        return formula[1].strip()
    return text[1:] if re.match(r"'\s*[-=+@'\d]", text) else text


def _lines(text: str, delimiter: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    lines, start = [], 1
    try:
        for cells in reader:
            if any(tidy := list(map(_tidy, cells))):
                lines.append((start, tidy))
            start = reader.line_num + 1
            if len(lines) > MOST_LINES:
                raise InputError(f"it has more than the limit of {MOST_LINES:,} lines")
    except csv.Error:
        raise InputError(f"line {start} has a quotation mark that is never closed, or an overlong cell") from None
    return lines


def _from_header(text: str, columns: Sequence[str]) -> list[Line]:
    """The lines from the header on. The header is the first line, under any delimiter, that names the most columns."""
    best: tuple[int, list[Line]] = (0, [])
    for delimiter in _DELIMITERS:
        lines = _lines(text, delimiter)
        for at, (_, cells) in enumerate(lines):
            named = len(set(map(fold, cells)).intersection(columns))
            if named > best[0]:
                best = named, lines[at:]
    if not best[0]:
        raise InputError(f"no line names its columns; expected {', '.join(columns)}")
    return best[1]


def _letters(index: int) -> str:
    """A column as a spreadsheet names it."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _columns(header: Line, wanted: Sequence[str], file: str, faults: Faults) -> dict[str, int] | None:
    number, cells = header
    found: dict[str, int] = {}
    misspelt, before = set(), len(faults)
    for index, cell in enumerate(cells):
        name, place = fold(cell), f"{file}, line {number}, column {_letters(index)}"
        if name in found:
            faults.add(place, f"the column {name} is already column {_letters(found[name])}")
        elif name in wanted:
            found[name] = index
        elif name and not NOTES.fullmatch(name):
            misspelt.add(nearest(cell, wanted))
            faults.add(place, f"{unknown('column', cell, wanted)} A column of your own is headed notes")
    for name in wanted:
        if name not in found and name not in misspelt and name != "source":
            faults.add(f"{file}, line {number}", f"the column {name} is missing")
    return found if len(faults) == before else None


def read_table(path: Path, table: Table[Any], faults: Faults) -> list[DraftRow] | None:
    """The rows, as text; None if the file's shape is at fault. An empty or absent source reads as ""."""
    wanted = list(table.row.cells())
    try:
        header, *lines = _from_header(read_text(path), wanted)
    except InputError as error:
        faults.add(path.name, error)
        return None
    columns = _columns(header, wanted, path.name, faults)
    if columns is None:
        return None
    rows = []
    for number, cells in lines:
        place = f"{path.name}, line {number}"
        for index, cell in enumerate(cells):
            if cell and not (index < len(header[1]) and header[1][index]):
                message = (
                    f"{quoted(cell)} stands under no heading. Head the column notes, or quote a cell that has a comma"
                )
                faults.add(f"{place}, column {_letters(index)}", message)
            elif "\n" in cell and re.search(r"\n.*[,;\t|].*[,;\t|]", cell) and index in columns.values():
                faults.add(f"{place}, column {_letters(index)}", "a quotation mark here is never closed")
        cells += [""] * (len(header[1]) - len(cells))
        row = {
            name: Written(cells[index], f"{place}, column {_letters(index)} ({name})")
            for name, index in columns.items()
        }
        if fold(row["id"].text).rstrip(":") in _SUMMARIES:
            faults.add(row["id"].place, "this looks like a row of totals. Delete it, or give it another id")
        elif any(cell.text for cell in row.values()):
            rows.append({"source": Written("")} | row)
    return rows
