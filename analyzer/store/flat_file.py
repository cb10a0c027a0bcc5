"""`--save FILE.csv`: every game in one file."""

from __future__ import annotations

import codecs
import os
import shutil
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.csv

from analyzer.engine.runner import Storage
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError
from analyzer.inputs.folder import RULES, read_folder
from analyzer.inputs.outputs import holds_saved_games
from analyzer.inputs.settings import writable_file
from analyzer.render import files
from analyzer.render.progress import notify
from analyzer.store.layout import saving_to
from analyzer.store.table import table_of
from sims.core import Game


def _csv_of(table: Any, header: bool) -> bytes:
    columns: Sequence[Any] = [column.combine_chunks() for column in table.columns]
    guarded = [
        pa.array(list(map(files.as_spreadsheet_text, each.dictionary.to_pylist())), pa.string()).take(each.indices)
        if pa.types.is_dictionary(each.type)
        else each
        for each in columns
    ]
    lines = pa.BufferOutputStream()
    pyarrow.csv.write_csv(pa.table(guarded, table.column_names), lines, pyarrow.csv.WriteOptions(include_header=header))
    return bytes(lines.getvalue())


def _is_rules_folder(folder: Path, game: Game) -> bool:
    if os.path.isfile(folder / RULES):
        return True
    try:
        found = read_folder(game, folder)
    except InputError:
        return False
    return bool(found.draft.tables or found.strategies) and not found.faults


class _Lines(Storage):
    def __init__(self, file: FlatFile, label: str) -> None:
        self.file, self.label = file, label

    def add(self, batch: Batch) -> None:
        self.file.write(table_of(batch, self.label))


class FlatFile:
    """It is never resumed. It replaces an earlier file of saved games, but only if the run comes to its end."""

    def __init__(self, path: Path, game: Game) -> None:
        if not path.name.startswith(("_", ".")) and not path.exists() and _is_rules_folder(path.parent, game):
            path = path.with_name(f"_{path.name}")
            notify(f"A rules folder holds only rules and files whose names begin with _, so the games go to {path}.")
        self.path = writable_file(path, "the games")
        with saving_to(path):
            if path.exists() and not (holds_saved_games(path) or (path.is_file() and not path.stat().st_size)):
                raise InputError(
                    f"Cannot save to {path}: it holds something other than saved games. Name another file."
                )
            self._draft = files.draft_for(path)
            self._draft.touch()
        self._size = 0
        """Of the batches that were written whole."""
        self._marked = False

    def declare(self, variants: Iterable[Variant]) -> None:
        """Making the variants checks them, before any play."""
        deque(variants, maxlen=0)

    def storage(self, variant: Variant, label: str) -> Storage:
        return _Lines(self, label)

    def _mark(self) -> None:
        """Excel needs a byte-order mark to read UTF-8. Some other readers trip over one, so plain ASCII gets none."""
        with files.written_whole(self._draft) as marked, self._draft.open("rb") as unmarked:
            marked.write(codecs.BOM_UTF8)
            shutil.copyfileobj(unmarked, marked)
        self._marked = True

    def write(self, table: Any) -> None:
        lines = _csv_of(table, header=not self._size)
        with saving_to(self.path):
            if not (self._marked or lines.isascii()):
                self._mark()
                if self._size:
                    self._size += len(codecs.BOM_UTF8)
            with self._draft.open("ab") as file:
                file.write(lines)
            self._size = self._draft.stat().st_size

    def close(self, complete: bool) -> None:
        if not self._size:
            with suppress(OSError):
                self._draft.unlink()
            return
        try:
            os.truncate(self._draft, self._size)
            if complete or not self.path.exists():
                kept = files.move_or_beside(self._draft, self.path)
            else:
                kept = files.free_name(self.path.with_stem(f"{self.path.stem}-partial"))
                os.replace(self._draft, kept)
        except OSError as error:
            notify(f"Cannot save to {self.path}: {error.strerror}. The games are in {self._draft}.")
            return
        if not complete:
            spared = "" if kept == self.path else f" {self.path} is as it was."
            notify(f"The run did not come to its end. The games so far are in {kept}.{spared}")
