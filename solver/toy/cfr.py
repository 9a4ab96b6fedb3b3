"""Predictive CFR+ with restarts, run to a target exploitability.

Going on from the average strategy whenever the gap has shrunk, or has stalled, takes the toy games
to 1e-9 of the pot in a few thousand iterations, and leaves exact zeros on most unused actions.
"""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import IP, OOP
from solver.game.payoffs import Floats
from solver.toy import kernels
from solver.toy.tree import Tree

_CHECK_EVERY = 32
_RESTART_AT_SHARE_OF_GAP = 0.3
_RESTART_AT_SHARE_OF_RUN = 0.3
_WORK_BETWEEN_CHECKS = 500_000  # node visits; a few hundredths of a second
_PRUNE_BELOW = (1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8)


class Cfr:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._arrays = tree, _arrays_of(tree)
        self._current, self._average, self._regret, self._strategy_sum = np.zeros(
            (4, *self._arrays.reach.shape)
        )
        kernels.normalise(self._arrays, np.ones_like(self._current), self._average, self._current)
        self._best = self._current.copy()
        self._gap_at_restart, self._restarted_at = math.inf, 0
        self.iterations = 0
        self.gap = self._gap_of(self._best)  # exploitability of the best so far, in pots

    def run(self, target: float, limit: int, on_step: Callable[[], None] = lambda: None) -> Cfr:
        """Iterate until the gap is down to `target`, or `limit` iterations have been made."""
        while self.gap > target and self.iterations < limit:
            self._step()
            on_step()
        return self

    def value(self) -> float:
        """OOP's value in pots, counted from an even split; exact to within `gap`."""
        return kernels.best_value(self._arrays, OOP, self._best) - self.gap

    def strategies(self, allowed_gap: float) -> Strategies:
        """Return the best strategies so far, pruned as far as `allowed_gap` permits."""
        pruned = np.zeros_like(self._best)
        for threshold in _PRUNE_BELOW:
            kept = self._best * (self._best >= threshold)
            kernels.normalise(self._arrays, kept, self._best, pruned)
            if self._gap_of(pruned) <= max(allowed_gap, self.gap):
                return self._tree.strategies(pruned)
        return self._tree.strategies(self._best)

    def _step(self) -> None:
        affordable = max(4, _WORK_BETWEEN_CHECKS // len(self._tree.actor))
        times = min(max(_CHECK_EVERY, self.iterations // 50), affordable)
        kernels.iterate(self._arrays, self._current, self._regret, self._strategy_sum, times)
        self.iterations += times
        kernels.normalise(self._arrays, self._strategy_sum, self._current, self._average)
        gap, better = min(
            ((self._gap_of(strategy), strategy) for strategy in (self._current, self._average)),
            key=lambda pair: pair[0],
        )
        if gap < self.gap:
            self.gap, self._best = gap, better.copy()
        if (
            gap < _RESTART_AT_SHARE_OF_GAP * self._gap_at_restart
            or self.iterations - self._restarted_at > _RESTART_AT_SHARE_OF_RUN * self.iterations
        ):
            kernels.restart(self._arrays, better, self._current, self._regret, self._strategy_sum)
            self._gap_at_restart, self._restarted_at = gap, self.iterations

    def _gap_of(self, strategy: Floats) -> float:
        oop = kernels.best_value(self._arrays, OOP, strategy)
        return (oop + kernels.best_value(self._arrays, IP, strategy)) / 2


def _arrays_of(tree: Tree) -> kernels.Arrays:
    kinds, oop_hands, ip_hands = tree.outcomes.shape
    hands = max(oop_hands, ip_hands)
    outcomes = np.zeros((2, kinds, hands, hands))
    outcomes[OOP, :, :ip_hands, :oop_hands] = tree.outcomes.transpose(0, 2, 1)
    outcomes[IP, :, :oop_hands, :ip_hands] = -tree.outcomes
    weights = np.zeros((2, hands))
    weights[OOP, :oop_hands], weights[IP, :ip_hands] = tree.weights
    reach, value = np.zeros((2, len(tree.actor), hands))
    return kernels.Arrays(
        tree.actor,
        tree.first_child,
        tree.child_count,
        tree.outcome,
        tree.stake,
        outcomes,
        weights,
        reach,
        value,
    )
