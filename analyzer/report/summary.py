"""Composes a report from its answers: page one, a chapter for each question, and how far to trust it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from analyzer.experiment.answering import Reply
from analyzer.experiment.commands import set_flags
from analyzer.experiment.contests import LEAD
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import factors_of
from analyzer.experiment.phrasing import TOLERANCE_WORDS, capitalised
from analyzer.experiment.provenance import stand_in_clauses
from analyzer.experiment.question import Summary
from analyzer.experiment.robustness.wording import card_sets_in
from analyzer.inputs.bots import SEARCH
from analyzer.inputs.shipped import shipped
from analyzer.questions import ladder
from analyzer.questions.impact import measurable
from analyzer.render import numbers
from analyzer.render.view import Listing, Row, Style
from analyzer.report.document import Chapter, Fix, Report, Verdict
from analyzer.version import __version__

_MOST_CHANGES_ON_PAGE_ONE = 4


@dataclass(frozen=True)
class Asked:
    own_title: str
    """The study's, if it gives one."""
    reply: Reply
    together: bool

    @property
    def name(self) -> str:
        meta = self.reply.answer.meta
        return re.sub(
            r"\W+", "-", f"{self.reply.request.question.name} {meta.get('by') or meta.get('of') or ''}".strip()
        )

    @property
    def summary(self) -> Summary:
        return self.reply.outcome.summary

    @property
    def title(self) -> str:
        return self.own_title or self.summary.heading or capitalised(self.reply.outcome.title)


def _verdicts(asked: Sequence[Asked]) -> Iterator[Verdict]:
    for each in asked:
        if (standing := each.summary.standing) is not None:
            caveat = f" Differences are squeezed here, at the {each.reply.squeeze}." if each.reply.squeeze else ""
            yield Verdict(each.title, TOLERANCE_WORDS[standing.verdict], standing.sentence + caveat)
        elif each.reply.request.question.about_fairness and each.reply.outcome.measured.nobody_won:
            yield Verdict(each.title, "skipped", each.reply.findings[0])


def _headlines(asked: Sequence[Asked]) -> list[str]:
    """How hard a cooperative game is, and which strategy wins."""
    summaries = [each.summary for each in sorted(asked, key=lambda each: each.name != "run")]
    difficulties, headlines = [each.difficulty for each in summaries], [each.headline for each in summaries]
    return [line for lines in (difficulties, headlines) for line in list(filter(None, lines))[:1]]


def _fixes(asked: Sequence[Asked]) -> Iterator[Fix]:
    for each in asked:
        if (fix := each.summary.fix) is None:
            continue
        if len(fix.changes) > _MOST_CHANGES_ON_PAGE_ONE:
            yield Fix(each.title, f"{fix.text} Its part of this report lists the changes.")
        else:
            yield Fix(each.title, fix.text, set_flags(fix.changes))


def _recommended(asked: Sequence[Asked], verdicts: Sequence[Verdict], interrupted: bool) -> list[Fix]:
    if fixes := list(_fixes(asked)):
        return fixes
    if interrupted:
        return [Fix("Nothing yet", "The study was interrupted before it had asked all of its questions.")]
    if any(verdict.state == "skipped" for verdict in verdicts):
        return [Fix("Nothing yet", "Balance cannot be judged from games that nobody wins. Find out why first.")]
    if not verdicts or any(verdict.state != TOLERANCE_WORDS["within"] for verdict in verdicts):
        return [
            Fix("No fix was looked for", "To get one, add a rebalance question that says which numbers may change.")
        ]
    if all(each.reply.squeeze for each in asked if each.summary.standing):
        return [
            Fix(
                "Nothing yet",
                "Nearly every game ends the same way, which would hide an imbalance. Ask where it does not.",
            )
        ]
    return [Fix("No change", "Every balance question is within the tolerance.")]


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
    rules = experiment.rules
    clauses = stand_in_clauses(rules)
    lines = [f"{capitalised('; '.join(clauses))}." if clauses else "Nothing here rests on a stand-in."]
    if rules.stand_in_options:
        lines.append(f"The assumed rules are {numbers.joined(rules.stand_in_options, 40)}.")
    return lines


def _ladder(experiment: Experiment, asked: Asked) -> Chapter:
    skill, together = asked.reply.answer, asked.together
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
        asked.reply.request.command,
        Row._fields,
        lines,
    )


def _seldom_used(asked: Sequence[Asked]) -> Chapter:
    weighed = [rows for each in asked if (rows := each.summary.seldom_used) is not None]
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
        [Listing("", ["Table", "Row", "Uses a game"], lines)] if lines else [],
    )


def _robustness(asked: Sequence[Asked]) -> Chapter:
    findings, tables = [], list[Listing]()
    for each in asked:
        if (robust := each.reply.robust) is None or not robust.tried:
            continue
        sets, flips = len(card_sets_in(robust.tried)), sum(bool(claim.flips) for claim in robust.claims)
        others = [numbers.counted(sets, "card set")] if sets else []
        others += [f"{len(robust.tried) - sets} other readings and bots"] if len(robust.tried) > sets else []
        changes = f"{flips} verdicts change" if flips > 1 else f"{flips or 'no'} verdict changes"
        changes = changes if any(claim.row.verdict for claim in robust.claims) else "measured again"
        findings.append(
            f"{each.title}: {changes} under {' and '.join(others)}, {numbers.counted(robust.games, 'game')} each."
        )
        tables += [replace(robust.tables[0], title=each.title), Listing("", [""], [[line] for line in robust.findings])]
    findings = findings or ["No question was asked again under them."]
    return Chapter("robust", "Under other readings and bots", "", findings, tables)


def _untested(experiment: Experiment, asked: Sequence[Asked], interrupted: bool) -> Chapter:
    game, metas = experiment.game, [each.reply.answer.meta for each in asked]
    counts = {meta["players"] for meta in metas}
    counts |= {count for each in asked for count in each.summary.player_counts}
    tried = {other.label for each in asked if each.reply.robust for other in each.reply.robust.tried}
    gaps = {
        "These player counts": [str(count) for count in game.players if count not in counts],
        "Balance by": [by for by in factors_of(game) if all(meta.get("by") != by for meta in metas)],
        "The worth of each row of": [
            name
            for name in experiment.rules.book.tables
            if all(meta.get("of") != name for meta in metas) and name in measurable(game)
        ],
        "These readings of the rules": [name for name in shipped(game).readings if name not in tried],
        "Other readings and bots, for": [
            each.title for each in asked if not (each.reply.robust and each.reply.robust.tried)
        ],
    }
    findings = ["The study was interrupted, so its later questions are missing."] if interrupted else []
    findings += [f"{opening}: {numbers.joined(names, 12)}." for opening, names in gaps.items() if names]
    findings.append("Play by people. Every figure here comes from bots, which do not talk, bargain or get tired.")
    return Chapter("untested", "What was not tested", "", findings)


def _chapter(asked: Asked) -> Chapter:
    reply, answer = asked.reply, asked.reply.answer
    return Chapter(
        asked.name,
        asked.title,
        answer.view.details,
        reply.findings,
        reply.outcome.tables,
        answer.view.charts,
        reply.request.command,
        answer.columns,
        answer.rows,
        answer.top,
    )


def compose(
    experiment: Experiment,
    title: str,
    asked: Sequence[Asked],
    checks: Sequence[Asked],
    draft: int | None,
    interrupted: bool,
) -> Report:
    """`checks` are the skill ladder and then the known facts, as far as they were asked."""
    verdicts = list(_verdicts(asked))
    tolerance = numbers.points(experiment.settings.tolerance or 0)
    details = [
        numbers.counted(experiment.players, "player"),
        f"bot {', '.join(dict.fromkeys(bot.title for bot in experiment.seated_bots()[0]))}",
        f"tolerance ±{tolerance}",
        f"seed {experiment.settings.seed}",
    ]
    details += [*experiment.settings.changes, f"rules {experiment.rules.hash[:8]}", f"playtest {__version__}"]
    if draft:
        details.append(f"a draft, with {numbers.counted(draft, 'game')} a question")
    if interrupted:
        details.append("interrupted")
    trust = [_ladder(experiment, each) for each in checks[:1]]
    skill_gap = [line for chapter in trust for line in _skill_gap(chapter)]
    trust += map(_chapter, checks[1:])
    unmet = [each.summary.headline for each in checks if each.summary.headline]
    trust += [_seldom_used(asked), _robustness(asked), _untested(experiment, asked, interrupted)]
    return Report(
        title=title or f"{experiment.game.title}: balance report",
        details=" · ".join(details),
        verdicts=verdicts,
        headlines=_headlines(asked),
        recommended=_recommended(asked, verdicts, interrupted),
        rests_on=_rests_on(experiment) + unmet + skill_gap,
        chapters=list(map(_chapter, asked)),
        trust=trust,
    )
