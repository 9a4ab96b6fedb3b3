"""Time to solve toy games, beside OpenSpiel's CFR+ if it is installed (`pip install open_spiel`).

`python benchmarks/toy_games.py`. The peer's iterations are counted once, untimed. Its timed runs
then make just that many, with no convergence checks; ours include theirs, and the set-up.
"""

from __future__ import annotations

import argparse
import importlib
import importlib.util
import itertools
import json
import statistics
import time
from pathlib import Path
from typing import Any

from solver.engines import engine_for
from solver.game.best_response import as_policy, exploitability
from solver.game.betting import IP, OOP, State
from solver.game.game import Game
from solver.game.payoffs import stake_of
from solver.toy.cfr import Cfr
from trainer.decks.deck import deck_from_table

_KNOWN = Path(__file__).parent.parent / "tests" / "solver" / "toy_games.json"
_TARGETS = {"kuhn": 1e-6, "akqjt9, 15% to 160%": 1e-5}  # of the pot
_CHECK_AT_GROWTH = 1.01


def ours(game: Game, target: float) -> tuple[float, int]:
    began = time.process_time()
    start, payoffs = State(game.rules), engine_for(game).payoffs
    cfr = Cfr(start, payoffs).run(target, limit=10**7)
    seconds = time.process_time() - began
    if exploitability(start, payoffs, as_policy(cfr.strategies(target))) > target:
        raise SystemExit("The exact best response finds the target missed.")
    return seconds, cfr.iterations


def as_efg(game: Game) -> str:
    """In Gambit's format, paying in starting pots. Every deal is equally likely in these games."""
    deals = [(a, b) for a, b in itertools.product(*game.deal) if not a.blocks(b)]
    chances = " ".join(f'"{a.name}{b.name}" 1/{len(deals)}' for a, b in deals)
    lines = ['EFG 2 R "akq" { "OOP" "IP" }', f'c "" 1 "" {{ {chances} }} 0']
    sets: list[dict[str, int]] = [{}, {}]
    for deal, state in itertools.product(deals, State(game.rules).walk()):
        if state.is_over:
            loses = state.is_showdown and deal[OOP].hand_rank < deal[IP].hand_rank
            won = -stake_of(state) if loses else stake_of(state)
            lines.append(f't "" {len(lines)} "" {{ {won:.12f} {-won:.12f} }}')
        elif state.is_choice:
            known, name = sets[state.seat], f"{deal[state.seat].name} {state.key}"
            number = known.setdefault(name, len(known) + 1)
            actions = " ".join(f'"{action.label}"' for action in state.menu)
            lines.append(f'p "" {state.seat + 1} {number} "{name}" {{ {actions} }} 0')
    return "\n".join(lines) + "\n"


class OpenSpiel:
    def __init__(self, name: str, game: Game, target: float) -> None:
        self._library: Any = importlib.import_module("pyspiel")
        if name == "kuhn":  # Its own is faster than one read from a file, and pays in chips.
            self._game, target = self._library.load_game("kuhn_poker"), target * game.rules.pot
        else:
            self._game = self._library.load_efg_game(as_efg(game))
        solver, self.iterations = self._library.CFRPlusSolver(self._game), 0
        while self._library.nash_conv(self._game, solver.average_policy()) / 2 > target:
            for _ in range(max(1, int(self.iterations * (_CHECK_AT_GROWTH - 1)))):
                solver.evaluate_and_update_policy()
                self.iterations += 1

    def seconds(self) -> float:
        solver, began = self._library.CFRPlusSolver(self._game), time.process_time()
        for _ in range(self.iterations):
            solver.evaluate_and_update_policy()
        return time.process_time() - began


def race(name: str, game: Game, target: float, runs: int) -> None:
    peer = OpenSpiel(name, game, target) if importlib.util.find_spec("pyspiel") else None
    own, others = [], []
    for _ in range(runs):
        iterations = ours(game, target)[1]  # This warms it up.
        own.append(ours(game, target)[0])
        others.append(peer.seconds() if peer else 0.0)
    seconds, its_seconds = statistics.median(own), statistics.median(others)
    report = f"{name}, to {target:g}: akq {1e3 * seconds:.1f} ms, {iterations:,} iterations; "
    if peer:
        report += f"OpenSpiel {its_seconds:.1f} s, {peer.iterations:,} iterations; "
        report += f"ratio {its_seconds / seconds:,.0f}"
    print(report + ("" if peer else "OpenSpiel was not found"), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    for known in json.loads(_KNOWN.read_text()):
        if (name := known["name"]) in _TARGETS:
            race(name, deck_from_table(known["deck"], name, name).game, _TARGETS[name], runs)
