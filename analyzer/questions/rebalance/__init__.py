"""What smallest change makes it fair, or this hard?"""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from functools import partial
from typing import Unpack

from analyzer.answer import Answer
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment.answering import ask
from analyzer.experiment.commands import set_flags
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import Factor, factors_of, title_of
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Fix, Outcome, Plan, Question, Summary
from analyzer.inputs.catalog import GameName
from analyzer.inputs.ranges import Variations, read_variations
from analyzer.inputs.settings import DEFAULT_TOLERANCE, Options, share
from analyzer.inputs.study import Texts
from analyzer.questions.rebalance.parameters import Parameter, parameters_of
from analyzer.questions.rebalance.search import MOST_UNFINISHED, Goal, Search
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Listing, Row, Section, Style

PROPOSED = "proposed"
_MOST_SPOKEN = 4


def rebalance(
    game: GameName,
    vary: Variations,
    by: str | None = None,
    target: float | str | None = None,
    **options: Unpack[Options],
) -> Answer:
    """The smallest change within `vary` that brings every level within the tolerance, or the win rate to `target`."""
    options["tolerance"] = DEFAULT_TOLERANCE if options.get("tolerance") is None else options["tolerance"]
    return ask(QUESTION, game, options, vary=vary, by=by, target=target)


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


def _stops_short(measured: Measurement) -> bool:
    tally = measured.tallies[PROPOSED]
    return tally.unfinished > MOST_UNFINISHED * tally.games


def _headline(goal: Goal, measured: Measurement, changes: Sequence[str]) -> str:
    states = _states(goal, measured, PROPOSED)
    band, aim = f"±{numbers.points(measured.tolerance or 0)}", goal.spoken
    change = numbers.joined(changes) if len(changes) <= _MOST_SPOKEN else f"a change to {len(changes)} numbers"
    if not any(states.values()):
        return "No fix could be looked for, since no win rate could be judged."
    if _stops_short(measured):
        return (
            f"The best found is {change or 'no change'}, but with it too many games do not finish to call that a fix."
        )
    if not states["outside"] and not states["undecided"]:
        return f"{'With ' + change + ',' if changes else 'No change is needed:'} {aim} within {band}, on fresh deals."
    if states["outside"]:
        missing = numbers.joined([goal.name(row) for row in states["outside"]], 4)
        nearest = (
            f"The nearest is {change}, which" if changes else "No change comes nearer than the present rules, which"
        )
        return (
            f"Nothing was found in range with which {aim} within {band}. "
            f"{nearest} {'leaves' if changes else 'leave'} {missing} outside."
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
        [
            row.estimate - factor.fair_of(measured, row.subject, each)
            for row in measured.rows(measured.keys(each, factor.judged))
        ]
        for each in (BASE, PROPOSED)
    ]
    if factor.fair is not None and len(values[0]) > 1 and not measured.nobody_won:
        gaps = [numbers.points(max(map(abs, each))) for each in values]
        spreads = [numbers.points(statistics.pstdev(each)) for each in values]
        lines.append(
            f"The largest gap goes from {gaps[0]} to {gaps[1]}, "
            f"and the standard deviation from {spreads[0]} to {spreads[1]}."
        )
    return lines


def _play(goal: Goal, parameters: Sequence[Parameter], base: Variant) -> Outcome:
    factor, target, experiment = goal.factor, goal.target, goal.factor.experiment
    search = Search(goal, parameters)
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
    reference = target if factor.fair is None else factor.fair_in(measured, PROPOSED)
    axis = "Win rate with it minus without" if factor.by_effect else "Win rate"
    moved = [(parameter, at) for parameter, at in zip(parameters, choice, strict=True) if at != parameter.present]
    lines = [[parameter.key, parameter.values[parameter.present], parameter.values[at]] for parameter, at in moved]
    tables: list[Section | Listing] = [Listing("The proposal", ["Key", "Now", "Proposed"], lines)] if lines else []
    tables.append(
        Section(f"{axis}, on fresh deals", title_of(factor.noun), labels, columns, 1, reference, factor.is_role)
    )
    series = {column.header: column.rows for column in columns}
    chart = Dots("", axis, factor.style, labels, series, reference, measured.tolerance, factor.is_role)
    findings = [_headline(goal, measured, changes), *_before_and_after(goal, measured)]
    if search.passed_over:
        findings.append(
            f"It passed over {numbers.counted(len(search.passed_over), 'candidate')} that left games unfinished."
        )
    summary = Summary(fix=Fix(" ".join(findings), changes))
    if changes:
        findings.append(f"Apply it with: {set_flags(changes)}")
    states = _states(goal, measured, PROPOSED)
    meta = {
        "proposal": {
            parameter.key: int(parameter.values[at]) if parameter.numeric else parameter.values[at]
            for parameter, at in moved
        },
        "confirmed": bool(states["within"])
        and not (states["outside"] or states["undecided"] or _stops_short(measured)),
    }
    title = (
        "the smallest fix"
        + (f" by {factor.name}" if factor.name else "")
        + (f" for {numbers.percent(target)}" if target else "")
    )

    def name(row: Row) -> str:
        return f"{goal.name(row)} ({row.variant})"

    return Outcome(
        title, base, measured, findings, tables, [chart], name, meta, summary, win_rates=None if target is None else ()
    )


def plan(
    experiment: Experiment, vary: Variations = (), by: str | None = None, target: float | str | None = None
) -> Plan:
    rate = None if target is None else share("--target", target, 0.001, 0.999)
    goal, parameters = _goal(experiment, by, rate), parameters_of(experiment, read_variations(vary))
    base = goal.factor.variant()
    return Plan([base], partial(_play, goal, parameters, base))


QUESTION = Question(
    "rebalance", plan, {"vary": Texts, "by": str, "target": str | float}, chapter=80, about_fairness=True
)
