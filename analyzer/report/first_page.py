"""Page one: the few findings that matter most, each with its fix and how sure it is. It holds no key, id or flag."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analyzer.engine.readers import ALL
from analyzer.experiment.commands import set_flags
from analyzer.experiment.edits import edits_between
from analyzer.experiment.question import Concern
from analyzer.inputs.rules import Rules
from analyzer.render import numbers
from analyzer.report.asked import Asked
from analyzer.report.certainty import checks_of, in_a_word
from analyzer.report.document import Finding, Note

MOST_FINDINGS = 5
_NO_FIX = "No fix was looked for: the study names no numbers that may change."
_STATES = {"within": "Fair", "undecided": "Too close to call", "outside": "Unfair"}


def setting_of(asked: Asked, usual: Rules) -> str:
    """The players, the tolerance, and how the question's rules differ from the report's."""
    outcome = asked.reply.outcome
    parts = [] if "players" in outcome.varied else [numbers.counted(asked.rules.book.players, "player")]
    if tolerance := outcome.measured.tolerance:
        parts.append(f"tolerance ±{numbers.points(tolerance)}")
    return " · ".join([*parts, *_other_rules(asked, usual)])


def _other_rules(asked: Asked, usual: Rules) -> list[str]:
    if asked.rules.changes == usual.changes or asked.reply.outcome.varied:
        return []
    return [edit.text for edit in edits_between(usual, asked.rules)]


def _concerns(study: Sequence[Asked]) -> list[tuple[Concern, Asked]]:
    """The largest first, but single cards last, since each is in only some games.

    All that is wrong with a factor is one concern. Of several questions about it, that is from the plainest.
    """
    found, by_factor = list[tuple[Concern, Asked]](), dict[str, tuple[Concern, Asked]]()
    for asked in sorted(study, key=lambda each: (bool(each.reply.outcome.varied), each.summary.fix is not None)):
        concerns = sorted(asked.summary.concerns, key=lambda each: -each.size)
        if concerns and asked.summary.factor:
            whole = replace(concerns[0], text=" ".join(each.text for each in concerns))
            by_factor.setdefault(asked.summary.factor, (whole, asked))
        else:
            found += [(each, asked) for each in concerns]
    return sorted([*by_factor.values(), *found], key=lambda each: (each[1].question == "impact", -each[0].size))


def _looser(fixer: Asked, asked: Asked) -> str:
    reached, wanted = (each.reply.outcome.measured.tolerance or 0.0 for each in (fixer, asked))
    return f" The fix was held to a looser standard than the ±{100 * wanted:.1f} above." if reached > wanted > 0 else ""


def _finding(concern: Concern, asked: Asked, study: Sequence[Asked], usual: Rules) -> Finding:
    related = [each for each in study if asked.summary.factor and each.topic == asked.topic]
    causes = [each.summary.causes.get(concern.row.subject, "") for each in related] if concern.row else []
    fixer = next((each for each in related if each.summary.fix is not None), None)
    fix = fixer.summary.fix if fixer else None
    checks = checks_of(asked, concern.row, study)
    charts = [concern.chart] if concern.chart else asked.reply.outcome.charts
    return Finding(
        heading=concern.heading,
        text=" ".join([concern.text, *list(filter(None, causes))[:1]]),
        setting=setting_of(asked, usual),
        chart=charts[0] if charts else None,
        edits=[f"{edit}." for edit in fix.edits] if fix else [],
        fix=fix.text + _looser(fixer, asked) if fix and fixer else concern.advice or _NO_FIX,
        flags=set_flags(fix.changes) if fix else "",
        certainty=in_a_word(checks),
        checks=checks,
        shift=asked.shift.sentence if asked.shift else "",
        command=asked.reply.request.command,
    )


def findings_of(study: Sequence[Asked], usual: Rules) -> list[Finding]:
    return [_finding(*each, study, usual) for each in _concerns(study)[:MOST_FINDINGS]]


def notes_of(study: Sequence[Asked], usual: Rules) -> Iterator[Note]:
    """The rest in a line each: lesser concerns, what is fair, how hard the game is, and each question's headline."""
    concerns = _concerns(study)
    yield from (Note(concern.heading, concern.text) for concern, _ in concerns[MOST_FINDINGS:])
    told, factors = set[str](), {asked.summary.factor for _, asked in concerns}
    others = ["".join(f" ({text})" for text in _other_rules(asked, usual)) for asked in study]
    unchanged = " (the usual rules)" if any(others) else ""
    for asked, rules in zip(study, others, strict=True):
        summary = asked.summary
        if summary.difficulty and asked.rules.hash not in told:
            told.add(asked.rules.hash)
            endings = (each.summary.causes.get(ALL, "") for each in study if each.topic[1:] == asked.topic[1:])
            title = f"How hard it is{rules or unchanged}"
            yield Note(title, " ".join([summary.difficulty, *list(filter(None, endings))[:1]]))
        if summary.concerns:
            continue
        if summary.fix is not None:
            if summary.fix.edits and not any(each.topic == asked.topic for _, each in concerns):
                yield Note(asked.title, " ".join([*(f"{edit}." for edit in summary.fix.edits), summary.fix.text]))
        elif summary.standing and not (asked.reply.squeeze and summary.factor in factors):
            caveat = " Nearly every game ends the same way, which hides differences." if asked.reply.squeeze else ""
            yield Note(asked.title, f"{_STATES[summary.standing.verdict]}. {summary.standing.sentence}{caveat}")
        elif summary.headline:
            yield Note(asked.title, summary.headline)


def opening_of(study: Sequence[Asked], findings: int, interrupted: bool) -> str:
    fairness = [each for each in study if each.reply.request.question.about_fairness]
    judged = [each for each in study if each.summary.standing]
    verdicts = {each.summary.standing.verdict for each in judged if each.summary.standing}
    cut_short = "The study was interrupted before it had asked all of its questions."
    if findings:
        count = ("One thing stands", "Two things stand", "Three things stand", "Four things stand", "Five things stand")
        return f"{count[findings - 1]} out." + (f" {cut_short}" if interrupted else "")
    if interrupted:
        return f"Nothing yet. {cut_short}"
    if any(each.reply.outcome.measured.nobody_won for each in fairness):
        return "Nothing yet. Balance cannot be judged from games that nobody wins. Find out why first."
    if judged and all(each.reply.squeeze for each in judged):
        return "Nothing yet. Nearly every game ends the same way, which would hide an imbalance. Ask where it does not."
    if verdicts == {"within"}:
        return "No change is needed. Every balance question is within its tolerance."
    if judged:
        return "Nothing is clearly wrong, but these games are too few to call everything fair."
    return "Nothing is clearly wrong, but the study asked no question about fairness."
