"""`rebalance --by TABLE`: changes rows until each is worth what it costs, at the going rate of the table."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from analyzer.engine.totals import Figure, Key
from analyzer.errors import InputError
from analyzer.experiment import phrasing
from analyzer.experiment.commands import set_flags
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.edits import edits_between
from analyzer.experiment.factors import factors_of, title_of
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Fix, Outcome, Plan, Summary
from analyzer.experiment.worth import (
    CHANGE,
    OVER_COST,
    Trial,
    cost_metric,
    cost_tolerance,
    games_for,
    labels_of,
    told_band,
    trials_of,
)
from analyzer.questions.rebalance.parameters import Parameter
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Listing, Section, Style
from analyzer.stats.intervals import Estimate
from analyzer.stats.prices import price_line
from sims.core import Game, Table
from sims.core.cells import fold

PROPOSED = "proposed"
_FEWEST_FIXED = 4
_MOST_CANDIDATES = 48
_PASSES = 3
_ROOM = 0.5
"""The share of the tolerance that a candidate must come inside to end the search for its row."""

Values = Mapping[str, str]
"""For each key that is changed, its value."""


def priced_table(game: Game, by: str | None) -> Table[Any] | None:
    """The table that `--by` names, unless it names a factor."""
    if by is None or fold(by) in map(fold, factors_of(game)):
        return None
    table = next((each for each in game.tables if fold(each.name) == fold(by)), None)
    if table is not None and game.role is not None and table.name == game.role.table and table.cost is None:
        return None
    if table is not None and (table.worth is None or table.cost is None):
        raise InputError(f"The {table.name} cannot be priced: the game's Table needs a `worth` and a `cost`.")
    return table


@dataclass(frozen=True)
class _Pricing:
    experiment: Experiment
    table: Table[Any]
    parameters: Mapping[str, Sequence[Parameter]]
    """By the id of their row."""
    games: int
    metric: str = CHANGE
    """What worth is measured in. Like `tolerance`, it is settled by the first weighing, as in `impact`."""
    tolerance: float = 0.0

    def under(self, values: Values, deals: str = "") -> Experiment:
        """Named `deals` serve only the search."""
        experiment = self.experiment.varied(f"{key}={value}" for key, value in values.items())
        return experiment.unsaved().afresh(f"pricing {deals}").changed(precision=None) if deals else experiment

    def weigh_all(self, experiment: Experiment) -> Measurement:
        first, *others = (trial.weigh(self.games) for trial in trials_of(experiment, self.table))
        for other in others:
            first.absorb(other)
        if experiment.runner.interrupted:
            raise KeyboardInterrupt
        return first

    def gaps(self, experiment: Experiment, measured: Measurement) -> dict[str, Estimate]:
        """Each row's worth above the going rate. The rows that stay as they are set that rate, if they are enough."""
        assert self.table.cost is not None
        worths = {key.subject: measured.figures[key].estimate for key in measured.keys(BASE, self.metric)}
        cards = {card.id: card for card in experiment.rules.book.rows(self.table)}
        costs, fixed = [self.table.cost(cards[row]) for row in worths], [row not in self.parameters for row in worths]
        enough = sum(fixed) >= _FEWEST_FIXED and len(set(itertools.compress(costs, fixed))) > 1
        line = price_line(costs, list(worths.values()), fixed if enough else None)
        if line is None:
            raise InputError(f"A going rate needs more games, or at least four {self.table.name} at different costs.")
        return dict(zip(worths, line.gaps, strict=True))

    def candidates(self, row: str) -> list[Values]:
        """The smallest changes first."""
        parameters = self.parameters[row]
        choices = [
            list(zip(parameters, choice, strict=True))
            for choice in itertools.product(*(range(len(each.values)) for each in parameters))
        ]
        choices.sort(key=lambda choice: sum(each.steps[at].sum() for each, at in choice))
        return [{each.key: each.values[at] for each, at in choice if at != each.present} for choice in choices]

    def _best_for(self, row: str, values: Values, measured: Measurement, deals: str) -> Values:
        """A price may also change who else buys the row, and so its worth: each candidate is weighed afresh."""
        others = {key: value for key, value in values.items() if all(key != each.key for each in self.parameters[row])}
        best, least = values, math.inf
        for candidate in self.candidates(row):
            experiment = self.under(others | dict(candidate), deals)
            try:
                trial = Trial(experiment, self.table, row)
                trial.variants()
            except InputError:
                continue
            figures = measured.figures | trial.weigh(self.games).figures
            gap = self.gaps(experiment, replace(measured, figures=figures))[row]
            if abs(gap.value) < _ROOM * self.tolerance:
                return others | dict(candidate)
            if abs(gap.value) < least - gap.margin / 2:  # A larger change must be better by more than luck.
                best, least = others | dict(candidate), abs(gap.value)
            elif abs(gap.value) > least + 2 * gap.margin and least < self.tolerance:
                break
        return best

    def search(self, first: Measurement) -> Values:
        """One strong row hides what the others are worth, so all are weighed again after each pass."""
        values: Values = {}
        for deals in map(str, range(_PASSES)):
            experiment, before = self.under(values, deals), values
            measured = self.weigh_all(experiment) if values else first
            gaps = self.gaps(experiment, measured)
            for row in sorted(self.parameters, key=lambda row: -abs(gaps[row].value)):
                changed = any(each.key in values for each in self.parameters[row])
                if abs(gaps[row].value) > self.tolerance * (_ROOM if changed else 1):
                    values = self._best_for(row, values, measured, deals)
            if values == before:
                break
        return values

    def confirmed(self, values: Values) -> Measurement:
        """The present and the proposed rules, on deals that the search has not met."""
        experiments = {BASE: self.experiment, PROPOSED: replace(self.under(values), prefix=f"{PROPOSED}/")}
        base = self.weigh_all(self.experiment)
        both = replace(base, figures={}, tolerance=self.tolerance)
        for variant, measured in ((BASE, base), (PROPOSED, self.weigh_all(experiments[PROPOSED]) if values else base)):
            for row, gap in self.gaps(experiments[variant], measured).items():
                worth = both.figures[Key(variant, row, self.metric)] = measured.figures[Key(BASE, row, self.metric)]
                both.figures[Key(variant, row, OVER_COST)] = Figure(gap, worth.games)
            both.judge([Key(variant, row, OVER_COST) for row in self.parameters], 0.0)
        return both


def _headline(verdicts: Mapping[str, str | None], changed: bool, band: str) -> str:
    """`verdicts` are by the rows' labels."""
    outside, unsure = ([row for row in verdicts if verdicts[row] == word] for word in ("outside", "undecided"))
    if None in verdicts.values():
        return "No price could be looked for, since no game was won."
    if outside:
        return f"Nothing was found in range that brings {numbers.joined(outside, 4)} within {band} of the going rate."
    start = "With this change," if changed else "With no change,"
    if unsure:
        return (
            f"{start} nothing that may change is clearly outside {band} of the going rate, "
            f"but these games cannot confirm {numbers.joined(unsure, 4)}."
        )
    verb = "are" if len(verdicts) > 1 else "is"
    return f"{start} {numbers.joined(list(verdicts), 4)} {verb} within {band} of the going rate, on fresh deals."


def _play(pricing: _Pricing) -> Outcome:
    experiment, table = pricing.experiment, pricing.table
    weighed = pricing.weigh_all(pricing.under({}, "0"))
    metric = cost_metric(experiment.game, weighed)
    pricing = replace(pricing, metric=metric, tolerance=cost_tolerance(weighed, metric))
    style, unit = (Style.POINTS, "") if metric == CHANGE else (Style.SIGNED, f" in {experiment.game.score_unit}")
    band = told_band(pricing.tolerance, style, experiment.game)
    values = pricing.search(weighed)
    experiment.record.deals = 0
    measured = pricing.confirmed(values)
    label = labels_of(experiment.rules.book, table)
    subjects = measured.ranked(BASE, OVER_COST)
    now, then = (measured.column(variant, subjects, OVER_COST) for variant in (BASE, PROPOSED))
    verdicts = {label[row]: measured.verdicts.get(Key(PROPOSED, row, OVER_COST)) for row in pricing.parameters}
    changes = [f"{key}={value}" for key, value in values.items()]
    edits = [edit.text for edit in edits_between(experiment.rules, pricing.under(values).rules)]
    findings = [_headline(verdicts, bool(values), f"±{band}")]
    for before, after in zip(phrasing.present(now), phrasing.present(then), strict=True):
        if any(each.key in values for each in pricing.parameters.get(before.subject, ())):
            ends = (numbers.spoken(row, style) for row in (before, after))
            findings.append(f"Against the going rate{unit}, {label[before.subject]} goes from {' to '.join(ends)}.")
    summary = Summary(factor=table.name, fix=Fix(" ".join(findings[:2]), changes, edits))
    findings.append(
        f"The going rate is the line of worth against cost through the {table.name}, as impact weighs them."
    )
    findings += [f"Apply it with: {set_flags(changes)}"] if changes else []
    axis, labels = f"Worth above the going rate{unit}", [label[subject] for subject in subjects]
    columns = [Column("Now", style, now), Column("Proposed", style, then)]
    tables: list[Section | Listing] = [Listing("The proposal", ["Change"], [[each] for each in edits])] if edits else []
    tables.append(Section(f"{axis}, on fresh deals", title_of(table.name), labels, columns, 1, 0.0, True))
    chart = Dots("", axis, style, labels, {"Now": now, "Proposed": then}, 0.0, measured.tolerance, True)
    numeric = {each.key for parameters in pricing.parameters.values() for each in parameters if each.numeric}
    meta = {
        "proposal": {key: int(value) if key in numeric else value for key, value in values.items()},
        "cost_weighed_by": metric,
        "confirmed": set(verdicts.values()) == {"within"},
    }
    first = trials_of(experiment, table)[0].variants()[0]
    return Outcome(
        f"fair prices for the {table.name}", first, measured, findings, tables, [chart],
        lambda row: f"{label[row.subject]} ({row.variant})", meta, summary, win_rates=(),
    )  # fmt: skip


def plan(experiment: Experiment, table: Table[Any], parameters: Sequence[Parameter]) -> Plan:
    trials, by_row = trials_of(experiment, table), dict[str, list[Parameter]]()
    for parameter in parameters:
        name, _, cell = parameter.key.partition(".")
        if name != table.name or not cell:
            raise InputError(f"With --by {table.name}, --vary takes cells of the {table.name}, not {parameter.key}.")
        if (row := cell.rpartition(".")[0]) in (trial.row_id for trial in trials):
            by_row.setdefault(row, []).append(parameter)
    if not by_row:
        raise InputError(f"None of the {table.name} that --vary names is in play, so none can be weighed.")
    for row, each in by_row.items():
        if (count := math.prod(len(parameter.values) for parameter in each)) > _MOST_CANDIDATES:
            raise InputError(f"--vary leaves {count:,} ways to change {row}. Narrow it to at most {_MOST_CANDIDATES}.")
    variants = (variant for trial in trials for variant in trial.variants())
    return Plan(variants, partial(_play, _Pricing(experiment, table, by_row, games_for(trials))))
