"""Solving a turn or a flop. Only its first street is kept, with the values of what follows."""

from __future__ import annotations

import time

import numpy as np

from solver.game.best_response import Reach, Strategies, as_policy
from solver.game.betting import SEATS, State
from solver.game.engine import Found, Step
from solver.game.payoffs import Floats, per_match
from solver.postflop.cfr import Cfr
from solver.postflop.layout import ByExit, Layout
from solver.postflop.precision import Precision
from solver.postflop.pruning import prunings
from solver.postflop.runout_payoffs import RunoutPayoffs
from solver.progress import Report, solving

_SHARE_FOR_CFR = 0.999  # of the target; the rest is for rounding
# Beyond these, rounding undoes what an iteration gains.
_MOST_ITERATIONS: dict[Precision, int] = {np.uint16: 2_000, np.float32: 50_000, np.float64: 200_000}
# For play, a game that is quick to solve goes on past its target, for some seconds.
POLISH_TO, _POLISH_PACKED_TO, _POLISH_WORK = 2e-4, 1e-3, 300_000_000
_PRUNING_MAY_ADD = 0.25  # of the exploitability


def solve(
    start: State,
    payoffs: RunoutPayoffs,
    target: float,
    polish: bool,
    precision: Precision,
    threads: int,
    report: Report,
) -> Found:
    """It leaves the values of the later streets in `payoffs`."""
    began = time.perf_counter()
    cfr = Cfr(Layout(start, payoffs, payoffs.weights, precision), threads)
    limit = _MOST_ITERATIONS[precision]
    on_step = solving(report, cfr, target, limit)
    cfr.run(_SHARE_FOR_CFR * target, limit, on_step)
    strategies = cfr.strategies()
    if polish:
        limit = min(_POLISH_WORK // cfr.work, limit)
        goal = _POLISH_PACKED_TO if precision is np.uint16 else POLISH_TO
        cfr.run(goal, limit, solving(report, cfr, goal, limit))
        most = min((1 + _PRUNING_MAY_ADD) * cfr.gap, _SHARE_FOR_CFR * target)
        strategies = _pruned(start, cfr, max(most, cfr.gap), on_step)
    error = cfr.measure(on_step) if start.rules.is_raked else None
    values, iterations = [cfr.values_by_card(seat, on_step) for seat in SEATS], cfr.iterations
    del cfr, on_step  # Free the rivers before the equities take their place.
    for seat in SEATS:
        promise(payoffs, seat, values[seat], Reach.of(payoffs, 1 - seat, as_policy(strategies)))
    return Found(start, strategies, iterations, time.perf_counter() - began, error)


def promise(
    payoffs: RunoutPayoffs, seat: int, values: ByExit, opponent: Reach, caps: Floats | None = None
) -> None:
    """Tell the payoffs what the seat's best play wins after each exit and card."""
    for state, by_card in values.items():
        matches = payoffs.matches_by_card(seat, opponent(state))
        evs = per_match(by_card, matches) + state.pot / 2
        # Where a hand meets almost nothing, rounding could pass for any EV.
        evs = evs.clip(0, state.pot + state.behind(seat))
        payoffs.promise(seat, state, evs, opponent(state), caps)


def _pruned(start: State, cfr: Cfr, most_exploitable: float, on_step: Step) -> Strategies:
    """The first street without CFR's residue, as far as the bound allows. The layout follows."""
    found = cfr.strategies()
    for strategies in prunings(start, found):
        cfr.layout.adopt(strategies)
        if cfr.measure(on_step) <= most_exploitable:
            return strategies
    cfr.layout.adopt(found)
    return found
