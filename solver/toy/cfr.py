"""Predictive CFR+ with restarts, run to a target exploitability.

Going on from the average strategy whenever the gap has shrunk, or has stalled, takes the toy games
to 1e-9 of the pot in a few thousand iterations, and leaves exact zeros on most unused actions.

Without restarts, games with raises need about ten times the iterations.
"""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import IP, OOP, State
from solver.game.matchups import DenseMatchups
from solver.game.payoffs import Floats, Payoffs, stake_of
from solver.toy import kernels

_NOBODY = -1  # the actor at a leaf
_CHECK_EVERY = 32
_RESTART_AT_SHARE_OF_GAP = 0.3
_RESTART_AT_SHARE_OF_RUN = 0.3
_WORK_BETWEEN_CHECKS = 500_000  # node visits; a few hundredths of a second
_PRUNE_BELOW = (1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8)


class Cfr:
    def __init__(self, root: State, payoffs: Payoffs) -> None:
        self.states, self._weights = [root], payoffs.weights
        for state in self.states:
            self.states.extend(state.children)
        self._arrays = _arrays_of(self.states, payoffs)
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

    def strategies(self, allowed_gap: float) -> Strategies:
        """Return the best strategies so far, pruned as far as `allowed_gap` permits."""
        pruned = np.zeros_like(self._best)
        for threshold in _PRUNE_BELOW:
            kept = self._best * (self._best >= threshold)
            kernels.normalise(self._arrays, kept, self._best, pruned)
            if self._gap_of(pruned) <= max(allowed_gap, self.gap):
                return self._by_state(pruned)
        return self._by_state(self._best)

    def _by_state(self, chances: Floats) -> Strategies:
        """Make strategies from `chances[node, hand]`, each node's chance of being chosen."""
        return {
            state.key: chances[first : first + count, : len(self._weights[state.seat])].copy()
            for state, first in zip(self.states, self._arrays.first_child, strict=True)
            if (count := len(state.children))
        }

    def _step(self) -> None:
        affordable = max(4, _WORK_BETWEEN_CHECKS // len(self.states))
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


def _arrays_of(states: list[State], payoffs: Payoffs) -> kernels.Arrays:
    """Lay out a tree whose states are in breadth-first order."""
    matchups = DenseMatchups(*payoffs.hands)
    for_oop = np.array([matchups.meets, *matchups.beats])
    kinds, oop_hands, ip_hands = for_oop.shape
    hands = max(oop_hands, ip_hands)
    outcomes = np.zeros((2, kinds, hands, hands))
    outcomes[OOP, :, :ip_hands, :oop_hands] = for_oop.transpose(0, 2, 1)
    outcomes[IP, :, :oop_hands, :ip_hands] = -for_oop
    weights = np.zeros((2, hands))
    weights[OOP, :oop_hands], weights[IP, :ip_hands] = payoffs.weights
    child_count = np.array([len(s.children) for s in states], dtype=np.int64)
    return kernels.Arrays(
        actor=np.array([_NOBODY if s.is_over else s.seat for s in states], dtype=np.int64),
        first_child=1 + child_count.cumsum() - child_count,
        child_count=child_count,
        outcome=np.array([1 + s.street if s.is_showdown else 0 for s in states], dtype=np.int64),
        stake=np.array([stake_of(s) for s in states]),
        outcomes=outcomes,
        weights=weights,
        reach=np.zeros((len(states), hands)),
        value=np.zeros((len(states), hands)),
    )
