"""Boils an error in a game's code down to the author's file and line, the cause and a hint."""

from __future__ import annotations

import ast
import re
import traceback
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path

from numba.core.errors import NumbaError, UnsupportedBytecodeError

from sims.core.compile.fingerprint import source_files

COMPILE_ERRORS = (NumbaError, UnsupportedBytecodeError)

_ALLOCATES = (
    "Compiled code cannot make lists, dicts, text or new arrays. Use a tuple of numbers, a record's field, ints(n) or "
    "floats(n)."
)
_GLOBAL = "Compiled code cannot change a global. Keep what changes in a field of the state."
_TEXT = 'Compiled code makes no text. Give tell its words and then the values: tell("{seat} rolls {n}.", seat, pips).'
_WALRUS = "Compiled code cannot always follow :=. Assign on a line of its own, here and in any other @jit function."
_HINTS = (  # What Numba's cause holds, what the line holds, and what to say in place of the cause.
    (r"", r"\brandom\.", "Compiled code has no random. Use luck with below, pick_weighted or draw_card."),
    (r"STORE_GLOBAL|readonly array|failed to analyze the bytecode", r"", _GLOBAL),
    (r"IMPORT_NAME", r"", "Compiled code cannot import. Put this at the top of the file."),
    (r"str\(|unicode|NRT|FORMAT_", r"""\bf["']|\bstr\(|["']\s*[%+]|\.format\(""", _TEXT),
    (r"Cannot cast Literal\[str\]", r"", "A field holds numbers, not text. Give each word a number, in a Code class."),
    (r"yield in a closure", r"", "Compiled code cannot loop inside brackets. Write a for loop."),
    (
        r"attribute '(append|pop|remove|extend|insert|index|count)' of type \w*array",
        r"",
        "An array is no list: its length is fixed. Keep a count beside it, as add_card and remove_card do.",
    ),
    (r"Cannot cast .* to nestedarray", r"", "This field is an array. Give it an index, or [:] for all of it."),
    (r"[sg]etitem\(\w*array\(.*\), float64", r"", "An index must be a whole number. Divide with //, not with /."),
    (r"", r"\boffer\(moves, *[(\"']", "An action is one whole number. Make one of several with action_of."),
    (r"NRT|list", r"^return \[", f"{_ALLOCATES} To give a legal action, call offer(moves, action)."),
    (r"NRT required|list\(|hash\(|dict|sorted\(|compiled (zeros|ones|empty|full|array|arange)\(", r"", _ALLOCATES),
)
_ADDED_HINTS = (  # These follow the cause.
    (r"(ints|floats)\(", "Its length must be a number, or a constant that this file defines or imports by name."),
    (r"NRT|list|set\(", _ALLOCATES),
    (r"unify", "A variable, or a function's result, must keep one type on every path."),
    (r"[sg]etitem", "Index arrays with whole numbers, and store in them only what they are declared to hold."),
)
_OTHERWISE = "Compiled code takes numbers, records and arrays. To run it as plain Python, add --no-compile."
_NOISE = re.compile(r"Failed in nopython|During:|File \"|Pass \w+|^$")
_CORE = Path(__file__).parents[1]

Places = Iterable[tuple[str, int]]


def _lines_of(path: Path) -> list[str]:
    return path.read_text("utf-8", errors="replace").splitlines()


def _first_in(folder: Path, places: Places) -> tuple[str, str]:
    """The first of these files and lines that lies in `folder`, in words; and that line's code."""
    for name, line in places:
        path = Path(name).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            code = "".join(_lines_of(path)[line - 1 : line]).strip()
            return f"{path.relative_to(folder.resolve())}, line {line}", code
    return "", ""


def line_in(folder: Path, places: Places) -> str:
    """The first of these files and lines that lies in `folder`, as the start of a message."""
    place, code = _first_in(folder, places)
    return place and f"{place} ({code}): "


def _matching(folder: Path, pattern: str) -> Iterator[tuple[str, int]]:
    for path in source_files(folder):
        yield from ((str(path), at) for at, line in enumerate(_lines_of(path), start=1) if re.search(pattern, line))


def _walruses(folder: Path) -> list[tuple[str, int]]:
    """Each `:=` in a decorated function, the most deeply indented first."""
    found = [
        (str(path), node.lineno)
        for path in source_files(folder)
        for function in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(function, ast.FunctionDef) and function.decorator_list
        for node in ast.walk(function)
        if isinstance(node, ast.NamedExpr)
    ]
    return sorted(found, key=lambda place: -_indent(_lines_of(Path(place[0]))[place[1] - 1]))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _guess(name: str, paths: Iterable[Path], pattern: str) -> str:
    """`pattern` finds the names that may have been meant."""
    known = {found for path in paths for found in re.findall(pattern, "\n".join(_lines_of(path)), re.MULTILINE)}
    near = get_close_matches(name, sorted(known - {name}), n=1, cutoff=0.7)
    return f" Did you mean {near[0]}?" if near else ""


def _innermost_first(frames: traceback.StackSummary) -> list[tuple[str, int]]:
    return [(frame.filename, frame.lineno or 1) for frame in reversed(frames)]


def frames_of(error: BaseException) -> list[tuple[str, int]]:
    return _innermost_first(traceback.extract_tb(error.__traceback__))


def calling_line(folder: Path) -> str:
    """The line of the game in `folder` that is running now, as the start of a message."""
    return line_in(folder, _innermost_first(traceback.extract_stack()))


def _declared(message: str, folder: Path) -> Places:
    """Where the function or field stands that `Game` has refused."""
    if function := re.search(r"the function given as (\w+)", message):
        return _matching(folder, rf"^def {function[1]}\(")
    field = re.match(r"\w+\.(\w+)(?::| must)", message)
    return _matching(folder, rf"^\s+{field[1]}\s*:") if field else ()


def _about_a_name(cause: str, folder: Path, places: Places) -> str | None:
    own, start = source_files(folder), line_in(folder, places)
    if found := re.search(r"Untyped global name '(\w+)'", cause):
        if defined := _first_in(folder, _matching(folder, rf"^def {found[1]}\("))[0]:
            return f"{start}{found[1]} is plain Python. Mark a function with @jit, on the line above it ({defined})."
        return (
            f"{start}compiled code cannot use {found[1]}. Mark a function with @jit. Other names must be numbers, "
            "tuples of numbers or Code classes: a list or a dict will not do."
        )
    if found := re.search(r"name '(\w+)' is not defined", cause):
        start = start or line_in(folder, _matching(folder, rf"^[^#]*(?<![\w.]){found[1]}\b"))
        return f"{start}{found[1]} is not defined.{_guess(found[1], own, r'[A-Za-z_][A-Za-z_0-9]*')}"
    if found := re.search(r"(?:has no field|Unknown attribute|Cannot resolve setattr.*\.) ?'?(\w+)", cause):
        guess = _guess(found[1], [*own, _CORE / "play.py", _CORE / "results.py"], r"^    (\w+)(?::| = )")
        return f"{start}{cause}.{guess} Check its spelling, and declare it in the record, as in {found[1]}: int."
    if found := re.search(r"Cannot bind 'args=\((.*?),?\) kws.* signature '\((.*?)\)", cause):
        names, given = re.findall(r"(?:^|, )(\w+)", found[2]), len(re.sub(r"\(.*?\)+", "", found[1]).split(", "))
        start = start or line_in(folder, _matching(folder, r"^def \w+\(" + r"[^,]*, *".join(names) + r"[^,]*\)"))
        return f"{start}the function takes ({', '.join(names)}), but is given {given} value{'s' * (given != 1)}."
    return None


def explain(error: BaseException, folder: Path) -> str:
    if isinstance(error, SyntaxError):
        return f"{line_in(folder, [(error.filename or '', error.lineno or 1)])}{error.msg}."
    if not isinstance(error, COMPILE_ERRORS):
        frames = [*_declared(str(error), folder), *frames_of(error)]
        return f"{line_in(folder, frames)}{type(error).__name__}: {str(error).rstrip('.')}."
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    text = re.sub(r"Record\(.*?;\d+;(?:True|False)\)(?![;\]])", "record", text)
    named = re.findall(r'File "([^"]+)", line (\d+)', text) + re.findall(r"(?:at|from) (\S.*?\.py) \((\d+)\)", text)
    places = [(name, int(line)) for name, line in named]
    lines = [line.strip(" >") for line in text.splitlines() if not _NOISE.search(line.strip())]
    cause = lines[0] if lines else type(error).__name__
    if cause.startswith("No implementation of function") and len(lines) > 1:
        cause = f"there is no compiled {lines[1]}"
    cause = re.sub(r"(:? Cannot determine Numba type| with fields|, defined at).*", "", cause).rstrip(".:")
    if re.match(r"Type of variable '\$.*unknown operation", cause) and (walruses := _walruses(folder)):
        return line_in(folder, walruses) + _WALRUS  # Numba loses the value, and names no line.
    start, code = line_in(folder, places), _first_in(folder, places)[1]
    for in_cause, in_code, hint in _HINTS:
        if re.search(in_cause, cause) and re.search(in_code, code):
            return start + hint
    otherwise = _ALLOCATES if "NRT" in text else _OTHERWISE
    hint = next((hint for pattern, hint in _ADDED_HINTS if re.search(pattern, cause)), otherwise)
    return _about_a_name(cause[:400], folder, places) or f"{start}{cause[:160]}. {hint}"
