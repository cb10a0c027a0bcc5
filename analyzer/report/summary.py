"""Composes a report from its answers: page one, a chapter for each question, and how far to trust it."""

from __future__ import annotations

from collections.abc import Sequence

from analyzer.experiment.context import Experiment
from analyzer.experiment.edits import edits_between
from analyzer.render import numbers
from analyzer.render.view import Listing
from analyzer.report import cards, first_page, trust
from analyzer.report.asked import Asked
from analyzer.report.document import Chapter, Part, Report
from analyzer.report.versions import Versions
from analyzer.version import __version__

_CARDS, _BALANCE = "The cards", "Balance in detail"
_PARTS = {
    "Ways to win": ("strategies", "compare", "restrict"),
    "Luck, and how a game goes": ("luck", "why", "run"),
    _CARDS: ("impact",),
    _BALANCE: (),
}
"""The questions of each part. Any other goes into the last."""


def _part_of(asked: Asked) -> str:
    named = (title for title, questions in _PARTS.items() if asked.question in questions)
    return _BALANCE if asked.summary.causes and asked.summary.factor else next(named, _BALANCE)


def _chapter(asked: Asked, experiment: Experiment) -> Chapter:
    reply, answer = asked.reply, asked.reply.answer
    tables = [*reply.outcome.tables, *(reply.levels.tables if reply.levels else ())]
    if name := cards.weighed_table(asked):
        tables = [cards.card_list(asked.rules, experiment.game.table(name), reply.outcome.measured)]
    charts = [*reply.outcome.charts, *(chart for chart in answer.view.charts if chart not in reply.outcome.charts)]
    games = numbers.counted(answer.meta["games"], "game")
    return Chapter(
        asked.name,
        asked.title,
        " · ".join(filter(None, [games, first_page.setting_of(asked, experiment.rules)])),
        reply.findings,
        tables,
        charts,
        reply.request.command,
        answer.columns,
        answer.rows,
        answer.top,
        answer.view.details,
    )


def _changes(versions: Versions, study: Sequence[Asked]) -> Part:
    edits = [f"{edit.text}." for edit in versions.edits] or ["The two versions have the same rules and cards."]
    shifts = [f"{each.title}. {each.shift.sentence}" for each in study if each.shift]
    details = "Both versions were played by the same bots, on the same deals."
    chapters = [Chapter("edits", "The edits", "", edits)]
    if versions.edits:
        chapters.append(Chapter("shifts", "What they did", details, shifts or ["No question here could follow them."]))
    return Part("What changed since the last version", chapters)


def _details(experiment: Experiment, study: Sequence[Asked], draft: int | None) -> str:
    unchanged = experiment.changed(changes=())
    details = [numbers.counted(experiment.players, "player")]
    details.append(f"{numbers.counted(sum(each.reply.games for each in study), 'game')} played by bots")
    if experiment.settings.changes:
        details += [edit.text for edit in edits_between(unchanged.rules, experiment.rules)]
    return " · ".join([*details, f"a draft, with {numbers.counted(draft, 'game')} a question"] if draft else details)


def _colophon(experiment: Experiment) -> str:
    settings, bots = experiment.settings, dict.fromkeys(bot.title for bot in experiment.seated_bots()[0])
    parts = [f"bot {', '.join(bots)}", f"seed {settings.seed}", *settings.changes]
    return " · ".join([*parts, f"rules {experiment.rules.hash[:8]}", f"playtest {__version__}"])


def compose(
    experiment: Experiment,
    title: str,
    study: Sequence[Asked],
    checks: Sequence[Asked],
    versions: Versions | None,
    draft: int | None,
    interrupted: bool,
) -> Report:
    """`checks` are the skill ladder and then the known facts, as far as they were asked."""
    parts = {name: [_chapter(each, experiment) for each in study if _part_of(each) == name] for name in _PARTS}
    if lists := list[Listing](cards.unweighed_lists(experiment.rules, study)):
        parts[_CARDS].append(Chapter("cards", "The other cards" if parts[_CARDS] else "As played", "", [], lists))
    ladders = [trust.ladder_chapter(experiment, each) for each in checks[:1]]
    last = [
        *ladders,
        *(_chapter(each, experiment) for each in checks[1:]),
        *trust.assumed_rules(experiment),
        trust.seldom_used_chapter(study),
        trust.robustness_chapter(study),
        trust.untested_chapter(experiment, study, interrupted),
    ]
    findings = first_page.findings_of(study, experiment.rules)
    return Report(
        title=title or f"{experiment.game.title}: balance report",
        details=_details(experiment, study, draft),
        opening=first_page.opening_of(study, len(findings), interrupted),
        findings=findings,
        notes=list(first_page.notes_of(study, experiment.rules)),
        rests_on=[
            *trust.guesses(experiment),
            *(each.summary.headline for each in checks if each.summary.headline),
            *(line for chapter in ladders for line in trust.skill_gap(chapter)),
        ],
        parts=[
            *([_changes(versions, study)] if versions else []),
            *(Part(name, each) for name, each in parts.items() if each),
            Part("How far to trust it", last),
        ],
        colophon=_colophon(experiment),
    )
