"""Start my own game."""

from __future__ import annotations

import re
from pathlib import Path

from analyzer.answer import FORMAT, Answer
from analyzer.errors import InputError
from analyzer.inputs.names import match
from analyzer.inputs.paths import user_path
from analyzer.inputs.settings import PathLike
from analyzer.render.shell import command_line
from analyzer.render.view import Listing, View
from analyzer.version import __version__

_PACKAGE = Path(__file__).parents[1]
_HOLDS = {
    "game.py": "The rules, and any bot",
    "test_game.py": "A rule test, and the conformance suite",
    "data/rules.toml": "The options",
    "data/bots.toml": "The bot's weights and strategies",
    "data/study.toml": "The questions of its report",
}


def examples() -> dict[str, Path]:
    """A wheel holds them inside the package, and a checkout beside it."""
    folder = _PACKAGE / "examples" if (_PACKAGE / "examples").is_dir() else _PACKAGE.parent / "examples"
    return {path.parent.name: path.parent for path in sorted(folder.glob("*/game.py"))}


def _files_in(source: Path) -> dict[str, bytes]:
    """Without the example's title, so that the new game is called after its own folder."""
    paths = [*sorted(source.glob("*.py")), *sorted(source.glob("data/*.toml")), *sorted(source.glob("data/*.csv"))]
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    return files | {"game.py": re.sub(rb"(?m)(^GAME = Game\(\s+)title=.*,\s+", rb"\1", files["game.py"])}


def new(folder: PathLike, like: str | None = None) -> Answer:
    """Writes a small, working game to a new or empty folder: a market game, or the example that `like` names. The game
    takes the folder's name.
    """
    target, known = user_path(folder), examples()
    wanted = None if like is None else match("example", Path(like).name.replace(" ", "-"), known)
    files = _files_in(_PACKAGE / "scaffold" if wanted is None else known[wanted])
    try:
        if target.exists() and (not target.is_dir() or any(entry.name[0] != "." for entry in target.iterdir())):
            raise InputError(f"{target} already exists, and is not an empty folder. Nothing was written.")
        for name, content in files.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (target / name).write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or target}: {error.strerror}.") from None
    shown = str(target) if target.is_absolute() or str(target).startswith(".") else f"./{target}"
    rows = [(str(target / name), _HOLDS.get(name, f"The {Path(name).stem}")) for name in files]
    findings = [
        f"Check it with: {command_line(['playtest', 'check', shown])}",
        f"Ask it a question with: {command_line(['playtest', 'balance', shown, '--by', 'seat'])}",
    ]
    if like is None and known:
        findings.append(f"To start from another game, add --like and one of: {', '.join(known)}.")
    view = View("A new game", tables=[Listing("", ["File", "Holds"], rows)])
    return Answer({"format": FORMAT, "version": __version__}, findings, view, rows, ("file", "about"))
