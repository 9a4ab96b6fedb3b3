"""How a long solve reports to whoever waits for it."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

_FIRST_GAP = 0.1  # of the pot; about where a solve starts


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


def solving(report: Report, run: Converging, goal: float) -> Callable[[], None]:
    """A step that reports how far the gap has fallen towards `goal`, on a log scale."""

    def on_step() -> None:
        done = math.log(_FIRST_GAP / max(run.gap, goal)) / math.log(max(_FIRST_GAP / goal, 2))
        detail = f"{run.iterations:,} iterations, exploitable by {100 * abs(run.gap):.2g}%"
        report(Progress("Solving", min(1.0, max(0.0, done)), detail))

    return on_step


def counting(report: Report, stage: str) -> Callable[[], None]:
    """A step that reports work whose end cannot be told."""
    steps = itertools.count(1)
    return lambda: report(Progress(stage, detail=f"step {next(steps):,}"))
