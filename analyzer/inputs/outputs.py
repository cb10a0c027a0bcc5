"""Tells saved games from the files around them, so that an output and an input can share a folder."""

from __future__ import annotations

import codecs
import os
from contextlib import suppress
from pathlib import Path

MANIFEST, VARIANTS = "_manifest.json", "_variants"
DRAFT = "_partial-"
"""Begins the name of a file that is still being written."""
SKIPPED_BY_PANDAS = ("_", ".")

_CSV_HEADER = b'"variant","deal","index","seat"'


def is_saved_run(folder: Path) -> bool:
    return os.path.isfile(folder / MANIFEST) and os.path.isdir(folder / VARIANTS)


def holds_saved_games(path: Path) -> bool:
    """Whether `--save FILE.csv` wrote this file."""
    if path.suffix.lower() != ".csv" or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return file.read(100).removeprefix(codecs.BOM_UTF8).startswith(_CSV_HEADER)


def is_saved_answer(path: Path) -> bool:
    """The games of `--save`, and the results of `--format csv`, begin with this column."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(12).removeprefix(codecs.BOM_UTF8).startswith(b"variant,")
    return False
