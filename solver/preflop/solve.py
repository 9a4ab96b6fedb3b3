"""Solving a preflop game by discounted CFR (Brown and Sandholm, 2019), one seat at a time.

With more than two seats CFR has no guarantee, so a solution says what each best response gains.
"""

from __future__ import annotations

import numpy as np

from solver.game.payoffs import Floats
from solver.preflop.game import PreflopGame
from solver.preflop.payoffs import Payoffs, Ranges
from solver.preflop.solution import STEPS, Solution
from solver.preflop.tree import SeatTree, Tree
from solver.progress import Progress, Report, quiet

# A solve runs on past its planned iterations until no seat gains this many big blinds a hand.
PROMISED_GAP = 0.005
_MOST_OVERRUN, _BETWEEN_CHECKS = 4, 40
_MOST_BETWEEN_REFRESHES = 15
_RESIDUE = 0.005  # A smaller chance is taken to be left over from the early iterations.


def solve(game: PreflopGame, report: Report = quiet) -> Solution:
    """Solve as finely as the tree's size allows. The result says how near it came.

    `report` may raise to cancel. The same game always gives the same solution.
    """

    def on_step() -> None:
        report(Progress("Building the tree"))

    cfr = Cfr(Payoffs(Tree(game, on_step), on_step))
    planned = _iterations_for(cfr.payoffs.tree)
    for last in range(planned, _MOST_OVERRUN * planned, _BETWEEN_CHECKS):
        while (done := cfr.iterations) < last:
            report(Progress("Solving", min(done / planned, 1), f"iteration {done:,}"))
            cfr.iterate()
        solution = cfr.solution()
        if solution.gap <= PROMISED_GAP * game.chip_value:
            break
    return solution


def _iterations_for(tree: Tree) -> int:
    """Enough to settle rare nodes too, within about 40 seconds for the largest trees."""
    return min(1200 if len(tree.index) <= 20 else 500, 800_000 // (len(tree.index) + 1))


class Cfr:
    def __init__(self, payoffs: Payoffs) -> None:
        self.payoffs, self.seats, self.iterations = payoffs, payoffs.tree.seats, 0
        self._regrets = [np.zeros(own.shape) for own in self.seats]
        self._sums = [np.zeros(own.shape) for own in self.seats]
        self._strategies = self.average()
        self._ranges = self.ranges_of(self._strategies)
        # Three-way payoffs are worked out only now and then, for the ranges played since last time.
        self._recent = [reach.copy() for reach in self._ranges.reaches]
        self._refresh_at = 0

    def _refresh(self) -> None:
        self.payoffs.refresh(Ranges(self._recent))
        self._recent = [np.zeros_like(reach) for reach in self._recent]
        self._refresh_at = self.iterations + min(1 + self.iterations // 5, _MOST_BETWEEN_REFRESHES)

    def average(self) -> list[Floats]:
        return [own.normalised(sums) for own, sums in zip(self.seats, self._sums, strict=True)]

    def ranges_of(self, strategies: list[Floats]) -> Ranges:
        return Ranges([own.reach(each) for own, each in zip(self.seats, strategies, strict=True)])

    def iterate(self) -> None:
        if self.iterations >= self._refresh_at:
            self._refresh()
        self.iterations += 1
        kept = 1 - 1 / (self.iterations**1.5 + 1)
        for seat, own in enumerate(self.seats):
            strategy, regrets = self._strategies[seat], self._regrets[seat]
            values = own.back_up(self.payoffs.seats[seat].values(self._ranges), strategy)
            by_action = own.by_node(values)
            by_action -= np.einsum("nac,nac->nc", by_action, strategy)[:, None]
            by_action *= own.offered
            regrets += by_action
            # Positive regrets keep the share `kept`, and negative ones keep a half.
            positive = np.maximum(regrets, 0)
            self._strategies[seat] = strategy = own.normalised(positive)
            regrets *= 0.5
            regrets += (kept - 0.5) * positive
            self._ranges.set(seat, reach := own.reach(strategy))
            self._recent[seat] += reach
            self._sums[seat] += self.iterations**3 * own.offered * own.by_node(reach)

    def solution(self) -> Solution:
        """Round the average strategies, and give a class its best action where it never arrives."""
        self._refresh_at = self.iterations  # The payoffs are about to be set for other ranges.
        strategies = [_rounded(*each) for each in zip(self.seats, self.average(), strict=True)]
        ranges = self.ranges_of(strategies)
        self.payoffs.refresh(ranges)
        for own, payoffs, strategy in zip(self.seats, self.payoffs.seats, strategies, strict=True):
            values = own.by_node(own.back_up(payoffs.values(ranges), None))
            best = _only(np.where(own.offered, values, -np.inf))
            absent = own.reach(strategy, trace=0.0)[own.parents, None] == 0
            np.copyto(strategy, best, where=absent)
        return Solution(self.payoffs, strategies)


def _rounded(own: SeatTree, strategy: Floats) -> Floats:
    steps = np.rint(own.normalised(strategy * (strategy >= _RESIDUE) * own.offered) * STEPS)
    steps += _only(steps) * (STEPS - steps.sum(1, keepdims=True))
    return steps / STEPS


def _only(scores: Floats) -> Floats:
    """The strategy that always takes the action with the highest score."""
    is_best = np.arange(scores.shape[1])[:, None] == scores.argmax(1)[:, None]
    return np.where(is_best, 1.0, 0.0)
