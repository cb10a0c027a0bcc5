"""Makes the rules record from the options and tables themselves, so that a game declares each of them once."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

from sims.core.cells import Cell, Choice, Many, Parts, Ref, Switch, Whole
from sims.core.chance import NOTHING
from sims.core.records import Array, Record, new
from sims.core.rulebook import BaseRules, RuleBook, Sheet


def _shape(cell: Cell) -> tuple[int, ...] | None:
    """The lengths of the array that holds a cell's value. None if compiled code has no use for it, as for a name."""
    if isinstance(cell, Many):
        each = _shape(cell.each)
        return None if each is None else (cell.most, *each)
    if isinstance(cell, Parts):
        return (len(cell.parts),) if all(_shape(part) == () for part in cell.parts) else None
    return () if isinstance(cell, Whole | Switch | Choice | Ref) else None


def _numbers(cell: Cell, value: Any, book: RuleBook[Any]) -> Any:
    if isinstance(cell, Many):
        blank = [0] * len(cell.each.parts) if isinstance(cell.each, Parts) else 0
        return [_numbers(cell.each, each, book) for each in value] + [blank] * (cell.most - len(value))
    if isinstance(cell, Parts):
        return [_numbers(part, each, book) for part, each in zip(cell.parts, value, strict=True)]
    if isinstance(cell, Ref):
        return book.index(cell.table, value) if value else NOTHING
    if isinstance(cell, Choice) and not isinstance(value, int):
        return list(cell.choices.values()).index(value)
    return value


def _played(sheet: type[Sheet]) -> Iterator[tuple[str, Cell, tuple[int, ...]]]:
    for name, cell in sheet.cells().items():
        if name != "source" and (shape := _shape(cell)) is not None:
            yield name, cell, shape


def _varies_in_length(cell: Cell) -> bool:
    return isinstance(cell, Many) and cell.fewest < cell.most


def _hint(element: Any, shape: tuple[int, ...]) -> Any:
    array: Any = Array
    for _ in shape:
        element = array[element]
    return Annotated[element, *shape] if shape else element


def _fields(sheet: type[Sheet], rows: tuple[int, ...] = ()) -> Iterator[tuple[str, Any]]:
    for name, cell, shape in _played(sheet):
        yield name, _hint(bool if isinstance(cell, Switch) else int, rows + shape)
        if _varies_in_length(cell):
            yield f"{name}_count", _hint(int, rows)


def _values(sheet: Sheet, book: RuleBook[Any]) -> Iterator[tuple[str, Any]]:
    for name, cell, _ in _played(type(sheet)):
        yield name, _numbers(cell, getattr(sheet, name), book)
        if _varies_in_length(cell):
            yield f"{name}_count", len(getattr(sheet, name))


def _record(name: str, fields: list[tuple[str, Any]]) -> type[Record]:
    names = [field for field, _ in fields]
    for field in names:
        if names.count(field) > 1:
            raise TypeError(f"{name}: rename {field}; the rules record needs that name for a field of its own")
    return type(name, (Record,), {"__annotations__": dict(fields) or {"unused": int}})


def record_of(rules: type[BaseRules]) -> type[Record]:
    fields = list(_fields(rules))
    for name, table in rules.tables().items():
        columns = [("count", int), ("tags", _hint(int, (table.most,))), *_fields(table.row, (table.most,))]
        fields.append((name, _record(table.row.__name__, columns)))
    return _record(rules.__name__, fields)


def packed(record: type[Record], book: RuleBook[Any]) -> Record:
    """`record` is the `record_of` the book's options."""
    rules: Any = new(record)
    for name, value in _values(book.options, book):
        rules[name] = value
    for field, table in type(book.options).tables().items():
        columns, rows = rules[field], book.rows(table)
        columns["count"] = len(rows)
        for at, row in enumerate(rows):
            for name, value in (("tags", row.tag), *_values(row, book)):
                columns[name][at] = value
    filled: Record = rules
    return filled
