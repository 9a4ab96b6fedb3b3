"""The order in which a seat's hands stand on each board, and the tables that follow from it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.game.matchups import NO_CARD, Ints
from solver.jit.kernel import kernel
from solver.postflop.arrays import Table
from solver.postflop.boards import BLOCKED, Int16s
from solver.postflop.lanes import FIELDS, SCALE

_HAND_BITS = 11  # enough for all 1,326 combos
_HAND_MASK = (1 << _HAND_BITS) - 1


class Order(NamedTuple):
    """One seat's hands on each board, weakest first, with those that the board blocks left out."""

    keys: NDArray[np.int32]  # [board, index]: the hand rank in the high bits, and then the hand
    indices: Int16s  # [board, hand]; a blocked hand has the index of "no hand", the stride's last
    counts: Ints  # [board]: the hands that it does not block
    stride: int


def order_of(hand_ranks: Int16s, stride: int) -> Order:
    keys = hand_ranks.astype(np.int32) << _HAND_BITS
    keys |= np.arange(hand_ranks.shape[1], dtype=np.int32)
    keys.sort()
    indices, counts = np.full(keys.shape, stride - 1, np.int16), np.zeros(len(keys), int)
    _fill_indices(keys, indices, counts)
    return Order(keys, indices, counts, stride)


def hands_table(
    own: Order, other: Order, cards: Ints, twins: Ints, earlier: Int16s, parents: Ints
) -> Table:
    """Make `Side.hands`. `earlier[parent, hand]` is the canonical hand's index a street earlier."""
    table = np.empty((len(own.keys) * own.stride, FIELDS), np.uint16)
    _fill_hands(table, own, other, np.ascontiguousarray(cards), twins, earlier, parents)
    table *= SCALE
    return table


def ties_table(own: Order, other: Order) -> tuple[Table, Ints]:
    """Make `Side.ties`. Also return the row where each board's ties begin, and the end."""
    table, bounds = np.zeros((own.keys.size, FIELDS), np.uint16), np.zeros(len(own.keys) + 1, int)
    _fill_ties(table, bounds, own, other)
    return table[: bounds[-1]] * SCALE, bounds


def canonical_table(own: Order, canonical: Int16s, cards_left: int) -> Table:
    """Make `Side.canonical` from the index of each hand's canonical hand, as [board, hand]."""
    table = np.zeros((len(canonical), own.stride, FIELDS), np.uint16)
    for rows, indices, of_hand in zip(table, own.indices, canonical, strict=True):
        rows[indices, 0], rows[indices, 1] = of_hand, np.bincount(of_hand)[of_hand] * cards_left
    return table.reshape(-1, FIELDS) * SCALE


@kernel
def _fill_indices(keys: NDArray[np.int32], indices: Int16s, counts: Ints) -> None:
    for board in range(len(keys)):
        for index in range(keys.shape[1]):
            if keys[board, index] >> _HAND_BITS != BLOCKED:
                indices[board, keys[board, index] & _HAND_MASK] = index
                counts[board] = index + 1


@kernel
def _fill_hands(
    table: Table, own: Order, other: Order, cards: Ints, twins: Ints, earlier: Int16s, parents: Ints
) -> None:
    nobody = own.stride - 1
    for board in range(len(own.keys)):
        for index in range(own.stride):
            high, low, twin, before = NO_CARD, NO_CARD, nobody, nobody
            if index < own.counts[board]:
                hand = own.keys[board, index] & _HAND_MASK
                high, low = cards[hand, 0], cards[hand, 1]
                if twins[hand] < other.keys.shape[1]:
                    twin = other.indices[board, twins[hand]]
                before = earlier[parents[board], hand]
            row = board * own.stride + index
            table[row, 0], table[row, 1], table[row, 2], table[row, 3] = high, low, twin, before


@kernel
def _fill_ties(table: Table, bounds: Ints, own: Order, other: Order) -> None:
    row = 0
    for board in range(len(own.keys)):
        count, passed, others = own.counts[board], 0, other.counts[board]
        for index in range(count):
            hand_rank = own.keys[board, index] >> _HAND_BITS
            if index + 1 < count and own.keys[board, index + 1] >> _HAND_BITS == hand_rank:
                continue
            for column in range(2):  # Count the hands below it, and then those not above it.
                end = (hand_rank + column) << _HAND_BITS
                while passed < others and other.keys[board, passed] < end:
                    passed += 1
                table[row, 1 + column] = passed
            table[row, 0] = index + 1
            row += 1
        bounds[board + 1] = row
