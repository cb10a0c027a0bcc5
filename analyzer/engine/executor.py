"""Where batches are played. This is the local machine; `cluster` has the other place."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from sims.core import Game
from sims.core.compile.cache import Notify
from sims.core.compile.diagnosis import COMPILE_ERRORS, explain

T = TypeVar("T")


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def result_of(future: Future[T]) -> T:
    """Waits in short spells: on Windows an endless wait does not hear Ctrl-C."""
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


def interruptibly(work: Callable[[], T]) -> T:
    """Runs long work, such as compiling, on a thread that Ctrl-C can leave behind."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result_of(future)


@contextmanager
def explaining_errors(game: Game) -> Iterator[None]:
    """Turns an error from a game's compiled code into one message."""
    try:
        yield
    except COMPILE_ERRORS as error:
        raise InputError(f"{game.title} does not compile. {explain(error, game.folder)}") from None
    except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"{game.title} failed in play: {error}. Find where with: playtest check GAME") from None


class Executor:
    batch_seconds = 0.1
    clock = staticmethod(time.thread_time)
    """It stands still while a thread waits for a core or for Python's lock."""

    def __init__(self, jobs: int | None, compiled: bool = True) -> None:
        self.compiled = compiled
        self.threads = min(jobs or all_cores(), all_cores()) if compiled else 0
        """More than the cores would only wait for each other. With none, a debugger can follow play."""
        self._jobs = jobs or 0
        self.halt = np.zeros(1, np.int64)
        self._loaded: set[Any] = set()

    def prepare(self, variant: Variant, note: Notify) -> None:
        """Compiles or loads the game."""
        kernel = variant.setup.kernel(self.compiled)
        if not self._loaded and self._jobs > self.threads > 0:
            note(f"Note: --jobs {self._jobs} plays as --jobs {self.threads}, since this machine has no more cores.")
        if kernel not in self._loaded:
            with explaining_errors(variant.game):
                interruptibly(lambda: kernel.load(note))
            self._loaded.add(kernel)

    def play(self, variant: Variant, seatings: NDArray[Any]) -> NDArray[Any]:
        kernel = variant.setup.kernel(self.compiled)
        if not self.compiled:
            return kernel.play(variant.setup, seatings)
        with explaining_errors(variant.game):
            return kernel.play(variant.setup, seatings, self.halt)

    def close(self) -> None:
        self.halt[0] = 1
