"""How much better or worse than usual a flop is for each hand.

A hand's value swings by whole pots from flop to flop. These measures of luck average 0 over all
flops, so the fit can use them to cancel most of that swing (they are control variates).
"""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from solver.game.payoffs import Floats
from solver.holdem.cards import CARDS, COMBOS, FLOP_CARDS, SUITS
from solver.preflop.game import CLASSES
from solver.preflop.make_all_ins import CLASS_OF, hand_ranks_on

# A river hand is put in a band by the share of all hands that it beats. The top bands are finest.
_EDGES = np.array([0.15, 0.3, 0.42, 0.53, 0.62, 0.7, 0.77, 0.83, 0.88, 0.92, 0.95, 0.975, 0.99])
_POWERS = np.array([1, 2, 4, 10, 30])
BY_CLASS = np.eye(len(CLASSES), dtype=np.float32)[CLASS_OF]  # [combo, class]
_HOLDS = np.array([[card in combo for card in CARDS] for combo in COMBOS], np.float32)


def _without_suits(flop: Iterable[int]) -> tuple[int, ...]:
    """The one flop that stands for all those which differ from this only by suit."""
    cards = sorted(flop)
    by_suit = sorted([c // 4 for c in cards if c % 4 == suit] for suit in range(len(SUITS)))
    return tuple(sorted(4 * rank + suit for suit, ranks in enumerate(by_suit) for rank in ranks))


@functools.cache
def distinct_flops() -> tuple[list[tuple[int, ...]], Floats]:
    """The 1,755 flops that differ by more than suit, as indices in `CARDS`, and their chances."""
    counts = Counter(map(_without_suits, itertools.combinations(range(len(CARDS)), FLOP_CARDS)))
    return list(counts), np.array([*counts.values()]) / counts.total()


def index_of(flop: Iterable[int]) -> int:
    """The place in `distinct_flops` of any three cards."""
    return distinct_flops()[0].index(_without_suits(flop))


def count_bands() -> NDArray[np.uint8]:
    """How often each combo ends in each band, [flop, combo, band], over 49 runouts a flop."""
    rng, bands = np.random.default_rng(0), len(_EDGES) + 1
    counts = np.zeros((len(distinct_flops()[0]), len(COMBOS), bands), np.uint8)
    for at, flop in enumerate(distinct_flops()[0]):
        # Each card comes once as the turn and once as the river.
        turns = rng.permutation(np.setdiff1d(np.arange(len(CARDS)), flop))
        boards = np.column_stack([np.tile(flop, (len(turns), 1)), turns, np.roll(turns, 1)])
        ranks = hand_ranks_on(boards)
        blocked = (ranks[0] < 0).sum()
        limits = np.sort(ranks)[:, (blocked + _EDGES * (len(COMBOS) - blocked)).astype(int)]
        band = sum((ranks > limit[:, None]).view(np.uint8) for limit in limits.T)
        cells = (np.arange(len(COMBOS)) * bands + band)[ranks >= 0]
        counts[at] = np.bincount(cells, minlength=counts[at].size).reshape(-1, bands)
    return counts


class Luck:
    def __init__(self, counts: NDArray[np.uint8]) -> None:
        totals = counts.sum(2, keepdims=True, dtype=np.float32)
        self._live = np.sign(totals[..., 0])
        self._shares = np.ascontiguousarray((counts / np.maximum(totals, 1)).transpose(0, 2, 1))

    def on(self, flops: Sequence[int], own: Floats, opposing: Floats) -> tuple[Floats, Floats]:
        """Each combo's luck on these flops, and how likely each class is to see them.

        The ranges are of classes. The luck is [flop, measure, combo]. The likelihood is
        [flop, class], and is 1 on average.
        """
        mine, theirs = (each[CLASS_OF].astype(np.float32) for each in (own, opposing))
        left = self._live * theirs
        met = self._live * np.maximum(left.sum(1)[:, None] - left @ _HOLDS @ _HOLDS.T + left, 0)
        chances = distinct_flops()[1].astype(np.float32)
        usual = chances @ met @ BY_CLASS
        luck = [
            each[flops] - (chances @ (each * met) @ BY_CLASS / usual)[CLASS_OF]
            for each in self._measures(mine, theirs)
        ]
        return np.stack(luck, 1), met[flops] @ BY_CLASS / usual

    def _measures(self, mine: Floats, theirs: Floats) -> Iterator[Floats]:
        """What a hand's value depends on, each as [flop, combo]."""
        moments, in_own_range = self._moments(theirs), self._moments(mine)
        equity, nuts = moments[0], moments[3]
        squared = equity * equity
        yield from moments
        yield from (squared, squared * equity, squared * squared, nuts * nuts, nuts * equity)
        yield from (in_own_range[0], in_own_range[3])
        # A flop that suits the whole range helps even the hands that miss it.
        for strength in (equity, nuts):
            mean = (strength @ mine / (self._live @ mine))[:, None]
            yield from (mean * self._live, mean * equity, mean * squared)

    def _moments(self, weights: Floats) -> Floats:
        """Powers of the share of a range that a combo beats by the river: [power, flop, combo]."""
        held = self._shares @ weights  # [flop, band]
        beaten = (held.cumsum(1) - held / 2) / held.sum(1, keepdims=True)
        powers = (beaten[:, None] ** _POWERS[:, None]).astype(np.float32)
        moments: Floats = (powers @ self._shares).transpose(1, 0, 2)
        return moments
