"""Marks functions and enums for use in compiled code, while they stay plain Python."""

from __future__ import annotations

from collections.abc import Callable
from enum import EnumType, IntEnum
from typing import Any, TypeVar, cast

from numba import types
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_getattr_generic, models, register_jitable, register_model, typeof_impl

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime there is no reference counting, and code that would allocate does not compile.
OPTIONS: dict[str, Any] = {"_nrt": False}


def jit(function: F) -> F:
    """Let compiled code call `function`. Called from Python it runs uncompiled, as the rule tests do."""
    return cast(F, register_jitable(**OPTIONS)(function))


class _CodeClass(EnumType):
    pass


class Code(IntEnum, metaclass=_CodeClass):
    """An enum whose members are ordinary `int64` values in compiled code, so they mix freely with integers."""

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
