"""`--robust`: asks a question again on other card sets, under other readings of the rules, and with other bots."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from analyzer.errors import InputError
from analyzer.experiment.commands import Request
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.question import Outcome
from analyzer.experiment.robustness import wording
from analyzer.experiment.robustness.alternatives import Alternative, alternatives_to
from analyzer.experiment.robustness.claims import CHANGES, Claim, claims_of
from analyzer.render.view import Chart, Listing, Row


@dataclass(frozen=True)
class Robustness:
    """What `--robust` adds to an answer."""

    rows: list[Row] = field(default_factory=list)
    """Under the variants `robust:<alternative>`."""
    findings: list[str] = field(default_factory=list)
    tables: list[Listing] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    meta: dict[str, Any] = field(default_factory=dict)
    tried: list[Alternative] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    games: int = 0
    """For each alternative."""


def _applicable(experiment: Experiment, request: Request, outcome: Outcome) -> list[Alternative]:
    """The question may not apply: `compare` takes no bot, and a reading may have no pets."""
    found = []
    for alternative in alternatives_to(experiment, outcome.varied):
        with suppress(InputError):
            request.plan(alternative.experiment).check()
            found.append(alternative)
    return found


def _meta(claims: list[Claim], tried: list[Alternative], games: int, findings: list[str]) -> dict[str, Any]:
    def key(claim: Claim) -> dict[str, Any]:
        return dict(zip(Row._fields, claim.row[:3], strict=False))

    flips = [key(claim) | {"under": claim.flips} for claim in claims if claim.flips]
    robust: dict[str, Any] = {
        "tried": [each.label for each in tried],
        "games": games,
        "flips": flips,
        "findings": findings,
    }
    sets = wording.card_sets_in(tried)
    if sets:
        robust["card_sets"] = {
            label: {level.name: level.about for level in each.levels} for label, each in sets.items()
        }
        robust["stand_ins"] = [
            key(claim)
            | {
                "range": claim.range(sets),
                "depends": bool(claim.where(CHANGES, sets)),
                "moved_most_by": claim.driver(sets),
            }
            for claim in claims
            if claim.range(sets)
        ]
    return robust


def _ranges(outcome: Outcome, claims: list[Claim], found: dict[str, list[Row]]) -> dict[str, list[float]]:
    """Each subject's lowest and highest win rate over the card sets; without win rates, those of what was judged."""
    main = [row for row in outcome.rows if row.metric == "win_rate"] or [claim.row for claim in claims]
    keys = {row[:3] for row in main if row.variant == main[0].variant}
    values: dict[str, list[float]] = {}
    for row in (row for rows in found.values() for row in rows if row[:3] in keys):
        values.setdefault(row.subject, []).append(row.estimate)
    return {subject: [min(each), max(each)] for subject, each in values.items()}


def challenge(experiment: Experiment, request: Request, outcome: Outcome) -> Robustness:
    if experiment.runner.interrupted:
        return Robustness(findings=["No other card set, reading or bot was tried."])
    played = experiment.record.deals * outcome.variant.schedule.games_per_deal
    games = experiment.settings.robust_games or played
    smaller = experiment.changed(games=games, precision=None) if experiment.settings.robust_games else experiment
    if not (claims := claims_of(outcome)):
        return Robustness(findings=["--robust was skipped: this answer has no figure for it to follow."])
    planned = _applicable(smaller, request, outcome)
    experiment.runner.progress.expect(experiment.record.games * games // played * len(planned))
    tried, rows, on_card_sets = [], [], {}
    with suppress(KeyboardInterrupt):
        for alternative in planned:
            label = alternative.label
            again = request.plan(replace(alternative.experiment, prefix=f"robust:{label};")).play()
            if experiment.runner.interrupted:
                break
            tried.append(alternative)
            if alternative.card_set:
                on_card_sets[label] = again.rows
            for row in (row for row in again.rows if row[:3] in claims):
                claims[row[:3]].add(label, row, again.measured.reference(row))
                rows.append(
                    row._replace(variant=f"robust:{label}" + ("" if row.variant == BASE else f";{row.variant}"))
                )
    told = [claim for claim in claims.values() if claim.under]
    if not told:
        why = "No other card set, reading or bot was tried." if planned else "There is no other reading or bot to try."
        return Robustness(findings=[why])
    findings = wording.findings(told, tried, planned)
    meta = {"robust": _meta(told, tried, games, findings), "ranges": _ranges(outcome, told, on_card_sets)}
    return Robustness(
        rows, findings, wording.tables(told, tried), wording.charts(told, tried), meta, tried, told, games
    )
