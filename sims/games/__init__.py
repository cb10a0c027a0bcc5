"""The built-in games. Each is a package here with a `GAME`; only the one asked for is imported."""

from __future__ import annotations

import importlib
import pkgutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sims.core import Game


def game_names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__) if module.ispkg)


def load_game(name: str) -> Game:
    game: Game = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").GAME
    return game
