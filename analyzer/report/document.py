"""Renders a report: one self-contained page, its tables as CSV, and on request Markdown with charts."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from analyzer.render import files, numbers
from analyzer.render.tables import grid_of
from analyzer.render.view import Chart, Curve, Dots, Listing, Scatter, Section, Story
from analyzer.report.folder import MARKDOWN, PAGE

_WIDE, _NARROW = 7.2, 3.9  # inches
_TOP = 12


@dataclass(frozen=True)
class Verdict:
    question: str
    state: str
    sentence: str


@dataclass(frozen=True)
class Fix:
    title: str
    text: str
    flags: str = ""
    """The options that apply it."""

    def __str__(self) -> str:
        return f"{self.title}. {self.text}" + (f" Apply it with: {self.flags}" if self.flags else "")


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    details: str
    findings: Sequence[str]
    tables: Sequence[Section | Listing | Story] = ()
    charts: Sequence[Chart] = ()
    command: str = ""
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Any]] = ()
    top: int | None = None


@dataclass(frozen=True)
class Report:
    title: str
    details: str
    verdicts: Sequence[Verdict]
    headlines: Sequence[str]
    recommended: Sequence[Fix]
    rests_on: Sequence[str]
    chapters: Sequence[Chapter]
    trust: Sequence[Chapter]


def _finding_of(chart: Chart) -> str:
    """A title for a chart that does not carry its chapter's main finding."""
    if isinstance(chart, Dots):
        cells = [(row, label) for label, row in zip(chart.labels, list(chart.series.values())[-1], strict=True) if row]
    elif isinstance(chart, Curve):
        cells = [
            (row, f"{chart.across} {step}")
            for step, row in zip(chart.steps, list(chart.series.values())[-1], strict=True)
            if row
        ]
    elif isinstance(chart, Scatter):
        cells = list(zip(chart.rows, chart.labels, strict=True))
    else:
        lines = zip(chart.down_steps, chart.cells, strict=True)
        cells = [
            (row, f"{down} / {step}")
            for down, line in lines
            for step, row in zip(chart.across_steps, line, strict=True)
            if row
        ]
    title = chart.title or getattr(chart, "axis", "")
    if not cells:
        return title
    ends = dict.fromkeys(pick(cells, key=lambda cell: cell[0].estimate) for pick in (min, max))
    return f"{title}: " + " to ".join(f"{numbers.value(row, chart.style)} ({label})" for row, label in ends)


def _image(chart: Chart, title: str, top: int | None, width: float, kind: str) -> bytes:
    from analyzer.render.plots import draw

    image = io.BytesIO()
    draw([replace(chart, title="")], title, "", top, width).write(image, kind, dpi=110)
    return image.getvalue()


def _data_address(svg: bytes) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


def _laid_out(chapter: Chapter, stem: str, markdown: bool, contents: dict[str, bytes]) -> dict[str, Any]:
    """What the templates need of a chapter. Its files are added to `contents`."""
    top, charts = chapter.top or _TOP, []
    for number, chart in enumerate(chapter.charts):
        title = _finding_of(chart) if number else chapter.findings[0]
        wide, narrow = (_data_address(_image(chart, title, top, width, "svg")) for width in (_WIDE, _NARROW))
        charts.append({"title": title, "wide": wide, "narrow": narrow, "file": f"{stem}-{number + 1}.png"})
        if markdown:
            contents[charts[-1]["file"]] = _image(chart, title, top, _WIDE, "png")
    if chapter.rows:
        text = files.as_csv(chapter.columns, chapter.rows)
        contents[f"{stem}.csv"] = text.encode("utf-8" if text.isascii() else "utf-8-sig")
    grids = [grid_of(table, top) for table in chapter.tables if not isinstance(table, Story)]
    return vars(chapter) | {"stem": stem, "charts": charts, "grids": grids}


def contents_of(report: Report, markdown: bool) -> dict[str, bytes]:
    """Each file by its name, the page first."""
    import jinja2

    contents = {PAGE: b""}
    numbered: Iterator[int] = iter(range(1, 1000))
    chapters, trust = (
        [_laid_out(each, f"{next(numbered):02}-{each.name}", markdown, contents) for each in part]
        for part in (report.chapters, report.trust)
    )
    for name, template in {PAGE: "report.html", **({MARKDOWN: "report.md"} if markdown else {})}.items():
        environment = jinja2.Environment(
            loader=jinja2.PackageLoader("analyzer.report"),
            autoescape=name == PAGE,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
        )
        environment.filters |= {"text": files.markdown_text, "table": files.markdown_table}
        contents[name] = (
            environment.get_template(template).render(report=report, chapters=chapters, trust=trust).encode()
        )
    return contents
