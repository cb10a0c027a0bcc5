"""The best and worst teams: a cheap pass over all of them, then the extremes again on fresh deals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from analyzer.engine import readers
from analyzer.engine.readers import ALL, TEAM
from analyzer.engine.totals import Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import Factor, overall_win_rate, score_header
from analyzer.experiment.levels import difficulty_of
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Summary
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Row, Section, Style
from analyzer.stats.ranking import likely_rates

RETEST = "retest"
_MOST_PICKED = 10


def _extremes(first: Measurement) -> tuple[list[str], list[str]]:
    keys = first.keys(BASE, "win_rate")
    rates = [first.figures[key].estimate.value for key in keys]
    likely = likely_rates([key.subject.split("+") for key in keys], rates, first.totals.deals)
    order = [key.subject for _, key in sorted(zip(likely, keys, strict=True), reverse=True)]
    count = min(_MOST_PICKED, max(1, len(order) // 5))
    return order[:count], order[count:][-count:]


def _retest(factor: Factor, picked: Sequence[str], games: int) -> Measurement:
    """Each picked team against a team drawn at random, on the same fresh deals."""
    experiment = factor.experiment.afresh(RETEST)
    if not experiment.settings.precision:
        experiment = experiment.changed(games=max(1, games // 2))
    chosen = tuple(team for team, name in factor.team_names.items() if name in picked)
    variants = [
        experiment.variant(RETEST, roles=True, teams=chosen),
        experiment.variant(f"{RETEST}:random", roles=True),
    ]

    def read(batches: Sequence[Batch]) -> Iterator[Series]:
        levels = factor.levels(batches[0])
        yield from readers.outcomes(levels)
        rates = readers.win_rates(levels, "win_rate_effect")
        yield rates.minus(overall_win_rate(batches[1]), rates.keys)

    measured = experiment.measure(variants, read)
    factor.judge(measured, RETEST)
    return measured


def _extreme_sentence(factor: Factor, word: str, rows: Sequence[Row], measured: Measurement) -> str:
    """Speaks of the first pass's pick, since the top of the retest would be a pick again, and flattered by it."""
    row = rows[0]
    effect = measured.row(RETEST, row.subject, "win_rate_effect")
    assert effect is not None
    sentence = (
        f"The first pass's {word} team, {factor.label(row.subject)}, wins {numbers.spoken(row, Style.RATE)} on fresh "
        f"deals: {numbers.spoken(effect, Style.POINTS)} against a random team."
    )
    if len(rows) > 1:
        low, high = (numbers.value(end, Style.RATE) for end in phrasing.extremes(rows))
        sentence += f" Its {word} {len(rows)} win from {low} to {high}."
    return sentence


def _view(factor: Factor, measured: Measurement, variant: str, title: str, mean: float) -> tuple[Section, Dots]:
    subjects = measured.ranked(variant, "win_rate")
    labels, rates = list(map(factor.label, subjects)), measured.column(variant, subjects, "win_rate")
    effects = measured.column(variant, subjects, "win_rate_effect")
    columns = [
        Column("Win rate", Style.RATE, rates),
        Column(score_header(factor.experiment.game), Style.NUMBER, measured.column(variant, subjects, "score")),
    ]
    if any(effects):
        columns.insert(0, Column("Effect", Style.POINTS, effects))
    section = Section(title, "Team", labels, columns, reference=0.0 if any(effects) else None, ranked=True)
    return section, Dots(title, "Win rate (dashed: all teams)", Style.RATE, labels, {"": rates}, mean, ranked=True)


def play(factor: Factor, variant: Variant) -> Outcome:
    experiment = factor.experiment
    first_pass = experiment.changed(precision=None)
    measured = first_pass.measure([variant], lambda batches: factor.read(batches[0]), factor.default_games)
    factor.judge(measured)
    count, deals = len(factor.team_names), measured.totals.deals
    overall = measured.row(BASE, ALL, "overall_win_rate")
    assert overall is not None
    findings = [
        f"The {numbers.counted(count, 'team')} played {numbers.counted(deals, 'game')} each in the first pass, and won "
        f"{numbers.spoken(overall, Style.RATE)} over all."
    ]
    section, chart = _view(factor, measured, BASE, "First pass", overall.estimate)
    tables = [section]
    best, worst = _extremes(measured)
    with suppress(KeyboardInterrupt):
        measured.absorb(_retest(factor, best + worst, measured.totals.games))
        picks = (("best", best), ("worst", worst[::-1]))
        findings[:0] = [
            _extreme_sentence(
                factor, word, [row for row in measured.column(RETEST, names, "win_rate") if row], measured
            )
            for word, names in picks
            if names
        ]
        section, chart = _view(factor, measured, RETEST, "The best and worst, again on fresh deals", overall.estimate)
        # With few games a team, the top of the first pass is mostly luck, and is left to the files.
        tables = [section, *tables] if count <= 4 * _MOST_PICKED or experiment.settings.top else [section]
    if RETEST not in measured.tallies:
        findings.append("The best and worst were not played again, so the first pass's order may be mostly luck.")
    meta = {"by": TEAM, "best": best, "worst": worst[::-1]}
    summary = Summary("Teams", difficulty=difficulty_of(measured), factor=TEAM)
    return Outcome("win rates by team", variant, measured, findings, tables, [chart], factor.row_label, meta, summary)
