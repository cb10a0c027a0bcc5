"""Notes and a progress bar, on stderr."""

from __future__ import annotations

import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_BAR_AFTER_SECONDS = 1.0
_LINE_EVERY_SECONDS = 20.0


def notify(line: str) -> None:
    """Says what the user must know, even with `progress=False`. A stderr that is full or closed stops no work."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(line, file=sys.stderr, flush=True)


class Reporter:
    """Shows a bar once play has gone on for a second. Where stderr is no terminal, it writes a line now and then."""

    def __init__(self, enabled: bool = True) -> None:
        self.enabled = enabled
        self._expected = self._played = 0
        self._since: float | None = None
        self._bar: Progress | None = None

    def note(self, line: str) -> None:
        if self.enabled:
            notify(line)

    def expect(self, games: int) -> None:
        """At least this many games are still to come."""
        self._expected = max(self._expected, self._played + games)

    def advance(self, games: int) -> None:
        self._played += games
        self._since = self._since or time.monotonic()
        waited = time.monotonic() - self._since
        if not self.enabled:
            return
        if self._bar is not None:
            self._bar.update(self._bar.task_ids[0], completed=self._played, total=self._expected)
        elif waited > _BAR_AFTER_SECONDS and sys.stderr is not None and sys.stderr.isatty():
            self._bar = self._start_bar()
        elif waited > _LINE_EVERY_SECONDS:
            self.note(f"Played {self._played:,} of {max(self._played, self._expected):,} games.")
            self._since = time.monotonic()

    def _start_bar(self) -> Progress:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TimeRemainingColumn

        columns = ("Playing", BarColumn(), "{task.completed:,.0f} of {task.total:,.0f} games", TimeRemainingColumn())
        bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        bar.add_task("", total=self._expected, completed=self._played)
        bar.start()
        return bar

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()
            self._bar = None
