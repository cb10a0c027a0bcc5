"""How often does the tiebreak decide, and whom does it favour?"""

from __future__ import annotations

from collections.abc import Iterator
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
from analyzer.experiment.factors import SEAT, Factor
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question, Summary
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


def _read(batch: Batch) -> Iterator[Series]:
    top = readers.leaders(batch.by_seat("score")) & batch.results["finished"][:, :, None]
    level = np.count_nonzero(top, axis=2)
    tied = readers.per_deal(level > 1)[None]
    yield Series.ratio([Key(BASE, ALL, "tie_rate")], Form(rate=True), tied, level.shape[1])
    seats = readers.seat_levels(batch)
    even = np.where(level[:, :, None] > 1, top * (WHOLE_WIN // np.maximum(level, 1))[:, :, None], batch.by_seat("win"))
    rates, split = readers.win_rates(seats), seats.mean(SPLIT, WINS, even)
    yield from (rates, split, rates.minus(split, seats.keys(EFFECT)))


def _makes_up(measured: Measurement, fair: float, effects: list[Row]) -> list[str]:
    """Whether the rule helps the seat that would do worst without it, and by enough."""
    worst = min(measured.rows(measured.keys(BASE, SPLIT)), key=lambda row: row.estimate)
    if worst[:3] not in measured.clear_of(fair, measured.keys(BASE, SPLIT)):
        return ["With ties split evenly no seat is clearly behind, so the tiebreak has nothing clear to make up for."]
    effect = next(row for row in effects if row.subject == worst.subject)
    after = measured.row(BASE, worst.subject, "win_rate")
    assert after is not None
    gap = fair - worst.estimate
    opening = f"With ties split evenly, seat {worst.subject} would be {numbers.points(gap)} below a fair share"
    if effect.low is None or effect.low <= 0:
        widens = effect.high is not None and effect.high < 0
        return [f"{opening}; the tiebreak {'widens that gap' if widens else 'does nothing clear to close that gap'}."]
    if after.high is not None and after.high < fair:
        return [f"{opening}; the tiebreak makes up only about {effect.estimate / gap:.0%} of that."]
    return [f"{opening}; with the tiebreak it is no longer clearly behind, at {numbers.spoken(after, Style.RATE)}."]


def _plainly(row: Row) -> str:
    way = "gains the win in" if row.estimate > 0 else "loses the win in"
    return f"By it, seat {row.subject} {way} {phrasing.games_in(abs(row.estimate), 1000)} of 1,000 games."


def _play(factor: Factor, variant: Variant) -> Outcome:
    experiment = factor.experiment
    game = experiment.game
    measured = experiment.measure([variant], lambda batches: _read(batches[0]), max(game.default_games, _FEWEST_GAMES))
    fair = factor.fair_in(measured) or 0.0
    for metric in ("win_rate", SPLIT):
        measured.judge_shares(measured.keys(BASE, metric), experiment.players, mirrored=True)
    measured.judge(measured.keys(BASE, EFFECT), 0.0, mirrored=True, words={"stronger": "helped", "weaker": "hurt"})
    seats = factor.subjects(measured)
    labels = list(map(factor.label, seats))
    effects, rates, split = (measured.column(BASE, seats, metric) for metric in (EFFECT, "win_rate", SPLIT))
    (ties,) = measured.rows(measured.keys(BASE, "tie_rate"))

    def sentence(row: Row) -> str:
        verb = "helps" if row.estimate > 0 else "hurts"
        return f"it {verb} seat {row.subject}: {numbers.spoken(row, Style.POINTS)} of win rate"

    findings = [
        f"The top score is tied in {numbers.spoken(ties, Style.RATE)} of games, and the tiebreak then applies.",
        *phrasing.family(
            phrasing.present(effects), 0.0, measured.tolerance, factor.row_label, sentence, SEAT, "an even split"
        ),
    ]
    if not measured.nobody_won:
        findings += _makes_up(measured, fair, phrasing.present(effects))
    shown = measured.worded(effects)
    columns = [Column("Win rate", Style.RATE, rates), Column("If ties were split", Style.RATE, split)]
    section = Section(
        "", "Seat", labels, [*columns, Column("Tiebreak's effect", Style.POINTS, shown)], focus=2, reference=0.0
    )
    series = {"With the tiebreak": rates, "Ties split evenly": split}
    both = Dots("With and without the rule", "Win rate (dashed: a fair share)", Style.RATE, labels, series, fair)
    change = Dots("What the rule gives or takes", "Change in win rate", Style.POINTS, labels, {"": shown}, 0.0)

    def name(row: Row) -> str:
        return factor.row_label(row) + {EFFECT: " from the tiebreak", SPLIT: " with ties split"}.get(row.metric, "")

    summary = Summary("The tiebreak", phrasing.standing(phrasing.present(effects), _plainly))
    return Outcome("what the tiebreak does", variant, measured, findings, [section], [both, change], name, {}, summary)


def plan(experiment: Experiment) -> Plan:
    if not experiment.game.tiebreak:
        raise InputError(f"{experiment.game.title} has no tiebreak.")
    if experiment.together:
        raise InputError("A tiebreak needs two players or more.")
    factor = Factor(experiment, SEAT)
    variant = factor.variant()
    return Plan([variant], partial(_play, factor, variant))


def _usual(game: Game) -> list[dict[str, str]]:
    return [{}] if game.tiebreak and game.default_players > 1 and not game.cooperative else []


QUESTION = Question("tiebreak", plan, takes_levels=True, chapter=30, about_fairness=True, usual=_usual)
