"""How much is luck?"""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Unpack

from analyzer.answer import Answer
from analyzer.engine.readers import ALL, TEAM
from analyzer.engine.variant import Variant
from analyzer.experiment.answering import ask
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import Factor
from analyzer.experiment.question import Outcome, Plan, Question, Summary
from analyzer.inputs.catalog import GameName
from analyzer.inputs.settings import Options
from analyzer.questions.luck import lopsided, shares, upsets
from analyzer.render.view import Listing, Section

_OF_USUAL_GAMES = 5
_FEWEST_GAMES = 4000

_SMALL_SHARE = " A share of under 1% can still be a clear lead in win rate, since single games vary so much."


def luck(game: GameName, by: str | None = None, **options: Unpack[Options]) -> Answer:
    """Splits the variation in who wins into the deal, the seat, the character and play; and the deal by its sources.

    `games` is the number of deals. Each is played four times, and once more for each source of luck.
    """
    return ask(QUESTION, game, options, by=by)


def _play(factor: Factor, variants: list[Variant], contest: Variant, noise: str) -> Outcome:
    experiment, usual = factor.experiment, factor.experiment.game.default_games
    games = max(min(usual, _FEWEST_GAMES), usual // _OF_USUAL_GAMES)
    experiment.expect([*variants, contest], games)
    measured = experiment.measure(variants, shares.read, games, aim=lambda key: key.metric == shares.SHARE)
    deals = measured.totals.deals
    with suppress(KeyboardInterrupt):
        measured.absorb(experiment.measure([contest], upsets.read, games, aim=lambda key: key.metric == upsets.RATE))
    found = lopsided.find(factor, variants[0].bots, measured, deals) if shares.deals_differ(measured) else None

    sections, charts = shares.views(experiment, measured)
    upset = measured.row(BASE, ALL, upsets.RATE)
    findings = [*shares.findings(experiment, measured), noise]
    findings += upsets.findings(experiment, contest, upset)
    findings += [] if found is None else [lopsided.finding(found)]
    tables: list[Section | Listing] = [*sections, *lopsided.listing(found or [])]
    has_rivals = bool(sections) and not experiment.together
    meta = {"weaker_bot": contest.bots[0].label, "stronger_bot": contest.bots[1].label}
    return Outcome(
        "how much is luck",
        variants[0],
        measured,
        findings,
        tables,
        charts,
        meta={**meta, "lopsided": [each.meta for each in found or ()]},
        summary=Summary("Luck and skill", headline=findings[0] + (_SMALL_SHARE if has_rivals else "")),
    )


def plan(experiment: Experiment, by: str | None = None) -> Plan:
    """`by` only has a role handed out where the game would let players choose."""
    factor = Factor.named(experiment, by)
    if factor.name == TEAM:
        factor = Factor.named(experiment, "role")
    bots, noise = shares.varied_bots(experiment)
    variants = shares.variants(factor, bots)
    contest = upsets.variant(experiment)
    return Plan([*variants, contest], partial(_play, factor, variants, contest, noise))


QUESTION = Question("luck", plan, study_keys={"by": str}, ignores=["tolerance"], chapter=75, usual=lambda _game: [{}])
