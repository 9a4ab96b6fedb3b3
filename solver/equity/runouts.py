"""The ways to finish a board, listed by kind of card instead of card by card.

When only one suit matters, a card is one of 26 kinds: its rank, plus 13 if it has that suit. When
no suit matters, its kind is its rank. So the 2,598,960 boards shrink to 6,175 by rank, and to
36,608 that allow a flush in a given suit.
"""

from __future__ import annotations

import functools
import itertools
import math
from typing import NamedTuple

import numpy as np

from solver.equity.evaluator import RANK_COUNT, Int32s
from solver.holdem.cards import FULL_BOARD, SUITS, VALUES, Board

# This kind pads a runout to five cards. The deck has one card of it, and nobody holds that.
FILLER = 2 * RANK_COUNT
NO_SUIT = ""

_FEWEST_FOR_A_FLUSH = 3


class Runouts(NamedTuple):
    kinds: Int32s  # [runout, 5]
    left: Int32s  # [runout, 5]: cards of that kind in the deck as it is dealt, hole cards included
    orders: Int32s  # [runout]: the orders in which those kinds can come
    ranks_row: Int32s  # [runout]: its row of `boards_by_rank`
    suited: Int32s  # [runout]: the set of ranks that the finished board has in the suit


def kind_of(card: str, suit: str) -> int:
    return VALUES[card[0]] - 2 + RANK_COUNT * (card[1] == suit)


def boards_by_rank(board: Board) -> Int32s:
    """The ranks of each finished board, [row, 5]."""
    drawn = _rank_draws(FULL_BOARD - len(board))
    known = np.array([kind_of(card, NO_SUIT) for card in board], np.int32)
    return np.hstack([drawn, np.tile(known, (len(drawn), 1))])


def runouts_of(board: Board, suit: str) -> Runouts:
    """The runouts that allow a flush in the suit, or every runout if the suit is NO_SUIT."""
    return _runouts(tuple(kind_of(card, suit) for card in board), suit != NO_SUIT)


@functools.lru_cache(maxsize=16)
def _runouts(known: tuple[int, ...], for_flush: bool) -> Runouts:
    to_come = FULL_BOARD - len(known)
    ranks = _rank_draws(to_come)
    in_suit = np.array(list(itertools.product(range(1 + for_flush), repeat=to_come)), np.int32)
    known_suited = sum(1 << (kind - RANK_COUNT) for kind in known if kind >= RANK_COUNT)
    if for_flush:
        in_suit = in_suit[in_suit.sum(1) + known_suited.bit_count() >= _FEWEST_FOR_A_FLUSH]
    # Among equal ranks only the first may have the suit, so that each runout is listed once.
    ranks_row, pattern = np.nonzero(np.minimum(_repeats(ranks), 1) @ in_suit.T == 0)
    ranks, in_suit = ranks[ranks_row], in_suit[pattern]
    kinds = ranks + RANK_COUNT * in_suit
    repeats = _repeats(kinds)
    deck = np.repeat([len(SUITS) - for_flush, for_flush], RANK_COUNT)
    for kind in known:
        deck[kind] -= 1
    filler = ((0, 0), (0, len(known)))
    left = np.pad(deck[kinds] - repeats, filler, constant_values=1)
    columns = (
        np.pad(kinds, filler, constant_values=FILLER),
        left,
        math.factorial(to_come) // (repeats + 1).prod(1),
        ranks_row,
        (in_suit << ranks).sum(1) | known_suited,
    )
    can_be_dealt = (left > 0).all(1)
    return Runouts(*(np.ascontiguousarray(each[can_be_dealt], np.int32) for each in columns))


@functools.cache
def _rank_draws(cards: int) -> Int32s:
    return np.array(
        list(itertools.combinations_with_replacement(range(RANK_COUNT), cards)), np.int32
    )


def _repeats(rows: Int32s) -> Int32s:
    """For each entry, count the equal entries that come straight before it in its row."""
    repeats = np.zeros_like(rows)
    for index in range(1, rows.shape[1]):
        repeats[:, index] = (repeats[:, index - 1] + 1) * (rows[:, index] == rows[:, index - 1])
    return repeats
