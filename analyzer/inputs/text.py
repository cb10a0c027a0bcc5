"""Reads a user's file, up to a limit, as bytes or as text."""

from __future__ import annotations

import math
import re
import stat
import unicodedata
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

from analyzer.errors import InputError, quoted

MEGABYTE = 2**20
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
_GUESSES = {"cp1252": "Windows-1252", "cp1250": "Windows-1250", "cp1251": "Windows-1251", "mac_roman": "Mac Roman"}
_HEAD_STARTS = {"utf_8": math.inf, "cp1252": 0.15}
"""A few names are too little to tell code pages apart, so the commonest is taken unless another reads far better."""
_INVISIBLE = re.compile("[\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}\N{WORD JOINER}\x1a]")


class Decoded(NamedTuple):
    text: str
    guessed: str = ""
    """The name of the encoding, if it is a guess."""

    def notes(self, file: str, example: bool = True) -> list[str]:
        """What to tell the user of a guess. `example` quotes the first word that depends on it."""
        if not self.guessed:
            return []
        word = re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", self.text) if example else None
        gives = f", which gives {quoted(word[0])}" if word else ""
        return [
            f"{file} is not UTF-8, so its encoding is a guess: {self.guessed}{gives}. "
            "If that is wrong, save the file as UTF-8."
        ]


def read_bytes(path: Path, most: int = MEGABYTE) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError("it is not a file")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None
    if len(data) > most:
        raise InputError(f"it is larger than the limit of {most // MEGABYTE} MB")
    return data


def _head_start(match: CharsetMatch) -> tuple[float, str]:
    return max((_HEAD_STARTS.get(name, 0.0), name) for name in match.could_be_from_charset)


def visible(text: str) -> str:
    """Without the characters that nobody sees, and with one spelling for each accented letter."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def decode(data: bytes) -> Decoded:
    matches = from_bytes(data, cp_isolation=[*_UNICODE, *_GUESSES], threshold=math.inf, preemptive_behaviour=False)
    texts = [match for match in matches if "\0" not in str(match).rstrip("\0")]
    if not texts:
        raise InputError("it is not text, or holds a NUL character; save it as plain text in UTF-8")
    best = min(texts, key=lambda match: match.chaos - _head_start(match)[0])
    return Decoded(visible(str(best).rstrip("\0")), _GUESSES.get(_head_start(best)[1], ""))


def read_text(path: Path) -> Decoded:
    data = read_bytes(path)
    if data.startswith(WORKBOOK_STARTS):
        raise InputError("it is a workbook under another name; save it as CSV")
    return decode(data)
