"""Finds what a typed name stands for."""

from __future__ import annotations

from collections.abc import Iterable

from analyzer.errors import unknown
from sims.core import Game
from sims.core.cells import fold
from sims.games import game_names, load_game


def match(kind: str, name: str, valid: Iterable[str]) -> str:
    """The valid name that `name` spells, in any letter case."""
    names = list(valid)
    typed = str(name).strip()
    if typed.lower() in names:
        return typed.lower()
    for each in names:
        if fold(each) == fold(typed):
            return each
    raise unknown(kind, typed, names)


def find_game(name: str | Game) -> Game:
    """A game by its name, or by the first word of it."""
    if isinstance(name, Game):
        return name
    typed = str(name).replace("'", "").replace("\N{RIGHT SINGLE QUOTATION MARK}", "")
    short = {each.split("-")[0]: each for each in game_names()}
    return load_game(short.get(fold(typed)) or match("game", typed, game_names()))
