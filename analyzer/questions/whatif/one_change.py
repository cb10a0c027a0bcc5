"""The rules with and without one change."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from analyzer.engine import readers
from analyzer.engine.readers import ALL, TEAM
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment import pairing, phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import Factor, title_of
from analyzer.experiment.levels import level_findings
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.metrics import Described, described_metrics
from analyzer.experiment.question import Outcome
from analyzer.questions.whatif.changes import CHANGED, DIFFERENCE, changes_in_words, changes_meta, listing_of
from analyzer.render import numbers
from analyzer.render.view import Chart, Column, Dots, Listing, Row, Section, Style

_MOST_MOVED = 3
_VERDICT_ENDINGS = {
    "stronger": ", clearly more than is fair",
    "weaker": ", clearly less than is fair",
    "outside": ", outside the tolerance",
    "within": ", within the tolerance",
}


def _trio(measured: Measurement, lines: Sequence[tuple[str, str]], style: Style) -> list[Column]:
    columns = (("Base", BASE, style), ("Changed", CHANGED, style), ("Difference", DIFFERENCE, style.of_difference))
    return [
        Column(header, look, measured.worded(measured.row(variant, *line) for line in lines))
        for header, variant, look in columns
    ]


def _other_metrics(factor: Factor, subjects: Sequence[str]) -> dict[tuple[str, str], Described]:
    found = {(ALL, line.metric): line for line in described_metrics(factor.experiment.game)}
    found[ALL, "overall_win_rate"] = Described("overall_win_rate", "Win rate over all", Style.RATE)
    return found | {
        (each, "score"): Described("score", f"{factor.label(each)}: score", Style.NUMBER) for each in subjects
    }


def _side_effects(factor: Factor, measured: Measurement, subjects: Sequence[str]) -> tuple[list[Section], list[str]]:
    """The other metrics that clearly moved."""
    lines = _other_metrics(factor, subjects)
    moved = measured.clear_of(0.0, [key for line in lines if (key := Key(DIFFERENCE, *line)) in measured.figures])
    sections, told = [], []
    for style, title in ((Style.NUMBER, "Other figures that clearly move"), (Style.RATE, "Shares that clearly move")):
        picked = [line for line, about in lines.items() if about.style is style and Key(DIFFERENCE, *line) in moved]
        if picked:
            sections.append(
                Section(title, "", [lines[line].label for line in picked], _trio(measured, picked, style), focus=2)
            )
    for row in measured.rows(moved[:_MOST_MOVED]):
        about = lines[row.subject, row.metric]
        told.append(f"{about.label}, {numbers.spoken(row, about.style.of_difference)}")
    if len(moved) > _MOST_MOVED:
        told.append(f"and {len(moved) - _MOST_MOVED} more")
    return sections, [f"It also moves: {'; '.join(told)}."] if told else []


def _added_and_removed(factor: Factor, after: Factor, measured: Measurement) -> list[str]:
    """The levels that only one side has, and which so have no difference."""
    if after.name == TEAM:
        counts = [len(measured.keys(variant, "win_rate")) for variant in (BASE, CHANGED, DIFFERENCE)]
        line = f"Of {counts[0]:,} teams before and {counts[1]:,} after, the {counts[2]:,} in both are compared."
        return [line] if len(set(counts)) > 1 else []
    lines = []
    for side, variant, other, verb in (
        (after, CHANGED, BASE, "is new, and wins"),
        (factor, BASE, CHANGED, "is gone; it won"),
    ):
        for row in measured.rows(measured.keys(variant, "win_rate")):
            if measured.row(other, row.subject, "win_rate") is None:
                judged = measured.row(variant, row.subject, side.judged)
                verdict = _VERDICT_ENDINGS.get((judged and judged.verdict) or "", "")
                lines.append(f"{side.row_label(row)} {verb} {numbers.spoken(row, Style.RATE)}{verdict}.")
    return lines


def _findings(factor: Factor, after: Factor, measured: Measurement) -> list[str]:
    rows = measured.rows(measured.keys(DIFFERENCE, "win_rate"))

    def sentence(row: Row) -> str:
        ends = (measured.row(variant, row.subject, "win_rate") for variant in (BASE, CHANGED))
        before, now = (numbers.value(end, Style.RATE) for end in phrasing.present(ends))
        return f"{factor.row_label(row)} goes from winning {before} to {now}: {numbers.spoken(row, Style.POINTS)}"

    changes = [figure.estimate.value for key, figure in measured.figures.items() if key.variant == DIFFERENCE]
    lines = _added_and_removed(factor, after, measured)
    if not any(changes) and not lines:
        return ["The change made no difference at all in these games: every figure is the same with it."]
    lines += phrasing.family(rows, 0.0, measured.tolerance, factor.row_label, sentence, factor.noun, "its old win rate")
    if after.fair is not None:
        lines += [f"After the change: {line}" for line in level_findings(after, measured, CHANGED)[:1]]
    return lines


def play_one(factor: Factor, after: Factor, base: Variant, changed: Variant, title: str) -> Outcome:
    experiment, other = factor.experiment, after.experiment

    def read(batches: Sequence[Batch]) -> Iterator[Series]:
        before, now = list(factor.read(batches[0])), list(after.read(batches[1]))
        return iter([*before, *now, *readers.differences(now, before, DIFFERENCE)])

    def aim(key: Key) -> bool:
        return key.variant == DIFFERENCE and key.metric == "win_rate"

    measured = experiment.measure([base, changed], read, factor.default_games, aim)
    factor.judge(measured)
    after.judge(measured, CHANGED)
    keys = measured.keys(DIFFERENCE, "win_rate")
    mirrored = experiment.players == other.players == 2 and not experiment.together
    measured.judge(keys, 0.0, mirrored, words={"stronger": "rose", "weaker": "fell"})

    ranked = factor.noun != "seat" and factor.name is not None
    subjects = measured.ranked(DIFFERENCE, "win_rate") if ranked else []
    subjects = list(dict.fromkeys(subjects + factor.subjects(measured) + after.subjects(measured, CHANGED)))
    known = set(factor.subjects(measured))
    labels = [(factor if subject in known else after).label(subject) for subject in subjects]
    columns = _trio(measured, [(subject, "win_rate") for subject in subjects], Style.RATE)
    cells, edits = changes_meta(base, changed), changes_in_words(base, changed)
    sections, moved = _side_effects(factor, measured, subjects)
    tables: list[Section | Listing] = [*listing_of(edits)]
    tables += [Section("Win rates", title_of(factor.noun), labels, columns, 2, 0.0, ranked), *sections]
    fair = None if experiment.together or experiment.players != other.players else factor.fair_in(measured)
    charts: list[Chart] = [
        Dots(
            "Before and after",
            "Win rate",
            Style.RATE,
            labels,
            {each.header: each.rows for each in columns[:2]},
            fair,
            None,
            ranked,
        ),
        Dots(
            "The difference",
            "Changed minus base",
            Style.POINTS,
            labels,
            {"": columns[2].rows},
            0.0,
            measured.tolerance,
            ranked,
        ),
    ]
    trios = [
        [measured.figures[key._replace(variant=each)].estimate for each in (BASE, CHANGED, DIFFERENCE)] for key in keys
    ]
    saved, meta = pairing.saving(trios, measured.totals.games)
    findings = [*_findings(factor, after, measured), *moved, *saved]
    if not cells:
        findings = ["The two sets of rules do not differ, so every figure is the same with both."]
    meta |= {
        "changes": cells,
        "edits": edits,
        "changed_rules_hash": changed.rules.hash,
    }

    def name(row: Row) -> str:
        label = (factor if row.subject in known else after).row_label(row)
        return {CHANGED: f"{label} after the change", DIFFERENCE: f"{label}'s win rate"}.get(row.variant, label)

    rates = [tally.win_rate for tally in measured.tallies.values()]
    return Outcome(title, base, measured, findings, tables, charts, name, meta, win_rates=rates)
