"""Sixteen floats as one numba value, so that the river kernels are vector code by construction.

LLVM maps a `Lanes` to whatever registers the processor has. Arrays are C-ordered, [row, WIDTH].
numba's cache does not see an edit here: touch `river_kernels.py` after one.
"""

# numba's extension interface has no types.
# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators, allow-subclassing-any

from __future__ import annotations

import operator
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.datamodel import models
from numba.extending import intrinsic, overload, register_model

WIDTH = 16
_HALF = WIDTH // 2
_INDEX = ir.IntType(32)
# Three rounds of these transpose 8 × 8 floats. Each pairs rows so far apart, by two shuffles that
# are single instructions in AVX.
_ROUNDS = (
    (1, (0, 8, 2, 10, 4, 12, 6, 14), (1, 9, 3, 11, 5, 13, 7, 15)),
    (2, (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15)),
    (4, (0, 1, 2, 3, 8, 9, 10, 11), (4, 5, 6, 7, 12, 13, 14, 15)),
)
_intrinsic: Any = intrinsic


class Lanes(types.Type):
    def __init__(self, dtype):
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager, lanes):
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, WIDTH))


def _address(context, builder, kind, array, row, width=WIDTH, offset=0):
    data = context.make_array(kind)(context, builder, array).data
    place = builder.add(builder.mul(row, row.type(WIDTH)), row.type(offset))
    vector = ir.VectorType(context.get_value_type(kind.dtype), width)
    return builder.bitcast(builder.gep(data, [place]), vector.as_pointer())


def _shuffle(builder, first, second, places):
    mask = ir.Constant(ir.VectorType(_INDEX, len(places)), list(places))
    return builder.shuffle_vector(first, second, mask)


@_intrinsic
def load(_, array, row):
    def build(context, builder, signature, arguments):
        return builder.load(_address(context, builder, array, *arguments), align=4)

    return Lanes(array.dtype)(array, types.intp), build


@_intrinsic
def store(_, array, row, lanes):
    def build(context, builder, signature, arguments):
        builder.store(arguments[2], _address(context, builder, array, *arguments[:2]), align=4)

    return types.void(array, types.intp, Lanes(array.dtype)), build


@_intrinsic
def add_to(_, array, row, lanes):
    def build(context, builder, signature, arguments):
        address = _address(context, builder, array, *arguments[:2])
        builder.store(builder.fadd(builder.load(address, align=4), arguments[2]), address, align=4)

    return types.void(array, types.intp, Lanes(array.dtype)), build


@_intrinsic
def spread(_, like, number):
    """The number in every lane, at the precision of the array `like`."""

    def build(context, builder, signature, arguments):
        empty = context.get_value_type(signature.return_type)(ir.Undefined)
        first = builder.insert_element(empty, arguments[1], _INDEX(0))
        return _shuffle(builder, first, empty, [0] * WIDTH)

    return Lanes(like.dtype)(like, like.dtype), build


@_intrinsic
def larger(_, first, second):
    def build(context, builder, signature, arguments):
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return first(first, first), build


@_intrinsic
def if_positive(_, test, then, otherwise):
    def build(context, builder, signature, arguments):
        is_positive = builder.fcmp_ordered(">", arguments[0], arguments[0].type(None))
        return builder.select(is_positive, *arguments[1:])

    return test(test, test, test), build


@_intrinsic
def transpose(_, source, source_row, target, target_row):
    """Copy the square of WIDTH rows from `source_row` on, turning rows into columns."""

    def build(context, builder, signature, arguments):
        def half(kind, square, row, column):
            return _address(
                context, builder, kind, square[0], square[1], _HALF, row * WIDTH + column
            )

        for top in (0, _HALF):
            for left in (0, _HALF):
                places = [half(source, arguments[:2], top + at, left) for at in range(_HALF)]
                rows = [builder.load(place, align=4) for place in places]
                for apart, low, high in _ROUNDS:
                    rows = [
                        _shuffle(builder, rows[at - apart], rows[at], high)
                        if at & apart
                        else _shuffle(builder, rows[at], rows[at + apart], low)
                        for at in range(_HALF)
                    ]
                for at, row in enumerate(rows):
                    builder.store(row, half(target, arguments[2:], left + at, top), align=4)

    return types.void(source, types.intp, target, types.intp), build


def _define(symbol, instruction):
    @_intrinsic
    def apply(_, first, second):
        def build(context, builder, signature, arguments):
            return getattr(builder, instruction)(*arguments)

        return first(first, first), build

    @overload(symbol)
    def for_lanes(first, second):
        if isinstance(first, Lanes) and first == second:
            return lambda first, second: apply(first, second)
        return None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
