"""What does a number do over a range, or two numbers over a grid?"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Unpack

from analyzer.answer import Answer
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment.answering import ask
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import Factor
from analyzer.experiment.ignored import key_of, vary_notes
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question, Summary
from analyzer.inputs.catalog import GameName
from analyzer.inputs.changes import parse_change
from analyzer.inputs.ranges import MOST_VALUES, Variation, Variations, read_variations
from analyzer.inputs.settings import Options
from analyzer.inputs.study import Texts
from analyzer.questions.sweep.points import Point, findings_of, worst_player_count
from analyzer.questions.sweep.views import views_of
from sims.core import Game


def sweep(game: GameName, vary: Variations, by: str | None = None, **options: Unpack[Options]) -> Answer:
    """Plays each value of one key, or each pair of values of two, on the same deals."""
    return ask(QUESTION, game, options, vary=vary, by=by)


def _default_games(factor: Factor, variants: int) -> int:
    return int(factor.default_games * min(1, max(0.1, 4 / variants)))


def _measure(factor: Factor, variant: Variant, variants: int) -> tuple[Point, Measurement]:
    measured = factor.experiment.measure(
        [variant], lambda batches: factor.read(batches[0]), _default_games(factor, variants)
    )
    measured.alpha /= variants
    factor.judge(measured, variant.label)
    return Point.of(factor, measured, variant.label), measured


@dataclass(frozen=True)
class _Grid:
    experiment: Experiment
    variations: Sequence[Variation]
    by: str | None

    @cached_property
    def cells(self) -> list[tuple[str, ...]]:
        """The changes of each variant."""
        return list(itertools.product(*([f"{each.key}={value}" for value in each.values] for each in self.variations)))

    def laid_out(self, changes: Sequence[str]) -> tuple[Factor, Variant]:
        """Made twice, to check and to play, since keeping every variant's rules would take memory."""
        factor = Factor.named(self.experiment.varied(changes), self.by)
        return factor, factor.variant(";".join(changes))

    def check_quickly(self) -> None:
        """Finds a typo without building every variant: it builds the first, the last, and any with a doubtful value."""
        doubtful = {change for cell in self.cells for change in cell}
        doubtful = {change for change in doubtful if not self._is_plain(change)}
        for cell in self.cells:
            if cell in (self.cells[0], self.cells[-1]) or not doubtful.isdisjoint(cell):
                self.laid_out(cell)
                doubtful -= set(cell)

    def _is_plain(self, text: str) -> bool:
        """The value is one that its option or column can take."""
        game = self.experiment.game
        try:
            change = parse_change(game, text)
            cell = (game.table(change.table).row if change.table else game.options).cells()[change.column]
            (int if change.sign else cell.read)(change.value)
        except ValueError:
            return False
        return True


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
    tables, charts = views_of(first_factor, variations, points)
    findings = list(findings_of(points, first_factor, count))
    title = "a sweep of " + " and ".join(variation.key for variation in variations)
    meta = {"variants": [point.label for point in points]}
    summary = Summary(player_counts=player_counts)
    if [each.key for each in variations] == ["players"]:
        concerns = list(worst_player_count(first_factor, points))
        summary = Summary("Player counts", concerns=concerns, factor=first_factor.noun, player_counts=player_counts)
    return Outcome(
        title,
        first,
        measured,
        findings,
        tables,
        charts,
        lambda row: f"{first_factor.row_label(row)} at {row.variant}",
        meta,
        summary,
        [key_of(each.key) for each in variations if not each.key.endswith(("+", "-"))],
        [point.overall.estimate for point in points if point.overall],
    )


def plan(experiment: Experiment, vary: Variations = (), by: str | None = None) -> Plan:
    variations = read_variations(vary)
    if len(variations) not in (1, 2):
        raise InputError(f"A sweep takes one or two --vary, not {len(variations)}.")
    count = math.prod(len(variation.values) for variation in variations)
    if count > MOST_VALUES:
        raise InputError(f"This sweep has {count:,} variants; the limit is {MOST_VALUES}.")
    grid = _Grid(experiment, variations, by)
    grid.check_quickly()
    experiment.note(vary_notes(experiment, grid.cells[0]))
    return Plan((grid.laid_out(changes)[1] for changes in grid.cells), partial(_play, grid))


def _usual(game: Game) -> list[dict[str, str]]:
    counts = [count for count in game.players if count > 1 or game.cooperative]
    return [{"vary": f"players={counts[0]}..{counts[-1]}"}] if len(counts) > 1 else []


QUESTION = Question("sweep", plan, {"vary": Texts, "by": str}, chapter=60, about_fairness=True, usual=_usual)
