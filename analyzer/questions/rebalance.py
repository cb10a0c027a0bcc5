"""What smallest change makes it fair, or this hard?"""

from __future__ import annotations

import shlex
import statistics
from collections.abc import Sequence
from typing import Unpack

from analyzer.answer import Answer
from analyzer.errors import InputError
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment, Outcome
from analyzer.experiment.factors import Factor, factors_of, title_of
from analyzer.experiment.measurement import Measurement
from analyzer.inputs.catalog import GameName
from analyzer.inputs.ranges import Variation, Variations, read_variations
from analyzer.inputs.settings import Options, share
from analyzer.questions.fixing import Goal, Search
from analyzer.questions.knobs import knobs_of
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Listing, Row, Section, Style

PROPOSED = "proposed"
APPLY = "Apply it with: "
DEFAULT_TOLERANCE = 0.02
_MOST_SPOKEN = 4


def rebalance(
    game: GameName,
    vary: Variations,
    by: str | None = None,
    target: float | str | None = None,
    **options: Unpack[Options],
) -> Answer:
    """The smallest change within `vary` that brings every level within the tolerance, or the win rate to `target`."""
    variations = read_variations(vary)
    rate = None if target is None else share("--target", target, 0.001, 0.999)
    options["tolerance"] = DEFAULT_TOLERANCE if options.get("tolerance") is None else options["tolerance"]
    return ask(game, options, lambda experiment: question(experiment, variations, by, rate))


def _goal(experiment: Experiment, by: str | None, target: float | None) -> Goal:
    if target is not None and not experiment.together:
        raise InputError("--target is the win rate of a cooperative or solo game. For a fair share, give --by alone.")
    if by is None and target is None:
        by = next(iter(factors_of(experiment.game)), None)
    factor = Factor.named(experiment, by)
    if factor.name == "team":
        raise InputError(f"Teams are balanced through their members: use --by {factors_of(experiment.game)[0]}.")
    if factor.fair is None and target is None:
        raise InputError("There is no rival to be fair to here. Give a win rate with --target.")
    return Goal(factor, target)


def _states(goal: Goal, measured: Measurement, variant: str) -> dict[str, list[Row]]:
    rows = measured.rows(goal.keys(measured, variant))
    return {verdict: [row for row in rows if row.verdict == verdict] for verdict in ("within", "undecided", "outside")}


def _headline(goal: Goal, measured: Measurement, changes: Sequence[str]) -> str:
    states = _states(goal, measured, PROPOSED)
    band, aim = f"±{numbers.points(measured.tolerance or 0)}", goal.spoken
    change = numbers.joined(changes) if len(changes) <= _MOST_SPOKEN else f"a change to {len(changes)} numbers"
    if not states["outside"] and not states["undecided"]:
        return f"{'With ' + change + ',' if changes else 'No change is needed:'} {aim} within {band}, on fresh deals."
    if states["outside"]:
        missing = numbers.joined([goal.name(row) for row in states["outside"]], 4)
        nearest = (
            f"The nearest is {change}, which" if changes else "No change comes nearer than the present rules, which"
        )
        return (
            f"Nothing was found in range with which {aim} within {band}. "
            f"{nearest} leave{'s' * bool(changes)} {missing} outside."
        )
    unsure = numbers.joined([goal.name(row) for row in states["undecided"]], 4)
    return (
        f"The best found is {change or 'no change'}. Nothing is clearly outside {band} with it, "
        f"but these games cannot confirm {unsure}."
    )


def _before_and_after(goal: Goal, measured: Measurement) -> list[str]:
    lines, factor = [], goal.factor
    overall = [measured.row(variant, *goal.overall) for variant in (BASE, PROPOSED)]
    if overall[0] and overall[1]:
        lines.append(
            f"The win rate goes from {numbers.spoken(overall[0], Style.RATE)} to "
            f"{numbers.spoken(overall[1], Style.RATE)}."
        )
    values = [
        [row.estimate for row in measured.rows(measured.keys(variant, factor.judged))] for variant in (BASE, PROPOSED)
    ]
    if factor.fair is not None and len(values[0]) > 1:
        gaps = [numbers.points(max(abs(value - factor.fair) for value in each)) for each in values]
        spreads = [numbers.points(statistics.pstdev(each)) for each in values]
        lines.append(
            f"The largest gap goes from {gaps[0]} to {gaps[1]}, "
            f"and the standard deviation from {spreads[0]} to {spreads[1]}."
        )
    return lines


def question(experiment: Experiment, variations: Sequence[Variation], by: str | None, target: float | None) -> Outcome:
    goal, knobs = _goal(experiment, by, target), knobs_of(experiment, variations)
    factor, base = goal.factor, goal.factor.variant()
    experiment.declare([base])
    search = Search(goal, knobs)
    choice = search.best()
    changes = search.changes(choice)
    experiment.record.deals = 0
    after = Factor(experiment.varied(changes), factor.name)
    final = experiment if experiment.settings.precision else experiment.changed(games=search.games)
    measured = final.measure(
        [base, after.variant(PROPOSED)], lambda batches: (each for batch in batches for each in goal.read(batch))
    )
    for variant in (BASE, PROPOSED):
        goal.judge(measured, variant)

    subjects = factor.subjects(measured)
    labels = list(map(factor.label, subjects))
    columns = [
        Column(header, factor.style, measured.column(variant, subjects, factor.judged))
        for header, variant in (("Now", BASE), ("Proposed", PROPOSED))
    ]
    reference = target if factor.fair is None else factor.fair
    axis = "Win rate with it minus without" if factor.by_effect else "Win rate"
    moved = [(knob, at) for knob, at in zip(knobs, choice, strict=True) if at != knob.present]
    lines = [[knob.key, knob.values[knob.present], knob.values[at]] for knob, at in moved]
    tables: list[Section | Listing] = [Listing("The proposal", ["Key", "Now", "Proposed"], lines)] * bool(lines)
    tables.append(
        Section(f"{axis}, on fresh deals", title_of(factor.noun), labels, columns, 1, reference, factor.is_role)
    )
    series = {column.header: column.rows for column in columns}
    chart = Dots("", axis, factor.style, labels, series, reference, measured.tolerance, factor.is_role)
    flags = " ".join(f"--set {shlex.quote(change)}" for change in changes)
    findings = [
        _headline(goal, measured, changes),
        *_before_and_after(goal, measured),
        *[APPLY + flags] * bool(changes),
    ]
    states = _states(goal, measured, PROPOSED)
    meta = {
        "proposal": {knob.key: int(knob.values[at]) if knob.numeric else knob.values[at] for knob, at in moved},
        "confirmed": not states["outside"] and not states["undecided"],
    }
    title = (
        "the smallest fix"
        + (f" by {factor.name}" if factor.name else "")
        + (f" for {numbers.percent(target)}" if target else "")
    )
    return Outcome(
        title, base, measured.rows(), findings, tables, [chart], lambda row: f"{goal.name(row)} ({row.variant})", meta
    )
