"""What does a number do over a range, or two numbers over a grid?"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Unpack

from analyzer.answer import Answer
from analyzer.engine.readers import ALL
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment import phrasing
from analyzer.experiment.answering import ask
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import Factor
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question, Summary
from analyzer.inputs.catalog import GameName
from analyzer.inputs.ranges import MOST_VALUES, Variation, Variations, read_variations
from analyzer.inputs.settings import Options
from analyzer.inputs.study import Texts
from analyzer.render import numbers
from analyzer.render.view import Chart, Column, Curve, Heat, Row, Section, Style
from sims.core import Game

_MOST_LEVELS = 6


def sweep(game: GameName, vary: Variations, by: str | None = None, **options: Unpack[Options]) -> Answer:
    """Plays each value of one key, or each pair of values of two, on the same deals."""
    return ask(QUESTION, game, options, vary=vary, by=by)


@dataclass(frozen=True)
class _Point:
    """What the views need of one variant."""

    label: str
    rates: dict[str, Row]
    """The win rate of each level, by its name."""
    overall: Row | None
    length: Row | None
    fair: float | None

    @property
    def furthest(self) -> float:
        return max(abs(row.estimate - (self.fair or 0)) for row in self.rates.values())


def _measure(factor: Factor, variant: Variant, variants: int) -> tuple[_Point, Measurement]:
    measured = factor.experiment.measure(
        [variant], lambda batches: factor.read(batches[0]), _default_games(factor, variants)
    )
    measured.alpha /= variants
    factor.judge(measured, variant.label)
    rates = {factor.row_label(row): row for row in measured.rows(measured.keys(variant.label, "win_rate"))}
    overall = measured.row(variant.label, ALL, "overall_win_rate")
    if factor.experiment.together and overall is None:
        (overall,) = rates.values()
    fair = None if factor.experiment.together else factor.fair
    return _Point(variant.label, rates, overall, measured.row(variant.label, ALL, "length"), fair), measured


def _default_games(factor: Factor, variants: int) -> int:
    return int(factor.default_games * min(1, max(0.1, 4 / variants)))


def _shown_levels(points: Sequence[_Point]) -> list[str]:
    """All levels, or of many those that do best and worst."""
    names = list(dict.fromkeys(name for point in points for name in point.rates))
    if len(names) <= _MOST_LEVELS:
        return names
    names.sort(
        key=lambda name: (
            -sum(rows := [point.rates[name].estimate for point in points if name in point.rates]) / len(rows)
        )
    )
    return names[: _MOST_LEVELS // 2] + names[-_MOST_LEVELS // 2 :]


def _findings(points: Sequence[_Point], noun: str, tolerance: float | None) -> list[str]:
    lines = []
    if overall := [point.overall for point in points if point.overall]:
        low, high = (pick(overall, key=lambda row: row.estimate) for pick in (min, max))
        return (
            [
                f"The win rate runs from {numbers.spoken(low, Style.RATE)} at {low.variant} "
                f"to {numbers.spoken(high, Style.RATE)} at {high.variant}."
            ]
            if len(overall) == len(points)
            else _findings([each for each in points if not each.overall], noun, tolerance)
        )
    best, worst = (pick(points, key=lambda point: point.furthest) for pick in (min, max))
    for word, point in (("Nearest to", best), ("Furthest from", worst))[: 1 + (best is not worst)]:
        fair = point.fair or 0.0
        name, row = max(point.rates.items(), key=lambda pair: round(abs(pair[1].estimate - fair), 9))
        lines.append(f"{word} fair in these games is {point.label}, where {phrasing.share_sentence(name, row, fair)}.")
    even = [
        point.label for point in points if all(row.verdict in ("unclear", "within") for row in point.rates.values())
    ]
    if tolerance:
        claim = f"every {noun} is within ±{numbers.points(tolerance)} of a fair share"
        return [
            *lines,
            f"At {numbers.joined(even)}, {claim}." if even else f"At no value do these games show that {claim}.",
        ]
    where = f"No {noun} clearly differs from a fair share at {numbers.joined(even)}."
    return [*lines, where if even else f"At every value some {noun} clearly differs from a fair share."]


def _varies(column: Column) -> bool:
    return len({row.estimate for row in column.rows if row}) > 1


def _above(row: Row | None, fair: float) -> Row | None:
    if row is None or row.low is None or row.high is None:
        return None
    return row._replace(estimate=row.estimate - fair, low=row.low - fair, high=row.high - fair)


def _charts(variations: Sequence[Variation], points: Sequence[_Point], columns: Sequence[Column]) -> list[Chart]:
    fairs = {point.fair for point in points}
    fair = fairs.pop() if len(fairs) == 1 else None
    rates = [column for column in columns if column.style is Style.RATE]
    lengths = [column for column in columns if column.style is Style.NUMBER and _varies(column)]
    if len(variations) == 1:
        key, steps = variations[0].key, variations[0].values[: len(points)]
        series = {column.header: column.rows for column in rates}
        curve = Curve("", "Win rate", Style.RATE, key, steps, series, fair)
        if fair is None and all(point.fair for point in points):  # The fair share changes with the players.
            gaps = {
                name: [_above(row, point.fair or 0) for row, point in zip(rows, points, strict=True)]
                for name, rows in series.items()
            }
            curve = Curve("", "Win rate minus a fair share", Style.POINTS, key, steps, gaps, 0.0)
        return [
            curve,
            *(Curve("", each.header, each.style, key, steps, {"": each.rows}) for each in lengths),
        ]
    down, across = variations
    width, charts = len(across.values), []
    for column in (rates[:1] if fair == 0.5 and len(rates) == 2 else rates) + lengths:
        rows = [*column.rows, *[None] * (width * len(down.values) - len(points))]
        cells = [rows[at : at + width] for at in range(0, len(rows), width)]
        is_rate = column.style is Style.RATE
        title = column.header + ": win rate" * is_rate
        charts.append(
            Heat(
                title, column.style, across.key, down.key, across.values, down.values, cells, fair if is_rate else None
            )
        )
    return [*charts]


@dataclass(frozen=True)
class _Grid:
    experiment: Experiment
    variations: Sequence[Variation]
    by: str | None

    @property
    def cells(self) -> list[tuple[str, ...]]:
        """The changes of each variant."""
        return list(itertools.product(*([f"{each.key}={value}" for value in each.values] for each in self.variations)))

    def laid_out(self, changes: Sequence[str]) -> tuple[Factor, Variant]:
        """Made twice, to check and to play, since keeping every variant's rules would take memory."""
        factor = Factor.named(self.experiment.varied(changes), self.by)
        return factor, factor.variant(";".join(changes))


def _play(grid: _Grid) -> Outcome:
    experiment, variations, count = grid.experiment, grid.variations, len(grid.cells)
    first_factor, first = grid.laid_out(grid.cells[0])
    experiment.expect([first], _default_games(first_factor, count), times=count)
    point, measured = _measure(first_factor, first, count)
    points, player_counts = [point], set()
    with suppress(KeyboardInterrupt):
        for changes in grid.cells[1:]:
            factor, variant = grid.laid_out(changes)
            point, found = _measure(factor, variant, count)
            points.append(point)
            measured.absorb(found)
            player_counts.add(factor.experiment.players)
    levels = _shown_levels(points)
    columns = [Column(name, Style.RATE, [point.rates.get(name) for point in points]) for name in levels]
    if first_factor.by_effect:
        columns.insert(0, Column("All", Style.RATE, [point.overall for point in points]))
    columns.append(Column(f"Length in {experiment.game.length_unit}", Style.NUMBER, [point.length for point in points]))
    charts = _charts(variations, points, columns)
    fairs = {point.fair for point in points}
    section = Section("Win rates", "Variant", [point.label for point in points], columns)
    section = replace(section, reference=fairs.pop()) if len(fairs) == 1 else section
    findings = _findings(points, first_factor.noun, experiment.settings.tolerance)
    title = "a sweep of " + " and ".join(variation.key for variation in variations)
    meta = {"variants": [point.label for point in points]}
    heading = "Player counts" if [each.key for each in variations] == ["players"] else ""
    return Outcome(
        title,
        first,
        measured,
        findings,
        [section],
        charts,
        lambda row: f"{first_factor.row_label(row)} at {row.variant}",
        meta,
        Summary(heading, player_counts=player_counts),
    )


def plan(experiment: Experiment, vary: Variations = (), by: str | None = None) -> Plan:
    variations = read_variations(vary)
    if len(variations) not in (1, 2):
        raise InputError(f"A sweep takes one or two --vary, not {len(variations)}.")
    count = math.prod(len(variation.values) for variation in variations)
    if count > MOST_VALUES:
        raise InputError(f"This sweep has {count:,} variants; the limit is {MOST_VALUES}.")
    grid = _Grid(experiment, variations, by)
    return Plan((grid.laid_out(changes)[1] for changes in grid.cells), partial(_play, grid))


def _usual(game: Game) -> list[dict[str, str]]:
    counts = [count for count in game.players if count > 1 or game.cooperative]
    return [{"vary": f"players={counts[0]}..{counts[-1]}"}] if len(counts) > 1 else []


QUESTION = Question("sweep", plan, {"vary": Texts, "by": str}, chapter=60, about_fairness=True, usual=_usual)
