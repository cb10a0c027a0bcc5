"""CSV, JSON, Markdown and HTML. Users' text stays text in each: never a formula, a link or markup."""

from __future__ import annotations

import csv
import html
import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from analyzer.render.tables import Grid, grid_of
from analyzer.render.view import Story, View

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_MARKUP = re.compile(r"[\\`*\[\]|~#$!]|(?<![^\W_])_|_(?![^\W_])|(?<=:)/(?=/)|(?<=www)\.|@")


@contextmanager
def written_whole(path: Path, prefix: str = ".partial-") -> Iterator[IO[bytes]]:
    """The file takes its name, and the place of an older one, only once all of it is on the disk."""
    path = path.resolve()
    partial = path.with_name(prefix + path.name)
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def as_spreadsheet_text(value: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running text as a formula. Our own reader takes it off again."""
    risky = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@'")) and not _NUMBER.fullmatch(value)
    return "'" + value if risky else value


def as_csv(headers: Sequence[str], lines: Iterable[Sequence[Any]]) -> str:
    page = io.StringIO()
    csv.writer(page, lineterminator="\n").writerows(map(as_spreadsheet_text, line) for line in (headers, *lines))
    return page.getvalue()


def as_json(document: Mapping[str, Any]) -> str:
    return json.dumps(document, indent=2, allow_nan=False) + "\n"


def markdown_text(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", " ".join(text.split())), quote=False)


def markdown_table(grid: Grid) -> str:
    rule = ["---:" if numeric else "---" for numeric in grid.numeric]
    lines = [list(map(markdown_text, grid.headers)), rule, *(list(map(markdown_text, line)) for line in grid.lines)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def as_markdown(view: View, findings: Sequence[str], top: int | None) -> str:
    blocks = [f"## {markdown_text(view.title)}", markdown_text(view.details)]
    for table in view.tables:
        if isinstance(table, Story) and table.verbatim:
            blocks += [
                f"### {markdown_text(table.lines[0][1])}",
                "\n".join(f"    {text}" for _, text in table.lines[1:]),
            ]
            continue
        if isinstance(table, Story):
            lines = (
                f"\n### {markdown_text(text)}\n" if heading else f"- {markdown_text(text)}"
                for heading, text in table.lines
            )
            blocks.append("\n".join(lines).strip())
            continue
        blocks += [f"### {markdown_text(table.title)}" * bool(table.title), markdown_table(grid_of(table, top))]
    blocks.append("\n".join(f"- {markdown_text(finding)}" for finding in findings))
    return "\n\n".join(filter(None, blocks)) + "\n"


def html_table(grid: Grid) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        sides = ("right" if numeric else "left" for numeric in grid.numeric)
        pairs = zip(sides, cells, strict=True)
        return "".join(f'<{tag} style="text-align:{side}">{html.escape(cell)}</{tag}>' for side, cell in pairs)

    body = "".join(f"<tr>{line('td', cells)}</tr>" for cells in grid.lines)
    return f"<table><thead><tr>{line('th', grid.headers)}</tr></thead><tbody>{body}</tbody></table>"


def as_html(view: View, findings: Sequence[str], top: int | None) -> str:
    """A fragment, for notebooks. Its classes keep MathJax away from dollar signs."""
    blocks = [f"<p><strong>{html.escape(view.title)}</strong><br>{html.escape(view.details)}</p>"]
    for table in view.tables:
        if isinstance(table, Story):
            blocks += [
                f"<{'h4' if heading else 'div'}>{html.escape(text)}</{'h4' if heading else 'div'}>"
                for heading, text in table.lines
            ]
            continue
        blocks += [f"<p><em>{html.escape(table.title)}</em></p>" * bool(table.title), html_table(grid_of(table, top))]
    blocks += [f"<p>{html.escape(finding)}</p>" for finding in findings]
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'
