"""Several versions of the rules, each against the same base."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analyzer.engine import readers
from analyzer.engine.readers import TEAM
from analyzer.engine.totals import Key, Series
from analyzer.engine.variant import Batch, Variant
from analyzer.experiment import phrasing
from analyzer.experiment.context import BASE
from analyzer.experiment.factors import Factor, title_of
from analyzer.experiment.levels import level_findings
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Outcome
from analyzer.questions.whatif.changes import DIFFERENCE, changes_in_words, changes_meta, listing_of
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Column, Dots, Listing, Row, Section, Style


class Version(NamedTuple):
    name: str
    factor: Factor
    variant: Variant

    @property
    def difference(self) -> str:
        return f"{DIFFERENCE}:{self.name}"


def _findings(version: Version, factor: Factor, measured: Measurement) -> Iterator[str]:
    """The clearest move, and how fair the version is."""
    rows = measured.rows(measured.keys(version.difference, "win_rate"))
    if clear := sorted((row for row in rows if row.verdict in CLEAR), key=lambda row: -abs(row.estimate)):
        others = f" Also clearly moved: {numbers.joined(list(map(factor.row_label, clear[1:])))}." if clear[1:] else ""
        move = numbers.spoken(clear[0], Style.POINTS)
        yield f"With {version.name}, the win rate of {factor.row_label(clear[0])} moves by {move}.{others}"
    elif rows:
        moves = "clearly moves beyond the tolerance" if measured.tolerance else "clearly moves"
        reach = numbers.points(phrasing.reach(rows, 0.0))
        yield f"With {version.name}, no win rate {moves}; the intervals allow up to {reach}."
    if version.factor.fair is not None:
        lines = level_findings(version.factor, measured, version.variant.label)
        yield from (f"In {version.name}: {line}" for line in lines[:1])


def play_side_by_side(factor: Factor, base: Variant, versions: Sequence[Version]) -> Outcome:
    experiment, differences = factor.experiment, {version.difference: version for version in versions}

    def read(batches: Sequence[Batch]) -> Iterator[Series]:
        before = list(factor.read(batches[0]))
        yield from before
        for version, batch in zip(versions, batches[1:], strict=True):
            now = list(version.factor.read(batch))
            yield from (*now, *readers.differences(now, before, version.difference))

    def aim(key: Key) -> bool:
        return key.variant in differences and key.metric == "win_rate"

    variants = [base, *(version.variant for version in versions)]
    measured = experiment.measure(variants, read, factor.default_games, aim)
    measured.judge(list(filter(aim, measured.figures)), 0.0, words={"stronger": "rose", "weaker": "fell"})
    measured.alpha /= len(variants)  # The fairest of several would otherwise look fair by chance.
    labels: dict[str, str] = {}
    for side, variant in zip((factor, *(version.factor for version in versions)), variants, strict=True):
        side.judge(measured, variant.label)
        labels |= {each: side.label(each) for each in side.subjects(measured, variant.label) if each not in labels}

    def column(header: str, variant: str, style: Style) -> Column:
        return Column(header, style, measured.column(variant, labels, "win_rate"))

    rates = [
        column("Base", BASE, Style.RATE),
        *(column(each.name, each.variant.label, Style.RATE) for each in versions),
    ]
    moves = [column(each.name, each.difference, Style.POINTS) for each in versions]
    edits = {version.name: changes_in_words(base, version.variant) for version in versions}
    names, heading, ranked = list(labels.values()), title_of(factor.noun), factor.name == TEAM
    tables: list[Section | Listing] = [
        *(listing for name, texts in edits.items() for listing in listing_of(texts, f"What differs in {name}")),
        Section("Win rates", heading, names, rates, -1, ranked=ranked),
        Section("Each minus the base (* clear)", heading, names, moves, -1, 0.0, ranked, starred=True),
    ]
    fair = None if experiment.together else factor.fair_in(measured)
    # With the base last, each version has one colour in both charts.
    series = [{each.header: each.rows for each in columns} for columns in ([*rates[1:], rates[0]], moves)]
    charts = [
        Dots("Side by side", "Win rate", Style.RATE, names, series[0], fair, None, ranked),
        Dots("The differences", "Each minus the base", Style.POINTS, names, series[1], 0.0, measured.tolerance, ranked),
    ]
    findings = [line for version in versions if edits[version.name] for line in _findings(version, factor, measured)]
    findings += [f"The rules of {name} do not differ from the base." for name, texts in edits.items() if not texts]
    about = {
        name: {"changes": changes_meta(base, variant), "edits": edits[name], "rules_hash": variant.rules.hash}
        for name, _, variant in versions
    }

    def name(row: Row) -> str:
        label, version = labels.get(row.subject, row.subject), row.variant.partition(":")[2]
        return f"{label} in {version}" if version else label

    title, wins = "versions of the rules side by side", [tally.win_rate for tally in measured.tallies.values()]
    return Outcome(title, base, measured, findings, tables, charts, name, {"versions": about}, win_rates=wins)
