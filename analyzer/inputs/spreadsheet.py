"""Splits CSV text into lines of cells, as people and their spreadsheets really save it, and finds the header."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from analyzer.errors import InputError

MOST_LINES = 5000
MOST_COLUMNS = 16_384
MOST_ROWS = 2**20
"""Empty ones included. These are the columns and rows that Excel has."""

_DELIMITERS = ",;\t|"


class Line(NamedTuple):
    number: int
    """Of the line of the file on which it starts."""
    cells: list[str]
    faults: Mapping[int, str] = {}
    """By column, why a workbook's cell cannot be taken at its word."""
    hidden: bool = False

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Grid(NamedTuple):
    """The lines that hold anything, round the header."""

    above: list[Line]
    header: Line
    below: list[Line]
    delimiter: str = ","


HeaderScore = Callable[[Sequence[str]], int]
"""How many of the columns that are looked for these cells name."""


def column_letters(index: int) -> str:
    """A column as a spreadsheet names it."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class Places(NamedTuple):
    """Names the parts of a CSV file, or of a workbook's sheet, in messages."""

    name: str
    in_workbook: bool = False

    @property
    def word(self) -> str:
        return "row" if self.in_workbook else "line"

    def line(self, number: int) -> str:
        return f"{self.name}, {self.word} {number}"

    def cell(self, number: int, index: int) -> str:
        letters = column_letters(index)
        return f"{self.name}, cell {letters}{number}" if self.in_workbook else f"{self.line(number)}, column {letters}"


def tidy(cell: str) -> str:
    """Without stray spaces, or the apostrophe or `="..."` that marks text for a spreadsheet."""
    text = cell.strip()
    if text.startswith("=") and (formula := re.fullmatch(r'="([^"]*)"', text)):
        return formula[1].strip()
    return text[1:] if text.startswith("'") and re.match(r"'\s*[-=+@'\d]", text) else text


def _has_open_quote(record: Sequence[str], delimiter: str) -> bool:
    """Whether a record that runs over several lines, or to the end of the file, does so by mistake."""
    try:
        trimmed = (re.sub(r'"[ \xa0]+', '"', line) for line in record)
        list(csv.reader(trimmed, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True))
    except csv.Error:
        return True
    return False


def _lines(texts: Sequence[str], delimiter: str, most: int) -> tuple[list[Line], str]:
    """The lines up to the first fault, and that fault. It counts only if this turns out to be the delimiter."""
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    lines: list[Line] = []
    start = 1
    try:
        for cells in reader:
            if len(cells) > MOST_COLUMNS:
                return lines, f"line {start} has more than the limit of {MOST_COLUMNS:,} columns"
            record = texts[start - 1 : reader.line_num]
            swallows = len(record) > 1 or (reader.line_num == len(texts) and cells and delimiter in cells[-1])
            if swallows and _has_open_quote(record, delimiter):
                return lines, f"line {start} has a quotation mark that is never closed"
            if any(cells) and any(tidied := list(map(tidy, cells))):
                lines.append(Line(start, tidied))
            if len(lines) > most:
                return lines, f"it has more than the limit of {most:,} lines"
            start = reader.line_num + 1
    except csv.Error:
        return lines, f"line {start} has a quotation mark that is never closed, or an overlong cell"
    return lines, ""


def find_header(lines: list[Line], score: HeaderScore) -> Grid | None:
    """The header is the first line that names the most columns."""
    scores = [score(line.cells) for line in lines]
    if not any(scores):
        return None
    at = scores.index(max(scores))
    return Grid(lines[:at], lines[at], lines[at + 1 :])


def read_grid(text: str, score: HeaderScore, most: int = MOST_LINES) -> Grid | None:
    """Split at whichever delimiter gives the best header. None if no line names a column."""
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
        raise InputError(f"it has more than the limit of {most:,} lines")
    texts = io.StringIO(text, newline=None).readlines()
    best, best_score, fault = None, 0, ""
    for delimiter in [each for each in _DELIMITERS if each in text] or ",":
        lines, stopped = _lines(texts, delimiter, most)
        grid = find_header(lines, score)
        if grid is not None and score(grid.header.cells) > best_score:
            best, best_score, fault = grid._replace(delimiter=delimiter), score(grid.header.cells), stopped
        elif best is None:
            fault = fault or stopped
    if fault:
        raise InputError(fault)
    return best
