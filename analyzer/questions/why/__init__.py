"""What separates wins from losses?"""

from __future__ import annotations

import itertools
from functools import partial
from typing import Unpack

from analyzer.answer import Answer
from analyzer.engine.readers import ALL
from analyzer.engine.variant import Variant
from analyzer.experiment.answering import ask
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import Factor
from analyzer.experiment.levels import level_view
from analyzer.experiment.question import Outcome, Plan, Question, Summary
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.questions.why import differences, endings, measures, suspense
from analyzer.questions.why.leads import Leads


def why(game: GameName, by: str | None = None, **options: Unpack[Options]) -> Answer:
    """How winners differ from losers, or with `by` each level from the others; and when a game is decided."""
    return ask(QUESTION, game, options, by=by)


def _play(factor: Factor, variant: Variant) -> Outcome:
    experiment, compared = factor.experiment, measures.measures_of(factor)
    measured = experiment.measure(
        [variant],
        lambda batches: itertools.chain(
            factor.read(batches[0]),
            measures.read(factor, compared, batches[0]),
            endings.read(factor, compared, batches[0]),
        ),
        factor.default_games,
    )
    leads = Leads(factor, compared, measured)
    gaps, ends = differences.part(leads), endings.part(factor, measured)
    course, meta = suspense.part(factor, variant, measured)
    parts = [ends, gaps, course] if experiment.together and not leads.by_level else [gaps, ends, course]
    causes = differences.causes(leads) | ({ALL: ends.headline} if experiment.together and ends.headline else {})
    lead = gaps.findings[:1] if not experiment.together and not leads.by_level and experiment.game.scored else []
    heading = "Why games are won" if factor.name is None else f"Where each {factor.name}'s lead comes from"
    return Outcome(
        "why games are won" if factor.name is None else f"why games are won, by {factor.name}",
        variant,
        measured,
        [line for part in parts for line in part.findings],
        [table for part in parts for table in part.tables],
        [chart for part in parts for chart in part.charts] or [level_view(factor, measured, "Win rates")[1]],
        leads.name_of,
        meta | {"factor": factor.name},
        Summary(
            heading,
            headline=" ".join([*lead, course.headline]).strip() if factor.name is None else "",
            factor=factor.name or "",
            causes=causes,
        ),
    )


def plan(experiment: Experiment, by: str | None = None) -> Plan:
    factor = Factor.named(experiment, by)
    variant = factor.variant()
    return Plan([variant], partial(_play, factor, variant))


QUESTION = Question("why", plan, study_keys={"by": str}, ignores=["tolerance"], chapter=72, usual=lambda _game: [{}])
