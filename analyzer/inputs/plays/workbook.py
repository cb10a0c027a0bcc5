"""Reads the sheets of an xlsx workbook as lines of text. No formula is worked out: its stored value is read."""

from __future__ import annotations

import io
import warnings
import zipfile
from contextlib import closing
from typing import Any

from analyzer.errors import InputError
from analyzer.inputs.spreadsheet import MOST_ROWS, Line, tidy
from analyzer.inputs.text import MEGABYTE

_MOST_UNPACKED = 20 * MEGABYTE
_MOST_COLUMNS = 200


def _lines(sheet: Any, most: int) -> list[Line]:
    sheet.reset_dimensions()  # The size that a file claims is often wrong.
    lines = []
    rows = sheet.iter_rows(max_row=MOST_ROWS, max_col=_MOST_COLUMNS, values_only=True)
    for number, row in enumerate(rows, start=1):
        if row.count(None) < len(row):
            cells = ["" if value is None else tidy(str(value)) for value in row]
            if any(cells):
                lines.append(Line(number, cells))
        if len(lines) > most:
            raise InputError(f"it has more than the limit of {most:,} lines")
    return lines


def read_sheets(data: bytes, most_lines: int) -> dict[str, list[Line]]:
    """The lines of each sheet, by its name."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
                raise InputError(f"unpacked, it is larger than the limit of {_MOST_UNPACKED // MEGABYTE} MB")
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
        ):
            return {sheet.title: _lines(sheet, most_lines) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception:  # A damaged workbook raises errors of many kinds, whose messages may quote a cell.
        raise InputError("it is not a workbook that can be read; save it as xlsx with no password, or as CSV") from None
