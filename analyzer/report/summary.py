"""Composes a report from its answers: page one, a chapter for each question, and how far to trust it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analyzer.answer import Answer
from analyzer.experiment.commands import set_flags
from analyzer.experiment.contests import LEAD
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import factors_of
from analyzer.experiment.phrasing import TOLERANCE_WORDS, capitalised
from analyzer.experiment.provenance import stand_in_line
from analyzer.experiment.question import Outcome
from analyzer.inputs.bots import SEARCH
from analyzer.inputs.shipped import shipped
from analyzer.inputs.study import Item
from analyzer.questions import ladder
from analyzer.questions.impact import measurable
from analyzer.render import numbers
from analyzer.render.view import Listing, Row, Style
from analyzer.report.document import Chapter, Fix, Report, Verdict
from analyzer.version import __version__

_MOST_CHANGES_ON_PAGE_ONE = 4


@dataclass(frozen=True)
class Asked:
    item: Item
    answer: Answer
    outcome: Outcome
    command: str
    together: bool

    @property
    def name(self) -> str:
        about = self.answer.meta.get("by") or self.answer.meta.get("of") or ""
        return re.sub(r"\W+", "-", f"{self.item.ask} {about}".strip())

    @property
    def title(self) -> str:
        return self.item.title or self.outcome.summary.heading or capitalised(self.outcome.title)

    def split_findings(self) -> tuple[list[str], list[str]]:
        """Its own findings, and those of `--robust`. What it rests on is said once, on page one."""
        robust = self.answer.meta.get("robust", {}).get("findings", [])
        return [line for line in self.answer.findings if line not in robust and not line.startswith("Caution:")], robust


def _verdicts(asked: Sequence[Asked]) -> list[Verdict]:
    standings = ((each.title, each.outcome.summary.standing) for each in asked)
    return [Verdict(title, TOLERANCE_WORDS[each.verdict], each.sentence) for title, each in standings if each]


def _headlines(asked: Sequence[Asked]) -> list[str]:
    """How hard a cooperative game is, and which strategy wins."""
    summaries = [each.outcome.summary for each in sorted(asked, key=lambda each: each.item.ask != "run")]
    difficulties, headlines = [each.difficulty for each in summaries], [each.headline for each in summaries]
    return [line for lines in (difficulties, headlines) for line in list(filter(None, lines))[:1]]


def _fixes(asked: Sequence[Asked]) -> Iterator[Fix]:
    for each in asked:
        if (fix := each.outcome.summary.fix) is None:
            continue
        if len(fix.changes) > _MOST_CHANGES_ON_PAGE_ONE:
            yield Fix(each.title, f"{fix.text} Its part of this report lists the changes.")
        else:
            yield Fix(each.title, fix.text, set_flags(fix.changes))


def _recommended(asked: Sequence[Asked], verdicts: Sequence[Verdict]) -> list[Fix]:
    if fixes := list(_fixes(asked)):
        return fixes
    if verdicts and all(verdict.state == TOLERANCE_WORDS["within"] for verdict in verdicts):
        return [Fix("No change", "Every balance question is within the tolerance.")]
    return [Fix("No fix was looked for", "To get one, add a rebalance question that says which numbers may change.")]


def _skill_gap(skill: Chapter) -> list[str]:
    """A reader of page one alone should learn that the bots play far from their best."""
    better = [row for row in map(Row._make, skill.rows) if row.subject.startswith(SEARCH) and row.verdict == "stronger"]
    if not better:
        return []
    best = max(better, key=lambda row: row.estimate)
    gap = (
        f"adds {numbers.spoken(best, Style.POINTS)} to their win rate"
        if best.metric == LEAD
        else f"beats them in {numbers.spoken(best, Style.RATE)} of games"
    )
    return [f"The bots are not experts: {best.subject}, which looks ahead, {gap}. Stronger players may find otherwise."]


def _rests_on(experiment: Experiment) -> list[str]:
    lines = [
        line.removeprefix("Caution: ").replace(" (--robust tries other readings)", "")
        for line in stand_in_line(experiment.rules)
    ]
    if not lines:
        return ["Nothing here rests on a stand-in."]
    assumed = experiment.rules.stand_in_options
    return [
        lines[0][:1].upper() + lines[0][1:],
        *[f"The assumed rules are {numbers.joined(assumed, 40)}."] * bool(assumed),
    ]


def _ladder(experiment: Experiment, asked: Asked) -> Chapter:
    skill, together = asked.answer, asked.together
    stored, mark = ladder.stored_rungs(experiment.game)
    rows = [*map(Row._make, skill.rows), *stored]
    stale = bool(stored) and mark != skill.meta["fingerprint"]
    rows = [row._replace(subject=f"{row.subject} (stale)") if stale and row in stored else row for row in rows]
    section, chart = ladder.views(rows, together, skill.meta["players"])
    findings = ladder.findings_of(rows, together)
    if not stored:
        findings.append("No search figures are stored for this game, so how far default is from good play is unknown.")
    elif stale:
        findings.append("The search rungs are stored figures, and stale: they were measured with other rules or bots.")
    else:
        findings.append("The search rungs are stored figures, measured with these rules and bots.")
    lines = [tuple(row) for row in rows]
    return Chapter(
        "ladder",
        asked.title,
        skill.view.details,
        findings,
        [section],
        [chart],
        asked.command,
        Row._fields,
        lines,
    )


def _seldom_used(asked: Sequence[Asked]) -> Chapter:
    weighed = [rows for each in asked if (rows := each.outcome.summary.seldom_used) is not None]
    lines = [[table, name, numbers.compact(row, Style.NUMBER)] for rows in weighed for table, name, row in rows]
    if not weighed:
        finding = "No cards or abilities were weighed."
    elif lines:
        finding = (
            "Even when granted, each row below is used in under one game in twenty. "
            "A low worth there may be the bot's fault."
        )
    else:
        finding = "When granted, every card and ability that was weighed is used in at least one game in twenty."
    return Chapter(
        "seldom",
        "What the bots seldom use",
        "",
        [finding],
        [Listing("", ["Table", "Row", "Uses a game"], lines)] * bool(lines),
    )


def _robustness(asked: Sequence[Asked]) -> Chapter:
    findings, tables = [], []
    for each in asked:
        if robust := each.answer.meta.get("robust"):
            others = f"{len(robust['tried'])} other readings and bots, {numbers.counted(robust['games'], 'game')} each"
            flips = len(robust["flips"])
            judged = any(row.verdict for row in map(Row._make, each.answer.rows))
            changes = f"{numbers.counted(flips, 'verdict') if flips else 'no verdict'} change{'s' * (flips < 2)}"
            findings.append(f"{each.title}: {changes if judged else 'measured again'} under {others}.")
            tables.append(Listing("", [each.title], [[line] for line in robust["findings"]]))
    findings = findings or ["No question was asked again under them."]
    return Chapter("robust", "Under other readings and bots", "", findings, tables)


def _untested(experiment: Experiment, asked: Sequence[Asked], interrupted: bool) -> Chapter:
    game, metas = experiment.game, [each.answer.meta for each in asked]
    counts = {meta["players"] for meta in metas}
    counts |= {count for each in asked for count in each.outcome.summary.player_counts}
    tried = {label for meta in metas for label in meta.get("robust", {}).get("tried", ())}
    gaps = {
        "These player counts": [str(count) for count in game.players if count not in counts],
        "Balance by": [by for by in factors_of(game) if all(meta.get("by") != by for meta in metas)],
        "The worth of each row of": [
            name
            for name in experiment.rules.book.tables
            if all(meta.get("of") != name for meta in metas) and name in measurable(game)
        ],
        "These readings of the rules": [name for name in shipped(game).readings if name not in tried],
        "Other readings and bots, for": [each.title for each in asked if "robust" not in each.answer.meta],
    }
    findings = ["The study was interrupted, so its later questions are missing."] * interrupted
    findings += [f"{opening}: {numbers.joined(names, 12)}." for opening, names in gaps.items() if names]
    findings.append("Play by people. Every figure here comes from bots, which do not talk, bargain or get tired.")
    return Chapter("untested", "What was not tested", "", findings)


def _chapter(asked: Asked) -> Chapter:
    answer = asked.answer
    tables = answer.view.tables[: -1 if "robust" in answer.meta else None]
    findings = asked.split_findings()[0]
    return Chapter(
        asked.name,
        asked.title,
        answer.view.details,
        findings,
        tables,
        answer.view.charts,
        asked.command,
        answer.columns,
        answer.rows,
        answer.top,
    )


def compose(
    experiment: Experiment,
    title: str,
    asked: Sequence[Asked],
    skill: Asked | None,
    draft: int | None,
    interrupted: bool,
) -> Report:
    verdicts = _verdicts(asked)
    tolerance = numbers.points(experiment.settings.tolerance or 0)
    details = [
        numbers.counted(experiment.players, "player"),
        f"tolerance ±{tolerance}",
        f"seed {experiment.settings.seed}",
    ]
    details += [*experiment.settings.changes, f"rules {experiment.rules.hash[:8]}", f"playtest {__version__}"]
    details += [f"a draft, with {numbers.counted(draft or 0, 'game')} a question"] * bool(draft) + [
        "interrupted"
    ] * interrupted
    trust = [] if skill is None else [_ladder(experiment, skill)]
    skill_gap = [line for chapter in trust for line in _skill_gap(chapter)]
    trust += [_seldom_used(asked), _robustness(asked), _untested(experiment, asked, interrupted)]
    return Report(
        title=title or f"{experiment.game.title}: balance report",
        details=" · ".join(details),
        verdicts=verdicts,
        headlines=_headlines(asked),
        recommended=_recommended(asked, verdicts),
        rests_on=_rests_on(experiment) + skill_gap,
        chapters=list(map(_chapter, asked)),
        trust=trust,
    )
