"""Shorter LLVM IR for what games do most: reading a record's array, indexing it and looping over a range.

Numba copies an array's descriptor to the stack at every use, and leaves LLVM to take the copies out again. Writing and
removing them is much of a compile. All that is not handled here goes Numba's way.
"""

from __future__ import annotations

import functools
import sys
from typing import Any

from llvmlite import ir as llvm_ir
from numba import types
from numba.core import cgutils, ir
from numba.core.ir_utils import get_definition, guard
from numba.core.lowering import Lower
from numba.np.arrayobj import fix_integer_index, load_item, store_item

# Positions in Numba's descriptors of an array and of a range's iterator.
_COUNT, _DATA, _SHAPE, _STRIDES = 2, 4, 5, 6
_NEXT, _STEP, _LEFT = 0, 2, 3


def _whole_indices(array: Any, index: Any) -> tuple[Any, ...]:
    """The index's types, if they are whole numbers and the array is contiguous."""
    if type(array) not in (types.Array, types.NestedArray) or array.layout != "C":
        return ()
    parts = tuple(index) if isinstance(index, types.BaseTuple) else (index,)
    return parts if len(parts) <= array.ndim and all(isinstance(part, types.Integer) for part in parts) else ()


def is_unchecked(function: Any) -> bool:
    """Its package says `UNCHECKED = True`: it never indexes from the end, nor divides by zero, so neither is tested.

    With bounds checks on, both raise an error.
    """
    return getattr(sys.modules.get(function.__globals__.get("__package__")), "UNCHECKED", False) is True


class DirectLower(Lower):
    def lower_expr(self, resty: Any, expr: Any) -> Any:
        if expr.op not in ("getattr", "getitem", "static_getitem", "getiter", "iternext", "pair_first", "pair_second"):
            return super().lower_expr(resty, expr)
        kind, name = self.typeof(expr.value.name), expr.value.name
        if expr.op == "getattr":
            if isinstance(kind, types.Record) and isinstance(resty, types.NestedArray):
                return self._array_field(kind, self.loadvar(name), expr.attr, resty)
        elif expr.op in ("getitem", "static_getitem"):
            index = expr.index if expr.op == "getitem" else expr.index_var
            if index is not None and _whole_indices(kind, self.typeof(index.name)):
                return self._item(expr, index, resty)
        elif expr.op == "getiter":
            if resty == types.range_iter64_type and self._counts_by_one(expr.value):
                return self._range_iterator(self.loadvar(name))
        elif expr.op == "iternext":
            if kind == types.range_iter64_type:
                return self._next_in_range(self.loadvar(name), resty)
        elif resty == (kind.first_type if expr.op == "pair_first" else kind.second_type):
            return self.builder.extract_value(self.loadvar(name), 0 if expr.op == "pair_first" else 1)
        return super().lower_expr(resty, expr)

    def lower_setitem(self, target_var: Any, index_var: Any, value_var: Any, signature: Any) -> Any:
        kind = self.typeof(target_var.name)
        indices = _whole_indices(kind, self.typeof(index_var.name))
        if not indices or len(indices) < kind.ndim:
            return super().lower_setitem(target_var, index_var, value_var, signature)
        value = self._cast(self.loadvar(value_var.name), self.typeof(value_var.name), signature.args[2])
        pointer = self._pointer(kind, self.loadvar(target_var.name), index_var)
        return store_item(self.context, self.builder, kind, self._cast(value, signature.args[2], kind.dtype), pointer)

    def alloca_lltype(self, name: str, lltype: Any, datamodel: Any = None) -> Any:
        """Numba would also have LLVM parse a module to learn the variable's size, which only a debugger reads."""
        if self.context.enable_debuginfo:
            return super().alloca_lltype(name, lltype, datamodel)
        return cgutils.alloca_once(self.builder, lltype, name=name)

    def _cast(self, value: Any, source: Any, target: Any) -> Any:
        return self.context.cast(self.builder, value, source, target)

    def _filled(self, kind: Any, members: list[Any]) -> Any:
        value = self.context.get_value_type(kind)(llvm_ir.Undefined)
        for position, member in enumerate(members):
            value = self.builder.insert_value(value, member, position)
        return value

    def _array_field(self, record: Any, value: Any, field: str, resty: Any) -> Any:
        self.context.sentry_record_alignment(record, field)
        kind = record.typeof(field)
        element = self.context.get_data_type(kind.dtype)
        data = cgutils.get_record_member(self.builder, value, record.offset(field), element)
        fixed = [None, None, kind.nitems, kind.size, None, list(kind.shape), list(kind.strides)]
        array = self.builder.insert_value(self.context.get_value_type(kind)(fixed), data, _DATA)
        return self._cast(array, kind, resty)

    def _pointer(self, kind: Any, array: Any, index_var: Any) -> Any:
        """To the element, or to the first of the row. An index below zero counts from the end."""
        builder, index_kind, index = self.builder, self.typeof(index_var.name), self.loadvar(index_var.name)
        given = cgutils.unpack_tuple(builder, index) if isinstance(index_kind, types.BaseTuple) else [index]
        shape = [builder.extract_value(array, [_SHAPE, axis]) for axis in range(kind.ndim)]
        offsets = []
        for axis, (part, value) in enumerate(zip(_whole_indices(kind, index_kind), given, strict=True)):
            if is_unchecked(self.func_ir.func_id.func):
                place = self._cast(value, part, types.intp)
            else:
                place = fix_integer_index(self.context, builder, part, value, shape[axis])
            if self.context.enable_boundscheck:
                cgutils.do_boundscheck(self.context, builder, place, shape[axis], axis)
            offsets.append(functools.reduce(builder.mul, shape[axis + 1 :], place))
        return builder.gep(builder.extract_value(array, _DATA), [functools.reduce(builder.add, offsets)])

    def _item(self, expr: Any, index_var: Any, resty: Any) -> Any:
        builder, kind, array = self.builder, self.typeof(expr.value.name), self.loadvar(expr.value.name)
        used = len(_whole_indices(kind, self.typeof(index_var.name)))
        pointer = self._pointer(kind, array, index_var)
        if used == kind.ndim:
            return self._cast(load_item(self.context, builder, kind, pointer), kind.dtype, resty)
        shape, strides = (
            [builder.extract_value(array, [member, axis]) for axis in range(used, kind.ndim)]
            for member in (_SHAPE, _STRIDES)
        )
        members = [builder.extract_value(array, member) for member in range(_DATA)]
        members[_COUNT] = functools.reduce(builder.mul, shape)
        members += [pointer, cgutils.pack_array(builder, shape), cgutils.pack_array(builder, strides)]
        row = types.Array(kind.dtype, kind.ndim - used, "C", readonly=not kind.mutable, aligned=kind.aligned)
        return self._cast(self._filled(row, members), row, resty)

    def _counts_by_one(self, variable: Any) -> bool:
        call = guard(get_definition, self.func_ir, variable)
        if not isinstance(call, ir.Expr) or call.op != "call" or call.vararg or len(call.args) > 2:
            return False
        return getattr(self.typeof(call.func.name), "typing_key", None) is range

    def _range_iterator(self, bounds: Any) -> Any:
        builder = self.builder
        start, stop = builder.extract_value(bounds, 0), builder.extract_value(bounds, 1)
        length, zero = builder.sub(stop, start), start.type(0)
        left = builder.select(builder.icmp_signed(">", length, zero), length, zero)
        members = [cgutils.alloca_once_value(builder, start), stop, start.type(1)]
        return self._filled(types.range_iter64_type, [*members, cgutils.alloca_once_value(builder, left)])

    def _next_in_range(self, iterator: Any, pair: Any) -> Any:
        builder = self.builder
        next_at, left_at = builder.extract_value(iterator, _NEXT), builder.extract_value(iterator, _LEFT)
        value, left = builder.load(next_at), builder.load(left_at)
        valid = builder.icmp_signed(">", left, left.type(0))
        with builder.if_then(valid):
            builder.store(builder.sub(left, left.type(1), flags=["nsw"]), left_at)
            builder.store(builder.add(value, builder.extract_value(iterator, _STEP)), next_at)
        return self._filled(pair, [value, valid])
