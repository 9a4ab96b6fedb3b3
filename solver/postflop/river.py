"""Solving a river whose ranges are too large for matrices, or that has a rake.

For play, it is first solved to 0.00008% of the pot or for a fixed amount of work, and in any case
to 0.005%. It is then pruned and checked for contradictions: no hand, on any line, should take an
action that loses more than 0.2% of the pot. If one does, an unraked river with at most 150,000
payoffs is solved exactly, by a linear program for each seat. Any other goes on in stretches of 40%
more iterations, until no such loss is over 0.35% or its work runs out.

To find sizes, it solves a geometric grid of them, and drops the least used for as long as they cost
under 0.01% of the pot together.
"""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from solver.game.best_response import Strategies
from solver.game.betting import IP, OOP, Rules, Sizes, State
from solver.game.engine import Found
from solver.game.game import Game
from solver.game.payoffs import Payoffs
from solver.postflop.arrays import precision_for
from solver.postflop.cfr import Cfr
from solver.postflop.layout import Layout
from solver.postflop.pruning import CLEAR_LOSS, Profile
from solver.postflop.replies import replying_to_taken, replying_to_unused
from solver.progress import Progress, Report, counting, solving

Exact = Callable[[State], Strategies | None]  # as `Engine.exact_strategies`

# Work is in the units of `Cfr.work`, of which some 80 million take a second.
_MOST_WORK, _MOST_ITERATIONS = 20_000_000_000, 2_000_000
_SHARE_FOR_CFR = 0.95  # of the target

# A solution for play first gets this much work, or more if its ranges have many pairs of hands.
_POLISH_TO, _POLISH_WORK, _POLISH_WORK_A_PAIR = 8e-7, 12_000_000, 70
# While a hand still takes an action that loses more than this share of the pot, the solve goes on,
# in ever longer stretches, up to a limit.
_MOST_LOSS = 3.5e-3
_SETTLING_GROWTH, _SETTLING_WORK, _SETTLING_ITERATIONS = 1.4, 600_000_000, 400_000

_CLEANING_WORK = 800  # Only a small game can afford to try several prunings.
# What each step after CFR may do to the exploitability, in pots.
_PRUNING_MAY_COST, _MENDING_MAY_COST = 5e-7, 2e-5
_TAKEN_MAY_REACH, _UNUSED_MAY_COST = 3e-6, 6e-6

# The search for IP's sizes starts from a grid, in which each size is a ratio larger than the last.
_SMALLEST, _LARGE = 5.0, 400.0
_RATIO, _RATIO_WHEN_LARGE = 1.15, 1.4
_MAY_COST = 1e-4  # the share of the pot that IP may lose by all the sizes dropped
_TRIAL_GAP, _TRIAL_WORK = 3e-5, 10_000_000
_IN_USE = 0.005  # A size counts as used if it is bet in this share of the deals.


def solve(
    game: Game, payoffs: Payoffs, target: float, polish: bool, report: Report, exact: Exact
) -> Found:
    began = time.perf_counter()
    found_bets = _search_sizes(game.rules, payoffs, report) if game.any_size else ()
    searching = time.perf_counter() - began
    start = State(replace(game.rules, found_bets=found_bets))
    river = RiverSolve(start, payoffs, target, report)
    profile = river.polished(exact) if polish else river.pruned()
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

    def pruned(self) -> Profile:
        """A solution that is only as precise as the target asks."""
        self.reach_target()
        found = Profile(self._start, self._payoffs, self.cfr.strategies())
        gap, ceiling = found.exploitability, self._ceiling(found)
        profile = next(found.pruned(min(2 * gap, (gap + ceiling) / 2)))
        most = min(1.5 * profile.exploitability, (profile.exploitability + ceiling) / 2)
        profile = replying_to_taken(profile, most, self._replying)
        return replying_to_unused(profile, ceiling, self._replying)

    def polished(self, exact: Exact) -> Profile:
        """A solution that is precise enough for grades on rare lines, and meets the target too."""
        pairs = math.prod(map(len, self._payoffs.weights))
        self._run(_POLISH_TO, max(_POLISH_WORK, _POLISH_WORK_A_PAIR * pairs) // self.cfr.work)
        self.reach_target()
        profile = self._cleaned(self.cfr.strategies())
        if profile.worst_loss > CLEAR_LOSS and (strategies := exact(self._start)):
            profile = _less_contradicted(profile, Profile(self._start, self._payoffs, strategies))
        profile = self._settled(profile)
        ceiling = self._ceiling(profile)
        most = min(max(1.5 * profile.exploitability, _TAKEN_MAY_REACH), ceiling)
        profile = replying_to_taken(profile, most, self._replying, for_play=True)
        most = min(profile.exploitability + _UNUSED_MAY_COST, ceiling)
        return replying_to_unused(profile, most, self._replying, for_play=True)

    def _settled(self, profile: Profile) -> Profile:
        """Iterate until no hand takes an action that clearly loses, even on a rare line.

        An error in a range counts for more the rarer the line is, so this can take several times
        as long as the value of the game did.
        """
        limit = min(_SETTLING_WORK // self.cfr.work, _SETTLING_ITERATIONS)
        on_step = counting(self._report, "Settling the rare lines")
        while profile.worst_loss > _MOST_LOSS and self.cfr.iterations < limit:
            began, done = time.perf_counter(), self.cfr.iterations
            self.cfr.iterate(min(math.ceil(_SETTLING_GROWTH * done), limit) - done, on_step)
            self.seconds += time.perf_counter() - began
            later = self._cleaned(self.cfr.strategies())
            if later.exploitability <= self._ceiling(profile):
                profile = _less_contradicted(profile, later)
        return profile

    def _cleaned(self, strategies: Strategies) -> Profile:
        found = Profile(self._start, self._payoffs, strategies)
        gap, ceiling = found.exploitability, self._ceiling(found)
        most = min(1.5 * gap + _PRUNING_MAY_COST, (gap + ceiling) / 2)
        tries = 1 + _CLEANING_WORK // self.cfr.work
        return found.cleaned(most, min(most + _MENDING_MAY_COST, ceiling), tries)

    def _ceiling(self, profile: Profile) -> float:
        """The most exploitable that the solution may become: the target, if that was reached."""
        is_reached = profile.exploitability <= self._target
        return self._target if is_reached else 1.1 * profile.exploitability

    def _run(self, goal: float, limit: int) -> None:
        began = time.perf_counter()
        self.cfr.run(goal, limit, solving(self._report, self.cfr, goal, limit))
        self.seconds += time.perf_counter() - began


def _less_contradicted(first: Profile, second: Profile) -> Profile:
    return second if second.worst_loss < first.worst_loss else first


def _search_sizes(rules: Rules, payoffs: Payoffs, report: Report) -> Sizes:
    """Find the bet sizes that IP uses: solve a fine grid, then drop those that do not matter.

    The quick sizes stay on the menu even if unused.
    """
    node = State(rules).children[0]
    quick = {action.percent for action in node.menu if action.is_wager}

    def trial(extra: list[float]) -> tuple[float, dict[float, float]]:
        detail = f"{len({*extra, *quick})} sizes left"
        start = State(replace(rules, found_bets=tuple(extra)))
        cfr = Cfr(Layout(start, payoffs, payoffs.weights, np.float32))
        limit = max(_TRIAL_WORK // cfr.work, 500)
        cfr.run(_TRIAL_GAP, limit, lambda: report(Progress("Searching for sizes", detail=detail)))
        dealt = payoffs.weights[IP] * payoffs.matches(IP, payoffs.weights[OOP])
        shares = (cfr.layout.strategies(IP)[node.key] @ dealt).tolist()
        sizes = (action.percent for action in start.children[0].menu)
        return cfr.seat_values[IP], dict(zip(sizes, shares, strict=True))

    extra = sorted({node.wager(size).percent for size in _grid(node.max_percent)} - quick)
    best, usage = trial(extra)
    batch = len(extra) // 2
    while batch := min(batch, len(extra)):
        fewer = sorted(extra, key=usage.__getitem__)[batch:]
        value, its_usage = trial(fewer)
        if value >= best - _MAY_COST:
            extra, usage = fewer, its_usage
            batch = min(batch, math.ceil(len(extra) / 2))
        else:
            batch //= 2
    return tuple(sorted([*extra, *(size for size in quick if usage[size] > _IN_USE)]))


def _grid(most: float) -> list[float]:
    sizes = itertools.accumulate(
        itertools.repeat(0),
        lambda size, _: size * (_RATIO if size < _LARGE else _RATIO_WHEN_LARGE),
        initial=_SMALLEST,
    )
    return [float(round(size)) for size in itertools.takewhile(lambda size: size < most, sizes)]
