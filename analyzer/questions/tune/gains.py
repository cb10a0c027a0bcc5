"""What the tuned weights gain, measured on fresh deals and put into words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch
from analyzer.experiment.context import BASE
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.trials import Trials, outcomes_of
from analyzer.inputs.bots import Bot
from analyzer.render import numbers
from analyzer.render.view import Style

START, TUNED = "start", "tuned"
_FEW_TREE_GAMES = 100


def read_gains(batches: Sequence[Batch]) -> Iterator[Series]:
    for start, tuned in zip(*map(outcomes_of, batches), strict=True):
        yield from (tuned, start, tuned.minus(start, [Key(BASE, TUNED, f"{start.keys[0].metric}_gain")]))


def direction(trials: Trials, measured: Measurement) -> int:
    """1 if the tuned weights are clearly better, -1 if clearly worse, and otherwise 0."""
    gain = measured.row(BASE, TUNED, f"{trials.aim}_gain")
    if gain is None or gain.low is None or gain.high is None:
        return 0
    rise = int(gain.low > 0) - int(gain.high < 0)
    return -rise if trials.aim == "score" and trials.experiment.game.lowest_wins else rise


def _wording(trials: Trials) -> tuple[str, Style]:
    return ("wins", Style.RATE) if trials.aim == "win_rate" else ("scores", Style.NUMBER)


def finding(trials: Trials, measured: Measurement, moved: bool, from_zero: bool) -> str:
    does, style = _wording(trials)
    tuned, start = measured.column(BASE, (TUNED, START), trials.aim)
    gain = measured.row(BASE, TUNED, f"{trials.aim}_gain")
    if tuned is None or start is None or gain is None:
        return "No game finished, so there is nothing to compare."
    was = "with all weights 0" if from_zero else "before" if moved else "as it is"
    if not moved:
        return f"No better weights were found: {trials.start.label} {does} {numbers.spoken(start, style)} {was}."
    change = {1: "a gain of", -1: "clearly worse, at", 0: "no clear gain, at"}[direction(trials, measured)]
    return (
        f"Tuned, {trials.start.label} {does} {numbers.spoken(tuned, style)} on fresh deals, "
        f"against {numbers.value(start, style)} {was}: {change} {numbers.spoken(gain, style.of_difference)}."
    )


def against_tree(trials: Trials, tuned: Bot, tree: Bot) -> tuple[list[str], dict[str, Any]]:
    """Findings and `meta` on how first weights compare with the tree search that plays without any."""
    experiment = trials.experiment.unsaved().afresh("against the tree").changed(precision=None)
    if experiment.settings.games:
        experiment = experiment.changed(games=min(experiment.settings.games, _FEW_TREE_GAMES))
    contest = replace(trials, opponents=[] if experiment.together else [tree])
    variant = contest.variant(experiment, tree if experiment.together else tuned)
    measured = experiment.measure([variant], lambda batches: outcomes_of(batches[0]))
    row = measured.row(BASE, variant.label, trials.aim)
    if row is None:
        return [], {}
    does, style = _wording(trials)
    how = f"which {does}" if experiment.together else "and against that the tuned bot wins"
    line = f"Without weights, {tree.label} plays as {tree.method}, {how} {numbers.spoken(row, style)}."
    if not experiment.together and row.high is not None and row.high < measured.even_share():
        line += " So the weights make a faster bot, but a weaker one: more features may help."
    return [line], {
        "without_weights": {"method": tree.method, "estimate": row.estimate, "low": row.low, "high": row.high}
    }
