"""Boils an error in a game's code down to the author's file and line, the cause and a hint."""

from __future__ import annotations

import re
import traceback
from pathlib import Path

from numba.core.errors import NumbaError, UnsupportedBytecodeError

COMPILE_ERRORS = (NumbaError, UnsupportedBytecodeError)

_ALLOCATES = "Compiled code cannot make lists, dicts, text or new arrays. Use a record's field, ints(n) or floats(n)."
_HINTS = (
    (
        r"Untyped global name",
        "Mark a function with @jit. Other names must be numbers, tuples of numbers or Code classes.",
    ),
    (r"(ints|floats)\(", "Its length must be a number, or a constant that this file defines or imports by name."),
    (r"NRT|list|dict|set\(", _ALLOCATES),
    (
        r"has no field|Unknown attribute|Cannot resolve setattr",
        "Check its spelling, and declare it in the record.",
    ),
    (r"unify", "A variable, or a function's result, must keep one type on every path."),
    (r"[sg]etitem", "Index arrays with whole numbers, and store in them only what they are declared to hold."),
)
_OTHERWISE = "Compiled code takes numbers, records and arrays. To run it as plain Python, add --no-compile."
_NOISE = re.compile(r"Failed in nopython|During:|File \"|Pass \w+|^$")


def _own(folder: Path, places: list[tuple[str, int]]) -> str:
    for name, line in places:
        path = Path(name).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            source = path.read_text("utf-8", errors="replace").splitlines()[line - 1 : line]
            return f"{path.relative_to(folder.resolve())}, line {line} ({''.join(source).strip()}): "
    return ""


def _innermost_first(frames: traceback.StackSummary) -> list[tuple[str, int]]:
    return [(frame.filename, frame.lineno or 1) for frame in reversed(frames)]


def calling_line(folder: Path) -> str:
    """The line of the game in `folder` that is running now, as the start of a message."""
    return _own(folder, _innermost_first(traceback.extract_stack()))


def explain(error: BaseException, folder: Path) -> str:
    frames = _innermost_first(traceback.extract_tb(error.__traceback__))
    if isinstance(error, SyntaxError):
        return f"{_own(folder, [(error.filename or '', error.lineno or 1)])}{error.msg}."
    if not isinstance(error, COMPILE_ERRORS):
        return f"{_own(folder, frames)}{type(error).__name__}: {str(error).rstrip('.')}."
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    text = re.sub(r"Record\(.*?;\d+;(?:True|False)\)(?![;\]])", "record", text)
    places = re.findall(r'File "([^"]+)", line (\d+)', text) + re.findall(r"at (\S.*?\.py) \((\d+)\)", text)
    lines = [line.strip(" >") for line in text.splitlines() if not _NOISE.search(line.strip())]
    cause = lines[0] if lines else type(error).__name__
    if cause.startswith("No implementation of function") and len(lines) > 1:
        cause = f"there is no compiled {lines[1]}"
    cause = re.sub(r"(:? Cannot determine Numba type| with fields|, defined at).*", "", cause).rstrip(".:")[:160]
    hint = next(
        (hint for pattern, hint in _HINTS if re.search(pattern, cause)), _ALLOCATES if "NRT" in text else _OTHERWISE
    )
    return f"{_own(folder, [(name, int(line)) for name, line in places])}{cause}. {hint}"
