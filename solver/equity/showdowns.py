"""For every pair of combos, how many runouts the first wins and how many tie.

Every pair starts as a tie. One pass settles showdowns by ranks alone. Then one pass for each suit
corrects those that a flush changes, which is safe because no board allows flushes in two suits.
Within a pass, combos whose cards are of the same kinds (see `runouts.py`) are counted once. Suits
that have the same ranks on the board share a pass.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.equity.evaluator import RANK_COUNT, Int32s, flush_hand_ranks, plain_hand_ranks
from solver.equity.runouts import (
    FILLER,
    NO_SUIT,
    Runouts,
    boards_by_rank,
    kind_of,
    runouts_of,
)
from solver.holdem.cards import CARDS, FULL_BOARD, SUITS, Board, cards_of
from solver.jit.kernel import kernel
from solver.progress import Progress, Report

_HOLE_CARDS = 4
_SHOWDOWNS_BETWEEN_REPORTS = 50_000_000


class Showdowns(NamedTuple):
    """A runout counts once for each order of its cards. Ignore pairs that share a card."""

    wins: Int32s  # [first's combo, second's combo]
    ties: Int32s
    total: int


class _Holdings(NamedTuple):
    """A range's distinct pairs of kinds of card. Those with more cards in the suit come first."""

    held: Int32s  # [kind, holding]: how many of its two cards are of that kind
    suited: Int32s  # [holding]: its set of ranks in the suit
    ranks_column: Int32s  # [holding]: its column of the plain hand ranks


class _Pass(NamedTuple):
    runouts: Runouts
    holdings: tuple[_Holdings, _Holdings]
    indices: tuple[Int32s, Int32s]  # [suit, combo]: its holding
    for_flush: bool

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.holdings[0].suited), len(self.holdings[1].suited)


def count_showdowns(
    first: Sequence[str], second: Sequence[str], board: Board, report: Report
) -> Showdowns:
    if len(first) > len(second):  # The inner loop, over the second, is the vectorised one.
        losses, ties, total = count_showdowns(second, first, board, report)
        return Showdowns((total - losses - ties).T, ties.T, total)
    rank_pairs = sorted({_kinds(combo, NO_SUIT) for combo in (*first, *second)})
    columns = {ranks: column for column, ranks in enumerate(rank_pairs)}
    plain = plain_hand_ranks(boards_by_rank(board), np.array(rank_pairs, np.int32))
    flushes = flush_hand_ranks()
    passes = [_plan(first, second, board, suits, columns) for suits in _suit_groups(board)]
    work, done = sum(len(each.runouts.orders) * math.prod(each.shape) for each in passes), 0
    total = math.perm(len(CARDS) - _HOLE_CARDS - len(board), FULL_BOARD - len(board))
    wins = np.zeros((len(first), len(second)), np.int32)
    ties = np.full_like(wins, total)
    for each in passes:
        more_wins, more_ties = np.zeros(each.shape, np.int32), np.zeros(each.shape, np.int32)
        step = _SHOWDOWNS_BETWEEN_REPORTS // more_wins.size
        for start in range(0, len(each.runouts.orders), step):
            report(Progress("Counting showdowns", done / work))
            batch = Runouts(*(column[start : start + step] for column in each.runouts))
            _amend(batch, *each.holdings, plain, flushes, each.for_flush, more_wins, more_ties)
            done += len(batch.orders) * more_wins.size
        for mine, theirs in zip(*each.indices, strict=True):
            wins += more_wins[mine][:, theirs]
            ties += more_ties[mine][:, theirs]
    return Showdowns(wins, ties, total)


def _kinds(combo: str, suit: str) -> tuple[int, int]:
    low, high = sorted(kind_of(card, suit) for card in cards_of(combo))
    return low, high


def _suit_groups(board: Board) -> list[list[str]]:
    alike: dict[frozenset[str], list[str]] = {}
    for suit in SUITS:
        alike.setdefault(frozenset(card[0] for card in board if card[1] == suit), []).append(suit)
    return [[NO_SUIT], *alike.values()]


def _plan(
    first: Sequence[str],
    second: Sequence[str],
    board: Board,
    suits: list[str],
    columns: dict[tuple[int, int], int],
) -> _Pass:
    holdings, indices = zip(
        *(_group(side, suits, columns) for side in (first, second)), strict=True
    )
    return _Pass(runouts_of(board, suits[0]), holdings, indices, suits != [NO_SUIT])


def _group(
    combos: Sequence[str], suits: list[str], columns: dict[tuple[int, int], int]
) -> tuple[_Holdings, Int32s]:
    seen = [[_kinds(combo, suit) for combo in combos] for suit in suits]
    pairs = sorted(
        {pair for row in seen for pair in row},
        key=lambda pair: sum(kind < RANK_COUNT for kind in pair),
    )
    held = np.zeros((FILLER + 1, len(pairs)), np.int32)
    suited, ranks_column = np.zeros((2, len(pairs)), np.int32)
    for index, pair in enumerate(pairs):
        for kind in pair:
            held[kind, index] += 1
            suited[index] |= 1 << kind >> RANK_COUNT
        low, high = sorted(kind % RANK_COUNT for kind in pair)
        ranks_column[index] = columns[low, high]
    indices = {pair: index for index, pair in enumerate(pairs)}
    return (
        _Holdings(held, suited, ranks_column),
        np.array([[indices[pair] for pair in row] for row in seen], np.int32),
    )


@kernel
def _amend(
    runouts: Runouts,
    first: _Holdings,
    second: _Holdings,
    plain: Int32s,
    flushes: Int32s,
    for_flush: bool,
    wins: Int32s,
    ties: Int32s,
) -> None:
    """Add the runouts' corrections to `wins` and `ties`, [first's holding, second's holding].

    The first pass replaces a tie with the result by plain hand ranks. A pass `for_flush` replaces
    that result with the one that counts flushes.
    """
    kinds, left, orders, ranks_row, suited = runouts
    held, held_suited, ranks_column = second
    before, after = np.empty(wins.shape[1], np.int32), np.empty(wins.shape[1], np.int32)
    for runout in range(len(orders)):
        # Unsigned indices spare numba its check for negative ones.
        row, board_suited = np.uint32(ranks_row[runout]), suited[runout]
        for other in range(len(after)):
            hand_rank = plain[row, np.uint32(ranks_column[other])]
            before[other] = hand_rank * for_flush
            after[other] = max(hand_rank, flushes[np.uint32(board_suited | held_suited[other])])
        changed = len(after)
        while changed and after[changed - 1] == before[changed - 1]:
            changed -= 1
        # The five cards are spelt out so that the innermost loop compiles to vector instructions.
        kind0, kind1, kind2 = kinds[runout, 0], kinds[runout, 1], kinds[runout, 2]
        kind3, kind4 = kinds[runout, 3], kinds[runout, 4]
        for own in range(len(wins)):
            left0 = left[runout, 0] - first.held[kind0, own]
            left1 = left[runout, 1] - first.held[kind1, own]
            left2 = left[runout, 2] - first.held[kind2, own]
            left3 = left[runout, 3] - first.held[kind3, own]
            left4 = left[runout, 4] - first.held[kind4, own]
            if left0 * left1 * left2 * left3 * left4 == 0:
                continue
            hand_rank = plain[row, first.ranks_column[own]]
            was = np.int32(hand_rank * for_flush)
            now = max(hand_rank, flushes[board_suited | first.suited[own]])
            times = orders[runout]
            for other in range(len(after) if now != was else changed):
                ways = (
                    times
                    * (left0 - held[kind0, other])
                    * (left1 - held[kind1, other])
                    * (left2 - held[kind2, other])
                    * (left3 - held[kind3, other])
                    * (left4 - held[kind4, other])
                )
                theirs_was, theirs_now = before[other], after[other]
                wins[own, other] += ways * ((now > theirs_now) - (was > theirs_was))
                ties[own, other] += ways * ((now == theirs_now) - (was == theirs_was))
