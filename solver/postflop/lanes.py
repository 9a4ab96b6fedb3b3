"""Sixteen floats as one numba value, so that the kernels are vector code by construction.

LLVM maps a `Lanes` to whatever registers the processor has. Arrays are C-ordered, [row, WIDTH].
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
from numpy.typing import NDArray

WIDTH = 16
HALF = WIDTH // 2
FIELDS = 4
_INDEX = ir.IntType(32)
_WORDS, _FLOATS = ir.VectorType(_INDEX, WIDTH), ir.VectorType(ir.FloatType(), WIDTH)
# A uint16 packs a positive float32, held to between 2^-27 and 2^5: 5 bits of its exponent, and 11
# of its mantissa.
_FLOOR_BITS, _DROPPED_BITS = (127 - 27) << 23, 12
# Three rounds of these transpose 8 × 8 floats. Each pairs rows so far apart, by two shuffles that
# are single instructions in AVX.
_ROUNDS = (
    (1, (0, 8, 2, 10, 4, 12, 6, 14), (1, 9, 3, 11, 5, 13, 7, 15)),
    (2, (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15)),
    (4, (0, 1, 2, 3, 8, 9, 10, 11), (4, 5, 6, 7, 12, 13, 14, 15)),
)
_intrinsic: Any = intrinsic


Lanes = Any  # only numba knows the type


class _LanesType(types.Type):
    def __init__(self, dtype):
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager, lanes):
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, WIDTH))


def _address(context, builder, kind, array, row, width=WIDTH, offset=None):
    data = context.make_array(kind)(context, builder, array).data
    place = builder.add(builder.mul(row, row.type(WIDTH)), offset or row.type(0))
    vector = ir.VectorType(context.get_value_type(kind.dtype), width)
    return builder.bitcast(builder.gep(data, [place]), vector.as_pointer())


def _shuffle(builder, first, second, places):
    mask = ir.Constant(ir.VectorType(_INDEX, len(places)), list(places))
    return builder.shuffle_vector(first, second, mask)


def _lanes_of(array):
    return _LanesType(types.float32 if array.dtype == types.uint16 else array.dtype)


def _unpacked(builder, packed):
    bits = builder.shl(builder.zext(packed, _WORDS), _WORDS([_DROPPED_BITS] * WIDTH))
    return builder.bitcast(builder.add(bits, _WORDS([_FLOOR_BITS] * WIDTH)), _FLOATS)


def _packed(builder, lanes):
    to_nearest = (1 << _DROPPED_BITS - 1) - _FLOOR_BITS
    bits = builder.add(builder.bitcast(lanes, _WORDS), _WORDS([to_nearest] * WIDTH))
    bits = builder.ashr(bits, _WORDS([_DROPPED_BITS] * WIDTH))
    # Clamped at both ends, which processors do in one instruction.
    for comparison, bound in (("<", _WORDS([0xFFFF] * WIDTH)), (">", _WORDS([0] * WIDTH))):
        bits = builder.select(builder.icmp_signed(comparison, bits, bound), bits, bound)
    return builder.trunc(bits, ir.VectorType(ir.IntType(16), WIDTH))


@_intrinsic
def load(_, array, row):
    def build(context, builder, signature, arguments):
        lanes = builder.load(_address(context, builder, array, *arguments), align=4)
        return _unpacked(builder, lanes) if array.dtype == types.uint16 else lanes

    return _lanes_of(array)(array, types.intp), build


@_intrinsic
def store(_, array, row, lanes):
    def build(context, builder, signature, arguments):
        lanes = _packed(builder, arguments[2]) if array.dtype == types.uint16 else arguments[2]
        builder.store(lanes, _address(context, builder, array, *arguments[:2]), align=4)

    return types.void(array, types.intp, _lanes_of(array)), build


@_intrinsic
def fields(_, table, row):
    """A row of a table of four columns of whole numbers, none of them below 0."""

    def build(context, builder, signature, arguments):
        data = context.make_array(table)(context, builder, arguments[0]).data
        index = arguments[1].type
        first = builder.mul(arguments[1], index(FIELDS))
        places = [builder.gep(data, [builder.add(first, index(n))]) for n in range(FIELDS)]
        numbers = [builder.zext(builder.load(place), index) for place in places]
        return context.make_tuple(builder, signature.return_type, numbers)

    return types.UniTuple(types.intp, FIELDS)(table, types.intp), build


@_intrinsic
def add_to(_, array, row, lanes):
    def build(context, builder, signature, arguments):
        address = _address(context, builder, array, *arguments[:2])
        total = builder.fadd(builder.load(address, align=4), arguments[2])
        builder.store(total, address, align=4)

    return types.void(array, types.intp, _LanesType(array.dtype)), build


@_intrinsic
def prefetch(_, array, row):
    """Ask for a row that will soon be needed. It may lie past the end of the array."""

    def build(context, builder, signature, arguments):
        address = builder.bitcast(
            _address(context, builder, array, *arguments), ir.IntType(8).as_pointer()
        )
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INDEX, _INDEX, _INDEX])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(hint, [address, _INDEX(0), _INDEX(2), _INDEX(1)])

    return types.void(array, types.intp), build


@_intrinsic
def spread(_, like, number):
    """The number in every lane, at the precision of the array `like`."""

    def build(context, builder, signature, arguments):
        empty = context.get_value_type(signature.return_type)(ir.Undefined)
        first = builder.insert_element(empty, arguments[1], _INDEX(0))
        return _shuffle(builder, first, empty, [0] * WIDTH)

    return _LanesType(like.dtype)(like, like.dtype), build


@_intrinsic
def larger(_, first, second):
    def build(context, builder, signature, arguments):
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return first(first, first), build


def unpacked(packed: NDArray[Any]) -> NDArray[Any]:
    """What `load` makes of a numpy array of uint16."""
    bits: NDArray[Any] = (packed.astype("u4") << _DROPPED_BITS) + _FLOOR_BITS
    return bits.view("f4")


def packed(floats: NDArray[Any]) -> NDArray[Any]:
    """What `store` makes of them."""
    bits = floats.astype("f4").view("i4") + ((1 << _DROPPED_BITS - 1) - _FLOOR_BITS)
    words: NDArray[Any] = (bits >> _DROPPED_BITS).clip(0, 0xFFFF).astype("u2")
    return words


def _transposed(builder, rows):
    for apart, low, high in _ROUNDS:
        rows = [
            _shuffle(builder, rows[at - apart], rows[at], high)
            if at & apart
            else _shuffle(builder, rows[at], rows[at + apart], low)
            for at in range(HALF)
        ]
    return rows


def _tiles(context, builder, kinds, values):
    """Two tiles of 8 × 8, each as its addresses in the square and in the listed rows."""
    square, top, picks, at, rows, listed, first = values
    index = top.type

    def read(kind, array, place):
        data = context.make_array(kind)(context, builder, array).data
        return builder.zext(builder.load(builder.gep(data, [place])), index)

    def square_row(lane):
        if kinds[2] == types.none:
            return builder.add(top, index(lane))
        place = builder.add(builder.mul(at, index(FIELDS)), index(lane * FIELDS + FIELDS - 1))
        return builder.add(top, read(kinds[2], picks, place))

    chosen = [read(kinds[5], listed, builder.add(first, index(n))) for n in range(HALF)]
    column = builder.and_(first, index(WIDTH - 1))
    for half in (0, HALF):
        lanes = map(square_row, range(half, half + HALF))
        yield (
            [_address(context, builder, kinds[0], square, row, HALF, column) for row in lanes],
            [_address(context, builder, kinds[4], rows, row, HALF, index(half)) for row in chosen],
        )


def _transposer(*, to_square, adds):
    """Moves HALF columns of a square, to or from `rows[listed[n]]` for each n from `first`.

    The column is n modulo WIDTH. The square is the WIDTH rows from `top` on; or, given a table of
    `picks`, those so far past `top` as the last field of its rows from `at` on says.
    """

    @_intrinsic
    def transpose(_, square, top, picks, at, rows, listed, first):
        def build(context, builder, signature, arguments):
            for tile in _tiles(context, builder, signature.args, arguments):
                sources, targets = reversed(tile) if to_square else tile
                moved = _transposed(builder, [builder.load(each, align=4) for each in sources])
                for lanes, target in zip(moved, targets, strict=True):
                    if adds:
                        lanes = builder.fadd(builder.load(target, align=4), lanes)
                    builder.store(lanes, target, align=4)

        return types.void(square, types.intp, picks, types.intp, rows, listed, types.intp), build

    return transpose


columns_to_rows = _transposer(to_square=False, adds=False)
rows_to_columns = _transposer(to_square=True, adds=False)
add_rows_to_columns = _transposer(to_square=True, adds=True)


def _define(symbol, instruction):
    @_intrinsic
    def apply(_, first, second):
        def build(context, builder, signature, arguments):
            return getattr(builder, instruction)(*arguments)

        return first(first, first), build

    @overload(symbol)
    def for_lanes(first, second):
        if isinstance(first, _LanesType) and first == second:
            return lambda first, second: apply(first, second)
        return None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
