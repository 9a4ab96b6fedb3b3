"""Discounted CFR+ for large ranges, run to a target exploitability."""

from __future__ import annotations

import math
from collections.abc import Callable

from solver.game.best_response import Strategies
from solver.game.betting import IP, OOP
from solver.postflop import kernels as river_kernels
from solver.postflop.layout import Layout

_FIRST_CHECK = 20
_WORK_BETWEEN_CHECKS = 8_000_000  # rows of regrets; about a tenth of a second


class RiverCfr:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.iterations = layout, 0
        self.gap = math.inf  # exploitability of the average, in pots
        self.value = 0.0  # OOP's, from an even split; exact to within the gap
        self.work = sum(
            len(side.regret) + len(side.terminals) for side in layout.sides
        )  # an iteration
        self._between_steps = max(_WORK_BETWEEN_CHECKS // self.work, 4)

    def run(
        self, target: float, limit: int, on_step: Callable[[], None] = lambda: None
    ) -> RiverCfr:
        """Iterate until the gap is down to `target`, or `limit` iterations have been made."""
        oop, ip = self.layout.sides
        while self.gap > target and self.iterations < limit:
            times = min(self._until_next_check(target), limit - self.iterations)
            oop_best, ip_best = river_kernels.advance(oop, ip, self.iterations, times)
            self.iterations += times
            self.gap = max(oop_best + ip_best, 0.0) / 2 / self.layout.pairs
            self.value = (oop_best - ip_best) / 2 / self.layout.pairs
            on_step()
        return self

    def iterate(self, times: int, on_step: Callable[[], None]) -> None:
        """For a layout with a gadget, whose moving weights leave no gap to measure."""
        (oop, ip), last = self.layout.sides, self.iterations + times
        while times := min(last - self.iterations, self._between_steps):
            river_kernels.advance(oop, ip, self.iterations, times)
            self.iterations += times
            on_step()

    def strategies(self) -> Strategies:
        return self.layout.strategies(OOP) | self.layout.strategies(IP)

    def _until_next_check(self, target: float) -> int:
        """The gap seldom falls faster than the square of the iterations, so skip that many."""
        if not self.iterations:
            wanted = _FIRST_CHECK
        else:
            growth = min(math.sqrt(self.gap / max(target, 1e-300)), 2)
            wanted = max(int(self.iterations * max(growth - 1, 0.03)), 4)
        return min(wanted, self._between_steps)
