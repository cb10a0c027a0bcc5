"""Judges each figure of the real plays against the simulation's."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from analyzer.engine.totals import Figure, Key
from analyzer.experiment.measurement import row_of
from analyzer.questions.calibrate.figures import Figures, Statistic
from analyzer.render.view import Row
from analyzer.stats.calibration import FEWEST_PLAYS, Floats, Gap, mean_gap, rate_gap, sample_estimate
from analyzer.stats.verdicts import holm

OBSERVED, SIMULATED, DIFFERENCE, FITTED = "observed", "simulated", "difference", "fitted"
HIGHER, LOWER, AGREES, TOO_FEW = "higher", "lower", "agrees", "too few to tell"
FIXED = "never varies"
"""One value in every play and game, such as a set number of rounds. That is no evidence of agreement."""
VERDICTS = {HIGHER: "stronger", LOWER: "weaker"}
"""What `results` calls a disagreement."""


@dataclass(frozen=True)
class Comparison:
    statistic: Statistic
    observed: Figure
    simulated: Figure
    gap: Gap
    word: str = TOO_FEW
    """How the simulation stands to the plays."""

    @property
    def plays(self) -> int:
        return self.observed.games

    @property
    def is_tested(self) -> bool:
        return self.plays >= FEWEST_PLAYS

    @property
    def disagrees(self) -> bool:
        return self.word in VERDICTS

    @property
    def verdict(self) -> str | None:
        return VERDICTS.get(self.word, "unclear") if self.is_tested else None

    def key(self, variant: str) -> Key:
        return Key(variant, self.statistic.subject, self.statistic.metric)

    def figure(self, variant: str) -> Figure:
        if variant == DIFFERENCE:
            return Figure(self.gap.estimate, self.plays)
        return self.observed if variant == OBSERVED else self.simulated

    def row(self, variant: str) -> Row:
        """As tables show it, with the verdict in words."""
        return row_of(self.key(variant), self.figure(variant), self.word if variant == DIFFERENCE else None)


def _untested(statistic: Statistic, observed: Floats, simulated: Floats) -> Comparison:
    samples = [values[np.isfinite(values)] for values in (observed, simulated)]
    floor = 0.0 if all(sample.min() >= 0 for sample in samples) else -math.inf
    real, played = (Figure(sample_estimate(sample, statistic.is_rate, floor), len(sample)) for sample in samples)
    gap = (rate_gap if statistic.is_rate else mean_gap)(*samples)
    is_fixed = not statistic.is_rate and real.games >= FEWEST_PLAYS and not np.ptp(np.concatenate(samples))
    return Comparison(statistic, real, played, gap, FIXED if is_fixed else TOO_FEW)


def compare(observed: Figures, simulated: Figures) -> list[Comparison]:
    """The figures that both sides give. Those with enough plays are tested as one family."""
    found = {each: _untested(each, values, simulated[each]) for each, values in observed.items() if each in simulated}
    tested = [each for each in found.values() if each.is_tested]
    for each, differs in zip(tested, holm([each.gap.p_value for each in tested]), strict=True):
        if differs:
            found[each.statistic] = replace(each, word=HIGHER if each.gap.estimate.value > 0 else LOWER)
        elif each.gap.is_close and each.word != FIXED:
            found[each.statistic] = replace(each, word=AGREES)
    return list(found.values())


def agreement(words: Iterable[str]) -> bool | None:
    """False if any figure disagrees, true if none does and some agree."""
    said = set(words)
    if said & VERDICTS.keys():
        return False
    return True if AGREES in said else None
