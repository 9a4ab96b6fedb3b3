"""The arrays that the kernels work on, and how many bits their numbers are kept in.

On each board a seat's hands stand weakest first, in *blocks* of WIDTH. A street's exits stand in
*batches* of WIDTH, one in each lane. Money is in starting pots, counted from an even split.

Hands that differ only by interchangeable suits play alike. The first of them is their *canonical
hand*, and only its reach and value pass from one street to the next.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.game.betting import OOP, Rules
from solver.game.payoffs import Floats, Payoffs

# A uint16 is a float too, packed as `lanes` says. Its sums are made in float32.
Precision = type  # np.uint16, np.float32 or np.float64

FEW_PAIRS = 0.01  # With fewer, card removal would cancel too many of a float32's digits.
# Each precision has a finest target and a deepest stack in pots: rounding grows with the stakes.
_PACKED_REACHES, _PACKED_POTS_BEHIND = 5e-4, 50
_PACKED_LIGHTEST = 1e-5  # of the heaviest hand. A lighter hand's strategy would be rounded away.
_FLOAT32_REACHES, _FLOAT32_POTS_BEHIND = 2e-6, 100

Rows = NDArray[Any]  # [row, WIDTH]
Table = NDArray[np.integer[Any]]  # [row, FIELDS]; if unsigned, times `lanes.SCALE`

HIGH, LOW, TWIN, EARLIER = range(4)  # the fields of `Side.hands`
CARD_ROWS = 53  # NO_CARD and the deck
LEAST_REGRET = 1e-18  # A hand with no more than this for any action takes them all alike.


def share_dealt(payoffs: Payoffs, reaches: tuple[Floats, Floats]) -> float:
    """The share of the pairs of hands that can be dealt.

    If none can, return 1. Every value is then 0, so it does not matter what it is divided by.
    """
    met = float(payoffs.matches(OOP, reaches[1]) @ reaches[0])
    return met / float(reaches[0].sum()) / float(reaches[1].sum()) or 1.0


def precision_for(rules: Rules, payoffs: Payoffs, target: float) -> Precision:
    """The fewest bits that can reach the target. A river is small, so it is never packed."""
    behind, has_few = rules.stack / rules.pot, share_dealt(payoffs, payoffs.weights) <= FEW_PAIRS
    if has_few or behind > _FLOAT32_POTS_BEHIND or target < _FLOAT32_REACHES:
        return np.float64
    if rules.streets == 1 or behind > _PACKED_POTS_BEHIND or target < _PACKED_REACHES:
        return np.float32
    shares = np.concatenate([weights / weights.sum() for weights in payoffs.weights])
    return np.uint16 if shares.min() >= _PACKED_LIGHTEST * shares.max() else np.float32


class Side(NamedTuple):
    """One seat on one street. `Sequences` describes the first seven fields."""

    actions: int
    nodes: Table
    entry_rows: NDArray[np.uint32]
    exit_rows: NDArray[np.uint32]
    match_rows: NDArray[np.uint32]
    terms: Table
    factors: NDArray[Any]
    boards: Table  # [board]: its number of hands, its first block, its first tie, its last + 1
    # [board, hand]: its two cards, the index of the same two cards in the other range, and the
    # index of its canonical hand a street earlier.
    hands: Table
    # For each hand rank on a river: the own hands up to it, the opposing hands below it, and the
    # opposing hands up to it.
    ties: Table
    # [board, hand] before the river: the index of its canonical hand, and the number by which that
    # hand's value is divided, as it is a sum over all the next cards and all the alike hands.
    canonical: Table
    regret: Rows  # [block, action]
    strategy_sum: Rows  # [block, action]: the weighted sum of each iteration's reach
    weights: Rows  # [block], on the first street
    values: Rows  # [block], on the first street: the result of the last pass
    gadget: Rows  # [block, GADGET_ROWS]; empty where the weights are fixed


class Links(NamedTuple):
    """What passes between a street and those next to it, as [board or slot, batch, hand].

    A *slot* adds up the values of some of a board's children, always in the same order. One thread
    fills it, so the result does not depend on how many threads there are.
    """

    stride: int  # The rows for one batch's hands. The last means "no hand", and its reach is 0.
    heaviest: float  # the largest weight of any hand
    is_first: bool
    is_last: bool
    has_gadget: bool
    boards: Table  # [board]: its parent, its slot, its copies, and whether it is its slot's first
    stakes: Rows  # [batch]: what multiplies the value of each exit
    slots: int  # for each board
    exit_reach: Rows
    exit_values: Rows
    entry_reach: Rows  # the `exit_reach` of the street before
    entry_values: Rows  # the `exit_values` of the street before
    averages: bool = True  # whether an update adds to the strategy sums


class Scratch(NamedTuple):
    """Working space. Each thread has its own."""

    line: Rows  # [2, row of `Sequences`]: a block's reach or value for each sequence
    by_card: Rows  # [batch, card]: the opponent's reach, with its total after the last card
    reach: Rows  # [batch, hand]: the opponent's reach on a river
    shown: Rows  # [batch, hand]: what each hand wins at each exit, before the stakes
