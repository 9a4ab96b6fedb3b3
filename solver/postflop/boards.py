"""The boards of each street, and the order in which each seat's hands stand on them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.equity.evaluator import flush_hand_ranks, plain_hand_ranks
from solver.game.matchups import Ints
from solver.holdem.cards import CARDS, FULL_BOARD, RANKS, SUITS, Board, cards_of
from solver.holdem.suits import Runout, swapped
from solver.postflop.arrays import Table
from solver.postflop.lanes import FIELDS

Places = NDArray[np.int16]

BLOCKED = 2**31 - 1  # the hand rank of a hand that holds a card of the board
_BOARDS_AT_ONCE = 48
_NUMBERS = {card: number for number, card in enumerate(CARDS)}


class Boards(NamedTuple):
    """One street's. Pairs are indexed by seat."""

    parents: Ints  # [board]: its place among those of the street before
    copies: Ints  # [board]: the cards that it stands for
    hand_ranks: Sequence[Ints]  # [board, hand]; before the river, only 0 or BLOCKED
    # [board, hand]: the first hand that differs from it only by suits that are interchangeable.
    stand_ins: Sequence[Ints] = ()
    cards_left: int = 0  # that can come next, once both hands are dealt


def one_river(hand_ranks: Sequence[Ints]) -> Boards:
    return Boards(np.zeros(1, int), np.ones(1, int), [each[None] for each in hand_ranks])


def boards_of(runouts: list[Runout], ranges: Sequence[Sequence[str]]) -> Boards:
    boards = np.array([[_NUMBERS[card] for card in runout.board] for runout in runouts])
    holes = [
        np.array([[_NUMBERS[c] for c in cards_of(combo)] for combo in each]) for each in ranges
    ]
    is_river = boards.shape[1] == FULL_BOARD
    return Boards(
        np.array([runout.parent for runout in runouts]),
        np.array([runout.copies for runout in runouts]),
        [
            np.where(_blocked(boards, each), BLOCKED, _hand_ranks(boards, each) if is_river else 0)
            for each in holes
        ],
        () if is_river else [_stand_ins(runouts, combos) for combos in ranges],
        0 if is_river else len(CARDS) - boards.shape[1] - 4,
    )


def leads_over_runouts(board: Board, ranges: Sequence[Sequence[str]]) -> NDArray[np.int16]:
    """[OOP's hand, IP's]: the runouts that it wins, less those that it loses."""
    unseen, to_come = [c for c in CARDS if c not in board], FULL_BOARD - len(board)
    runouts = itertools.combinations(unseen, to_come)
    boards = np.array([[_NUMBERS[card] for card in board + runout] for runout in runouts])
    holes = np.array([[_NUMBERS[c] for c in cards_of(combo)] for each in ranges for combo in each])
    split, leads = len(ranges[0]), np.zeros([len(each) for each in ranges], np.int16)
    for first in range(0, len(boards), _BOARDS_AT_ONCE):
        some = boards[first : first + _BOARDS_AT_ONCE]
        for hand_ranks, is_out in zip(_hand_ranks(some, holes), _blocked(some, holes), strict=True):
            order = np.unique(hand_ranks, return_inverse=True)[1].astype(np.int16)
            # A blocked hand is too low to win, and too high to lose.
            low, high = np.where(is_out, -1, order), np.where(is_out, len(order), order)
            leads += (low[:split, None] > high[split:]).view(np.int8) - (
                high[:split, None] < low[split:]
            ).view(np.int8)
    is_live = ~_blocked(boards[:1, : len(board)], holes)[0]
    for row, hole, counts in zip(leads, holes, is_live, strict=False):
        row *= counts & is_live[split:] & ~_blocked(hole[None], holes[split:])[0]
    return leads


def _blocked(boards: Ints, holes: Ints) -> NDArray[np.bool_]:
    return np.asarray((1 << boards).sum(1)[:, None] & (1 << holes).sum(1) != 0)


def _hand_ranks(boards: Ints, holes: Ints) -> Ints:
    """[board, hand]. Only a board's commonest suit can make a flush."""
    ranks = [(len(RANKS) - 1 - cards // len(SUITS)).astype(np.int32) for cards in (boards, holes)]
    in_suit = [
        cards % len(SUITS) == np.arange(len(SUITS))[:, None, None] for cards in (boards, holes)
    ]
    shared, held = ((mask << rank).sum(2) for mask, rank in zip(in_suit, ranks, strict=True))
    suit = in_suit[0].sum(2).argmax(0)
    suited = shared[suit, np.arange(len(boards))][:, None] | held[suit]
    return np.asarray(np.maximum(plain_hand_ranks(*ranks), flush_hand_ranks()[suited]), np.int64)


def _stand_ins(runouts: list[Runout], combos: Sequence[str]) -> Ints:
    places = {combo: place for place, combo in enumerate(combos)}
    stand_ins = np.tile(np.arange(len(combos)), (len(runouts), 1))
    images: dict[int, list[int]] = {}  # The boards share their swaps.
    for row, runout in zip(stand_ins, runouts, strict=True):
        for swap in runout.swaps[1:]:
            if id(swap) not in images:
                images[id(swap)] = [places[swapped(combo, swap)] for combo in combos]
            np.minimum(row, images[id(swap)], out=row)
    return stand_ins


class Order:
    """One seat's hands on each board, weakest first, and without those that the board blocks."""

    def __init__(self, hand_ranks: Ints, stride: int) -> None:
        boards, hands = hand_ranks.shape
        self._stride, self._board = stride, np.arange(boards)[:, None]
        # One number holds the board, the hand rank and the hand, so a plain sort will do.
        keys = np.sort((self._board << 31 | hand_ranks) * stride + np.arange(hands))
        self._keys = (keys // stride).ravel()
        self.places: Places = np.empty((boards, hands), np.int16)
        self.places[self._board, keys - keys // stride * stride] = np.arange(hands)
        is_blocked = hand_ranks == BLOCKED
        self.places[is_blocked] = stride - 1
        self.counts = hands - is_blocked.sum(1)

    def arranged(self, by_hand: Table, padding: tuple[int, int, int, int]) -> Table:
        filler = np.array(padding, np.uint16).view(np.uint64)  # a whole row as one number
        table = np.full((len(by_hand), self._stride), filler)
        table[self._board, self.places] = by_hand.view(np.uint64)[:, :, 0]
        table[:, -1] = filler
        return table.view(np.uint16).reshape(-1, FIELDS)

    def ties(self, other: Order) -> tuple[Table, Ints]:
        """As `Side.ties`, and where each board's begin."""
        keys = self._keys
        is_last = keys & BLOCKED != BLOCKED
        is_last[:-1] &= keys[:-1] != keys[1:]
        lasts = np.flatnonzero(is_last)
        levels = keys[lasts]
        board = levels >> 31
        table = np.zeros((len(lasts), FIELDS), np.uint16)
        table[:, 0] = lasts + 1 - board * self.places.shape[1]
        table[:, 1] = other._keys.searchsorted(levels) - board * other.places.shape[1]
        table[:, 2] = other._keys.searchsorted(levels + 1) - board * other.places.shape[1]
        return table, board.searchsorted(np.arange(len(self.counts) + 1))
