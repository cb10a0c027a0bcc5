"""The error that bad input raises."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 24


class InputError(ValueError):
    """Something that the user gave is wrong. The message names the cause; the command exits with status 2."""


def quoted(text: object) -> str:
    """A user's text, short and with its control characters spelt out."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:60] + "...")


def nearest(name: str, valid: Iterable[str]) -> str | None:
    names = {choice.casefold(): choice for choice in valid}
    typed = name.casefold()[:100]
    close = get_close_matches(typed, names, n=1, cutoff=0.5) or [each for each in names if typed and typed in each]
    return names[close[0]] if close else None


def unknown(kind: str, name: str, valid: Iterable[str]) -> InputError:
    """The error for a name that is not among `valid`."""
    names = list(valid)
    if not names:
        return InputError(f"Unknown {kind} {quoted(name)}: there are none.")
    near = nearest(name, names)
    listed = ", ".join(names[:_MOST_LISTED]) + (", ..." if len(names) > _MOST_LISTED else "")
    return InputError(
        f"Unknown {kind} {quoted(name)}.{f' Did you mean {near}?' if near else ''} Choose from: {listed}."
    )
