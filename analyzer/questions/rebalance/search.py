"""The search behind `rebalance`. None of its deals is used again to confirm what it finds."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.totals import Key
from analyzer.errors import InputError
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import Factor
from analyzer.experiment.measurement import Measurement
from analyzer.questions.rebalance.goal import Goal
from analyzer.questions.rebalance.parameters import Parameter
from analyzer.stats.smallest import Choice, Model, loss

MOST_UNFINISHED = 0.01
"""The share of games that a fix may leave unfinished."""
_MARGINS_IN_TOLERANCE = 2.75
"""A candidate is measured until the tolerance is this many of its margins."""
_MOST_RUNS = 8
"""But with no more than this many times the game's usual number of games."""
_MOST_TRIED_IN_TURN = 48
_SCREEN = 8
_DESIGN_RUNS = 3
_ROUNDS = 4
_MOST_FAILED_DROPS = 3
_ROOM = 0.5
"""The share of the tolerance that the model aims inside, since it is not exact and a verdict needs some to spare."""


class Search:
    """Few combinations are tried in turn, smallest first. Of many, a fitted model picks which to try."""

    def __init__(self, goal: Goal, parameters: Sequence[Parameter]) -> None:
        self.goal, self.parameters = goal, parameters
        self.experiment = goal.factor.experiment.unsaved().changed(precision=None)
        self.tolerance = self.experiment.settings.tolerance or 0.0
        self.present = tuple(parameter.present for parameter in parameters)
        usual = self.experiment.deals_for(base := goal.factor.variant()) * base.schedule.games_per_deal
        self.passed_over: set[Choice] = set()
        """The candidates that left games unfinished."""
        self._most_unfinished = 1.0
        pilot = self._measure(self.present, max(1, usual // 2), "pilot")
        assert pilot is not None
        self._most_unfinished = pilot.totals.unfinished / pilot.totals.games + MOST_UNFINISHED
        self._keys = goal.keys(pilot, BASE)
        self._aims = [goal.factor.fair if key[1:] != goal.overall else goal.target for key in self._keys]
        widest = max((pilot.figures[key].estimate.margin for key in self._keys), default=0.0)
        needed = math.ceil(pilot.totals.games * (widest * _MARGINS_IN_TOLERANCE / self.tolerance) ** 2)
        self._most_games = self.experiment.settings.games or _MOST_RUNS * usual
        self.games = min(max(needed, usual), self._most_games)
        """For each candidate. Once one is chosen, as many as should confirm it."""
        if goal.factor.by_effect and goal.target is None:
            # Evening out a team's members must not change how hard it is. That counts as much as a third of them.
            overall, times = Key(BASE, *goal.overall), 1 + len(self._keys) // 3
            self._keys += [overall] * times
            self._aims += [pilot.figures[overall].estimate.value] * times

    def changes(self, choice: Choice) -> list[str]:
        return [
            f"{parameter.key}={parameter.values[at]}"
            for parameter, at in zip(self.parameters, choice, strict=True)
            if at != parameter.present
        ]

    def _measure(self, choice: Choice, games: int, deals: str) -> Measurement | None:
        """None if these values do not go together, or stop games short: a game that nobody wins is no fix."""
        experiment = self.experiment.afresh(f"fixing {deals}").changed(games=games).varied(self.changes(choice))
        try:
            variant = Factor(experiment, self.goal.factor.name).variant()
        except InputError:
            return None
        measured = experiment.measure([variant], lambda batches: self.goal.read(batches[0]))
        if experiment.runner.interrupted:
            raise KeyboardInterrupt
        if choice != self.present and measured.totals.unfinished > self._most_unfinished * measured.totals.games:
            self.passed_over.add(choice)
            return None
        self.goal.judge(measured, BASE)
        return measured

    def _misses(self, measured: Measurement) -> NDArray[Any]:
        def miss(key: Key, aim: float | None) -> float:
            fair = measured.references[key].fair if key in measured.references else aim or 0.0
            return measured.figures[key].estimate.value - fair if key in measured.figures else 0.0

        return np.array(list(map(miss, self._keys, self._aims)))

    def _loss(self, measured: Measurement) -> float:
        return float(loss(self._misses(measured), np.array(_ROOM * self.tolerance)))

    def _will_do(self, measured: Measurement) -> bool:
        return set(measured.verdicts.values()) == {"within"} and bool(
            (np.abs(self._misses(measured)) < self.tolerance).all()
        )

    def _nothing_wrong(self, measured: Measurement) -> bool:
        """The games may be too few to confirm the rules, but give no reason to change them."""
        return "outside" not in measured.verdicts.values() and bool(
            (np.abs(self._misses(measured)) < self.tolerance).all()
        )

    @cached_property
    def _steps(self) -> list[NDArray[Any]]:
        return [parameter.steps for parameter in self.parameters]

    def _size(self, choice: Choice) -> float:
        return float(sum(steps[at].sum() for steps, at in zip(self._steps, choice, strict=True)))

    def best(self) -> Choice:
        if math.prod(len(parameter.values) for parameter in self.parameters) <= _MOST_TRIED_IN_TURN:
            return self._in_turn()
        return self._by_model()

    def _settled(self, choice: Choice) -> Measurement | None:
        """A candidate near the edge of the tolerance gets more games, lest a larger change win by default."""
        games = self.games
        while (measured := self._measure(choice, games, "candidates")) is not None and games < self._most_games:
            if self._will_do(measured) or "outside" in measured.verdicts.values():
                break
            games = min(3 * games, self._most_games)
        return measured

    def _chosen(self, choice: Choice, measured: Measurement) -> Choice:
        margins = np.array([measured.figures[key].estimate.margin for key in self._keys])
        tightest = float((margins / (self.tolerance - np.abs(self._misses(measured)))).max())
        self.games = min(max(self.games, math.ceil(measured.totals.games * (2 * tightest) ** 2)), self._most_games)
        return choice

    def _in_turn(self) -> Choice:
        losses: dict[Choice, float] = {}
        for choice in sorted(
            itertools.product(*(range(len(parameter.values)) for parameter in self.parameters)), key=self._size
        ):
            measured = self._measure(choice, max(1, self.games // _SCREEN), "screen")
            if measured is not None and "outside" not in measured.verdicts.values():
                measured = self._settled(choice)
                if measured is not None and self._will_do(measured):
                    return self._chosen(choice, measured)
                if measured is not None and choice == self.present and self._nothing_wrong(measured):
                    return self._chosen(choice, measured)
            if measured is not None:
                losses[choice] = self._loss(measured)
        return min(losses, key=losses.__getitem__)

    def _model(self) -> Model:
        """Fitted to many short runs, in each of which about half the parameters take a value at random."""
        random = np.random.default_rng(self.experiment.settings.seed)
        count = 24 + 3 * sum(steps.shape[1] for steps in self._steps)
        tried, figures = [], []
        for number in range(count):
            choice = tuple(
                int(random.integers(len(parameter.values))) if number and random.random() < 0.6 else parameter.present
                for parameter in self.parameters
            )
            measured = self._measure(choice, max(1, _DESIGN_RUNS * self.games // count), f"design {number}")
            if measured is not None:
                tried.append(choice)
                figures.append(self._misses(measured))
        return Model.fitted(self._steps, tried, np.array(figures))

    def _by_model(self) -> Choice:
        """Each round measures the model's pick, and picks again from there, so that its errors do not add up.

        Where it overshoots and never settles, the last rounds take single steps from the best so far.
        """
        self.experiment.runner.progress.expect((_DESIGN_RUNS + _ROUNDS + 3) * self.games)
        choice, model = self.present, None
        results: dict[Choice, Measurement] = {}
        while choice not in results and len(results) <= 2 * _ROUNDS:
            measured = self._measure(choice, self.games, "candidates")
            if measured is None:
                break
            results[choice] = measured
            if self._will_do(measured) or (choice == self.present and self._nothing_wrong(measured)):
                return self._trimmed(choice, measured, model)
            model = model or self._model()
            choice = model.best(choice, self._misses(measured), np.array(_ROOM * self.tolerance))
            if choice in results or len(results) > _ROUNDS:
                choice = self._one_step(results, model)
        return min(results, key=lambda each: self._loss(results[each]))

    def _one_step(self, results: Mapping[Choice, Measurement], model: Model) -> Choice:
        """The untried neighbour of the best so far that promises most; or that best, if none promises anything."""
        best = min(results, key=lambda each: self._loss(results[each]))
        misses, losses = self._misses(results[best]), {best: self._loss(results[best])}
        for at, effects in enumerate(model.effects):
            for value in (best[at] - 1, best[at] + 1):
                near = (*best[:at], value, *best[at + 1 :])
                if 0 <= value < len(effects) and near not in results:
                    moved = misses + effects[value] - effects[best[at]]
                    losses[near] = float(loss(moved, np.array(_ROOM * self.tolerance)))
        return min(losses, key=losses.__getitem__)

    def _trimmed(self, choice: Choice, measured: Measurement, model: Model | None) -> Choice:
        """The model aimed well inside the tolerance; a smaller change may be inside it too."""
        for share in () if model is None else (0.65, 0.8):
            assert model is not None
            smaller = model.best(choice, self._misses(measured), np.array(share * self.tolerance))
            if self._size(smaller) < self._size(choice):
                trial = self._measure(smaller, self.games, "candidates")
                if trial is None or not self._will_do(trial):
                    break
                choice, measured = smaller, trial
        return self._chosen(choice, measured) if model is None else self._pruned(choice, measured, model)

    def _pruned(self, choice: Choice, measured: Measurement, model: Model) -> Choice:
        """Takes back each change without which it is still within the tolerance, the likeliest first."""
        needed: set[int] = set()
        while len(needed) < _MOST_FAILED_DROPS:
            misses = self._misses(measured)
            without = {
                at: np.abs(misses + model.effects[at][present] - model.effects[at][choice[at]]).max()
                for at, present in enumerate(self.present)
                if choice[at] != present and at not in needed
            }
            if not without or min(without.values()) >= self.tolerance:
                break
            at = min(without, key=without.__getitem__)
            fewer = (*choice[:at], self.present[at], *choice[at + 1 :])
            trial = self._measure(fewer, self.games, "candidates")
            if trial is not None and self._will_do(trial):
                choice, measured = fewer, trial
            else:
                needed.add(at)
        return self._chosen(choice, measured)
