"""Lets `watch` follow a question: it keeps enough of the games to compare two answers deal by deal."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from analyzer.engine.runner import Runner
from analyzer.engine.totals import Key, Reader, Series, Totals
from analyzer.engine.variant import Batch, Variant
from analyzer.render.view import Row
from analyzer.stats.intervals import Estimate, mean_estimate
from analyzer.stats.moments import Moments, spread_of

if TYPE_CHECKING:
    from analyzer.answer import Answer
    from analyzer.experiment.answering import Reply
    from analyzer.experiment.context import Experiment

BLOCKS = 200
"""Deal N is added to block N % BLOCKS. The blocks are independent, and two runs have the same deals in each."""
_MOST_QUANTITIES = 2000

follower: ContextVar[Callable[[Experiment, Reply], Answer] | None] = ContextVar("follower", default=None)
"""While this is set, questions play on a `BlockRunner`, and it makes their answer."""


def _value(series: Series) -> float:
    tops, bottoms = np.split(series.parts[0].sum(axis=1), 2)
    return float(np.dot(series.form.signs, tops / bottoms)) / series.form.scale if bottoms.all() else math.nan


class BlockRunner(Runner):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.variants: dict[str, Variant] = {}
        """The first that was played under each label."""
        self._measurements: list[dict[int, Series]] = []
        self._lock = threading.Lock()

    def play(
        self, variants: Sequence[Variant], reader: Reader, deals: int, totals: Totals | None = None, *more: Any
    ) -> Totals:
        if totals is None or not totals.deals:
            self._measurements.append({})
        blocks = self._measurements[-1]
        self.variants = {variant.label: variant for variant in variants} | self.variants

        def keeping(batches: Sequence[Batch]) -> Iterator[Any]:
            for at, read in enumerate(reader(batches)):
                if isinstance(read, Series) and len(read.keys) <= _MOST_QUANTITIES:
                    with self._lock:
                        if at not in blocks:
                            blocks[at] = replace(read, parts=np.zeros((*read.parts.shape[:2], BLOCKS), np.int64))
                        numbers = (batches[0].first + np.arange(read.parts.shape[2])) % BLOCKS
                        np.add.at(blocks[at].parts.T, numbers, read.parts.T)
                yield read

        return super().play(variants, keeping, deals, totals, *more)

    def blocks_of(self, rows: Iterable[Row]) -> dict[Key, Series]:
        """For each row that is a plain ratio of what was played, its sums in each block.

        A question may measure a figure more than once, or relabel it. Its value tells which measurement it is from.
        """
        played: dict[tuple[str, ...], list[Series]] = {}
        for series in (series for blocks in self._measurements for series in blocks.values()):
            for index, key in enumerate(series.keys):
                played.setdefault(key[1:], []).append(series.only([index]))
        found = {}
        for row in rows:
            same = [
                each for each in played.get(row[1:3], ()) if math.isclose(_value(each), row.estimate, abs_tol=1e-12)
            ]
            same = [each for each in same if each.keys[0].variant == row.variant] or same
            if same and all(np.array_equal(each.parts, same[0].parts) for each in same):
                found[Key(*row[:3])] = same[0]
        return found


def paired_change(before: Series, now: Series, deals: int) -> Estimate:
    """Now minus before, for one figure as `blocks_of` gives it, with an interval from the blocks' differences."""
    change = now.minus(before, now.keys)
    spread = spread_of(Moments.of(change.parts), 0, change.form.signs, change.form.scale)
    assert spread is not None
    return mean_estimate(spread, unit=change.form.unit * min(1.0, BLOCKS / deals))
