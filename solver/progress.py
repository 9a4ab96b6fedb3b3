"""How a long solve reports to whoever waits for it."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from solver.words import duration

# A solve is typically this far, in pots, after so many iterations.
_FIRST_GAP, _FIRST_ITERATIONS = 0.1, 14
_ITERATIONS_POWER = 0.6  # Halving the gap takes half as many again.
_WORTH_FORETELLING = 1.0  # seconds


@dataclass(frozen=True)
class Progress:
    stage: str
    done: float | None = None  # of the stage, 0 to 1, where that can be told
    detail: str = ""


# Called several times a second. It may raise to cancel the solve.
Report = Callable[[Progress], None]


def quiet(progress: Progress) -> None:
    """The report for when nobody is waiting."""


class Converging(Protocol):
    iterations: int
    gap: float


def iterations_to(goal: float, done: int = _FIRST_ITERATIONS, gap: float = _FIRST_GAP) -> float:
    """How many CFR is likely to need in all, if it has come to `gap` after `done`."""
    return done * math.pow(max(gap / goal, 1), _ITERATIONS_POWER)


def solving(
    report: Report,
    run: Converging,
    goal: float,
    limit: float = math.inf,
    clock: Callable[[], float] = time.monotonic,
) -> Callable[[], None]:
    """A step that reports the share of the iterations that is done, and the time left."""
    began, first, gap, expected = clock(), run.iterations, math.inf, iterations_to(goal)

    def on_step() -> None:
        nonlocal began, first, gap, expected
        if (first, run.iterations) == (0, 1):  # The first is slow, as it touches all the memory.
            began, first = clock(), 1
        if run.gap != gap:  # It has just been measured.
            gap, expected = run.gap, iterations_to(goal, run.iterations, run.gap)
        total, elapsed = max(min(expected, limit), run.iterations, 1), clock() - began
        told = [f"iteration {run.iterations:,}"]
        if math.isfinite(gap):
            told.append(f"exploitable by {100 * abs(gap):.2g}%")
        if elapsed > _WORTH_FORETELLING and run.iterations > first:
            left = (total - run.iterations) * elapsed / (run.iterations - first)
            told.append(f"about {duration(left)} left")
        report(Progress("Solving", run.iterations / total, ", ".join(told)))

    return on_step


def solving_line(report: Report, clock: Callable[[], float] = time.monotonic) -> Callable[[], None]:
    """A step for the sizes and streets of a line. A wait that nobody would notice is not told."""
    began, step = clock(), counting(report, "Solving the line")
    return lambda: step() if clock() - began > _WORTH_FORETELLING else None


def counting(report: Report, stage: str) -> Callable[[], None]:
    """A step that reports work whose end cannot be told."""
    steps = itertools.count(1)
    return lambda: report(Progress(stage, detail=f"step {next(steps):,}"))
