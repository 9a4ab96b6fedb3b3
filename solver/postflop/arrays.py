"""The arrays that the kernels work on.

On each board a seat's hands stand weakest first, in *blocks* of WIDTH. A street's exits stand in
*batches* of WIDTH, one in each lane. Money is in starting pots, counted from an even split.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[Any]  # [row, WIDTH]
Table = NDArray[np.integer[Any]]  # [row, FIELDS]

CARD_ROWS = 53  # NO_CARD and the deck
LEAST_REGRET = 1e-18  # A hand with no more than this for any action takes them all alike.


class Side(NamedTuple):
    """One seat on one street. The first seven are as in `Sequences`."""

    actions: int
    nodes: Table
    entry_rows: NDArray[np.int32]
    exit_rows: NDArray[np.int32]
    match_rows: NDArray[np.int32]
    terms: Table
    factors: NDArray[Any]
    boards: Table  # [board]: (its hands, its first block, its first tie, its last + 1)
    # [board, hand]: (card, card, the same hand in the other range, its stand-in a street earlier)
    hands: Table
    ties: Table  # [hand rank]: (own hands up to it, opposing hands below it, and up to it)
    stand_ins: Table  # [board, hand] before the river: (its stand-in, 1 / its share of the value)
    regret: Rows  # [block, action]
    strategy_sum: Rows  # [block, action]: the weighted sum of each iteration's reach
    weights: Rows  # [block], on the first street
    values: Rows  # [block], on the first street: the result of the last pass
    gadget: Rows  # [block, GADGET_ROWS]; empty where the weights are fixed


class Links(NamedTuple):
    """What passes between a street and those next to it, as [board or slot, batch, hand].

    A *slot* adds up the values of some of a board's children, always in the same order. One thread
    fills it, so the result does not depend on how many there are.
    """

    stride: int  # rows for the hands of one batch; the last, always 0 in reach, is "no hand"
    heaviest: float  # the largest weight of any hand
    is_first: bool
    is_last: bool
    boards: Table  # [board]: (its parent, its slot, its copies, whether it is its slot's first)
    stakes: Rows  # [batch]: what multiplies the value of each exit
    slots: int  # for each board
    exit_reach: Rows
    exit_values: Rows
    entry_reach: Rows  # these two are the exits' of the street before
    entry_values: Rows


class Scratch(NamedTuple):
    """Each thread has its own."""

    line: Rows  # [row of `Sequences`]
    squares: Rows  # [2, WIDTH]: on their way to be transposed
    by_card: Rows  # [batch, card]; the total is in the place of a card after the last
    reach: Rows  # [batch, hand], on the river
    shown: Rows  # [batch, hand]
