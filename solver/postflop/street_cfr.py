"""Discounted CFR+ for large ranges, run to a target exploitability."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import IP, OOP, SEATS
from solver.game.payoffs import Floats
from solver.postflop.street_kernels import AVERAGE, BEST, DOWN, UP, UPDATE, traverse
from solver.postflop.street_layout import Layout, Scratch

_FIRST_CHECK = 20
_WORK_BETWEEN_STEPS = 4_000_000  # rows of regrets
_NO_RATES = np.zeros((2, 4))


class Cfr:
    tremble = staticmethod(lambda t: 0 * t)
    def __init__(self, layout: Layout, threads: int = 1) -> None:
        self.layout, self.iterations = layout, 0
        self.gap = math.inf  # exploitability of the average, in pots
        self.value = 0.0  # OOP's, from an even split; exact to within the gap
        self.work = sum(len(side.regret) for stage in layout.stages for side in stage.sides)
        starts = np.flatnonzero(layout.stages[-1].links.boards[:, 3]).tolist()
        threads = min(threads, len(starts))
        count = min(threads * math.ceil((self.work + 1) / threads / _WORK_BETWEEN_STEPS), len(starts))
        bounds = [starts[at * len(starts) // count] for at in range(count)]
        self._batches = list(itertools.pairwise([*bounds, len(layout.stages[-1].links.boards)]))
        self._scratch = [layout.scratch() for _ in range(threads)]
        self._pool = ThreadPoolExecutor(threads)
        self._on_step: Callable[[], None] = lambda: None

    def run(self, target: float, limit: int, on_step: Callable[[], None] = lambda: None) -> Cfr:
        """Iterate until the gap is down to `target`, or `limit` iterations have been made."""
        self._on_step = on_step
        while self.gap > target and self.iterations < limit:
            times = min(self._until_next_check(target), limit - self.iterations)
            self._passes(OOP, UPDATE, self._rates(times))
            self.iterations += times
            self._passes(OOP, BEST, _NO_RATES)
            oop_best, ip_best = map(self.layout.value, SEATS)
            self.gap, self.value = max(oop_best + ip_best, 0.0) / 2, (oop_best - ip_best) / 2
            on_step()
        return self

    def strategies(self) -> Strategies:
        return self.layout.strategies(OOP) | self.layout.strategies(IP)

    def _rates(self, times: int) -> Floats:
        count = np.arange(self.iterations, self.iterations + times).repeat(2)
        heaviest = max(side.weights.max() for side in self.layout.stages[0].sides)
        age, kept = count**1.5, (count / (count + 1)) ** 5
        return np.column_stack([age / (age + 1.5), kept, (1 - kept) / heaviest, self.tremble(count + 1.0)])

    def _passes(self, seat: int, job: int, rates: Floats) -> None:
        *earlier, river = self.layout.stages
        scratch = self._scratch[0]
        if not earlier:
            own, other = river.sides[seat], river.sides[1 - seat]
            return traverse(own, other, river.links, scratch, 0, 1, DOWN | UP, job, rates)
        for step in range(len(rates)):
            rate = rates[step : step + 1]
            def visit(stage, scratch, first, last, halves):
                traverse(stage.sides[seat], stage.sides[1 - seat], stage.links, scratch, first, last, halves, job, rate)
            def work(scratch):
                for first, last in pending:
                    visit(river, scratch, first, last, DOWN | UP)
            for stage in earlier:
                visit(stage, scratch, 0, len(stage.links.boards), DOWN)
            pending = iter(self._batches)
            helpers = [self._pool.submit(work, each) for each in self._scratch[1:]]
            work(scratch)
            for helper in helpers:
                helper.result()
            for stage in earlier[::-1]:
                visit(stage, scratch, 0, len(stage.links.boards), UP)
            seat = 1 - seat

    def _until_next_check(self, target: float) -> int:
        """The gap seldom falls faster than the square of the iterations, so skip that many."""
        if not self.iterations:
            return _FIRST_CHECK
        growth = min(math.sqrt(self.gap / max(target, 1e-300)), 2)
        return max(int(self.iterations * max(growth - 1, 0.03)), 4)
