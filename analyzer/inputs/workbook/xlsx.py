"""The format of Excel, and of a download from Google Sheets."""

from __future__ import annotations

import io
import re
from typing import Any
from zipfile import ZipFile

import openpyxl
from defusedxml.ElementTree import iterparse
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from analyzer.inputs.spreadsheet import MOST_ROWS
from analyzer.inputs.workbook.sheet import DATED, MOST_COLUMNS, UNWORKED, Sheet, failed, number_text

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def _put(cell: Any, sheet: Sheet) -> None:
    value, place = cell.value, (cell.row, cell.column - 1)
    if cell.data_type == "e":
        sheet.put(*place, str(value), failed(str(value)))
    elif isinstance(value, str | bool):
        sheet.put(*place, unescape(str(value)))
    elif isinstance(value, int | float):
        sheet.put(*place, number_text(value, percent=(cell.number_format or "").endswith("%")))
    else:
        sheet.put(*place, str(value), DATED)


class Xlsx:
    def __init__(self, data: bytes, archive: ZipFile) -> None:
        self._book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        self.names = [sheet.title for sheet in self._book.worksheets]
        # A program that cannot work formulas out stores nothing for them, or 0, and asks for this.
        asks = (archive.read(name) for name in archive.namelist() if name.endswith("/workbook.xml"))
        self._unworked = ("", "0") if re.search(rb'fullCalcOnLoad="(1|true)"', b"".join(asks)) else ("",)

    def fill(self, name: str, sheet: Sheet) -> None:
        source = self._book[name]
        source.reset_dimensions()  # The size that a file claims is often wrong.
        for row in source.iter_rows(max_row=MOST_ROWS):
            for cell in row[:MOST_COLUMNS]:
                if cell.value is not None:
                    _put(cell, sheet)
        with source._get_source() as part:
            self._add_layout(part, sheet)

    def _add_layout(self, part: Any, sheet: Sheet) -> None:
        """What openpyxl passes over when it reads only values: hidden rows, merged cells and bare formulas."""
        for _, element in iterparse(part):
            tag = element.tag.removeprefix(_MAIN)
            if tag == "c" and element.find(f"{_MAIN}f") is not None:
                if element.get("t") not in ("str", "inlineStr") and element.findtext(f"{_MAIN}v", "") in self._unworked:
                    row, column = coordinate_to_tuple(element.get("r"))
                    sheet.put(row, column - 1, "=", UNWORKED)
            elif tag == "row":
                if element.get("hidden") in ("1", "true"):
                    sheet.hidden.add(int(element.get("r", 0)))
                element.clear()
            elif tag == "mergeCell" and ":" in element.get("ref"):
                (top, left), (bottom, right) = map(coordinate_to_tuple, element.get("ref").split(":"))
                sheet.merge(top, left - 1, bottom, right - 1)
