"""An answer's charts as one figure, in one style."""

from __future__ import annotations

import io
import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

import matplotlib
from matplotlib.figure import Figure

from analyzer.errors import InputError, quoted
from analyzer.render import files, fonts
from analyzer.render.panels import GREY, INK, draw_panel, height_of
from analyzer.render.progress import notify
from analyzer.render.view import Chart

_STYLE: Any = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 10.5,
    "axes.titlelocation": "left",
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "playtest",
}
_METADATA = {"png": {"Software": None}, "svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None}}


class Plot(Figure):
    """A matplotlib figure that needs no pyplot, and shows itself in a notebook."""

    saved_as: Path | None = None
    undrawable = ""
    """The characters of its text that no installed font has."""

    def write(self, target: Path | IO[bytes], kind: str, dpi: int = 150) -> None:
        with matplotlib.rc_context(_STYLE), warnings.catch_warnings(), fonts.any_weight():
            warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
            self.savefig(target, format=kind, dpi=dpi, metadata=_METADATA[kind])
        if self.undrawable and kind != "svg":
            notify(
                f"Note: no font here has {quoted(self.undrawable)}, so the chart shows boxes instead. "
                "Install a font that does, or write the chart as SVG, which leaves text to the viewer's fonts."
            )

    def save(self, path: Path) -> None:
        """An earlier file gives way only to a whole one. `saved_as` then has the name that the chart took."""
        kind, image = path.suffix[1:].lower(), io.BytesIO()
        self.write(image, kind)
        try:
            self.saved_as = files.write_or_beside(files.clear_of_saved_runs(path), image.getvalue())
        except OSError as error:
            raise InputError(f"Cannot write the plot to {path}: {error.strerror}.") from None

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        self.write(image, "png", dpi=100)
        return image.getvalue()


def draw(charts: Sequence[Chart], title: str, caption: str, top: int | None, panel_width: float = 0) -> Plot:
    """One figure, titled with its finding. `panel_width`, in inches, stacks the charts in one column that wide."""
    columns = 1 if panel_width or len(charts) == 1 else 2
    width = panel_width or (7.5 if columns == 1 else 6)
    heights = [
        max(height_of(each, top, width) for each in charts[at : at + columns]) for at in range(0, len(charts), columns)
    ]
    title, caption = textwrap.fill(title, int(width * columns * 9.3)), textwrap.fill(caption, int(width * columns * 15))
    margins = 0.24 * len(title.splitlines()) + 0.16 * len(caption.splitlines())
    with matplotlib.rc_context(_STYLE):
        figure = Plot(figsize=(width * columns, sum(heights) + margins), layout="constrained")
        figure.get_layout_engine().set(w_pad=0.1, h_pad=0.07)  # type: ignore[call-arg, union-attr]
        grid = figure.add_gridspec(len(heights), columns, height_ratios=[height - 1 for height in heights], hspace=0.06)
        for index, chart in enumerate(charts):
            axes = figure.add_subplot(grid[divmod(index, columns)])
            axes.set_title(textwrap.fill(chart.title, int(width * 8)))
            draw_panel(axes, chart, top, width)
        if title:
            figure.suptitle(title, x=0.01, ha="left", fontsize=12 if width > 5 else 10.5, fontweight="bold")
        if caption:
            figure.supxlabel(caption, x=0.01, ha="left", fontsize=8, color=GREY)
        figure.undrawable = fonts.add_fallbacks(figure)
    return figure
