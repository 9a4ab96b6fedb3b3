"""How a long solve reports to whoever waits for it."""

from __future__ import annotations

import itertools
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from solver.words import duration

# A typical solve has this gap, in pots, after this many iterations.
_FIRST_GAP, _FIRST_ITERATIONS = 0.1, 14
_ITERATIONS_POWER = 0.6  # Halving the gap takes about 1.5 times as many iterations.
_WORTH_FORETELLING = 1.0  # A wait of fewer seconds gets no estimate.
_SECONDS_BETWEEN_STEPS = 0.05


@dataclass(frozen=True)
class Progress:
    stage: str
    done: float | None = None  # the share of the stage, from 0 to 1, if it is known
    detail: str = ""


# A report is called several times a second. It may raise to cancel the solve.
Report = Callable[[Progress], None]


def quiet(progress: Progress) -> None:
    """A report that shows nothing, for when nobody is waiting."""


class Converging(Protocol):
    iterations: int
    gap: float


def iterations_to(goal: float, done: int = _FIRST_ITERATIONS, gap: float = _FIRST_GAP) -> float:
    """Estimate CFR's total iterations to reach `goal`, given its `gap` after `done` of them."""
    return done * math.pow(max(gap / goal, 1), _ITERATIONS_POWER)


def solving(
    report: Report,
    run: Converging,
    goal: float,
    limit: float = math.inf,
    clock: Callable[[], float] = time.monotonic,
) -> Callable[[], None]:
    """Make a callback for each iteration, which reports the share done and the time left."""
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


class _Counter:
    """A callback that reports how many times it has been called, or else the share that is done."""

    def __init__(self, report: Report, stage: str, is_due: Callable[[], bool]) -> None:
        self._report, self._stage, self._is_due = report, stage, is_due
        self._steps = itertools.count(1)

    def __call__(self, done: float | None = None) -> None:
        if self._is_due():
            detail = f"step {next(self._steps):,}" if done is None else f"{done:.0%} done"
            self._report(Progress(self._stage, done, detail))


def solving_line(report: Report, clock: Callable[[], float] = time.monotonic) -> Callable[[], None]:
    """Make a callback for solving a line's sizes and streets. It is silent for the first second."""
    began = clock()
    return _Counter(report, "Solving the line", lambda: clock() - began > _WORTH_FORETELLING)


def counting(report: Report, stage: str) -> Callable[[], None]:
    """Make a callback that counts its calls, for work whose length is not known."""
    return _Counter(report, stage, lambda: True)


def sharing(on_step: Callable[[], None], done: Callable[[], float]) -> Callable[[], None]:
    """Wrap a callback for a piece of work that can tell what share of itself is done."""
    return (lambda: on_step(done())) if isinstance(on_step, _Counter) else on_step


@contextmanager
def waiting_for(lock: threading.Lock, on_step: Callable[[], None]) -> Iterator[None]:
    """Hold the lock. The wait for it calls `on_step`, and so can be cancelled."""
    while not lock.acquire(timeout=_SECONDS_BETWEEN_STEPS):
        on_step()
    try:
        yield
    finally:
        lock.release()
