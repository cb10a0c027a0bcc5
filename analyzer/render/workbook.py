"""Writes xlsx workbooks. Users' text stays text in them: never a formula, a number or a date."""

from __future__ import annotations

import io
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from analyzer.errors import InputError
from analyzer.inputs.spreadsheet import MOST_ROWS
from analyzer.render import numbers
from analyzer.render.view import Listing, Section, Story, Style, View

ANSWER = "answer"
AS_TEXT = "@"
_WIDEST = 60
BOLD, TITLE = Font("Calibri", 11, bold=True), Font("Calibri", 14, bold=True)


def new_workbook() -> Workbook:
    book = Workbook()
    book.remove(book.worksheets[0])
    return book


def bytes_of(book: Workbook) -> bytes:
    for sheet in book.worksheets:  # In print, no table is cut down its middle.
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def put(sheet: Worksheet, row: int, column: int, value: Any) -> Any:
    """Writes a cell, and returns it."""
    cell: Any = sheet.cell(row, column)
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False)
    elif isinstance(value, int) and abs(value) >= 10**15:
        value = str(value)  # A spreadsheet would round it.
    if isinstance(value, str):
        cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value).encode(errors="replace").decode() or None
        cell.data_type = "s"
        if value.lstrip().startswith(tuple("=+-@")):
            cell.quotePrefix = True  # It stays text when the cell is edited.
    elif value is not None and math.isfinite(value):
        cell.value = value
    return cell


def put_header(sheet: Worksheet, row: int, headers: Iterable[str]) -> None:
    for column, header in enumerate(headers, start=1):
        cell = put(sheet, row, column, header)
        cell.font, cell.fill = BOLD, PatternFill("solid", fgColor="DDE5F0")


def fit_columns(sheet: Worksheet, lines: Iterable[Sequence[Any]]) -> None:
    widths: dict[int, int] = {}
    for line in lines:
        for column, value in enumerate(line, start=1):
            widths[column] = max(widths.get(column, 0), 8 if isinstance(value, float) else len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 4, _WIDEST)


def add_table(book: Workbook, name: str, headers: Sequence[str], lines: Sequence[Sequence[Any]]) -> Worksheet:
    """A sheet whose header, in row 1, stays in view and can sort and filter."""
    if len(lines) >= MOST_ROWS:
        raise InputError(f"A sheet has no room for {len(lines):,} rows. Use --format csv.")
    sheet: Worksheet = book.create_sheet(name)
    put_header(sheet, 1, headers)
    for row, line in enumerate(lines, start=2):
        for column, value in enumerate(line, start=1):
            put(sheet, row, column, value)
    fit_columns(sheet, [headers, *lines[:1000]])
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(headers))}{len(lines) + 1}"
    return sheet


def put_paragraph(sheet: Worksheet, row: int, text: str, columns: range, letters: int) -> None:
    """Across these columns, which have room for so many letters."""
    put(sheet, row, columns[0], text).alignment = Alignment(wrap_text=True)
    if len(columns) > 1:
        sheet.merge_cells(start_row=row, start_column=columns[0], end_row=row, end_column=columns[-1])
    sheet.row_dimensions[row].height = 15 * (1 + len(text) // letters)


def _figures(section: Section) -> tuple[list[str], list[str], list[list[Any]]]:
    """The headers, the number formats and the lines. Each figure has the ends of its interval beside it."""
    headers, formats, lines = [section.heading], ["General"], [list[Any]([label]) for label in section.labels]
    for column in (column for column in section.columns if any(column.rows)):
        digits = numbers.digits_for(column.rows, column.style)
        number = f"0.{'0' * digits}".rstrip(".") + ("%" if numbers.factor_of(column.style) == 100 else "")
        signed = column.style in (Style.POINTS, Style.SIGNED)
        judged = any(row and row.verdict for row in column.rows)
        headers += [column.header, "95% from", "to", *(["Verdict"] if judged else [])]
        formats += [f"+{number};-{number};{number}" if signed else number] * 3 + (["General"] if judged else [])
        for line, row in zip(lines, column.rows, strict=True):
            line += ([row.estimate, row.low, row.high, row.verdict] if row else [None] * 4)[: 4 if judged else 3]
    return headers, formats, lines


def _put_view(sheet: Worksheet, view: View, findings: Sequence[str]) -> None:
    put(sheet, 1, 1, view.title).font = TITLE
    put(sheet, 2, 1, view.details)
    for row, finding in enumerate(findings, start=4):
        put_paragraph(sheet, row, finding, range(1, 9), letters=90)
    row, laid_out = len(findings) + 3, list[Sequence[Any]]([["-" * 8] * 8])
    for table in view.tables:
        row += 2
        if isinstance(table, Story):
            for row, (heading, text) in enumerate(table.lines, start=row):  # noqa: B020
                put(sheet, row, 1, text).font = Font("Calibri", 11, bold=heading)
            continue
        if table.title:
            put(sheet, row, 1, table.title).font = BOLD
            row += 1
        headers, formats, lines = (table.headers, [], table.lines) if isinstance(table, Listing) else _figures(table)
        put_header(sheet, row, headers)
        for column in (column for column, format in enumerate(formats, start=1) if format != "General"):
            sheet.cell(row, column).alignment = Alignment(horizontal="right")
        for line in lines:
            row += 1
            for column, value in enumerate(line):
                put(sheet, row, column + 1, value).number_format = formats[column] if formats else "General"
        laid_out += [headers, *lines]
    fit_columns(sheet, laid_out)


def as_workbook(
    view: View, findings: Sequence[str], tables: Mapping[str, tuple[Sequence[str], Sequence[Sequence[Any]]]]
) -> bytes:
    """The sheet `answer` is for people. `tables` has the headers and lines of each further sheet."""
    book = new_workbook()
    _put_view(book.create_sheet(ANSWER), view, findings)
    for name, (headers, lines) in tables.items():
        add_table(book, name, headers, lines)
    return bytes_of(book)
