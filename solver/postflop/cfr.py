"""Discounted CFR+ for large ranges, run to a target exploitability.

`kernels.py` has the discounts, and the average is weighted by t^4. It moves to float64 for targets
under 0.0002% of the pot, stacks over 100 pots, and ranges of which under 1% of the pairs can be
dealt.
"""

from __future__ import annotations

import functools
import math

from solver.game.best_response import Strategies
from solver.game.betting import IP, OOP, SEATS, Rules, State
from solver.game.engine import Step
from solver.game.holdem_deal import HoldemDeal
from solver.game.matchups import SweptMatchups
from solver.game.payoffs import Floats, Payoffs
from solver.postflop.arrays import Precision
from solver.postflop.kernels import AVERAGE, BEST, UPDATE
from solver.postflop.layout import ByExit, Layout
from solver.postflop.passes import Passes
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.postflop.warm_start import WORTH, warm_start

_FIRST_CHECK, _FIRST_CHECK_WHEN_WARM = 24, 18
_LEAST_FOR_A_WARM_START = 50  # the limit on the iterations
_STEEPEST_FALL = 2.1  # The gap seldom falls faster than this power of the iterations.
_MOST_GROWTH = 3  # of the iterations, from one check to the next
_WORK_OF_A_CALL = 4_000  # What Python adds to a check, which matters only in a tiny game.
_WORK_BETWEEN_STEPS = 8_000_000  # about a tenth of a second


def no_step() -> None:
    pass


class Cfr:
    """Runs the kernels over a layout, and measures how near it is to an equilibrium."""

    def __init__(self, layout: Layout, threads: int = 1, passes: Passes | None = None) -> None:
        self.layout, self.iterations, self.work = layout, 0, layout.work
        self.gap = math.inf  # how exploitable the average was at the last check, in pots
        # What each seat wins beyond half the pot, in pots, to within the gap. With rake, the two
        # add up to less than 0.
        self.seat_values = (0.0, 0.0)
        self._passes = passes or Passes(layout, threads)
        # Passes of another kind may alter what the rivers are given, or what they hand back.
        self._can_start_warm = passes is None and len(layout.stages) > 1

    @property
    def value(self) -> float:
        """OOP's entry in `seat_values`."""
        return self.seat_values[OOP]

    def run(self, target: float, limit: int, on_step: Step = no_step) -> Cfr:
        """Iterate until the gap is down to `target`, or `limit` iterations have been made."""
        if self._can_start_warm and not self.iterations and limit >= _LEAST_FOR_A_WARM_START:
            warm_start(self.layout, self._passes, on_step)
            self.iterations = WORTH
            self.iterate(_FIRST_CHECK_WHEN_WARM, on_step)
            self.measure(on_step)
        while self.gap > target and self.iterations < limit:
            self.iterate(min(self._until_next_check(target), limit - self.iterations), on_step)
            self.measure(on_step)
            on_step()
        return self

    def iterate(self, times: int, on_step: Step) -> None:
        """Iterate without measuring the gap. Under a gadget there is no fixed game to measure."""
        last, between_steps = self.iterations + times, max(_WORK_BETWEEN_STEPS // self.work, 1)
        while times := min(last - self.iterations, between_steps):
            self._passes.run(UPDATE, (2 * self.iterations, 2 * (self.iterations + times)), on_step)
            self.iterations += times
            on_step()

    def strategies(self) -> Strategies:
        """Both seats' average strategies on the first street."""
        return self.layout.strategies(OOP) | self.layout.strategies(IP)

    def measure(self, on_step: Step) -> float:
        """Find the gap: the mean of what each seat's best response gains over its own value."""
        self._passes.run(BEST, (OOP, IP + 1), on_step)
        oop_best, ip_best = map(self.layout.value, SEATS)
        if self.layout.is_raked:
            self._passes.run(AVERAGE, (OOP, IP + 1), on_step)
            oop, ip = map(self.layout.value, SEATS)
        else:  # The seats' own values add up to 0, so they need no pass.
            oop, ip = (oop_best - ip_best) / 2, (ip_best - oop_best) / 2
        self.gap, self.seat_values = max(oop_best + ip_best - (oop + ip), 0.0) / 2, (oop, ip)
        return self.gap

    def best_values(self, seat: int, on_step: Step) -> Floats:
        """As `Layout.values`, for the seat's best response."""
        self._passes.run(BEST, (seat, seat + 1), on_step)
        return self.layout.values(seat)

    def average_values(self, seat: int, on_step: Step) -> Floats:
        """As `Layout.values`, where the seat follows its own average strategy."""
        self._passes.run(AVERAGE, (seat, seat + 1), on_step)
        return self.layout.values(seat)

    def values_by_card(self, seat: int, on_step: Step, *, best: bool = True) -> ByExit:
        """As `Layout.by_card`, for the seat's best response, or else for its average strategy."""
        job = BEST if best else AVERAGE
        self._passes.run(job, (seat, seat + 1), on_step)
        apart = self.layout.second_street_apart(seat)
        self._passes.revisit(job, seat, apart)
        return self.layout.by_card(seat, apart)

    def _until_next_check(self, target: float) -> int:
        """The iterations that must pass before the gap could well have reached the target."""
        least = max(_WORK_OF_A_CALL // self.work, 2)
        if not self.iterations:
            return max(_FIRST_CHECK, 3 * least)
        growth = min((self.gap / max(target, 1e-300)) ** (1 / _STEEPEST_FALL), _MOST_GROWTH)
        return max(int(self.iterations * max(growth - 1, 0.04)), least)


@functools.cache
def warm_up(precision: Precision, with_runouts: bool) -> None:
    """Compile the kernels, or load them from numba's cache."""
    hands, board = (("AsAh", 1.0), ("KsKh", 1.0)), ("9d", "7d", "4c", "2c", "2d")
    deal = HoldemDeal((hands, hands), board[:-1] if with_runouts else board)
    payoffs = (RunoutPayoffs if with_runouts else Payoffs)(deal, SweptMatchups)
    start = State(Rules(1.0, 1.0, bets=((), (50.0,)), streets=len(deal.street_names)))
    Cfr(Layout(start, payoffs, payoffs.weights, precision)).run(target=0, limit=1)
    if with_runouts:
        payoffs.equity(OOP, 0, payoffs.weights[IP])
