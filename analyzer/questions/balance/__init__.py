"""Is any seat, character or team too strong?"""

from __future__ import annotations

from functools import partial
from typing import Unpack

from analyzer.answer import Answer
from analyzer.engine.readers import TEAM
from analyzer.engine.variant import Variant
from analyzer.errors import InputError
from analyzer.experiment.answering import ask
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import Factor, factors_of
from analyzer.experiment.levels import level_findings, level_view
from analyzer.experiment.question import Outcome, Plan, Question
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.questions.balance import teams
from analyzer.questions.balance.concerns import summary_of


def balance(game: GameName, by: str | None = None, **options: Unpack[Options]) -> Answer:
    """Win rates by `seat`, by `side`, by the game's `role` (`character`, `pet`, `helper`) or by `team`."""
    return ask(QUESTION, game, options, by=by)


def _play(factor: Factor, variant: Variant) -> Outcome:
    measured = factor.experiment.measure([variant], lambda batches: factor.read(batches[0]))
    factor.judge(measured)
    section, chart = level_view(factor, measured)
    fairs = {subject: factor.fair_of(measured, subject) for subject in factor.subjects(measured)}
    return Outcome(
        f"win rates by {factor.name}",
        variant,
        measured,
        level_findings(factor, measured),
        [section],
        [chart],
        factor.row_label,
        {"by": factor.name} | ({"fair": fairs} if factor.experiment.game.sides else {}),
        summary_of(factor, measured),
    )


def plan(experiment: Experiment, by: str | None = None) -> Plan:
    if not factors_of(experiment.game):
        raise InputError(f"In {experiment.game.title} all win or lose together, and nobody has a character. Use run.")
    factor = Factor.named(experiment, factors_of(experiment.game)[0] if by is None else by)
    variant = factor.variant()
    return Plan([variant], partial(teams.play if factor.name == TEAM else _play, factor, variant))


QUESTION = Question(
    "balance",
    plan,
    {"by": str},
    takes_levels=True,
    chapter=10,
    about_fairness=True,
    usual=lambda game: [{"by": by, "robust": by != TEAM} for by in factors_of(game)],
)
