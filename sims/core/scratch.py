"""Working memory without allocation: copies and arrays that live on the calling function's stack.

What `copy_of`, `ints` and `floats` give may be passed down but never returned, and a call in a loop gives the same
memory each time round.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin
from numba.np.arrayobj import populate_array

from sims.core.records import Array, Record, boxed

R = TypeVar("R", bound=Record)

_SMALL_BYTES = 4096


def copy_of(record: R) -> R:
    """A copy of a record, such as a state on which to try a move.

    In compiled code it lasts until the calling function returns, so it must not be returned, and a call in a loop gives
    the same memory each time.
    """
    return cast(R, boxed(record)[0])


def unaliased(record: R) -> R:
    """The record or, if it is small, a copy of it. LLVM knows that no other pointer leads to a copy."""
    return record


def overwrite(target: R, source: R) -> None:
    """Makes `target` equal to `source`, a record of the same class."""
    _bytes_of(target)[:] = _bytes_of(source)


def clear(record: Record) -> None:
    """Sets every field to zero."""
    _bytes_of(record)[:] = 0


def ints(length: int) -> Array[int]:
    """An array of zeroed integers. `length` must be a number or a module's constant.

    In compiled code it lasts until the calling function returns, so it must not be returned, and a call in a loop gives
    the same memory each time.
    """
    return cast(Array[int], np.zeros(length, np.int64))


def floats(length: int) -> Array[float]:
    """Like `ints`, for floats."""
    return cast(Array[float], np.zeros(length, np.float64))


def words_of(record: Record) -> Any:
    """A record's own memory, as an array of 64-bit integers."""
    memory = _bytes_of(record)
    return memory[: len(memory) // 8 * 8].view(np.int64)


def _bytes_of(record: Any) -> Any:
    return np.asarray(record).reshape(1).view(np.uint8)


def typed_as(function: Callable[..., Any], result: Callable[..., Any]) -> None:
    """Tell Numba the result type of `function`, whose code is then generated inside each caller."""

    class Template(AbstractTemplate):
        key = function
        prefer_literal = True

        def generic(self, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            return None if keywords else signature(result(*args), *args)

    infer_global(function, types.Function(Template))


def _same_records(target: Any, source: Any) -> Any:
    if target != source:
        raise TypingError("overwrite needs two records of one class")
    return types.none


def _array_of(element: Any) -> Callable[[Any], Any]:
    def result(length: Any) -> Any:
        if not isinstance(length, types.IntegerLiteral):
            raise TypingError("the length of a scratch array must be a number or a module's constant")
        return types.Array(element, 1, "C")

    return result


typed_as(copy_of, lambda record: record)
typed_as(unaliased, lambda record: record)
typed_as(overwrite, _same_records)
typed_as(clear, lambda _record: types.none)
typed_as(words_of, lambda _record: types.Array(types.int64, 1, "C"))
typed_as(ints, _array_of(types.int64))
typed_as(floats, _array_of(types.float64))


def _stack(builder: Any, size: int) -> Any:
    """Aligned stack memory. `cgutils.alloca_once` would store a zero of the whole size, which compiles slowly."""
    with builder.goto_entry_block():
        return builder.alloca(ir.IntType(64), size=(size + 7) // 8)


@lower_builtin(copy_of, types.Record)
def _lower_copy(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    size = sig.return_type.size
    copy = builder.bitcast(_stack(builder, size), args[0].type)
    cgutils.raw_memcpy(builder, copy, args[0], context.get_constant(types.intp, size), 1)
    return copy


@lower_builtin(unaliased, types.Record)
def _lower_unaliased(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _lower_copy(context, builder, sig, args) if sig.return_type.size <= _SMALL_BYTES else args[0]


@lower_builtin(overwrite, types.Record, types.Record)
def _lower_overwrite(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    cgutils.raw_memmove(builder, args[0], args[1], context.get_constant(types.intp, sig.args[0].size), 1)
    return context.get_dummy_value()


@lower_builtin(clear, types.Record)
def _lower_clear(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    cgutils.memset(builder, args[0], context.get_constant(types.intp, sig.args[0].size), 0)
    return context.get_dummy_value()


@lower_builtin(ints, types.IntegerLiteral)
@lower_builtin(floats, types.IntegerLiteral)
def _lower_array(context: Any, builder: Any, sig: Any, _args: Any) -> Any:
    length = sig.args[0].literal_value
    memory = _stack(builder, 8 * length)
    cgutils.memset(builder, memory, context.get_constant(types.intp, 8 * length), 0)
    return _array_at(context, builder, sig, memory, length)


@lower_builtin(words_of, types.Record)
def _lower_words(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _array_at(context, builder, sig, args[0], sig.args[0].size // 8)


def _array_at(context: Any, builder: Any, sig: Any, memory: Any, length: int) -> Any:
    array = context.make_array(sig.return_type)(context, builder)
    eight = context.get_constant(types.intp, 8)
    populate_array(
        array,
        data=builder.bitcast(memory, array.data.type),
        shape=[context.get_constant(types.intp, length)],
        strides=[eight],
        itemsize=eight,
        meminfo=None,
    )
    return array._getvalue()
