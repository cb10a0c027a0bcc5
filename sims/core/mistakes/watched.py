"""Records that tell an observer how uncompiled code uses them."""

from __future__ import annotations

import sys
from types import FrameType
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from sims.core.chance import NOTHING
from sims.core.kernel import Match, Setup
from sims.core.play import Seating


class Observer(Protocol):
    def wrote(self, record: str, field: str) -> None: ...
    def strayed(self, field: str, index: int, rows: int, frame: FrameType) -> None:
        """An index is -1, or past the `rows` of its table."""


class _Array(np.ndarray[Any, Any]):
    observer: Observer | None = None
    record = field = ""
    rows = sys.maxsize

    def __array_finalize__(self, parent: Any) -> None:
        if isinstance(parent, _Array) and self.base is not None:  # A copy is the author's to change.
            self.observer, self.record, self.field = parent.observer, parent.record, parent.field

    def _use(self, index: Any) -> None:
        if self.observer and isinstance(index, int | np.integer) and (index == NOTHING or index >= self.rows):
            self.observer.strayed(self.field, int(index), self.rows, sys._getframe(2))

    def __iter__(self) -> Any:
        return iter(self.view(np.ndarray))

    def __getitem__(self, index: Any) -> Any:
        self._use(index)
        return super().__getitem__(index)

    def __setitem__(self, index: Any, value: Any) -> None:
        self._use(index)
        if self.observer:
            self.observer.wrote(self.record, self.field)
        super().__setitem__(index, value)


def _watched(records: NDArray[Any], name: str, observer: Observer) -> NDArray[Any]:
    """The same memory. `name` is what the observer is told that these records are."""

    class Watched(np.record):  # type: ignore[misc]
        def __getattribute__(self, field: str) -> Any:
            value = super().__getattribute__(field)
            if type(value) is not np.ndarray:
                return value
            array = value.view(_Array)
            array.observer, array.record, array.field = observer, name, field
            if name == "rules" and self.dtype.names[:2] == ("count", "tags"):  # type: ignore[index]
                array.rows = int(self.count)
            return array

        def __setattr__(self, field: str, value: Any) -> None:
            observer.wrote(name, field)
            super().__setattr__(field, value)

    return records.view((Watched, records.dtype))


class WatchedMatch(Match):
    """An uncompiled match that has yet to begin."""

    def __init__(self, setup: Setup, seating: Seating, observer: Observer) -> None:
        super().__init__(setup, seating, begin=False)
        self._states, self._rules = _watched(self._states, "state", observer), _watched(self._rules, "rules", observer)
