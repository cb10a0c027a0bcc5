"""Plays deals in short batches on threads, and adds them up in order."""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Protocol, TypeVar

import numpy as np

from analyzer.engine.totals import Reader, Totals
from analyzer.engine.variant import Batch, Variant

T = TypeVar("T")

_BATCH_SECONDS = 0.1
_MOST_BATCH_BYTES = 2**21


class Progress(Protocol):
    def note(self, line: str) -> None: ...
    def expect(self, games: int) -> None: ...
    def advance(self, games: int) -> None: ...


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _result(future: Future[T]) -> T:
    """Waits in short spells: on Windows an endless wait does not hear Ctrl-C."""
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


def interruptibly(work: Callable[[], T]) -> T:
    """Runs long native work, such as compiling, on a thread that Ctrl-C can leave behind."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return _result(future)


class Runner:
    """Plays for one question. After Ctrl-C it keeps what was played, and plays no more."""

    def __init__(self, jobs: int, progress: Progress) -> None:
        self.jobs, self.progress = jobs, progress
        self.interrupted = False
        self._halt = np.zeros(1, np.int64)
        self._pool = ThreadPoolExecutor(jobs, thread_name_prefix="playtest")
        self._loaded: set[Any] = set()
        self._games_per_batch = 1.0

    def close(self) -> None:
        self._halt[0] = 1
        self._pool.shutdown(wait=False, cancel_futures=True)

    def stop(self) -> None:
        self.interrupted = True
        self.close()

    def prepare(self, variant: Variant) -> None:
        """Compiles or loads the game."""
        kernel = variant.setup.kernel()
        if kernel not in self._loaded:
            interruptibly(lambda: kernel.load(self.progress.note))
            self._loaded.add(kernel)

    def batch(self, variant: Variant, first: int, count: int) -> Batch:
        seatings = variant.schedule.seatings(first, count)
        results = variant.setup.kernel().play(variant.setup, seatings, self._halt)
        return Batch(variant, first, seatings.reshape(count, -1), results.reshape(count, -1))

    def _task(self, variants: Sequence[Variant], reader: Reader, first: int, count: int) -> Totals:
        started = time.perf_counter()
        batches = [self.batch(variant, first, count) for variant in variants]
        totals = Totals.of(batches, reader)
        fitting = totals.games * _BATCH_SECONDS / max(time.perf_counter() - started, 1e-6)
        room = _MOST_BATCH_BYTES / batches[0].results.itemsize
        self._games_per_batch = min(fitting, room, 8 * max(totals.games, self._games_per_batch))
        return totals

    def play(self, variants: Sequence[Variant], reader: Reader, deals: int, totals: Totals | None = None) -> Totals:
        """Extends `totals` to `deals` deals, or as far as it gets before Ctrl-C. With no deal at all, it raises."""
        totals = totals or Totals()
        games_per_deal = sum(variant.schedule.games_per_deal for variant in variants)
        pending: deque[Future[Totals]] = deque()
        submitted = totals.deals
        try:
            for variant in () if self.interrupted else variants:
                self.prepare(variant)
            while totals.deals < deals and not self.interrupted:
                while submitted < deals and len(pending) < 3 * self.jobs:
                    fair_part = -(-(deals - submitted) // self.jobs)
                    count = max(1, min(int(self._games_per_batch / games_per_deal), fair_part))
                    pending.append(self._pool.submit(self._task, variants, reader, submitted, count))
                    submitted += count
                played = _result(pending.popleft())
                totals += played
                self.progress.advance(played.games)
        except KeyboardInterrupt:
            self.stop()
        if not totals.deals:
            raise KeyboardInterrupt
        return totals
