"""`--save`: opens a run's folder or file, and gives each variant a storage."""

from __future__ import annotations

import bisect
import os
import threading
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from analyzer.engine.runner import Storage
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError, quoted
from analyzer.inputs.settings import writable_file
from analyzer.render.files import as_spreadsheet_text, written_whole
from analyzer.render.numbers import joined
from analyzer.store import layout
from analyzer.store.identity import differences, identity_of
from analyzer.store.layout import Part
from analyzer.store.table import table_of
from analyzer.version import __version__
from sims.core import Game
from sims.core.records import new_array

_PART_SECONDS = 2.0
_PART_BYTES = 2**24
_CSV_HEADER = b'"variant","deal","index","seat"'


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(
            f"Cannot save to {path}: {cause}. No finished part is lost; the same command goes on from there."
        ) from None


class _Parts(Storage):
    """One variant's parts. Beside each lie its raw result records, from which a resumed run is added up again."""

    def __init__(self, folder: Path, number: int, label: str, variant: Variant) -> None:
        self.folder, self.number, self.label, self.variant = folder, number, label, variant
        self._stored = [part for part in layout.parts_in(folder) if part.variant == number]
        self._waiting: list[Batch] = []
        self._since = time.monotonic()
        self._opened: tuple[Part, NDArray[Any] | None] | None = None
        self._reading = threading.Lock()

    def _next_part(self, deal: int) -> Part | None:
        """The part that holds the deal, or else the one after it."""
        at = bisect.bisect_right(self._stored, deal, key=lambda part: part.end)
        return self._stored[at] if at < len(self._stored) else None

    def _holder(self, deal: int) -> Part | None:
        part = self._next_part(deal)
        return part if part is not None and part.first <= deal else None

    def _records(self, part: Part) -> NDArray[Any] | None:
        """None if they are lost or damaged: the deals are then simply played again."""
        with self._reading:
            if self._opened is None or self._opened[0] != part:
                records = new_array(
                    self.variant.game.result, (part.end - part.first) * self.variant.schedule.games_per_deal
                )
                try:
                    packed = (self.folder / layout.RECORDS / part.stem).read_bytes()
                    intact = zlib.crc32(packed[4:]).to_bytes(4) == packed[:4]
                    unpacked = pa.decompress(packed[4:], records.nbytes, "zstd") if intact else None
                except (OSError, pa.ArrowException):
                    unpacked = None
                self._opened = part, None if unpacked is None else np.frombuffer(unpacked, records.dtype)
            return self._opened[1]

    def span(self, first: int, count: int) -> int:
        part = self._next_part(first)
        return count if part is None else part.end - first if part.first <= first else min(count, part.first - first)

    def load(self, first: int, count: int) -> NDArray[Any] | None:
        part = self._holder(first)
        records = None if part is None else self._records(part)
        if part is None or records is None:
            return None
        size = self.variant.schedule.games_per_deal
        return records[(first - part.first) * size :][: count * size]

    def add(self, batch: Batch) -> None:
        if self._holder(batch.first) is not None:
            self.flush()
            return
        self._waiting.append(batch)
        if (
            sum(each.results.nbytes for each in self._waiting) > _PART_BYTES
            or time.monotonic() - self._since > _PART_SECONDS
        ):
            self.flush()

    def flush(self) -> None:
        batches, self._waiting, self._since = self._waiting, [], time.monotonic()
        if not batches:
            return
        part = Part(self.number, batches[0].first, batches[-1].first + len(batches[-1].results))
        packed = pa.compress(b"".join(batch.results.tobytes() for batch in batches), "zstd", asbytes=True)
        table = pa.concat_tables(table_of(batch, self.label) for batch in batches)
        counters = dict.fromkeys(("deal", "index"), "DELTA_BINARY_PACKED")
        repeating = [name for name in table.column_names if name not in counters]
        with _writing(self.folder):
            (self.folder / layout.RECORDS / part.stem).write_bytes(zlib.crc32(packed).to_bytes(4) + packed)
            with written_whole(self.folder / f"{part.stem}.parquet", layout.PARTIAL) as file:
                pq.write_table(
                    table,
                    file,
                    store_schema=False,
                    write_statistics=False,
                    use_dictionary=repeating,
                    column_encoding=counters,
                )


class SavedRun:
    """Nothing is written until `declare` has found the folder empty, or holding this same run."""

    def __init__(self, folder: Path, game: Game) -> None:
        self.folder, self.game = folder, game
        self._lock = FileLock(folder / layout.LOCK, thread_local=False)
        self._manifest: dict[str, Any] | None = None

    def _refuse_other_files(self) -> None:
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"Cannot save to {self.folder}: it is a file. Name a folder, or a file that ends in .csv.")
        names = {entry.name for entry in self.folder.iterdir()} if self.folder.exists() else set()
        if layout.MANIFEST in names:
            others = [name for name in names if not name.startswith(("_", ".")) and Part.named(name) is None]
        else:
            others = list(
                names - {layout.LOCK, layout.VARIANTS, layout.RECORDS, layout.PARTIAL + layout.MANIFEST, ".DS_Store"}
            )
        if others:
            raise InputError(
                f"Cannot save to {self.folder}: it holds other files, such as {quoted(min(others))}. "
                "Name an empty folder."
            )

    def _refuse_another_run(self, identities: dict[str, dict[str, Any]]) -> None:
        if not (self.folder / layout.MANIFEST).exists():
            return
        manifest = layout.read_manifest(self.folder)
        labels = manifest["variants"][: manifest["declared"]]
        if manifest["game"] != self.game.name:
            found = [f"the game (saved {manifest['game']}, now {self.game.name})"]
        elif manifest["source_hash"] != self.game.source_hash:
            found = ["the game's source code"]
        elif labels != list(identities):
            found = [f"the variants (saved {joined(labels, 4)}, now {joined(list(identities), 4)})"]
        else:
            saved = (layout.read_json(layout.identity_path(self.folder, number)) for number in range(len(labels)))
            found = [each for pair in zip(saved, identities.values(), strict=True) for each in differences(*pair)]
        if found:
            what = joined(list(dict.fromkeys(found)), 5)
            raise InputError(
                f"{self.folder} holds another run, which differs in {what}. It is untouched; save to another folder."
            )

    def declare(self, variants: Iterable[Variant]) -> None:
        """Opens the run with the variants that the question knows before play. Only the first call counts."""
        if self._manifest is not None:
            return
        identities = {variant.label: identity_of(variant) for variant in variants}
        with _writing(self.folder):
            self._refuse_other_files()
            self._refuse_another_run(identities)
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(timeout=0)
            except Timeout:
                raise InputError(
                    f"Another command is saving to {self.folder}. Wait for it, or save to another folder."
                ) from None
            self._refuse_another_run(identities)
            for name in (layout.VARIANTS, layout.RECORDS):
                (self.folder / name).mkdir(exist_ok=True)
            for leftover in self.folder.glob(layout.PARTIAL + "*"):
                leftover.unlink()
            if (self.folder / layout.MANIFEST).exists():
                self._manifest = layout.read_manifest(self.folder)
                return
            facts = {"game": self.game.name, "source_hash": self.game.source_hash, "version": __version__}
            self._manifest = {"format": layout.FORMAT, **facts, "variants": [], "declared": len(identities)}
            self._register(identities)

    def _register(self, identities: dict[str, dict[str, Any]]) -> None:
        assert self._manifest is not None
        for label, identity in identities.items():
            layout.write_json(layout.identity_path(self.folder, len(self._manifest["variants"])), identity)
            self._manifest["variants"].append(label)
        layout.write_json(self.folder / layout.MANIFEST, self._manifest)

    def storage(self, variant: Variant, label: str) -> Storage:
        """A variant that play itself has picked, such as a retest, may differ from last time: it gets a number."""
        assert self._manifest is not None
        labels, identity, name, count = self._manifest["variants"], identity_of(variant), label, 1
        with _writing(self.folder):
            while name in labels and differences(
                layout.read_json(layout.identity_path(self.folder, labels.index(name))), identity
            ):
                count += 1
                name = f"{label}#{count}"
            if name not in labels:
                self._register({name: identity})
            return _Parts(self.folder, labels.index(name), name, variant)

    def close(self) -> None:
        self._lock.release(force=True)


class _Lines(Storage):
    def __init__(self, file: FlatFile, label: str) -> None:
        self.file, self.label = file, label

    def add(self, batch: Batch) -> None:
        self.file.write(table_of(batch, self.label))


class FlatFile:
    """One CSV file. It replaces an earlier one of ours when the run ends, and is never resumed."""

    def __init__(self, path: Path) -> None:
        self.path = writable_file(path, "the games")
        if path.exists():
            with path.open("rb") as file:
                if file.read(len(_CSV_HEADER)) not in (_CSV_HEADER, b""):
                    raise InputError(
                        f"Cannot save to {path}: it holds something other than saved games. Name another file."
                    )
        self._partial = path.with_name(f"{layout.PARTIAL}{os.getpid()}-{path.name}")
        self._file: IO[bytes] | None = None
        self._broken = False

    def declare(self, variants: Iterable[Variant]) -> None:
        pass

    def storage(self, variant: Variant, label: str) -> Storage:
        return _Lines(self, label)

    def write(self, table: Any) -> None:
        columns: Sequence[Any] = [column.combine_chunks() for column in table.columns]
        guarded = [
            pa.array(list(map(as_spreadsheet_text, each.dictionary.to_pylist())), pa.string()).take(each.indices)
            if pa.types.is_dictionary(each.type)
            else each
            for each in columns
        ]
        lines = pa.BufferOutputStream()
        pyarrow.csv.write_csv(
            pa.table(guarded, table.column_names), lines, pyarrow.csv.WriteOptions(include_header=self._file is None)
        )
        with _writing(self.path):
            try:
                self._file = self._file or self._partial.open("wb")
                self._file.write(lines.getvalue())
                self._file.flush()
            except OSError:
                self._broken = True
                raise

    def close(self) -> None:
        if self._file is not None:
            with suppress(OSError):
                self._file.close()
            if self._broken:
                self._partial.unlink()
            else:
                os.replace(self._partial, self.path)


Store = SavedRun | FlatFile


def open_store(path: Path, game: Game) -> Store:
    return FlatFile(path) if path.suffix.lower() == ".csv" else SavedRun(path, game)
