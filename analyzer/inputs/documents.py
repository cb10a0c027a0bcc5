"""Reads TOML files, and finds the line of a key for messages."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.inputs.draft import MOST_DIGITS
from analyzer.inputs.text import read_text

_HINT = 'Text needs "quotation marks", a switch is true or false, and a decimal has a point'
_MOST_KEY_PARTS = 30
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# tomllib takes minutes over such a key, and Python refuses to print such a number.
_PAST_LIMITS = {
    f"a key of more than {_MOST_KEY_PARTS} dotted parts": rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{_MOST_KEY_PARTS}}}",
    f"a number of more than {MOST_DIGITS} digits": rf"(?<![\w.])[0-9][0-9A-Fa-fxo_]{{{MOST_DIGITS}}}",
}


def _line_at(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    content: dict[str, Any]
    notes: tuple[str, ...] = ()
    """For the user, on how the file was read."""

    @classmethod
    def read(cls, path: Path) -> Document:
        decoded = read_text(path)
        text = re.sub(r"\r\n?", "\n", decoded.text).replace("\N{NO-BREAK SPACE}", " ")
        for what, pattern in _PAST_LIMITS.items():
            if found := re.search(pattern, text):
                raise InputError(f"line {_line_at(text, found.start())} has {what}, which is the limit")
        try:
            return cls(path.name, text, tomllib.loads(text), tuple(decoded.notes(path.name)))
        except (ValueError, RecursionError) as error:
            raise InputError(f"it is not valid TOML: {str(error)[:200]}. {_HINT}") from None

    def place(self, *keys: str) -> str:
        """The file and line of the last of `keys`, each of which follows the one before."""
        at = 0
        for key in keys:
            found = re.compile(rf"^[ \t\[]*[\"']?{re.escape(key[:200])}\b", re.MULTILINE).search(self.text, at)
            if found is None:
                break
            at = found.start()
        return f"{self.name}, line {_line_at(self.text, at)} ({keys[-1][:60]})"
