"""Exact all-in equity of one range against another."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.errors import InputError
from solver.holdem.cards import CARDS, Board, cards_of
from solver.holdem.ranges import live_on
from solver.jit.waiting import while_compiling
from solver.progress import Progress, Report, quiet

_STREET_SIZES = (0, 3, 4, 5)
_ANY_FLUSH_BOARD = ("9s", "7s", "4s", "3h", "2d")  # Counting it compiles every kernel.
_BITS = {card: 1 << index for index, card in enumerate(CARDS)}


class Equity(NamedTuple):
    """The first range's chances, each from 0 to 1."""

    equity: float  # the share of the pot: wins, and half of ties
    win: float
    tie: float


def equity(
    first: Mapping[str, float], second: Mapping[str, float], board: Board, report: Report = quiet
) -> Equity:
    """Count every runout. A pair of combos is weighted by the product of their weights."""
    if len(board) not in _STREET_SIZES:
        raise InputError(
            f"the board {' '.join(board)} is not a street: give 3, 4 or 5 cards, or none"
        )
    first, second = live_on(first, board, "first range"), live_on(second, board, "second range")
    chances = _pair_chances(first, second)
    report(Progress("Starting the evaluator"))
    from solver.equity.showdowns import count_showdowns  # Refusals need not wait for numba.

    while_compiling(lambda: count_showdowns(["AsKs"], ["QsJs"], _ANY_FLUSH_BOARD, quiet), report)
    wins, ties, total = count_showdowns(list(first), list(second), board, report)
    whole = chances.sum()
    return Equity(
        *(
            float((chances * (count / total)).sum() / whole)
            for count in (wins + ties / 2, wins, ties)
        )
    )


def _pair_chances(first: Mapping[str, float], second: Mapping[str, float]) -> NDArray[np.float64]:
    """The chance of each [first's combo, second's combo], relative to the likeliest pair."""
    cards = [
        np.array([sum(_BITS[card] for card in cards_of(combo)) for combo in side], np.int64)
        for side in (first, second)
    ]
    clashes = np.bitwise_and.outer(*cards) != 0
    if clashes.all():
        raise InputError(
            "the ranges cannot be dealt together: every hand in one shares a card with every hand"
            " in the other"
        )
    # This uses logarithms, as the product of two tiny weights could round to 0.
    logs = np.add.outer(*(np.log(list(side.values())) for side in (first, second)))
    logs[clashes] = -np.inf
    chances: NDArray[np.float64] = np.exp(logs - logs.max())
    return chances
