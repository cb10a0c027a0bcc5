"""Puts a family of verdicts into plain sentences."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from analyzer.experiment.question import Standing
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Row, Style

TOLERANCE_WORDS = {"outside": "outside tolerance", "undecided": "undecided", "within": "within tolerance"}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_MOST_SENTENCES = 4

Fair = float | Callable[[Row], float]
"""One fair value for all rows, or each row's own."""


def _fair_for(row: Row, fair: Fair) -> float:
    return fair(row) if callable(fair) else fair


def gap_row(row: Row | None, fair: float) -> Row | None:
    """A win rate minus its fair share."""
    if row is None or row.low is None or row.high is None:
        return None
    return row._replace(estimate=row.estimate - fair, low=row.low - fair, high=row.high - fair)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def present(rows: Iterable[Row | None]) -> list[Row]:
    return [row for row in rows if row is not None]


def extremes(rows: Sequence[Row]) -> tuple[Row, Row]:
    """The lowest and the highest."""
    return min(rows, key=lambda row: row.estimate), max(rows, key=lambda row: row.estimate)


def reach(rows: Sequence[Row], fair: Fair) -> float:
    """The furthest from fair that any of the intervals goes."""
    ends = ((row, row.estimate if end is None else end) for row in rows for end in (row.low, row.high))
    return max(abs(end - _fair_for(row, fair)) for row, end in ends)


def share_sentence(name: str, row: Row, fair: float) -> str:
    gap = numbers.points(row.estimate - fair, numbers.digits_for([row], Style.RATE))
    side = "above" if row.estimate > fair else "below"
    return f"{name} wins {numbers.spoken(row, Style.RATE)}, {gap} {side} a fair share"


def family(
    rows: Sequence[Row],
    fair: Fair,
    tolerance: float | None,
    name: Callable[[Row], str],
    sentence: Callable[[Row], str],
    noun: str,
    goal: str,
) -> list[str]:
    """The clear cases, the strongest and the weakest first; then the rest. `goal` is what `fair` is called."""
    gaps = {row: row.estimate - _fair_for(row, fair) for row in rows}
    clear = sorted((row for row in rows if row.verdict in CLEAR), key=lambda row: -gaps[row])
    above, below = [row for row in clear if gaps[row] > 0], [row for row in clear[::-1] if gaps[row] <= 0]
    told = above[: max(2, _MOST_SENTENCES - len(below))]
    told += below[: _MOST_SENTENCES - len(told)]
    band = f"±{numbers.points(tolerance or 0)}"
    lines = [capitalised(sentence(row)) + (f", outside the tolerance of {band}." if tolerance else ".") for row in told]

    def names(picked: Sequence[Row]) -> str:
        return numbers.joined(list(map(name, picked)))

    for side, picked in (("above", above), ("below", below)):
        if untold := [row for row in picked if row not in told]:
            lines.append(f"Also clearly {side} {goal}: {names(untold)}.")
    for verdict in ("within", "undecided", "unclear"):
        picked = [row for row in rows if row.verdict == verdict]
        if not picked:
            continue
        everyone, furthest = len(picked) == len(rows) > 1, numbers.points(reach(picked, fair))
        who = f"every {noun}" if everyone else names(picked)
        verb = "is" if everyone or len(picked) == 1 else "are"
        if verdict == "within":
            lines.append(f"{capitalised(who)} {verb} within {band} of {goal}.")
        elif verdict == "undecided":
            lines.append(f"These games cannot tell whether {who} {verb} within {band} of {goal}.")
        else:
            who = f"any {noun}" if everyone else who
            lines.append(f"No clear difference from {goal} for {who}; the intervals allow up to {furthest}.")
    return lines


def games_in(rate: float, every: int) -> str:
    """A rate as a number of games in `every`."""
    return f"{rate * every:.1f}".removesuffix(".0")


def standing(rows: Sequence[Row], sentence: Callable[[Row], str], fair: Fair = 0.0) -> Standing | None:
    """The worst verdict among rows that were held to a tolerance, with a sentence on the highest and the lowest."""
    rows = sorted(
        (row for row in rows if row.verdict in TOLERANCE_WORDS), key=lambda row: row.estimate - _fair_for(row, fair)
    )
    if not rows:
        return None
    worst = next(each for each in TOLERANCE_WORDS if any(row.verdict == each for row in rows))
    lines = [sentence(row) for row in dict.fromkeys((rows[-1], rows[0]))]
    if worst != "within":
        count = sum(row.verdict == worst for row in rows)
        lines.append(f"{count} of {len(rows)} {'is' if count == 1 else 'are'} {TOLERANCE_WORDS[worst]}.")
    return Standing(worst, " ".join(lines))
