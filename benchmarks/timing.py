"""Times two sides in turn, so that other load on the machine falls on both alike."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable

from analyzer.engine.runner import MOST_BATCH_BYTES
from analyzer.testing import seatings_of, setup_of
from sims.core.records import dtype_of

GAMES = ("brew", "woodcraft", "dont-let-it-die", "heroes-of-the-village")

Work = Callable[[], float]
"""Does some work, and says how much."""
Clock = Callable[[], float]


def rate(work: Work, clock: Clock = time.perf_counter) -> float:
    started = clock()
    return work() / (clock() - started)


def side_by_side(measure: str, ours: Work, theirs: Work, repeats: int = 5, clock: Clock = time.perf_counter) -> None:
    """Prints the median rate of each side, and the median of their ratios."""
    pairs = [(rate(ours, clock), rate(theirs, clock)) for _ in range(repeats)]
    first, second = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(mine / other for mine, other in pairs)
    print(f"| {measure} | {first:,.0f} | {second:,.{0 if second > 100 else 1}f} | {ratio:,.2f} |", flush=True)


def bare_loop(game: str, bot: str, seconds: float, decisions: bool = False, compiled: bool = True) -> Work:
    """The play loop alone on one thread, in batches of a question's size, set to take about this long."""
    setup = setup_of(game, bots=[bot])
    kernel, count = setup.kernel(compiled), 1
    kernel.load()
    batch = MOST_BATCH_BYTES // dtype_of(setup.game.result).itemsize

    def work() -> float:
        batches = (kernel.play(setup, seatings[first : first + batch]) for first in range(0, len(seatings), batch))
        return float(sum(results["decisions"].sum() if decisions else len(results) for results in batches))

    while True:
        seatings, started = seatings_of(setup, count), time.perf_counter()
        work()
        if (taken := time.perf_counter() - started) > seconds / 8:
            seatings = seatings_of(setup, max(1, round(count * seconds / taken)))
            return work
        count *= 2
