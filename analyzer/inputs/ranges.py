"""The values of `--vary`: `KEY=a,b,c`, with lists as `[7,5,3]` and ranges as `a..b` or `a..b:step`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

from analyzer.errors import InputError, quoted
from analyzer.inputs.changes import split_change
from analyzer.inputs.draft import text_of

MOST_VALUES = 400
_MOST_CHARACTERS = 20_000

Variations = str | Iterable[str] | Mapping[str, Any]
"""One `KEY=a,b,c`, several, or a mapping of keys to their values."""

_NUMBER = r"[+-]?\d{1,9}(?:\.\d{1,9})?"
_RANGE = re.compile(rf"(.*=)?({_NUMBER})\s*\.\.\s*({_NUMBER})(?::({_NUMBER}))?")


@dataclass(frozen=True)
class Variation:
    key: str
    """As typed, with any `+` or `-` of a relative change."""
    values: tuple[str, ...]
    signed: bool = False
    """It was a range with both signs written, such as `-2..+2`."""


def _expanded(piece: str) -> list[str]:
    parts = _RANGE.fullmatch(piece)
    if parts is None:
        if ".." in piece:
            raise InputError(f"A range is written a..b or a..b:step, but got {quoted(piece)}.")
        return [piece]
    start, end, step = Decimal(parts[2]), Decimal(parts[3]), Decimal(parts[4] or 1)
    if step <= 0 or end < start:
        raise InputError(f"A range runs upwards, in steps above zero, but got {quoted(piece)}.")
    count = int((end - start) / step) + 1
    if count > MOST_VALUES:
        raise InputError(f"{quoted(piece)} has {count:,} values; the limit is {MOST_VALUES}.")
    return [f"{parts[1] or ''}{(start + at * step).normalize():zf}" for at in range(count)]


def _pieces(text: str) -> list[str]:
    """Split at commas, but not inside a list, nor before a further `key=value` of a bot."""
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"The values of a --vary are longer than the limit of {_MOST_CHARACTERS:,} characters.")
    pieces: list[str] = []
    for piece in (each.strip() for each in re.split(r",(?![^\[\]]*\])", text)):
        if pieces and "=" in piece and ":" not in piece.partition("=")[0]:
            pieces[-1] += f",{piece}"
        else:
            pieces.append(piece)
    return pieces


def _variation(key: str, pieces: list[str]) -> Variation:
    if not key or not pieces or not all(pieces):
        raise InputError(f"--vary is written KEY=a,b,c or KEY=a..b, but {quoted(key)} lacks a key or a value.")
    if len(pieces) > MOST_VALUES:
        raise InputError(f"--vary gives {quoted(key)} more values than the limit of {MOST_VALUES}.")
    values = tuple(dict.fromkeys(value for piece in pieces for value in _expanded(piece)))
    ends = _RANGE.fullmatch(pieces[0]) if len(pieces) == 1 else None
    return Variation(key, values, ends is not None and ends[2][0] in "+-" and ends[3][0] in "+-")


def read_variations(given: Variations) -> list[Variation]:
    if isinstance(given, Mapping):
        found = [
            _variation(
                key,
                list(map(text_of, islice(values, MOST_VALUES + 1)))
                if isinstance(values, Iterable) and not isinstance(values, str)
                else _pieces(text_of(values)),
            )
            for key, values in given.items()
        ]
    else:
        texts = (split_change(str(text)) for text in ([given] if isinstance(given, str) else given))
        found = [_variation(key.strip(), _pieces(values)) for key, _, values in texts]
    keys = [variation.key.lower() for variation in found]
    for key in keys:
        if keys.count(key) > 1:
            raise InputError(f"--vary names {quoted(key)} twice.")
    return found
