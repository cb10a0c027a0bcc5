"""Composes a report from its answers: page one, a chapter for each question, and how far to trust it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from analyzer.answer import Answer
from analyzer.engine.readers import ALL
from analyzer.experiment.context import BASE, Experiment
from analyzer.experiment.factors import Factor, factors_of, title_of
from analyzer.experiment.provenance import stand_in_line
from analyzer.inputs.bots import SEARCH
from analyzer.inputs.shipped import shipped
from analyzer.inputs.study import Item
from analyzer.questions import ladder
from analyzer.questions.compare import LEAD
from analyzer.questions.impact import SELDOM, measurable
from analyzer.questions.rebalance import APPLY
from analyzer.render import numbers
from analyzer.render.view import Listing, Row, Style
from analyzer.report.document import Chapter, Fix, Report, Verdict
from analyzer.version import __version__

_TITLES = {"compare": "Strategies", "tiebreak": "The tiebreak", "run": "How a game unfolds"}
_MOST_CHANGES_ON_PAGE_ONE = 4
_STATES = {"outside": "outside tolerance", "undecided": "undecided", "within": "within tolerance"}


@dataclass(frozen=True)
class Asked:
    item: Item
    answer: Answer
    command: str
    together: bool

    @property
    def name(self) -> str:
        about = self.answer.meta.get("by") or self.answer.meta.get("of") or ""
        return re.sub(r"\W+", "-", f"{self.item.ask} {about}".strip())

    @property
    def title(self) -> str:
        meta, ask = self.answer.meta, self.item.ask
        if self.item.title or ask in _TITLES:
            return self.item.title or _TITLES[ask]
        if ask == "balance":
            return f"{title_of(meta['by'])}s"
        if ask == "sweep" and all(label.startswith("players=") and ";" not in label for label in meta["variants"]):
            return "Player counts"
        title = self.answer.view.title.rpartition(": ")[2]
        return title[:1].upper() + title[1:]

    def rows(self, metric: str) -> list[Row]:
        return [row for row in map(Row._make, self.answer.rows) if row.variant == BASE and row.metric == metric]

    def split_findings(self) -> tuple[list[str], list[str]]:
        """Its own findings, and those of `--robust`. What it rests on is said once, on page one."""
        robust = self.answer.meta.get("robust", {}).get("findings", [])
        return [line for line in self.answer.findings if line not in robust and not line.startswith("Caution:")], robust


def _games_in(rate: float, every: int) -> str:
    return f"{rate * every:.1f}".removesuffix(".0")


def _plainly(asked: Asked, row: Row, label: str) -> str:
    if row.metric == "tiebreak_effect":
        way = "gains the win in" if row.estimate > 0 else "loses the win in"
        return f"By it, {label.lower()} {way} {_games_in(abs(row.estimate), 1000)} of 1,000 games."
    if row.metric == "win_rate":
        fair = 1 / asked.answer.meta["players"]
        every = 10 if abs(row.estimate - fair) >= 0.015 else 100
        return (
            f"{label} wins {_games_in(row.estimate, every)} games in {every}, where {_games_in(fair, every)} is fair."
        )
    rate = next(each.estimate for each in asked.rows("win_rate") if each.subject == row.subject)
    without = _games_in(rate - row.estimate, 100)
    return f"With {label}, {_games_in(rate, 100)} games in 100 are won, and {without} without."


def _verdict(experiment: Experiment, asked: Asked) -> Verdict | None:
    by = asked.answer.meta.get("by")
    if asked.item.ask not in ("balance", "tiebreak") or by == "team":
        return None
    metric = "tiebreak_effect" if asked.item.ask == "tiebreak" else "win_rate_effect" if asked.together else "win_rate"
    rows = sorted((row for row in asked.rows(metric) if row.verdict), key=lambda row: row.estimate)
    if not rows:
        return None
    state = next(each for each in _STATES if any(row.verdict == each for row in rows))
    label = Factor(experiment, by).label
    count = sum(row.verdict == state for row in rows)
    tally = "" if state == "within" else f" {count} of {len(rows)} {'is' if count == 1 else 'are'} {state}."
    ends = " ".join(_plainly(asked, row, label(row.subject)) for row in dict.fromkeys((rows[-1], rows[0])))
    return Verdict(asked.title, _STATES[state], ends + tally)


def _headlines(asked: Sequence[Asked]) -> list[str]:
    """How hard a cooperative game is, and which strategy wins."""
    lines = [each.answer.findings[0] for each in asked if each.item.ask == "run" and each.together][:1]
    overall = [row for each in asked for row in each.rows("overall_win_rate") if row.subject == ALL]
    if overall and not lines:
        lines.append(f"The bots win {numbers.spoken(overall[0], Style.RATE)} of games.")
    return lines + [each.answer.findings[0] for each in asked if each.item.ask == "compare"][:1]


def _fix(asked: Asked) -> Fix:
    findings = asked.split_findings()[0]
    flags = "".join(line.removeprefix(APPLY) for line in findings if line.startswith(APPLY))
    text = " ".join(line for line in findings if not line.startswith(APPLY))
    if len(asked.answer.meta["proposal"]) > _MOST_CHANGES_ON_PAGE_ONE:
        return Fix(asked.title, f"{text} Its part of this report lists the changes.")
    return Fix(asked.title, text, flags)


def _recommended(asked: Sequence[Asked], verdicts: Sequence[Verdict]) -> list[Fix]:
    if fixes := [_fix(each) for each in asked if each.item.ask == "rebalance"]:
        return fixes
    if verdicts and all(verdict.state == _STATES["within"] for verdict in verdicts):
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


def _seldom_used(experiment: Experiment, asked: Sequence[Asked]) -> Chapter:
    weighed = [each for each in asked if each.item.ask == "impact"]
    lines = []
    for each in weighed:
        table = each.answer.meta["of"]
        labels = {row.id: row.label for row in experiment.rules.book.tables[table]}
        lines += [
            [table, labels.get(row.subject, row.subject), numbers.compact(row, Style.NUMBER)]
            for row in each.rows("used")
            if row.estimate < SELDOM
        ]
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
    counts |= {
        int(found[1])
        for meta in metas
        for label in meta.get("variants", ())
        if (found := re.search(r"players=(\d+)", label))
    }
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
    verdicts = [verdict for each in asked if (verdict := _verdict(experiment, each))]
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
    trust += [_seldom_used(experiment, asked), _robustness(asked), _untested(experiment, asked, interrupted)]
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
