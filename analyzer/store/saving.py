"""`--save`: opens a run's folder or file, and gives each variant a storage."""

from __future__ import annotations

import bisect
import threading
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from analyzer.engine.runner import Runner, Storage
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError, quoted
from analyzer.inputs.game_identity import game_hash
from analyzer.inputs.outputs import DRAFT, MANIFEST, SKIPPED_BY_PANDAS, VARIANTS, is_saved_run
from analyzer.render.files import clear_of_saved_runs, written_whole
from analyzer.render.numbers import joined
from analyzer.render.progress import notify
from analyzer.store import layout, parts
from analyzer.store.flat_file import FlatFile
from analyzer.store.identity import Identity, code_change, differences, identity_of
from analyzer.store.layout import Manifest
from analyzer.store.parts import Part
from analyzer.store.table import table_of
from analyzer.version import __version__
from sims.core import Game
from sims.core.records import new_array

_PART_SECONDS = 2.0
_PART_BYTES = 2**24
_GOES_ON = " No finished part is lost; the same command goes on from there."


class _Parts(Storage):
    """One variant's parts. Beside each lie its raw result records, from which a resumed run is added up again."""

    def __init__(self, run: SavedRun, number: int, label: str, variant: Variant) -> None:
        self.run, self.folder, self.number, self.label, self.variant = run, run.folder, number, label, variant
        self._stored = [part for part in parts.parts_in(run.folder) if part.variant == number]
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
        with layout.saving_to(self.folder, _GOES_ON):
            (self.folder / layout.RECORDS / part.stem).write_bytes(zlib.crc32(packed).to_bytes(4) + packed)
            with written_whole(self.folder / part.name) as file:
                pq.write_table(
                    table,
                    file,
                    store_schema=False,
                    write_statistics=False,
                    write_page_checksum=True,
                    use_dictionary=repeating,
                    column_encoding=counters,
                )
            self.run.count(part)


class _Unwritable(Storage):
    """Stands for a variant that could not be added to the run, so that play stops as it does when a part fails."""

    def __init__(self, error: InputError) -> None:
        self.error = error

    def add(self, batch: Batch) -> None:
        raise self.error


class SavedRun:
    """Nothing is written until `declare` has found the folder empty, or holding this same run."""

    def __init__(self, folder: Path, game: Game) -> None:
        self.folder, self.game = folder, game
        self._lock = FileLock(folder / layout.LOCK, thread_local=False)
        self._manifest: Manifest | None = None

    def _refuse_other_files(self) -> None:
        if not self.folder.exists() or (self.folder / MANIFEST).exists():
            return
        if not self.folder.is_dir():
            raise InputError(f"Cannot save to {self.folder}: it is a file. Name a folder, or a file that ends in .csv.")
        if parts.parts_in(self.folder):
            raise InputError(
                f"The saved run is damaged: {self.folder / MANIFEST} is missing. "
                "pandas.read_parquet still opens its games. Save to another folder."
            )
        names = {entry.name for entry in self.folder.iterdir() if not entry.name.startswith(DRAFT)}
        if others := names - {layout.LOCK, VARIANTS, layout.RECORDS, ".DS_Store"}:
            raise InputError(
                f"Cannot save to {self.folder}: it holds other files, such as {quoted(min(others))}. "
                "Name an empty folder."
            )

    def _identity(self, number: int) -> Identity:
        return layout.read_json(layout.identity_path(self.folder, number), Identity)

    def _refuse_another_run(self, identities: dict[str, Identity]) -> None:
        if not (self.folder / MANIFEST).exists():
            return
        manifest = layout.read_manifest(self.folder)
        labels = manifest.variants[: manifest.declared]
        if manifest.game != self.game.name:
            found = [f"the game (saved {manifest.game}, now {self.game.name})"]
        elif change := code_change(manifest, self.game):
            raise InputError(
                f"Cannot add to {self.folder}. {change} New games might not be played as the saved ones were. "
                "The run is untouched, and analyzer.load still opens it; save to another folder."
            )
        elif labels != list(identities):
            found = [f"the variants (saved {joined(labels, 4)}, now {joined(list(identities), 4)})"]
        else:
            asked = enumerate(identities.values())
            found = [each for number, identity in asked for each in differences(self._identity(number), identity)]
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
        with layout.saving_to(self.folder):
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
            for name in (VARIANTS, layout.RECORDS):
                (self.folder / name).mkdir(exist_ok=True)
            for leftover in self.folder.glob(DRAFT + "*"):
                leftover.unlink()
            if (self.folder / MANIFEST).exists():
                self._resume()
                return
            self._manifest = Manifest.model_construct(
                format=layout.FORMAT,
                game=self.game.name,
                source_hash=game_hash(self.game),
                version=__version__,
                variants=[],
                declared=len(identities),
                deals={},
            )
            self._register(identities)

    def _resume(self) -> None:
        """Names what the run has lost, and clears the way for playing it again."""
        self._manifest = manifest = layout.read_manifest(self.folder)
        for number in range(manifest.declared, len(manifest.variants)):
            self._identity(number)
        present = parts.parts_in(self.folder)
        damaged = [part for part in present if parts.read_part(self.folder, part) is None]
        if lost := parts.losses(self.folder, damaged, parts.missing_parts(self.folder, manifest, present)):
            notify(f"Note: {lost} Those games are played again, as far as this command reaches.")
        for part in damaged:
            self.count(part)
            (self.folder / part.name).unlink()
        for part in set(parts.recorded_in(self.folder)) - (set(present) - set(damaged)):
            (self.folder / layout.RECORDS / part.stem).unlink()
        for entry in sorted(self.folder.iterdir()):
            if not entry.name.startswith(SKIPPED_BY_PANDAS) and Part.named(entry.name) is None:
                notify(
                    f"Note: {entry} is no part of the run, but pandas.read_parquet would take it for one. "
                    "Move it, or begin its name with _."
                )

    def _write_manifest(self) -> None:
        assert self._manifest is not None
        layout.write_json(self.folder / MANIFEST, self._manifest.model_dump(mode="json"))

    def _register(self, identities: dict[str, Identity]) -> None:
        assert self._manifest is not None
        for label, identity in identities.items():
            layout.write_json(layout.identity_path(self.folder, len(self._manifest.variants)), identity.stored())
            self._manifest.variants.append(label)
        self._write_manifest()

    def count(self, part: Part) -> None:
        """Notes how far the part's variant has come, so that even its last part is missed if it is lost."""
        assert self._manifest is not None
        deals = self._manifest.deals or {}
        self._manifest.deals = deals | {part.variant: max(part.end, deals.get(part.variant, 0))}
        with suppress(PermissionError):  # Windows refuses while a reader has the file open. The next part makes up.
            self._write_manifest()

    def storage(self, variant: Variant, label: str) -> Storage:
        """A variant that play itself has picked, such as a retest, may differ from last time: it gets a number."""
        assert self._manifest is not None
        labels, identity, name, count = self._manifest.variants, identity_of(variant), label, 1
        try:
            while name in labels and differences(self._identity(labels.index(name)), identity):
                count += 1
                name = f"{label}#{count}"
            if name not in labels:
                with layout.saving_to(self.folder, _GOES_ON):
                    self._register({name: identity})
            return _Parts(self, labels.index(name), name, variant)
        except InputError as error:
            return _Unwritable(error)

    def close(self, complete: bool) -> None:
        self._lock.release(force=True)


Store = SavedRun | FlatFile


@contextmanager
def open_store(path: Path, game: Game, runner: Runner) -> Iterator[Store]:
    if not is_saved_run(path):
        path = clear_of_saved_runs(path)
    store = FlatFile(path, game) if path.suffix.lower() == ".csv" else SavedRun(path, game)
    complete = False
    try:
        yield store
        complete = not runner.interrupted and runner.save_error is None
    except KeyboardInterrupt:
        if runner.save_error is not None:
            raise runner.save_error from None
        raise
    finally:
        store.close(complete)
