"""Sixteen floats as one numba value, so that the kernels are vector code by construction.

LLVM maps a `Lanes` to whatever registers the processor has. The functions here read and write the
rows of C-ordered arrays that are shaped [row, WIDTH]. Each also takes a `Cursor` in place of an
array. That is a bare pointer to one row, which saves adding the same offset at every access.

A `Lanes` may hold several rows. Given a pair of cursors, the functions work on a row of each. The
two share their indexing, and the processor has one to work on while the other waits for a result.
Both cursors may be the same. A *square* is WIDTH rows, and can be transposed in the registers.
"""

# numba's extension interface has no types.
# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators, allow-subclassing-any

from __future__ import annotations

import operator
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.core.datamodel import models
from numba.extending import intrinsic, overload, register_model
from numpy.typing import NDArray

WIDTH = 16
HALF = WIDTH // 2
FIELDS = 4  # the columns of a table
# A table of unsigned numbers holds each one times this. An x86 address can multiply by 8 more, so
# a row of 64 bytes is then found without a separate instruction.
SCALE = 8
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
    def __init__(self, dtype, count):
        self.dtype, self.count = dtype, count  # of rows
        super().__init__(f"Lanes({dtype}, {count})")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager, lanes):
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.ArrayType(ir.VectorType(element, WIDTH), lanes.count))


def _data(context, builder, kind, array):
    if isinstance(kind, types.CPointer):
        return array
    return context.make_array(kind)(context, builder, array).data


def _element(context, builder, kind, array, row, columns, column=0):
    index = builder.add(builder.mul(row, row.type(columns)), row.type(column))
    return builder.gep(_data(context, builder, kind, array), [index])


def _vector_at(builder, element):
    return builder.bitcast(element, ir.VectorType(element.type.pointee, WIDTH).as_pointer())


def _rows(builder, lanes):
    return cgutils.unpack_tuple(builder, lanes, lanes.type.count)


def _addresses(context, builder, kind, array, row):
    """The row's address in an array or a cursor, or in each of a pair."""
    parts = cgutils.unpack_tuple(builder, array) if _is_pair(kind) else [array]
    kind = kind.dtype if _is_pair(kind) else kind
    return [_vector_at(builder, _element(context, builder, kind, at, row, WIDTH)) for at in parts]


def _is_pair(kind):
    return isinstance(kind, types.UniTuple)


def _stored_type(kind):
    return kind.dtype.dtype if _is_pair(kind) else kind.dtype


def _number(builder, kind, cell):
    """A whole number from a table."""
    number = builder.zext(builder.load(cell), cgutils.intp_t)
    if kind.dtype.signed:
        return number
    # LLVM would divide before widening, and then fail to cancel that against the row's size. An
    # empty piece of assembly hides where the number came from.
    hidden = ir.InlineAsm(ir.FunctionType(number.type, [number.type]), "", "=r,0")
    number = builder.call(hidden, [number], attrs=("readnone", "nounwind"))
    return builder.udiv(number, number.type(SCALE), flags=["exact"])


def _shuffle(builder, first, second, indices):
    mask = ir.Constant(ir.VectorType(_INDEX, len(indices)), list(indices))
    return builder.shuffle_vector(first, second, mask)


def _lanes_of(array):
    dtype = types.float32 if _stored_type(array) == types.uint16 else _stored_type(array)
    return _LanesType(dtype, 2 if _is_pair(array) else 1)


def _read(builder, kind, addresses):
    parts = [builder.load(address, align=4) for address in addresses]
    if _stored_type(kind) == types.uint16:
        parts = [_unpacked(builder, part) for part in parts]
    return cgutils.pack_array(builder, parts)


def _write(builder, kind, addresses, lanes):
    is_packed = _stored_type(kind) == types.uint16
    for address, part in zip(addresses, _rows(builder, lanes), strict=True):
        builder.store(_packed(builder, part) if is_packed else part, address, align=4)


def _by_row(builder, operation, first, second):
    """Combine two `Lanes` row by row. A single row goes with every row of the other."""
    count = max(first.type.count, second.type.count)
    rows = (_rows(builder, each) * (count // each.type.count) for each in (first, second))
    return cgutils.pack_array(builder, list(map(operation, *rows)))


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
        return _read(builder, array, _addresses(context, builder, array, *arguments))

    return _lanes_of(array)(array, types.intp), build


@_intrinsic
def store(_, array, row, lanes):
    """In an array of uint16, no lane may be under `LEAST_PACKED`. Large ones are capped."""

    def build(context, builder, signature, arguments):
        _write(builder, array, _addresses(context, builder, array, *arguments[:2]), arguments[2])

    return types.void(array, types.intp, _lanes_of(array)), build


@_intrinsic
def fields(_, table, row):
    """A row of a table of four columns of whole numbers, none of them below 0."""

    def build(context, builder, signature, arguments):
        rows, at = arguments
        cells = [_element(context, builder, table, rows, at, FIELDS, n) for n in range(FIELDS)]
        numbers = [_number(builder, table, cell) for cell in cells]
        return context.make_tuple(builder, signature.return_type, numbers)

    return types.UniTuple(types.intp, FIELDS)(table, types.intp), build


@_intrinsic
def add_to(_, array, row, lanes):
    def build(context, builder, signature, arguments):
        addresses = _addresses(context, builder, array, *arguments[:2])
        total = _by_row(builder, builder.fadd, _read(builder, array, addresses), arguments[2])
        _write(builder, array, addresses, total)

    return types.void(array, types.intp, _lanes_of(array)), build


@_intrinsic
def prefetch(_, array, row):
    """Ask for a row that will soon be needed. It may lie past the end of the array."""

    def build(context, builder, signature, arguments):
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INDEX, _INDEX, _INDEX])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        for address in _addresses(context, builder, array, *arguments):
            pointer = builder.bitcast(address, cgutils.voidptr_t)
            builder.call(hint, [pointer, _INDEX(0), _INDEX(3), _INDEX(1)])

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
        empty = ir.VectorType(arguments[1].type, WIDTH)(ir.Undefined)
        first = builder.insert_element(empty, arguments[1], _INDEX(0))
        row = _shuffle(builder, first, empty, [0] * WIDTH)
        return cgutils.pack_array(builder, [row] * signature.return_type.count)

    return _lanes_of(like)(like, _stored_type(like)), build


@_intrinsic
def larger(_, first, second):
    def build(context, builder, signature, arguments):
        def pick(*rows):
            return builder.select(builder.fcmp_ordered(">", *rows), *rows)

        return _by_row(builder, pick, *arguments)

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


@_intrinsic
def transposed(_, square):
    def build(context, builder, signature, arguments):
        rows, columns = _rows(builder, arguments[0]), [None] * WIDTH
        fours = [_transposed_quarters(builder, rows[at : at + 4]) for at in range(0, WIDTH, 4)]
        for n, (a, b, c, d) in enumerate(zip(*fours, strict=True)):
            for at, quarters in ((0, (0, 1, 4, 5)), (HALF, (2, 3, 6, 7))):
                top = _whole_quarters(builder, a, b, quarters)
                bottom = _whole_quarters(builder, c, d, quarters)
                columns[at + n] = _whole_quarters(builder, top, bottom, (0, 2, 4, 6))
                columns[at + n + 4] = _whole_quarters(builder, top, bottom, (1, 3, 5, 7))
        return cgutils.pack_array(builder, columns)

    return square(square), build


def _for_square(context, builder, signature, arguments, visit):
    """Call `visit(n, address)` for each row of the square that `load_square` describes."""
    (array, picks), (_, _, at) = signature.args[:2], arguments[:3]

    def visit_half(first):
        for n in range(first, first + HALF):
            row = builder.add(at, at.type(n))
            if picks != types.none:
                step = 1 if isinstance(picks, types.Array) else FIELDS
                cell = _element(context, builder, picks, arguments[1], at, 1, n * step)
                row = _number(builder, picks, cell)
            visit(n, *_addresses(context, builder, array, arguments[0], row))

    visit_half(0)
    goes_on = cgutils.true_bit
    if isinstance(picks, types.Array):
        length = context.make_array(picks)(context, builder, arguments[1]).nitems
        goes_on = builder.icmp_signed("<", builder.add(at, at.type(HALF)), length)
    with builder.if_then(goes_on):
        visit_half(HALF)


@_intrinsic
def load_square(_, array, picks, at):
    """WIDTH rows of an array of floats. Which they are depends on `picks`:

    - None: the rows from `at` on.
    - A list of rows: those from its index `at` on. If only HALF are left, the rest are zeros.
    - A cursor into a table: the rows that field `at` names.
    """

    def build(context, builder, signature, arguments):
        zeros = context.get_value_type(signature.return_type).element(None)
        rows = [cgutils.alloca_once_value(builder, zeros) for _ in range(WIDTH)]

        def visit(n, address):
            builder.store(builder.load(address, align=4), rows[n])

        _for_square(context, builder, signature, arguments, visit)
        return cgutils.pack_array(builder, [builder.load(row) for row in rows])

    return _LanesType(array.dtype, WIDTH)(array, picks, types.intp), build


def _square_writer(adds):
    @_intrinsic
    def write(_, array, picks, at, square):
        def build(context, builder, signature, arguments):
            def visit(n, address):
                row = builder.extract_value(arguments[3], n)
                if adds:
                    row = builder.fadd(builder.load(address, align=4), row)
                builder.store(row, address, align=4)

            _for_square(context, builder, signature, arguments, visit)

        return types.void(array, picks, types.intp, _LanesType(array.dtype, WIDTH)), build

    return write


# These pick their rows as `load_square` does. A row that is picked twice is added to twice.
store_square, add_to_square = _square_writer(adds=False), _square_writer(adds=True)


def _define(symbol, instruction):
    @_intrinsic
    def apply(_, first, second):
        def build(context, builder, signature, arguments):
            return _by_row(builder, getattr(builder, instruction), *arguments)

        return (first if first.count > 1 else second)(first, second), build

    @overload(symbol)
    def for_lanes(first, second):
        if isinstance(first, _LanesType) and isinstance(second, _LanesType):
            return lambda first, second: apply(first, second)
        return None


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
