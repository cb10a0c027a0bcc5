"""The data files that come with a game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.inputs.card_sheet import read_table
from analyzer.inputs.changes import parse_change
from analyzer.inputs.documents import Document
from analyzer.inputs.draft import Faults, text_of
from analyzer.inputs.entries import Entry, Sentence, Texts, read_entries, read_entry
from sims.core import Game, TableTexts


class Side(Entry):
    about: Sentence
    set: Texts = ()


class Bound(Entry):
    """How low and how high one stand-in value could plausibly be."""

    name: Sentence
    low: Side
    high: Side


class _Difficulty(Entry):
    harder: Texts = ()
    easier: Texts = ()


@dataclass(frozen=True)
class Shipped:
    options: Mapping[str, str]
    sources: Mapping[str, str]
    alternatives: Mapping[str, tuple[str, ...]]
    """The other plausible values of each uncertain option."""
    readings: Mapping[str, tuple[str, ...]]
    """Every other plausible reading of the rules, by name, as the changes that make it."""
    tables: TableTexts
    bounds: tuple[Bound, ...] = ()
    harder: tuple[str, ...] = ()
    """The changes to suggest when a team nearly always wins."""
    easier: tuple[str, ...] = ()


def shipped_document(path: Path) -> dict[str, Any]:
    try:
        return Document.read(path).content if path.exists() else {}
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None


def _options(game: Game, entries: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """A value in the file goes before that in the class."""
    cells, defaults = game.options.cells(), game.options.defaults()
    for name in entries.keys() - cells.keys():
        raise InputError(f"The option {name} is in data/rules.toml, but not in the game's options class.")
    for name in cells.keys() - entries.keys() - defaults.keys():
        raise InputError(
            f'The option {name} has no value. Add "= VALUE" to its line in the class {game.options.__name__}, or give '
            "it in data/rules.toml, under [options]."
        )
    given = {name: entry if isinstance(entry, dict) else {"value": entry} for name, entry in entries.items()}
    return {name: {"value": defaults.get(name, "")} | given.get(name, {}) for name in given | cells}


def _tables(game: Game) -> TableTexts:
    faults, tables = Faults(), {}
    for table in game.tables:
        rows = read_table(game.folder / "data" / f"{table.name}.csv", table, faults) or []
        tables[table.name] = [
            {name: cell.text for name, cell in row.items()} | {"source": row["source"].text or "rules"} for row in rows
        ]
    faults.raise_any()
    return tables


def _check_changes(game: Game, changes: Iterable[str], tables: TableTexts, place: str, faults: Faults) -> None:
    for text in changes:
        try:
            change = parse_change(game, text)
            if change.table:
                change.picked(tables[change.table])
            cell = (game.table(change.table).row if change.table else game.options).cells()[change.column]
            if not change.sign:
                cell.read(change.value)
        except ValueError as error:
            faults.add(place, error)


@cache
def shipped(game: Game) -> Shipped:
    path, faults = game.folder / "data" / "rules.toml", Faults("The game's data has")
    document = shipped_document(path)
    options, tables = _options(game, document.get("options", {})), _tables(game)
    alternatives = {name: tuple(map(text_of, entry.get("alternatives", ()))) for name, entry in options.items()}
    readings = {f"{name}={text}": [f"{name}={text}"] for name, texts in alternatives.items() for text in texts}
    bounds = read_entries(Bound, document.get("bounds", []), f"{path}, bounds", faults)
    for place, bound in bounds.items():
        _check_changes(game, bound.low.set + bound.high.set, tables, place, faults)
        if [other.name for other in bounds.values()].count(bound.name) > 1:
            faults.add(place, "another entry has the same name")
    given = {key: document[key] for key in _Difficulty.model_fields if key in document}
    difficulty = read_entry(_Difficulty, given, str(path), faults) or _Difficulty()
    for key, changes in difficulty:
        _check_changes(game, changes, tables, f"{path} ({key})", faults)
    faults.raise_any()
    return Shipped(
        options={name: text_of(entry.get("value", "")) for name, entry in options.items()},
        sources={name: entry.get("source", "rules") for name, entry in options.items()},
        alternatives=alternatives,
        readings={name: tuple(changes) for name, changes in (readings | document.get("readings", {})).items()},
        tables=tables,
        bounds=tuple(bounds.values()),
        harder=difficulty.harder,
        easier=difficulty.easier,
    )
