"""Stored solutions: those that ship with the built-in decks, and a cache for the player's own.

A file begins with a checksum, so it reads back only if it is whole, current and of the same game.
"""

from __future__ import annotations

import hashlib
import math
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

from solver.equilibrium import Equilibrium
from solver.errors import InputError
from solver.files import replacing
from solver.packing import pack, unpack
from solver.preflop.solution import Solution
from solver.preflop.solve import PROMISED_GAP
from solver.preflop.solve import solve as solve_preflop
from solver.progress import Report, quiet
from solver.solve import solve_for_play
from trainer.decks.deck import Deck
from trainer.decks.flops import flop_of, flops
from trainer.decks.preflop import PreflopDeck
from trainer.decks.topic import BUILT_IN_FOLDER
from trainer.records.tally import TABLE

SHIPPED_FOLDER = BUILT_IN_FOLDER / "solutions"
FLOPS_FOLDER = BUILT_IN_FOLDER / "flop-solutions"
_WARN_AT_TIMES_THE_TARGET = 2
MOST_CACHED_BYTES = 250_000_000  # This holds over a thousand flops.
# Versions of the solver. Raise one when what it finds changes, so that cached solutions are redone.
METHOD = 7  # for toy games and rivers
STREETS_METHOD = 2  # for turns and flops, which take far longer to redo
PREFLOP_METHOD = 2
_DIGEST_BYTES = hashlib.sha256().digest_size

AnyDeck = Deck | PreflopDeck
Stored = TypeVar("Stored", Equilibrium, Solution)


def load_equilibrium(
    deck: Deck,
    cache: Path,
    report: Report = quiet,
    warn: Callable[[str], object] = lambda _: None,
    threads: int = 1,
) -> Equilibrium:
    """The stored solution of the deck's game; if there is none, it is solved and cached."""
    if deck.is_estimated:  # It is never stored, because a stored solution has no margins.
        from solver.quick_flop import quick_flop  # It loads numba.

        return quick_flop(deck.game, report, threads=threads, for_play=deck.name == TABLE)
    found = _load(deck, cache, partial(_solve, deck, report, threads), partial(decode, deck), warn)
    if found.error > _WARN_AT_TIMES_THE_TARGET * found.engine.play_target:
        warn(
            f"This deck could be solved only to {100 * found.error:.2g}% of the pot, "
            "so close grades may be wrong."
        )
    return found


def load_preflop(
    deck: PreflopDeck,
    cache: Path,
    report: Report = quiet,
    warn: Callable[[str], object] = lambda _: None,
) -> Solution:
    """As `load_equilibrium`, for a game before the flop."""
    found = _load(deck, cache, partial(_solve, deck, report), partial(decode_preflop, deck), warn)
    if shortfall := shortfall_of(found):
        warn(shortfall)
    return found


def shortfall_of(solution: Solution) -> str:
    """A warning for a preflop solve that ended above the promised gap, or else nothing."""
    if (gap := solution.gap / solution.game.chip_value) <= PROMISED_GAP:
        return ""
    return f"This deck could be solved only to {gap:.2g}bb a hand, so close grades may be wrong."


def _load(
    deck: AnyDeck,
    cache: Path,
    solve: Callable[[], bytes],
    read: Callable[[bytes], Stored],
    warn: Callable[[str], object],
) -> Stored:
    cached = cache / "solutions" / file_name(deck)
    if found := _shipped(deck, read) or _from_cache(cached, read):
        return found
    content = solve()
    try:
        _write(cached, content)
        _prune(cached)
    except OSError as error:
        warn(f"The solution could not be cached in {cached.parent}: {error.strerror}.")
    return read(content)  # Storing rounds the numbers, and grades must match those of later runs.


@lru_cache(2)
def shipped_equilibrium(deck: Deck) -> Equilibrium:
    """Load a built-in deck's solution. This never solves."""
    return _surely_shipped(deck, partial(decode, deck))


@lru_cache(32)
def shipped_preflop(deck: PreflopDeck) -> Solution:
    """As `shipped_equilibrium`, for a game before the flop."""
    return _surely_shipped(deck, partial(decode_preflop, deck))


def _surely_shipped(deck: AnyDeck, read: Callable[[bytes], Stored]) -> Stored:
    if not (found := _shipped(deck, read)):
        raise InputError(f"the solution of {deck.name} is missing or damaged; install akq again")
    return found


def shipped_path(deck: AnyDeck, folder: Path = SHIPPED_FOLDER) -> Path:
    return folder / f"{deck.name}.{file_name(deck)}"


def is_stored(path: Path, deck: AnyDeck, target: float = math.inf) -> bool:
    """Whether the file is whole, and is this solver's solution of this game.

    A game after the flop must also have been solved to the target.
    """
    if isinstance(deck, PreflopDeck):
        return _read(path, partial(decode_preflop, deck)) is not None
    found = _read(path, partial(decode, deck))
    return found is not None and found.error <= target


def solve_into(path: Path, deck: AnyDeck, threads: int = 1, target: float | None = None) -> float:
    """Solve the deck into a file, and return its exploitability as a share of the pot."""
    _write(path, content := _solve(deck, quiet, threads, target))
    if isinstance(deck, PreflopDeck):
        return decode_preflop(deck, content).exploitability
    return decode(deck, content).error


def _shipped(deck: AnyDeck, read: Callable[[bytes], Stored]) -> Stored | None:
    pattern: str = f"*.{file_name(deck)}"
    paths = [*SHIPPED_FOLDER.glob(pattern), *FLOPS_FOLDER.glob(pattern)]
    return next(filter(None, (_read(path, read) for path in paths)), None)


def _solve(deck: AnyDeck, report: Report, threads: int = 1, target: float | None = None) -> bytes:
    if isinstance(deck, PreflopDeck):
        return encode(deck, solve_preflop(deck.game, report))
    solved = solve_for_play(deck.game, report, threads=threads, target=target)
    return encode(deck, solved.equilibrium)


def _from_cache(path: Path, read: Callable[[bytes], Stored]) -> Stored | None:
    """Read a cached solution, and touch its file so that `_prune` knows it was just used."""
    if found := _read(path, read):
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


def _read(path: Path, read: Callable[[bytes], Stored]) -> Stored | None:
    try:
        return read(path.read_bytes())
    except (OSError, ValueError):
        return None


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as unfinished:
        unfinished.write_bytes(content)


def file_name(deck: AnyDeck) -> str:
    return f"{_hash_on_file(deck)}.bin"


def encode(deck: AnyDeck, solved: Equilibrium | Solution) -> bytes:
    packed = solved.to_bytes() if isinstance(solved, Solution) else pack(solved)
    return _seal(deck, packed) + packed


def decode(deck: Deck, content: bytes) -> Equilibrium:
    """Raises ValueError unless the content is this solver's solution of this deck's game."""
    return unpack(deck.game, _unsealed(deck, content))


def decode_preflop(deck: PreflopDeck, content: bytes) -> Solution:
    return Solution.from_bytes(deck.game, _unsealed(deck, content))


def _unsealed(deck: AnyDeck, content: bytes) -> bytes:
    packed = content[_DIGEST_BYTES:]
    if content[:_DIGEST_BYTES] != _seal(deck, packed):
        raise ValueError("it is damaged, or out of date")
    return packed


def _hash_on_file(deck: AnyDeck) -> str:
    """Return the game's hash. All the suit permutations of a shipped flop share one."""
    if isinstance(deck, PreflopDeck):
        return deck.game_hash
    deck = replace(deck, game=deck.game.as_first_solved)
    flop = flop_of(deck) if deck.game.deal.has_cards_to_come else None
    return (flops()[flop.name].deck if flop else deck).solution_hash


def _seal(deck: AnyDeck, packed: bytes) -> bytes:
    if isinstance(deck, PreflopDeck):
        method = PREFLOP_METHOD
    else:
        method = STREETS_METHOD if deck.game.deal.has_cards_to_come else METHOD
    return hashlib.sha256(f"{method} {_hash_on_file(deck)} ".encode() + packed).digest()
