"""Reads TOML files, and finds the line of a key for messages."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analyzer.errors import InputError
from analyzer.inputs.spreadsheet import read_text

_HINT = 'Text needs "quotation marks", a switch is true or false, and a decimal has a point'


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    content: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> Document:
        text = re.sub(r"\r\n?", "\n", read_text(path))
        try:
            return cls(path.name, text, tomllib.loads(text))
        except (ValueError, RecursionError) as error:
            raise InputError(f"it is not valid TOML: {str(error)[:200]}. {_HINT}") from None

    def place(self, *keys: str) -> str:
        """The file and line of the last of `keys`, each of which follows the one before."""
        at = 0
        for key in keys:
            found = re.compile(rf"^[ \t\[]*[\"']?{re.escape(key)}\b", re.MULTILINE).search(self.text, at)
            if found is None:
                break
            at = found.start()
        return f"{self.name}, line {self.text.count(chr(10), 0, at) + 1} ({keys[-1][:60]})"
