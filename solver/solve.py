"""Solving a game: an equilibrium, with the villain's replies set by the rule."""

from __future__ import annotations

from dataclasses import dataclass

from solver.engines import engine_for
from solver.equilibrium import Equilibrium, fill_unreached
from solver.game.best_response import as_policy, exploitability
from solver.game.betting import SEATS, State
from solver.game.footprint import check_free_memory
from solver.game.game import Game
from solver.game.symmetry import Symmetry
from solver.jit.waiting import while_compiling
from solver.progress import Progress, Report, quiet
from solver.toy.engine import ToyEngine
from solver.toy.replies import Replier
from solver.words import duration, megabytes


@dataclass(frozen=True)
class Solved:
    equilibrium: Equilibrium
    exploitability: float  # of the strategies as they are played, replies included
    iterations: int
    seconds: float  # without compiling or the replies


def solve(
    game: Game, target: float, report: Report = quiet, *, polish: bool = False, threads: int = 1
) -> Solved:
    """Solve to `target`, a share of the pot. The result says how near it came."""
    engine = engine_for(game, threads)
    footprint = check_free_memory(game, engine.bytes_a_number(target))
    cost = ""
    if game.deal.has_cards_to_come:
        size, wait = megabytes(footprint.bytes), duration(footprint.seconds(target, threads))
        cost = f"this deck takes about {size}, and roughly {wait}"
    report(Progress("Starting the solver", detail=cost))
    while_compiling(lambda: engine.warm_up(target), report)
    start, strategies, iterations, seconds, reached = engine.solve(target, polish, report)
    fill_unreached(start, engine.payoffs, strategies)
    if reached is None:
        reached = exploitability(start, engine.payoffs, as_policy(strategies))
    return Solved(Equilibrium(engine, start, strategies, reached), reached, iterations, seconds)


def solve_for_play(
    game: Game, report: Report = quiet, *, threads: int = 1, target: float | None = None
) -> Solved:
    """Solve precisely enough for grades, and price ahead the sizes that the plots show.

    The plots nearest the start of the hand come first, for as much work as the engine allows.
    """
    engine = engine_for(game)
    solved = solve(game, target or engine.play_target, report, polish=True, threads=threads)
    equilibrium, pending, work = solved.equilibrium, [], 0
    for state in sorted(equilibrium.start.walk(), key=lambda state: len(state.line)):
        if state.takes_any_size and equilibrium.responses[state.seat].opponent_reach(state).any():
            afters = [state.after(action) for action in engine.curve_actions(state)]
            work += sum(1 for after in afters for _ in after.walk())
            if work > engine.curve_work:
                break
            pending += afters
    for done, after in enumerate(pending):
        report(Progress("Pricing sizes", done / len(pending)))
        equilibrium.prepare(after)
    return solved


def solve_exactly(game: Game) -> Equilibrium:
    """Solve a small unraked game with listed sizes by linear programs, which need no numba."""
    assert not game.rules.is_raked
    engine, start = ToyEngine(game), State(game.rules)
    payoffs, strategies = engine.payoffs, engine.exact_strategies(start)
    for seat in SEATS:
        Replier(payoffs, Symmetry(payoffs), seat).revise(
            strategies, start, payoffs.weights[1 - seat]
        )
    fill_unreached(start, payoffs, strategies)
    return Equilibrium(engine, start, strategies)
