"""The chance of winning through the game: when a game is decided, how often the lead changes, and a check of it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from analyzer.engine.readers import ALL, MEAN
from analyzer.engine.totals import Form, Key, Series, Totals
from analyzer.engine.variant import Variant
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import Factor
from analyzer.experiment.forecast import Observer
from analyzer.experiment.measurement import Measurement
from analyzer.questions.why.part import LOST, WON, Part
from analyzer.render import numbers
from analyzer.render.view import Column, Curve, Row, Section, Style
from analyzer.stats.suspense import SURE, decided_from, lead_changes, movement, with_end
from analyzer.stats.win_model import Courses, WinModel

DECIDED, CHANGES, OPEN = "decided_at", "lead_changes", "open_at_the_end"
GIVEN, CAME, ERROR = "chance_given", "chance_won", "chance_error"
JITTER = "chance_jitter"
_MOST_JITTER = 1.3
_STEPS = range(0, 100, 5)
"""In percent of a game's turns."""
_BANDS = range(10, 100, 10)
_LATE = 0.9
_FEW_GAMES = 200
_ALLOWED_ERROR = 0.05
_PARTS = 840_000
"""Totals are whole numbers, so a share is counted in these."""
_SHARE = Form(rate=True, scale=_PARTS)


def _whole(values: Any) -> Any:
    return np.rint(values).astype(np.int64)


def _mean(subject: str, metric: str, form: Form, values: Any, counted: Any) -> Series:
    """Each game is a deal. `counted` is how many values were summed for it."""
    tops = _whole(np.asarray(values) * form.scale * (counted > 0))
    return Series.ratio([Key(BASE, subject, metric)], form, tops[None], _whole(counted), np.count_nonzero(counted))


def _calibration(courses: Courses, chances: Any) -> Iterator[Series]:
    game, bands = courses.game, np.floor(chances * 10 + 0.5) * 10
    for band in _BANDS:
        count, given, came = (
            np.bincount(game, ((bands == band) * each).sum(axis=1), len(courses.count))
            for each in (1, chances, courses.shares[game])
        )
        yield _mean(f"{band}%", GIVEN, Form(scale=_PARTS, unit=0.05), given, count)
        yield _mean(f"{band}%", CAME, _SHARE, came, count)
        yield _mean(f"{band}%", ERROR, Form(scale=_PARTS), came - given, count)


def _read(model: WinModel, courses: Courses) -> Totals:
    chances, games, finished = model.chances(courses), len(courses.count), courses.finished
    together, starts = chances.shape[1] == 1, np.cumsum(courses.count) - courses.count
    decided, changes, steps_moved, net_moved = np.zeros((4, games))
    ahead, behind = np.zeros((2, len(_STEPS), games))
    for game, (start, count) in enumerate(zip(starts, courses.count, strict=True)):
        curve = with_end(chances[start : start + count], courses.shares[game])
        played = np.append(courses.turn[start : start + count] / courses.turns[game], 1.0)
        decided[game], changes[game] = played[decided_from(curve)], lead_changes(curve)
        steps_moved[game], net_moved[game] = movement(curve)
        steps = curve[np.maximum(0, np.searchsorted(played, np.divide(_STEPS, 100), "right") - 1), :-1]
        winner = courses.shares[game].argmax()
        ahead[:, game] = steps[:, winner]
        behind[:, game] = steps[:, 0] if together else np.delete(steps, winner, axis=1).max(axis=1)
    won = finished & np.isclose(courses.shares.max(axis=1), 1)
    lost = finished & ~won if together else won
    series = [
        _mean(ALL, DECIDED, _SHARE, decided, finished),
        _mean(ALL, "decided_after", Form(scale=1000), decided * courses.length, finished),
        _mean(ALL, CHANGES, MEAN, changes, finished),
        _mean(ALL, OPEN, Form(rate=True), decided > _LATE, finished),
        Series.ratio([Key(BASE, ALL, JITTER)], MEAN, _whole(steps_moved * 1000)[None], _whole(net_moved * 1000), games),
        *_calibration(courses, chances),
    ]
    for subject, counted, curves in ((WON, won, ahead), (LOST, lost, behind)):
        series += [_mean(subject, DECIDED, _SHARE, decided, counted)] if together else []
        series += [
            _mean(subject, f"chance_at_{at}", _SHARE, each, counted) for at, each in zip(_STEPS, curves, strict=True)
        ]
    return Totals.of_series(games, series)


def _what_changes(factor: Factor) -> str:
    return "the likelier result, win or loss," if factor.experiment.together else "the lead"


def _jitters(measured: Measurement) -> bool:
    row = measured.row(BASE, ALL, JITTER)
    return row is not None and (row.low or 0.0) > _MOST_JITTER


def _decided(factor: Factor, measured: Measurement) -> Iterator[str]:
    found = [measured.row(BASE, ALL, metric) for metric in (DECIDED, "decided_after", OPEN, CHANGES)]
    if not all(found):
        return
    (decided, after, late, changes), experiment = phrasing.present(found), factor.experiment
    yield (
        f"On average a game is decided {numbers.spoken(decided, Style.RATE)} of the way through, after about "
        f"{after.estimate:,.{0 if after.estimate >= 20 else 1}f} {experiment.game.length_unit}: from then on, the "
        f"chance of its final result stays above {SURE:.0%}. "
        f"{numbers.value(late, Style.RATE, 0)} of games are still open in their last tenth."
    )
    won, lost = measured.column(BASE, (WON, LOST), DECIDED)
    if won and lost:
        yield (
            f"A win is clear from {numbers.spoken(won, Style.RATE)} of the way through, "
            f"and a loss from {numbers.spoken(lost, Style.RATE)}."
        )
    line = f"{phrasing.capitalised(_what_changes(factor))} changes {numbers.spoken(changes, Style.NUMBER)} times a game"
    yield (
        f"{line}. That is too many: the fitted chance swings more than a true one could."
        if _jitters(measured)
        else f"{line}."
    )


def _checked(observer: Observer, measured: Measurement, fitted: int, checked: int) -> Iterator[str]:
    line = f"The chance of winning is fitted to {observer.judged_by} on {numbers.counted(fitted, 'game')}"
    line += "; a sharper judge might see games decided sooner."
    if observer.passed_over:
        line += f" The scores told the winner better than {observer.passed_over} did."
    rows = {row.subject: row for row in measured.rows(measured.keys(BASE, CAME))}
    if row := rows.get("70%") or max(rows.values(), key=lambda row: row.games, default=None):
        line += (
            f" On {numbers.counted(checked, 'fresh game')}, positions that were given about {row.subject} "
            f"were won {numbers.spoken(row, Style.RATE)} of the time."
        )
    yield line

    def least(row: Row) -> float:
        return max(row.low or 0.0, -(row.high or 0.0))

    worst = max(measured.rows(measured.keys(BASE, ERROR)), key=least, default=None)
    if worst is not None and least(worst) > _ALLOWED_ERROR:
        yield (
            f"Caution: the chances are off. Positions given about {worst.subject} were won "
            f"{numbers.spoken(rows[worst.subject], Style.RATE)} of the time, so the figures on when a game is decided "
            "are rough."
        )
    elif fitted < _FEW_GAMES:
        yield "Caution: that is too few games for a good fit, so the figures on when a game is decided are rough."


def _views(factor: Factor, measured: Measurement) -> Part:
    names = ("Won games", "Lost games") if factor.experiment.together else ("The winner", "The best of the losers")
    curves = {
        name: [measured.row(BASE, subject, f"chance_at_{at}") for at in _STEPS]
        for name, subject in zip(names, (WON, LOST), strict=True)
    }
    part, steps, across = Part(), list(map(str, _STEPS)), "Percent of the game played"
    if curves := {name: rows for name, rows in curves.items() if any(rows)}:
        title = "The chance of winning through the game"
        part.charts.append(Curve(title, "Mean chance of winning", Style.RATE, across, steps, curves))
    if bands := [f"{band}%" for band in _BANDS[::2] if measured.row(BASE, f"{band}%", CAME)]:
        column = Column("Won", Style.RATE, measured.column(BASE, bands, CAME))
        labels = [f"{int(band[:-1]) - 5}-{int(band[:-1]) + 5}%" for band in bands]
        part.tables.append(Section("The chance of winning, checked on fresh games", "Given", labels, [column]))
    return part


def part(factor: Factor, variant: Variant, measured: Measurement) -> tuple[Part, dict[str, Any]]:
    """Plays games of its own, but never more than the main measurement did, and adds their figures to `measured`."""
    runner, played = factor.experiment.runner, measured.totals.games
    skipped = "The chance of winning was skipped"
    try:
        if runner.interrupted:
            raise KeyboardInterrupt
        observer = Observer.of(factor.experiment, variant)
        games = min(played, observer.usual_games)
        if (fitted := observer.fit(games)) is None:
            return Part([f"{skipped}: these games have no decisions."]), {}
        observer, model = fitted
        totals = sum(observer.observe("check", games, partial(_read, model)), Totals())
        if not totals.deals:
            raise KeyboardInterrupt
    except KeyboardInterrupt:
        runner.stop()
        return Part([f"{skipped}: play stopped before it was fitted and checked."]), {}
    measured.figures |= totals.figures()
    found = _views(factor, measured)
    found.findings += [*_decided(factor, measured), *_checked(observer, measured, games, totals.deals)]
    decided, changes = (measured.row(BASE, ALL, metric) for metric in (DECIDED, CHANGES))
    if decided and changes:
        found.headline = (
            f"On average a game is decided {decided.estimate:.0%} of the way through, and "
            f"{_what_changes(factor)} changes {'at most ' * _jitters(measured)}{changes.estimate:.1f} times."
        )
    return found, {"chance": {"from": observer.judged_by, "fitted_on": games, "checked_on": totals.deals}}
