"""`--levels`: asks a question at three levels of skill, and says whether each finding grows, holds or fades."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from analyzer.errors import InputError
from analyzer.experiment.cautions import squeeze_of
from analyzer.experiment.commands import Request
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import title_of
from analyzer.experiment.ignored import key_of
from analyzer.experiment.phrasing import capitalised
from analyzer.experiment.question import Outcome
from analyzer.experiment.robustness.claims import Claim, claims_of, common_fair, foremost
from analyzer.inputs.bots import CASUAL, EXPERT
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Chart, Column, Dots, Row, Section, Style
from analyzer.stats.sensitivity import Reading, clearly_differ

LEVELS = (CASUAL, "default", EXPERT)
_MOST_TOLD = 8
_TRENDS = {
    "reverses": "{} reverses with skill",
    "uneven": "{} changes with skill, but not in one direction",
    "grows": "{} grows with skill",
    "fades": "{} fades with skill",
    "holds": "{} holds at every level, with no clear change in size",
    "unsure": "these games are too few to tell whether skill changes {}",
    "within": "{} is within the tolerance at every level",
    "absent": "{} is not clear at any level",
}


@dataclass(frozen=True)
class SkillLevels:
    """What `--levels` makes of an answer."""

    rows: list[Row] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    tables: list[Section] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    meta: dict[str, Any] = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)
    """With the row of each level that was played in `under`."""


def _at(experiment: Experiment, level: str) -> Experiment:
    return replace(experiment.changed(bots=(level,), players=experiment.players), prefix=f"bot={level};")


def check_levels(experiment: Experiment, request: Request) -> None:
    changes = request.arguments.get("change") or ()
    if experiment.settings.bots or "bot" in map(key_of, [changes] if isinstance(changes, str) else changes):
        raise InputError(f"--levels seats its own bots ({numbers.joined(LEVELS)}), so no other bot can be given.")
    for level in LEVELS:
        if level not in experiment.strategies:
            raise InputError(f"--levels needs a bot called {level}, which {experiment.game.title} does not have.")
        request.plan(_at(experiment, level)).check()


def _clear_steps(claim: Claim, claims: int) -> list[tuple[str, str]]:
    """The pairs of levels, lower first, between which the figure clearly differs."""
    rows, pairs = claim.under, list(combinations(claim.under, 2))
    readings = {level: Reading(*row[3:6]).moved(claim.gap_under(level) - row.estimate) for level, row in rows.items()}
    return [pair for pair in pairs if clearly_differ(readings[pair[0]], readings[pair[1]], len(pairs) * claims)]


def only_step(claim: Claim, claims: int) -> tuple[str, str] | None:
    """The two neighbouring levels that a trend rests on, if nothing else bears it out."""
    steps, levels = _clear_steps(claim, claims), list(claim.under)
    alone = len(steps) == 1 and steps[0] != (levels[0], levels[-1]) and trend_of(claim, claims) in ("grows", "fades")
    return steps[0] if alone else None


def trend_of(claim: Claim, claims: int = 1) -> str:
    """How the figure's distance from fair changes from one level to a higher one, among so many `claims`."""
    rows = claim.under
    gaps = {level: claim.gap_under(level) for level in rows}
    clear = [level for level, row in rows.items() if row.verdict in CLEAR]
    if len({gaps[level] > 0 for level in clear}) > 1:
        return "reverses"
    if not clear:
        return "within" if all(row.verdict == "within" for row in rows.values()) else "absent"
    side = 1 if gaps[clear[0]] > 0 else -1
    if moves := {side * (gaps[higher] - gaps[lower]) > 0 for lower, higher in _clear_steps(claim, claims)}:
        return "uneven" if len(moves) > 1 else "grows" if moves.pop() else "fades"
    return "holds" if len(clear) == len(rows) else "unsure"


def _ending(claim: Claim, trend: str) -> str:
    return _TRENDS[trend].format("the effect" if claim.style is Style.POINTS else "the gap from a fair share")


def _sentence(claim: Claim, trend: str, claims: int) -> str:
    figures = numbers.joined([f"{numbers.spoken(row, claim.style)} at {level}" for level, row in claim.under.items()])
    if claim.style is Style.POINTS:
        opening = f"For {claim.name}, the effect is {figures}."
    else:
        opening = f"{capitalised(claim.name)}{' wins' if claim.row.metric == 'win_rate' else ':'} {figures}."
    if len(claim.under) < 2 or not claim.row.verdict:
        return opening
    span = f", but clearly only from {step[0]} to {step[1]}" if (step := only_step(claim, claims)) else ""
    return f"{opening} {capitalised(_ending(claim, trend))}{span}."


def _findings(claims: Sequence[Claim], trends: Sequence[str]) -> Iterator[str]:
    order = list(_TRENDS)
    ranked = sorted(zip(claims, trends, strict=True), key=lambda each: order.index(each[1]))
    clear = [each for each in ranked if each[1] not in ("within", "absent")]
    told = (clear if len(claims) > 1 else ranked)[:_MOST_TOLD]
    yield from (_sentence(*each, len(claims)) for each in told)
    for trend in order:
        if names := [claim.name for claim, its in ranked[len(told) :] if its == trend and len(claim.under) > 1]:
            yield f"For {numbers.joined(names, 4)}, {_ending(claims[0], trend)}."


def _views(claims: Sequence[Claim], levels: Collection[str], tolerance: float | None) -> tuple[Section, Dots]:
    first = claims[0]
    alike = [claim for claim in claims if (claim.row.metric, claim.style) == (first.row.metric, first.style)]
    ranked = len(alike) > _MOST_TOLD
    alike = sorted(alike, key=lambda claim: -claim.row.estimate if ranked else claim.place)
    labels, fair = [capitalised(claim.name) for claim in alike], common_fair(alike)
    series = {level: [claim.under.get(level) for claim in alike] for level in levels}
    axis = "Difference in win rate" if first.style is Style.POINTS else title_of(first.row.metric)
    columns = [Column(level, first.style, rows) for level, rows in series.items()]
    section = Section(f"{axis} at each level (* clear)", " ", labels, columns, -1, fair, ranked, starred=True)
    return section, Dots("At three levels of skill", axis, first.style, labels, series, fair, tolerance, ranked)


def _relabelled(outcomes: Mapping[str, Outcome], judged: str) -> Iterator[Row]:
    """The variant whose figures are judged, such as the difference in `whatif`, takes the level's name alone."""
    for level, outcome in outcomes.items():
        for row in outcome.rows:
            yield row._replace(variant=f"bot={level}" + ("" if row.variant == judged else f";{row.variant}"))


def across_levels(experiment: Experiment, request: Request, usual: Outcome) -> SkillLevels:
    """`usual` is the outcome at `default`. Without `-n`, a slower bot plays only the first of the same deals."""
    played = {"default": usual}
    with suppress(KeyboardInterrupt):
        for level in (CASUAL, EXPERT):
            if not experiment.runner.interrupted:
                played[level] = request.plan(_at(experiment, level)).play()
    outcomes = {level: played[level] for level in LEVELS if level in played}
    claims = claims_of(usual)
    for level, outcome in outcomes.items():
        for row in (row for row in outcome.rows if row[:3] in claims):
            claims[row[:3]].add(level, row, outcome.measured.reference(row))
    told = foremost(claims.values())
    if not told:
        return SkillLevels(usual.rows, ["--levels was skipped: this answer has no figure for it to follow."])
    trends = [trend_of(claim, len(told)) for claim in told]
    findings = list(_findings(told, trends))
    if missing := [level for level in LEVELS if level not in outcomes]:
        findings.append(f"Nothing was played at {numbers.joined(missing, last='or')}.")
    for level in (level for level in outcomes if level != "default"):
        if (squeeze := squeeze_of(experiment, outcomes[level])) and not squeeze_of(experiment, usual):
            end = "won" if squeeze == "ceiling" else "lost"
            findings.append(f"At {level} nearly every game is {end}, which squeezes differences there.")
    games = {level: max((row.games for row in outcome.rows), default=0) for level, outcome in outcomes.items()}
    meta = {
        "bots": list(outcomes),
        "levels": {
            "games": games,
            "trends": [
                {"subject": claim.row.subject, "metric": claim.row.metric, "trend": trend}
                for claim, trend in zip(told, trends, strict=True)
                if claim.row.verdict and len(claim.under) > 1
            ],
        },
    }
    section, chart = _views(told, outcomes, experiment.settings.tolerance)
    return SkillLevels(list(_relabelled(outcomes, told[0].row.variant)), findings, [section], [chart], meta, told)
