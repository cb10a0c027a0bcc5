"""One part of the answer."""

from __future__ import annotations

from dataclasses import dataclass, field

from analyzer.render.view import Chart, Section

WON, LOST = "won", "lost"


@dataclass
class Part:
    findings: list[str] = field(default_factory=list)
    tables: list[Section] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    headline: str = ""
    """For the first page of a report."""
