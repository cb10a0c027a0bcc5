"""Prints an answer, and turns bad input and Ctrl-C into exit statuses."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import typer

from analyzer.errors import InputError
from analyzer.render.progress import notify

if TYPE_CHECKING:
    from analyzer.answer import Answer

FAILED_CHECK = 1
BAD_INPUT = 2
INTERRUPTED = 130

_passing_on = ContextVar("passing_on", default=False)


@contextmanager
def passing_errors_on() -> Iterator[None]:
    """Meanwhile, bad input raises its `InputError`, and does not end the command."""
    token = _passing_on.set(True)
    try:
        yield
    finally:
        _passing_on.reset(token)


def _write(answer: Answer, format: str) -> None:
    if format == "xlsx":
        sys.stdout.buffer.write(answer.workbook())
        sys.stdout.flush()
        return
    if format == "table" and sys.stdout.isatty():
        from rich.console import Console

        from analyzer.render import terminal

        terminal.show(Console(), answer.view, answer.findings, answer.top)
        return
    text = answer.text(format)
    if format == "csv" and not text.isascii() and _into_a_new_file():
        text = "\N{BYTE ORDER MARK}" + text
    sys.stdout.write(text)
    sys.stdout.flush()


def _into_a_new_file() -> bool:
    """As after `> answer.csv`. Excel needs a byte-order mark there, while a program behind a pipe wants none."""
    try:
        status = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and not status.st_size


def discard(stream: TextIO) -> None:
    """Sends the rest of a broken stream nowhere. Python would try it again at exit, and complain."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def _print(answer: Answer, format: str) -> bool:
    """False if stdout failed. A reader that has seen enough, such as `head`, is no failure."""
    try:
        _write(answer, format)
    except BrokenPipeError:
        discard(sys.stdout)
    except OSError as error:
        discard(sys.stdout)
        notify(f"{answer.text()}Error: Cannot write the answer to standard output: {error.strerror}.")
        return False
    if format in ("csv", "xlsx"):
        notify("\n".join(filter(None, [answer.view.details, *answer.findings])))
    return True


def _is_users_workbook(path: Path) -> bool:
    from analyzer.inputs.workbook import Workbook
    from analyzer.render.workbook import ANSWER

    with suppress(InputError, OSError):
        return ANSWER not in Workbook(path.read_bytes()).names
    return False


def _output_path(output: str, inputs: Iterable[object]) -> Path:
    """Refuses a file that the command reads, a table in a folder that it reads, and a workbook that is no answer."""
    from analyzer.inputs.outputs import is_saved_answer
    from analyzer.inputs.paths import user_path
    from analyzer.inputs.settings import writable_file

    path = user_path(output)
    if not path.is_file():
        return writable_file(path, "the answer")
    is_data = path.suffix.lower() in (".csv", ".tsv", ".toml", ".py") and not is_saved_answer(path)
    for given in (each for value in inputs for each in (value if isinstance(value, list | tuple) else [value])):
        if isinstance(given, str) and os.path.exists(read := os.path.expanduser(given)):
            held = is_data and any(os.path.samefile(read, each) for each in list(path.resolve().parents)[:2])
            if held or os.path.samefile(read, path):
                raise InputError(f"Cannot write the answer to {path}: this command reads it. Choose another name.")
    if path.suffix.lower() == ".xlsx" and _is_users_workbook(path):
        raise InputError(f"Cannot write the answer to {path}: it is a workbook of your own. Choose another name.")
    return path


def deliver(
    question: Callable[[], Answer],
    format: str,
    plot: str | None,
    save: str | None = None,
    output: str | None = None,
    inputs: Iterable[object] = (),
) -> None:
    """Files are written after the answer is printed, so that nothing is lost if that fails.

    With `output`, the answer goes to that file in its format, and is printed as a table. `inputs` are the arguments.
    """
    answer = None
    try:
        from analyzer.answer import FORMATS, WORKBOOK, format_for
        from analyzer.inputs.names import match
        from analyzer.inputs.settings import plot_path

        format, file = match("format", format, (*FORMATS, WORKBOOK)), None
        if output is not None:
            file = _output_path(output, inputs)
            format, file_format = "table", format_for(file, None if format == "table" else format)
        elif format == WORKBOOK and not _into_a_new_file():
            raise InputError(
                "A workbook needs a file. Add -o FILE.xlsx; or for tune and report, whose -o is taken, > FILE.xlsx."
            )
        target = None if plot is None else plot_path(plot, save)
        answer = question()
        printed = _print(answer, format)
        if file is not None:
            notify(f"Wrote {answer.write(file, file_format)}")
        if target is not None:
            notify(f"Wrote {answer.plot(target).saved_as}")
        if not printed:
            raise typer.Exit(BAD_INPUT)
        if answer.meta.get("passed") is False:
            raise typer.Exit(FAILED_CHECK)
    except InputError as error:
        if answer is None and hasattr(error, "answer"):
            _print(error.answer, format)
        if _passing_on.get():
            raise
        notify(f"Error: {error}")
        raise typer.Exit(BAD_INPUT) from None
    except KeyboardInterrupt as interrupt:
        if hasattr(interrupt, "answer"):
            _print(interrupt.answer, format)
        elif answer is None:
            notify("Interrupted before there was an answer.")
        raise typer.Exit(INTERRUPTED) from None
