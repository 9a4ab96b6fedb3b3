"""Solving a small game: search for its sizes, run CFR, and then set the replies by the rule."""

from __future__ import annotations

import math
import time

from solver.game.best_response import Strategies, as_policy, exploitability
from solver.game.betting import SEATS, Rules, State
from solver.game.engine import Found
from solver.game.game import Game
from solver.game.payoffs import Payoffs
from solver.game.symmetry import Symmetry
from solver.game.toy_deal import ToyDeal
from solver.progress import Report, counting, solving
from solver.toy.cfr import Cfr
from solver.toy.replies import TOLERANCE, Replier
from solver.toy.size_search import SizeSearch

# Grades on lines that are seldom reached need far more precision than the game's value does.
_POLISH_TO, _POLISH_WORK, _POLISH_ITERATIONS = 1e-11, 40_000_000, 200_000
_CHEAP_POLISH_WORK = 400_000  # about a hundredth of a second
_MOST_WORK, _MOST_ITERATIONS = 4_000_000_000, 5_000_000
_SHARE_FOR_REPLIES = 0.2  # of the target


def warm_up(payoffs: Payoffs) -> None:
    start = State(Rules(pot=1.0, stack=1.0, bets=((), (50.0,))))
    Cfr(start, payoffs).run(target=0, limit=1)


def solve(game: Game, payoffs: Payoffs, target: float, polish: bool, report: Report) -> Found:
    if math.isclose(target, game.deal.default_target):
        target = ToyDeal.default_target  # A river this small is a toy game, and as cheap.
    began = time.perf_counter()
    if game.any_size:
        search = SizeSearch(game.rules, payoffs, report)
        found = search.run()
        strategies, iterations = _run_cfr(found, payoffs, target, True, report)
        start, strategies = search.over_menu(found, strategies)
    else:
        start = State(game.rules)
        strategies, iterations = _run_cfr(start, payoffs, target, polish, report)
    seconds = time.perf_counter() - began
    symmetry = Symmetry(payoffs)
    for seat in SEATS:
        strategies = symmetry.averaged(strategies, start, seat, payoffs.weights[seat])

    tolerance = min(TOLERANCE, _SHARE_FOR_REPLIES * target)
    most = max(target, 1.1 * exploitability(start, payoffs, as_policy(strategies)))
    for tightening in (1, 10, 100):  # What the replies give up can add up along a line.
        revised, on_step = dict(strategies), counting(report, "Finding the villain's replies")
        for player in SEATS:
            replier = Replier(payoffs, symmetry, player, tolerance / tightening, on_step)
            replier.revise(revised, start, payoffs.weights[1 - player])
        if exploitability(start, payoffs, as_policy(revised)) <= most:
            break
    return Found(start, revised, iterations, seconds)


def _run_cfr(
    start: State, payoffs: Payoffs, target: float, polish: bool, report: Report
) -> tuple[Strategies, int]:
    cfr, goal = Cfr(start, payoffs), (1 - _SHARE_FOR_REPLIES) * target
    on_step = solving(report, cfr, goal)
    cfr.run(goal, min(_MOST_WORK // len(cfr.states), _MOST_ITERATIONS), on_step)
    if polish or target == ToyDeal.default_target:
        work = _POLISH_WORK if polish else _CHEAP_POLISH_WORK
        cfr.run(_POLISH_TO, min(work // len(cfr.states), _POLISH_ITERATIONS), on_step)
    return cfr.strategies(min(goal, max(10 * cfr.gap, 1e-8))), cfr.iterations
