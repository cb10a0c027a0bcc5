"""What `expert` gains over `default` and what it costs, and how far `search` is above it."""

from __future__ import annotations

import time
from typing import Any

import analyzer
from analyzer.render.numbers import spoken
from analyzer.render.view import Row, Style
from analyzer.testing import setup_of

_TABLES: dict[str, dict[str, Any]] = {
    "brew": {"players": 2},
    "woodcraft": {"players": 2},
    "dont-let-it-die": {"set": ["track=hard"]},
    "heroes-of-the-village": {},
}
_GAMES = {"brew": 600, "woodcraft": 600, "dont-let-it-die": 1000, "heroes-of-the-village": 10_000}
_SEARCH_GAMES = 60


def _seconds_a_game(game: str, bot: str, games: int) -> float:
    """With `bot` in every seat. Compiling is not timed."""
    setup_of(game, bots=[bot]).kernel().load()
    started = time.process_time()
    played = analyzer.run(game, bot=bot, games=games, jobs=1, progress=False, **_TABLES[game]).meta["games"]
    return float((time.process_time() - started) / played)


def _contest(game: str, first: str, second: str, games: int) -> None:
    rows = map(Row._make, analyzer.compare(game, first, second, games=games, progress=False, **_TABLES[game]).rows)
    rates = {row.subject: spoken(row, Style.RATE) for row in rows if row.metric == "win_rate"}
    print(f"| {game}, win rate, `{first}` against `{second}` | {rates[first]} | {rates[second]} | |", flush=True)


def expert() -> None:
    for game, games in _GAMES.items():
        slow, fast = _seconds_a_game(game, "expert", games // 10), _seconds_a_game(game, "default", 5 * games)
        measure = f"{game}, milliseconds a game, `expert` against `default`"
        print(f"| {measure} | {1000 * slow:.2f} | {1000 * fast:.3f} | {slow / fast:,.0f} |", flush=True)
        _contest(game, "expert", "default", games * (1 if "players" in _TABLES[game] else 2))


def search() -> None:
    for game in ("brew", "woodcraft"):
        _contest(game, "search:rollouts=200", "expert", _SEARCH_GAMES)
