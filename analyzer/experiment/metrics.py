"""A game's metrics, as tables and sentences name them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from analyzer.engine import readers
from analyzer.render.view import Style
from sims.core import Game, Metric


class Described(NamedTuple):
    metric: str
    label: str
    style: Style


def described_metrics(game: Game) -> Iterator[Described]:
    yield Described("length", f"Length in {game.length_unit}", Style.NUMBER)
    yield Described("decisions", "Decisions", Style.NUMBER)
    for field, metric in readers.metrics_of(game).items():
        for name, part in zip(readers.metric_names(field, metric), metric.labels or [""], strict=True):
            yield Described(
                name, ": ".join(filter(None, [heading_of(metric), part.replace("_", " ")])), style_of(metric)
            )


def style_of(metric: Metric) -> Style:
    return Style.RATE if metric.rate else Style.NUMBER


def heading_of(metric: Metric) -> str:
    return f"{metric.about} (a player)" if metric.per_seat else metric.about
