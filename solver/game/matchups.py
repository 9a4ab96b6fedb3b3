"""Totals over the opposing hands that each hand can meet, beat or lose to.

A small deal keeps matrices. A large one sums along the hands in order of strength, and takes away
those that share a card, in time and memory that grow only as the number of hands.

Those sums are made on reaches rounded to 49 bits, where addition is exact. So a hand that blocks
the whole opposing range meets exactly nothing, and has no EV.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from solver.game.deal import Deal

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
NO_CARD = 0  # stands for the second card of a one-card hand
_EXACT_BITS = 49  # of a float's 53, leaving room for the sums below


class RangeArrays:
    """One seat's range as arrays."""

    def __init__(self, cards: Ints, hand_rank: Ints) -> None:
        self.cards = cards  # [hand, 2], the higher number first
        self.hand_rank = hand_rank  # [street, hand], numbered from 0 for the weakest

    def __len__(self) -> int:
        return len(self.cards)

    def holding(self, cards: Ints) -> NDArray[np.bool_]:
        return np.asarray(np.isin(self.cards, cards[cards != NO_CARD]).any(1))

    def twins_in(self, other: RangeArrays) -> Ints:
        """For each hand, find the index of the same two cards in the other range.

        A hand that the other range lacks gets that range's length.
        """
        size = max(self.cards.max(), other.cards.max()) + 1
        indices = np.full((size, size), len(other))
        indices[other.cards[:, 0], other.cards[:, 1]] = np.arange(len(other))
        indices[:, NO_CARD] = len(other)
        twins: Ints = indices[self.cards[:, 0], self.cards[:, 1]]
        return twins


def hands_of(deal: Deal) -> tuple[RangeArrays, RangeArrays]:
    both = deal[0] + deal[1]
    first, last = ([hand.cards[index] for hand in both] for index in (0, -1))
    numbers = {name: number for number, name in enumerate(sorted({*first, *last}), NO_CARD + 1)}
    one, other = (np.array([numbers[name] for name in names]) for names in (first, last))
    lower = np.where(one == other, NO_CARD, np.minimum(one, other))
    cards = np.column_stack([np.maximum(one, other), lower])
    streets = zip(*(holding.hand_rank for holding in both), strict=True)
    hand_rank = np.array(
        [np.unique(street).searchsorted(street) for street in map(np.array, streets)]
    )
    split = len(deal[0])
    return RangeArrays(cards[:split], hand_rank[:, :split]), RangeArrays(
        cards[split:], hand_rank[:, split:]
    )


class DenseMatchups:
    """Works out the totals from matrices, which are shaped [own hand, opposing hand]."""

    def __init__(self, own: RangeArrays, other: RangeArrays) -> None:
        self.meets: Floats = np.array([~other.holding(cards) for cards in own.cards], dtype=float)
        self.beats: Floats = self.meets * np.sign(
            own.hand_rank[:, :, None] - other.hand_rank[:, None, :]
        )

    def matches(self, reach: Floats) -> Floats:
        return self.meets @ reach

    def showdown(self, street: int, reach: Floats) -> tuple[Floats, Floats]:
        """For each hand, return the reach that it meets, and what it beats less what beats it."""
        return self.meets @ reach, self.beats[street] @ reach


class SweptMatchups:
    """Works out the same totals as `DenseMatchups`, for large ranges of two-card hands.

    The opposing hands are laid in rows, weakest first: one row of them all, then a row for each
    card. Any total that a hand needs is then a difference within one running sum of the rows.
    """

    def __init__(self, own: RangeArrays, other: RangeArrays) -> None:
        self._own, self._other = own, other

    def matches(self, reach: Floats) -> Floats:
        order, marks = self._rows[0]
        exact = on_grid(reach)
        start, end = _net(_running(exact, order), marks[:2])
        matches: Floats = end - start + exact.take(self._twins, 0)
        return matches

    def showdown(self, street: int, reach: Floats) -> tuple[Floats, Floats]:
        order, marks = self._rows[street]
        exact = on_grid(reach)
        start, end, first_tie, last_tie = _net(_running(exact, order), marks)
        # A hand's twin holds both its cards, so it was taken away twice. It can only tie.
        return end - start + exact.take(self._twins, 0), (first_tie - start) - (end - last_tie)

    @cached_property
    def _twins(self) -> Ints:
        return self._own.twins_in(self._other)

    @cached_property
    def _rows(self) -> list[tuple[Ints, Ints]]:
        """By street: the hands in row order, and the indices to read, as [mark, row, own hand]."""
        own, other, found = self._own, self._other, []
        own_rows, rows = (np.vstack([np.full(len(h), NO_CARD), h.cards.T]) for h in (own, other))
        for mine, theirs in zip(own.hand_rank, other.hand_rank, strict=True):
            span = max(mine.max(), theirs.max()) + 1
            keys, start = (rows * span + theirs).ravel(), own_rows * span
            order = np.argsort(keys, kind="stable")
            marks = np.array([start, start + span, start + mine, start + mine + 1])
            found.append((order % len(other), np.searchsorted(keys[order], marks)))
        return found


def on_grid(reach: Floats) -> Floats:
    """Round the reach up to a step at which every sum is exact, and add a 0 for "no hand".

    Where card removal leaves nothing, a total is then exactly 0, with no rounding error.
    """
    step = np.ldexp(1.0, np.maximum(np.frexp(np.abs(reach).sum(0))[1] - _EXACT_BITS, -1000))
    exact = np.zeros((len(reach) + 1, *reach.shape[1:]))
    np.multiply(np.ceil(reach / step), step, out=exact[:-1])
    return exact


def _running(reach: Floats, order: Ints) -> Floats:
    sums = np.zeros((len(order) + 1, *reach.shape[1:]))
    reach.take(order, 0).cumsum(0, out=sums[1:])
    return sums


def _net(sums: Floats, marks: Ints) -> Floats:
    read = sums.take(marks, 0)
    return read[:, 0] - read[:, 1] - read[:, 2]
