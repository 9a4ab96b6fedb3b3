"""Time to solve the reference rivers: `python benchmarks/rivers.py [--peer COMMAND]`.

COMMAND wraps b-inary/postflop-solver, on one thread. It reads seven lines: board, pot, stack,
raise cap and target (a share of the pot); then each seat's range, bets and raises. It prints JSON:
CPU `seconds` of a warm solve and of its `setup`, `iterations`, and `ends`, the finished
lines of its tree with each wager as the seat's total chips (`x 330 f`).
"""

from __future__ import annotations

import argparse
import json
import math
import shlex
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from solver.engines import engine_for
from solver.game.best_response import as_policy, exploitability
from solver.game.betting import SEATS, State
from solver.game.game import Game
from solver.postflop.solve import RiverSolve
from solver.progress import quiet
from trainer.decks.deck import deck_from_table

Result = dict[str, Any]
_KNOWN = Path(__file__).parent.parent / "tests" / "solver" / "rivers.json"
_TARGETS = (1e-3, 1e-4)
_PEERS_POT = 1_000_000  # It bets whole chips, so make them small.


def reference_rivers() -> dict[str, Result]:
    return {known["name"]: known for known in json.loads(_KNOWN.read_text())}


def game_of(table: Result) -> Game:
    return deck_from_table(table, "benchmark", "benchmark").game


def ours(game: Game, target: float) -> Result:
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
    lines = [f"{board} {_PEERS_POT} {stack} {rules.max_raises} {target}"]
    for seat in SEATS:
        lines.append(",".join(f"{hand.name}:{hand.weight}" for hand in game.deal[seat]))
        for street in range(rules.streets):
            lines += (" ".join(map(str, sizes[seat])) for sizes in rules.sizes_on(street))
    request = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(command, input=request, capture_output=True, text=True, check=True)
    result: Result = json.loads(done.stdout)
    ends = [_in_chips(end, chip) for end in State(rules).walk() if end.is_over]
    if len(ends) != len(result["ends"]) or not all(map(_is_same_line, ends, result["ends"])):
        raise SystemExit("The peer's tree differs from ours.")
    return result


def _in_chips(end: State, chip: float) -> list[str | float]:
    return [
        max(state.spent) * chip if state.line[-1].is_wager else state.line[-1].label
        for state in end.history()[1:]
    ]


def _is_same_line(line: list[str | float], peers: str) -> bool:
    return len(line) == len(peers.split()) and all(
        mine == its if its.isalpha() else math.isclose(float(mine), float(its), rel_tol=1e-4)
        for mine, its in zip(line, peers.split(), strict=True)
    )


def _described(results: list[Result]) -> tuple[float, float, str]:
    seconds, setup = (statistics.median(r[key] for r in results) for key in ("seconds", "setup"))
    text = f"{1e3 * seconds:.2f} + {1e3 * setup:.2f} ms, {results[0]['iterations']:,} iterations"
    return seconds, setup, text


def race(name: str, game: Game, target: float, command: list[str], runs: int) -> None:
    own, others = [], []
    for _ in range(runs):
        ours(game, target)  # The peer, too, is timed on a second solve.
        own.append(ours(game, target))
        if command:
            others.append(peer(command, game, target))
    seconds, setup, text = _described(own)
    report = f"{name}, to {target:.2%}: akq {text}"
    if others:
        its_seconds, its_setup, its_text = _described(others)
        in_all = (its_seconds + its_setup) / (seconds + setup)
        report += f"; peer {its_text}; ratio {its_seconds / seconds:.2f}, with set-up {in_all:.2f}"
    print(report, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", default="", metavar="COMMAND")
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    command = shlex.split(options.peer)
    if not (command and shutil.which(command[0])):
        print("postflop-solver was not found; give its command with --peer to compare with it")
        command = []
    print(f"CPU time of the solve + its set-up, median of {options.runs}")
    for name, known in reference_rivers().items():
        for target in _TARGETS:
            race(name, game_of(known["deck"]), target, command, options.runs)


if __name__ == "__main__":
    main()
