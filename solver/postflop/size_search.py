"""Finding IP's bet sizes on a large river: solve a fine grid, then drop what does not matter."""

from __future__ import annotations

import itertools
import math
from dataclasses import replace

import numpy as np

from solver.game.betting import IP, OOP, Rules, Sizes, State
from solver.game.payoffs import Payoffs
from solver.postflop.cfr import Cfr
from solver.postflop.layout import Layout
from solver.progress import Progress, Report

_SMALLEST, _LARGE = 5.0, 400.0
_RATIO, _RATIO_WHEN_LARGE = 1.15, 1.4
_MAY_COST = 1e-4  # the share of the pot that IP may lose by all the sizes dropped
_TRIAL_GAP, _TRIAL_WORK = 3e-5, 10_000_000
_IN_USE = 0.005  # A size counts as used if it is bet in this share of the deals.


def search_sizes(rules: Rules, payoffs: Payoffs, report: Report) -> Sizes:
    """Return the bet sizes that IP uses. The quick sizes stay on the menu even if unused."""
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
