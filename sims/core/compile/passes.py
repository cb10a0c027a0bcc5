"""Numba's passes over a function, less the work that a game's code has no use for."""

from __future__ import annotations

import dis
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from types import CodeType
from typing import Any

from numba import types
from numba.core import ir, postproc, transforms
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.errors import new_error_context
from numba.core.ir_utils import enforce_no_phis
from numba.core.targetconfig import ConfigStack
from numba.core.typed_passes import AnnotateTypes, IRLegalization, NopythonRewrites
from numba.core.types.functions import BaseFunction
from numba.core.untyped_passes import InlineClosureLikes, MakeFunctionToJitFunction, WithLifting

_RARE_STEPS = ("MAKE_FUNCTION", "BEFORE_WITH", "YIELD_VALUE", "BUILD_LIST", "LOAD_SPECIAL")
_RARE_NAMES = {"reduce", "literal_unroll"}


@cache
def is_plain(code: CodeType) -> bool:
    """Whether it has no inner function, comprehension, list, `with` or `yield`, nor a call that Numba unrolls."""
    rare = {dis.opmap[name] for name in _RARE_STEPS if name in dis.opmap}
    return rare.isdisjoint(code.co_code[::2]) and _RARE_NAMES.isdisjoint(code.co_names)


@register_pass(mutates_CFG=True, analysis_only=False)
class _FieldsByName(NopythonRewrites):
    """Of the rewrites after typing, only that of `record[name]` serves code which makes no list or array."""

    _name = "fields_by_name"

    def run_pass(self, state: Any) -> bool:
        for step, signature in state.calltypes.items():
            indexes = isinstance(step, ir.SetItem) or (isinstance(step, ir.Expr) and step.op == "getitem")
            if indexes and signature is not None and isinstance(state.typemap[step.index.name], types.StringLiteral):
                return bool(super().run_pass(state))
        return False


@register_pass(mutates_CFG=False, analysis_only=True)
class _WithoutDeletions(IRLegalization):
    """Numba marks where each variable dies, to release its reference. Nothing here counts references."""

    _name = "without_deletions"

    def run_pass(self, state: Any) -> bool:
        enforce_no_phis(state.func_ir)
        return False


PLAIN_PASSES: dict[type, type | None] = {
    WithLifting: None,
    InlineClosureLikes: None,
    MakeFunctionToJitFunction: None,
    NopythonRewrites: _FieldsByName,
    IRLegalization: _WithoutDeletions,
    AnnotateTypes: None,
}
"""What stands in for each of these passes in a plain function, if anything."""


class QuietPassManager(PassManager):
    def _runPass(self, _index: int, step: Any, state: Any) -> None:  # noqa: N802
        """Numba would also write out every field of each record argument, for a trace that nobody reads."""
        step.analysis = self._analysis
        with new_error_context("Pass {name}", name=step.name()):
            step.run_initialization(state)
            step.run_pass(state)
            step.run_finalizer(state)


def _remembering(resolve: Callable[..., Any]) -> Callable[..., Any]:
    """Numba tries dozens of templates for each `+` or `[]`, at every use and in every round of type inference."""
    found: dict[Any, tuple[Any, Any]] = {}

    def get_call_type(function: Any, context: Any, args: Any, kws: Any) -> Any:
        flags = ConfigStack.top_or_none()
        if kws or flags is None or flags.nrt or flags.fastmath:
            return resolve(function, context, args, kws)
        key = (function, *args)
        if key not in found:
            signature = resolve(function, context, args, kws)
            found[key] = signature, function.get_impl_key(signature)
        signature, implementation = found[key]
        function._impl_keys[signature.args] = implementation
        return signature

    return get_call_type


def _lazily(process: Callable[..., None]) -> Callable[..., None]:
    """After most passes Numba works out which variables are live in each block. A plain function never asks."""

    def run(processor: Any, emit_dels: bool = False, extend_lifetimes: bool = False) -> None:
        function = processor.func_ir
        if emit_dels or not is_plain(function.func_id.code):
            process(processor, emit_dels, extend_lifetimes)
        else:
            function.blocks = transforms.canonicalize_cfg(function.blocks)
            function.variable_lifetime = postproc.VariableLifetime(function.blocks)
            function.generator_info = None

    return run


@contextmanager
def shortcuts() -> Iterator[None]:
    """Numba has no hook for these, so they are swapped in while one program compiles, under the compiler's lock."""
    swaps = [
        (BaseFunction, "get_call_type", _remembering(BaseFunction.get_call_type)),
        (postproc.PostProcessor, "run", _lazily(postproc.PostProcessor.run)),
        # Each template that does not match writes out its arguments, and a record's name is ready-made.
        (types.Record, "__repr__", types.Type.__repr__),
    ]
    with ExitStack() as undo:
        for owner, name, shortcut in swaps:
            undo.callback(setattr, owner, name, vars(owner)[name])
            setattr(owner, name, shortcut)
        yield
