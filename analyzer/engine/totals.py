"""Reduces batches to running totals, and totals to estimates. No game is kept."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.tally import Tally
from analyzer.engine.variant import Batch
from analyzer.stats.intervals import Estimate, mean_estimate, percentile_estimate, rate_estimate
from analyzer.stats.moments import Moments, spread_of
from sims.core.results import WIN_PARTS


class Key(NamedTuple):
    variant: str
    subject: str
    metric: str


class Figure(NamedTuple):
    estimate: Estimate
    games: int


@dataclass(frozen=True)
class Form:
    """What kind of quantity a series holds: a signed sum of ratios, divided by `scale`."""

    rate: bool = False
    """Each ratio lies between 0 and 1."""
    scale: int = 1
    signs: tuple[int, ...] = (1,)
    unit: float = 1.0
    """A small step in one deal's value, which might be rare enough not to have been seen."""


def _is_split(values: Any) -> bool:
    return bool(np.asarray(values).dtype.kind == "f")


@dataclass(frozen=True)
class Series:
    """What each deal of a batch contributes to some quantities of one form."""

    keys: Sequence[Key]
    form: Form
    parts: NDArray[np.int64]
    """[quantity, part, deal]: the numerators, then the denominators."""
    games: NDArray[np.int64]
    """[quantity]: the games that bear on it."""

    @classmethod
    def ratio(cls, keys: Sequence[Key], form: Form, tops: Any, bottoms: Any, games: Any = None) -> Series:
        """`tops` is [quantity, deal], and `bottoms` broadcasts to it. `games` defaults to the sum of `bottoms`.

        Floats are taken to be sums of wins, which a game for five or more splits finely. They are kept exact.
        """
        if _is_split(bottoms):
            tops, bottoms = np.rint(tops * WIN_PARTS), np.rint(bottoms * WIN_PARTS)
        elif _is_split(tops):
            tops, form = np.rint(tops * WIN_PARTS), replace(form, scale=form.scale * WIN_PARTS)
        parts = np.empty((len(keys), 2, np.shape(tops)[-1]), np.int64)
        parts[:, 0], parts[:, 1] = tops, bottoms
        return cls(keys, form, parts, np.broadcast_to(parts[:, 1].sum(axis=1) if games is None else games, len(keys)))

    def minus(self, other: Series, keys: Sequence[Key]) -> Series:
        """Quantity by quantity, on the same deals. One quantity in `other` serves for all."""
        theirs = np.broadcast_to(other.parts, (len(keys), *other.parts.shape[1:]))
        (my_tops, my_bottoms), (tops, bottoms) = np.split(self.parts, 2, axis=1), np.split(theirs, 2, axis=1)
        scale = math.lcm(self.form.scale, other.form.scale)
        my_tops, tops = my_tops * (scale // self.form.scale), tops * (scale // other.form.scale)
        form = replace(self.form, scale=scale, signs=(*self.form.signs, *(-sign for sign in other.form.signs)))
        return Series(keys, form, np.concatenate([my_tops, tops, my_bottoms, bottoms], axis=1), self.games)

    def only(self, quantities: Sequence[int]) -> Series:
        picked = list(quantities)
        return Series([self.keys[each] for each in picked], self.form, self.parts[picked], self.games[picked])


@dataclass(frozen=True)
class Sample:
    """Values whose percentiles are wanted, as the metrics `<metric>_p<percent>`."""

    key: Key
    values: NDArray[np.int64]
    games: int


@dataclass(frozen=True)
class Joint:
    """What each deal contributes to quantities that are no plain ratios, such as the shares of a variance."""

    parts: NDArray[np.int64]
    """[part, deal]"""
    games: int
    estimates: Callable[[Moments, int], Mapping[Key, Estimate]]
    """Given the moments of the parts, as one quantity, and the number of deals."""


PERCENTILES = (5, 25, 50, 75, 95)

Reader = Callable[[Sequence[Batch]], Iterable[Series | Sample | Joint]]
"""Reads the same deals under each variant of a job. It yields the same keys, in the same order, every time."""


@dataclass(frozen=True)
class _SeriesTotal:
    keys: Sequence[Key]
    form: Form
    moments: Moments
    games: NDArray[np.int64]

    def __add__(self, other: _SeriesTotal) -> _SeriesTotal:
        return _SeriesTotal(self.keys, self.form, self.moments + other.moments, self.games + other.games)

    def figures(self, _deals: int) -> Iterator[tuple[Key, Figure]]:
        signs = self.form.signs
        for quantity, key in enumerate(self.keys):
            spread = spread_of(self.moments, quantity, signs, self.form.scale)
            if spread is None:
                continue
            if self.form.rate and signs == (1,):
                estimate = rate_estimate(spread)
            elif self.form.rate:
                estimate = mean_estimate(spread, -signs.count(-1), signs.count(1))
            else:
                never_negative = signs == (1,) and not self.moments.negative[quantity]
                estimate = mean_estimate(spread, 0.0 if never_negative else -math.inf, unit=self.form.unit)
            yield key, Figure(estimate, int(self.games[quantity]))


@dataclass(frozen=True)
class _SampleTotal:
    key: Key
    counts: Counter[int]
    games: int

    def __add__(self, other: _SampleTotal) -> _SampleTotal:
        return _SampleTotal(self.key, self.counts + other.counts, self.games + other.games)

    def figures(self, deals: int) -> Iterator[tuple[Key, Figure]]:
        for percent in PERCENTILES if self.counts else ():
            estimate = percentile_estimate(self.counts, percent / 100, min(deals, self.games))
            yield self.key._replace(metric=f"{self.key.metric}_p{percent}"), Figure(estimate, self.games)


@dataclass(frozen=True)
class _JointTotal:
    moments: Moments
    games: int
    estimates: Callable[[Moments, int], Mapping[Key, Estimate]]

    def __add__(self, other: _JointTotal) -> _JointTotal:
        return _JointTotal(self.moments + other.moments, self.games + other.games, self.estimates)

    def figures(self, deals: int) -> Iterator[tuple[Key, Figure]]:
        return ((key, Figure(each, self.games)) for key, each in self.estimates(self.moments, deals).items())


def _total(read: Series | Sample | Joint) -> Any:
    if isinstance(read, Joint):
        return _JointTotal(Moments.of(read.parts[None]), read.games, read.estimates)
    if isinstance(read, Series):
        return _SeriesTotal(read.keys, read.form, Moments.of(read.parts), read.games)
    values, counts = np.unique(read.values, return_counts=True)
    return _SampleTotal(read.key, Counter(dict(zip(values.tolist(), counts.tolist(), strict=True))), read.games)


@dataclass(frozen=True)
class Totals:
    deals: int = 0
    games: int = 0
    """Under all variants together, as is `unfinished`."""
    unfinished: int = 0
    parts: Sequence[Any] = field(default=(), repr=False)
    tallies: Mapping[str, Tally] = field(default_factory=dict)
    """By the variant's label."""

    @classmethod
    def of(cls, batches: Sequence[Batch], reader: Reader) -> Totals:
        tallies = list(map(Tally.of, batches))
        games, unfinished = sum(each.games for each in tallies), sum(each.unfinished for each in tallies)
        by_label = {batch.variant.label: tally for batch, tally in zip(batches, tallies, strict=True)}
        return cls(len(batches[0].results), games, unfinished, [_total(read) for read in reader(batches)], by_label)

    @classmethod
    def of_series(cls, deals: int, series: Iterable[Series]) -> Totals:
        return cls(deals, deals, 0, list(map(_total, series)))

    def __add__(self, other: Totals) -> Totals:
        if not self.deals:
            return other
        parts = [mine + theirs for mine, theirs in zip(self.parts, other.parts, strict=True)]
        tallies = {label: tally + other.tallies[label] for label, tally in self.tallies.items()}
        games, unfinished = self.games + other.games, self.unfinished + other.unfinished
        return Totals(self.deals + other.deals, games, unfinished, parts, tallies)

    def figures(self) -> dict[Key, Figure]:
        """A quantity that no game bore on is left out."""
        return {key: figure for part in self.parts for key, figure in part.figures(self.deals)}
