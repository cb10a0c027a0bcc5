"""The files of a saved run. All but the finished parts start with `_`, so pandas opens the folder at any moment."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.errors import InputError
from analyzer.inputs.outputs import MANIFEST, VARIANTS
from analyzer.inputs.settings import PathLike
from analyzer.render.files import written_whole

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
LOCK, RECORDS = "_lock", "_records"

_PART = re.compile(r"(\d{4,})-(\d{12})-(\d{12})\.parquet")


@dataclass(frozen=True, order=True)
class Part:
    """Deals `first` up to, but not including, `end` of one variant."""

    variant: int
    first: int
    end: int

    @property
    def stem(self) -> str:
        return f"{self.variant:04}-{self.first:012}-{self.end:012}"

    @classmethod
    def named(cls, name: str) -> Part | None:
        found = _PART.fullmatch(name)
        return None if found is None else cls(*map(int, found.groups()))


@contextmanager
def saving_to(path: Path, advice: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Cannot save to {path}: {cause}.{advice}") from None


def parts_in(folder: Path) -> list[Part]:
    return sorted(filter(None, (Part.named(entry.name) for entry in folder.iterdir())))


def write_json(path: Path, content: Any) -> None:
    with written_whole(path) as file:
        file.write(json.dumps(content).encode())


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(
            f"The saved run is damaged: cannot read {path} ({getattr(error, 'strerror', error)})."
        ) from None


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder} is not a saved run: it has no {MANIFEST}.")
    manifest = read_json(folder / MANIFEST)
    version = manifest.get("format") if isinstance(manifest, dict) else None
    if version != FORMAT:
        raise InputError(f"{folder} is a saved run of format {version}; this release reads format {FORMAT}.")
    if not {"game", "source_hash", "variants", "declared"} <= manifest.keys():
        raise InputError(f"The saved run is damaged: {folder / MANIFEST} is incomplete.")
    return dict(manifest)


def identity_path(folder: Path, variant: int) -> Path:
    return folder / VARIANTS / f"{variant:04}.json"


def read_parts(folder: Path, parts: list[Part]) -> pd.DataFrame:
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet as pq

    tables = []
    for part in parts:
        try:
            tables.append(pq.read_table(folder / f"{part.stem}.parquet"))
        except (OSError, pa.ArrowException):
            raise InputError(
                f"{folder / part.stem}.parquet is damaged. Delete it, and the run's command plays it again."
            ) from None
    return pa.concat_tables(tables).to_pandas() if tables else pd.DataFrame()


def load(folder: PathLike) -> pd.DataFrame:
    """The games of a saved run: a row for each game and seat. Its `attrs["manifest"]` says what was played."""
    path = Path(folder).expanduser()
    manifest = read_manifest(path)
    table = read_parts(path, parts_in(path))
    table.attrs["manifest"] = manifest
    return table
