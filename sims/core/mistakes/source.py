"""The author's own part of a game's code, and a mistake in it."""

from __future__ import annotations

import ast
import linecache
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from sims.core.compile.diagnosis import line_in
from sims.core.compile.fingerprint import Fingerprint
from sims.core.game import Game
from sims.core.jit import is_jitted

EXCUSE = "# on purpose"
"""On its line, this silences a mistake that is not certain."""


class Place(NamedTuple):
    file: str
    line: int


@dataclass(frozen=True)
class Mistake:
    kind: str
    """A few words, the same for all of its sort."""
    place: Place
    advice: str
    certain: bool = True
    """False if a sound game might do this on purpose."""

    @property
    def excused(self) -> bool:
        return not self.certain and EXCUSE in linecache.getline(*self.place)

    def told(self, folder: Path) -> str:
        return line_in(folder, [self.place]) + self.advice


class Source:
    def __init__(self, game: Game) -> None:
        linecache.checkcache()
        self.game = game
        self._owned: dict[str, bool] = {}
        self._trees: dict[str, ast.Module] = {}

    def owns(self, file: str) -> bool:
        if file not in self._owned:
            self._owned[file] = Path(file).is_file() and Path(file).resolve().is_relative_to(self.game.folder.resolve())
        return self._owned[file]

    def tree(self, file: str) -> ast.Module:
        if file not in self._trees:
            try:
                self._trees[file] = ast.parse(Path(file).read_bytes())
            except (OSError, SyntaxError, ValueError):  # It has been edited since it was loaded.
                self._trees[file] = ast.Module([], [])
        return self._trees[file]

    @staticmethod
    def reached_from(*functions: Any) -> list[FunctionType]:
        return list(Fingerprint.of(functions).facts)

    @cached_property
    def reached(self) -> list[FunctionType]:
        """The functions that play can call, with those of the core."""
        parts = [*vars(self.game.model).values(), *vars(self.game).values()]
        return self.reached_from(*(part for part in parts if isinstance(part, FunctionType) and is_jitted(part)))

    def definition(self, function: Any) -> ast.FunctionDef | None:
        code = function.__code__
        nodes = ast.walk(self.tree(code.co_filename)) if self.owns(code.co_filename) else ()
        named = (node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == code.co_name)
        return next((node for node in named if node.lineno >= code.co_firstlineno), None)

    def place_of(self, function: Any) -> Place:
        node = self.definition(function)
        return Place(function.__code__.co_filename, node.lineno if node else function.__code__.co_firstlineno)

    @cached_property
    def functions(self) -> list[tuple[FunctionType, ast.FunctionDef]]:
        """The author's that play can call."""
        return [(function, node) for function in self.reached if (node := self.definition(function))]

    def class_bodies(self, name: str) -> Iterator[tuple[Place, ast.stmt]]:
        """The statements of the author's classes of this name."""
        files = {function.__code__.co_filename for function, _ in self.functions}
        files |= {str(path) for path in self.game.folder.glob("*.py") if not path.name.startswith("test_")}
        for file in sorted(files):
            for node in self.tree(file).body:
                if isinstance(node, ast.ClassDef) and node.name == name:
                    yield from ((Place(file, statement.lineno), statement) for statement in node.body)

    @cached_property
    def state_fields(self) -> list[tuple[Place, ast.AnnAssign, str]]:
        """Those that the author declares, each with its name."""
        names = dict.fromkeys(base.__name__ for base in self.game.state.__mro__)
        return [
            (place, statement, statement.target.id)
            for name in names
            for place, statement in self.class_bodies(name)
            if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name)
        ]

    def sets(self, field: str) -> bool:
        """Whether any of the author's functions stores a field of this name."""
        nodes = (node for _, definition in self.functions for node in ast.walk(definition))
        return any(isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store) and n.attr == field for n in nodes)
