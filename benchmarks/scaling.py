"""How a river's solve grows with its hands and its tree: `python benchmarks/scaling.py`."""

from __future__ import annotations

import random
import statistics
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from postflop import game_of, references

from solver.engines import engine_for
from solver.game.betting import ALL_IN, State
from solver.game.footprint import footprint_of
from solver.game.game import Game
from solver.postflop.river import RiverSolve
from solver.progress import quiet
from solver.solve import solve, solve_for_play

_RUNS, _ITERATIONS = 7, 300


def prepared(game: Game) -> RiverSolve:
    return RiverSolve(State(game.rules), engine_for(game).payoffs, game.deal.default_target, quiet)


def seconds_an_iteration(game: Game) -> float:
    cfr = prepared(game).cfr
    began = time.process_time()
    cfr.run(0, _ITERATIONS)
    return (time.process_time() - began) / cfr.iterations


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def nodes_of(game: Game) -> int:
    return sum(1 for _ in State(game.rules).walk())


def compare(smaller: Game, larger: Game) -> None:
    games = (smaller, larger)
    runs = [[seconds_an_iteration(game) for game in games] for _ in range(_RUNS)]
    times = [statistics.median(each) for each in zip(*runs, strict=True)]
    memory = [peak_megabytes(partial(solve, game, game.deal.default_target)) for game in games]
    for game, seconds, megabytes in zip(games, times, memory, strict=True):
        nodes, hands = nodes_of(game), len(game.deal[0])
        print(
            f"{hands:,} hands, {nodes} nodes: {1e6 * seconds:,.0f} µs an iteration, "
            f"{megabytes:.1f} MB (estimated {footprint_of(game).bytes / 1e6:.1f})"
        )
    print(f"  {times[1] / times[0]:.1f} times the time, {memory[1] / memory[0]:.1f} the memory")


def main() -> None:
    full = game_of(references("river")["full ranges"]["deck"])
    solve(full, 0.5)  # This loads all that a solve needs.
    oop, ip = (tuple(random.Random(seat).sample(full.deal.weights[seat], 108)) for seat in range(2))
    compare(replace(full, deal=replace(full.deal, weights=(oop, ip))), full)
    bets = (*(10.0 * step for step in range(1, 20)), ALL_IN)
    wider = replace(full.rules, bets=(bets, bets), raises=((60.0, 100.0, ALL_IN),) * 2)
    compare(full, replace(full, rules=wider))
    print(f"full ranges, solved for play: {peak_megabytes(partial(solve_for_play, full)):.1f} MB")


if __name__ == "__main__":
    main()
