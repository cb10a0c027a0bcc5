"""Plays deals in short batches on threads, and adds them up in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, Protocol

from numpy.typing import NDArray

from analyzer.engine.executor import Executor, result_of
from analyzer.engine.totals import Reader, Totals
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError

MOST_BATCH_BYTES = 2**22

_Played = tuple[Totals, list[Batch]]


class Progress(Protocol):
    def note(self, line: str) -> None: ...
    def expect(self, games: int) -> None: ...
    def advance(self, games: int) -> None: ...


class Storage:
    """Where one variant's games are kept. This one keeps none. A failure to write is an `InputError`."""

    def span(self, first: int, count: int) -> int:
        """How many of these deals, from the first, are stored together or are missing together."""
        return count

    def load(self, first: int, count: int) -> NDArray[Any] | None:
        """The stored results of one span."""
        return None

    def add(self, batch: Batch) -> None:
        """Takes each batch, in order."""

    def flush(self) -> None:
        pass


class Runner:
    """Plays for one question. After Ctrl-C or a failure to save, it keeps what was played, and plays no more."""

    def __init__(self, executor: Executor, progress: Progress) -> None:
        self.executor, self.progress = executor, progress
        self.interrupted = False
        self.save_error: InputError | None = None
        self._games_per_batch = 1.0

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self.executor.threads, thread_name_prefix="playtest")

    def close(self) -> None:
        self.executor.close()
        if "_pool" in vars(self):
            self._pool.shutdown(wait=False, cancel_futures=True)

    def stop(self) -> None:
        self.interrupted = True
        self.close()

    def prepare(self, variant: Variant) -> None:
        self.executor.prepare(variant, self.progress.note)

    def _task(
        self, variants: Sequence[Variant], storages: Sequence[Storage], reader: Reader, first: int, count: int
    ) -> _Played:
        """Batches are sized by the time of play alone: counting their fixed costs could shrink them to one deal."""
        batches, loaded, seconds = [], False, 1e-6
        for variant, storage in zip(variants, storages, strict=True):
            seatings, results = variant.schedule.seatings(first, count), storage.load(first, count)
            loaded |= results is not None
            if results is None:
                started = self.executor.clock()
                results = self.executor.play(variant, seatings)
                seconds += self.executor.clock() - started
            batches.append(Batch(variant, first, seatings.reshape(count, -1), results.reshape(count, -1)))
        totals = Totals.of(batches, reader)
        if not loaded:
            fitting = totals.games * self.executor.batch_seconds / seconds
            room = MOST_BATCH_BYTES / (batches[0].results.itemsize + seatings.itemsize)
            self._games_per_batch = min(fitting, room, 8 * max(totals.games, self._games_per_batch))
        return totals, batches

    def _start(self, task: Callable[[], _Played]) -> Callable[[], _Played]:
        """Gives a function that waits for the task."""
        if not self.executor.threads:
            return task
        future: Future[_Played] = self._pool.submit(task)
        return partial(result_of, future)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.save_error = self.save_error or error

    def play(
        self,
        variants: Sequence[Variant],
        reader: Reader,
        deals: int,
        totals: Totals | None = None,
        storages: Sequence[Storage] = (),
    ) -> Totals:
        """Extends `totals` to `deals` deals, or as far as it gets before Ctrl-C. With no deal at all, it raises."""
        totals, storages = totals or Totals(), storages or [Storage()] * len(variants)
        games_per_deal = sum(variant.schedule.games_per_deal for variant in variants)
        pending: deque[Callable[[], _Played]] = deque()
        submitted = totals.deals
        try:
            for variant in () if self.interrupted else variants:
                self.prepare(variant)
            threads = max(1, self.executor.threads)
            while totals.deals < deals and not self.interrupted:
                if self.save_error is not None:
                    self.stop()
                    break
                while submitted < deals and len(pending) < 3 * threads:
                    fair_part = -(-(deals - submitted) // threads)
                    count = max(1, min(int(self._games_per_batch / games_per_deal), fair_part))
                    count = min(deals - submitted, *(storage.span(submitted, count) for storage in storages))
                    pending.append(self._start(partial(self._task, variants, storages, reader, submitted, count)))
                    submitted += count
                played, batches = pending.popleft()()
                totals += played
                for storage, batch in zip(storages, batches, strict=True):
                    with self._saving():
                        storage.add(batch)
                self.progress.advance(played.games)
        except KeyboardInterrupt:
            self.stop()
        finally:
            for storage in storages:
                with self._saving():
                    storage.flush()
        if not totals.deals:
            raise KeyboardInterrupt
        return totals
