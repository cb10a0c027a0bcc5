"""Watches games decision by decision, to count the kinds of action that the bots choose."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.executor import explaining_errors, interruptibly
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.context import Experiment
from sims.core.play import MOST_KINDS
from sims.core.records import boxed

_KINDS = np.arange(MOST_KINDS)


@dataclass(frozen=True)
class Choices:
    """Counts as [deal, kind], over all seats. A decision that offers only one kind of action is no choice."""

    offered: NDArray[np.int64]
    chosen: NDArray[np.int64]
    batch: Batch


def watch(experiment: Experiment, variant: Variant, deals: int) -> Choices:
    """Plays on this machine, a game at a time. The variant must have one game to a deal."""
    if experiment.runner.interrupted:
        raise KeyboardInterrupt
    setup, seatings = variant.setup, variant.schedule.seatings(0, deals)
    kernel, counts, halt = setup.kernel(experiment.settings.compiled), [], np.zeros(1, np.int64)

    def play() -> Any:
        kernel.load(experiment.runner.progress.note)
        results = []
        for seating in seatings:
            if halt[0]:
                break
            offered, taken, result = kernel.choices(setup, seating)
            free = offered != taken
            counts.append([(bits[free, None] >> _KINDS & 1).sum(axis=0) for bits in (offered, taken)])
            results.append(result)
        return boxed(*results) if results else None

    try:
        with explaining_errors(variant.game):
            results = interruptibly(play) if experiment.settings.compiled else play()
    except KeyboardInterrupt:
        halt[0] = 1
        experiment.runner.stop()
        raise
    offered, chosen = np.swapaxes(counts, 0, 1)
    return Choices(offered, chosen, Batch(variant, 0, seatings[:, None], results[:, None]))
