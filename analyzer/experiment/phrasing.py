"""Puts a family of verdicts into plain sentences."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from analyzer.experiment.question import Standing
from analyzer.render import numbers
from analyzer.render.view import CLEAR, Row, Style

TOLERANCE_WORDS = {"outside": "outside tolerance", "undecided": "undecided", "within": "within tolerance"}
_MOST_SENTENCES = 4


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def present(rows: Iterable[Row | None]) -> list[Row]:
    return [row for row in rows if row is not None]


def extremes(rows: Sequence[Row]) -> tuple[Row, Row]:
    """The lowest and the highest."""
    return min(rows, key=lambda row: row.estimate), max(rows, key=lambda row: row.estimate)


def reach(rows: Sequence[Row], fair: float) -> float:
    """The furthest from fair that any of the intervals goes."""
    return max(abs((row.estimate if end is None else end) - fair) for row in rows for end in (row.low, row.high))


def share_sentence(name: str, row: Row, fair: float) -> str:
    gap = numbers.points(row.estimate - fair, numbers.digits_for([row], Style.RATE))
    side = "above" if row.estimate > fair else "below"
    return f"{name} wins {numbers.spoken(row, Style.RATE)}, {gap} {side} a fair share"


def family(
    rows: Sequence[Row],
    fair: float,
    tolerance: float | None,
    name: Callable[[Row], str],
    sentence: Callable[[Row], str],
    noun: str,
    goal: str,
) -> list[str]:
    """The clear cases, the strongest and the weakest first; then the rest. `goal` is what `fair` is called."""
    clear = sorted((row for row in rows if row.verdict in CLEAR), key=lambda row: -row.estimate)
    above, below = [row for row in clear if row.estimate > fair], [row for row in clear[::-1] if row.estimate <= fair]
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


def standing(rows: Sequence[Row], sentence: Callable[[Row], str]) -> Standing | None:
    """The worst verdict among rows that were held to a tolerance, with a sentence on the highest and the lowest."""
    rows = sorted((row for row in rows if row.verdict in TOLERANCE_WORDS), key=lambda row: row.estimate)
    if not rows:
        return None
    worst = next(each for each in TOLERANCE_WORDS if any(row.verdict == each for row in rows))
    lines = [sentence(row) for row in dict.fromkeys((rows[-1], rows[0]))]
    if worst != "within":
        count = sum(row.verdict == worst for row in rows)
        lines.append(f"{count} of {len(rows)} {'is' if count == 1 else 'are'} {TOLERANCE_WORDS[worst]}.")
    return Standing(worst, " ".join(lines))
