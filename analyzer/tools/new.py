"""Start my own game."""

from __future__ import annotations

from importlib.resources import files

from analyzer.answer import FORMAT, Answer
from analyzer.errors import InputError
from analyzer.inputs.paths import user_path
from analyzer.inputs.settings import PathLike
from analyzer.render.shell import command_line
from analyzer.render.view import Listing, View
from analyzer.version import __version__

_FILES = {
    "game.py": "The rules and the heuristic bot",
    "test_game.py": "A rule test, and the conformance suite",
    "data/rules.toml": "The options",
    "data/cards.csv": "The cards",
    "data/bots.toml": "The bot's weights and strategies",
}


def new(folder: PathLike) -> Answer:
    """Writes a small, working game to a new or empty folder. The game takes the folder's name."""
    target = user_path(folder)
    try:
        if target.exists() and (not target.is_dir() or any(entry.name[0] != "." for entry in target.iterdir())):
            raise InputError(f"{target} already exists, and is not an empty folder. Nothing was written.")
        for name in _FILES:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (target / name).write_bytes(files("analyzer").joinpath("scaffold", name).read_bytes())
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or target}: {error.strerror}.") from None
    shown = str(target) if target.is_absolute() or str(target).startswith(".") else f"./{target}"
    rows = [(str(target / name), about) for name, about in _FILES.items()]
    findings = [
        f"Check it with: {command_line(['playtest', 'check', shown])}",
        f"Ask it a question with: {command_line(['playtest', 'balance', shown, '--by', 'seat'])}",
    ]
    view = View("A new game", tables=[Listing("", ["File", "Holds"], rows)])
    return Answer({"format": FORMAT, "version": __version__}, findings, view, rows, ("file", "about"))
