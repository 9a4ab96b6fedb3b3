"""What a person waits for, by the clock: `python benchmarks/waiting.py`."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from postflop import game_of, references

from solver.equilibrium import Equilibrium
from solver.game.lines import read_line
from solver.solve import solve_for_play

_RUNS = 5
_TYPED = ("x b12", "x b60", "x b110", "x b270", "x b44")


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def median(work: Callable[[], object]) -> float:
    return statistics.median(timed(work) for _ in range(_RUNS))


def as_toml(table: dict[str, Any]) -> str:
    flat = {key: value for key, value in table.items() if not isinstance(value, dict)}
    flat |= {f"{seat}.{key}": value for seat in ("oop", "ip") for key, value in table[seat].items()}
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in flat.items())


def report_command(folder: Path) -> None:
    environment = os.environ | {"AKQ_HOME": str(folder), "NUMBA_CACHE_DIR": str(folder / "numba")}
    deck = folder / "river.toml"

    def akq_solve(*options: str) -> None:
        command = [sys.executable, "-m", "trainer", "solve", str(deck), *options]
        subprocess.run(command, env=environment, capture_output=True, check=True)

    for place, (name, known) in enumerate(references("river").items()):
        deck.write_text(as_toml(known["deck"]))
        if place == 0:
            print(f"akq solve, {name}, compiling: {timed(akq_solve):.1f} s")
        plain, as_json = median(akq_solve), median(partial(akq_solve, "--json"))
        print(f"akq solve, {name}: {plain:.2f} s; with --json {as_json:.2f} s", flush=True)


def report_play() -> None:
    def ready(table: dict[str, Any]) -> Equilibrium:
        return solve_for_play(game_of(table)).equilibrium

    for name, known in references("river").items():
        found = ready(known["deck"])  # This also loads the kernels.
        seconds = median(partial(ready, known["deck"]))
        typed = [timed(partial(found.prepare, read_line(found.start, line))) for line in _TYPED]
        print(f"{name}: ready for play in {seconds:.2f} s; slowest typed size {max(typed):.2f} s")


def report_rebuild(folder: Path) -> None:
    def rebuild(workers: int) -> None:
        program = "import sys, pathlib, trainer.decks.rebuild as r; "
        program += f"r.rebuild(pathlib.Path(sys.argv[1]), workers={workers})"
        subprocess.run([sys.executable, "-c", program, folder], capture_output=True, check=True)

    rebuild(1)  # This compiles the kernels, if they are not cached.
    runs = [[timed(partial(rebuild, workers)) for workers in (1, 2)] for _ in range(_RUNS)]
    one, two = (statistics.median(each) for each in zip(*runs, strict=True))
    print(f"rebuild: {one:.1f} s on one core, {two:.1f} s on two; ratio {one / two:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report_command(Path(scratch))
        report_rebuild(Path(scratch) / "solutions")
    report_play()
