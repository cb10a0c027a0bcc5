"""What ends the games, and when."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from analyzer.engine import readers
from analyzer.engine.totals import Form, Key, Sample, Series
from analyzer.engine.variant import Batch
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import Factor
from analyzer.experiment.measurement import Measurement
from analyzer.questions.why.measures import Kind, Measure, own_measures
from analyzer.questions.why.part import LOST, WON, Part
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Row, Section, Style
from sims.core import ABSENT, Game

RATE, OF_LOSSES = "ending_rate", "share_of_losses"
_WHEN = {"length_p25": "A quarter end by", "length_p50": "Half end by", "length_p75": "Three quarters end by"}
_MOST_TOLD = 4


def _named(game: Game) -> list[Measure]:
    metrics = readers.metrics_of(game).items()
    return [each for field, metric in metrics if metric.explains == "ending" for each in own_measures(field, metric)]


def _short_labels(game: Game) -> dict[str, str]:
    """Without an opening that they all share, such as "Games lost for this reason"."""
    parts = {each.name: each.label.rpartition(": ") for each in _named(game)}
    shared = len({opening for opening, _, _ in parts.values()}) == 1
    return {name: label[-1] if shared else "".join(label) for name, label in parts.items()}


def read(factor: Factor, measures: Sequence[Measure], batch: Batch) -> Iterator[Series | Sample]:
    finished, won = batch.results["finished"], batch.results["win"][:, :, 0] > 0
    named = {each.name: (each.values(batch) > 0).any(axis=2) & finished for each in _named(batch.variant.game)}
    ended = ({WON: won, LOST: finished & ~won} if factor.experiment.together else {}) | named
    for name, games in ended.items():
        yield Series.ratio([Key(BASE, name, RATE)], Form(rate=True), readers.per_deal(games)[None], games.shape[1])
        yield Sample(Key(BASE, name, "length"), batch.results["length"][games], int(np.count_nonzero(games)))
        if name in named and LOST in ended:
            losses = readers.per_deal(games & ended[LOST])[None], readers.per_deal(ended[LOST])
            yield Series.ratio([Key(BASE, name, OF_LOSSES)], Form(rate=True), *losses)
    if named and factor.name is None and factor.experiment.together:
        ways = np.stack(list(named.values()))
        levels = readers.Levels.of(batch, list(named), np.where(ways.any(axis=0), ways.argmax(axis=0), -1)[:, :, None])
        for measure in (each for each in measures if each.kind is not Kind.ENDING):
            values = measure.values(batch)
            yield levels.mean(measure.name, Form(rate=measure.style is Style.RATE), values, values != ABSENT)


def commonest(factor: Factor, measured: Measurement) -> dict[str, str]:
    """The labels of the two commonest ways to lose, by name, if there are two."""
    labels = _short_labels(factor.experiment.game)
    rows = phrasing.present(measured.column(BASE, measured.ranked(BASE, OF_LOSSES)[:2], OF_LOSSES))
    ways = {row.subject: phrasing.capitalised(labels[row.subject]) for row in rows if row.estimate > 0}
    return ways if len(ways) > 1 else {}


def _when(game: Game, measured: Measurement, name: str) -> str:
    low, high = (measured.row(BASE, name, metric) for metric in ("length_p25", "length_p75"))
    assert low is not None
    assert high is not None
    span = f"{low.estimate:,.0f}" + (f" to {high.estimate:,.0f}" if high.estimate > low.estimate else "")
    return f"typically after {span} {game.length_unit}"


def _findings(factor: Factor, measured: Measurement, rates: dict[str, Row]) -> Iterator[str]:
    game, together = factor.experiment.game, factor.experiment.together
    clauses = [
        f"{verb} {numbers.spoken(rates[name], Style.RATE)} of games, {_when(game, measured, name)}"
        for name, verb in ((WON, "wins"), (LOST, "loses"))
        if together and name in rates
    ]
    if clauses:
        yield f"The {'team' if game.cooperative else 'player'} {', and '.join(clauses)}."
    metric, labels = OF_LOSSES if together else RATE, _short_labels(game)
    ways = [row for row in measured.rows(measured.keys(BASE, metric)) if row.estimate > 0]
    told = [
        f"“{labels[row.subject]}” {numbers.spoken(row, Style.RATE)}, {_when(game, measured, row.subject)}"
        for row in sorted(ways, key=lambda row: -row.estimate)[:_MOST_TOLD]
    ]
    if told:
        yield f"{'Of the losses' if together else 'How games end'}: {'; '.join(told)}."


def part(factor: Factor, measured: Measurement) -> Part:
    game = factor.experiment.game
    labels = {WON: "Won", LOST: "Lost"} | {each.name: each.label for each in _named(game)}
    rates = {row.subject: row for row in measured.rows(measured.keys(BASE, RATE)) if row.estimate > 0}
    if not rates:
        return Part()
    names, shares = [labels[name] for name in rates], list(rates.values())
    when = {header: measured.column(BASE, rates, metric) for metric, header in _WHEN.items()}
    columns = [Column("Games", Style.RATE, shares), *(Column(header, Style.WHOLE, when[header]) for header in when)]
    unit, findings = phrasing.capitalised(game.length_unit), list(_findings(factor, measured, rates))
    return Part(
        findings,
        [Section(f"How games end, and after how many {game.length_unit}", "Ending", names, columns)],
        [
            Dots("How games end", "Share of games", Style.RATE, names, {"": shares}, bars=True),
            Dots("When they end", unit, Style.WHOLE, names, when),
        ],
        "".join(findings[-1:]),
    )
