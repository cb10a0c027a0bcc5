"""What is compared between winners and losers, or between a level and the others, and how it is read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine import readers
from analyzer.engine.readers import TEAM, Levels
from analyzer.engine.totals import Form, Series
from analyzer.engine.variant import Batch
from analyzer.experiment.factors import Factor, title_of
from analyzer.experiment.metrics import style_of
from analyzer.questions.why.part import LOST, WON
from analyzer.render.view import Style
from sims.core import ABSENT, Metric


class Kind(Enum):
    SCORE = auto()
    SOURCE = auto()
    """A part of the score."""
    STAGE = auto()
    """The score after a round, or the like."""
    ENDING = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Measure:
    name: str
    label: str
    kind: Kind
    per_seat: bool
    values: Callable[[Batch], NDArray[Any]]
    """[deal, game, seat], with one seat if it belongs to the whole game."""
    style: Style = Style.NUMBER

    @property
    def is_count(self) -> bool:
        """It may grow just because a game goes on."""
        return self.kind is Kind.OTHER and self.style is Style.NUMBER and self.name != "length"

    @property
    def lead(self) -> str:
        """The metric of a level minus the others."""
        return f"{self.name}_lead"

    @property
    def pace(self) -> str:
        """The same, for each unit of the game's length."""
        return f"{self.name}_pace_lead"


def _field(field: str, per_seat: bool, member: int | None, batch: Batch) -> NDArray[Any]:
    values = batch.by_seat(field) if per_seat else batch.results[field][:, :, None]
    return values if member is None else values[..., member]


def _standing(field: str, stage: int, batch: Batch) -> NDArray[Any]:
    reached = stage < batch.results["stages"][:, :, None]
    return np.where(reached, batch.results[field][:, :, stage, : batch.players].astype(np.int64), ABSENT)


def own_measures(field: str, metric: Metric) -> Iterator[Measure]:
    kind = {"score": Kind.SOURCE, "ending": Kind.ENDING}.get(metric.explains, Kind.OTHER)
    for member, name in enumerate(readers.metric_names(field, metric)):
        label = metric.about
        if metric.each:
            part = metric.labels[member].replace("_", " ")
            label = title_of(part) if kind is Kind.SOURCE else f"{label}: {part}"
        values = partial(_field, field, metric.per_seat, member if metric.each else None)
        yield Measure(name, label, kind, metric.per_seat, values, style_of(metric))


def _all_measures(factor: Factor) -> Iterator[Measure]:
    game = factor.experiment.game
    if game.scored:
        yield Measure("score", "Score", Kind.SCORE, not game.cooperative, partial(_field, "score", True, None))
    if game.scored and (found := readers.standings_of(game)) is not None:
        for stage in range(found[1].most):
            values = partial(_standing, found[0], stage)
            yield Measure(f"score_after_{stage + 1}", str(stage + 1), Kind.STAGE, not game.cooperative, values)
    yield Measure("length", f"Length in {game.length_unit}", Kind.OTHER, False, partial(_field, "length", False, None))
    for field, metric in readers.metrics_of(game).items():
        yield from own_measures(field, metric)


def measures_of(factor: Factor) -> list[Measure]:
    """Rivals share all that belongs to the whole game. There may be thousands of teams, so they get the least."""
    found = [each for each in _all_measures(factor) if each.per_seat or factor.experiment.together]
    return [each for each in found if each.kind not in (Kind.STAGE, Kind.OTHER)] if factor.name == TEAM else found


def _outcome_levels(factor: Factor, batch: Batch) -> Levels:
    """Among rivals, a game that all seats win, or none, has no winners and losers to compare."""
    won = batch.by_seat("win") > 0
    told = factor.experiment.together | (won.any(axis=2, keepdims=True) & ~won.all(axis=2, keepdims=True))
    return Levels.of(batch, [WON, LOST], np.where(told, ~won, -1))


def _lead(factor: Factor, levels: Levels, metric: str, own: Series, everybody: NDArray[np.int64]) -> Series:
    leads = own.minus(replace(own, parts=everybody - own.parts), levels.keys(metric))
    return leads.only([0]) if factor.name is None else leads


def read(factor: Factor, measures: Sequence[Measure], batch: Batch) -> Iterator[Series]:
    """Each level's mean over the finished games, and its lead over the others."""
    levels = _outcome_levels(factor, batch) if factor.name is None else factor.levels(batch)
    finished, length = batch.results["finished"][:, :, None], batch.results["length"][:, :, None]
    for measure in measures:
        values = measure.values(batch)
        counted = finished & (values != ABSENT)
        own = counted if measure.per_seat else counted & levels.once
        form, bottoms = Form(rate=measure.style is Style.RATE), {measure.lead: np.ones_like(length)}
        if factor.experiment.together and measure.is_count:
            bottoms[measure.pace] = length
        yield levels.mean(measure.name, form, values, own)
        for metric, bottom in bottoms.items():
            tops, bottoms_by_level = [levels.total(each * own) for each in (values, bottom)]
            series = Series.ratio(
                levels.keys(metric), form, tops, bottoms_by_level, levels.total(own & levels.once).sum(axis=1)
            )
            everybody = series.parts.sum(axis=0)
            if not measure.per_seat:
                everybody = np.stack([readers.per_deal((each * counted)[:, :, 0]) for each in (values, bottom)])
            yield _lead(factor, levels, metric, series, everybody)
