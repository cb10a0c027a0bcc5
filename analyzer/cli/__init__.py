"""The `playtest` command."""

from __future__ import annotations

import os
import sys

from analyzer.cli.commands import app
from analyzer.cli.output import BAD_INPUT, INTERRUPTED, discard
from analyzer.render.progress import notify

__all__ = ["app", "main"]


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            discard(stream)


def main() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        try:
            app(prog_name="playtest")
        except SystemExit as ending:
            if ending.code == INTERRUPTED:
                # A thread may be deep in compiling or in a slow game, and Python would wait for it.
                _flush()
                os._exit(INTERRUPTED)
            if not ending.code:
                sys.stdout.flush()
            raise
    except OSError as error:
        place = f"Cannot use {error.filename}: " if error.filename else ""
        notify(f"Error: {place}{error.strerror or error}.")
        sys.exit(BAD_INPUT)
    finally:
        _flush()
