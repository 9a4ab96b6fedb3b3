"""Discounted CFR (Brown and Sandholm, 2019) on a preflop tree, one seat at a time.

The iterations are in single precision, which halves their time. What they find is then rounded,
and judged in double precision.
"""

from __future__ import annotations

import numpy as np

from solver.game.payoffs import Floats
from solver.preflop.game import CLASSES, PreflopGame
from solver.preflop.payoffs import Payoffs, Ranges
from solver.preflop.tree import SeatTree

STEPS = 1000  # A solution's chances are whole numbers of these parts, so storing it loses nothing.
AVERAGING_POWER = 3  # Iteration `t` counts in the average with the weight `t` to this power.
# The paper discounts by the power 1.5, which leaves twice the gap here. The power 1 is unstable.
_DISCOUNT_POWER = 1.3
_LARGE_POT = 3  # big blinds, in blinds and antes
_RESIDUE = 0.005  # A smaller chance is taken to be left over from the early iterations.


class Regrets:
    """`firsts` is each seat's reach at the tree's start. It may change between iterations."""

    def __init__(self, payoffs: Payoffs, firsts: Floats | None = None) -> None:
        self.payoffs, self.tree, self.iterations = payoffs, payoffs.tree, 0
        seats = self.tree.seats
        self.firsts = np.ones((len(seats), len(CLASSES))) if firsts is None else firsts
        # Each seat's counterfactual value of the whole tree, in the last iteration.
        self.start_values = np.zeros_like(self.firsts)
        self._regrets: list[Floats] = [np.zeros(own.shape, np.float32) for own in seats]
        self._sums = [np.zeros_like(regrets) for regrets in self._regrets]
        self._strategies = [own.normalised(r) for own, r in zip(seats, self._regrets, strict=True)]
        self.ranges = Ranges.played(self.tree, self._strategies, self.firsts)
        # Three-way payoffs are worked out only now and then, for the ranges played since last time.
        self._recent = self.ranges.reach.copy()
        self._refresh_at = 0
        self.between_refreshes = 4 if _is_often_three_way(self.tree.game) else 15

    def iterate(self) -> None:
        if self.iterations >= self._refresh_at:
            self.payoffs.refresh(Ranges(self.tree, [self._recent]))
            self._recent[:] = 0
            self._refresh_at += min(1 + self.iterations // 5, self.between_refreshes)
        self.iterations += 1
        for seat in self.tree.start.in_hand:
            self._update(seat)
        self._recent += self.ranges.reach

    def _update(self, seat: int) -> None:
        own, strategy, regrets = self.tree.seats[seat], self._strategies[seat], self._regrets[seat]
        values = own.back_up(self.payoffs.seats[seat].values(self.ranges), strategy)
        self.start_values[seat], by_action = values[0], own.by_node(values)
        by_action -= np.einsum("nac,nac->nc", by_action, strategy)[:, None]
        by_action *= own.is_offered
        regrets += by_action
        positive = np.maximum(regrets, 0, out=by_action)
        self._strategies[seat] = strategy = own.normalised(positive)
        # Positive regrets keep the share `kept`, and negative ones keep a half.
        kept = 1 - 1 / (self.iterations**_DISCOUNT_POWER + 1)
        regrets *= 0.5
        positive *= kept - 0.5
        regrets += positive
        self.ranges.set(seat, reach := own.reach(strategy, self.firsts[seat]))
        reach *= float(self.iterations) ** AVERAGING_POWER
        self._sums[seat] += own.by_node(reach)

    def settled(self) -> list[Floats]:
        """Round the average strategies, and give a class its best action where it never arrives."""
        self._refresh_at = self.iterations  # The payoffs are about to be set for other ranges.
        seats = self.tree.seats
        strategies = [_rounded(own, sums) for own, sums in zip(seats, self._sums, strict=True)]
        ranges = Ranges.played(self.tree, strategies, self.firsts)
        self.payoffs.refresh(ranges)
        for seat in self.tree.start.in_hand:
            own, strategy = seats[seat], strategies[seat]
            values = own.by_node(own.back_up(self.payoffs.seats[seat].values(ranges), None))
            best = _only(np.where(own.offered, values, -np.inf))
            absent = own.reach(strategy, trace=0.0)[own.parents, None] == 0
            np.copyto(strategy, best, where=absent)
        return strategies


def _is_often_three_way(game: PreflopGame) -> bool:
    """Large antes invite calls, and so does the all-in of a short stack among deep ones."""
    return bool(game.raises) and (game.blinds_and_antes > _LARGE_POT or len({*game.stacks}) > 1)


def _rounded(own: SeatTree, sums: Floats) -> Floats:
    strategy = own.normalised(sums.astype(float) * own.offered)
    steps = np.rint(own.normalised(strategy * (strategy >= _RESIDUE)) * STEPS)
    steps += _only(steps) * (STEPS - steps.sum(1, keepdims=True))
    return steps / STEPS


def _only(scores: Floats) -> Floats:
    """The strategy that always takes the action with the highest score."""
    is_best = np.arange(scores.shape[1])[:, None] == scores.argmax(1)[:, None]
    return np.where(is_best, 1.0, 0.0)
