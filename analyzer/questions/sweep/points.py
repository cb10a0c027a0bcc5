"""What a sweep found at each of its values, and the sentences that sum it up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from analyzer.engine.readers import ALL
from analyzer.experiment import phrasing
from analyzer.experiment.factors import Factor
from analyzer.experiment.measurement import Measurement
from analyzer.experiment.question import Concern
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Row, Style

_MOST_LEVELS = 6


@dataclass(frozen=True)
class Point:
    label: str
    rates: dict[str, Row]
    """The win rate of each level, by its name."""
    judged: dict[str, Row]
    """What has a verdict: among rivals the win rates, and for a team the levels' effects."""
    overall: Row | None
    """The win rate of a team or a lone player."""
    length: Row | None
    fair: float | None
    """A fair share, among rivals that all have the same."""
    fairs: dict[str, float]
    """What each level is judged against."""

    @classmethod
    def of(cls, factor: Factor, measured: Measurement, label: str) -> Point:
        rates, judged = (measured.rows(measured.keys(label, metric)) for metric in ("win_rate", factor.judged))
        together = factor.experiment.together
        return cls(
            label,
            {factor.row_label(row): row for row in rates},
            {factor.row_label(row): row for row in judged if row.verdict},
            (measured.row(label, ALL, "overall_win_rate") or rates[0]) if together else None,
            measured.row(label, ALL, "length"),
            None if together else factor.fair_in(measured, label),
            {factor.row_label(row): factor.fair_of(measured, row.subject, label) for row in rates},
        )

    def gap(self, name: str) -> float:
        return self.judged[name].estimate - self.fairs[name]

    @property
    def furthest(self) -> str:
        """The level that is furthest from fair."""
        return max(self.judged, key=lambda name: round(abs(self.gap(name)), 9))


def shown_levels(points: Sequence[Point]) -> list[str]:
    """All levels, or of many those that do best and worst."""
    names = list(dict.fromkeys(name for point in points for name in point.rates))
    if len(names) <= _MOST_LEVELS:
        return names
    names.sort(key=lambda name: -fmean(point.rates[name].estimate for point in points if name in point.rates))
    return names[: _MOST_LEVELS // 2] + names[-_MOST_LEVELS // 2 :]


def worst_player_count(factor: Factor, points: Sequence[Point]) -> Iterator[Concern]:
    """For a sweep of `players` among rivals: the level that is furthest outside the tolerance, if any is."""
    outside = [(point, name) for point in points for name, row in point.judged.items() if row.verdict == "outside"]
    if outside and not factor.by_effect:
        point, name = max(outside, key=lambda each: round(abs(each[0].gap(each[1])), 9))
        row, gap, count = point.judged[name], point.gap(name), point.label.partition("=")[2]
        opening = f"With {count} players, {factor.plain_name(row.subject)} wins"
        text = (
            f"{opening} {numbers.spoken(row, Style.RATE)} of games, where {numbers.percent(point.fairs[name])} is fair."
        )
        yield Concern(f"{opening} too {'often' if gap > 0 else 'seldom'}", text, abs(gap), row)


def _span(rows: Sequence[Row], style: Style) -> str:
    low, high = (f"{numbers.spoken(row, style)} at {row.variant}" for row in phrasing.extremes(rows))
    return f"from {low} to {high}" if len(rows) > 1 else low


def _fairness(points: Sequence[Point], noun: str, tolerance: float | None, values: str) -> Iterator[str]:
    """`values` is what the values that were played are called."""
    best, worst = (pick(points, key=lambda point: abs(point.gap(point.furthest))) for pick in (min, max))
    for point, opening in ((best, "Nearest to"), (worst, "Furthest from")):
        share = phrasing.share_sentence(point.furthest, point.judged[point.furthest], point.fairs[point.furthest])
        if len(points) == 1:
            yield f"At {point.label}, {share}."
            return
        yield f"{opening} fair in these games is {point.label}, where {share}."
        if best is worst:
            break
    even = [each.label for each in points if all(row.verdict in ("unclear", "within") for row in each.judged.values())]
    if tolerance:
        claim = f"every {noun} is within ±{numbers.points(tolerance)} of a fair share"
        yield f"At {numbers.joined(even)}, {claim}." if even else f"At no {values} do these games show that {claim}."
    elif even:
        yield f"No {noun} clearly differs from a fair share at {numbers.joined(even)}."
    else:
        yield f"At every {values} some {noun} clearly differs from a fair share."


def _level_sentence(points: Sequence[Point], name: str, by_effect: bool, values: str) -> str:
    rows = [point.judged[name] for point in points]
    goal, parts = "the others" if by_effect else "a fair share", []
    for side, sign in (("above", 1), ("below", -1)):
        clear = [each.label for each in points if each.judged[name].verdict in CLEAR and each.gap(name) * sign > 0]
        if clear:
            where = f"every {values}" if len(clear) == len(points) > 1 else numbers.joined(clear, 4)
            parts.append(f"clearly {side} {goal} at {where}")
    figures = f"adds {_span(rows, Style.POINTS)}" if by_effect else f"wins {_span(rows, Style.RATE)}"
    tolerated = any(row.verdict in phrasing.TOLERANCE_WORDS for row in rows)
    nowhere = "nowhere clearly outside the tolerance" if tolerated else f"nowhere clearly different from {goal}"
    return f"{name} {figures}: {', and '.join(parts) or nowhere}."


def findings_of(points: Sequence[Point], factor: Factor, planned: int) -> Iterator[str]:
    judged = [point for point in points if point.judged]
    values = "value" if len(judged) == planned else "value judged"
    if overall := [point.overall for point in points if point.overall]:
        yield f"The win rate {'runs' if len(overall) > 1 else 'is'} {_span(overall, Style.RATE)}."
    if among_rivals := [point for point in judged if not point.overall]:
        yield from _fairness(among_rivals, factor.noun, factor.experiment.settings.tolerance, values)
    shown = shown_levels(points)
    for name in shown if factor.is_role else ():
        if having := [point for point in among_rivals or judged if name in point.judged]:
            yield _level_sentence(having, name, not among_rivals, values)
    if (count := len({name for point in points for name in point.rates})) > len(shown):
        yield f"Of the {count:,} {factor.noun}s, the best and worst {len(shown)} are shown; --format csv has them all."
    if judged and (unjudged := [point.label for point in points if not point.judged and not point.overall]):
        yield f"Nobody won a game at {numbers.joined(unjudged)}, so nothing is judged there."
    if len(points) < planned:
        yield f"Only {len(points):,} of the {planned:,} values {'was' if len(points) == 1 else 'were'} played."
