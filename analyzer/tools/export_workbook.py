"""The workbook that `export` writes: a sheet for each table and one for the options, with help for whoever edits it."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from openpyxl.comments import Comment
from openpyxl.styles import Alignment
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from analyzer.experiment.context import Experiment
from analyzer.inputs import rules_workbook as layout
from analyzer.inputs.bots import shipped_bots
from analyzer.inputs.draft import StandIns
from analyzer.inputs.folder import FORMAT
from analyzer.inputs.shipped import shipped
from analyzer.render import workbook
from sims.core import Choice, Ref, Row, Switch, Table, Whole
from sims.core.cells import Cell

_LISTS = "_lists"
_PIECE = 30_000
"""A cell holds 32,767 characters."""
_ADVICE = (
    "Change any value, and add or remove rows. Then save, and give this file to --rules or --against.",
    "Formulas are read by their values. You may add sheets and columns of your own: call one notes, or begin a "
    "sheet's name with _ and a column's with #.",
    "A source of stand-in marks our guess. A value that you change is yours. If you have checked a row against the "
    "real game, set its source to user.",
)


def _explained(cell: Cell) -> str:
    return f"{cell.about.rstrip('.')}. Takes {cell.expected}.".removeprefix(". ")


def _takes_numbers(cell: Cell) -> bool:
    """Other cells are formatted as text, or a spreadsheet would turn `2:1` into a time and `mar1` into a date."""
    return isinstance(cell, Whole | Switch | Choice)


def _value(cell: Cell, text: str) -> str | int:
    return int(text) if _takes_numbers(cell) and re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text) else text


class _Writer:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.game, self.rules = experiment, experiment.game, experiment.rules
        self.book, self.names = workbook.new_workbook(), layout.sheet_names(experiment.game)
        self.lists: list[Sequence[str | int]] = []

    def listed(self, values: Sequence[str | int]) -> str:
        """A reference to a drop-down list. One written out in its rule could hold only 255 characters."""
        if values not in self.lists:
            self.lists.append(values)
        letter = get_column_letter(self.lists.index(values) + 1)
        return f"{quote_sheetname(_LISTS)}!${letter}$1:${letter}${len(values)}"

    def guide(self, sheet: Worksheet, cells: str, cell: Cell) -> None:
        """Gives a range of cells the drop-down list, or the limits, of their kind."""
        if isinstance(cell, Switch | Choice):
            words = cell.choices if isinstance(cell, Choice) else ("on", "off")
            rule = DataValidation("list", self.listed([_value(cell, word) for word in words]))
        elif isinstance(cell, Ref):
            ids = f"$A$2:$A${self.game.table(cell.table).most + 1}"
            rule = DataValidation("list", f"{quote_sheetname(self.names[f'{cell.table}.csv'])}!{ids}")
        elif isinstance(cell, Whole) and not cell.words:
            rule = DataValidation("whole", str(cell.low), str(cell.high), operator="between")
        else:
            return
        rule.allow_blank, rule.showErrorMessage = True, not (isinstance(cell, Ref) and cell.optional)
        rule.error = f"This takes {cell.expected}."[:250]
        rule.add(cells)
        sheet.add_data_validation(rule)

    def add_about(self) -> None:
        sheet = self.book.create_sheet(self.names[layout.ABOUT])
        workbook.put(sheet, 1, 1, f"The rules of {self.game.title}").font = workbook.TITLE
        for row, text in enumerate(_ADVICE, start=2):
            workbook.put_paragraph(sheet, row, text, range(1, 4), letters=120)
        row = len(_ADVICE) + 3
        workbook.put_header(sheet, row, ["Sheet", "Column", "Meaning"])
        for table in self.game.tables:
            count = table.most if table.fewest == table.most else f"{table.fewest} to {table.most}"
            lines = [(self.names[f"{table.name}.csv"], "", f"{table.about.rstrip('.')}. Takes {count} rows.")]
            lines += [("", name, _explained(cell)) for name, cell in table.row.cells().items()]
            for name, column, meaning in lines:
                row += 1
                workbook.put(sheet, row, 1, name).font = workbook.BOLD
                workbook.put(sheet, row, 2, column)
                workbook.put_paragraph(sheet, row, meaning, range(3, 4), letters=85)
        for letter, width in zip("ABC", (20, 20, 90), strict=True):
            sheet.column_dimensions[letter].width = width

    def add_options(self) -> None:
        cells, others, lines = self.game.options.cells(), shipped(self.game).alternatives, []
        for name, text in self.rules.book.options.texts().items():
            doubt = f" Other readings: {', '.join(others[name])}." if others[name] else ""
            source = self.rules.option_sources[name]
            lines.append((name, _value(cells[name], text), source, _explained(cells[name]) + doubt))
        sheet = workbook.add_table(self.book, self.names[layout.OPTIONS], [*layout.OPTION_COLUMNS, "meaning"], lines)
        sheet.column_dimensions["D"].width = 110
        for row, cell in enumerate(cells.values(), start=2):
            self.guide(sheet, f"B{row}", cell)
            sheet.cell(row, 2).number_format = "General" if _takes_numbers(cell) else workbook.AS_TEXT
            sheet.cell(row, 2).alignment = Alignment(horizontal="left")
            workbook.put_paragraph(sheet, row, lines[row - 2][3], range(4, 5), letters=105)
        self.guide(sheet, f"C2:C{len(lines) + 2}", Row.cells()["source"])

    def add_rows(self, table: Table[Any]) -> None:
        cells = table.row.cells()
        lines = [list(map(_value, cells.values(), row.texts().values())) for row in self.rules.book.rows(table)]
        sheet = workbook.add_table(self.book, self.names[f"{table.name}.csv"], list(cells), lines)
        sheet.freeze_panes = "B2"
        for column, cell in enumerate(cells.values(), start=1):
            letter, about = get_column_letter(column), _explained(cell)
            sheet.cell(1, column).comment = Comment(about, "playtest", height=60 + len(about) // 2, width=320)
            self.guide(sheet, f"{letter}2:{letter}{table.most + 2}", cell)
            if not _takes_numbers(cell):
                sheet.column_dimensions[letter].number_format = workbook.AS_TEXT
                for row in range(2, len(lines) + 2):
                    sheet.cell(row, column).number_format = workbook.AS_TEXT

    def add_bots(self) -> None:
        """Only the user's own. A weight of many digits is text, which a spreadsheet does not round."""
        own, lines = shipped_bots(self.game), []
        for name, strategy in self.experiment.folder.strategies.items():
            for key, value in strategy.items() if strategy != own.get(name) else ():
                exact = isinstance(value, str) or float(f"{value:.15g}") == value
                lines.append((name, key, value if exact else repr(value)))
        if lines:
            workbook.add_table(self.book, self.names[layout.BOTS], layout.BOT_COLUMNS, lines)

    def add_hidden(self) -> None:
        stand_ins = self.rules.stand_ins
        text = "" if stand_ins == StandIns() else json.dumps(asdict(stand_ins))
        pieces = [(layout.STAND_INS, f"({text[at : at + _PIECE]})") for at in range(0, len(text), _PIECE)]
        lines = [("format", FORMAT), ("game", self.game.name), *pieces]
        workbook.add_table(self.book, layout.RECORD, layout.RECORD_COLUMNS, lines).sheet_state = "hidden"
        sheet = self.book.create_sheet(_LISTS)
        sheet.sheet_state = "hidden"
        for column, values in enumerate(self.lists, start=1):
            for row, value in enumerate(values, start=1):
                workbook.put(sheet, row, column, value)


def rules_workbook(experiment: Experiment) -> bytes:
    writer = _Writer(experiment)
    writer.add_about()
    writer.add_options()
    for table in experiment.game.tables:
        writer.add_rows(table)
    writer.add_bots()
    writer.add_hidden()
    return workbook.bytes_of(writer.book)
