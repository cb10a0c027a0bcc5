"""Draws each kind of chart. Series differ by marker as well as by colour, and the colours suit colour-blind readers."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import CenteredNorm
from matplotlib.ticker import FuncFormatter, MaxNLocator

from analyzer.render import numbers
from analyzer.render.view import SAME_VERDICTS, Chart, Curve, Dots, Heat, Row, Scatter, Style, shown

# Okabe and Ito's palette.
BLUE, ORANGE, GREEN, GREY, INK = "#0072B2", "#D55E00", "#009E73", "#767676", "#222222"
_SERIES = (BLUE, ORANGE, GREEN, "#CC79A7", "#E69F00", "#56B4E9", INK, GREY)
_MOST_TICKS = 12
_MARKERS = "osD^vPX*"
_VERDICTS = {"stronger": (ORANGE, ">"), "weaker": (BLUE, "<"), "outside": (ORANGE, "D"), "within": (GREEN, "s")}
_VERDICTS |= {word: _VERDICTS[verdict] for word, verdict in SAME_VERDICTS.items()}


def _short(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def _row_labels(chart: Dots, top: int | None, width: float) -> list[str]:
    """Wrapped, so that a narrow chart still tells long names apart."""
    return [
        "…" if line is None else textwrap.fill(chart.labels[line], int(width * 5), max_lines=4, placeholder="…")
        for line in shown(len(chart.labels), chart.ranked, top)
    ]


def _tick_style(axis: Axis, style: Style, most: int = 6) -> None:
    sign = "+" if style in (Style.POINTS, Style.SIGNED) else ""
    unit, factor = "%" if style is Style.RATE else "", numbers.factor_of(style)
    axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda at, _: f"{round(at * factor, 9):{sign if at else ''}z,.8g}{unit}"))


def _values(rows: Sequence[Row | None]) -> Any:
    """The estimates, lows and highs, with NaN where there is none."""
    return np.array([(row.estimate, row.low, row.high) if row else (None,) * 3 for row in rows], float).T


def _axis_label(chart: Dots | Curve | Scatter) -> str:
    return f"{chart.axis}, {numbers.POINTS}" if chart.style is Style.POINTS else chart.axis


def _legend(axes: Axes, handles: list[Any], names: Sequence[str], width: float) -> None:
    names = [_short(name, 32) for name in names]
    columns = max(1, min(len(names), int(width * 11 / (max(map(len, names)) + 7))))
    drop = 34 + 12 * axes.get_xlabel().count("\n")
    below = matplotlib.transforms.offset_copy(axes.transAxes, axes.figure, y=-drop, units="points")  # type: ignore[arg-type]
    axes.legend(handles, names, loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below, ncols=columns)


def _dots(axes: Axes, chart: Dots, top: int | None, width: float) -> None:
    kept = shown(len(chart.labels), chart.ranked, top)
    alone, handles = len(chart.series) == 1, []
    for index, all_rows in enumerate(chart.series.values()):
        shift = (index - (len(chart.series) - 1) / 2) * 0.6 / len(chart.series)
        look = _SERIES[index % len(_SERIES)], _MARKERS[index % len(_MARKERS)]
        digits = numbers.digits_for(all_rows, chart.style)
        handles += axes.plot([], [], color=look[0], marker=look[1])
        for place, line in enumerate(kept):
            if line is None or (row := all_rows[line]) is None:
                continue
            colour, marker = _VERDICTS.get(row.verdict, (GREY, "o")) if alone and row.verdict else look
            if chart.bars:
                axes.barh(place, row.estimate, 0.65, color=colour, alpha=0.55)
            else:
                axes.plot(row.estimate, place + shift, marker=marker, color=colour, markersize=5.5, zorder=3)
            if row.low is not None and row.high is not None:
                axes.plot([row.low, row.high], [place + shift] * 2, color=INK if chart.bars else colour, linewidth=1.8)
            if alone:
                text = numbers.value(row, chart.style, digits) + (
                    f"  {row.verdict}" if row.verdict and width > 5.5 else ""
                )
                axes.text(1.02, place, text, transform=axes.get_yaxis_transform(), va="center", fontsize=9)
    if chart.reference is not None:
        axes.axvline(chart.reference, color=INK, linewidth=1, linestyle="--")
        if chart.tolerance:
            band = chart.reference - chart.tolerance, chart.reference + chart.tolerance
            axes.axvspan(*band, color=GREEN, alpha=0.1, linewidth=0)
    axes.set_yticks(range(len(kept)), _row_labels(chart, top, width), parse_math=False)
    axes.set_ylim(len(kept) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x" if chart.bars else "both")
    axes.set_xlabel(textwrap.fill(_axis_label(chart), int(width * 8)))
    _tick_style(axes.xaxis, chart.style, 6 if width > 5 else 3)
    if not alone:
        _legend(axes, handles, list(chart.series), width)


def _step_ticks(axis: Axis, places: Sequence[float], steps: Sequence[str], room: int) -> None:
    """Labels as many steps as fit in `room` characters."""
    longest = min(24, max(map(len, steps)))
    stride = math.ceil(len(steps) / _MOST_TICKS)
    turned: Any = {"rotation": 30, "ha": "right"} if (longest + 2) * len(steps[::stride]) > room else {}
    axis.set_ticks(places[::stride], [_short(step, 24) for step in steps[::stride]], parse_math=False, **turned)


def _mark_lines(chart: Curve, width: float) -> list[str]:
    texts = (f"{number}. {mark.text}" for number, mark in enumerate(chart.marks, 1))
    wrapping: Any = {"subsequent_indent": "    ", "max_lines": 2, "placeholder": "…"}
    return [line for text in texts for line in textwrap.wrap(text, int(width * 14), **wrapping)]


def _marks(axes: Axes, chart: Curve, places: Sequence[float], width: float) -> None:
    for number, mark in enumerate(chart.marks, 1):
        if (row := chart.series[mark.series][mark.step]) is not None:
            colour = _SERIES[list(chart.series).index(mark.series) % len(_SERIES)]
            ring = {"boxstyle": "circle,pad=0.2", "facecolor": "white", "edgecolor": colour}
            axes.text(places[mark.step], row.estimate, str(number), ha="center", va="center", fontsize=8, bbox=ring)
    if chart.marks:
        below: Any = {"xycoords": ("axes fraction", axes.get_legend() or axes.xaxis.label), "va": "top", "fontsize": 8}
        axes.annotate("\n".join(_mark_lines(chart, width)), (0, 0), (0, -6), textcoords="offset points", **below)


def _curve(axes: Axes, chart: Curve, width: float) -> None:
    try:
        places, joined = [float(step) for step in chart.steps], True
    except ValueError:
        places, joined = list(range(len(chart.steps))), False
    order = np.argsort(places)
    across, handles = np.array(places)[order], []
    for index, rows in enumerate(chart.series.values()):
        colour, marker = _SERIES[index % len(_SERIES)], _MARKERS[index % len(_MARKERS)]
        middle, low, high = _values(rows)[:, order]
        if joined and len(places) > 1:
            axes.fill_between(across, low, high, color=colour, alpha=0.2, linewidth=0)
            handles += axes.plot(
                across, middle, color=colour, marker=marker, markersize=4, markevery=len(rows) // 25 + 1
            )
        else:
            shifted = across + (index - (len(chart.series) - 1) / 2) * 0.4 / len(chart.series)
            axes.vlines(shifted, low, high, color=colour)
            handles += axes.plot(shifted, middle, color=colour, marker=marker, linestyle="")
    if chart.reference is not None:
        axes.axhline(chart.reference, color=INK, linewidth=1, linestyle="--")
    if joined and len(places) > _MOST_TICKS:
        axes.xaxis.set_major_locator(MaxNLocator(int(width * 1.5), steps=[1, 2, 5, 10]))
    else:
        _step_ticks(axes.xaxis, list(across), [chart.steps[step] for step in order], int(width * 10))
    _tick_style(axes.yaxis, chart.style)
    axes.grid()
    axes.set(xlabel=_short(chart.across, 50), ylabel=textwrap.fill(_axis_label(chart), 30))
    if len(chart.series) > 1:
        _legend(axes, handles, list(chart.series), width)
    _marks(axes, chart, places, width)


def _spread_out(places: Sequence[float]) -> Any:
    """Dots that share a place stand side by side."""
    across = np.array(places, float)
    distinct = np.unique(across)
    room = 0.5 * (np.diff(distinct).min() if len(distinct) > 1 else 1.0)
    for tied in [np.flatnonzero(across == place) for place in distinct]:
        across[tied] += (np.arange(len(tied)) - (len(tied) - 1) / 2) * room / max(4, len(tied))
    return across


def _scatter(axes: Axes, chart: Scatter, width: float) -> None:
    across, handles = _spread_out(chart.places), {}
    for label, place, row in zip(chart.labels, across, chart.rows, strict=True):
        colour, marker = _VERDICTS.get(row.verdict or "", (GREY, "o"))
        if row.low is not None and row.high is not None:
            axes.vlines(place, row.low, row.high, color=colour, linewidth=1, alpha=0.6)
        (dot,) = axes.plot(place, row.estimate, marker=marker, color=colour, markersize=5, linestyle="", zorder=3)
        if row.verdict in _VERDICTS:
            handles[row.verdict] = dot
        if label in chart.named:
            way, side = (-1, "right") if place > (across.min() + 3 * across.max()) / 4 else (1, "left")
            beside: Any = {"textcoords": "offset points", "ha": side, "va": "center", "fontsize": 8}
            ground = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.5}
            axes.annotate(_short(label, 24), (place, row.estimate), (6 * way, 0), bbox=ground, zorder=4, **beside)
    if chart.line is not None and len(across):
        ends = np.array([across.min(), across.max()])
        axes.plot(ends, chart.line[0] + chart.line[1] * ends, color=INK, linewidth=1, linestyle="--")
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=all(place == int(place) for place in chart.places)))
    _tick_style(axes.yaxis, chart.style)
    axes.grid()
    axes.set(xlabel=_short(chart.across, 50), ylabel=textwrap.fill(_axis_label(chart), 30))
    if handles:
        _legend(axes, list(handles.values()), list(handles), width)


def _heat(axes: Axes, chart: Heat, width: float) -> None:
    values = np.array([_values(line)[0] for line in chart.cells])
    norm = None if chart.reference is None else CenteredNorm(chart.reference)
    image = axes.imshow(values, cmap="cividis" if norm is None else "RdBu_r", norm=norm, aspect="auto")
    if values.shape[1] <= width * 1.3 and values.shape[0] <= 12:
        for down, line in enumerate(chart.cells):
            for across, row in enumerate(line):
                if row is not None:
                    dark = np.dot(image.to_rgba(np.array(row.estimate))[:3], (0.3, 0.6, 0.1)) < 0.5
                    text = numbers.compact(row, chart.style).replace(" ", "\n")
                    axes.text(across, down, text, ha="center", va="center", fontsize=8, color="white" if dark else INK)
    _step_ticks(axes.xaxis, range(len(chart.across_steps)), chart.across_steps, int(width * 8))
    _step_ticks(axes.yaxis, range(len(chart.down_steps)), chart.down_steps, 1000)
    axes.set(xlabel=_short(chart.across, 50), ylabel=_short(chart.down, 40))
    _tick_style(axes.figure.colorbar(image, ax=axes).ax.yaxis, chart.style)


def height_of(chart: Chart, top: int | None, width: float) -> float:
    if isinstance(chart, Heat):
        return 1.5 + 0.42 * min(12, max(4, len(chart.down_steps)))
    if isinstance(chart, Scatter):
        return 4.2
    legend = 0.25 * math.ceil(len(chart.series) / 3) if len(chart.series) > 1 else 0
    if isinstance(chart, Curve):
        return 3.2 + legend + 0.16 * len(_mark_lines(chart, width))
    labels = _row_labels(chart, top, width)
    tallest = max((label.count("\n") + 1 for label in labels), default=1)
    step = max(0.2 + 0.06 * len(chart.series) + (0.12 if len(labels) < 8 else 0), 0.08 + 0.17 * tallest)
    return 1.15 + legend + len(labels) * step


def draw_panel(axes: Axes, chart: Chart, top: int | None, width: float) -> None:
    if isinstance(chart, Dots):
        _dots(axes, chart, top, width)
    elif isinstance(chart, Curve):
        _curve(axes, chart, width)
    elif isinstance(chart, Scatter):
        _scatter(axes, chart, width)
    else:
        _heat(axes, chart, width)
