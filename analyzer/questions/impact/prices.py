"""Worth against cost: the bargains and the traps."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from analyzer.engine.totals import Figure, Key
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import title_of
from analyzer.experiment.measurement import Measurement, Reference, row_of
from analyzer.experiment.question import Concern
from analyzer.experiment.worth import (
    CHANGE,
    OVER_COST,
    cost_metric,
    cost_tolerance,
    has_name,
    is_capped,
    labels_of,
    told_band,
    told_change,
    told_name,
    told_size,
)
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Column, Row, Scatter, Section, Style
from analyzer.stats.prices import PriceLine, price_line
from analyzer.stats.verdicts import verdicts
from sims.core import Table

_MOST_TOLD = 3
_MOST_ALL_NAMED = 12


class Priced(NamedTuple):
    findings: list[str]
    section: Section
    chart: Scatter
    meta: dict[str, Any]
    concerns: list[Concern]


def _judge(measured: Measurement, metric: str, line: PriceLine) -> float:
    """Adds each row's gap from the line. Returns the tolerance."""
    worths = {key._replace(metric=OVER_COST): measured.figures[key] for key in measured.keys(BASE, metric)}
    tolerance = cost_tolerance(measured, metric)
    found = verdicts(line.gaps, 0.0, tolerance, measured.alpha)
    for (key, worth), gap, verdict in zip(worths.items(), line.gaps, found, strict=True):
        measured.figures[key], measured.verdicts[key] = Figure(gap, worth.games), verdict
        words = {"outside": "bargain" if gap.value > 0 else "trap"}
        measured.references[key] = Reference(0.0, tolerance, words)
    return tolerance


def against_cost(experiment: Experiment, table: Table[Any], measured: Measurement) -> Priced | None:
    """None if the table has no costs to draw a line through. Where a row all but ensures a win, worth is in score."""
    game, book = experiment.game, experiment.rules.book
    capped, metric = is_capped(measured), cost_metric(game, measured)
    by_score, style = metric != CHANGE, Style.POINTS if metric == CHANGE else Style.SIGNED
    if table.cost is None or measured.nobody_won:
        return None
    cards, keys = {card.id: card for card in book.rows(table)}, measured.keys(BASE, metric)
    costs = {key.subject: float(table.cost(cards[key.subject])) for key in keys}
    line = price_line(list(costs.values()), [measured.figures[key].estimate for key in keys])
    if line is None:
        return None
    tolerance, subjects, unit = _judge(measured, metric, line), measured.ranked(BASE, OVER_COST), table.cost_unit
    gaps, worths = (phrasing.present(measured.column(BASE, subjects, each)) for each in (OVER_COST, metric))
    bargains = [gap for gap in gaps if gap.verdict in CLEAR and gap.estimate > 0]
    traps = [gap for gap in gaps[::-1] if gap.verdict in CLEAR and gap.estimate < 0]

    def price(gap: Row) -> str:
        return table.price(book, cards[gap.subject]) if table.price else f"{costs[gap.subject]:g} {unit}".strip()

    band, names = told_band(tolerance, style, game), labels_of(book, table)
    trend = "rises" if line.slope.low > 0 else "falls" if line.slope.high < 0 else "does not clearly rise"
    slope = told_change(row_of(keys[0], Figure(line.slope, 0)), style, game)
    findings = [f"Worth {trend} with cost: the going rate is {slope} for each unit of cost."]
    if capped:
        why = "worth is set against cost in score" if by_score else "the best may be worth more than they seem"
        findings.append(f"Some of the {table.name} all but ensure a win, so {why}.")
    for word, side, found in (("Bargains", "above", bargains), ("Traps", "below", traps)):
        told = "; ".join(
            f"{told_name(experiment, table, gap.subject)} for {price(gap)}, by {told_size(gap, style, game)}"
            for gap in found[:_MOST_TOLD]
        )
        rest = numbers.joined([names[gap.subject] for gap in found[_MOST_TOLD:]])
        also = f" Also {rest}." if rest else ""
        findings += [f"{word}, clearly over {band} {side} the going rate: {told}.{also}"] if found else []
    assert table.worth is not None
    columns = numbers.joined([column.replace("_", " ") for column in table.worth.blank])
    caveat = f"Each is granted free at the start, and a blank loses only its {columns}. A cost may pay for more."
    calm = f"None is clearly more than {band} from the going rate, so there is no clear bargain or trap."
    findings.append(caveat if bargains or traps else calm)
    labels, shown = [names[subject] for subject in subjects], phrasing.present(measured.worded(gaps))
    section = Section(
        "Worth against cost",
        title_of(table.name),
        [f"{label} (cost {costs[subject]:g})" for label, subject in zip(labels, subjects, strict=True)],
        [Column("Over the rate", style, shown), Column("Score change" if by_score else "Worth", style, worths)],
        reference=0.0,
        ranked=True,
    )
    named = gaps if len(gaps) <= _MOST_ALL_NAMED else bargains[:_MOST_TOLD] + traps[:_MOST_TOLD]
    chart = Scatter(
        "Worth against cost (dashed: the going rate)",
        f"Worth in {game.score_unit}" if by_score else "Worth",
        style,
        f"Cost in {unit}" if unit else "Cost",
        labels,
        [costs[subject] for subject in subjects],
        [worth._replace(verdict=gap.verdict) for worth, gap in zip(worths, shown, strict=True)],
        (line.intercept, line.slope.value),
        [names[gap.subject] for gap in named],
    )
    meta = {"bargains": [gap.subject for gap in bargains], "traps": [gap.subject for gap in traps]}
    concerns = []
    for gap in sorted(bargains + traps, key=lambda gap: -abs(gap.estimate))[:1]:
        cheap, (worth, wins) = (
            gap.estimate > 0,
            measured.rows(Key(BASE, gap.subject, each) for each in (metric, CHANGE)),
        )
        name = phrasing.capitalised(told_name(experiment, table, gap.subject, with_id=False))
        amiss = told_size(gap, style, game) + ("" if by_score else " of win rate")
        text = (
            f"{name} costs {price(gap)}, and is worth {amiss} {'more' if cheap else 'less'} than other {table.name} "
            "at that price, if held from the start."
        )
        size = abs(gap.estimate) / max(abs(gap.estimate), abs(worth.estimate)) * abs(wins.estimate)
        short = phrasing.capitalised(names[gap.subject])
        picture = replace(chart, across=f"{chart.across} (dashed: the going rate)", named=[names[gap.subject]])
        if not has_name(cards[gap.subject]):
            short = f"One of the {table.name}"
            marks = ["this one" if each == gap.subject else "another" for each in subjects]
            picture = replace(picture, labels=marks, named=["this one"])
        heading = f"{short} is {'a bargain' if cheap else 'a trap'}"
        advice = f"Try a {'higher' if cheap else 'lower'} cost for it, or a {'weaker' if cheap else 'stronger'} effect."
        concerns.append(Concern(heading, text, size if by_score else abs(gap.estimate), gap, picture, advice))
    return Priced(findings, section, chart, {"costs": costs, "cost_weighed_by": metric} | meta, concerns)
