"""Fits the bot's skill and the varied rules to the plays, by the simulated method of moments."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from analyzer.engine.variant import Variant
from analyzer.errors import InputError, quoted
from analyzer.experiment.context import Experiment
from analyzer.inputs.bots import SKILL, dials_of, settings_of
from analyzer.inputs.ranges import Variation
from analyzer.questions.calibrate.comparison import FITTED, Comparison, compare
from analyzer.questions.calibrate.figures import Figures, Statistic, simulate
from analyzer.stats.calibration import FEWEST_PLAYS, Floats, Prediction, distances, is_misfit, plausible

MOST_RULE_SETS = 100
USUAL_GAMES = 20_000
_KNOTS = np.array([0, 0.2, 0.4, 0.55, 0.7, 0.85, 1])
_SKILLS = np.arange(101) / 100
_FEWEST_GAMES = 400
_FEWEST_ROLE_PLAYS = 30
"""Many rates from a few plays each would add more noise than knowledge."""
_WIDEST_KNOWN_SKILL = 0.7


def _value(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[+-]?\d{1,18}", text) else text


@dataclass(frozen=True)
class Parameter:
    key: str
    values: Sequence[float] | Sequence[int | str]
    """All that were tried; numbers rise."""
    best: int
    allowed: Sequence[int]
    """Places in `values`, like `best`: those that the plays do not rule out."""
    is_skill: bool = False

    @property
    def is_numeric(self) -> bool:
        return not any(isinstance(value, str) for value in self.values)

    @property
    def interval(self) -> list[float | str]:
        """Its two ends; of words, all that are allowed."""
        return [self.values[at] for at in ((self.allowed[0], self.allowed[-1]) if self.is_numeric else self.allowed)]

    @property
    def is_known(self) -> bool:
        """The plays rule out enough for the best value to mean something."""
        if self.is_skill:
            return bool(_SKILLS[self.allowed[-1]] - _SKILLS[self.allowed[0]] <= _WIDEST_KNOWN_SKILL)
        return len(self.allowed) < len(self.values)


@dataclass(frozen=True)
class Fit:
    parameters: Sequence[Parameter]
    bots: Sequence[str]
    """As `--bot` takes them; none if no skill was fitted."""
    changes: Sequence[str]
    comparisons: Sequence[Comparison]
    """With the best fit, on fresh deals."""
    matches: bool


def _with_skill(bot: str, skill: float) -> str:
    settings = {key: value for key, value in settings_of(bot).items() if key.lower() != SKILL} | {SKILL: f"{skill:g}"}
    return f"{bot.partition(':')[0]}:{','.join(map('='.join, settings.items()))}"


def _table(figures: Figures, statistics: Sequence[Statistic]) -> Floats:
    return np.column_stack([figures[each] for each in statistics])


@dataclass(frozen=True)
class Grid:
    """Every set of rules that `--vary` names, at each knot of skill."""

    experiment: Experiment
    variations: Sequence[Variation]

    def __post_init__(self) -> None:
        for each in self.variations:
            if each.key.lower() == SKILL and self.fits_skill:
                raise InputError("The skill is always fitted, from 0 to 1, so leave it out of --vary.")
            if len(each.values) < 2:
                raise InputError(
                    f"--vary {quoted(each.key)} has one value, so nothing to fit. Give more, or use --set."
                )
        if (count := math.prod(map(len, self.values))) > MOST_RULE_SETS:
            raise InputError(f"--vary makes {count:,} sets of rules to fit; the limit is {MOST_RULE_SETS}.")
        for changes in self.rule_sets():
            self._setting(changes, 1)

    @property
    def fits_skill(self) -> bool:
        game, (bots, _) = self.experiment.game, self.experiment.seated_bots()
        return SKILL in dials_of(game) and any(bot.weights["slip"] < 1 for bot in bots)

    @property
    def keys(self) -> list[str]:
        varied = [each.key for each in self.variations]
        return [SKILL, *varied] if self.fits_skill else varied

    @property
    def values(self) -> list[list[int | str]]:
        found = [list(map(_value, each.values)) for each in self.variations]
        return [sorted(values) if all(isinstance(value, int) for value in values) else values for values in found]

    def rule_sets(self) -> Iterator[tuple[str, ...]]:
        """A range with both signs written is relative to the present value."""
        keys = [f"{each.key}+" if each.signed and each.key[-1] not in "+-" else each.key for each in self.variations]
        return itertools.product(
            *([f"{key}={value}" for value in values] for key, values in zip(keys, self.values, strict=True))
        )

    def _bots(self, skill: float) -> tuple[str, ...]:
        bots = self.experiment.settings.bots or ("default",)
        return tuple(_with_skill(bot, skill) for bot in bots) if self.fits_skill else bots

    def _setting(self, changes: Sequence[str], skill: float, fresh: bool = False) -> tuple[Experiment, Variant]:
        experiment = self.experiment.unsaved().afresh("best fit" if fresh else "fit")
        experiment = experiment.changed(changes=(*experiment.settings.changes, *changes), bots=self._bots(skill))
        return experiment, experiment.variant(FITTED, rotate=False)

    def _games_a_point(self, points: int) -> int:
        """The whole grid shares the game's usual number of games."""
        experiment, variant = self._setting(next(self.rule_sets()), 1)
        usual = experiment.changed(precision=None).deals_for(variant)
        return experiment.settings.games or min(usual, USUAL_GAMES, max(_FEWEST_GAMES, usual // points))

    def _predicted(
        self, changes: Sequence[str], skill: float, games: int, statistics: Sequence[Statistic], observed: Floats
    ) -> Prediction | None:
        figures, _ = simulate(*self._setting(changes, skill), games)
        return Prediction.of(_table(figures, statistics), observed) if figures.keys() >= set(statistics) else None

    def fit(self, observed: Figures, comparisons: Sequence[Comparison], games: int) -> Fit | None:
        """None if no setting gives the plays' figures. `games` are for measuring the best fit again."""
        statistics = [
            each.statistic
            for each in comparisons
            if each.plays >= (_FEWEST_ROLE_PLAYS if each.statistic.of_role else FEWEST_PLAYS)
        ] or [each.statistic for each in comparisons if each.is_tested]
        table, rule_sets = _table(observed, statistics), list(self.rule_sets())
        knots, skills = (_KNOTS, _SKILLS) if self.fits_skill else (np.ones(1), np.ones(1))
        games_a_point = self._games_a_point(len(rule_sets) * len(knots))
        self.experiment.runner.progress.expect(games_a_point * len(rule_sets) * len(knots) + games)
        grid, noise = np.full((len(skills), len(rule_sets)), np.inf), 0.0
        for place, changes in enumerate(rule_sets):
            tried = {skill: self._predicted(changes, skill, games_a_point, statistics, table) for skill in knots}
            if found := {skill: each for skill, each in tried.items() if each is not None}:
                reached = (min(found) <= skills) & (skills <= max(found))
                grid[reached, place] = distances(table, list(found.values()), np.array(list(found)), skills[reached])
                noise = max(noise, *(each.noise for each in found.values()))
        if not np.isfinite(grid).any():
            return None
        # Of settings that fit equally well, the most skilful.
        step, place = divmod(int(grid[::-1].argmin()), len(rule_sets))
        step, shape = len(skills) - 1 - step, [len(values) for values in self.values]
        allowed_skills, *allowed = (each.tolist() for each in plausible(grid.reshape(-1, *shape), table, noise))
        best = map(int, np.unravel_index(place, shape)) if shape else ()
        parameters = list(map(Parameter, (each.key for each in self.variations), self.values, best, allowed))
        if self.fits_skill:
            parameters.insert(0, Parameter(SKILL, skills.tolist(), step, allowed_skills, is_skill=True))
        again = compare(observed, simulate(*self._setting(rule_sets[place], skills[step], fresh=True), games)[0])
        matches = not is_misfit(grid.min(), len(statistics)) and not any(each.disagrees for each in again)
        return Fit(parameters, self._bots(skills[step]) if self.fits_skill else (), rule_sets[place], again, matches)
