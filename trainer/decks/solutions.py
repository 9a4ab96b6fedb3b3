"""Stored solutions: those that ship with the built-in decks, and a cache for the player's own."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from solver.equilibrium import Equilibrium
from solver.errors import InputError
from solver.files import replacing
from solver.progress import Report, quiet
from solver.solve import solve_for_play
from trainer.decks.deck import Deck
from trainer.decks.solution_files import decode, encode, file_name
from trainer.decks.topic import BUILT_IN_FOLDER

SHIPPED_FOLDER = BUILT_IN_FOLDER / "solutions"
FLOPS_FOLDER = BUILT_IN_FOLDER / "flop-solutions"
_WARN_AT_TIMES_THE_TARGET = 2
MOST_CACHED_BYTES = 250_000_000  # This holds over a thousand flops.


def load_equilibrium(
    deck: Deck,
    cache: Path,
    report: Report = quiet,
    warn: Callable[[str], object] = lambda _: None,
    threads: int = 1,
) -> Equilibrium:
    """The stored solution of the deck's game; if there is none, it is solved and cached."""
    cached = cache / "solutions" / file_name(deck)
    found = _shipped(deck) or _from_cache(cached, deck)
    if found is None:
        content = _solve(deck, report, threads)
        try:
            _write(cached, content)
            _prune(cached)
        except OSError as error:
            warn(f"The solution could not be cached in {cached.parent}: {error.strerror}.")
        found = decode(deck, content)  # so that it grades as it will next time
    if found.error > _WARN_AT_TIMES_THE_TARGET * found.engine.play_target:
        warn(
            f"This deck could be solved only to {100 * found.error:.2g}% of the pot, "
            "so close grades may be wrong."
        )
    return found


@lru_cache(2)
def shipped_equilibrium(deck: Deck) -> Equilibrium:
    """It never solves."""
    if not (found := _shipped(deck)):
        raise InputError(f"the solution of {deck.name} is missing or damaged; install akq again")
    return found


def shipped_path(deck: Deck, folder: Path = SHIPPED_FOLDER) -> Path:
    return folder / f"{deck.name}.{file_name(deck)}"


def is_stored(path: Path, deck: Deck) -> bool:
    """Whether the file is whole, and is this solver's solution of this game."""
    return _read(path, deck) is not None


def solve_into(path: Path, deck: Deck, threads: int = 1, target: float | None = None) -> float:
    """Returns the exploitability reached, as a share of the pot."""
    _write(path, content := _solve(deck, quiet, threads, target))
    return decode(deck, content).error


def _shipped(deck: Deck) -> Equilibrium | None:
    pattern = f"*.{file_name(deck)}"
    paths = [*SHIPPED_FOLDER.glob(pattern), *FLOPS_FOLDER.glob(pattern)]
    return next(filter(None, (_read(path, deck) for path in paths)), None)


def _solve(deck: Deck, report: Report, threads: int, target: float | None = None) -> bytes:
    solved = solve_for_play(deck.game, report, threads=threads, target=target)
    return encode(deck, solved.equilibrium)


def _from_cache(path: Path, deck: Deck) -> Equilibrium | None:
    """A file's time of change records when it was last used."""
    if found := _read(path, deck):
        with suppress(OSError):  # A cache that cannot be written is still worth reading.
            os.utime(path)
    return found


def _prune(newest: Path) -> None:
    """Delete the solutions that have gone unused for longest, until the cache is small enough."""
    others = []
    for path in newest.parent.iterdir():
        if path != newest and re.fullmatch(r"[0-9a-f]{24}\.\w+", path.name):
            with suppress(FileNotFoundError):  # Another process may be pruning too.
                others.append((path.stat(), path))
    size = newest.stat().st_size
    for status, path in sorted(others, key=lambda each: -each[0].st_mtime_ns):
        if (size := size + status.st_size) > MOST_CACHED_BYTES:
            path.unlink(missing_ok=True)


def _read(path: Path, deck: Deck) -> Equilibrium | None:
    try:
        return decode(deck, path.read_bytes())
    except (OSError, ValueError):
        return None


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial:
        partial.write_bytes(content)
