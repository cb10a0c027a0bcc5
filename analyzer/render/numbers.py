"""Writes estimates with as many digits as their intervals warrant."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from analyzer.render.view import CLEAR, Row, Style

POINTS = "percentage points"
"""The unit of a difference of rates. Plain "points" are a game's own."""


def with_unit(header: str, style: Style) -> str:
    """For a column or an axis."""
    return f"{header}, % points" if style is Style.POINTS else header


def factor_of(style: Style) -> int:
    return 100 if style in (Style.RATE, Style.POINTS) else 1


def margin_of(row: Row) -> float | None:
    return None if row.low is None or row.high is None else max(row.high - row.estimate, row.estimate - row.low)


def digits_for(rows: Iterable[Row | None], style: Style) -> int:
    """Enough decimals for the widest interval among `rows` to show."""
    widest = max((margin_of(row) or 0.0 for row in rows if row is not None), default=0.0) * factor_of(style)
    if style is Style.WHOLE:
        return 0
    if factor_of(style) == 100:
        return 2 if 0 < widest < (0.05 if style is Style.RATE else 0.15) else 1
    return 1 if widest == 0 else min(3, max(0 if widest >= 15 else 1, math.ceil(-math.log10(widest / 1.5))))


def plain(value: float, style: Style, digits: int = 1) -> str:
    """The number without its unit."""
    sign = "+" if style in (Style.POINTS, Style.SIGNED) and round(value * factor_of(style), digits) else ""
    return f"{value * factor_of(style):{sign}z,.{digits}f}"


def value(row: Row, style: Style, digits: int | None = None) -> str:
    digits = digits_for([row], style) if digits is None else digits
    return plain(row.estimate, style, digits) + ("%" if style is Style.RATE else "")


def interval(row: Row, style: Style, digits: int | None = None) -> str:
    if row.low is None or row.high is None:
        return "too few games"
    digits = digits_for([row], style) if digits is None else digits
    joint = "-" if style in (Style.RATE, Style.NUMBER, Style.WHOLE) and row.low >= 0 else " to "
    return joint.join(plain(end, style, digits) for end in (row.low, row.high))


def compact(row: Row, style: Style, digits: int | None = None) -> str:
    """`12.3 ±0.2`"""
    digits = digits_for([row], style) if digits is None else digits
    margin = margin_of(row)
    if margin is None:
        return value(row, style, digits)
    return f"{value(row, style, digits)} ±{max(margin * factor_of(style), 10.0**-digits * (margin > 0)):,.{digits}f}"


def starred(row: Row, style: Style, digits: int | None = None) -> str:
    """`12.3 ±0.2 *`, with the star if its verdict is a clear difference."""
    return compact(row, style, digits) + (" *" if row.verdict in CLEAR else "")


def spoken(row: Row, style: Style) -> str:
    """`53.5% (53.2-53.8)`, or `+3.5 percentage points (+3.2 to +3.8)`"""
    return f"{value(row, style)}{' ' + POINTS if style is Style.POINTS else ''} ({interval(row, style)})"


def points(share: float, digits: int = 1) -> str:
    return f"{abs(share) * 100:.{digits}f} {POINTS}"


def percent(share: float) -> str:
    return f"{share * 100:.3g}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def joined(words: Sequence[str], most: int = 8, last: str = "and") -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    words = [*words[: most - 1], f"{len(words) - most + 1:,} more"] if len(words) > most else list(words)
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
