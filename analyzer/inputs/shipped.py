"""The data files that come with a game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.inputs.documents import Document
from analyzer.inputs.draft import Faults, text_of
from analyzer.inputs.spreadsheet import read_table
from sims.core import Game, TableTexts


@dataclass(frozen=True)
class Shipped:
    options: Mapping[str, str]
    sources: Mapping[str, str]
    alternatives: Mapping[str, tuple[str, ...]]
    """The other plausible values of each uncertain option."""
    readings: Mapping[str, tuple[str, ...]]
    """Every other plausible reading of the rules, by name, as the changes that make it."""
    tables: TableTexts


def shipped_document(path: Path) -> dict[str, Any]:
    try:
        return Document.read(path).content if path.exists() else {}
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None


def _options(game: Game, entries: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    for name in game.options.cells().keys() ^ entries.keys():
        raise InputError(
            f"The option {name} must be both in the game's options class and in data/rules.toml, under [options]."
        )
    return {name: entry if isinstance(entry, dict) else {"value": entry} for name, entry in entries.items()}


def _tables(game: Game) -> TableTexts:
    faults, tables = Faults(), {}
    for table in game.tables:
        rows = read_table(game.folder / "data" / f"{table.name}.csv", table, faults) or []
        tables[table.name] = [
            {name: cell.text for name, cell in row.items()} | {"source": row["source"].text or "rules"} for row in rows
        ]
    faults.raise_any()
    return tables


@cache
def shipped(game: Game) -> Shipped:
    document = shipped_document(game.folder / "data" / "rules.toml")
    options = _options(game, document.get("options", {}))
    alternatives = {name: tuple(map(text_of, entry.get("alternatives", ()))) for name, entry in options.items()}
    readings = {f"{name}={text}": [f"{name}={text}"] for name, texts in alternatives.items() for text in texts}
    return Shipped(
        options={name: text_of(entry.get("value", "")) for name, entry in options.items()},
        sources={name: entry.get("source", "rules") for name, entry in options.items()},
        alternatives=alternatives,
        readings={name: tuple(changes) for name, changes in (readings | document.get("readings", {})).items()},
        tables=_tables(game),
    )
