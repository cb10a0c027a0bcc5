"""`--pairs`: what two rows are worth together, beyond the sum of their parts."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from analyzer.engine import readers
from analyzer.engine.readers import Levels
from analyzer.engine.totals import Form, Joint, Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.errors import InputError
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Concern, Outcome, Plan, Summary
from analyzer.experiment.screening import picked, screening, until_interrupted, usual_games
from analyzer.experiment.worth import CHANGE, has_name, labels_of, told_change, told_name, told_size
from analyzer.questions.impact import pair_screen
from analyzer.questions.impact.pair_screen import LEAD_SCALE, MOST_PICKED, leads
from analyzer.questions.impact.pairings import Pair, Pairing, Teammates, pairing_for, subject_of
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Column, Dots, Row, Section, Style
from analyzer.stats.intervals import Estimate
from analyzer.stats.moments import Moments
from analyzer.stats.synergy import CELLS, log_odds_synergy
from sims.core import Game, Table

SYNERGY, PARTS, NEITHER = "synergy", "sum_of_parts", "win_rate_neither"
IN_SCORE, IN_ODDS = "score_synergy", "log_odds_synergy"
_WORDS = {"stronger": "combination", "weaker": "clash"}
_CURVE = "squeezed"


def _read(pairing: Pairing, pair: Pair, batches: Sequence[Batch]) -> Iterator[Series | Joint]:
    subject = subject_of(pair)
    holders = [Levels.of(batch, [subject], np.where(pairing.seats(batch, pair), 0, -1)) for batch in batches]

    def minus(left: Series, right: Series, metric: str = "") -> Series:
        return left.minus(right, [Key(BASE, subject, metric)])

    def contrast(cells: Sequence[Series], metric: str) -> Series:
        return minus(minus(cells[0], cells[1]), minus(cells[2], cells[3]), metric)

    both, first, second, neither = wins = list(map(readers.win_rates, holders))
    yield contrast(wins, SYNERGY)
    yield minus(both, neither, CHANGE)
    yield replace(neither, keys=[Key(BASE, subject, NEITHER)])
    yield minus(minus(first, neither), minus(neither, second), PARTS)
    if pairing.experiment.game.scored:
        form, finished = Form(scale=LEAD_SCALE), (batch.results["finished"][:, :, None] for batch in batches)
        points = [each.mean("", form, leads(each.batch), ended) for each, ended in zip(holders, finished, strict=True)]
        yield contrast(points, IN_SCORE)
        return

    def in_odds(moments: Moments, deals: int) -> dict[Key, Estimate]:
        found = log_odds_synergy(moments, deals, both.form.scale)
        return {} if found is None else {Key(BASE, subject, IN_ODDS): found}

    parts = np.concatenate([each.parts[:, part] for part in range(2) for each in wins])
    yield Joint(parts, int(both.games[0]), in_odds)


def _measure(pairing: Pairing, pair: Pair, games: int) -> Measurement:
    read = partial(_read, pairing, pair)
    return pairing.experiment.measure(pairing.cells(pair), read, games, aim=lambda key: key.metric == SYNERGY)


def _screen_partners(pairing: Pairing, pairs: Sequence[Pair], games: int) -> list[Pair]:
    """Where all pairs share a row, they are few enough to be played in their four cells."""
    experiment = screening(pairing.experiment, "screen", games // len(pairs) // len(CELLS))
    found = {pair: _measure(replace(pairing, experiment=experiment), pair, games) for pair in pairs}

    def size(metric: str, pair: Pair) -> float:
        figure = found[pair].figures.get(Key(BASE, subject_of(pair), metric))
        return figure.estimate.value / math.sqrt(figure.estimate.variance) if figure and figure.estimate.size > 1 else 0

    metrics = (IN_SCORE, SYNERGY) if experiment.game.scored else (IN_ODDS,)
    return pair_screen.extremes([sorted(pairs, key=partial(size, metric), reverse=True) for metric in metrics])


def _judge(measured: Measurement, steady: str) -> list[str]:
    """A win rate bends towards 0 and 100%, so strong rows that merely add up show some synergy in it. A verdict
    therefore needs the same from the `steady` figure, and parts whose sum is a possible win rate. Returns the pairs
    that fail only in that.
    """
    measured.judge(measured.keys(BASE, SYNERGY), 0.0, words=_WORDS)
    clear, bent = measured.clear_of(0.0, measured.keys(BASE, steady)), []
    for row in measured.rows(measured.keys(BASE, IN_SCORE)):
        word = "stronger" if row.estimate > 0 else "weaker"
        measured.verdicts[Key(*row[:3])] = word if row[:3] in clear else "unclear"
    for row in measured.rows(measured.keys(BASE, SYNERGY)):
        key = Key(BASE, row.subject, steady)
        agrees = key in clear and measured.figures[key].estimate.value * row.estimate > 0
        expected = sum(each.estimate for each in measured.rows(key._replace(metric=it) for it in (NEITHER, PARTS)))
        if row.verdict in CLEAR and not (agrees and 0 <= expected <= 1):
            measured.verdicts[Key(*row[:3])] = "undecided" if measured.tolerance else "unclear"
            del measured.references[Key(*row[:3])]
            bent.append(row.subject)
    return bent


def _by_size(row: Row) -> tuple[bool, float]:
    """Combinations before clashes, and the largest first."""
    return row.estimate < 0, -abs(row.estimate)


def _findings(
    measured: Measurement, told: Callable[[str], str], bent: Sequence[str], game: Game, count: int
) -> Iterator[str]:
    rows = measured.rows(measured.keys(BASE, SYNERGY))
    clear = sorted((row for row in rows if row.verdict in CLEAR), key=_by_size)
    yield from (_sentence(measured, row, told(row.subject), game) for row in clear)
    scores = measured.rows(measured.clear_of(0.0, measured.keys(BASE, IN_SCORE)))
    scores = sorted((row for row in scores if row.subject not in (each.subject for each in clear)), key=_by_size)
    for row in scores:
        yield f"In score, {told(row.subject)} have a synergy of {told_change(row, Style.SIGNED, game)}."
    if not clear and not scores:
        which = "" if len(rows) == count else " that was measured"
        yield f"No pair{which} is clearly worth more or less than the sum of its parts."
    if bent:
        yield (
            f"For {numbers.counted(len(bent), 'pair')} the win rates do not add up, but get no verdict: a win rate is "
            "squeezed towards 0 and 100%, and that alone could be the cause."
        )
    rest = [row for row in rows if row not in clear and row.subject not in bent]
    if rest:
        furthest = numbers.points(phrasing.reach(rest, 0.0))
        yield f"Where wins show no clear synergy, the intervals allow up to {furthest}."


def _sentence(measured: Measurement, row: Row, names: str, game: Game) -> str:
    both, parts = measured.rows(Key(BASE, row.subject, metric) for metric in (CHANGE, PARTS))
    return (
        f"{phrasing.capitalised(names)} {'are a combination' if row.estimate > 0 else 'clash'}: together they are "
        f"worth {told_size(row, Style.POINTS, game)} of win rate {'more' if row.estimate > 0 else 'less'} than the sum "
        f"of their parts ({numbers.value(both, Style.POINTS)} against {numbers.value(parts, Style.POINTS)})."
    )


def _extent(count: int, chosen: int, played: int) -> Iterator[str]:
    """How many of all the pairs were measured, unless it was all of them."""
    if not played:
        yield "No pair got as far as being measured."
    elif count > MOST_PICKED:
        some = f"only {played} of " if played < chosen else ""
        yield (
            f"All {count:,} pairs were screened, and {some}the {chosen} that stood out "
            f"{'was' if played == 1 else 'were'} measured on fresh deals. "
            "A screen can miss a weak combination; a larger -n looks closer."
        )
    elif played < count:
        yield f"Only {played} of the {count} pairs got as far as being measured."


def _play(pairing: Pairing, pairs: Sequence[Pair], partners: bool, ordinary: Variant) -> Outcome:
    experiment, table = pairing.experiment, pairing.table
    count, scored = len(set(map(subject_of, pairs))), experiment.game.scored
    games = max(1, experiment.game.default_games * 2 // min(max(count, 2), MOST_PICKED))
    each_cell = usual_games(experiment, ordinary, games)
    size = len(CELLS) * min(count, MOST_PICKED) * each_cell
    experiment.runner.progress.expect(each_cell + size * (2 if count > MOST_PICKED else 1))
    # Ordinary games show whether the game is too easy or too hard to tell anything from.
    measured = experiment.changed(precision=None, games=each_cell).measure([ordinary], lambda _batches: ())

    def pick() -> list[Pair]:
        if count <= MOST_PICKED:
            return list({subject_of(pair): pair for pair in reversed(pairs)}.values())[::-1]
        return _screen_partners(pairing, pairs, size) if partners else pair_screen.screen(pairing, size)

    played, chosen = 0, []
    with until_interrupted(experiment):
        chosen = [pair for pair in picked(experiment, "pairs", pick) if pair in pairs]
        for pair in chosen:
            measured.absorb(_measure(pairing, pair, games))
            played += 1
    bent, subjects = _judge(measured, IN_SCORE if scored else IN_ODDS), measured.ranked(BASE, SYNERGY)
    cards = labels_of(experiment.rules.book, table)
    ids = {subject_of(pair): sorted(pair) for pair in pairs}
    labels = {subject: " + ".join(cards[each] for each in ids[subject]) for subject in subjects}

    def told(subject: str, with_id: bool = True) -> str:
        return " and ".join(told_name(experiment, table, each, with_id) for each in ids[subject])

    judged = subjects and not measured.nobody_won
    findings = list(_findings(measured, told, bent, experiment.game, count)) if judged else []
    if played > len(subjects):
        findings.append(f"In {numbers.counted(played - len(subjects), 'pair')}, the two were never on the same side.")
    findings += _extent(count, len(chosen), played)
    findings += [pairing.caveat] if pairing.caveat and played else []
    shown = [
        row._replace(verdict=_CURVE) if row.subject in bent else row
        for row in phrasing.present(measured.worded(measured.column(BASE, subjects, SYNERGY)))
    ]
    columns = [
        Column("Synergy", Style.POINTS, shown),
        Column("Together", Style.POINTS, measured.column(BASE, subjects, CHANGE)),
        Column("Sum of parts", Style.POINTS, measured.column(BASE, subjects, PARTS)),
        Column("Score synergy", Style.SIGNED, measured.column(BASE, subjects, IN_SCORE)),
    ]
    names, axis = [labels[subject] for subject in subjects], "Worth together minus the sum of the parts"
    charts = [Dots("In win rate" if scored else "", axis, Style.POINTS, names, {"": shown}, 0.0, measured.tolerance)]
    if any(columns[-1].rows):
        points = [row and row._replace(verdict=_WORDS.get(row.verdict or "", row.verdict)) for row in columns[-1].rows]
        charts.append(Dots("In score", f"{axis}, {experiment.game.score_unit}", Style.SIGNED, names, {"": points}, 0.0))
    rows = phrasing.present(measured.column(BASE, subjects, SYNERGY))
    combinations = [row for row in rows if row.verdict in CLEAR and row.estimate > 0]
    named = {card.id for card in experiment.rules.book.rows(table) if has_name(card)}
    concerns = [
        Concern(
            f"{phrasing.capitalised(labels[row.subject].replace(' + ', ' and '))} make a combination"
            if named.issuperset(ids[row.subject])
            else f"Two {table.name} make a combination",
            _sentence(measured, row, told(row.subject, False), experiment.game),
            row.estimate,
            row,
            advice="If that is more than you meant, try weakening one of the two, or keeping them apart.",
        )
        for row in combinations[:1]
    ]
    calm = (
        f"No two {table.name} were found to win clearly more together than their parts add up to." if subjects else ""
    )
    return Outcome(
        f"pairs of {table.name}",
        ordinary,
        measured,
        findings,
        [Section("", "Pair", names, columns, reference=0.0, starred=True)] if subjects else [],
        charts if subjects else [],
        lambda row: labels[row.subject] + (" in score" if row.metric == IN_SCORE else ""),
        {"pairs_of": table.name, "pairs": count, "combinations": [row.subject for row in combinations]},
        Summary(f"Combinations of {table.name}", headline="" if combinations else calm, concerns=concerns),
    )


def plan(experiment: Experiment, table: Table[Any], in_play: Sequence[str], wanted: Sequence[str]) -> Plan:
    """With one row `wanted`, the pairs that hold it; with several, the pairs among them."""
    pairing, partners = pairing_for(experiment, table, wanted if len(wanted) > 1 else in_play), len(wanted) == 1
    pairs = pairing.pairs()
    if partners:
        pairs = [pair for pair in pairs if pair[0] in wanted or (pair[1] in wanted and not pairing.ordered)]
    if not pairs and isinstance(pairing, Teammates):
        raise InputError(f"A team needs two free places for a pair of {table.name}, and two spare ones to stand in.")
    if not pairs:
        raise InputError(f"No seat can hold two of {'these' if wanted else 'the'} {table.name}, so there is no pair.")
    ordinary = experiment.variant()
    return Plan([ordinary], partial(_play, pairing, pairs, partners, ordinary))
