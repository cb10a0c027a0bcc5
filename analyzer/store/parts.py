"""The Parquet parts of a saved run: their names, and which are whole, damaged or missing."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.errors import InputError
from analyzer.inputs.paths import user_path
from analyzer.inputs.settings import PathLike
from analyzer.render.numbers import joined
from analyzer.store.layout import RECORDS, Manifest, read_manifest, reading

if TYPE_CHECKING:
    import pandas as pd

PLAY_AGAIN = "The command that saved the run plays those games again."

_NAME = re.compile(r"(\d{4,})-(\d{12})-(\d{12})\.parquet")


@dataclass(frozen=True, order=True)
class Part:
    """Deals `first` up to, but not including, `end` of one variant."""

    variant: int
    first: int
    end: int

    @property
    def stem(self) -> str:
        return f"{self.variant:04}-{self.first:012}-{self.end:012}"

    @property
    def name(self) -> str:
        return f"{self.stem}.parquet"

    @classmethod
    def named(cls, name: str) -> Part | None:
        found = _NAME.fullmatch(name)
        return None if found is None else cls(*map(int, found.groups()))


def parts_in(folder: Path) -> list[Part]:
    with reading(folder):
        return sorted(filter(None, (Part.named(entry.name) for entry in folder.iterdir())))


def recorded_in(folder: Path) -> list[Part]:
    """The parts that have raw results, which outlast a part that is deleted."""
    return sorted(filter(None, (Part.named(f"{entry.name}.parquet") for entry in folder.glob(f"{RECORDS}/*"))))


def _gaps(manifest: Manifest, present: Iterable[Part]) -> Iterator[Part]:
    ends = [Part(variant, deals, deals) for variant, deals in (manifest.deals or {}).items()]
    reached: dict[int, int] = {}
    for part in sorted([*present, *ends]):
        if part.first > reached.get(part.variant, 0):
            yield Part(part.variant, reached.get(part.variant, 0), part.first)
        reached[part.variant] = max(part.end, reached.get(part.variant, 0))


def missing_parts(folder: Path, manifest: Manifest, present: Iterable[Part]) -> list[Part]:
    """Those that were written and are gone, each under the name that it had, as far as that is known."""
    recorded, missing = recorded_in(folder), []
    for gap in _gaps(manifest, present):
        inside = [each for each in recorded if each.variant == gap.variant and gap.first <= each.first < gap.end]
        missing += inside or [gap]
    return missing


def read_part(folder: Path, part: Part) -> Any:
    """Its Arrow table, or None if it is damaged."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    with reading(folder / part.name):
        content = (folder / part.name).read_bytes()
    try:
        file = pq.ParquetFile(pa.BufferReader(content), page_checksum_verification=True)
        table = file.read(use_threads=False)
    except (OSError, ValueError, pa.ArrowException):
        return None
    return table if 0 < table.num_rows == file.metadata.num_rows else None


def losses(folder: Path, damaged: list[Part], missing: list[Part]) -> str:
    """A sentence that names them, if there are any."""
    clauses = [
        f"{joined([part.name for part in parts], 5)} {'is' if len(parts) == 1 else 'are'} {state}"
        for parts, state in ((damaged, "damaged"), (missing, "missing"))
        if parts
    ]
    return f"In the saved run {folder}, {' and '.join(clauses)}." if clauses else ""


def read_parts(folder: Path, parts: list[Part], missing: list[Part]) -> pd.DataFrame:
    import pandas as pd
    import pyarrow as pa

    tables = {part: read_part(folder, part) for part in parts}
    if lost := losses(folder, [part for part, table in tables.items() if table is None], missing):
        raise InputError(f"{lost} {PLAY_AGAIN}")
    try:
        return pa.concat_tables(tables.values()).to_pandas() if tables else pd.DataFrame()
    except pa.ArrowInvalid:
        raise InputError(f"The saved run {folder} is damaged: its parts do not all have the same columns.") from None


def load(folder: PathLike) -> pd.DataFrame:
    """The games of a saved run: a row for each game and seat. Its `attrs["manifest"]` says what was played."""
    path = user_path(folder)
    manifest = read_manifest(path)
    present = parts_in(path)
    table = read_parts(path, present, missing_parts(path, manifest, present))
    if manifest.deals is None:
        ends = {part.variant: part.end for part in present}
        if last := [part for part in recorded_in(path) if part.first >= ends.get(part.variant, 0)]:
            warnings.warn(
                f"{losses(path, [], last)} It was deleted, or the run stopped as it was written.", stacklevel=2
            )
    table.attrs["manifest"] = manifest.model_dump(mode="json", exclude_unset=True)
    return table
