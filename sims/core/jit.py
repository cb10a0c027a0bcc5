"""Marks functions and enums for use in compiled code, while they stay plain Python."""

from __future__ import annotations

from collections.abc import Callable
from enum import EnumType, IntEnum
from typing import Any, TypeVar

from numba import typeof, types
from numba.core.typing.templates import AttributeTemplate, infer_getattr, infer_global
from numba.extending import lower_getattr_generic, models, register_model, typeof_impl

from sims.core.compile.pipeline import Helper

F = TypeVar("F", bound=Callable[..., Any])

_helpers: dict[Callable[..., Any], Helper] = {}  # Numba keeps only weak references to them.


def compile_as(function: Callable[..., Any], body: Callable[..., Any]) -> None:
    """Where compiled code calls `function`, it runs `body`."""
    _helpers[function] = Helper(body)
    infer_global(function, types.Dispatcher(_helpers[function]))


def is_jitted(function: Callable[..., Any]) -> bool:
    return function in _helpers


def compiled_body(function: Callable[..., Any]) -> Any:
    return _helpers[function].py_func


def jit(function: F) -> F:
    """Marks a function that compiled code may call. Called from Python, as in a test, it runs uncompiled.

    It works on numbers, records, arrays, `Code` members and constant tuples, and makes no lists, dicts or text.
    """
    compile_as(function, function)
    return function


def jit_with(*llvm_attributes: str) -> Callable[[F], F]:
    """`jit` with hints for the optimiser, such as "alwaysinline" or "cold". They change speed only."""

    def mark(function: F) -> F:
        vars(function)["llvm_attributes"] = llvm_attributes
        return jit(function)

    return mark


class _CodeClass(EnumType):
    pass


class Code(IntEnum, metaclass=_CodeClass):
    """An enum whose members are ordinary integers in compiled code, so they can be stored in a record or index an
    array.

        >>> class Place(Code):
        ...     DECK = 0
        ...     DISCARD_PILE = 1
        >>> Place.DISCARD_PILE.label
        'discard_pile'
    """

    @property
    def label(self) -> str:
        """The member's name in data files and metrics."""
        return self.name.lower().rstrip("_")


class _CodeType(types.Dummy):
    def __init__(self, codes: type[Code]) -> None:
        self.codes = codes
        super().__init__(f"Code({codes.__module__}.{codes.__qualname__})")

    @property
    def key(self) -> type[Code]:
        return self.codes


register_model(_CodeType)(models.OpaqueModel)
typeof_impl.register(_CodeClass, lambda codes, _context: _CodeType(codes))
typeof_impl.register(Code, lambda _member, _context: types.int64)


@infer_getattr
class _CodeMembers(AttributeTemplate):
    key = _CodeType

    def generic_resolve(self, typ: _CodeType, name: str) -> Any:
        return types.int64 if name in typ.codes.__members__ else None


@lower_getattr_generic(_CodeType)
def _lower_member(context: Any, _builder: Any, typ: _CodeType, _value: Any, name: str) -> Any:
    return context.get_constant(types.int64, int(typ.codes[name]))


class Static:
    """An object whose attributes are `@jit` functions and numbers. Code that is handed one is compiled for it alone."""


class _StaticType(types.Dummy):
    def __init__(self, value: Static) -> None:
        self.value = value
        super().__init__(f"{type(value).__name__}({id(value)})")


register_model(_StaticType)(models.OpaqueModel)
typeof_impl.register(Static, lambda value, _context: _StaticType(value))


@infer_getattr
class _StaticAttributes(AttributeTemplate):
    key = _StaticType

    def generic_resolve(self, typ: _StaticType, name: str) -> Any:
        if name not in vars(typ.value):
            return None
        value = getattr(typ.value, name)
        return types.Dispatcher(_helpers[value]) if callable(value) else typeof(value)


@lower_getattr_generic(_StaticType)
def _lower_attribute(context: Any, _builder: Any, typ: _StaticType, _value: Any, name: str) -> Any:
    value = getattr(typ.value, name)
    return context.get_dummy_value() if callable(value) else context.get_constant(typeof(value), value)
