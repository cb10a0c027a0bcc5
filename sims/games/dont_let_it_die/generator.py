"""The table of discoveries, which follows the option `tree`."""

from __future__ import annotations

import csv
from pathlib import Path

from sims.core import TableTexts
from sims.games.dont_let_it_die.schema import DISCOVERIES, Options


def generate(options: Options) -> TableTexts:
    """D4, D52. The shipped table of discoveries is the normal tree."""
    if options.tree == "normal":
        return {}
    path = Path(__file__).parent / "data" / "trees" / f"{options.tree.replace('+', '_plus')}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return {DISCOVERIES.name: list(csv.DictReader(file))}
