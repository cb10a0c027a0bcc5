"""Does the simulation play like a real table? It is held against real plays, or else against the game's known facts."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Unpack

from analyzer.answer import Answer
from analyzer.engine.totals import Totals
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment.answering import ask
from analyzer.experiment.context import Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question, Summary
from analyzer.inputs.catalog import GameName
from analyzer.inputs.ranges import Variations, read_variations
from analyzer.inputs.settings import Options, PathLike
from analyzer.inputs.study import Paths, Texts
from analyzer.questions.calibrate import wording
from analyzer.questions.calibrate.comparison import (
    DIFFERENCE,
    FITTED,
    OBSERVED,
    SIMULATED,
    Comparison,
    agreement,
    compare,
)
from analyzer.questions.calibrate.figures import figures_of, simulate
from analyzer.questions.calibrate.fit import USUAL_GAMES, Fit, Grid
from analyzer.questions.calibrate.known_facts import plan_facts
from analyzer.questions.calibrate.real_plays import RealPlays, real_plays
from analyzer.render import numbers
from analyzer.stats.intervals import ALPHA

MOST_GAMES = 250_000
_FEWEST_GAMES = 2000


def calibrate(
    game: GameName,
    plays: PathLike | Iterable[PathLike] | None = None,
    vary: Variations | None = None,
    **options: Unpack[Options],
) -> Answer:
    """Compares the simulation with the plays in some files, and fits the bot's skill and the rules in `vary` to them.

    Without `plays`, it checks the game's known facts.
    """
    return ask(QUESTION, game, options, plays=plays, vary=vary)


def _measurement(comparisons: Sequence[Comparison], fit: Fit | None) -> Measurement:
    figures = {each.key(side): each.figure(side) for side in (OBSERVED, SIMULATED, DIFFERENCE) for each in comparisons}
    if fit is not None:
        figures |= {each.key(FITTED): each.simulated for each in fit.comparisons}
    verdicts = {each.key(DIFFERENCE): each.verdict for each in comparisons if each.verdict}
    return Measurement(figures, Totals(), ALPHA, None, verdicts)


def _meta(real: RealPlays, comparisons: Sequence[Comparison], grid: Grid, fit: Fit | None) -> dict[str, Any]:
    parameters = fit.parameters if fit else ()
    return {
        "plays": {"used": real.used, "left_out": real.left_out},
        "agrees": agreement(each.word for each in comparisons),
        "figures": [
            {
                "subject": each.statistic.subject,
                "metric": each.statistic.metric,
                "verdict": each.word,
                "tolerance": each.gap.tolerance,
            }
            for each in comparisons
        ],
        "fitted": dict.fromkeys(grid.keys) | {each.key: each.values[each.best] for each in parameters},
        "fitted_intervals": dict.fromkeys(grid.keys) | {each.key: each.interval for each in parameters},
        "fit": fit and {"matches": fit.matches, "unknown": [each.key for each in parameters if not each.is_known]},
    }


def _play(real: RealPlays, variant: Variant, grid: Grid) -> Outcome:
    experiment, runner = grid.experiment, grid.experiment.runner
    usual = experiment.deals_for(variant)
    games = experiment.settings.games or min(usual, USUAL_GAMES, max(_FEWEST_GAMES, usual // 4))
    observed, (simulated, unfinished) = figures_of(experiment, real.results), simulate(experiment, variant, games)
    comparisons = compare(observed, simulated)
    findings, fit = wording.comparison_findings(comparisons, real.used), None
    testable = any(each.is_tested for each in comparisons)
    if grid.keys and testable:
        try:
            fit = grid.fit(observed, comparisons, games)
        except KeyboardInterrupt:
            runner.stop()
    if runner.interrupted:
        fit = None
        findings.append("The fit was skipped, as play was interrupted.")
    else:
        findings += wording.fit_findings(fit) if fit else [wording.no_fit_finding(bool(grid.keys), testable)]
    findings += wording.omissions(real, [each for each in observed if each not in simulated])
    if unfinished:
        findings.append(f"The simulated figures leave out {numbers.counted(unfinished, 'game')} that did not finish.")
    meta = _meta(real, comparisons, grid, fit) | {"unfinished": unfinished}
    phrases = {each.key(DIFFERENCE)[1:]: each.statistic.phrase for each in comparisons}
    return Outcome(
        f"the simulation against {numbers.counted(real.used, 'real play')}",
        variant,
        _measurement(comparisons, fit),
        findings,
        list(wording.tables_of(comparisons, fit)),
        list(wording.charts_of(comparisons, fit)),
        lambda row: phrases.get(row[1:3], row.subject),
        meta,
        Summary("Against real plays", headline=findings[0] if meta["agrees"] is False else ""),
    )


def plan(
    experiment: Experiment, plays: PathLike | Iterable[PathLike] | None = None, vary: Variations | None = None
) -> Plan:
    paths = [plays] if isinstance(plays, str | os.PathLike) else list(plays or ())
    variations = read_variations(vary or ())
    if not paths:
        if variations:
            raise InputError("--vary fits rules to real plays, so it needs --plays FILE.")
        return plan_facts(experiment)
    if (experiment.settings.games or 0) > MOST_GAMES:
        raise InputError(f"With --plays, -n is at most {MOST_GAMES:,}: the plays, not the games, limit this answer.")
    real = real_plays(experiment, paths)
    experiment = experiment.changed(players=real.players, precision=None)
    variant = experiment.variant(SIMULATED, rotate=False)
    return Plan([variant], partial(_play, real, variant, Grid(experiment, variations)))


QUESTION = Question("calibrate", plan, {"plays": Paths, "vary": Texts}, chapter=90, ignores=("tolerance", "robust"))
