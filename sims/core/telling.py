"""Narration. Rules call `tell` as things happen; compiled code drops the call, and `replay` hears it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from numba import types
from numba.extending import lower_builtin

from sims.core.scratch import typed_as

Words = Mapping[str, Callable[[int], str]]
"""For each placeholder's name, how to put a number into words: `{"suit": lambda suit: SUIT_NAMES[suit]}`."""

Listener = Callable[[str, tuple[int, ...]], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def tell(template: str, *values: int) -> None:
    """Says what happened, for `replay`: `tell("{seat} rolls {n}.", seat, pips)`. Compiled code drops the call.

    The values fill the placeholders in order. `{n}` is a number, `{seat}` turns 0 into "seat 1", and a table's name
    gives the name of the row with that number. `Game.words` adds others. A template that starts with `# ` is a heading.
    """
    listener = _listener.get()
    if listener is not None:
        listener(template, values)


typed_as(tell, lambda *_args: types.none)


@lower_builtin(tell, types.VarArg(types.Any))
def _lower_tell(context: Any, _builder: Any, _sig: Any, _args: Any) -> Any:
    return context.get_dummy_value()


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
