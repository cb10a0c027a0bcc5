"""Paths as users type them."""

from __future__ import annotations

import errno
import os
from pathlib import Path

from analyzer.errors import InputError, quoted


def user_path(given: str | os.PathLike[str]) -> Path:
    """The path with `~` expanded. It need not exist, but the system can be asked whether it does."""
    typed = quoted(os.fspath(given))
    try:
        path = Path(given).expanduser()
    except (RuntimeError, ValueError):
        raise InputError(
            f"The path {typed} begins with ~ but names no user's home folder. "
            "Write ~/ for your own, or ./~ for a name that begins with ~."
        ) from None
    try:
        path.stat()
    except ValueError:
        raise InputError(f"The path {typed} cannot be used: it holds a character that no path may hold.") from None
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.ENOTDIR):
            raise InputError(f"The path {typed} cannot be used: {error.strerror}.") from None
    return path
