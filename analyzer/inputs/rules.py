"""Builds validated rules from a game's own data, a user's folder and single changes, in that order."""

from __future__ import annotations

import copy
import hashlib
import json
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeVar, cast

from numpy.typing import NDArray
from pydantic import ValidationError

from analyzer.errors import InputError, unknown
from analyzer.inputs.changes import ALL_ROWS, Change, Changes, listed, parse_change
from analyzer.inputs.draft import Draft, DraftRow, Faults, Written, rows_of
from analyzer.inputs.shipped import shipped
from sims.core import Fault, Game, Row, RuleBook, Table
from sims.core.records import boxed
from sims.core.rulebook import Sheet

S = TypeVar("S", bound=Sheet)

_USER = Written("user")


@dataclass(frozen=True)
class Rules:
    game: Game
    book: RuleBook[Any]
    option_sources: Mapping[str, str]
    warnings: tuple[str, ...]

    @property
    def stand_in_tables(self) -> list[str]:
        return [name for name, rows in self.book.tables.items() if any(row.source == "stand-in" for row in rows)]

    @property
    def stand_in_options(self) -> list[str]:
        return [name for name, source in self.option_sources.items() if source == "stand-in"]

    @cached_property
    def packed(self) -> NDArray[Any]:
        """The rules record, as compiled code takes it."""
        return boxed(self.game.packed(self.book))

    @cached_property
    def hash(self) -> str:
        """Changes with any option or cell, but not with a source or the order of rows in a file."""
        tables = {name: [_values(row) for row in rows] for name, rows in self.book.tables.items()}
        text = json.dumps([self.game.name, self.book.options.texts(), tables], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]


def _values(row: Row) -> dict[str, str]:
    return {column: text for column, text in row.texts().items() if column != "source"}


def _place(cells: Mapping[str, Written], column: str, table: str = "") -> str:
    key = f"{table}.{cells['id'].text}.{column}" if table else column
    return (cells[column].place if column in cells else "") or key


@lru_cache(maxsize=2048)
def _read(sheet: Any, texts: tuple[tuple[str, str], ...]) -> Any:
    """Variants share nearly all their rows, and rows never change."""
    return sheet.model_validate(dict(texts))


def _validated(sheet: type[S], cells: Mapping[str, Written], faults: Faults, table: str = "") -> S | None:
    try:
        return cast(S, _read(cast(Hashable, sheet), tuple((name, cell.text) for name, cell in cells.items())))
    except ValidationError as error:
        for detail in error.errors():
            cause = detail.get("ctx", {}).get("error", detail["msg"])
            faults.add(_place(cells, str(detail["loc"][0]), table), cause)
        return None


def _table(table: Table[Any], rows: Sequence[DraftRow], file: str, faults: Faults) -> dict[str, tuple[Row, DraftRow]]:
    if not table.fewest <= len(rows) <= table.most:
        wanted = table.most if table.fewest == table.most else f"{table.fewest} to {table.most}"
        faults.add(file or table.name, f"expected {wanted} rows, but got {len(rows)}")
    found: dict[str, tuple[Row, DraftRow]] = {}
    for cells in rows:
        row = _validated(table.row, cells, faults, table.name)
        if row is None:
            continue
        if row.id == ALL_ROWS:
            faults.add(_place(cells, "id", table.name), f"{ALL_ROWS} stands for every row, so it cannot be an id")
        elif row.id in found:
            first = _place(found[row.id][1], "id", table.name)
            faults.add(_place(cells, "id", table.name), f"the id {row.id} is already used ({first})")
        else:
            found[row.id] = row, cells
    return found


def _own_rows(table: Table[Any], texts: Sequence[Mapping[str, str]]) -> dict[str, Row]:
    faults = Faults()
    rows = _table(table, rows_of(texts), "", faults)
    faults.raise_any()
    return {row_id: row for row_id, (row, _) in rows.items()}


def _settled(rows: Mapping[str, Row], defaults: Mapping[str, Row]) -> tuple[Row, ...]:
    """The rows in the game's own order and then by id, each marked `user` unless it is as the game has it."""
    order = [row_id for row_id in defaults if row_id in rows] + sorted(rows.keys() - defaults.keys())
    return tuple(
        rows[row_id] if rows[row_id] == defaults.get(row_id) else rows[row_id].model_copy(update={"source": "user"})
        for row_id in order
    )


def check_players(game: Game, players: int | None) -> int:
    if players is None:
        return game.default_players
    if isinstance(players, bool) or players not in game.players:
        low, high = game.players[0], game.players[-1]
        raise InputError(f"{game.title} takes {low if low == high else f'{low} to {high}'} players, not {players!r}.")
    return int(players)


class _Builder:
    def __init__(self, game: Game, edits: Draft, changes: Sequence[Change], faults: Faults) -> None:
        self.game, self.edits, self.changes, self.faults = game, edits, changes, faults
        self.own = shipped(game)
        self.option_cells = {name: Written(text) for name, text in self.own.options.items()} | edits.options
        self.row_cells: dict[str, dict[str, DraftRow]] = {}
        self.ids: dict[str, list[str]] = {}
        self.warnings: list[str] = []

    def options(self) -> Any:
        kinds = self.game.options.cells()
        for change in self.changes:
            if not change.table:
                name = change.column
                self.option_cells[name] = change.applied_to(self.option_cells[name], kinds[name])
        return _validated(self.game.options, self.option_cells, self.faults)

    def option_sources(self, options: Any) -> dict[str, str]:
        sources = {}
        for name, cell in self.game.options.cells().items():
            own = self.own.sources[name]
            same = getattr(options, name) == cell.read(self.own.options[name])
            sources[name] = own if same and self.edits.option_sources.get(name, own) == own else "user"
        return sources

    def _edited(self, table: Table[Any]) -> list[DraftRow] | None:
        """A copy of the user's rows. One that names no source takes that of the game's row."""
        if table.name not in self.edits.tables:
            return None
        sources = {row["id"]: Written(row["source"]) for row in self.own.tables[table.name]}
        return [
            row | {"source": row["source"] if row["source"].text else sources.get(row["id"].text.lower(), _USER)}
            for row in self.edits.tables[table.name]
        ]

    def _is_untouched(self, table: Table[Any], rows: Sequence[DraftRow]) -> bool:
        faults = Faults()
        found = {row_id: row for row_id, (row, _) in _table(table, rows, "", faults).items()}
        return not faults and found == _own_rows(table, self.own.tables[table.name])

    def table(self, table: Table[Any], generated: Sequence[Mapping[str, str]] | None) -> tuple[Row, ...]:
        texts = self.own.tables[table.name] if generated is None else generated
        defaults = _own_rows(table, texts)
        edited, file = self._edited(table), self.edits.files.get(table.name, "")
        if edited is not None and generated is not None:
            if self._is_untouched(table, edited):
                edited = None
            else:
                self.warnings.append(f"{file} is edited, so it is used instead of the {table.name} of these options.")
                defaults = _own_rows(table, self.own.tables[table.name])
        rows = rows_of(texts) if edited is None else edited
        for change in self.changes:
            if change.table == table.name:
                change.apply_to_rows(self.game, rows)
        found = _table(table, rows, file, self.faults)
        self.row_cells[table.name] = {row_id: cells for row_id, (_, cells) in found.items()}
        self.ids[table.name] = list(dict.fromkeys([*found, *(row["id"].text.strip().lower() for row in rows)]))
        return _settled({row_id: row for row_id, (row, _) in found.items()}, defaults)

    def check_references(self, sheet: Sheet, cells: Mapping[str, Written], table: str = "") -> None:
        for column, cell in sheet.cells().items():
            for target, row_id in cell.references(getattr(sheet, column)):
                if row_id not in self.ids[target]:
                    self.faults.add(_place(cells, column, table), unknown(f"row of {target}", row_id, self.ids[target]))

    def report(self, fault: Fault) -> None:
        cells = self.row_cells.get(fault.table, {}).get(fault.row)
        if cells is not None:
            place = (cells[fault.column].place if fault.column else "") or ".".join(
                filter(None, (fault.table, fault.row, fault.column))
            )
        elif fault.table:
            place = self.edits.files.get(fault.table, fault.table)
        else:
            place = _place(self.option_cells, fault.column)
        if fault.warning:
            self.warnings.append(f"{place}: {fault.message}." if place else f"{fault.message}.")
        else:
            self.faults.add(place, fault.message)


def load_rules(
    game: Game,
    players: int | None = None,
    changes: Changes = None,
    edits: Draft | None = None,
    faults: Faults | None = None,
) -> Rules:
    """Whatever this returns is safe to play. `faults` were found in reading `edits`, and are listed with the rest."""
    count = check_players(game, players)
    faults = Faults() if faults is None else copy.deepcopy(faults)
    builder = _Builder(game, edits or Draft(), [parse_change(game, text) for text in listed(changes)], faults)
    options = builder.options()
    generated = {} if options is None else game.generate(options)
    tables = {table.name: builder.table(table, generated.get(table.name)) for table in game.tables}
    if options is not None:
        builder.check_references(options, builder.option_cells)
    for name, rows in tables.items():
        for row in rows:
            builder.check_references(row, builder.row_cells[name][row.id], name)
    faults.raise_any()
    book = RuleBook(count, options, tables)
    for fault in game.check(book):
        builder.report(fault)
    faults.raise_any()
    return Rules(game, book, builder.option_sources(options), tuple(builder.warnings))
