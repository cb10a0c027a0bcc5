"""A sweep's tables and charts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from analyzer.experiment.factors import Factor
from analyzer.experiment.phrasing import gap_row
from analyzer.inputs.ranges import Variation
from analyzer.questions.sweep.points import Point, shown_levels
from analyzer.render.view import Chart, Column, Curve, Heat, Section, Style


def _gaps(column: Column, points: Sequence[Point]) -> Column:
    """Each win rate minus its own fair share."""
    rows = [gap_row(row, point.fairs.get(column.header, 0.0)) for row, point in zip(column.rows, points, strict=True)]
    return Column(column.header, Style.POINTS, rows)


def _charts(
    variations: Sequence[Variation], axis: str, columns: Sequence[Column], reference: float | None
) -> Iterator[Chart]:
    """Over one key, a curve with all the columns; over two, a heat map for each."""
    if len(variations) == 1:
        steps, series = variations[0].values[: len(columns[0].rows)], {each.header: each.rows for each in columns}
        yield Curve("", axis, columns[0].style, variations[0].key, steps, series, reference)
        return
    down, across = variations
    width = len(across.values)
    for column in columns:
        rows = [*column.rows, *[None] * (width * len(down.values) - len(column.rows))]
        cells = [rows[at : at + width] for at in range(0, len(rows), width)]
        title = axis if column.header == axis else f"{column.header}: {axis.lower()}"
        yield Heat(title, column.style, across.key, down.key, across.values, down.values, cells, reference)


def views_of(
    factor: Factor, variations: Sequence[Variation], points: Sequence[Point]
) -> tuple[list[Section], list[Chart]]:
    levels, labels, fairs = shown_levels(points), [point.label for point in points], {point.fair for point in points}
    fair = next(iter(fairs)) if len(fairs) == 1 else None
    rates = [Column(name, Style.RATE, [point.rates.get(name) for point in points]) for name in levels]
    length = Column(f"Length in {factor.experiment.game.length_unit}", Style.NUMBER, [each.length for each in points])
    if factor.by_effect:
        overall = Column("All", Style.RATE, [point.overall for point in points])
        effects = [Column(name, Style.POINTS, [point.judged.get(name) for point in points]) for name in levels]
        tables = [Section("Win rates", "Variant", labels, [overall, *rates, length])]
        charts = list(_charts(variations, "Win rate", [overall], None))
        if any(point.judged for point in points):
            title = "Win rate with it minus without"
            tables.append(Section(f"{title} (* clear)", "Variant", labels, effects, focus=-1, starred=True))
            charts += _charts(variations, title, effects, 0.0)
    else:
        mirrored = fair == 0.5 and len(rates) == 2
        if mirrored or len(rates) == 1:
            tables = [Section("Win rates", "Variant", labels, [*rates, length], reference=fair)]
        else:
            title = "Win rates (* clearly not a fair share)"
            tables = [Section(title, "Variant", labels, [*rates, length], focus=-1, starred=True)]
        if fair is None and not any(point.overall for point in points):  # It differs by the players, or by side.
            gaps = [_gaps(column, points) for column in rates]
            charts = list(_charts(variations, "Win rate minus a fair share", gaps, 0.0))
        else:
            charts = list(_charts(variations, "Win rate", rates[:1] if mirrored and variations[1:] else rates, fair))
    if len({row.estimate for row in length.rows if row}) > 1:
        charts += _charts(variations, length.header, [length], None)
    return tables, charts
