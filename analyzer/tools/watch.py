"""Ask again whenever the rules are saved."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar

import analyzer
from analyzer.answer import Answer
from analyzer.errors import InputError
from analyzer.experiment.following import follower
from analyzer.inputs.catalog import GameName, find_game, is_from_folder, running_code_of
from analyzer.inputs.folder import read_folder
from analyzer.inputs.names import match
from analyzer.inputs.outputs import is_saved_answer
from analyzer.inputs.paths import user_path
from analyzer.inputs.rules import load_rules
from analyzer.questions import question_names
from analyzer.render import numbers
from analyzer.render.progress import notify
from analyzer.tools.since_last_save import SinceLastSave
from sims.core import Game
from sims.core.compile.diagnosis import COMPILE_ERRORS
from sims.core.compile.fingerprint import source_files

T = TypeVar("T")

_LOOK_EVERY_SECONDS = 0.3
_READ = (".py", ".toml", ".csv", ".tsv", ".CSV", ".TSV", ".TOML")


def watched_question(name: str) -> str:
    """`tune` is none: it writes the files that would be watched."""
    questions = [each for each in question_names() if each != "tune"]
    return match("question to watch", name, [*questions, "check", "replay", "show"])


class Watch:
    """The files that a question reads its rules from. `arguments` are the question's, by name."""

    def __init__(self, game: GameName | None, arguments: Mapping[str, Any]) -> None:
        if arguments.get("save"):
            raise InputError("A saved run is of one set of rules, so --save cannot go with watch.")
        given = (arguments.get(name) or () for name in ("rules", "against"))
        paths = (path for each in given for path in ([each] if isinstance(each, str | os.PathLike) else each))
        self._game, self._rules = game or "", list(map(user_path, paths))
        self._paths = [*self._game_folder(), *self._rules]
        if not self._paths:
            raise InputError(
                "There is nothing to watch. Give --rules or --against a folder or a workbook, or ask about a game's "
                "own folder."
            )

    def _game_folder(self) -> list[Path]:
        if isinstance(self._game, Game) or not self._game:
            return []
        folder = user_path(self._game)
        try:
            return [folder] if is_from_folder(find_game(self._game)) else []
        except InputError:
            if any((folder / name).is_file() for name in ("game.py", "__init__.py")):
                return [folder]
            raise

    def _state(self) -> list[object]:
        """Polling sees a save alike on any disk, and however a program goes about it."""
        found: list[object] = []
        for path in self._paths:
            for file in source_files(path, _READ) if os.path.isdir(path) else [path]:
                with suppress(OSError):
                    status = file.stat()
                    if file.suffix.lower() != ".csv" or not is_saved_answer(file):
                        found.append((file, status.st_size, status.st_mtime_ns, status.st_ino))
        return found

    def _wait_for_a_save(self, asked: list[object]) -> list[object]:
        """A file that is still being written changes between two looks."""
        before = asked
        while True:
            time.sleep(_LOOK_EVERY_SECONDS)
            now = self._state()
            if now == before != asked:
                return now
            before = now

    def _may_be_mended(self, error: InputError) -> bool:
        """Whether the fault lies in the watched files, and not in the command."""
        if isinstance(error.__context__, COMPILE_ERRORS):
            return True
        try:
            game = find_game(self._game)
            for folder in (read_folder(game, path) for path in (None, *self._rules)):
                load_rules(game, edits=folder.draft, faults=folder.faults).packed  # noqa: B018
        except InputError:
            return all(map(os.path.exists, self._paths))
        return False

    def answers(self, ask: Callable[[], T]) -> Iterator[T]:
        """Asks now, and after each save. An error is told and waited out, unless no save could mend it."""
        since, state, first = SinceLastSave(), self._state(), True
        while True:
            token = follower.set(since)
            try:
                with running_code_of(find_game(self._game)) if self._game else nullcontext():
                    found = [ask()]
            except InputError as error:
                if first and not self._may_be_mended(error):
                    raise
                notify(f"Error: {error}")
                found = []
            finally:
                follower.reset(token)
            yield from found
            notify(f"Watching {numbers.joined(list(map(str, self._paths)))}. Save to ask again; Ctrl-C ends it.")
            state, first = self._wait_for_a_save(state), False
            notify(f"\nSaved at {time.strftime('%H:%M:%S')}.")


def watch(question: str, game: GameName, *arguments: Any, **options: Any) -> Iterator[Answer]:
    """The answer to a question, such as `"balance"`, and a new one after each save of its rules, without end.

    It watches `rules=`, `against=` and the folder of a user's own game. From the second on, an answer also says what
    was edited and what moved, which is `meta["since_last_save"]`.
    """
    ask = getattr(analyzer, watched_question(question))
    return Watch(game, options).answers(lambda: ask(game, *arguments, **options))
