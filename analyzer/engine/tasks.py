"""Work that is no batch of deals, such as playing picked games again: on threads, in order, and open to Ctrl-C."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from analyzer.engine.executor import result_of
from analyzer.engine.runner import Runner

T = TypeVar("T")


def work_through(
    runner: Runner, tasks: Iterable[Callable[[], T]], take: Callable[[T], bool | None], threads: int | None = None
) -> None:
    """Hands each task's result to `take`, until that returns True. Ctrl-C stops the runner, and this returns."""
    threads = runner.executor.threads if threads is None else threads
    pool, waiting = ThreadPoolExecutor(max(1, threads), thread_name_prefix="playtest"), iter(tasks)
    pending: deque[Future[T]] = deque()
    try:
        while not runner.interrupted:
            pending.extend(map(pool.submit, islice(waiting, 2 * threads - len(pending))))
            if pending:
                result = result_of(pending.popleft())
            elif (task := next(waiting, None)) is not None:
                result = task()
            else:
                return
            if take(result):
                return
    except KeyboardInterrupt:
        runner.stop()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
