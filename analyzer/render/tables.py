"""Lays out a section as cells of text, for the terminal, Markdown and HTML alike."""

from __future__ import annotations

from dataclasses import dataclass

from analyzer.render import numbers
from analyzer.render.view import Column, Listing, Row, Section, shown

INTERVAL = "95% interval"
VERDICT = "Verdict"


@dataclass(frozen=True)
class Grid:
    title: str
    headers: list[str]
    lines: list[list[str]]
    numeric: list[bool]
    focus: list[Row | None]
    """For each line, the estimate that its bar would show."""


def _with_interval(row: Row, column: Column, digits: int | None) -> tuple[str, str]:
    if row in column.steady:
        return f"{round(row.estimate, 2):,g}", "never varied"
    return numbers.value(row, column.style, digits), numbers.interval(row, column.style, digits)


def grid_of(table: Section | Listing, top: int | None) -> Grid:
    """The lines under a heading are alike, and get as many decimals each; unlike lines get what each warrants."""
    if isinstance(table, Listing):
        return Grid(table.title, list(table.headers), list(map(list, table.lines)), [False] * len(table.headers), [])
    kept = shown(len(table.labels), table.ranked, top)
    gap = f"... {len(table.labels) - len(kept) + 1:,} more"
    columns = [(table.heading, [gap if line is None else table.labels[line] for line in kept], False)]
    focus: list[Row | None] = []
    for index, column in enumerate(table.columns):
        rows = [None if line is None else column.rows[line] for line in kept]
        style, digits = column.style, numbers.digits_for(rows, column.style) if table.heading else None
        header = numbers.with_unit(column.header, style)
        if index != table.focus:
            if any(rows):
                cell = numbers.starred if table.starred else numbers.compact
                columns.append((header, [cell(row, style, digits) if row else "" for row in rows], True))
            continue
        focus = rows
        cells = [_with_interval(row, column, digits) if row else ("", "") for row in rows]
        columns += [(header, [value for value, _ in cells], True), (INTERVAL, [ends for _, ends in cells], True)]
        if any(row and row.verdict for row in rows):
            columns.append((VERDICT, [(row and row.verdict) or "" for row in rows], False))
    headers, texts, numeric = zip(*columns, strict=True)
    return Grid(table.title, list(headers), list(map(list, zip(*texts, strict=True))), list(numeric), focus)
