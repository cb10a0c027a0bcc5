"""Renders a report: one self-contained page, its tables as CSV, and on request Markdown with charts."""

from __future__ import annotations

import base64
import hashlib
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from analyzer.render import files, numbers
from analyzer.render.tables import grid_of
from analyzer.render.view import Chart, Curve, Dots, Listing, Scatter, Section, Story
from analyzer.report.folder import MARKDOWN, PAGE

_WIDE, _NARROW = 7.2, 3.9  # inches
_TOP, _TOP_ON_PAGE_ONE = 12, 3
"""A ranked chart shows so many of the best, and as many of the worst."""
_LINES = 100
"""The same for a table."""


class Check(NamedTuple):
    """One of the ways in which a finding was put to the test."""

    name: str
    state: str
    text: str


class Note(NamedTuple):
    title: str
    text: str

    @property
    def lead(self) -> str:
        return self.title if self.title.endswith("?") else f"{self.title}."


@dataclass(frozen=True)
class Finding:
    heading: str
    text: str
    setting: str
    chart: Chart | None
    edits: Sequence[str]
    """The fix, in the rulebook's words."""
    fix: str
    """What the edits achieve; without any, what else there is to say."""
    flags: str
    """The options that apply the edits, for a terminal."""
    certainty: str
    checks: Sequence[Check]
    shift: str
    """What has happened to it since an earlier version."""
    command: str
    """That of the chapter which it comes from."""

    def lines(self) -> Iterator[str]:
        """For a terminal."""
        yield " ".join(filter(None, [f"{self.heading}.", self.text, self.shift]))
        yield " ".join(
            ["What to change:", *self.edits, self.fix, *([f"Apply it with: {self.flags}"] if self.flags else [])]
        )
        yield " ".join([f"How sure: {self.certainty.lower()}.", *(check.text for check in self.checks)])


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
    settings: str = ""
    """What was played, with its keys."""


@dataclass(frozen=True)
class Part:
    title: str
    chapters: Sequence[Chapter]


@dataclass(frozen=True)
class Report:
    title: str
    details: str
    opening: str
    findings: Sequence[Finding]
    notes: Sequence[Note]
    rests_on: Sequence[str]
    parts: Sequence[Part]
    colophon: str


def _description(chart: Chart) -> str:
    """A chart in words, for a reader who cannot see it."""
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


def _split_command(finding: str) -> tuple[str, str]:
    """A finding's sentences for any reader; and from the first with a command or a flag, those that fold away."""
    sentences = re.split(r"(?<=[.?]) (?=[A-Z])", finding)
    plain = list(itertools.takewhile(lambda each: not re.search(r"\bplaytest [a-z]|(?<!\S)--[a-z]", each), sentences))
    return " ".join(plain), " ".join(sentences[len(plain) :])


def _image(chart: Chart, top: int, width: float, kind: str) -> bytes:
    from analyzer.render.plots import draw

    image = io.BytesIO()
    draw([chart], "", "", top, width).write(image, kind, dpi=110)
    return image.getvalue()


@dataclass
class _Layout:
    """Makes what the templates need, and gathers the files that lie beside the page."""

    markdown: bool
    contents: dict[str, bytes] = field(default_factory=lambda: {PAGE: b""})
    anchors: dict[str, str] = field(default_factory=dict)
    """By a chapter's command."""
    numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))

    def picture(self, chart: Chart, file: str, top: int, widths: tuple[float, float]) -> dict[str, str]:
        images = {width: base64.b64encode(_image(chart, top, width, "svg")).decode() for width in widths}
        wide, narrow = (f"data:image/svg+xml;base64,{images[width]}" for width in widths)
        if self.markdown:
            self.contents[file] = _image(chart, top, _WIDE, "png")
        return {"title": _description(chart), "wide": wide, "narrow": "" if narrow == wide else narrow, "file": file}

    def chapter(self, chapter: Chapter) -> dict[str, Any]:
        stem, top = f"{next(self.numbers):02}-{chapter.name}", chapter.top or _TOP
        self.anchors.setdefault(chapter.command, stem)
        charts = [
            self.picture(chart, f"{stem}-{number}.png", top, (_WIDE, _NARROW))
            for number, chart in enumerate(chapter.charts, start=1)
        ]
        if chapter.rows:
            text = files.as_csv(chapter.columns, chapter.rows)
            self.contents[f"{stem}.csv"] = text.encode("utf-8" if text.isascii() else "utf-8-sig")
        grids = [grid_of(table, chapter.top or _LINES) for table in chapter.tables if not isinstance(table, Story)]
        return vars(chapter) | {"stem": stem, "charts": charts, "grids": grids}

    def finding(self, number: int, finding: Finding) -> dict[str, Any]:
        chart, file = finding.chart and replace(finding.chart, title=""), f"00-finding-{number}.png"
        picture = chart and self.picture(chart, file, _TOP_ON_PAGE_ONE, (_NARROW, _NARROW))
        return vars(finding) | {"chart": picture, "anchor": self.anchors[finding.command]}


def contents_of(report: Report, markdown: bool) -> dict[str, bytes]:
    """Each file by its name, the page first."""
    import jinja2

    layout = _Layout(markdown)
    parts = [{"title": part.title, "chapters": list(map(layout.chapter, part.chapters))} for part in report.parts]
    findings = [layout.finding(*each) for each in enumerate(report.findings, start=1)]
    for name, template in {PAGE: "report.html", **({MARKDOWN: "report.md"} if markdown else {})}.items():
        environment = jinja2.Environment(
            loader=jinja2.PackageLoader("analyzer.report"),
            autoescape=name == PAGE,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
        )
        environment.filters |= {
            "text": files.markdown_text,
            "table": files.markdown_table,
            "split_command": _split_command,
        }
        script = environment.get_template("tables.js").render()
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        page = environment.get_template(template)
        layout.contents[name] = page.render(
            report=report, findings=findings, parts=parts, script=script, script_digest=digest
        ).encode()
    return layout.contents
