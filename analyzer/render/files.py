"""CSV, JSON, Markdown and HTML. Users' text stays text in each: never a formula, a link or markup."""

from __future__ import annotations

import csv
import html
import io
import itertools
import json
import os
import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from analyzer.inputs.outputs import DRAFT, SKIPPED_BY_PANDAS, is_saved_run
from analyzer.render.progress import notify
from analyzer.render.tables import Grid, grid_of
from analyzer.render.view import Story, View

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_MARKUP = re.compile(r"[\\`*\[\]|~#$!]|(?<![^\W_])_|_(?![^\W_])|(?<=:)/(?=/)|(?<=www)\.|@")


def draft_for(path: Path) -> Path:
    """Where a file is written until it is whole. Pandas and the reader of rules folders both pass over such a name."""
    return Path(os.path.realpath(path)).with_name(DRAFT + secrets.token_hex(6))


@contextmanager
def written_whole(path: Path, move: Callable[[Path, Path], object] | None = None) -> Iterator[IO[bytes]]:
    """The file takes its name, and the place of an older one, only once all of it is on the disk."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    draft = draft_for(path)
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        (move or _replace)(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    """A link stays a link."""
    os.replace(draft, os.path.realpath(path))


def free_name(path: Path) -> Path:
    """`path` if nothing has that name, or else the first free one of `name-2.csv`, `name-3.csv` and so on."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))


def move_or_beside(draft: Path, path: Path, spare: Path | None = None) -> Path:
    """Gives a finished file its name. If that is refused, as while Excel holds the file, it takes a free one."""
    try:
        if path.is_file():
            path.open("ab").close()  # A rename would replace even a file that is marked read-only.
        _replace(draft, path)
    except OSError as error:
        beside = free_name(spare or path)
        os.replace(draft, beside)
        notify(f"Cannot replace {path} ({error.strerror}), so the new file is {beside}.")
        return beside
    return path


def write_or_beside(path: Path, content: bytes, spare: Path | None = None) -> Path:
    """Writes all of `content` to `path`, or else beside it under a free name, with a note. Returns which.

    `spare` is the name to try in that case. An `OSError` means that nothing was written, and nothing harmed.
    """
    written = [path]
    with written_whole(path, lambda draft, _: written.append(move_or_beside(draft, path, spare))) as file:
        file.write(content)
    return written[-1]


def clear_of_saved_runs(path: Path) -> Path:
    """The name for a new output. Pandas takes all in a saved run for games, unless its name begins with `_`."""
    inside = Path(os.path.abspath(path))
    for each in (inside, *inside.parents):
        if each.name.startswith(SKIPPED_BY_PANDAS):
            break
        if is_saved_run(each.parent):
            hidden = (path if path.name == inside.name else inside).with_name(f"_{inside.name}")
            notify(f"{path} would keep pandas from opening the saved run around it, so its name is {hidden.name}.")
            return hidden
    return path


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
        if table.title:
            blocks.append(f"### {markdown_text(table.title)}")
        blocks.append(markdown_table(grid_of(table, top)))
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
        if table.title:
            blocks.append(f"<p><em>{html.escape(table.title)}</em></p>")
        blocks.append(html_table(grid_of(table, top)))
    blocks += [f"<p>{html.escape(finding)}</p>" for finding in findings]
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'
