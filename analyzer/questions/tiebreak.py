"""How often does the tiebreak decide, and whom does it favour?"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Unpack

import numpy as np

from analyzer.answer import Answer
from analyzer.engine import readers
from analyzer.engine.readers import ALL, WINS
from analyzer.engine.totals import Form, Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError
from analyzer.experiment import phrasing
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import Factor, factors_of, title_of
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Concern, Outcome, Plan, Question, Summary
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Row, Section, Style
from sims.core import WHOLE_WIN, Game

EFFECT, SPLIT = "tiebreak_effect", "win_rate_if_split"
_FEWEST_GAMES = 50_000


def tiebreak(game: GameName, **options: Unpack[Options]) -> Answer:
    """The share of games whose top score is tied, and each seat's win rate with the rule and with ties split evenly."""
    return ask(QUESTION, game, options)


def _read(factor: Factor, batch: Batch) -> Iterator[Series]:
    wins = batch.by_seat("win")
    top = readers.leaders(readers.merits(batch)) & wins.any(axis=2, keepdims=True)
    level = np.count_nonzero(top & batch.first_of_side, axis=2)
    tied = readers.per_deal(level > 1)[None]
    yield Series.ratio([Key(BASE, ALL, "tie_rate")], Form(rate=True), tied, level.shape[1])
    levels = factor.levels(batch)
    even = np.where(level[:, :, None] > 1, top * (WHOLE_WIN / np.maximum(level, 1))[:, :, None], wins)
    rates, split = readers.win_rates(levels), levels.mean(SPLIT, WINS, even.astype(wins.dtype))
    yield from (rates, split, rates.minus(split, levels.keys(EFFECT)))


def _name(factor: Factor, row: Row) -> str:
    return factor.row_label(row) if factor.is_side else f"seat {row.subject}"


def _makes_up(factor: Factor, measured: Measurement, effects: list[Row]) -> list[str]:
    """Whether the rule helps the seat or side that would do worst without it, and by enough."""
    keys = measured.keys(BASE, SPLIT)
    worst = min(measured.rows(keys), key=lambda row: row.estimate - factor.fair_of(measured, row.subject))
    fair = factor.fair_of(measured, worst.subject)
    if worst[:3] not in measured.clear_of(lambda key: factor.fair_of(measured, key.subject), keys):
        return [
            f"With ties split evenly no {factor.noun} is clearly behind, "
            "so the tiebreak has nothing clear to make up for."
        ]
    effect = next(row for row in effects if row.subject == worst.subject)
    after = measured.row(BASE, worst.subject, "win_rate")
    assert after is not None
    gap = fair - worst.estimate
    opening = f"With ties split evenly, {_name(factor, worst)} would be {numbers.points(gap)} below a fair share"
    if effect.low is None or effect.low <= 0:
        widens = effect.high is not None and effect.high < 0
        return [f"{opening}; the tiebreak {'widens that gap' if widens else 'does nothing clear to close that gap'}."]
    if after.high is not None and after.high < fair:
        return [f"{opening}; the tiebreak makes up only about {effect.estimate / gap:.0%} of that."]
    return [f"{opening}; with the tiebreak it is no longer clearly behind, at {numbers.spoken(after, Style.RATE)}."]


def _plainly(factor: Factor, row: Row) -> str:
    if row.low is None or row.high is None or row.low <= 0 <= row.high:
        return f"It makes no clear difference to {factor.plain_name(row.subject)}."
    way, games = "gains" if row.estimate > 0 else "costs", phrasing.games_in(abs(row.estimate), 1000)
    return f"The tiebreak {way} {factor.plain_name(row.subject)} the win in {games} of 1,000 games."


def _summary(factor: Factor, effects: list[Row], chart: Dots) -> Summary:
    standing = phrasing.standing(effects, partial(_plainly, factor))
    if standing is not None:
        scope = f"This is only what the tiebreak itself moves, not how often each {factor.noun} wins."
        standing = replace(standing, sentence=f"{scope} {standing.sentence}")
    outside = sorted((row for row in effects if row.verdict == "outside"), key=lambda row: row.estimate)
    concerns = [
        Concern(
            f"The tiebreak {'favours' if row.estimate > 0 else 'hurts'} {factor.plain_name(row.subject)}",
            f"{_plainly(factor, row)} Against an even split, that is {numbers.spoken(row, Style.POINTS)}.",
            abs(row.estimate),
            row,
            chart,
        )
        for row in outside[-1:]
    ]
    return Summary("The tiebreak", standing, concerns=concerns, factor="tiebreak")


def _play(factor: Factor, variant: Variant) -> Outcome:
    experiment = factor.experiment
    game = experiment.game
    measured = experiment.measure(
        [variant], lambda batches: _read(factor, batches[0]), max(game.default_games, _FEWEST_GAMES)
    )
    fair = factor.fair_in(measured)
    for metric in ("win_rate", SPLIT):
        measured.judge_shares(
            measured.keys(BASE, metric),
            experiment.players,
            mirrored=True,
            fair=lambda key: factor.share_of(measured, key.subject),
        )
    measured.judge(measured.keys(BASE, EFFECT), 0.0, mirrored=True, words={"stronger": "helped", "weaker": "hurt"})
    seats = factor.subjects(measured)
    labels = list(map(factor.label, seats))
    effects, rates, split = (measured.column(BASE, seats, metric) for metric in (EFFECT, "win_rate", SPLIT))
    (ties,) = measured.rows(measured.keys(BASE, "tie_rate"))

    def sentence(row: Row) -> str:
        verb = "helps" if row.estimate > 0 else "hurts"
        return f"it {verb} {_name(factor, row)}: {numbers.spoken(row, Style.POINTS)} of win rate"

    findings = [
        f"The {'lowest' if game.lowest_wins else 'top'} score is tied in {numbers.spoken(ties, Style.RATE)} of games, "
        "and the tiebreak then applies.",
        *phrasing.family(
            phrasing.present(effects), 0.0, measured.tolerance, factor.row_label, sentence, factor.noun, "an even split"
        ),
    ]
    if not measured.nobody_won:
        findings += _makes_up(factor, measured, phrasing.present(effects))
    shown = measured.worded(effects)
    columns = [Column("Win rate", Style.RATE, rates), Column("If ties were split", Style.RATE, split)]
    section = Section(
        "",
        title_of(factor.noun),
        labels,
        [*columns, Column("Tiebreak's effect", Style.POINTS, shown)],
        focus=2,
        reference=0.0,
    )
    series = {"With the tiebreak": rates, "Ties split evenly": split}
    axis = "Win rate" if fair is None else "Win rate (dashed: a fair share)"
    both = Dots("With and without the rule", axis, Style.RATE, labels, series, fair)
    change = Dots("What the rule gives or takes", "Change in win rate", Style.POINTS, labels, {"": shown}, 0.0)

    def name(row: Row) -> str:
        return factor.row_label(row) + {EFFECT: " from the tiebreak", SPLIT: " with ties split"}.get(row.metric, "")

    summary = _summary(factor, phrasing.present(effects), change)
    return Outcome("what the tiebreak does", variant, measured, findings, [section], [both, change], name, {}, summary)


def plan(experiment: Experiment) -> Plan:
    if not experiment.game.tiebreak:
        raise InputError(f"{experiment.game.title} has no tiebreak.")
    if experiment.together:
        raise InputError("A tiebreak needs two players or more.")
    factor = Factor(experiment, factors_of(experiment.game)[0])
    variant = factor.variant()
    return Plan([variant], partial(_play, factor, variant))


def _usual(game: Game) -> list[dict[str, str]]:
    return [{}] if game.tiebreak and game.default_players > 1 and not game.cooperative else []


QUESTION = Question("tiebreak", plan, takes_levels=True, chapter=30, about_fairness=True, usual=_usual)
