"""How a long solve reports to whoever waits for it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    stage: str
    done: float | None = None  # of the stage, 0 to 1, where that can be told
    detail: str = ""


# Called several times a second. It may raise to cancel the solve.
Report = Callable[[Progress], None]


def quiet(progress: Progress) -> None:
    """The report for when nobody is waiting."""
