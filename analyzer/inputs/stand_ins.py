"""Tells which of a user's values are still stand-ins: those that equal the stand-in that was exported."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict

from analyzer.inputs.draft import DraftRow, StandIns, Written
from sims.core import Game, Table
from sims.core.cells import Cell, Text

STAND_IN = "stand-in"

RowTexts = Mapping[str, Mapping[str, str]]
"""For each row's id, text by column."""


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)

    options: dict[str, str]
    tables: dict[str, dict[str, dict[str, str]]]


def stand_ins_from(json_text: str) -> StandIns:
    """Raises a `ValueError` if the text is not as `export` writes it."""
    stored = _Stored.model_validate_json(json_text)
    return StandIns(stored.options, stored.tables)


@cache
def former_stand_ins(game: Game) -> StandIns:
    """Those of release 0.1.0, whose exports hold no list of them. A row has a `source` if it was wrongly marked."""
    path = game.folder / "data" / "former_stand_ins.json"
    return stand_ins_from(path.read_text("utf-8")) if path.exists() else StandIns()


def guessed_columns(table: Table[Any]) -> tuple[str, ...]:
    """The columns that are guesses in a stand-in row. A name is none, as it has no effect on play."""
    cells = table.row.cells()
    columns = tuple(name for name in cells if name not in ("id", "source") and not isinstance(cells[name], Text))
    return columns or ("id",)


def same_value(cell: Cell, one: str, other: str) -> bool:
    try:
        return one == other or bool(cell.read(one.strip()) == cell.read(other.strip()))
    except ValueError:
        return False


def id_of(row: DraftRow) -> str:
    return row["id"].text.strip().lower()


def _with_marks(row: DraftRow, columns: Sequence[str]) -> DraftRow:
    return row | {name: row[name]._replace(stand_in=True) for name in columns if name in row}


def marked_by_source(table: Table[Any], rows: Sequence[DraftRow]) -> list[DraftRow]:
    """Copies of rows whose source can be taken at its word: the game's own, and those of a saved run."""
    columns = guessed_columns(table)
    return [_with_marks(row, columns if row["source"].text == STAND_IN else ()) for row in rows]


def _marked_against(table: Table[Any], rows: Sequence[DraftRow], known: RowTexts) -> list[DraftRow]:
    cells, columns, marked = table.row.cells(), guessed_columns(table), []
    for row in rows:
        texts, source = known.get(id_of(row), {}), row["source"].text
        kept = [name for name in columns if name in texts and same_value(cells[name], row[name].text, texts[name])]
        if kept and (not source or same_value(cells["source"], source, texts.get("source", STAND_IN))):
            marked.append(_with_marks(row, kept) | {"source": Written(STAND_IN)})
        else:
            marked.append(dict(row))
    return marked


def marked_by_value(table: Table[Any], rows: Sequence[DraftRow], origins: Sequence[RowTexts]) -> list[DraftRow]:
    """Copies of a user's rows, held against whichever of `origins` they are most like; among equals, the first."""
    return max(
        (_marked_against(table, rows, known) for known in origins),
        key=lambda marked: sum(cell.stand_in for row in marked for cell in row.values()),
    )
