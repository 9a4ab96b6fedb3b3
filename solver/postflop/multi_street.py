"""Solving a turn or a flop. Only its first street is kept, with the values of what follows."""

from __future__ import annotations

import time

import numpy as np

from solver.game.best_response import LaterStreets
from solver.game.betting import State
from solver.game.engine import Found
from solver.game.payoffs import Payoffs
from solver.postflop.cfr import Cfr
from solver.postflop.layout import Layout
from solver.postflop.precision import Precision
from solver.progress import Report, solving

_SHARE_FOR_CFR = 0.999  # of the target; the rest is for rounding
# Beyond these, rounding undoes what an iteration gains.
_MOST_ITERATIONS: dict[Precision, int] = {np.uint16: 2_000, np.float32: 50_000, np.float64: 200_000}


def solve(
    start: State,
    payoffs: Payoffs,
    target: float,
    precision: Precision,
    threads: int,
    report: Report,
) -> Found:
    began = time.perf_counter()
    cfr = Cfr(Layout(start, payoffs, payoffs.weights, precision), threads)
    limit = _MOST_ITERATIONS[precision]
    on_step = solving(report, cfr, target, limit)
    cfr.run(_SHARE_FOR_CFR * target, limit, on_step)
    best, average = cfr.best_onward, cfr.average_onward(on_step)
    seconds = time.perf_counter() - began
    return Found(start, cfr.strategies(), cfr.iterations, seconds, LaterStreets(best, average))
