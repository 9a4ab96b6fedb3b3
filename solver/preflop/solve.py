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

_TARGET = 1e-7  # big blinds a hand
_LEAST_ITERATIONS = 300
_MOST_BETWEEN_REFRESHES = 20
_RESIDUE = 0.005  # A smaller chance is taken to be left over from the early iterations.


def solve(game: PreflopGame, report: Report = quiet, *, target: float = _TARGET) -> Solution:
    """Solve until no seat gains `target` big blinds a hand. The result says how near it came.

    `report` may raise to cancel. The same game always gives the same solution.
    """

    def on_step() -> None:
        report(Progress("Building the tree"))

    cfr = _Cfr(Payoffs(Tree(game, on_step), on_step))
    gap, refresh_at, limit = np.inf, 0, 1200 if len(game.stacks) <= 4 else 600
    while cfr.iterations < limit and gap > target:
        if cfr.iterations == refresh_at:
            refresh_at += min(1 + cfr.iterations // 4, _MOST_BETWEEN_REFRESHES)
            average = cfr.average()
            if cfr.iterations < _LEAST_ITERATIONS:
                cfr.payoffs.refresh(cfr.ranges_of(average))
            else:
                gap = max(cfr.payoffs.gains(cfr.ranges_of(average), average)) / game.chip_value
        report(Progress("Solving", cfr.iterations / limit, f"iteration {cfr.iterations}"))
        cfr.iterate()
    return _tidied(cfr)


class _Cfr:
    def __init__(self, payoffs: Payoffs) -> None:
        self.payoffs, self.seats, self.iterations = payoffs, payoffs.tree.seats, 0
        self._regrets = [np.zeros(own.shape) for own in self.seats]
        self._sums = [np.zeros(own.shape) for own in self.seats]
        self._strategies = self.average()
        self._ranges = self.ranges_of(self._strategies)

    def average(self) -> list[Floats]:
        return [own.normalised(sums) for own, sums in zip(self.seats, self._sums, strict=True)]

    def ranges_of(self, strategies: list[Floats]) -> Ranges:
        return Ranges([own.reach(each) for own, each in zip(self.seats, strategies, strict=True)])

    def iterate(self) -> None:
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
            self._sums[seat] += self.iterations**3 * own.offered * own.by_node(reach)


def _tidied(cfr: _Cfr) -> Solution:
    """Round the average strategies, and give a class its best action where it never arrives."""
    strategies = [_rounded(*each) for each in zip(cfr.seats, cfr.average(), strict=True)]
    ranges = cfr.ranges_of(strategies)
    cfr.payoffs.refresh(ranges)
    for own, payoffs, strategy in zip(cfr.seats, cfr.payoffs.seats, strategies, strict=True):
        values = own.by_node(own.back_up(payoffs.values(ranges), None))
        best = _only(np.where(own.offered, values, -np.inf))
        absent = own.reach(strategy, trace=0.0)[own.parents, None] == 0
        np.copyto(strategy, best, where=absent)
    return Solution(cfr.payoffs, strategies)


def _rounded(own: SeatTree, strategy: Floats) -> Floats:
    steps = np.rint(own.normalised(strategy * (strategy >= _RESIDUE) * own.offered) * STEPS)
    steps += _only(steps) * (STEPS - steps.sum(1, keepdims=True))
    return steps / STEPS


def _only(scores: Floats) -> Floats:
    """The strategy that always takes the action with the highest score."""
    is_best = np.arange(scores.shape[1])[:, None] == scores.argmax(1)[:, None]
    return np.where(is_best, 1.0, 0.0)
