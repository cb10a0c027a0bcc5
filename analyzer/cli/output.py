"""Prints an answer, and turns bad input and Ctrl-C into exit statuses."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from analyzer.errors import InputError

if TYPE_CHECKING:
    from analyzer.answer import Answer

FAILED_CHECK = 1
BAD_INPUT = 2
INTERRUPTED = 130


def _print(answer: Answer, format: str) -> None:
    if format == "table" and sys.stdout.isatty():
        from rich.console import Console

        from analyzer.render import terminal

        terminal.show(Console(), answer.view, answer.findings, answer.top)
        return
    sys.stdout.write(answer.text(format))
    sys.stdout.flush()
    if format == "csv":
        print(*filter(None, [answer.view.details]), *answer.findings, sep="\n", file=sys.stderr)


def deliver(question: Callable[[], Answer], format: str, plot: str | None) -> None:
    """The plot is drawn after the answer is printed, so that nothing is lost if it fails."""
    try:
        from analyzer.answer import FORMATS
        from analyzer.inputs.names import match
        from analyzer.inputs.settings import plot_path

        format = match("format", format, FORMATS)
        target = None if plot is None else plot_path(plot)
        answer = question()
        _print(answer, format)
        if target is not None:
            answer.plot(target)
            print(f"Wrote {target}", file=sys.stderr)
        if answer.meta.get("passed") is False:
            raise typer.Exit(FAILED_CHECK)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        raise typer.Exit(BAD_INPUT) from None
    except KeyboardInterrupt as interrupt:
        if hasattr(interrupt, "answer"):
            _print(interrupt.answer, format)
        else:
            print("Interrupted before there was an answer.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
