"""The boards of each street, and the rank of every hand on them."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.equity.evaluator import flush_hand_ranks, plain_hand_ranks
from solver.game.matchups import Floats, Ints
from solver.holdem.cards import CARDS, FULL_BOARD, RANKS, SUITS, Board, Runout, Swap
from solver.jit.kernel import kernel

Int16s = NDArray[np.int16]

BLOCKED = 2**15 - 1  # the hand rank of a hand that holds a card of the board
_BOARDS_AT_ONCE = 12  # so that their hand ranks stay in the processor's first cache
_WHOLE_VECTORS = 64
_NUMBERS = {card: number for number, card in enumerate(CARDS)}
# A card's number is the sum of its two letters' values.
_LETTER_VALUES = bytes.maketrans(
    (RANKS + SUITS).encode(), bytes([*range(0, len(CARDS), len(SUITS)), *range(len(SUITS))])
)


class Boards(NamedTuple):
    """The boards of one street. Pairs are indexed by seat."""

    parents: Ints  # [board]: the index of its board in the street before
    copies: Ints  # [board]: how many cards it stands for
    hand_ranks: Sequence[Int16s]  # [board, hand]; before the river, only 0 or BLOCKED
    # [board, hand]: its canonical hand, the first that differs only by interchangeable suits.
    canonical: Sequence[Ints] = ()
    cards_left: int = 0  # how many cards can come next, once both hands are dealt


def one_river(hand_ranks: Sequence[Ints]) -> Boards:
    by_board = [each[None].astype(np.int16) for each in hand_ranks]
    return Boards(np.zeros(1, int), np.ones(1, int), by_board)


def boards_of(runouts: list[Runout], ranges: Sequence[Sequence[str]]) -> Boards:
    boards = [runout.board for runout in runouts]
    is_river = len(boards[0]) == FULL_BOARD
    return Boards(
        np.array([runout.parent for runout in runouts]),
        np.array([runout.copies for runout in runouts]),
        hand_ranks_on(boards, ranges),
        () if is_river else [_canonical_hands(runouts, combos) for combos in ranges],
        0 if is_river else len(CARDS) - len(boards[0]) - 4,
    )


def hand_ranks_on(boards: Sequence[Board], ranges: Sequence[Sequence[str]]) -> list[Int16s]:
    """By seat, [board, hand]. Ranks can be compared only among the results of one call."""
    shared, holes = numbered(boards), numbered(itertools.chain(*ranges))
    if shared.shape[1] == FULL_BOARD:
        hand_ranks = _hand_ranks(shared, holes)
    else:
        hand_ranks = np.zeros((len(shared), len(holes)), np.int16)
    hand_ranks[_overlap(shared, holes)] = BLOCKED
    return [np.ascontiguousarray(each) for each in np.hsplit(hand_ranks, [len(ranges[0])])]


def leads_over_runouts(board: Board, ranges: Sequence[Sequence[str]]) -> Int16s:
    """[OOP's hand, IP's hand]: the runouts that OOP's hand wins, less those that it loses."""
    unseen, to_come = [c for c in CARDS if c not in board], FULL_BOARD - len(board)
    boards = [board + runout for runout in itertools.combinations(unseen, to_come)]
    oop, ip = hand_ranks_on(boards, ranges)
    return weighted_leads(oop, ip, np.ones(len(boards), np.int16)) * can_meet(ranges)


def can_meet(ranges: Sequence[Sequence[str]]) -> NDArray[np.bool_]:
    """[OOP's hand, IP's hand]: whether the two share no card."""
    oop, ip = map(numbered, ranges)
    return ~_overlap(oop, ip)


def weighted_leads(oop: Int16s, ip: Int16s, weights: Int16s) -> Int16s:
    """[OOP's hand, IP's hand]: the weight of the boards that OOP wins, less those that it loses.

    `oop` and `ip` are hand ranks, as [board, hand]. A board that blocks either hand counts as 0.
    """
    # With blocked hands added to fill the last vector, the inner loop has no slow remainder.
    padded = np.pad(ip, ((0, 0), (0, -ip.shape[1] % _WHOLE_VECTORS)), constant_values=BLOCKED)
    leads = np.zeros((oop.shape[1], padded.shape[1]), np.int16)
    _fill_leads(leads, oop, padded, weights)
    return leads[:, : ip.shape[1]]


@kernel
def _fill_leads(leads: Int16s, oop: Int16s, ip: Int16s, weights: Int16s) -> None:
    counted = np.empty((_BOARDS_AT_ONCE, ip.shape[1]), np.int16)
    for first in range(0, len(weights), _BOARDS_AT_ONCE):
        last = min(first + _BOARDS_AT_ONCE, len(weights))
        for board in range(first, last):
            for other in range(ip.shape[1]):
                counted[board - first, other] = weights[board] * (ip[board, other] != BLOCKED)
        for hand in range(len(leads)):
            for board in range(first, last):
                mine, theirs = oop[board, hand], ip[board]
                row, weight = leads[hand], counted[board - first]
                for other in range(len(theirs) if mine != BLOCKED else 0):
                    won = weight[other] & -np.int16(mine > theirs[other])
                    lost = weight[other] & -np.int16(mine < theirs[other])
                    row[other] += won - lost


@kernel
def weighted_rows(leads: Int16s, weights: Floats) -> Floats:
    """The same as `weights @ leads`, which would first widen the whole table."""
    total = np.zeros(leads.shape[1])
    for row in range(len(leads)):
        weight, entries = weights[row], leads[row]
        for column in range(len(entries) if weight else 0):
            total[column] += weight * entries[column]
    return total


def swapped_hands(holes: Ints, swap: Swap) -> Ints:
    """For each of these numbered hands, the index of the one that the swap turns it into."""
    indices = np.zeros((len(CARDS), len(CARDS)), int)
    indices[holes[:, 0], holes[:, 1]] = indices[holes[:, 1], holes[:, 0]] = np.arange(len(holes))
    first, second = np.array([_NUMBERS[swap[card]] for card in CARDS])[holes].T
    return np.asarray(indices[first, second])


def numbered(groups: Iterable[Sequence[str]]) -> Ints:
    """[group, card]: the index of each card in `CARDS`. A group is a board or a combo's name."""
    names = list(map("".join, groups))
    letters = np.frombuffer("".join(names).encode().translate(_LETTER_VALUES), np.uint8)
    return (letters[::2] + letters[1::2]).astype(int).reshape(len(names), -1)


def _overlap(first: Ints, second: Ints) -> NDArray[np.bool_]:
    """Whether each group of cards in `first` shares a card with each group in `second`."""
    shared = np.zeros((len(first), len(CARDS)), bool)
    np.put_along_axis(shared, first, True, 1)
    return np.asarray(shared.take(second[:, 0], 1) | shared.take(second[:, 1], 1))


def _hand_ranks(boards: Ints, holes: Ints) -> Int16s:
    """[board, hand], renumbered to fit in 16 bits."""
    ranks = [(len(RANKS) - 1 - cards // len(SUITS)).astype(np.int32) for cards in (boards, holes)]
    # Apart from flushes only the ranks matter, so each set of ranks is evaluated once.
    (some_boards, of_board), (some_holes, of_hole) = map(_distinct, ranks)
    wide = plain_hand_ranks(some_boards, some_holes), flush_hand_ranks()
    order = np.union1d(*wide)
    plain, flushes = (order.searchsorted(each).astype(np.int16) for each in wide)
    hand_ranks: Int16s = plain.take(of_hole, 1).take(of_board, 0)
    for suit in range(len(SUITS)):
        in_suit = [cards % len(SUITS) == suit for cards in (boards, holes)]
        shared, held = ((mask << rank).sum(1) for mask, rank in zip(in_suit, ranks, strict=True))
        suited = np.flatnonzero(in_suit[0].sum(1) >= 3)
        hand_ranks[suited] = np.maximum(hand_ranks[suited], flushes[shared[suited, None] | held])
    return hand_ranks


def _distinct(ranks: NDArray[np.int32]) -> tuple[NDArray[np.int32], Ints]:
    """One row for each distinct set of ranks, and for every row the index of its set."""
    _, firsts, indices = np.unique((8 ** ranks.astype(int)).sum(1), True, True)
    return ranks[firsts], indices


def _canonical_hands(runouts: list[Runout], combos: Sequence[str]) -> Ints:
    canonical = np.tile(np.arange(len(combos)), (len(runouts), 1))
    holes = numbered(combos)
    images: dict[int, Ints] = {}  # The boards share their swaps.
    for row, runout in zip(canonical, runouts, strict=True):
        for swap in runout.swaps[1:]:
            if id(swap) not in images:
                images[id(swap)] = swapped_hands(holes, swap)
            np.minimum(row, images[id(swap)], out=row)
    return canonical
