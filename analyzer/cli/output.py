"""Prints an answer, and turns bad input and Ctrl-C into exit statuses."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

import typer

from analyzer.errors import InputError
from analyzer.render.progress import notify

if TYPE_CHECKING:
    from analyzer.answer import Answer

FAILED_CHECK = 1
BAD_INPUT = 2
INTERRUPTED = 130


def _write(answer: Answer, format: str) -> None:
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
    if format == "csv":
        notify("\n".join(filter(None, [answer.view.details, *answer.findings])))
    return True


def deliver(question: Callable[[], Answer], format: str, plot: str | None, save: str | None = None) -> None:
    """The plot is drawn after the answer is printed, so that nothing is lost if it fails."""
    answer = None
    try:
        from analyzer.answer import FORMATS
        from analyzer.inputs.names import match
        from analyzer.inputs.settings import plot_path

        format = match("format", format, FORMATS)
        target = None if plot is None else plot_path(plot, save)
        answer = question()
        printed = _print(answer, format)
        if target is not None:
            notify(f"Wrote {answer.plot(target).saved_as}")
        if not printed:
            raise typer.Exit(BAD_INPUT)
        if answer.meta.get("passed") is False:
            raise typer.Exit(FAILED_CHECK)
    except InputError as error:
        if answer is None and hasattr(error, "answer"):
            _print(error.answer, format)
        notify(f"Error: {error}")
        raise typer.Exit(BAD_INPUT) from None
    except KeyboardInterrupt as interrupt:
        if hasattr(interrupt, "answer"):
            _print(interrupt.answer, format)
        elif answer is None:
            notify("Interrupted before there was an answer.")
        raise typer.Exit(INTERRUPTED) from None
