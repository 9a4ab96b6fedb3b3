"""The best five of up to seven cards. Plain Python, as play must not wait for numba."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from enum import IntEnum
from typing import NamedTuple

from solver.holdem.cards import SUITS, VALUES


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


class Made(NamedTuple):
    """A made hand of five cards. Of two, the better one compares greater."""

    category: Category
    values: tuple[int, ...]  # the card values that break ties, the most important first

    @property
    def hand_rank(self) -> int:
        return sum(digit * 16 ** (5 - at) for at, digit in enumerate((self.category, *self.values)))


def straight_top(values: Iterable[int]) -> int:
    """The value of the best straight's highest card, or 0 if there is no straight."""
    mask = 0
    for value in values:
        mask |= 1 << value
    mask |= mask >> 13 & 2  # The ace also plays low.
    runs = mask & mask << 1 & mask << 2 & mask << 3 & mask << 4
    return max(runs.bit_length() - 1, 0)


def best_hand(cards: Collection[str]) -> Made:
    values = sorted((VALUES[card[0]] for card in cards), reverse=True)
    suits = [card[1] for card in cards]
    # Seven cards cannot hold both a flush and a full house or quads.
    for suit in SUITS:
        if suits.count(suit) >= 5:
            suited = sorted((VALUES[card[0]] for card in cards if card[1] == suit), reverse=True)
            if top := straight_top(suited):
                return Made(Category.STRAIGHT_FLUSH, (top,))
            return Made(Category.FLUSH, tuple(suited[:5]))
    by_count = sorted(dict.fromkeys(values), key=values.count, reverse=True)
    shape = tuple(values.count(value) for value in by_count[:2])

    def with_kickers(category: Category, groups: int, kickers: int) -> Made:
        rest = sorted(by_count[groups:], reverse=True)
        return Made(category, (*by_count[:groups], *rest[:kickers]))

    if shape[0] == 4:
        return with_kickers(Category.QUADS, 1, 1)
    if shape in ((3, 3), (3, 2)):
        return with_kickers(Category.FULL_HOUSE, 2, 0)
    if top := straight_top(values):
        return Made(Category.STRAIGHT, (top,))
    if shape[0] == 3:
        return with_kickers(Category.TRIPS, 1, 2)
    if shape == (2, 2):
        return with_kickers(Category.TWO_PAIR, 2, 1)
    if shape[0] == 2:
        return with_kickers(Category.PAIR, 1, 3)
    return with_kickers(Category.HIGH_CARD, 0, 5)
