"""The data files that come with a game."""

from __future__ import annotations

import csv
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from analyzer.inputs.draft import text_of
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
    bots: Mapping[str, Mapping[str, Any]]


@cache
def shipped(game: Game) -> Shipped:
    data = game.folder / "data"
    document = tomllib.loads((data / "rules.toml").read_text("utf-8"))
    options = document.get("options", {})
    alternatives = {name: tuple(map(text_of, entry.get("alternatives", ()))) for name, entry in options.items()}
    readings = {f"{name}={text}": [f"{name}={text}"] for name, texts in alternatives.items() for text in texts}
    tables = {}
    for table in game.tables:
        with (data / f"{table.name}.csv").open(encoding="utf-8", newline="") as file:
            tables[table.name] = list(csv.DictReader(file))
    return Shipped(
        options={name: text_of(entry["value"]) for name, entry in options.items()},
        sources={name: entry["source"] for name, entry in options.items()},
        alternatives=alternatives,
        readings={name: tuple(changes) for name, changes in (readings | document.get("readings", {})).items()},
        tables=tables,
        bots=tomllib.loads((data / "bots.toml").read_text("utf-8")),
    )
