"""Solving a river whose ranges are too large for matrices."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from solver.best_response import Strategies, as_policy, exploitability
from solver.betting import SEATS, Rules, State
from solver.payoffs import Payoffs
from solver.progress import Report, counting, solving
from solver.pruning import prunings, without_losers
from solver.river_cfr import RiverCfr
from solver.river_layout import Layout, Precision
from solver.river_replies import TOLERANCE, TYPED_WORK, RiverReplier

# Work is in the units of `RiverCfr.work`, of which some 100 million take a second.
_MOST_WORK, _MOST_ITERATIONS = 20_000_000_000, 2_000_000
_POLISH_TO, _POLISH_WORK, _POLISH_ITERATIONS = 1e-7, 300_000_000, 100_000
_REPLY_WORK, _POLISHED_REPLY_WORK = 8_000_000, 100_000_000  # for all the replies together
_SHARE_FOR_CFR = 0.95  # of the target
_FLOAT32_REACHES = 2e-6  # of the pot
_PRUNING_MAY_COST = 2e-6


def precision_for(rules: Rules, target: float, polish: bool) -> Precision:
    """Rounding grows with the stakes, though the deepest lines are seldom played."""
    floor = _FLOAT32_REACHES * max(1.0, rules.stack / rules.pot / 20)
    return np.float64 if polish or target < floor else np.float32


def run_cfr(layout: Layout, target: float, polish: bool, report: Report) -> RiverCfr:
    cfr, goal = RiverCfr(layout), _SHARE_FOR_CFR * target
    on_step = solving(report, cfr, min(goal, _POLISH_TO) if polish else goal)
    cfr.run(goal, min(_MOST_WORK // cfr.work, _MOST_ITERATIONS), on_step)
    if polish:
        cfr.run(_POLISH_TO, min(_POLISH_WORK // cfr.work, _POLISH_ITERATIONS), on_step)
    return cfr


def for_play(
    start: State, payoffs: Payoffs, found: Strategies, target: float, polish: bool, report: Report
) -> Strategies:
    """Pruned, and with replies by the rule, as far as that keeps within the target."""
    on_step = counting(report, "Finding the villain's replies")

    def gap(strategies: Strategies) -> float:
        on_step()
        return exploitability(start, payoffs, as_policy(strategies))

    reached = gap(found)
    most = max(target, 1.1 * reached)
    after_pruning = min(most, 2 * reached + _PRUNING_MAY_COST) if polish else (reached + most) / 2
    kept = next(each for each in prunings(start, found) if gap(each) <= max(after_pruning, reached))
    if polish and gap(tidier := without_losers(start, payoffs, kept)) <= most / 2:
        kept = tidier
    work = _POLISHED_REPLY_WORK if polish else _REPLY_WORK
    for replies in _replies(start, payoffs, kept, min(TOLERANCE, most / 5), work, on_step):
        # Each reply may give up a little, and together that could pass the target.
        if gap(kept | replies) <= most:
            kept = kept | replies
    return kept


def _replies(
    start: State,
    payoffs: Payoffs,
    strategies: Strategies,
    tolerance: float,
    work: int,
    on_step: Callable[[], None],
) -> list[Strategies]:
    repliers = [RiverReplier(payoffs, player, on_step, tolerance) for player in SEATS]
    villains = payoffs.weights[::-1]
    count = sum(1 for r in repliers for _ in r.unused(strategies, start, villains[r.player]))
    each = min(work / max(count, 1), 2 * TYPED_WORK)
    return [replace(r, work=each).replies(strategies, start, villains[r.player]) for r in repliers]
