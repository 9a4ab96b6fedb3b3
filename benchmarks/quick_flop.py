"""The quick flop's error and speed, against full solves.

    python benchmarks/quick_flop.py [--tuning] [--keep FOLDER]

The flops are drawn at random, with a fixed seed. The quick flop's settings were chosen on the eight
of `--tuning`, and the other thirty only measure it. The full solves take some minutes, so `--keep`
names a folder in which to keep their results for the next run.
"""

from __future__ import annotations

import argparse
import itertools
import random
import statistics
import time
import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from solver.engines import engine_for
from solver.equilibrium import Equilibrium
from solver.game.betting import SEATS, State
from solver.game.game import Game
from solver.game.payoffs import Floats, per_match
from solver.holdem.cards import CARDS, COMBOS, cards_of, live_combos
from solver.quick_flop import QuickFlop, quick_flop
from solver.solve import solve
from trainer.decks.deck import deck_from_table
from trainer.decks.preflop_ranges import model_ranges

Results = dict[str, Floats]
_FULL_TARGET = 2e-3
_COMMON = 0.01  # A decision counts if the full solve reaches it this often.
_UNUSED = 1e-3
_TRACE = 1e-4
# These hands win seldom and much, so a sample of rivers is likeliest to misjudge them.
_IMPLIED_ODDS = {
    "small pairs": ["22", "33", "44", "55", "66", "77"],
    "suited connectors": ["54s", "65s", "76s", "87s", "98s", "T9s"],
}
_LATER = {"bets": [75], "raises": []}


def _pot(pot: float, stack: float, oop: dict[str, Any], ip: dict[str, Any]) -> dict[str, Any]:
    usual = {"raises": [60], "turn": _LATER, "river": _LATER}
    return {"pot": pot, "stack": stack, "max_raises": 1, "oop": usual | oop, "ip": usual | ip}


_RAISED = {"turn": {"bets": [60]}, "river": {"bets": [60]}}
_POTS = {
    "button against big blind": _pot(
        5.5, 97.5, {"range": "BB call vs BTN", "bets": []}, {"range": "BTN open", "bets": [33, 75]}
    ),
    "cutoff against button, raked": _pot(
        6.5, 97.5, {"range": "CO open", "bets": [33]}, {"range": "BTN call vs CO", "bets": [50]}
    )
    | {"rake": 5, "rake_cap": 3},
    "three-bet pot": _pot(
        22,
        89.5,
        {"range": "SB 3-bet vs late", "bets": [33, "all-in"]} | _RAISED,
        {"range": "BTN call 3-bet", "bets": [50]} | _RAISED,
    ),
    "a trace of every hand": _pot(
        5.5, 37.5, {"range": "BB call vs CO", "bets": []}, {"range": "CO open", "bets": [50]}
    ),
}
_MEASURED, _TUNING = (11, 8, 8, 3), (3, 2, 2, 1)  # flops for each kind of pot


def games(is_tuning: bool) -> Iterator[tuple[str, Game]]:
    rng = random.Random(f"quick flop {is_tuning}")
    for (name, table), count in zip(
        _POTS.items(), _TUNING if is_tuning else _MEASURED, strict=True
    ):
        for _ in range(count):
            board = "".join(sorted(rng.sample(CARDS, 3), key=CARDS.index))
            game = deck_from_table(
                table | {"board": board}, "benchmark", "benchmark", model_ranges().read
            ).game
            yield name, _with_traces(game) if "trace" in name else game


def _with_traces(game: Game) -> Game:
    live = [combo for combo in COMBOS if {*cards_of(combo)}.isdisjoint(game.deal.board)]
    oop, ip = (
        tuple((combo, held.get(combo, _TRACE)) for combo in live)
        for held in map(dict, game.deal.weights)
    )
    return replace(game, deal=replace(game.deal, weights=(oop, ip)))


def results_of(found: Equilibrium) -> Results:
    """For each decision, every hand's EVs and how often it is there. Also the root values."""
    results, payoffs = {}, found.payoffs
    for seat, response in zip(SEATS, found.responses, strict=True):
        matches = payoffs.matches(seat, payoffs.weights[1 - seat])
        results[f"hands {seat}"] = per_match(response.values(found.start), matches)
    results["values"] = np.array([found.value(seat) for seat in SEATS])
    for state in _decisions(found.start):
        response = found.responses[state.seat]
        matches = payoffs.matches(state.seat, response.opponent_reach(state))
        results[f"evs {state.key}"] = response.evs(state, state.menu)
        results[f"present {state.key}"] = found.own_reach(state) * matches
    return results


def _decisions(start: State) -> list[State]:
    return [state for state in start.walk() if state.is_choice]


def full_results(name: str, game: Game, folder: Path | None) -> Results:
    path = folder and folder / f"{name} {''.join(game.deal.board)}.npz"
    if path and path.exists():
        return dict(np.load(path))
    engine_for(game).warm_up(_FULL_TARGET)
    began = time.process_time()
    solved = solve(game, _FULL_TARGET)
    seconds = np.array(time.process_time() - began)
    results = results_of(solved.equilibrium) | {"seconds": seconds}
    if path:
        np.savez(path, allow_pickle=False, **results)
    return results


def errors_of(quick: QuickFlop, full: Results) -> dict[str, Floats]:
    """One entry for each hand and action at each common decision, in shares of the pot."""
    own, pot, parts = results_of(quick), quick.start.rules.pot, []
    for state in _decisions(quick.start):
        present, evs, exact = (
            full[f"present {state.key}"],
            *(r[f"evs {state.key}"] for r in (own, full)),
        )
        if present.sum() < _COMMON:
            continue
        loss = np.abs((evs.max(0) - evs) - (exact.max(0) - exact))
        is_fold = np.array([[action.kind == "fold"] for action in state.menu])
        by_action = [quick.reply_tolerance(after) for after in state.children]
        margins = np.maximum.outer(by_action, quick.margins(state))
        is_unused = np.array([[_is_unused(after, full)] for after in state.children])
        columns = np.abs(evs - exact) / pot, loss / pot, loss <= margins
        shaped = np.broadcast_arrays(*columns, present / len(state.menu), is_fold, is_unused)
        parts.append(np.array(shaped)[:, np.isfinite(loss)])
    names = ("ev", "loss", "is_within", "weight", "is_fold", "is_unused")
    return dict(zip(names, np.hstack(parts), strict=True))


def _is_unused(after: State, full: Results) -> bool:
    """Whether the full solve all but never makes this bet, and so has not settled its own reply."""
    return after.is_choice and bool(full[f"present {after.key}"].sum() < _UNUSED)


def figures_of(quick: QuickFlop, full: Results) -> dict[str, float]:
    """A fold's EV is always exactly 0, so it is left out of the errors of EVs."""
    errors, own, pot = errors_of(quick, full), results_of(quick), quick.start.rules.pot
    weights, counted = errors["weight"], 1 - errors["is_fold"]
    hands = np.concatenate([own[f"hands {seat}"] - full[f"hands {seat}"] for seat in SEATS])
    figures = {
        "an action's EV, as played": np.average(errors["ev"], weights=weights * counted),
        "the same, without unused bets": np.average(
            errors["ev"], weights=weights * counted * (1 - errors["is_unused"])
        ),
        "an action's EV, every hand alike": np.average(errors["ev"], weights=counted),
        "EV lost, as played": np.average(errors["loss"], weights=weights),
        "EV lost, every hand alike": errors["loss"].mean(),
        "EV lost, the worst": errors["loss"].max(),
        "within the margin, as played": np.average(errors["is_within"], weights=weights),
        "within the margin, every hand alike": errors["is_within"].mean(),
        "a hand's value at the start": np.abs(hands).mean() / pot,
        "the value of the game": np.abs(own["values"] - full["values"]).mean() / pot,
        "bias in a hand's value": hands.mean() / pot,
    }
    names = [hand.name for seat in SEATS for hand in quick.payoffs.deal[seat]]
    for name, classes in _IMPLIED_ODDS.items():
        combos = [combo for each in classes for combo in live_combos(each, quick.start.board)]
        figures[f"bias in the value of {name}"] = hands[np.isin(names, combos)].mean() / pot
    return {name: float(figure) for name, figure in figures.items()}


def peak_megabytes(game: Game) -> float:
    tracemalloc.start()
    quick_flop(game)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    options, figures = parser.parse_args(), []
    for name, group in itertools.groupby(games(options.tuning), lambda each: each[0]):
        flops, times = [game for _, game in group], []
        quick_flop(flops[0])  # This loads the kernels.
        # The flop with the most suits takes the most memory.
        megabytes = peak_megabytes(max(flops, key=lambda g: len({c[1] for c in g.deal.board})))
        for game in flops:
            full, began = full_results(name, game, options.keep), time.process_time()
            quick = quick_flop(game)
            times.append((time.process_time() - began, float(full["seconds"])))
            figures.append(figures_of(quick, full))
        seconds, full_seconds = map(statistics.median, zip(*times, strict=True))
        error = statistics.mean(
            each["an action's EV, as played"] for each in figures[-len(flops) :]
        )
        print(
            f"{name}, {len(flops)} flops: {seconds:.2f} s and {megabytes:.0f} MB, against "
            f"{full_seconds:.1f} s in full; an action's EV is off by {error:.2%} of the pot",
            flush=True,
        )
    for name in figures[0]:
        found = [each[name] for each in figures]
        print(
            f"{name}: mean {statistics.mean(found):.2%}, from {min(found):.2%} to {max(found):.2%}"
        )


if __name__ == "__main__":
    main()
