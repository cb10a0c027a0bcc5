"""What smallest change makes it fair, or this hard?"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Unpack

from analyzer.answer import Answer
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment.answering import ask
from analyzer.experiment.commands import set_flags
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.edits import edits_between
from analyzer.experiment.factors import Factor, factors_of, title_of
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Fix, Outcome, Plan, Question, Summary
from analyzer.inputs.catalog import GameName, find_game
from analyzer.inputs.ranges import Variations, read_variations
from analyzer.inputs.settings import DEFAULT_TOLERANCE, Options, share
from analyzer.inputs.study import Texts
from analyzer.questions.rebalance import prices
from analyzer.questions.rebalance.goal import Goal
from analyzer.questions.rebalance.parameters import Parameter, parameters_of
from analyzer.questions.rebalance.search import MOST_UNFINISHED, Search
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
    """The smallest change within `vary` that brings every level within the tolerance, or the win rate to `target`.

    With a table as `by`, it brings the worth of the varied rows to the going rate for their cost.
    """
    if options.get("tolerance") is None and prices.priced_table(find_game(game), by) is None:
        options["tolerance"] = DEFAULT_TOLERANCE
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


def _headline(goal: Goal, measured: Measurement, edits: int) -> str:
    states = _states(goal, measured, PROPOSED)
    band, aim = f"±{numbers.points(measured.tolerance or 0)}", goal.spoken
    change = ("no change", "this change")[edits] if edits < 2 else f"these {edits} changes"
    if not any(states.values()):
        return "No fix could be looked for, since no win rate could be judged."
    if _stops_short(measured):
        return f"The best found is {change}, but then too many games do not finish to call that a fix."
    if not states["outside"] and not states["undecided"]:
        return f"{f'With {change},' if edits else 'No change is needed:'} {aim} within {band}, on fresh deals."
    if states["outside"]:
        missing = numbers.joined([goal.name(row) for row in states["outside"]], 4)
        nearest = "The nearest change leaves" if edits else "No change comes nearer than the present rules, which leave"
        return f"Nothing was found in range with which {aim} within {band}. {nearest} {missing} outside."
    unsure = numbers.joined([goal.name(row) for row in states["undecided"]], 4)
    return f"With {change}, nothing is clearly outside {band}, but these games cannot confirm that for {unsure}."


def _before_and_after(goal: Goal, measured: Measurement) -> list[str]:
    lines, factor = [], goal.factor
    overall = [measured.row(variant, *goal.overall) for variant in (BASE, PROPOSED)]
    if overall[0] and overall[1]:
        lines.append(
            f"The win rate goes from {numbers.spoken(overall[0], Style.RATE)} to "
            f"{numbers.spoken(overall[1], Style.RATE)}."
        )
    gaps = [
        [
            abs(row.estimate - factor.fair_of(measured, row.subject, each))
            for row in measured.rows(measured.keys(each, factor.judged))
        ]
        for each in (BASE, PROPOSED)
    ]
    if factor.fair is not None and len(gaps[0]) > 1 and not measured.nobody_won:
        lines.append(f"The largest gap goes from {max(gaps[0]) * 100:.1f} to {numbers.points(max(gaps[1]))}.")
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
    edits = [edit.text for edit in edits_between(experiment.rules, after.experiment.rules)]
    tables: list[Section | Listing] = [Listing("The proposal", ["Change"], [[each] for each in edits])] if edits else []
    tables.append(
        Section(f"{axis}, on fresh deals", title_of(factor.noun), labels, columns, 1, reference, factor.is_role)
    )
    series = {column.header: column.rows for column in columns}
    chart = Dots("", axis, factor.style, labels, series, reference, measured.tolerance, factor.is_role)
    findings = [_headline(goal, measured, len(edits)), *(_before_and_after(goal, measured) if edits else [])]
    summary = Summary(factor=factor.name or "", fix=Fix(" ".join(findings[:2]), changes, edits))
    if 0 < len(edits) <= _MOST_SPOKEN:
        findings.insert(1, f"The change{'s' if edits[1:] else ''}: {'. '.join(edits)}.")
    if search.passed_over:
        findings.append(
            f"It passed over {numbers.counted(len(search.passed_over), 'candidate')} that left games unfinished."
        )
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
    if table := prices.priced_table(experiment.game, by):
        if target is not None:
            raise InputError(f"--by {table.name} aims at the going rate of the {table.name}, so it takes no --target.")
        return prices.plan(experiment, table, parameters_of(experiment, read_variations(vary)))
    rate = None if target is None else share("--target", target, 0.001, 0.999)
    goal, parameters = _goal(experiment, by, rate), parameters_of(experiment, read_variations(vary))
    base = goal.factor.variant()
    return Plan([base], partial(_play, goal, parameters, base))


QUESTION = Question(
    "rebalance", plan, {"vary": Texts, "by": str, "target": str | float}, chapter=80, about_fairness=True
)
