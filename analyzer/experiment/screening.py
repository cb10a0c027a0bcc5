"""Games that only pick what is worth measuring. No figure of an answer comes from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import TypeVar, cast

from analyzer.engine.totals import Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment.context import Experiment
from analyzer.experiment.measurement import Measurement

T = TypeVar("T")
_VARIANTS_AT_ONCE = 16


def screening(experiment: Experiment, purpose: str, games: int) -> Experiment:
    """Unsaved, on deals of its own, with this many games for each variant."""
    return experiment.unsaved().afresh(purpose).changed(games=max(1, games), precision=None)


def usual_games(experiment: Experiment, variant: Variant, default_games: int | None = None) -> int:
    """What a search's budget grows with: `-n`, unless that is only a cap on `--precision`."""
    plain = experiment.changed(games=None, precision=None) if experiment.settings.precision else experiment
    single = replace(variant.schedule, lineups=variant.schedule.lineups[:1], rotate=False, teams=())
    return plain.deals_for(replace(variant, schedule=single), default_games)


def measure_each(
    experiment: Experiment, variants: Iterable[Variant], read: Callable[[Batch], Iterable[Series]]
) -> Iterator[Measurement]:
    """Many variants on the same deals, a few at a time. Ctrl-C raises, since a part of them picks nothing."""
    waiting = iter(variants)
    while some := list(islice(waiting, _VARIANTS_AT_ONCE)):
        measured = experiment.measure(some, lambda batches: (each for batch in batches for each in read(batch)))
        if experiment.runner.interrupted:
            raise KeyboardInterrupt
        yield measured


def picked(experiment: Experiment, name: str, search: Callable[[], T]) -> T:
    """Searches once for an answer, so that `--robust` and `--levels` measure the same picks again."""
    if name not in experiment.record.picked:
        experiment.record.picked[name] = search()
    return cast(T, experiment.record.picked[name])


@contextmanager
def until_interrupted(experiment: Experiment) -> Iterator[None]:
    """Ctrl-C ends the block, and marks the answer as interrupted, even if it comes between two measurements."""
    try:
        yield
    except KeyboardInterrupt:
        experiment.runner.stop()
