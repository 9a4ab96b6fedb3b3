"""How many cores there are, and how many of them a solve in this process may use."""

from __future__ import annotations

import os

_most_threads: int | None = None


def usable_cores() -> int:
    """The cores that this process is allowed to run on."""
    allowed = getattr(os, "sched_getaffinity", None)  # Windows and macOS lack it.
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def solving_threads() -> int:
    """A solve that a player waits for uses every core. The number of threads changes no result."""
    return _most_threads or usable_cores()


def limit_threads(most: int) -> None:
    """Leave the other cores to other processes."""
    global _most_threads
    _most_threads = most
