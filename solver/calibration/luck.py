"""How much better or worse than usual a flop is for each hand.

A hand's value swings by whole pots from flop to flop. These measures of luck average exactly 0
over all flops, so the fit can use them to cancel most of that swing (they are control variates).
"""

from __future__ import annotations

import functools
import itertools
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from solver.game.payoffs import Floats
from solver.holdem.cards import CARDS, COMBOS, SUITS
from solver.preflop.classes import CLASSES
from solver.preflop.make_all_ins import CLASS_OF, hand_ranks_on

# A river hand is put in a band by the share of all hands that it beats. The top bands are finest.
_EDGES = np.array([0.15, 0.3, 0.42, 0.53, 0.62, 0.7, 0.77, 0.83, 0.88, 0.92, 0.95, 0.975, 0.99])
_POWERS = np.array([1, 2, 4, 10, 30])
BY_CLASS = np.eye(len(CLASSES), dtype=np.float32)[CLASS_OF]  # [combo, class]


@functools.cache
def distinct_flops() -> tuple[list[tuple[int, ...]], Floats]:
    """The 1,755 flops that differ by more than suit, as indices in `CARDS`, and their chances."""
    counts: Counter[tuple[int, ...]] = Counter()
    for flop in itertools.combinations(range(len(CARDS)), 3):
        by_suit = sorted([c // 4 for c in flop if c % 4 == suit] for suit in range(len(SUITS)))
        counts[tuple(sorted(4 * r + s for s, ranks in enumerate(by_suit) for r in ranks))] += 1
    return list(counts), np.array([*counts.values()]) / counts.total()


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
        self._live, self._shares = np.sign(totals[..., 0]), counts / np.maximum(totals, 1)

    def on(self, flop: int, opposing: Floats) -> Floats:
        """Each combo's luck on one flop against a range of classes, as [measure, combo]."""
        held = opposing[CLASS_OF].astype(np.float32) @ self._shares  # [flop, band]
        size = held.sum(1, keepdims=True)
        beaten = (held.cumsum(1) - held / 2) / size
        powers = (beaten[:, None] ** _POWERS[:, None]).astype(np.float32)
        moments = list((powers @ self._shares.transpose(0, 2, 1)).transpose(1, 0, 2))
        equity, squared = moments[0], moments[0] ** 2
        measures = [*moments, squared, squared * equity, squared * squared, moments[3] ** 2]
        chances = (distinct_flops()[1] * size[:, 0]).astype(np.float32)
        usual = np.array([chances @ each for each in measures]) @ BY_CLASS
        usual /= chances @ self._live @ BY_CLASS
        luck: Floats = np.array([each[flop] for each in measures]) - usual[:, CLASS_OF]
        return luck
