"""Builds one validated table from the game's rows or the user's, and the changes to it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import ValidationError

from analyzer.inputs.changes import ALL_ROWS, Change
from analyzer.inputs.draft import Draft, DraftRow, Faults, Written, rows_of
from analyzer.inputs.names import cells_of
from analyzer.inputs.shipped import shipped
from analyzer.inputs.stand_ins import (
    STAND_IN,
    RowTexts,
    former_stand_ins,
    guessed_columns,
    id_of,
    marked_by_source,
    marked_by_value,
)
from sims.core import Game, Row, Table
from sims.core.cells import fold
from sims.core.rulebook import Sheet

S = TypeVar("S", bound=Sheet)
Texts = Sequence[Mapping[str, str]]
Frozen = tuple[tuple[tuple[str, str], ...], ...]


class Reference(NamedTuple):
    """A cell or option, at `place`, names a row of `table`."""

    place: str
    table: str
    row: str


@dataclass
class BuiltTable:
    rows: tuple[Row, ...] = ()
    cells: dict[str, DraftRow] = field(default_factory=dict)
    """How each valid row was written, by its id."""
    ids: list[str] = field(default_factory=list)
    """Those of faulty rows too, so that a reference to one is no second fault."""
    stand_ins: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The columns that are stand-ins, for each row that has any."""
    references: list[Reference] = field(default_factory=list)
    faults: Faults = field(default_factory=Faults)
    warnings: list[str] = field(default_factory=list)


def place_of(cells: Mapping[str, Written], column: str, table: str = "") -> str:
    key = f"{table}.{cells['id'].text}.{column}" if table else column
    return (cells[column].place if column in cells else "") or key


def references_of(sheet: Sheet, cells: Mapping[str, Written], table: str = "") -> list[Reference]:
    return [
        Reference(place_of(cells, column, table), *named)
        for column, cell in cells_of(type(sheet)).items()
        for named in cell.references(getattr(sheet, column))
    ]


@lru_cache(maxsize=8192)
def _read(sheet: Any, texts: tuple[tuple[str, str], ...]) -> Any:
    """Variants share nearly all their rows, and rows never change."""
    return sheet.model_validate(dict(texts))


def validated(sheet: type[S], cells: Mapping[str, Written], faults: Faults, table: str = "") -> S | None:
    try:
        return cast(S, _read(cast(Hashable, sheet), tuple((name, cell.text) for name, cell in cells.items())))
    except ValidationError as error:
        for detail in error.errors():
            cause = detail.get("ctx", {}).get("error", detail["msg"])
            faults.add(place_of(cells, str(detail["loc"][0]), table), cause)
        return None


def _valid_rows(
    table: Table[Any], rows: Sequence[DraftRow], file: str, faults: Faults
) -> dict[str, tuple[Row, DraftRow]]:
    if not table.fewest <= len(rows) <= table.most:
        wanted = table.most if table.fewest == table.most else f"{table.fewest} to {table.most}"
        faults.add(file or table.name, f"expected {wanted} rows, but got {len(rows)}")
    found: dict[str, tuple[Row, DraftRow]] = {}
    for cells in rows:
        row = validated(table.row, cells, faults, table.name)
        if row is None:
            continue
        if row.id == ALL_ROWS:
            faults.add(place_of(cells, "id", table.name), f"{ALL_ROWS} stands for every row, so it cannot be an id")
        elif row.id in found:
            first = place_of(found[row.id][1], "id", table.name)
            faults.add(place_of(cells, "id", table.name), f"the id {row.id} is already used ({first})")
        else:
            found[row.id] = row, cells
    return found


def _by_id(table: Table[Any], rows: Sequence[DraftRow], faults: Faults) -> dict[str, Row]:
    return {row_id: row for row_id, (row, _) in _valid_rows(table, rows, "", faults).items()}


def _game_rows(table: Table[Any], texts: Texts) -> dict[str, Row]:
    faults = Faults()
    rows = _by_id(table, rows_of(texts), faults)
    faults.raise_any()
    return rows


@cache
def _shipped_rows(game: Game, name: str) -> dict[str, Row]:
    return _game_rows(game.table(name), shipped(game).tables[name])


def _stand_in_texts(texts: Texts) -> RowTexts:
    return {row["id"].lower(): row for row in texts if row["source"] == STAND_IN}


def _users_rows(game: Game, table: Table[Any], edits: Draft, generated: Texts | None) -> list[DraftRow]:
    """A copy of the user's rows, with their stand-ins marked. One that names no source takes that of the game's row."""
    rows, own = edits.tables[table.name], shipped(game).tables[table.name]
    if edits.stand_ins is not None:
        rows = marked_by_value(table, rows, [edits.stand_ins.tables.get(table.name, {})])
    elif table.name in edits.files:
        present = [_stand_in_texts(texts) for texts in (own, generated) if texts is not None]
        rows = marked_by_value(table, rows, [*present, former_stand_ins(game).tables.get(table.name, {})])
    else:
        rows = marked_by_source(table, rows)
    sources = {row["id"]: row["source"] for row in own}
    return [row if row["source"].text else row | {"source": Written(sources.get(id_of(row), "user"))} for row in rows]


def _is_as_shipped(game: Game, table: Table[Any], rows: Sequence[DraftRow], edits: Draft) -> bool:
    """Whether the rows are just as this release ships them, or as the first one did."""
    faults = Faults()
    found = _by_id(table, rows, faults)
    if faults or found == _shipped_rows(game, table.name):
        return not faults
    former = former_stand_ins(game).tables.get(table.name, {})
    return (
        edits.stand_ins is None
        and found.keys() == former.keys()
        and all(row.source == STAND_IN and row.texts().items() >= former[row.id].items() for row in found.values())
    )


def _with_source(row: Row, default: Row | None, has_stand_ins: bool) -> Row:
    """A row is a stand-in while any of its cells is. Any other is the user's, unless it is published as it stands."""
    if has_stand_ins or row.source == "user" or (row == default and row.source != STAND_IN):
        return row
    return row.model_copy(update={"source": "user"})


@lru_cache(maxsize=512)
def build_table(game: Game, name: str, edits: Draft, changes: tuple[Change, ...], texts: Frozen | None) -> BuiltTable:
    """The rows stand in the game's own order, and then by id. Generated `texts` take the place of the shipped rows.

    The variants of a question differ in few tables, so they share the result, and nobody may change it.
    """
    table, generated = game.table(name), None if texts is None else [dict(row) for row in texts]
    built, file = BuiltTable(), edits.files.get(table.name, "")
    defaults = _shipped_rows(game, table.name) if generated is None else _game_rows(table, generated)
    rows = _users_rows(game, table, edits, generated) if table.name in edits.tables else None
    if rows is not None and generated is not None:
        if _is_as_shipped(game, table, rows, edits):
            rows = None
        elif _by_id(table, rows, Faults()) != defaults:
            built.warnings.append(f"{file} is edited, so it is used instead of the {table.name} of these options.")
            defaults = _shipped_rows(game, table.name)
    if rows is None:
        rows = marked_by_source(table, rows_of(shipped(game).tables[table.name] if generated is None else generated))
    for change in changes:
        change.apply_to_rows(game, rows)
        if change.column == "source":
            rows = [row if fold(row["source"].text) == fold(STAND_IN) else _unmarked(row) for row in rows]
    found = _valid_rows(table, rows, file, built.faults)
    built.cells = {row_id: cells for row_id, (_, cells) in found.items()}
    built.ids = list(dict.fromkeys([*found, *map(id_of, rows)]))
    order = [row_id for row_id in defaults if row_id in found] + sorted(found.keys() - defaults.keys())
    guessed = guessed_columns(table)
    for row_id in order:
        if columns := tuple(column for column in guessed if built.cells[row_id][column].stand_in):
            built.stand_ins[row_id] = columns
    built.rows = tuple(_with_source(found[each][0], defaults.get(each), each in built.stand_ins) for each in order)
    built.rows = _told_apart(built.rows)
    built.references = [each for row, cells in found.values() for each in references_of(row, cells, name)]
    return built


def frozen(texts: Texts | None) -> Frozen | None:
    return None if texts is None else tuple(tuple(row.items()) for row in texts)


def _unmarked(row: DraftRow) -> DraftRow:
    return {name: cell._replace(stand_in=False) for name, cell in row.items()}


@lru_cache(maxsize=1024)
def _kind_labelled(kind: Any, label: str) -> Any:
    """A label is no cell, so a row with one of its own keeps its name in files, saved runs and the rules' hash."""
    return type(kind.__name__, (kind,), {"__module__": kind.__module__, "label": property(lambda _row: label)})


def _told_apart(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """The rows, with the id added to each label that two of them share: "Bo (a)" and "Bo (b)"."""
    labels = {row.id: row.label for row in rows}
    while len(counts := Counter(map(str.lower, labels.values()))) < len(rows):
        labels |= {row_id: f"{label} ({row_id})" for row_id, label in labels.items() if counts[label.lower()] > 1}
    return tuple(
        row if row.label == labels[row.id] else _kind_labelled(type(row), labels[row.id]).model_construct(**dict(row))
        for row in rows
    )
