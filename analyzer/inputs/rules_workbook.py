"""Reads a rules workbook, which holds what a rules folder does: a sheet for each table, and one for the options."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from analyzer.errors import InputError, quoted, unknown
from analyzer.inputs.card_sheet import plainly, read_rows
from analyzer.inputs.columns import NOTES, header_score
from analyzer.inputs.draft import Written
from analyzer.inputs.folder import Folder, check_heading, read_options, read_strategies
from analyzer.inputs.names import misspelling_of, some_of
from analyzer.inputs.spreadsheet import MOST_LINES, Places, find_header
from analyzer.inputs.stand_ins import STAND_IN, stand_ins_from
from analyzer.inputs.text import MEGABYTE, WORKBOOK_STARTS, read_bytes
from analyzer.inputs.workbook import Workbook
from sims.core import Game
from sims.core.cells import fold

ABOUT, OPTIONS, BOTS, RECORD = "about", "options", "bots", "_playtest"
"""`RECORD` is hidden. It names the game, and lists the stand-ins as they were exported."""
OPTION_COLUMNS = ("option", "value", "source")
BOT_COLUMNS = ("strategy", "weight", "value")
RECORD_COLUMNS = ("key", "value")
STAND_INS = "stand-ins"

_MOST_BYTES = 100 * MEGABYTE
_LONGEST_NAME = 31


def sheet_names(game: Game) -> dict[str, str]:
    """What each sheet is called, by the name of its table's file, or by `OPTIONS` and the like."""
    tables = {f"{table.name}.csv": table.name[:_LONGEST_NAME] for table in game.tables}
    own = (ABOUT, OPTIONS, BOTS, RECORD)
    return tables | {name: f"game {name}" if name in tables.values() else name for name in own}


@dataclass
class _Entries:
    """A sheet's values in the shape of a TOML file's, with their places."""

    content: dict[str, Any] = field(default_factory=dict)
    places: dict[tuple[str, ...], str] = field(default_factory=dict)

    def place(self, *keys: str) -> str:
        return f"{self.places.get(keys, OPTIONS)} ({keys[-1][:60]})"


class _Reader:
    def __init__(self, game: Game, file: str, book: Workbook) -> None:
        self.game, self.file, self.book = game, file, book
        self.folder = Folder()
        self.faults = self.folder.faults

    def places(self, sheet: str) -> Places:
        return Places(f"{self.file}, sheet {sheet}", in_workbook=True)

    def has_columns(self, sheet: str, columns: Sequence[str]) -> bool:
        needed = set(columns) - {"source"}
        with suppress(InputError):
            return any(needed <= set(map(fold, line.cells)) for line in self.book.lines(sheet, MOST_LINES))
        return False

    def find_sheets(self) -> dict[str, str]:
        """The workbook's name for each of the game's sheets. Another is left alone, unless it seems misnamed."""
        proper = sheet_names(self.game)
        columns = {f"{table.name}.csv": list(table.row.cells()) for table in self.game.tables}
        columns[OPTIONS] = list(OPTION_COLUMNS)
        found: dict[str, str] = {}
        strays, others = [], []
        for sheet in self.book.names:
            part = next((part for part, name in proper.items() if fold(sheet) in (fold(name), fold(part))), None)
            if part in found:
                self.faults.add(self.places(sheet).name, f"{quoted(found[part])} has the same name; keep one")
            elif part is not None:
                found[part] = sheet
            elif not sheet.startswith("_") and not NOTES.fullmatch(fold(sheet)):
                strays.append(sheet)
        missing = {proper[part]: names for part, names in columns.items() if part not in found}
        for sheet in strays:
            if misspelling_of(sheet, missing):
                error = unknown("sheet", sheet, missing)
                self.faults.add(self.file, f"{error} To keep a sheet of your own, begin its name with _")
            elif meant := next((name for name in missing if self.has_columns(sheet, missing[name])), None):
                advice = f"this sheet is not read. Rename it {meant}, or begin its name with _"
                self.faults.add(self.places(sheet).name, advice)
            else:
                others.append(sheet)
        if not found.keys() & {*columns, BOTS} and not self.faults:
            raise InputError(
                f"{self.file} holds no rules of {self.game.name}: no sheet is called {OPTIONS}, or after one of its "
                "tables. Make a workbook with: playtest export GAME FILE.xlsx"
            )
        if others:
            self.faults.note(f"{self.file}: these sheets are not the game's, and were not read: {some_of(others)}.")
        return found

    def records(self, sheet: str, columns: Sequence[str]) -> Iterator[dict[str, Written]]:
        """The lines of a sheet that is no table. Only a `source` column may be missing."""
        places = self.places(sheet)
        try:
            grid = find_header(self.book.lines(sheet, MOST_LINES), header_score(columns))
            header = list(map(fold, grid.header.cells)) if grid else []
            if grid is None or any(header.count(name) != 1 for name in columns if name != "source"):
                raise InputError(f"expected one line that names each of its columns once: {', '.join(columns)}")
        except InputError as error:
            self.faults.add(places.name, error)
            return
        indexes = {name: header.index(name) for name in columns if name in header}
        options = set(map(fold, self.game.options.cells()))
        for line in grid.above + grid.below:
            record = {name: Written(line.cell(at), places.cell(line.number, at)) for name, at in indexes.items()}
            key, above = record[columns[0]].text, line.number < grid.header.number
            if fold(key) not in options and (not record["value"].text or (above and columns == OPTION_COLUMNS)):
                if key and not above:
                    self.faults.note(f"{places.line(line.number)} has no value, and was not read.")
                continue
            faulty = line.faults.keys() & indexes.values()
            for at in faulty:
                self.faults.add(places.cell(line.number, at), line.faults[at])
            if not faulty:
                yield record

    def read_record(self, sheet: str) -> None:
        entries, pieces = _Entries(), []
        for record in self.records(sheet, RECORD_COLUMNS):
            key, text = record["key"].text, record["value"].text
            if key == STAND_INS:
                pieces.append(text[1:-1])
            else:
                entries.content[key], entries.places[key,] = text, self.file
        check_heading(self.game, entries)
        try:
            self.folder.draft.stand_ins = stand_ins_from("".join(pieces)) if pieces else None
        except ValueError:
            self.faults.note(f"The sheet {sheet} is damaged, so your values are held against the game's own stand-ins.")

    def read_options(self, sheet: str) -> None:
        entries = _Entries()
        for record in self.records(sheet, OPTION_COLUMNS):
            name, value, source = record["option"].text, record["value"], record.get("source", Written("")).text
            if name in entries.content:
                self.faults.add(value.place, f"the option {quoted(name)} is given twice")
            # A stand-in stays one only while its value does, so that word alone says nothing.
            stated = {"source": source} if source and fold(source) != fold(STAND_IN) else {}
            entries.content[name], entries.places[name,] = {"value": plainly(value.text), **stated}, value.place
        read_options(self.game, entries, self.folder)

    def read_bots(self, sheet: str) -> None:
        entries = _Entries()
        for record in self.records(sheet, BOT_COLUMNS):
            strategy, weight, value = (record[name].text for name in BOT_COLUMNS)
            weights = entries.content.setdefault(strategy, {})
            if weight in weights:
                self.faults.add(record["weight"].place, f"{quoted(weight)} is given twice for {quoted(strategy)}")
            weights[weight] = value
            with suppress(ValueError):
                weights[weight] = value if fold(weight) == "about" else float(value)
            entries.places.setdefault((strategy,), record["strategy"].place)
            entries.places[strategy, weight] = record["value"].place
        read_strategies(self.game, entries, self.folder)

    def read(self) -> Folder:
        with suppress(StopIteration):  # First, so that another game's workbook is named as such.
            self.read_record(next(name for name in self.book.names if fold(name) == fold(RECORD)))
        sheets, draft = self.find_sheets(), self.folder.draft
        for part, read in ((OPTIONS, self.read_options), (BOTS, self.read_bots)):
            if part in sheets:
                read(sheets[part])
        for table in (table for table in self.game.tables if f"{table.name}.csv" in sheets):
            sheet = sheets[f"{table.name}.csv"]
            places = self.places(sheet)
            try:
                grid = find_header(self.book.lines(sheet, MOST_LINES), header_score(table.row.cells()))
            except InputError as error:
                self.faults.add(places.name, error)
                continue
            if (rows := read_rows(grid, table, places, self.faults)) is not None:
                draft.tables[table.name], draft.files[table.name] = rows, places.name
        return self.folder


def read_workbook(game: Game, path: Path) -> Folder:
    try:
        if path.name.startswith(("~$", ".~lock.")):
            raise InputError("it only marks a workbook as open. Give the workbook itself")
        data = read_bytes(path, _MOST_BYTES)
        if not data.startswith(WORKBOOK_STARTS):
            raise InputError(
                "it is no workbook, or not a whole one. Give an xlsx or ods file, or the folder that holds your files"
            )
        book = Workbook(data)
    except InputError as error:
        raise InputError(f"Cannot read rules from {path}: {error}.") from None
    return _Reader(game, path.name, book).read()
