"""Solving a game: an equilibrium, with the villain's replies set by the rule."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass

import numpy as np

from solver.equilibrium import Equilibrium, start_of
from solver.game.best_response import BestResponse, Strategies, as_policy, exploitability
from solver.game.betting import SEATS, Rules, State
from solver.game.footprint import is_small
from solver.game.game import Game, toy_range
from solver.game.payoffs import Payoffs
from solver.game.size_curve import curve_actions
from solver.postflop.cfr import RiverCfr
from solver.postflop.layout import Layout, Precision
from solver.postflop.size_search import search_sizes
from solver.postflop.solve import RiverSolve, precision_for
from solver.progress import Progress, Report, counting, quiet, solving
from solver.targets import RIVER_TARGET, TOY_TARGET, play_target
from solver.toy.cfr import Cfr
from solver.toy.replies import TOLERANCE, Replier
from solver.toy.size_search import SizeSearch
from solver.toy.tree import build_tree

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


def warm_up(game: Game) -> None:
    """Compile the kernels that the game needs, or load them from numba's cache."""
    if is_small(game.deal):
        Cfr(build_tree(*_tiny_game())).run(target=0, limit=1)
    else:
        _warm_up_river(np.float32)


def solve(game: Game, target: float, report: Report = quiet, *, polish: bool = False) -> Solved:
    """`target` is a share of the pot. If it is out of reach, the result tells what was reached."""
    report(Progress("Starting the solver", detail="the first start compiles it"))
    warm_up(game)
    payoffs = Payoffs(game.deal)
    solve_by_size = _solve_small if payoffs.is_small else _solve_large
    start, strategies, iterations, seconds = solve_by_size(game, payoffs, target, polish, report)
    _fill_unreached(start, payoffs, strategies)
    reached = exploitability(start, payoffs, as_policy(strategies))
    return Solved(Equilibrium(start, payoffs, strategies), reached, iterations, seconds)


def solve_for_play(game: Game, report: Report = quiet) -> Solved:
    """Of a small game, also prices the size curves, nearest the start of the hand first."""
    solved = solve(game, play_target(game), report, polish=True)
    if not solved.equilibrium.payoffs.is_small:
        return solved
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


def _tiny_game() -> tuple[State, Payoffs]:
    hands = toy_range("AKQ", dict.fromkeys("AKQ", 1.0), streets=1)
    return State(Rules(pot=1.0, stack=1.0, bets=((), (50.0,)))), Payoffs((hands, hands))


def _warm_up_river(precision: Precision) -> None:
    start, payoffs = _tiny_game()
    RiverCfr(Layout(start, payoffs, payoffs.weights, precision)).run(target=0, limit=1)


def _solve_large(
    game: Game, payoffs: Payoffs, target: float, polish: bool, report: Report
) -> tuple[State, Strategies, int, float]:
    _warm_up_river(precision_for(game.rules, target))
    began = time.perf_counter()
    found_bets = search_sizes(game.rules, payoffs, report) if game.any_size else ()
    searching = time.perf_counter() - began
    start = start_of(game.rules, payoffs, found_bets)
    river = RiverSolve(start, payoffs, target, report)
    river.reach_target()
    strategies = river.with_replies(river.polished() if polish else river.pruned(), polish)
    return start, strategies, river.cfr.iterations, searching + river.seconds


def _solve_small(
    game: Game, payoffs: Payoffs, target: float, polish: bool, report: Report
) -> tuple[State, Strategies, int, float]:
    if game.board and math.isclose(target, RIVER_TARGET):
        target = TOY_TARGET  # A river this small is a toy game, and as cheap.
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

    tolerance = min(TOLERANCE, _SHARE_FOR_REPLIES * target)
    most = max(target, 1.1 * exploitability(start, payoffs, as_policy(strategies)))
    for tightening in (1, 10, 100):  # What the replies give up can add up along a line.
        revised = _with_replies(start, payoffs, strategies, tolerance / tightening, report)
        if exploitability(start, payoffs, as_policy(revised)) <= most:
            break
    return start, revised, iterations, seconds


def _run_cfr(
    start: State, payoffs: Payoffs, target: float, polish: bool, report: Report
) -> tuple[Strategies, int]:
    tree = build_tree(start, payoffs)
    cfr, goal = Cfr(tree), (1 - _SHARE_FOR_REPLIES) * target
    on_step = solving(report, cfr, goal)
    cfr.run(goal, min(_MOST_WORK // len(tree.actor), _MOST_ITERATIONS), on_step)
    if polish:
        cfr.run(_POLISH_TO, _POLISH_WORK // len(tree.actor), on_step)
    return cfr.strategies(min(goal, max(10 * cfr.gap, 1e-8))), cfr.iterations


def _with_replies(
    start: State, payoffs: Payoffs, strategies: Strategies, tolerance: float, report: Report
) -> Strategies:
    revised, on_step = dict(strategies), counting(report, "Finding the villain's replies")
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
