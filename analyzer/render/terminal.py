"""An answer for a person at a terminal: tables with interval bars, then the findings."""

from __future__ import annotations

import io
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analyzer.render.tables import INTERVAL, VERDICT, Grid, grid_of
from analyzer.render.view import SAME_VERDICTS, Listing, Row, Section, Story, View

PIPED_WIDTH = 120
_BAR_WIDTHS = range(11, 32)
_COLOURS = {"stronger": "dark_orange", "weaker": "dodger_blue1", "outside": "dark_orange", "within": "green"}
_COLOURS |= {word: _COLOURS[verdict] for word, verdict in SAME_VERDICTS.items()}


def _bars(rows: Sequence[Row | None], reference: float | None, width: int, plain: bool) -> list[Text]:
    space, mark, span, dot = ".|-o" if plain else "·│━●"
    ends = [end for row in rows if row for end in (row.low, row.estimate, row.high) if end is not None]
    ends += [] if reference is None else [reference]
    low, high = min(ends, default=0.0), max(ends, default=0.0)

    def place(value: float) -> int:
        return round((value - low) / (high - low) * (width - 1)) if high > low else width // 2

    def bar(row: Row) -> Text:
        cells = [(space, "dim")] * width
        colour = _COLOURS.get(row.verdict or "", "")
        if row.low is not None and row.high is not None:
            cells[place(row.low) : place(row.high) + 1] = [(span, colour)] * (place(row.high) - place(row.low) + 1)
        if reference is not None:
            cells[place(reference)] = (mark, "")
        cells[place(row.estimate)] = (dot, colour)
        return Text.assemble(*cells)

    return [Text() if row is None else bar(row) for row in rows]


def _needed_width(grid: Grid) -> int:
    columns = zip(grid.headers, *grid.lines, strict=True)
    return sum(max(map(len, [*header.split(), *cells])) + 2 for header, *cells in columns)


def _table(source: Section | Listing, top: int | None, console: Console) -> Table:
    grid = grid_of(source, top)
    headers, numeric = list(grid.headers), list(grid.numeric)
    lines = [
        [
            Text(cell, _COLOURS.get(cell, "") if header == VERDICT else "")
            for header, cell in zip(headers, line, strict=True)
        ]
        for line in grid.lines
    ]
    room = min(console.width - _needed_width(grid) - 2, _BAR_WIDTHS[-1])
    if (
        isinstance(source, Section)
        and (source.reference is not None or source.ranked)
        and grid.focus
        and room in _BAR_WIDTHS
    ):
        at = headers.index(INTERVAL) + 1
        headers.insert(at, "")
        numeric.insert(at, True)
        for line, bar in zip(lines, _bars(grid.focus, source.reference, room, console.options.ascii_only), strict=True):
            line.insert(at, bar)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), header_style="bold")
    spare = console.width - _needed_width(grid) - (room + 2 if len(headers) > len(grid.headers) else 0)
    for index, (header, right) in enumerate(zip(headers, numeric, strict=True)):
        width = None
        if isinstance(source, Section) and index and spare >= 0:
            width = max(*map(len, header.split()), *(len(line[index]) for line in lines), 0)
            if len(header) - width <= spare:
                spare, width = spare - max(0, len(header) - width), max(width, len(header))
        table.add_column(Text(header), justify="right" if right else "left", overflow="fold", width=width)
    for line in lines:
        table.add_row(*line)
    return table


def show(console: Console, view: View, findings: Sequence[str], top: int | None) -> None:
    console.print(Text(view.title, "bold"))
    if view.details:
        console.print(Text(view.details, "dim"), soft_wrap=not console.is_terminal)
    for table in view.tables:
        if isinstance(table, Story):
            for heading, line in table.lines:
                console.print(Text(f"\n{line}", "bold") if heading else Text(f"  {line}"), soft_wrap=True)
            continue
        console.print()
        if table.title:
            console.print(Text(table.title, "bold underline"))
        console.print(_table(table, top, console))
    if findings:
        console.print()
    for finding in findings:
        console.print(Text(finding), soft_wrap=not console.is_terminal)


def as_text(view: View, findings: Sequence[str], top: int | None) -> str:
    page = io.StringIO()
    show(Console(file=page, width=PIPED_WIDTH, force_terminal=False, force_jupyter=False), view, findings, top)
    return "".join(line.rstrip() + "\n" for line in page.getvalue().splitlines())
