"""Compiles a game as one program.

Left alone, Numba optimises each function and emits machine code for it together with all that it calls, so a helper
is compiled again for every function above it. Here a helper is only translated to LLVM IR, and the entry point links,
optimises and emits all of them once. This leans on Numba's internals, which is why its version is pinned.
"""

from __future__ import annotations

import dis
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
from numba import config, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.errors import TypingError
from numba.core.ir import Loc
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering

from sims.core.compile.lowering import DirectLower, is_unchecked
from sims.core.compile.passes import PLAIN_PASSES, QuietPassManager, is_plain, shortcuts

# Without Numba's runtime there is no reference counting, and code that would allocate does not compile.
OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True}


class _HelperLibrary(JITCodeLibrary):
    """One function's IR, with its callees listed but not linked."""

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _ProgramLibrary(JITCodeLibrary):
    _linking_libraries: list[Any]

    def finalize(self) -> None:
        module = self._final_module
        exported = {function.name for function in module.functions if not function.is_declaration}
        reached = list(dict.fromkeys(self._linking_libraries))
        for library in reached:
            if isinstance(library, _HelperLibrary):
                reached += [callee for callee in dict.fromkeys(library._linking_libraries) if callee not in reached]
                module.link_in(library._final_module, preserve=True)
        for function in module.functions:
            if not function.is_declaration and function.name not in exported:
                function.linkage = llvm.Linkage.internal
        self._linking_libraries = [library for library in reached if not isinstance(library, _HelperLibrary)]
        super().finalize()

    def _optimize_final_module(self) -> None:
        """Numba's extra first pass only serves to remove reference counting, and there is none."""
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


@register_pass(mutates_CFG=True, analysis_only=False)
class _LowerHelper(NativeLowering):
    _name = "lower_helper"
    lowering_class = DirectLower

    def run_pass(self, state: Any) -> bool:
        state.library = _HelperLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        state.flags.no_compile = True
        super().run_pass(state)
        for attribute in getattr(state.func_id.func, "llvm_attributes", ()):
            state.library._final_module.get_function(state.cr.fndesc.mangled_name).add_function_attribute(attribute)
        # Numba files a function under its entry point, which must be a built-in. Nothing ever calls this one.
        key = object().__sizeof__
        state.targetctx.insert_user_function(key, state.cr.fndesc, [state.library])
        state.cr = state.cr._replace(cfunc=key)
        return True


@register_pass(mutates_CFG=True, analysis_only=False)
class _LowerProgram(NativeLowering):
    _name = "lower_program"
    lowering_class = DirectLower

    def run_pass(self, state: Any) -> bool:
        state.library = _ProgramLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return bool(super().run_pass(state))


class HelperCompiler(CompilerBase):
    lowering: type = _LowerHelper

    def define_pipelines(self) -> list[Any]:
        swaps: dict[type, type | None] = {NativeLowering: self.lowering}
        if is_plain(self.state.func_id.code):
            swaps |= PLAIN_PASSES
        manager = QuietPassManager("nopython")
        for usual, about in DefaultPassBuilder.define_nopython_pipeline(self.state).passes:
            if step := swaps.get(usual, usual):
                manager.add_pass(step, about)
        manager.finalize()
        return [manager]


class ProgramCompiler(HelperCompiler):
    """The `pipeline_class` of any function that is called from Python and calls helpers."""

    lowering = _LowerProgram

    def compile_extra(self, func: Callable[..., Any]) -> Any:
        with shortcuts():
            return super().compile_extra(func)


def entry_point(function: Callable[..., Any]) -> Any:
    """A program that Python can call, and that releases the GIL while it runs."""
    options = {**OPTIONS, "nopython": True, "nogil": True}
    return CPUDispatcher(function, targetoptions=options, pipeline_class=ProgramCompiler)


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.bitwidth < 64 else kind


class Helper(CPUDispatcher):
    """Compiles a function once for all its callers, whatever constants and narrow integers they pass."""

    def __init__(self, function: Callable[..., Any]) -> None:
        options = {**OPTIONS, "nopython": True, "no_cpython_wrapper": True}
        if is_unchecked(function) and not config.BOUNDSCHECK:
            options["error_model"] = "numpy"
        super().__init__(function, targetoptions=options, pipeline_class=HelperCompiler)
        self._templates: dict[Any, Any] = {}

    def get_call_template(self, args: Any, kws: dict[str, Any]) -> Any:
        key = (tuple(args), tuple(kws.items()))
        if key not in self._templates:
            self._templates[key] = self._template(args, kws)
        return self._templates[key]

    def _template(self, args: Any, kws: dict[str, Any]) -> Any:
        try:
            found = super().get_call_template(tuple(map(_widened, args)), {name: _widened(kws[name]) for name in kws})
        except KeyError as error:  # This is all that Numba says of a misspelt field.
            for step in dis.get_instructions(self.py_func):
                if step.opname in ("LOAD_ATTR", "STORE_ATTR") and (step.argval,) == error.args and step.positions:
                    place = Loc(self.py_func.__code__.co_filename, step.positions.lineno)
                    raise TypingError(f"the record has no field {error}", loc=place) from None
            raise
        # Offered every version compiled so far, Numba would weigh one game's records as subtypes of another's.
        template, _, widened, _ = found
        template.cases = [self.overloads[tuple(widened)].signature]
        return found
