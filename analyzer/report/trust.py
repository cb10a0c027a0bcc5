"""A report's last part: how good the bots are, what was guessed, and what was not tested."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from analyzer.experiment.contests import LEAD
from analyzer.experiment.context import Experiment
from analyzer.experiment.factors import factors_of
from analyzer.experiment.phrasing import capitalised
from analyzer.experiment.provenance import stand_in_clauses
from analyzer.experiment.robustness import wording
from analyzer.experiment.robustness.claims import foremost
from analyzer.inputs.bots import EXPERT, SEARCH
from analyzer.inputs.names import cells_of
from analyzer.inputs.shipped import shipped
from analyzer.questions import ladder
from analyzer.questions.impact import measurable
from analyzer.render import numbers
from analyzer.render.view import Listing, Row, Style
from analyzer.report.asked import Asked
from analyzer.report.document import Chapter


def skill_gap(skill: Chapter) -> list[str]:
    """A reader of page one alone should learn that the bots play far from their best."""
    rows = map(Row._make, skill.rows)
    better = [row for row in rows if row.subject.startswith((SEARCH, EXPERT)) and row.verdict == "stronger"]
    if not better:
        return []
    best = max(better, key=lambda row: row.estimate)
    gap = (
        f"adds {numbers.spoken(best, Style.POINTS)} to their win rate"
        if best.metric == LEAD
        else f"beats them in {numbers.spoken(best, Style.RATE)} of games"
    )
    return [f"The usual bots are practised, not experts: a slow one that looks far ahead {gap}."]


def guesses(experiment: Experiment) -> list[str]:
    clauses = stand_in_clauses(experiment.rules)
    return [f"{capitalised('; '.join(clauses))}." if clauses else "No card or rule here is a guess of ours."]


def assumed_rules(experiment: Experiment) -> list[Chapter]:
    rules, cells = experiment.rules, cells_of(experiment.game.options)
    lines = [[cells[name].about, rules.book.options.texts()[name] or "none"] for name in rules.stand_in_options]
    finding = "The rulebook leaves these open, or we could not see the component that settles them."
    table = Listing("", ["Rule", "We play"], lines)
    return [Chapter("assumed", "The rules that we assumed", "", [finding], [table])] if lines else []


def ladder_chapter(experiment: Experiment, asked: Asked) -> Chapter:
    skill, together = asked.reply.answer, asked.together
    stored, mark = ladder.stored_rungs(experiment.game)
    rows = [*map(Row._make, skill.rows), *stored]
    stale = bool(stored) and mark != skill.meta["fingerprint"]
    rows = [row._replace(subject=f"{row.subject} (stale)") if stale and row in stored else row for row in rows]
    section, chart = ladder.views(rows, together, skill.meta["even_share"])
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


def seldom_used_chapter(asked: Sequence[Asked]) -> Chapter:
    weighed = [rows for each in asked if (rows := each.summary.seldom_used) is not None]
    lines = [[table, name, numbers.compact(row, Style.NUMBER)] for rows in weighed for table, name, row in rows]
    uncounted = [each.reply.answer.meta["of"] for each in asked if not each.summary.uses_counted]
    if not weighed:
        finding = "No cards or abilities were weighed."
    elif lines:
        finding = (
            "Even when granted, each row below is used in under one game in twenty. "
            "A low worth there may be the bot's fault."
        )
    else:
        finding = "When granted, every card and ability that was weighed is used in at least one game in twenty."
    findings = [] if uncounted and not lines else [finding]
    findings += [f"None of the {table} was ever counted as used." for table in dict.fromkeys(uncounted)]
    return Chapter(
        "seldom",
        "What the bots seldom use",
        "",
        findings,
        [Listing("", ["Table", "Row", "Uses a game"], lines)] if lines else [],
    )


def robustness_chapter(asked: Sequence[Asked]) -> Chapter:
    findings, tables = [], list[Listing]()
    for each in asked:
        if (robust := each.reply.robust) is None or not robust.tried:
            continue
        claims = foremost(robust.claims)
        sets, flips = len(wording.card_sets_in(robust.tried)), sum(bool(claim.flips) for claim in claims)
        others = [numbers.counted(sets, "card set")] if sets else []
        others += [f"{len(robust.tried) - sets} other readings and bots"] if len(robust.tried) > sets else []
        changes = f"{flips} verdicts change" if flips > 1 else f"{flips or 'no'} verdict changes"
        changes = changes if any(claim.row.verdict for claim in claims) else "measured again"
        findings.append(
            f"{each.title}: {changes} under {' and '.join(others)}, {numbers.counted(robust.games, 'game')} each."
        )
        moves, *flipping = wording.tables(claims, robust.tried)
        tables += [replace(moves, title=each.title), *flipping]
    findings = findings or ["No question was asked again under them."]
    return Chapter("robust", "On other card sets, readings and bots", "", findings, tables)


def untested_chapter(experiment: Experiment, asked: Sequence[Asked], interrupted: bool) -> Chapter:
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
