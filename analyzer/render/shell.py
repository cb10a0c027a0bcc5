"""Suggested commands, quoted for the shell of the machine that prints them."""

from __future__ import annotations

import platform
import re
import shlex
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+%?")
_BEFORE_A_QUOTE = re.compile(r'(\\+)(?="|\Z)')
_VARIABLE = re.compile(r"%[^%]+%")


def _windows_word(word: str) -> str:
    """Double quotes are the only kind that cmd.exe knows. PowerShell reads them alike, but for `$` and backticks.

    cmd.exe fills in `%NAME%` even between quotes, so there each percent sign stands outside them, after a caret.
    """
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    pieces = word.split("%") if _VARIABLE.search(word) else [word]
    escaped = (_BEFORE_A_QUOTE.sub(r"\1\1", piece).replace('"', '""') for piece in pieces)
    return "^%".join(f'"{piece}"' for piece in escaped)


def command_line(words: Iterable[str]) -> str:
    """A line to paste into a shell, which hands the program exactly these words."""
    return " ".join(map(_windows_word, words)) if platform.system() == "Windows" else shlex.join(words)
