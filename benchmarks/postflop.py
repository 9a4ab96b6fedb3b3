"""Time and memory to solve the reference rivers, turns and flops.

    python benchmarks/postflop.py [river] [turn] [flop] [--peer COMMAND] [--threads N] [--bandwidth]

COMMAND wraps b-inary/postflop-solver, on one thread and with 32-bit storage. Its first line of
input has the board, pot, stack, raise cap, target (a share of the pot), rake and rake cap. Then for
each seat comes a line with its range, and for each street that is left a line of bets and a line of
raises. It prints JSON: CPU `seconds` of a warm solve and of its `setup`, `iterations`, the `bytes`
that it says it needs, and `ends`. Those are the finished lines of its tree, depth first and without
cards, with each wager as the seat's total chips (`x 330 c x 900 f`).
"""

from __future__ import annotations

import argparse
import itertools
import json
import math
import shlex
import shutil
import statistics
import subprocess
import time
import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from solver.engines import engine_for
from solver.game.best_response import as_policy, exploitability
from solver.game.betting import SEATS, State
from solver.game.game import Game
from solver.postflop.arrays import precision_for
from solver.postflop.cfr import Cfr
from solver.postflop.layout import Layout
from solver.postflop.river import RiverSolve
from solver.progress import quiet
from solver.solve import solve
from trainer.decks.deck import deck_from_table

Result = dict[str, Any]
_KNOWN = Path(__file__).parent.parent / "tests" / "solver"
_TARGETS = {"river": (1e-3, 1e-4), "turn": (1e-3,), "flop": (3e-3,)}
_RUNS = {"river": 7, "turn": 3, "flop": 1}
_STREAM_BYTES = 400_000_000  # far more than the processor's caches hold
_PEERS_POT = 1_000_000  # It bets whole chips, so make them small.


def references(street: str) -> dict[str, Result]:
    return {known["name"]: known for known in json.loads((_KNOWN / f"{street}s.json").read_text())}


def game_of(table: Result) -> Game:
    return deck_from_table(table, "benchmark", "benchmark").game


def ours(game: Game, target: float) -> Result:
    """For a turn or flop, time all that `akq solve` does between reading the deck and printing."""
    if not game.deal.has_cards_to_come:
        _river(game, target)  # The peer, too, is timed on a second solve.
        return _river(game, target)
    engine_for(game).warm_up(target)
    unranked, began = replace(game, deal=replace(game.deal)), time.process_time()
    solved = solve(unranked, target)
    if solved.exploitability > target:
        raise SystemExit("The exact best response finds the target missed.")
    return {"seconds": time.process_time() - began, "setup": 0.0, "iterations": solved.iterations}


def _river(game: Game, target: float) -> Result:
    """Time a river without the villain's replies, which the peer does not find."""
    began = time.process_time()
    start, payoffs = State(game.rules), engine_for(game).payoffs
    river = RiverSolve(start, payoffs, target, quiet)
    ready = time.process_time()
    river.reach_target()
    seconds = time.process_time() - ready
    if exploitability(start, payoffs, as_policy(river.cfr.strategies())) > target:
        raise SystemExit("The exact best response finds the target missed.")
    return {"seconds": seconds, "setup": ready - began, "iterations": river.cfr.iterations}


def peer(command: list[str], game: Game, target: float) -> Result:
    rules, chip = game.rules, _PEERS_POT / game.rules.pot
    board, stack = "".join(game.deal.board), round(rules.stack * chip)
    rake = f"{rules.rake} {min(rules.rake_cap, rules.pot + 2 * rules.stack) * chip}"
    lines = [f"{board} {_PEERS_POT} {stack} {rules.max_raises} {target} {rake}"]
    for seat in SEATS:
        lines.append(",".join(f"{hand.name}:{hand.weight}" for hand in game.deal[seat]))
        for street in range(rules.streets):
            lines += (" ".join(map(str, sizes[seat])) for sizes in rules.sizes_on(street))
    request = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(command, input=request, capture_output=True, text=True, check=True)
    result: Result = json.loads(done.stdout)
    ends = [_in_chips(end, chip) for end in _ends(State(rules))]
    if len(ends) != len(result["ends"]) or not all(map(_is_same_line, ends, result["ends"])):
        raise SystemExit("The peer's tree differs from ours.")
    return result


def _ends(start: State) -> Iterator[State]:
    """Every finished line, depth first, through all the streets."""
    for state in start.walk():
        if state.awaits_card:
            yield from _ends(state.past_card)
        elif state.is_over:
            yield state


def _in_chips(end: State, chip: float) -> list[str | float]:
    return [
        max(state.spent) * chip if state.line[-1].is_wager else state.line[-1].label
        for state in end.history()[1:]
        if not state.line[-1].card
    ]


def _is_same_line(line: list[str | float], peers: str) -> bool:
    return len(line) == len(peers.split()) and all(
        mine == its if its.isalpha() else math.isclose(float(mine), float(its), rel_tol=1e-4)
        for mine, its in zip(line, peers.split(), strict=True)
    )


def _described(results: list[Result]) -> tuple[float, float, str]:
    seconds, setup = (statistics.median(r[key] for r in results) for key in ("seconds", "setup"))
    text = f"{1e3 * seconds:,.2f}" + (f" + {1e3 * setup:.2f}" if setup else "")
    return seconds, setup, f"{text} ms, {results[0]['iterations']:,} iterations"


def race(game: Game, target: float, command: list[str], runs: int) -> str:
    own, others = [], []
    for _ in range(runs):
        own.append(ours(game, target))
        if command:
            others.append(peer(command, game, target))
    seconds, setup, text = _described(own)
    report = f"akq {text}"
    if game.deal.has_cards_to_come:
        report += f", {_peak_bytes(game) / 1e6:.1f} MB"
    if others:
        its_seconds, its_setup, its_text = _described(others)
        report += f"; peer {its_text}, {others[0]['bytes'] / 1e6:.1f} MB; ratio "
        report += f"{its_seconds / seconds:.2f}, " if setup else ""
        report += f"with set-up {(its_seconds + its_setup) / (seconds + setup):.2f}"
    return report


def _peak_bytes(game: Game) -> int:
    """Everything is allocated before the first iteration, so a short solve will do."""
    tracemalloc.start()
    solve(game, target=1.0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def with_threads(game: Game, target: float, threads: int, runs: int) -> str:
    """This times by the clock, so the machine must be otherwise idle."""
    pairs = [[solve(game, target, threads=count) for count in (1, threads)] for _ in range(runs)]
    if len({(solved.exploitability, solved.iterations) for pair in pairs for solved in pair}) > 1:
        raise SystemExit("The result depends on the threads.")
    one, many = (statistics.median(pair[at].seconds for pair in pairs) for at in range(2))
    return f"one thread {one:.2f} s, {threads} threads {many:.2f} s; ratio {one / many:.2f}"


def memory_traffic(game: Game, target: float) -> str:
    """The bytes that an iteration must move, against those that a bare loop moves in that time."""
    payoffs = engine_for(game).payoffs
    precision = precision_for(game.rules, payoffs, target)
    cfr = Cfr(Layout(State(game.rules), payoffs, payoffs.weights, precision))
    sides = [side for stage in cfr.layout.stages for side in stage.sides]
    # The regrets are read by both passes and written by one, and the sums are read and written.
    moved = sum(5 * side.regret.nbytes + 2 * side.hands.nbytes + side.ties.nbytes for side in sides)
    stream, rates = np.ones(_STREAM_BYTES // 4, np.float32), []
    cfr.iterate(1, lambda: None)
    for _ in range(5):
        began = time.process_time()
        cfr.iterate(1, lambda: None)
        between = time.process_time()
        stream += 1
        rates.append(
            (moved / (between - began), 2 * stream.nbytes / (time.process_time() - between))
        )
    own, bare = (statistics.median(each) / 1e9 for each in zip(*rates, strict=True))
    return f"the kernels move {own:.1f} GB/s, and a bare loop {bare:.1f}; share {own / bare:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("streets", nargs="*", default=list(_TARGETS))
    parser.add_argument("--peer", default="", metavar="COMMAND")
    parser.add_argument("--threads", type=int, help="compare so many threads with one, instead")
    parser.add_argument("--bandwidth", action="store_true", help="measure memory traffic, instead")
    parser.add_argument(
        "--runs", type=int, help=f"of which the median is given; by default {_RUNS}"
    )
    options = parser.parse_args()
    command = shlex.split(options.peer)
    if not (options.threads or options.bandwidth or (command and shutil.which(command[0]))):
        print("postflop-solver was not found; give its command with --peer to compare with it")
        command = []
    for street in options.streets:
        runs = options.runs or _RUNS[street]
        for (name, known), target in itertools.product(
            references(street).items(), _TARGETS[street]
        ):
            game = game_of(known["deck"])
            if options.threads:
                report = with_threads(game, target, options.threads, runs)
            elif options.bandwidth:
                report = memory_traffic(game, target)
            else:
                report = race(game, target, command, runs)
            print(f"{street}, {name}, to {target:.2%}: {report}", flush=True)


if __name__ == "__main__":
    main()
