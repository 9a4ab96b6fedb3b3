"""The speed of exact equity, beside xiapl's if that is installed: `python benchmarks/equity.py`.

One thread each, warm, taking turns. Each timed call starts from the ranges' text.
"""

from __future__ import annotations

import functools
import importlib
import importlib.util
import statistics
import time
from collections.abc import Callable

from solver.equity.all_in import equity
from solver.holdem.card_text import read_board
from solver.holdem.ranges import read_range

_RUNS = 7
_COMPARED = ("AsQs", "JJ+,AK")
_OTHERS = (
    ("AsQd", "22+,A2+,K9s+,KTo+", ""),
    ("AsQd", "random", ""),
    ("random", "random", "Ah7h2d"),
    ("random", "random", ""),
)


def ours(first: str, second: str, board: str = "") -> float:
    return equity(read_range(first).weights, read_range(second).weights, read_board(board)).equity


def xiapl(first: str, second: str, mode: str) -> float:
    simulation = importlib.import_module("xiapl.simulation")
    read = importlib.import_module("xiapl.range").Range.from_string
    options = simulation.SimulationOptions.exact()
    options.threads = 1
    found = simulation.calculate_range_equity(
        read(first), read(second), 0, options, getattr(simulation.RangeEquityMode, mode)
    )
    return float(found.hero_aggregate_equity)


def race(runners: dict[str, Callable[[], float]]) -> dict[str, float]:
    """Prints each runner's answer and median time, and returns the times."""
    answers = {name: run() for name, run in runners.items()}  # This also warms them up.
    times: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(_RUNS):
        for name, run in runners.items():
            began = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - began)
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    for name, median in medians.items():
        print(f"{name}: equity {answers[name]:.12f} in {1000 * median:,.1f} ms")
    return medians


def compare() -> None:
    print(f"{' against '.join(_COMPARED)}, median of {_RUNS}")
    runners: dict[str, Callable[[], float]] = {"akq": functools.partial(ours, *_COMPARED)}
    if importlib.util.find_spec("xiapl"):
        for mode in ("PerCombo", "AggregateOnly"):
            runners[f"xiapl, {mode}"] = functools.partial(xiapl, *_COMPARED, mode)
    peers = race(runners)
    own = peers.pop("akq")
    if peers:
        print(f"akq is {min(peers.values()) / own:.0f} times as fast as xiapl's faster mode\n")
    else:
        print("xiapl was not found; `pip install xiapl` to compare with it\n")


if __name__ == "__main__":
    compare()
    race(
        {
            f"{first} against {second} {f'on {board}' if board else 'before the flop'}": (
                functools.partial(ours, first, second, board)
            )
            for first, second, board in _OTHERS
        }
    )
