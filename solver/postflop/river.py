"""Solving a river whose ranges are too large for matrices."""

from __future__ import annotations

import math
import time
from dataclasses import replace

from solver.game.betting import State
from solver.game.engine import Found
from solver.game.game import Game
from solver.game.holdem_deal import DEFAULT_TARGETS
from solver.game.payoffs import Payoffs
from solver.postflop.cfr import Cfr
from solver.postflop.layout import Layout
from solver.postflop.precision import precision_for
from solver.postflop.pruning import CLEAR_LOSS, Profile
from solver.postflop.replies import replying_to_taken, replying_to_unused
from solver.postflop.size_search import search_sizes
from solver.progress import Report, counting, solving

# Work is in the units of `Cfr.work`, of which some 80 million take a second.
_MOST_WORK, _MOST_ITERATIONS = 20_000_000_000, 2_000_000
_SHARE_FOR_CFR = 0.95  # of the target
# The default target alone would not give the value of the game to 0.01% of the pot.
_VALUE_TO, _VALUE_WORK = 5e-5, 20_000_000
# For play. Wide ranges are given more work, by their pairs of hands.
_POLISH_WORK, _POLISH_WORK_A_PAIR = 12_000_000, 70
# The later goals are for when a grade contradicts the strategy. The last uses up the work.
_POLISH_TO = (8e-7, 1e-7, -math.inf)
_CLEANING_WORK = 800  # Only a small game can afford to try several prunings.
_PRUNING_MAY_COST, _MENDING_MAY_COST, _REPLIES_MAY_REACH = 5e-7, 2e-5, 3e-6
_LEAST_SHOWN = 1e-9  # the goal of a progress bar


def solve(game: Game, payoffs: Payoffs, target: float, polish: bool, report: Report) -> Found:
    began = time.perf_counter()
    found_bets = search_sizes(game.rules, payoffs, report) if game.any_size else ()
    searching = time.perf_counter() - began
    start = State(replace(game.rules, found_bets=found_bets))
    river = RiverSolve(start, payoffs, target, report)
    profile = river.polished() if polish else river.pruned()
    return Found(start, profile.strategies, river.cfr.iterations, searching + river.seconds)


class RiverSolve:
    def __init__(self, start: State, payoffs: Payoffs, target: float, report: Report) -> None:
        self._start, self._payoffs, self._target, self._report = start, payoffs, target, report
        precision = precision_for(start.rules, payoffs, target)
        self.cfr = Cfr(Layout(start, payoffs, payoffs.weights, precision))
        self._replying = counting(report, "Finding the villain's replies")
        self.seconds = 0.0  # in CFR and its convergence checks

    def reach_target(self) -> None:
        self._run(_SHARE_FOR_CFR * self._target, min(_MOST_WORK // self.cfr.work, _MOST_ITERATIONS))
        if math.isclose(self._target, DEFAULT_TARGETS["river"]):
            self._run(_VALUE_TO, _VALUE_WORK // self.cfr.work)

    def pruned(self) -> Profile:
        """Just as precise as the target asks."""
        self.reach_target()
        found = Profile(self._start, self._payoffs, self.cfr.strategies())
        gap, ceiling = found.exploitability, max(self._target, 1.1 * found.exploitability)
        profile = next(found.pruned(min(2 * gap, (gap + ceiling) / 2)))
        most = min(1.5 * profile.exploitability, (profile.exploitability + ceiling) / 2)
        profile = replying_to_taken(profile, most, self._replying)
        return replying_to_unused(profile, ceiling, self._replying)

    def polished(self) -> Profile:
        """Precise enough for grades on rare lines. The target matters only if it is finer."""
        pairs = math.prod(map(len, self._payoffs.weights))
        limit = max(_POLISH_WORK, _POLISH_WORK_A_PAIR * pairs) // self.cfr.work
        tries = 1 + _CLEANING_WORK // self.cfr.work
        for goal in _POLISH_TO:
            self._run(goal, limit)
            self.reach_target()
            found = Profile(self._start, self._payoffs, self.cfr.strategies())
            gap, ceiling = found.exploitability, max(self._target, 1.1 * found.exploitability)
            most = min(1.5 * gap + _PRUNING_MAY_COST, (gap + ceiling) / 2)
            profile = found.cleaned(most, min(most + _MENDING_MAY_COST, ceiling), tries)
            if profile.worst_loss <= CLEAR_LOSS or self.cfr.iterations >= limit:
                break
        most = min(max(1.5 * profile.exploitability, _REPLIES_MAY_REACH), ceiling)
        if profile.worst_loss <= CLEAR_LOSS:
            profile = replying_to_taken(profile, most, self._replying, for_play=True)
        return replying_to_unused(profile, min(1.25 * most, ceiling), self._replying)

    def _run(self, goal: float, limit: int) -> None:
        began = time.perf_counter()
        self.cfr.run(goal, limit, solving(self._report, self.cfr, max(goal, _LEAST_SHOWN), limit))
        self.seconds += time.perf_counter() - began
