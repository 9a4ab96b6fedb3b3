"""The ranges that a real table is given before the flop, and how each class fares against one."""

from __future__ import annotations

from functools import cache, cached_property

import numpy as np

from solver.game.payoffs import Floats
from solver.preflop.all_ins import PRIOR, chances_seen, heads_up
from solver.preflop.realisation import shipped

# Where the solution never takes an action, a grade must hold against three guesses at its range.
# Each is a band of the hands from best to worst: a likely one, a strong one and a weak one.
_Bands = tuple[tuple[float, float], ...]
_CALLS: tuple[_Bands, ...] = (  # by the number of raises that are called
    ((0.05, 0.4), (0, 0.2), (0.12, 0.8)),
    ((0.035, 0.22), (0, 0.1), (0.06, 0.55)),
    ((0.015, 0.1), (0, 0.045), (0.03, 0.3)),
)
_RAISES: tuple[_Bands, ...] = (  # by the number of raises before it
    ((0, 0.16), (0, 0.03), (0, 0.45)),
    ((0, 0.07), (0, 0.02), (0, 0.25)),
    ((0, 0.035), (0, 0.01), (0, 0.15)),
)
GUESSES = 3
_ORDERED_AGAINST = 0.3  # Hands are put in order by how they fare against this top share.
_TRACE = 1e-6  # Every class keeps this weight, so that no range is empty.


class Range:
    """Each class's chance of being held. Ranges are compared by identity, so they key caches."""

    def __init__(self, weights: Floats) -> None:
        self.weights = weights + _TRACE
        self._figures: dict[tuple[int, bool], Floats] = {}

    @cached_property
    def seen(self) -> Floats:
        """The range's share of all hands, for an opponent who holds each class."""
        return chances_seen(self.weights)

    @property
    def width(self) -> float:
        return float(self.weights @ PRIOR)

    def met_by(self, kind: int, in_position: bool) -> Floats:
        """Each class's equity against it, and its two gains after the flop, as [figure, class]."""
        if (key := (kind, in_position)) not in self._figures:
            self._figures[key] = _tables(*key) @ self.weights.astype(np.float32) / self.seen
        return self._figures[key]


@cache
def _tables(kind: int, in_position: bool) -> Floats:
    gains = (shipped().gains(kind, in_position, depth) for depth in (0, 1))
    return np.array([each * heads_up().meets for each in (heads_up().equities, *gains)], np.float32)


@cache
def _best_first() -> np.ndarray:
    by_equity = np.argsort(-(heads_up().equities * heads_up().meets).sum(1))
    good = Range(_first(np.ones(len(PRIOR)), _ORDERED_AGAINST, by_equity))
    equity, soon, late = good.met_by(1, True) + good.met_by(2, False)
    return np.argsort(-(equity + (soon + late) / 4))


def _first(weights: Floats, width: float, order: np.ndarray) -> Floats:
    """The part of a range that comes first in this order, up to a share of all hands."""
    shares, taken = (weights * PRIOR)[order], np.zeros(len(PRIOR))
    taken[order] = np.clip(width - (np.cumsum(shares) - shares), 0, shares)
    return taken / PRIOR


@cache
def band(start: float, end: float) -> Range:
    """The hands between two shares of all hands, counted from the best."""
    every = np.ones(len(PRIOR))
    return Range(_first(every, end, _best_first()) - _first(every, start, _best_first()))


def guesses(is_raise: bool, raises_before: int) -> tuple[Range, ...]:
    """The likely, the strong and the weak guess at the range of a call or a raise."""
    by_raises = _RAISES if is_raise else _CALLS
    return tuple(band(*each) for each in by_raises[min(raises_before, len(by_raises) - 1)])


def resized(weights: Floats, spare: Floats, factor: float) -> Range:
    """A range this many times as wide. It drops its worst hands, or adds the best of `spare`."""
    width = float(weights @ PRIOR)
    if factor <= 1:
        return Range(_first(weights, factor * width, _best_first()))
    return Range(weights + _first(spare, (factor - 1) * width, _best_first()))
