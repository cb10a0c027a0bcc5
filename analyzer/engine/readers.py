"""What is read from a batch: wins and scores by level, the game's own metrics, and how games unfold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.totals import Form, Key, Sample, Series
from analyzer.engine.variant import Batch
from sims.core import ABSENT, WHOLE_WIN, Game, Metric, Standings, Usage, Use
from sims.core.results import marked

WINS = Form(rate=True, scale=WHOLE_WIN)
MEAN = Form()
ALL = "all"
TEAM = "team"


@cache
def metrics_of(game: Game) -> dict[str, Metric]:
    return marked(game.result, Metric)


def metric_names(field: str, metric: Metric) -> list[str]:
    return [f"{field}_{label}" for label in metric.labels] or [field]


@cache
def standings_of(game: Game) -> tuple[str, Standings] | None:
    return next(iter(marked(game.result, Standings).items()), None)


@cache
def _usage_field(game: Game, table: str) -> str:
    return next(field for field, usage in marked(game.result, Usage).items() if usage.table == table)


def per_deal(values: NDArray[Any]) -> NDArray[np.int64]:
    """Sums [deal, ...] over all but the deal."""
    flat = values.reshape(len(values), -1)
    return np.einsum("di->d", flat, dtype=np.int64)  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Levels:
    """Sorts the seats of a batch into levels, such as characters or bots."""

    batch: Batch
    names: Sequence[str]
    cells: NDArray[np.int64]
    """[deal, game, seat]: level * deals + deal. Seats of no level count in one level more."""

    @classmethod
    def of(cls, batch: Batch, names: Sequence[str], levels: Any) -> Levels:
        """`levels` broadcasts to [deal, game, seat], and is negative for a seat of no level."""
        deals, games = batch.results.shape
        cells = np.where(levels < 0, len(names), levels) * deals + np.arange(deals)[:, None, None]
        return cls(batch, names, np.broadcast_to(cells, (deals, games, batch.players)))

    def keys(self, metric: str) -> list[Key]:
        return [Key(self.batch.variant.label, name, metric) for name in self.names]

    def total(self, values: Any) -> NDArray[np.int64]:
        """[level, deal] sums of values that broadcast to [deal, game, seat]."""
        deals = len(self.cells)
        sums = np.zeros((len(self.names) + 1) * deals, np.int64)
        np.add.at(sums, self.cells.ravel(), np.broadcast_to(values, self.cells.shape).astype(np.int64).ravel())
        return np.reshape(sums, (-1, deals))[:-1]

    @cached_property
    def once(self) -> NDArray[np.bool_]:
        """[deal, game, seat]: the first seat of its level in its game."""
        first = np.ones(self.cells.shape, bool)
        for seat in range(1, self.batch.players):
            for earlier in range(seat):
                first[:, :, seat] &= self.cells[:, :, seat] != self.cells[:, :, earlier]
        return first

    def mean(self, metric: str, form: Form, values: Any, counted: Any = True) -> Series:
        """The mean over each level's `counted` seats. A game counts once in `games`, however many of them it has."""
        games = self.total(self.once & counted).sum(axis=1)
        return Series.ratio(self.keys(metric), form, self.total(values * counted), self.total(counted), games)


def seat_levels(batch: Batch) -> Levels:
    """The seats; or in a cooperative game the team, as one."""
    if batch.variant.game.cooperative:
        return Levels.of(batch, [TEAM], np.zeros(batch.players, np.int64))
    return Levels.of(batch, [str(seat + 1) for seat in range(batch.players)], np.arange(batch.players))


def role_levels(batch: Batch) -> Levels:
    role = batch.variant.game.role
    assert role is not None
    return Levels.of(batch, batch.variant.book.ids(role.table), batch.by_seat("roles"))


def win_rates(levels: Levels, metric: str = "win_rate") -> Series:
    return levels.mean(metric, WINS, levels.batch.by_seat("win"))


def scores(levels: Levels, metric: str = "score") -> Series:
    """An unfinished game has no score."""
    return levels.mean(metric, MEAN, levels.batch.by_seat("score"), levels.batch.results["finished"][:, :, None])


def outcomes(levels: Levels) -> Iterator[Series]:
    yield win_rates(levels)
    if levels.batch.variant.game.scored:
        yield scores(levels)


def beside(levels: Levels) -> Iterator[Series]:
    """The metrics that the game asks to have shown next to each level."""
    batch = levels.batch
    for field, metric in metrics_of(batch.variant.game).items():
        if metric.show == "beside":
            values = batch.by_seat(field) if metric.per_seat else batch.results[field][:, :, None]
            for index, name in enumerate(metric_names(field, metric)):
                column = values[..., index] if metric.each else values
                yield levels.mean(name, Form(metric.rate), column, column != ABSENT)


def team_effects(levels: Levels) -> Series:
    """The win rate of games with a level minus that of games without it."""
    wins = levels.batch.results["win"][:, :, 0]
    having = levels.mean("win_rate_effect", WINS, wins[:, :, None], levels.once)
    everything = np.stack([per_deal(wins), np.full(len(wins), wins.shape[1])])
    return having.minus(replace(having, parts=everything - having.parts), having.keys)


def _overall(batch: Batch, names: Sequence[str], form: Form, values: NDArray[Any]) -> Series:
    """`values` is [deal, game, seat, metric], with one seat if they belong to the whole game."""
    present = values != ABSENT
    tops = np.einsum("dgsm->md", values * present, dtype=np.int64)
    games = np.count_nonzero(present.any(axis=2), axis=(0, 1))
    keys = [Key(batch.variant.label, ALL, name) for name in names]
    return Series.ratio(keys, form, tops, np.einsum("dgsm->md", present, dtype=np.int64), games)


def field_mean(batch: Batch, field: str) -> Series:
    return _overall(batch, [field], MEAN, batch.results[field][:, :, None, None])


def game_metrics(batch: Batch) -> Iterator[Series]:
    """The length, the decisions and the game's own metrics. Those counted by seat are means over the seats."""
    results = batch.results
    for field in ("length", "decisions"):
        yield field_mean(batch, field)
    for field, metric in metrics_of(batch.variant.game).items():
        names = metric_names(field, metric)
        values = batch.by_seat(field) if metric.per_seat else results[field]
        yield _overall(batch, names, Form(metric.rate), values.reshape(*results.shape, -1, len(names)))


def leaders(points: NDArray[Any]) -> NDArray[np.bool_]:
    """Which seats of [..., seat] have the most."""
    return points == points.max(axis=-1, keepdims=True)  # type: ignore[no-any-return]


def unfolding(batch: Batch) -> Iterator[Series | Sample]:
    """The spread of scores, the winning margin, and how often the sole leader after each stage wins."""
    game, label, finished = batch.variant.game, batch.variant.label, batch.results["finished"]
    if not game.scored:
        return
    points, count = batch.by_seat("score"), int(np.count_nonzero(finished))
    yield Sample(Key(label, ALL, "score"), points[finished][:, : 1 if game.cooperative else None].ravel(), count)
    if game.cooperative or batch.players == 1:
        return
    ranked = np.sort(points, axis=2)
    for name, values in (("winning_score", ranked[:, :, -1]), ("margin", ranked[:, :, -1] - ranked[:, :, -2])):
        yield _overall(batch, [name], MEAN, np.where(finished, values, ABSENT)[:, :, None, None])
    if (found := standings_of(game)) is not None:
        field, standings = found
        ahead = leaders(batch.results[field][..., : batch.players])
        reached = np.arange(standings.most) < batch.results["stages"][:, :, None]
        sole = reached & (np.count_nonzero(ahead, axis=3) == 1)
        wins = np.where(sole, (ahead * batch.by_seat("win")[:, :, None]).sum(axis=3), ABSENT)
        names = [leader_metric(stage + 1) for stage in range(standings.most)]
        yield _overall(batch, names, WINS, wins[:, :, None])


def leader_metric(stage: int) -> str:
    return f"leader_wins_{stage}"


def usage(batch: Batch, table: str, use: Use, metric: str) -> Series:
    """How often a game each row of a table met with `use`."""
    ids = batch.variant.book.ids(table)
    counts = batch.results[_usage_field(batch.variant.game, table)][:, :, : len(ids), use]
    keys = [Key(batch.variant.label, row_id, metric) for row_id in ids]
    return Series.ratio(keys, MEAN, counts.sum(axis=1, dtype=np.int64).T, counts.shape[1])


def differences(changed: Iterable[Series], base: Iterable[Series], variant: str) -> Iterator[Series]:
    """Changed minus base, for each quantity that both have."""
    found = {key[1:]: (series, index) for series in base for index, key in enumerate(series.keys)}
    for series in changed:
        shared = [index for index, key in enumerate(series.keys) if key[1:] in found]
        if shared:
            mine = series.only(shared)
            theirs = found[mine.keys[0][1:]][0].only([found[key[1:]][1] for key in mine.keys])
            yield mine.minus(theirs, [key._replace(variant=variant) for key in mine.keys])
