"""What is read from a batch: wins and scores by level, the game's own metrics, and how games unfold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.totals import Form, Key, Sample, Series
from analyzer.engine.variant import Batch, firsts
from sims.core import ABSENT, WHOLE_WIN, Game, Metric, Standings, Usage, Use
from sims.core.results import marked

WINS = Form(rate=True, scale=WHOLE_WIN)
MEAN = Form()
ALL = "all"
TEAM = "team"
NO_WINNER = "no_winner"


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


def _sum_type(values: Any) -> type:
    return np.float64 if np.asarray(values).dtype.kind == "f" else np.int64


def per_deal(values: NDArray[Any]) -> NDArray[Any]:
    """Sums [deal, ...] over all but the deal."""
    flat = values.reshape(len(values), -1)
    return np.einsum("di->d", flat, dtype=_sum_type(values))  # type: ignore[no-any-return]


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

    def total(self, values: Any) -> NDArray[Any]:
        """[level, deal] sums of values that broadcast to [deal, game, seat]."""
        deals = len(self.cells)
        sums: NDArray[Any] = np.zeros((len(self.names) + 1) * deals, _sum_type(values))
        np.add.at(sums, self.cells.ravel(), np.broadcast_to(values, self.cells.shape).astype(sums.dtype).ravel())
        return np.reshape(sums, (-1, deals))[:-1]

    @cached_property
    def once(self) -> NDArray[np.bool_]:
        """[deal, game, seat]: the first seat of its level in its game."""
        return firsts(self.cells)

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


def side_levels(batch: Batch) -> Levels:
    sides = batch.variant.game.sides
    assert sides is not None
    return Levels.of(batch, sides.ids, batch.sides)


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
    everything = Series.ratio(having.keys[:1], WINS, per_deal(wins)[None], wins.shape[1]).parts
    return having.minus(replace(having, parts=everything - having.parts), having.keys)


def _overall(batch: Batch, names: Sequence[str], form: Form, values: NDArray[Any]) -> Series:
    """`values` is [deal, game, seat, metric], with one seat if they belong to the whole game."""
    present = values != ABSENT
    tops = np.einsum("dgsm->md", values * present, dtype=_sum_type(values))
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


def merits(batch: Batch, points: NDArray[Any] | None = None) -> NDArray[Any]:
    """The scores, or other [deal, game, ..., seat] points, such that more is better. Each seat has its side's best."""
    game, points = batch.variant.game, batch.by_seat("score") if points is None else points
    points = -points if game.lowest_wins else points
    if game.sides is None:
        return points
    sides, best = np.expand_dims(batch.sides, tuple(range(2, points.ndim - 1))), points
    for seat in range(batch.players):
        best = np.where(sides == sides[..., seat, None], np.maximum(best, points[..., seat, None]), best)
    return best


def leads(batch: Batch) -> NDArray[Any]:
    """[deal, game, seat]: by how many points each seat's side beats its best rival. It needs two seats or more."""
    points = merits(batch)
    counted = points if batch.variant.game.sides is None else np.where(batch.first_of_side, points, ABSENT)
    second, top = np.split(np.sort(counted, axis=2)[:, :, -2:], 2, axis=2)
    return np.asarray(points - np.where((points == top) & (second != ABSENT), second, top))


def unfolding(batch: Batch) -> Iterator[Series | Sample]:
    """The spread of scores, the winning margin, and how often the sole leader after each stage wins."""
    game, label, finished = batch.variant.game, batch.variant.label, batch.results["finished"]
    rivals, won = not game.cooperative and batch.players > 1, finished
    if rivals and game.may_go_unwon:
        won = np.asarray(batch.by_seat("win").any(axis=2))
        yield _overall(batch, [NO_WINNER], Form(rate=True), (finished & ~won)[:, :, None, None].astype(np.int64))
    if not game.scored:
        return
    points, count = batch.by_seat("score"), int(np.count_nonzero(finished))
    yield Sample(Key(label, ALL, "score"), points[finished][:, : 1 if game.cooperative else None].ravel(), count)
    if not rivals:
        return
    best = points.min(axis=2) if game.lowest_wins else points.max(axis=2)
    for name, values in (("winning_score", best), ("margin", leads(batch).max(axis=2))):
        yield _overall(batch, [name], MEAN, np.where(won, values, ABSENT)[:, :, None, None])
    if (found := standings_of(game)) is not None:
        field, standings = found
        ahead = leaders(merits(batch, batch.results[field][..., : batch.players])) & batch.first_of_side[:, :, None]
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
