"""Sixteen floats as one numba value, so that the kernels are vector code by construction.

LLVM maps a `Lanes` to whatever registers the processor has. The functions here read and write the
rows of C-ordered arrays that are shaped [row, WIDTH]. Each also takes a `Cursor` in place of an
array. That is a bare pointer to one row, which saves adding the same offset at every access.
"""

# numba's extension interface has no types.
# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators, allow-subclassing-any

from __future__ import annotations

import operator
from functools import partial
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.datamodel import models
from numba.extending import intrinsic, overload, register_model
from numpy.typing import NDArray

WIDTH = 16
HALF = WIDTH // 2
FIELDS = 4  # the columns of a table
_INDEX = ir.IntType(32)
_WORDS, _FLOATS = ir.VectorType(_INDEX, WIDTH), ir.VectorType(ir.FloatType(), WIDTH)
# A uint16 packs a positive float32 between 2^-27 and 2^5. It keeps 5 bits of the exponent, and 11
# of the mantissa.
_FLOOR_BITS, _DROPPED_BITS = (127 - 27) << 23, 12
LEAST_PACKED = 2.0**-27
_intrinsic: Any = intrinsic

# Only numba knows these types.
Lanes = Any
Cursor = Any


class _LanesType(types.Type):
    def __init__(self, dtype):
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager, lanes):
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, WIDTH))


def _data(context, builder, kind, array):
    if isinstance(kind, types.CPointer):
        return array
    return context.make_array(kind)(context, builder, array).data


def _element(context, builder, kind, array, row, columns, column=0):
    index = builder.add(builder.mul(row, row.type(columns)), row.type(column))
    return builder.gep(_data(context, builder, kind, array), [index])


def _vector_at(builder, element, width=WIDTH):
    return builder.bitcast(element, ir.VectorType(element.type.pointee, width).as_pointer())


def _address(context, builder, kind, array, row):
    return _vector_at(builder, _element(context, builder, kind, array, row, WIDTH))


def _shuffle(builder, first, second, indices):
    mask = ir.Constant(ir.VectorType(_INDEX, len(indices)), list(indices))
    return builder.shuffle_vector(first, second, mask)


def _lanes_of(array):
    return _LanesType(types.float32 if array.dtype == types.uint16 else array.dtype)


def _unpacked(builder, packed):
    bits = builder.shl(builder.zext(packed, _WORDS), _WORDS([_DROPPED_BITS] * WIDTH))
    return builder.bitcast(builder.add(bits, _WORDS([_FLOOR_BITS] * WIDTH)), _FLOATS)


def _packed(builder, lanes):
    to_nearest, most = (1 << _DROPPED_BITS - 1) - _FLOOR_BITS, _WORDS([0xFFFF] * WIDTH)
    bits = builder.add(builder.bitcast(lanes, _WORDS), _WORDS([to_nearest] * WIDTH))
    bits = builder.lshr(bits, _WORDS([_DROPPED_BITS] * WIDTH))
    bits = builder.select(builder.icmp_unsigned("<", bits, most), bits, most)
    return builder.trunc(bits, ir.VectorType(ir.IntType(16), WIDTH))


def _cursor(columns):
    @_intrinsic
    def cursor(_, array, row):
        def build(context, builder, signature, arguments):
            return _element(context, builder, array, arguments[0], arguments[1], columns)

        return types.CPointer(array.dtype)(array, types.intp), build

    return cursor


# Each gives a `Cursor`, whose row 0 is the given row of the array.
rows_from, table_from = _cursor(WIDTH), _cursor(FIELDS)


@_intrinsic
def load(_, array, row):
    def build(context, builder, signature, arguments):
        lanes = builder.load(_address(context, builder, array, *arguments), align=4)
        return _unpacked(builder, lanes) if array.dtype == types.uint16 else lanes

    return _lanes_of(array)(array, types.intp), build


@_intrinsic
def store(_, array, row, lanes):
    """In an array of uint16, no lane may be under `LEAST_PACKED`. Large ones are capped."""

    def build(context, builder, signature, arguments):
        lanes = _packed(builder, arguments[2]) if array.dtype == types.uint16 else arguments[2]
        builder.store(lanes, _address(context, builder, array, *arguments[:2]), align=4)

    return types.void(array, types.intp, _lanes_of(array)), build


@_intrinsic
def fields(_, table, row):
    """A row of a table of four columns of whole numbers, none of them below 0."""

    def build(context, builder, signature, arguments):
        rows, at = arguments
        cells = [_element(context, builder, table, rows, at, FIELDS, n) for n in range(FIELDS)]
        numbers = [builder.zext(builder.load(cell), at.type) for cell in cells]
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
        builder.call(hint, [address, _INDEX(0), _INDEX(3), _INDEX(1)])

    return types.void(array, types.intp), build


@_intrinsic
def keep_rolled(_):
    """Stop LLVM from unrolling the loop that calls this.

    An unrolled loop has several exits, and the processor guesses them badly if the loop is short
    and its length varies. numba has no option for this, so the loop is given an empty piece of
    assembly, which may not be copied.
    """

    def build(context, builder, signature, arguments):
        empty = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
        builder.call(empty, [], attrs=("convergent",))

    return types.void(), build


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
    """The floats that `load` reads from a numpy array of uint16."""
    bits: NDArray[Any] = (packed.astype("u4") << _DROPPED_BITS) + _FLOOR_BITS
    return bits.view("f4")


def packed(floats: NDArray[Any]) -> NDArray[Any]:
    """The uint16 that `store` writes for each float."""
    bits = floats.astype("f4").view("i4") + ((1 << _DROPPED_BITS - 1) - _FLOOR_BITS)
    words: NDArray[Any] = (bits >> _DROPPED_BITS).clip(0, 0xFFFF).astype("u2")
    return words


def _in_quarters(builder, pair, pattern):
    """The same shuffle within each four lanes. In the pattern, 4 to 7 are the second vector's."""
    indices = [q + n % 4 + n // 4 * WIDTH for q in range(0, WIDTH, 4) for n in pattern]
    return _shuffle(builder, pair[0], pair[1], indices)


def _whole_quarters(builder, first, second, quarters):
    """Four quarters of the two vectors, where 4 to 7 are the second vector's."""
    return _shuffle(builder, first, second, [4 * q + n for q in quarters for n in range(4)])


def _transposed_quarters(builder, vectors):
    """Transpose the 4 × 4 floats that four vectors hold in each quarter."""
    low, high = (
        [_in_quarters(builder, pair, pattern) for pair in (vectors[:2], vectors[2:])]
        for pattern in ((0, 4, 1, 5), (2, 6, 3, 7))
    )
    return [
        _in_quarters(builder, pair, pattern)
        for pair in (low, high)
        for pattern in ((0, 1, 4, 5), (2, 3, 6, 7))
    ]


def _columns_to_rows(builder, halves, rows):
    """Read sixteen half rows, and write them as eight whole rows."""
    loaded = [builder.load(half, align=4) for half in halves]
    top, bottom = (
        _transposed_quarters(
            builder,
            [_shuffle(builder, loaded[n], loaded[n + 4], range(WIDTH)) for n in range(at, at + 4)],
        )
        for at in (0, HALF)
    )
    for n, row in enumerate(rows):
        quarters = range(n // 4, 8, 2)
        builder.store(_whole_quarters(builder, top[n % 4], bottom[n % 4], quarters), row, align=4)


def _rows_to_columns(builder, halves, rows, adds=False):
    """Read eight whole rows, and write or add them as sixteen half rows."""
    loaded = [builder.load(row, align=4) for row in rows]
    left, right = (_transposed_quarters(builder, loaded[at : at + 4]) for at in (0, 4))
    for at, quarters in ((0, (0, 4, 1, 5)), (HALF, (2, 6, 3, 7))):
        for n in range(4):
            pair = _whole_quarters(builder, left[n], right[n], quarters)
            for target, first in ((halves[at + n], 0), (halves[at + n + 4], HALF)):
                half = _shuffle(builder, pair, pair, range(first, first + HALF))
                if adds:
                    half = builder.fadd(builder.load(target, align=4), half)
                builder.store(half, target, align=4)


def _transposer(move):
    """Make a function that moves HALF columns of a square to or from HALF rows of `rows`.

    For each n from `first`, column n modulo WIDTH goes with `rows[listed[n]]`. The square is the
    first WIDTH rows of `square` if `picks` is None. Otherwise `picks` is a table, and the last
    field of each of its first WIDTH rows names a row of `square`.
    """

    @_intrinsic
    def transpose(_, square, picks, rows, listed, first):
        def build(context, builder, signature, arguments):
            kinds, start = signature.args, arguments[4]
            index = start.type

            def element(argument, row, *shape):
                return _element(context, builder, kinds[argument], arguments[argument], row, *shape)

            def number(*where):
                return builder.zext(builder.load(element(*where)), index)

            lanes = [index(lane) for lane in range(WIDTH)]
            if picks != types.none:
                lanes = [number(1, lane, FIELDS, FIELDS - 1) for lane in lanes]
            column = builder.and_(start, index(WIDTH - 1))
            halves = [builder.gep(element(0, lane, WIDTH), [column]) for lane in lanes]
            whole = [element(2, number(3, start, 1, n), WIDTH) for n in range(HALF)]
            move(
                builder,
                [_vector_at(builder, half, HALF) for half in halves],
                [_vector_at(builder, row) for row in whole],
            )

        return types.void(square, picks, rows, listed, types.intp), build

    return transpose


columns_to_rows = _transposer(_columns_to_rows)
rows_to_columns = _transposer(_rows_to_columns)
add_rows_to_columns = _transposer(partial(_rows_to_columns, adds=True))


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
