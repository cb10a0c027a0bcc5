"""The deals whose result is the most settled before play: screened in rounds, then measured on fresh plays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.readers import WINS
from analyzer.engine.tasks import work_through
from analyzer.engine.totals import Key, Series, Totals
from analyzer.engine.variant import Variant
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import Factor
from analyzer.experiment.forecast import contender_names, seat_name
from analyzer.experiment.measurement import Measurement, row_of
from analyzer.experiment.phrasing import capitalised
from analyzer.inputs.bots import Bot
from analyzer.inputs.catalog import as_typed
from analyzer.questions.luck.shares import USUAL, seated
from analyzer.render import numbers
from analyzer.render.shell import command_line
from analyzer.render.view import Listing, Row, Style
from sims.core import WHOLE_WIN

METRIC = "deal_win_rate"
_MOST_DEALS = 400
_FIRST_PLAYS, _SECOND_PLAYS = 4, 16
_FRESH_PLAYS = range(16, 201)
_SHOWN = 3
_GAMES_A_TASK = 100


@dataclass(frozen=True)
class Lopsided:
    index: int
    seat: int
    who: str
    rate: Row
    usual: Row
    command: str

    @property
    def meta(self) -> dict[str, Any]:
        return {"index": self.index, "seat": self.seat + 1, "command": self.command}


def _wins(experiment: Experiment, variant: Variant, seatings: NDArray[Any], plays: range) -> NDArray[np.int64]:
    """[deal, play, seat]. It raises `KeyboardInterrupt` unless all were played."""
    runner, record = experiment.runner, experiment.record
    games = np.repeat(seatings, len(plays))
    games["play"] = np.tile(plays, len(seatings))
    played: list[NDArray[np.int64]] = []

    def take(results: NDArray[Any]) -> None:
        played.append(results["win"][:, : experiment.players].copy())
        record.games += len(results)
        record.unfinished += int(np.count_nonzero(~results["finished"]))
        runner.progress.advance(len(results))

    runner.progress.expect(len(games))
    size = max(1, _GAMES_A_TASK // max(bot.cost for bot in variant.bots))
    batches = (games[first : first + size] for first in range(0, len(games), size))
    work_through(runner, (partial(runner.executor.play, variant, batch) for batch in batches), take)
    if runner.interrupted:
        raise KeyboardInterrupt
    return np.concatenate(played).reshape(len(seatings), len(plays), -1)


def _most_lopsided(wins: NDArray[np.int64], usual: Sequence[Row], count: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The deals, and the seat that each favours. The first play, which `replay` tells, must go the deal's way."""
    shares = wins[:, :, : len(usual)] / WHOLE_WIN - [row.estimate for row in usual]
    gaps = shares.mean(axis=1)
    gaps = np.where(gaps * shares[:, 0] > 0, np.abs(gaps) if len(usual) == 1 else gaps, -1.0)
    deals = np.argsort(-gaps.max(axis=1), kind="stable")[:count]
    return deals, gaps[deals].argmax(axis=1)


def _command(factor: Factor, variant: Variant, index: int) -> str:
    game, settings = variant.game, factor.experiment.settings
    flags: dict[str, Sequence[Any]] = {
        "--index": [index],
        "--by": [factor.name] if factor.is_role else [],
        "--players": [variant.book.players] if variant.book.players != game.default_players else [],
        "--bot": [bot.label for bot in variant.bots],
        "--with": settings.always,
        "--without": settings.never,
        "--set": settings.changes,
        "--rules": [] if settings.rules is None else [settings.rules],
        "--seed": [settings.seed] if settings.seed else [],
    }
    words = (word for flag, values in flags.items() for value in values for word in (flag, str(value)))
    return command_line(["playtest", "replay", as_typed(game.folder, game), *words])


def _who(experiment: Experiment, variant: Variant, seating: Any, seat: int) -> str:
    return contender_names(variant, seating)[0] if experiment.together else seat_name(variant, seating, seat)


def _differs(row: Row, usual: Row) -> bool:
    """By intervals that do not even overlap, which leaves room for having tried several."""
    return (row.low or 0.0) > (usual.high or 0.0) or (row.high or 0.0) < (usual.low or 0.0)


def find(factor: Factor, bots: Sequence[Bot], measured: Measurement, budget: int) -> list[Lopsided] | None:
    """Those that fresh plays confirm, which are added to `measured`. None if Ctrl-C came first."""
    experiment, variant = factor.experiment, seated(factor, bots)
    usual, step = measured.rows(measured.keys(BASE, USUAL)), variant.schedule.games_per_deal
    count = max(1, min(_MOST_DEALS, budget // (2 * _FIRST_PLAYS)))
    seatings, first_fresh = variant.schedule.seatings(0, count)[::step], _FIRST_PLAYS + _SECOND_PLAYS
    plays = range(first_fresh, first_fresh + max(_FRESH_PLAYS[0], min(_FRESH_PLAYS[-1], budget // 20)))
    try:
        wins = _wins(experiment, variant, seatings, range(_FIRST_PLAYS))
        deals, _ = _most_lopsided(wins, usual, max(_SHOWN, count // 10))
        more = _wins(experiment, variant, seatings[deals], range(_FIRST_PLAYS, first_fresh))
        best, seats = _most_lopsided(np.concatenate([wins[deals], more], axis=1), usual, _SHOWN)
        fresh = _wins(experiment, variant, seatings[deals[best]], plays)
    except KeyboardInterrupt:
        experiment.runner.stop()
        return None
    found = []
    for deal, seat, results in zip(deals[best].tolist(), seats.tolist(), fresh, strict=True):
        key = Key(BASE, f"game {deal * step}", METRIC)
        figure = Totals.of_series(len(plays), [Series.ratio([key], WINS, results[None, :, seat], 1)]).figures()[key]
        if _differs(row := row_of(key, figure), usual[seat]):
            measured.figures[key] = figure
            who, command = _who(experiment, variant, seatings[deal], seat), _command(factor, variant, deal * step)
            found.append(Lopsided(deal * step, seat, who, row, usual[seat], command))
    return sorted(found, key=lambda each: -abs(each.rate.estimate - each.usual.estimate))


def listing(found: Sequence[Lopsided]) -> list[Listing]:
    lines = [
        [
            str(each.index),
            capitalised(each.who),
            numbers.spoken(each.rate, Style.RATE),
            numbers.value(each.usual, Style.RATE),
        ]
        for each in found
    ]
    headers = ["Game", "Who", "Wins on this deal (95% interval)", "Usually"]
    return [Listing("The most lopsided deals found, measured on fresh plays", headers, lines)] if lines else []


def finding(found: Sequence[Lopsided]) -> str:
    if not found:
        return "The deals that looked the most lopsided were not clearly so on fresh plays."
    first = found[0]
    return (
        f"On the deal of game {first.index}, {first.who} wins {numbers.spoken(first.rate, Style.RATE)} of "
        f"{first.rate.games} fresh plays, against {numbers.value(first.usual, Style.RATE)} usually. "
        f"Watch it: {first.command}"
    )
