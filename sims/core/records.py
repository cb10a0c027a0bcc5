"""Fixed-size records: one annotated class gives both a NumPy dtype and a type for mypy."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Generic,
    TypeVar,
    cast,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
R = TypeVar("R", bound="Record")

_SCALARS: dict[type, type] = {int: np.int64, float: np.float64, bool: np.bool_}
_HIDDEN_NAMES = frozenset(dir(np.record)) | frozenset(dir(np.ndarray))


class Record:
    """Base of every record: a fixed set of named fields, which compiled code reads and writes as attributes.

    A field is an `int`, `float`, `bool`, another record or an `Array`. The class only describes the layout: make one
    with `new`. Names that NumPy uses, such as `round`, `item` and `size`, are refused.

        >>> from typing import Annotated
        >>> class Hand(Record):
        ...     count: int
        ...     cards: Annotated[Array[int], 7]
        >>> new(Hand).cards.tolist()
        [0, 0, 0, 0, 0, 0, 0]
    """

    def __init_subclass__(cls) -> None:
        hidden = sorted(_HIDDEN_NAMES.intersection(cls.__annotations__))
        if hidden:
            raise TypeError(f"{cls.__name__}: rename {', '.join(hidden)}; NumPy hides a field of that name")


class Array(Generic[T]):
    """A fixed-length array: `Annotated[Array[int], 4]`, or `Annotated[Array[Array[int]], 4, 8]` for a grid.

    Add `np.int16` to the annotation for a narrower integer. It wraps in uncompiled arithmetic, so keep it for
    codes and tallies.
    """

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: int) -> T: ...
        @overload
        def __getitem__(self, index: slice) -> Array[T]: ...
        def __getitem__(self, index: int | slice) -> T | Array[T]: ...
        def __setitem__(self, index: int | slice, value: T) -> None: ...
        def __iter__(self) -> Iterator[T]: ...
        def __len__(self) -> int: ...


@dataclass(frozen=True)
class Formerly:
    """Annotates a field that has been renamed. Code that uses the old name reaches the same field."""

    name: str


def _layout(hint: Any) -> tuple[Any, tuple[int, ...]]:
    """The element dtype and the shape that an annotation stands for."""
    hint, *extras = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    shape: tuple[int, ...] = ()
    narrow = None
    for extra in extras:
        if isinstance(extra, int):
            shape += (int(extra),)
        elif isinstance(extra, type):
            narrow = extra
        elif not isinstance(extra, Formerly):
            shape += extra.shape
    depth = 0
    while get_origin(hint) is Array:
        (hint,) = get_args(hint)
        depth += 1
    if depth != len(shape):
        raise TypeError(f"it has {depth} array dimensions but {len(shape)} lengths")
    if isinstance(hint, type) and issubclass(hint, Record):
        return dtype_of(hint), shape
    if hint not in _SCALARS:
        raise TypeError(f"it must be an int, float, bool, record or Array, not {hint}")
    # Numba has no arrays of booleans inside records, so they hold 0 and 1.
    return narrow or _SCALARS[int if shape and hint is bool else hint], shape


def dtype_of(record: type[Record]) -> np.dtype[Any]:
    return _dtype_of(cast(Hashable, record))


@cache
def _dtype_of(record: type[Record]) -> np.dtype[Any]:
    fields = []
    for name, hint in get_type_hints(record, include_extras=True).items():
        former = [extra.name for extra in getattr(hint, "__metadata__", ()) if isinstance(extra, Formerly)]
        try:
            fields.append(((former[0], name) if former else name, *_layout(hint)))
        except TypeError as error:
            raise TypeError(f"{record.__name__}.{name}: {error}") from None
    return np.dtype(fields, align=True)


def new_array(record: type[Record], count: int) -> NDArray[Any]:
    """An array of zeroed records, whose elements have the record's fields as attributes."""
    return np.zeros(count, dtype=np.dtype((np.record, dtype_of(record))))


def new(record: type[R]) -> R:
    """One zeroed record, for code that is not compiled."""
    return cast(R, new_array(record, 1)[0])


def boxed(*records: Record) -> NDArray[Any]:
    """An array with a copy of each record: the form in which compiled entry points take them."""
    values = cast(tuple[np.record, ...], records)
    return np.frombuffer(bytearray(b"".join(value.tobytes() for value in values)), dtype=values[0].dtype)


def extended(record: type[R], more: type[Record]) -> type[R]:
    """The record, followed by the fields that `more` adds to their common base."""
    return record if issubclass(record, more) else type(record.__name__, (more, record), {})


def converted(records: NDArray[Any], record: type[Record]) -> NDArray[Any]:
    """The same values in a record whose arrays may be longer."""
    if records.dtype.itemsize == dtype_of(record).itemsize:
        return records
    longer = new_array(record, len(records))
    for name in records.dtype.names or ():
        longer[name][tuple(map(slice, records[name].shape))] = records[name]
    return longer
