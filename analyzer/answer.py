"""What every question returns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.errors import InputError, unknown
from analyzer.inputs.names import match
from analyzer.inputs.paths import user_path
from analyzer.inputs.settings import PLOT_FORMATS, PathLike, plot_name
from analyzer.render import files, terminal
from analyzer.render.view import Row, View

if TYPE_CHECKING:
    import pandas as pd

    from analyzer.render.plots import Plot

FORMAT = 1
FORMATS = ("table", "csv", "json", "markdown")
WORKBOOK = "xlsx"
_SUFFIXES = {".csv": "csv", ".json": "json", ".md": "markdown", ".xlsx": WORKBOOK}


def format_for(path: Path, format: str | None = None) -> str:
    """The format in which an answer is written to a file: the one given, or else that of the file's name."""
    named, given = _SUFFIXES.get(path.suffix.lower()), format and match("format", format, (*FORMATS, WORKBOOK))
    if path.suffix.lower() in (*PLOT_FORMATS, ".xls", ".ods", ".html", ".parquet"):
        raise InputError(f"An answer is written as {', '.join(_SUFFIXES)} or plain text, so not to {path.name}.")
    if given and named not in (given, None):
        raise InputError(f"The format is {given}, but {path.name} is named as {named}. Change one of them.")
    return given or named or "table"


@dataclass(frozen=True, repr=False, eq=False)
class Answer:
    meta: dict[str, Any]
    """What was played: the game, players, seed, games, bots, a hash of the rules, and the stand-ins."""
    findings: list[str]
    """The answer in plain sentences, the main one first."""
    view: View
    rows: Sequence[Sequence[Any]]
    columns: Sequence[str] = Row._fields
    rows_name: str = "results"
    """What JSON calls the rows."""
    extras: Mapping[str, Any] = field(default_factory=dict)
    """Further parts of the JSON, such as a replay's `final`."""
    top: int | None = None

    @cached_property
    def results(self) -> pd.DataFrame:
        """One row for each estimate: variant, subject, metric, estimate, low, high, games and verdict."""
        import pandas as pd

        table = pd.DataFrame(list(map(tuple, self.rows)), columns=list(self.columns))
        return table.astype({"low": float, "high": float}) if self.columns == Row._fields else table

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        rows = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        return {"meta": self.meta, self.rows_name: rows, **self.extras, "findings": self.findings}

    def text(self, format: str = "table", top: int | None = None) -> str:
        """The answer as the command prints it: `table`, `csv`, `json` or `markdown`."""
        if format == "csv":
            return files.as_csv(self.columns, self.rows)
        if format == "json":
            return files.as_json(self.to_dict())
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        return (terminal.as_text if format == "table" else files.as_markdown)(self.view, self.findings, top or self.top)

    def workbook(self) -> bytes:
        """An xlsx file, with the sheets `answer` (for people), `results` and `meta`."""
        from analyzer.render.workbook import as_workbook

        meta = ("key", "value"), [*self.meta.items(), *self.extras.items()]
        return as_workbook(self.view, self.findings, {self.rows_name: (self.columns, self.rows), "meta": meta})

    def write(self, path: PathLike, format: str | None = None) -> Path:
        """Writes the answer as `xlsx` or any format of `text`; by default, as the file's name says.

        Returns the file, which is a new one beside `path` if that cannot be replaced, as while Excel has it open.
        """
        target = files.clear_of_saved_runs(user_path(path))
        format = format_for(target, format)
        if format == WORKBOOK:
            content = self.workbook()
        else:
            text = self.text(format)
            # Excel reads UTF-8 only after a byte-order mark.
            content = text.encode("utf-8-sig" if format == "csv" and not text.isascii() else "utf-8", "replace")
        try:
            return files.write_or_beside(target, content)
        except OSError as error:
            raise OutputError(f"Cannot write the answer to {target}: {error.strerror}.", self) from None

    def plot(self, path: PathLike | None = None, top: int | None = None) -> Plot:
        """The answer's chart as a matplotlib figure, also written to `path` (PNG, SVG or PDF) if one is given."""
        from analyzer.render.plots import draw

        if not self.view.charts:
            raise OutputError("This answer has no chart.", self)
        caveat = " It rests partly on our guesses." if self.meta.get("stand_ins") else ""
        intervals = " Intervals are 95%." if self.columns == Row._fields else ""
        caption = f"{self.view.title}. {self.view.details}.{intervals}{caveat}"
        figure = draw(self.view.charts, self.findings[0], caption, top or self.top)
        if path is not None:
            try:
                figure.save(plot_name(path))
            except InputError as error:
                raise OutputError(str(error), self) from None
        return figure

    def __repr__(self) -> str:
        return self.text().rstrip()

    def _repr_html_(self) -> str:
        return files.as_html(self.view, self.findings, self.top)


class OutputError(InputError):
    """A plot or the saved games could not be written. `answer` is made from the games that were played."""

    def __init__(self, message: str, answer: Answer) -> None:
        super().__init__(message)
        self.add_note("The answer is this exception's `answer`.")
        self.answer = answer

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.answer)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a question. `answer` is made from the games played until then."""

    def __init__(self, answer: Answer) -> None:
        super().__init__("Interrupted. The answer so far is this exception's `answer`.")
        self.answer = answer
