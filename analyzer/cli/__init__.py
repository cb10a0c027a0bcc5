"""The `playtest` command."""

from __future__ import annotations

import os
import sys

from analyzer.cli.commands import app
from analyzer.cli.output import INTERRUPTED

__all__ = ["app", "main"]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        app(prog_name="playtest")
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            # A thread may be deep in compiling or in a slow game, and Python would wait for it.
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(INTERRUPTED)
        raise
