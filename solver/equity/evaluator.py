"""Seven-card hand ranks in bulk. A hand is worth the greater of its plain and flush hand ranks.

A rank runs from 0 for a two to 12 for an ace, and a set of ranks has a bit for each. A hand rank
holds the category, then the set of ranks that make it, then the set of kickers.
"""

from __future__ import annotations

import functools

import numpy as np
from numpy.typing import NDArray

from solver.holdem.hand_rank import Category
from solver.jit.kernel import kernel

Int32s = NDArray[np.int32]

RANK_COUNT = 13
_RANK_SETS = 1 << RANK_COUNT


@kernel
def plain_hand_ranks(boards: Int32s, holes: Int32s) -> Int32s:
    """Rank every hand on every board, ignoring flushes.

    `boards` is [B, 5] and `holes` is [H, 2], both of card ranks. The result is [B, H].
    """
    hand_ranks = np.empty((len(boards), len(holes)), np.int32)
    for board in range(len(boards)):
        seen = (0, 0, 0, 0)
        for index in range(5):
            seen = _with_rank(seen, boards[board, index])
        for hole in range(len(holes)):
            hand_ranks[board, hole] = _plain(
                _with_rank(_with_rank(seen, holes[hole, 0]), holes[hole, 1])
            )
    return hand_ranks


@functools.cache
def flush_hand_ranks() -> Int32s:
    """The hand rank for each set of ranks in one suit. It is 0 for fewer than five cards."""
    hand_ranks = np.zeros(_RANK_SETS, np.int32)
    _fill_flushes(hand_ranks)
    return hand_ranks


@kernel
def _fill_flushes(hand_ranks: Int32s) -> None:
    for ranks in range(len(hand_ranks)):
        top = _straight_top(ranks)
        if top:
            hand_ranks[ranks] = _hand_rank(Category.STRAIGHT_FLUSH, top, 0)
        elif _highest(ranks, 4) != ranks:
            hand_ranks[ranks] = _hand_rank(Category.FLUSH, _highest(ranks, 5), 0)


@kernel
def _with_rank(seen: tuple[int, int, int, int], rank: int) -> tuple[int, int, int, int]:
    """Add a card to `seen`: the sets of ranks held at least once, twice, three and four times."""
    once, twice, thrice, four_times = seen
    bit = 1 << rank
    return once | bit, twice | once & bit, thrice | twice & bit, four_times | thrice & bit


@kernel
def _plain(seen: tuple[int, int, int, int]) -> int:
    ranks, pairs, trips, quads = seen
    best_trips, top = _highest(trips, 1), _straight_top(ranks)
    if quads:
        category, made, kickers = Category.QUADS, quads, 1
    elif trips and pairs != best_trips:
        category, made, kickers = Category.FULL_HOUSE, best_trips, 1
        ranks = pairs
    elif top:
        category, made, kickers = Category.STRAIGHT, top, 0
    elif trips:
        category, made, kickers = Category.TRIPS, trips, 2
    elif pairs & (pairs - 1):
        category, made, kickers = Category.TWO_PAIR, _highest(pairs, 2), 1
    elif pairs:
        category, made, kickers = Category.PAIR, pairs, 3
    else:
        category, made, kickers = Category.HIGH_CARD, 0, 5
    return _hand_rank(category, made, _highest(ranks & ~made, kickers))


@kernel
def _straight_top(ranks: int) -> int:
    """The set that holds the best straight's top rank. It is empty if there is no straight."""
    line = ranks << 1 | ranks >> (RANK_COUNT - 1)  # The ace also plays low.
    return _highest(line & line << 1 & line << 2 & line << 3 & line << 4, 1) >> 1


@kernel
def _highest(ranks: int, count: int) -> int:
    """Keep only the `count` highest ranks of a set."""
    # `surplus` keeps one bit for each rank too many. For each, `ranks` loses its lowest.
    surplus = ranks
    for _ in range(count):
        surplus &= surplus - 1
    while surplus:
        surplus &= surplus - 1
        ranks &= ranks - 1
    return ranks


@kernel
def _hand_rank(category: int, made: int, kickers: int) -> int:
    return (category * _RANK_SETS + made) * _RANK_SETS + kickers
