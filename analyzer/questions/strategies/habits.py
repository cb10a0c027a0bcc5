"""What a strategy does at a table of its own kind: to tell whether two really differ, and to say how."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from analyzer.engine import readers
from analyzer.experiment.choices import Choices, watch
from analyzer.experiment.context import Experiment
from analyzer.inputs.bots import Bot
from analyzer.render import numbers
from analyzer.stats.intervals import ALPHA
from sims.core import ABSENT, Usage, Use
from sims.core.results import marked

ACTION, CARD, METRIC = "action", "card", "metric"
_MAJOR = 0.1
"""A habit counts if it makes up this share of its family..."""
_LARGE = 0.25
"""...and changes by this share of its larger value."""
_SHIFT = 0.2
"""Or if this share of a family has moved."""
_WORTH_TELLING = 0.15
_MOST_TOLD = {ACTION: 3, CARD: 2, METRIC: 2}
_MOST_CLAUSES = 4


class Family(NamedTuple):
    """Counts that belong together, such as the kinds of action chosen or the points by source."""

    about: str
    words: list[str]
    """For each count; empty if the game has none for it."""
    counts: NDArray[np.float64]
    """[game, count]: for each player, or for the team."""
    defining: bool = True
    """A change in it makes another strategy. What is counted for the whole table may be only a side effect."""


class Change(NamedTuple):
    about: str
    words: str
    mine: float
    theirs: float
    effect: float
    """In standard deviations of one game."""


def _families(experiment: Experiment, seen: Choices, games: int) -> Iterator[Family]:
    game = experiment.game
    results, players = seen.batch.results[:, 0], 1 if experiment.together else experiment.players
    kinds = {int(kind): words for kind, words in game.action_kinds.items()} or dict.fromkeys(
        range(seen.chosen.shape[1]), ""
    )
    yield Family(ACTION, list(kinds.values()), seen.chosen[:, list(kinds)] / players)
    for name, usage in marked(game.result, Usage).items():
        rows = experiment.rules.book.tables[usage.table]
        yield Family(CARD, [row.label for row in rows], results[name][:, : len(rows), Use.TAKEN] / players)
    for name, metric in readers.metrics_of(game).items():
        if metric.rate or metric.explains == "ending":
            continue
        values: Any = results[name][:, : experiment.players] if metric.per_seat else results[name][:, None]
        counts = np.where(values == ABSENT, np.nan, values).mean(axis=1).reshape(games, -1)
        about = metric.about[:1].lower() + metric.about[1:]
        words = [f"{about} ({label.replace('_', ' ')})" for label in metric.labels] or [about]
        yield Family(METRIC, words, counts, metric.per_seat)


@dataclass
class Habits:
    """Every strategy is watched on the same deals."""

    experiment: Experiment
    games: int
    _seen: dict[str, tuple[list[Family], NDArray[Any]]] = field(default_factory=dict)

    def _watched(self, bot: Bot) -> tuple[list[Family], NDArray[Any]]:
        """Its counts, and the games' results."""
        if bot.label not in self._seen:
            experiment, lineups = self.experiment, ((0,) * self.experiment.players,)
            seen = watch(experiment, experiment.variant(bots=[bot], lineups=lineups, rotate=False), self.games)
            self._seen[bot.label] = list(_families(experiment, seen, self.games)), seen.batch.results
        return self._seen[bot.label]

    def of(self, bot: Bot) -> list[Family]:
        return self._watched(bot)[0]

    def end_the_same(self, first: Bot, second: Bot) -> bool:
        """Whatever they choose, every game has the same scores, winners and metrics."""
        mine, theirs = (self._watched(bot)[1] for bot in (first, second))
        return all(np.array_equal(mine[name], theirs[name]) for name in mine.dtype.names or () if name != "decisions")

    def _clear(self, first: Bot, second: Bot, defining: bool) -> Iterator[tuple[Family, Family, NDArray[np.bool_]]]:
        """Which counts clearly differ, allowing for their number (Bonferroni)."""
        pairs = [each for each in zip(self.of(first), self.of(second), strict=True) if each[0].defining or not defining]
        gaps = [mine.counts - theirs.counts for mine, theirs in pairs]
        tests = max(1, sum(np.count_nonzero(np.nan_to_num(gap).any(axis=0)) for gap in gaps))
        bar = stdtrit(self.games - 1, 1 - ALPHA / 2 / tests) / np.sqrt(self.games)
        for (mine, theirs), gap in zip(pairs, gaps, strict=True):
            yield mine, theirs, abs(gap.mean(axis=0)) > bar * gap.std(axis=0, ddof=1)

    def identical(self, first: Bot, second: Bot) -> bool:
        pairs = zip(self.of(first), self.of(second), strict=True)
        return all(np.array_equal(mine.counts, theirs.counts, equal_nan=True) for mine, theirs in pairs)

    def alike(self, first: Bot, second: Bot) -> bool:
        """These games show no large difference in what the two do."""
        for mine, theirs, clear in self._clear(first, second, defining=True):
            if clear.any():
                means = np.nan_to_num([mine.counts.mean(axis=0), theirs.counts.mean(axis=0)])
                gap, larger, totals = abs(means[0] - means[1]) * clear, abs(means).max(axis=0), abs(means).sum(axis=1)
                major = clear & (larger >= _MAJOR * totals.max()) & (gap >= _LARGE * larger)
                if major.any() or gap.sum() >= _SHIFT * totals.sum():
                    return False
        return True

    def _changes(self, bot: Bot, usual: Bot) -> Iterator[Change]:
        for mine, theirs, clear in self._clear(bot, usual, defining=False):
            for at in np.flatnonzero(clear):
                own, other = mine.counts[:, at], theirs.counts[:, at]
                gap, larger = abs(own.mean() - other.mean()), max(abs(own.mean()), abs(other.mean()))
                if mine.words[at] and gap >= _WORTH_TELLING * larger:
                    effect = gap / np.sqrt((own.var() + other.var()) / 2 + 1e-9)
                    yield Change(mine.about, mine.words[at], own.mean(), other.mean(), effect)

    def described(self, bot: Bot, usual: Bot) -> str:
        """The clearest differences, as a predicate: "never chooses to train a creature". Nothing if there are none."""
        changes = sorted(self._changes(bot, usual), key=lambda change: -change.effect)
        told = [each for about, most in _MOST_TOLD.items() for each in [c for c in changes if c.about == about][:most]]
        return numbers.joined(list(map(_clause, told[:_MOST_CLAUSES])))


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 or not value else f"{value:.1f}" if abs(value) >= 1 else f"{value:.2f}"


def _clause(change: Change) -> str:
    figures = f"{_figure(change.mine)} against {_figure(change.theirs)}"
    if change.about == METRIC:
        return f"has {figures} for {change.words}"
    does = f"chooses to {change.words}" if change.about == ACTION else f"takes {change.words}"
    if not change.mine:
        return f"never {does} (against {_figure(change.theirs)} times a game)"
    ratio = change.mine / change.theirs if change.theirs else np.inf
    if not 0.1 <= ratio <= 10:
        return f"{does} {_figure(change.mine)} times a game (against {_figure(change.theirs)})"
    often = f"{1 - ratio:.0%} less often" if ratio < 1 else f"{ratio - 1:.0%} more often"
    return f"{does} {f'{ratio:.1f} times as often' if ratio >= 1.95 else often} ({figures} times a game)"
