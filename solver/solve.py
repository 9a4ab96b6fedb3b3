"""Solving a game: an equilibrium, with the villain's replies set by the rule."""

from __future__ import annotations

import itertools
import math
import time
from dataclasses import dataclass

import numpy as np

from solver.best_response import BestResponse, Strategies, as_policy, exploitability
from solver.betting import SEATS, Rules, State
from solver.cfr import Cfr
from solver.equilibrium import Equilibrium
from solver.game import Game, toy_range
from solver.payoffs import Payoffs
from solver.progress import Progress, Report, quiet
from solver.replies import TOLERANCE, Replier
from solver.size_curve import curve_actions
from solver.size_search import SizeSearch
from solver.tree import build_tree

PLAY_TARGET = 5e-6  # of the pot, as are all targets here
# Grades on lines that are seldom reached need far more precision than the game's value does.
_POLISH_TO, _POLISH_WORK = 1e-11, 40_000_000
_MOST_WORK, _MOST_ITERATIONS = 4_000_000_000, 5_000_000
_SHARE_FOR_REPLIES = 0.2  # of the target
_CURVE_WORK = 6_000  # nodes re-solved in advance; curves beyond it are priced when asked for


@dataclass(frozen=True)
class Solved:
    equilibrium: Equilibrium
    exploitability: float  # of the strategies as they are played, replies included
    iterations: int
    seconds: float  # without compiling or the replies


def warm_up() -> None:
    """Compile the kernels, or load them from numba's cache."""
    hands = toy_range("AKQ", dict.fromkeys("AKQ", 1.0), streets=1)
    start = State(Rules(pot=1.0, stack=1.0, bets=((), (50.0,))))
    Cfr(build_tree(start, Payoffs((hands, hands)))).run(target=0, limit=1)


def solve(game: Game, target: float, report: Report = quiet, *, polish: bool = False) -> Solved:
    """Stops short of a target that is out of reach; the result tells what was reached."""
    report(Progress("Starting the solver", detail="the first start compiles it"))
    warm_up()
    began = time.perf_counter()
    payoffs = Payoffs(game.deal)
    if game.any_size:
        search = SizeSearch(game.rules, payoffs, report)
        found = search.run()
        strategies, iterations = _run_cfr(found, payoffs, target, True, report)
        start, strategies = search.over_menu(found, strategies)
    else:
        start = State(game.rules)
        strategies, iterations = _run_cfr(start, payoffs, target, polish, report)
    seconds = time.perf_counter() - began

    tolerance = min(TOLERANCE, _SHARE_FOR_REPLIES * target)
    most = max(target, 1.1 * exploitability(start, payoffs, as_policy(strategies)))
    for tightening in (1, 10, 100):  # What the replies give up can add up along a line.
        revised = _with_replies(start, payoffs, strategies, tolerance / tightening, report)
        reached = exploitability(start, payoffs, as_policy(revised))
        if reached <= most:
            break
    _fill_unreached(start, payoffs, revised)
    return Solved(Equilibrium(start, payoffs, revised), reached, iterations, seconds)


def solve_for_play(game: Game, report: Report = quiet) -> Solved:
    """Also prices the size curves, nearest the start of the hand first."""
    solved = solve(game, PLAY_TARGET, report, polish=True)
    equilibrium, pending, work = solved.equilibrium, [], 0
    for state in sorted(equilibrium.start.walk(), key=lambda state: len(state.line)):
        if state.takes_any_size and equilibrium.responses[state.seat].opponent_reach(state).any():
            afters = [state.after(action) for action in curve_actions(state)]
            work += sum(1 for after in afters for _ in after.walk())
            if work > _CURVE_WORK:
                break
            pending += afters
    for done, after in enumerate(pending):
        report(Progress("Pricing sizes", done / len(pending)))
        equilibrium.prepare(after)
    return solved


def _run_cfr(
    start: State, payoffs: Payoffs, target: float, polish: bool, report: Report
) -> tuple[Strategies, int]:
    tree = build_tree(start, payoffs)
    cfr, goal = Cfr(tree), (1 - _SHARE_FOR_REPLIES) * target
    first_gap = cfr.gap

    def on_step() -> None:
        done = math.log(first_gap / max(cfr.gap, goal)) / math.log(max(first_gap / goal, 2))
        detail = f"{cfr.iterations:,} iterations, exploitable by {100 * abs(cfr.gap):.2g}%"
        report(Progress("Solving", min(1.0, max(0.0, done)), detail))

    cfr.run(goal, min(_MOST_WORK // len(tree.actor), _MOST_ITERATIONS), on_step)
    if polish:
        cfr.run(_POLISH_TO, _POLISH_WORK // len(tree.actor), on_step)
    return cfr.strategies(min(goal, max(10 * cfr.gap, 1e-8))), cfr.iterations


def _with_replies(
    start: State, payoffs: Payoffs, strategies: Strategies, tolerance: float, report: Report
) -> Strategies:
    revised = dict(strategies)
    steps = itertools.count(1)

    def on_step() -> None:
        report(Progress("Finding the villain's replies", detail=f"step {next(steps):,}"))

    for player in SEATS:
        replier = Replier(payoffs, player, tolerance, on_step)
        replier.revise(revised, start, payoffs.weights[1 - player])
    return revised


def _fill_unreached(start: State, payoffs: Payoffs, strategies: Strategies) -> None:
    """Where a hand never arrives its strategy is arbitrary, so make it the best play."""
    responses = [BestResponse.against(as_policy(strategies), payoffs, seat) for seat in SEATS]
    for state in start.walk():
        if state.is_choice:
            absent = responses[1 - state.seat].opponent_reach(state) == 0
            evs = np.nan_to_num(responses[state.seat].evs(state, state.menu))
            # Of equal actions take the first, which is the most passive.
            best = (evs >= evs.max(0) - TOLERANCE * state.rules.pot).argmax(0)
            pure = np.eye(len(state.menu))[:, best]
            strategies[state.key] = np.where(absent, pure, strategies[state.key])
