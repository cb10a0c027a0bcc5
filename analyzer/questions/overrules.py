"""Where does the search overrule a heuristic, and what does it gain there?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Unpack

import numpy as np

from analyzer.answer import Answer
from analyzer.engine.executor import explaining_errors, interruptibly, result_of
from analyzer.engine.totals import Form, Key, Series, Totals
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome, Plan, Question
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.render import numbers
from analyzer.render.view import Column, Dots, Listing, Section, Style
from analyzer.stats.intervals import ALPHA
from sims.core import WHOLE_WIN
from sims.core.chance import mix
from sims.core.kernel import Match
from sims.core.narration import wording_of

_GAMES = 40
_CHECKS = 100
_MOST_EXAMPLES = 8


def overrules(game: GameName, **options: Unpack[Options]) -> Answer:
    """The kinds of decision in which a `search` bot leaves its heuristic's choice, and the win rate that it gains."""
    options["bot"] = options.get("bot") or "search"
    return ask(QUESTION, game, options)


@dataclass(frozen=True)
class _Overrule:
    index: int
    move: int
    kind: str
    gain: int
    """In twelfths of a win, over `_CHECKS` rollouts that the search did not see."""


def _in_game(variant: Variant, index: int) -> list[_Overrule]:
    match, found = Match(variant.setup, variant.schedule.seating(index), compiled=True), []
    while match.running:
        unaided = match.copy()
        unaided.bots["kind_tag"] = 0
        usual, chosen = unaided.decide(), match.decide()
        if chosen != usual:
            seat, keys = match.state.to_move, [mix(match.state.chance, -1 - check) for check in range(_CHECKS)]
            gain = sum(match.roll_out(chosen, key).win[seat] - match.roll_out(usual, key).win[seat] for key in keys)
            kind = f"{wording_of(match, chosen)} | not: {wording_of(match, usual)}"
            found.append(_Overrule(index, match.decisions + 1, kind, round(gain)))
        match.apply(chosen)
    return found


def _series(kinds: dict[str, list[_Overrule]], games: int, seats: int) -> Iterator[Series]:
    counts, gains = np.zeros((2, len(kinds), games), np.int64)
    for row, cases in enumerate(kinds.values()):
        for case in cases:
            counts[row, case.index] += 1
            gains[row, case.index] += case.gain

    def keys(metric: str) -> list[Key]:
        return [Key(BASE, kind, metric) for kind in kinds]

    yield Series.ratio(keys("gain"), Form(scale=WHOLE_WIN * _CHECKS * seats, unit=0.02), gains, 1)
    yield Series.ratio(keys("overrules"), Form(), counts, 1)


def _play(experiment: Experiment, variant: Variant) -> Outcome:
    with explaining_errors(experiment.game):
        interruptibly(lambda: variant.setup.kernel().stepper(experiment.runner.progress.note))
    count = experiment.settings.games or _GAMES
    experiment.runner.progress.expect(count)
    kinds: dict[str, list[_Overrule]] = defaultdict(list)
    pool, record = ThreadPoolExecutor(max(1, experiment.runner.executor.threads)), experiment.record
    try:
        for future in [pool.submit(_in_game, variant, index) for index in range(count)]:
            for case in result_of(future):
                kinds[case.kind].append(case)
            record.games = record.deals = record.games + 1
            experiment.runner.progress.advance(1)
    except KeyboardInterrupt:
        experiment.runner.stop()
        if not record.games:
            raise
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    totals = Totals.of_series(
        record.games, _series(kinds, record.games, 1 if experiment.together else experiment.players)
    )
    measured = Measurement(totals.figures(), totals, ALPHA, None)
    ranked = measured.ranked(BASE, "gain")
    gains = Column("Gain a game", Style.POINTS, measured.column(BASE, ranked, "gain"))
    columns = [gains, Column("Times a game", Style.NUMBER, measured.column(BASE, ranked, "overrules"))]
    cases = sorted((case for each in kinds.values() for case in each), key=lambda case: -case.gain)
    examples = [
        [str(case.index), str(case.move), f"{case.gain / WHOLE_WIN / _CHECKS:+.0%}", case.kind]
        for case in cases[:_MOST_EXAMPLES]
    ]
    tables: list[Section | Listing] = [
        Section("", "The search plays", ranked, columns, ranked=True),
        Listing("The largest gains, flattered by being picked", ["Game", "Move", "Gain", "The search plays"], examples),
    ]
    total = sum(row.estimate for row in gains.rows if row)
    findings = [
        f"The search overrules {len(cases) / record.games:.1f} decisions a game; "
        f"taken one by one they gain {total * 100:+.1f} {numbers.POINTS} of win rate."
    ]
    chart = Dots("", "Win rate gained a game", Style.POINTS, ranked, {"": gains.rows}, 0.0, ranked=True)
    return Outcome(
        "where the search overrules", variant, measured, findings, tables if cases else [], [chart] if cases else []
    )


def plan(experiment: Experiment) -> Plan:
    variant = experiment.variant(rotate=False)
    if not variant.setup.searching:
        raise InputError("Give a bot that searches, such as --bot search:guide=default,rollouts=400.")
    return Plan([variant], partial(_play, experiment, variant))


QUESTION = Question(
    "overrules", plan, study_keys=None, ignores=["precision", "tolerance", "robust", "cluster", "save", "no_compile"]
)
