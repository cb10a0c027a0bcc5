"""The files of a saved run. All but the finished parts start with `_`, so pandas opens the folder at any moment."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import BaseModel, NonNegativeInt, PositiveInt, ValidationError, model_validator

from analyzer.errors import InputError, quoted
from analyzer.inputs.outputs import MANIFEST, VARIANTS
from analyzer.render.files import written_whole

FORMAT = 1
LOCK, RECORDS = "_lock", "_records"

Model = TypeVar("Model", bound=BaseModel)


class _Format(BaseModel):
    format: int


class Manifest(_Format, extra="allow"):
    game: str
    source_hash: str
    """The game's identity."""
    version: str = "unknown"
    variants: list[str]
    """Their labels, by number."""
    declared: PositiveInt
    """How many of them the question knew before play."""
    deals: dict[NonNegativeInt, NonNegativeInt] | None = None
    """How far each variant's parts have reached. The first release did not note it."""

    @model_validator(mode="after")
    def _lists_its_variants(self) -> Self:
        if len(self.variants) < self.declared:
            raise ValueError("it lists too few variants")
        return self


@contextmanager
def saving_to(path: Path, advice: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Cannot save to {path}: {cause}.{advice}") from None


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def write_json(path: Path, content: Any) -> None:
    with written_whole(path) as file:
        file.write(json.dumps(content).encode())


def read_json(path: Path, model: type[Model]) -> Model:
    try:
        with reading(path):
            return model.model_validate_json(path.read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        place = f" at {quoted('.'.join(map(str, first['loc'])))}" if first["loc"] else ""
        raise InputError(
            f"The saved run is damaged: {path} is not as it was written{place} "
            f"({first['msg'].removeprefix('Value error, ')}). pandas.read_parquet still opens its games."
        ) from None


def read_manifest(folder: Path) -> Manifest:
    with reading(folder):
        if not (folder / MANIFEST).is_file():
            raise InputError(f"{folder} is not a saved run: it has no {MANIFEST}.")
    version = read_json(folder / MANIFEST, _Format).format
    if version != FORMAT:
        raise InputError(f"{folder} is a saved run of format {version}; this release reads format {FORMAT}.")
    return read_json(folder / MANIFEST, Manifest)


def identity_path(folder: Path, variant: int) -> Path:
    return folder / VARIANTS / f"{variant:04}.json"
