"""Checks the simulation against the figures that are published about a game."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from analyzer.engine import readers
from analyzer.engine.readers import ALL, TEAM, Levels
from analyzer.engine.totals import Figure, Key, Sample, Series, Totals
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError
from analyzer.experiment.context import Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.metrics import described_metrics
from analyzer.experiment.question import Outcome, Plan, Summary
from analyzer.inputs.facts import Fact, facts_of
from analyzer.questions.calibrate.comparison import AGREES, HIGHER, LOWER, SIMULATED, TOO_FEW, VERDICTS, agreement
from analyzer.render import numbers
from analyzer.render.view import Dots, Listing, Row, Style
from analyzer.stats.intervals import ALPHA, Estimate
from analyzer.stats.verdicts import holm
from sims.core import Game

_TITLE = "known facts"
_SUMMARY_HEADING = "Against known facts"
_SKIPPED = "skipped"
_STATUS = {AGREES: "met", HIGHER: "not met", LOWER: "not met", TOO_FEW: "too close to call", _SKIPPED: _SKIPPED}
_GIVE_PLAYS = "To check against your own table, add --plays with a score sheet, or a BoardGameGeek or BG Stats export."
_NO_EVIDENCE = "Matching a figure that the stand-ins were fitted to is no evidence that the simulation is faithful."


@dataclass(frozen=True)
class _Check:
    fact: Fact
    players: int
    label: str
    style: Style
    row: Row | None
    word: str

    @property
    def known(self) -> str:
        low, high = (
            end if end is None else numbers.percent(end) if self.style is Style.RATE else f"{end:,g}"
            for end in (self.fact.low, self.fact.high)
        )
        if low is None or high is None:
            return f"at least {low}" if high is None else f"at most {high}"
        return low if low == high else f"{low} to {high}"

    @property
    def setting(self) -> str:
        return ", ".join([numbers.counted(self.players, "player"), *self.fact.set])

    @property
    def simulated(self) -> str:
        return "" if self.row is None else numbers.spoken(self.row, self.style)

    @property
    def sentence(self) -> str:
        about = self.fact.about.rstrip(".") + (" (an anecdote)" if self.fact.anecdote else "")
        side = f", which is {self.word}" if self.word in VERDICTS else ""
        found = f"gives {self.simulated}{side}" if self.row else "gives no such figure under these rules"
        return f"{_STATUS[self.word].capitalize()}: {about}. With {self.setting}, the simulation {found}."

    def meta(self) -> dict[str, Any]:
        row = None if self.row is None else dict(zip(Row._fields[:3], self.row, strict=False))
        fact = self.fact.model_dump(mode="json")
        return fact | {"players": self.players, "status": _STATUS[self.word], "result": row}


def _read(batches: Sequence[Batch]) -> Iterator[Series | Sample]:
    (batch,) = batches
    game = batch.variant.game
    yield from readers.game_metrics(batch)
    if game.scored:
        everyone = Levels.of(batch, [ALL], np.zeros(batch.players, np.int64))
        yield readers.scores(everyone)
    if game.cooperative or batch.players == 1:
        yield readers.win_rates(readers.seat_levels(batch))
        if game.scored:
            yield readers.scores(everyone, "winning_score")
    else:
        yield from readers.unfolding(batch)


def _labels(game: Game) -> dict[str, tuple[str, Style]]:
    return {each.metric: (each.label, each.style) for each in described_metrics(game)} | {
        "score": ("Mean score", Style.NUMBER),
        "winning_score": ("Winning score", Style.NUMBER),
        "win_rate": ("Win rate", Style.RATE),
    }


def _ends(fact: Fact) -> tuple[float, float]:
    return -math.inf if fact.low is None else fact.low, math.inf if fact.high is None else fact.high


def _words(facts: Sequence[Fact], estimates: Sequence[Estimate | None], alpha: float) -> Iterator[str]:
    """Met if the whole interval is in the fact's range; not met if it is clearly outside, after Holm's correction."""
    p_values = []
    for fact, estimate in zip(facts, estimates, strict=True):
        low, high = _ends(fact)
        inside = estimate is None or low <= estimate.value <= high
        p_values.append(1.0 if inside or estimate is None else estimate.p_value(min(max(estimate.value, low), high)))
    for fact, estimate, outside in zip(facts, estimates, holm(p_values, alpha), strict=True):
        low, high = _ends(fact)
        if estimate is None:
            yield _SKIPPED
        elif outside:
            yield HIGHER if estimate.value > high else LOWER
        else:
            yield AGREES if low <= estimate.low and estimate.high <= high else TOO_FEW


def _chart(check: _Check, row: Row) -> Dots:
    """A fact with one end is a dashed line, and one with two a band."""
    ends = [end for end in (check.fact.low, check.fact.high) if end is not None]
    middle = sum(ends) / len(ends)
    title = f"Known: {check.known}{' (an anecdote)' if check.fact.anecdote else ''}, {check.setting}"
    shown = {"": [row._replace(verdict=None)]}
    return Dots(title, check.label, check.style, ["Simulated"], shown, middle, ends[-1] - middle)


def _outcome(variant: Variant, measured: Measurement, checks: Sequence[_Check]) -> Outcome:
    counts = {status: sum(_STATUS[each.word] == status for each in checks) for status in _STATUS.values()}
    tally = numbers.joined(
        [f"{count} {'is' if count == 1 else 'are'} {word}" for word, count in counts.items() if count]
    )
    failed = [each for each in checks if each.word in VERDICTS]
    findings = [f"Of {numbers.counted(len(checks), 'known fact')}, {tally}."]
    findings += [each.sentence for each in sorted(checks, key=lambda each: each not in failed)]
    findings += [f"Source: {source.rstrip('.')}." for source in dict.fromkeys(each.fact.source for each in checks)]
    lines = [
        [
            each.label,
            each.setting,
            each.known + (" (anecdote)" if each.fact.anecdote else ""),
            each.simulated,
            _STATUS[each.word],
        ]
        for each in checks
    ]
    names = {each.row[:3]: f"{each.label.lower()} with {each.setting}" for each in checks if each.row}
    return Outcome(
        _TITLE,
        variant,
        measured,
        [*findings, _NO_EVIDENCE, _GIVE_PLAYS],
        [Listing("", ["Figure", "With", "Known", "Simulated", "Verdict"], lines)],
        [_chart(each, each.row) for each in checks if each.row],
        lambda row: names[row[:3]],
        _meta(agreement(each.word for each in checks), [each.meta() for each in checks]),
        Summary(
            _SUMMARY_HEADING,
            headline=f"The simulation misses a known fact. {failed[0].sentence.partition(': ')[2]}" if failed else "",
            player_counts={each.players for each in checks if each.row},
        ),
    )


def _meta(agrees: bool | None, facts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    return {"plays": {"used": 0, "left_out": {}}, "agrees": agrees, "fitted": {}, "facts": facts}


def _play(experiment: Experiment, usual: Variant, facts: Sequence[tuple[Fact, Variant | None]]) -> Outcome:
    measured = Measurement({}, Totals(), ALPHA, None)
    if not facts:
        findings = [f"The check was skipped: {experiment.game.title} has no known facts.", _GIVE_PLAYS]
        return Outcome(
            _TITLE, usual, measured, findings, [], [], meta=_meta(None, []), summary=Summary(_SUMMARY_HEADING)
        )
    variants = list(dict.fromkeys(variant for _, variant in facts if variant))
    played: dict[Key, Figure] = {}
    experiment.expect(variants)
    for variant in variants:
        if not experiment.runner.interrupted:
            found = experiment.measure([variant], _read)
            played |= found.figures
            measured.alpha = min(measured.alpha, found.alpha)
    winner = TEAM if experiment.game.cooperative else "1"
    keys = [
        Key(variant.label if variant else "", winner if fact.metric == "win_rate" else ALL, fact.metric)
        for fact, variant in facts
    ]
    measured.figures = {key: played[key] for key in keys if key in played}
    estimates = [played[key].estimate if key in played else None for key in keys]
    checks, labels = [], _labels(experiment.game)
    words = _words([fact for fact, _ in facts], estimates, measured.alpha)
    for (fact, _), key, word in zip(facts, keys, words, strict=True):
        if word in VERDICTS:
            measured.verdicts[key] = VERDICTS[word]
        elif word == TOO_FEW:
            measured.verdicts.setdefault(key, "unclear")
        checks.append(_Check(fact, fact.players or experiment.players, *labels[fact.metric], measured.row(*key), word))
    return _outcome(variants[0] if variants else usual, measured, checks)


def plan_facts(experiment: Experiment) -> Plan:
    """Facts that hold in the same setting share its games. One that the user's rules cannot play is skipped."""
    usual, facts = experiment.variant(SIMULATED), facts_of(experiment.game)
    settings = [(f"players={fact.players or experiment.players}", *fact.set) for fact in facts]
    variants: dict[tuple[str, ...], Variant | None] = {}
    for changes in dict.fromkeys(settings):
        try:
            label = ";".join(changes) if len(set(settings)) > 1 else SIMULATED
            variants[changes] = experiment.varied(changes).variant(label)
        except InputError:
            variants[changes] = None
    paired = [(fact, variants[changes]) for fact, changes in zip(facts, settings, strict=True)]
    return Plan([each for each in variants.values() if each] or [usual], partial(_play, experiment, usual, paired))
