"""Stored solutions: those that ship with the built-in decks, and a cache for the player's own."""

from __future__ import annotations

import hashlib
import uuid
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from solver.engines import engine_for
from solver.equilibrium import Equilibrium
from solver.game.best_response import Strategies
from solver.game.betting import State
from solver.progress import Report, quiet
from solver.solve import solve_for_play
from trainer.decks.deck import Deck
from trainer.decks.topic import BUILT_IN_FOLDER

SHIPPED_FOLDER = BUILT_IN_FOLDER / "solutions"
# Raise this when a change to the solver alters what it finds: cached solutions are then redone.
METHOD = 5
_WARN_AT_TIMES_THE_TARGET = 2


class _Solution(msgspec.Struct):
    method: int
    solution_hash: str
    found_bets: tuple[float, ...]
    exploitability: float
    shapes: dict[str, tuple[int, int]]  # of each node's strategy
    precision: Literal["<f4", "<f8"]
    chances: bytes  # all the strategies, end to end and compressed

    def strategies(self) -> Strategies:
        chances = np.frombuffer(zlib.decompress(self.chances), self.precision).astype(float)
        found, first = {}, 0
        for key, (actions, hands) in self.shapes.items():
            mass = chances[first : first + actions * hands].reshape(actions, hands)
            found[key], first = mass / mass.sum(0), first + mass.size
        return found


class _File(msgspec.Struct):
    checksum: str
    solution: msgspec.Raw


def load_equilibrium(
    deck: Deck, cache: Path, report: Report = quiet, warn: Callable[[str], object] = lambda _: None
) -> Equilibrium:
    """The stored solution of the deck's game; if there is none, it is solved and cached."""
    deck.check_playable()
    cached = cache / "solutions" / f"{deck.solution_hash}.json"
    paths = [*SHIPPED_FOLDER.glob(f"*.{deck.solution_hash}.json"), cached]
    solution = next(filter(None, (_read(path, deck) for path in paths)), None)
    if solution is None:
        solution = _solve(deck, report)
        try:
            _write(cached, solution)
        except OSError as error:
            warn(f"The solution could not be cached in {cached.parent}: {error.strerror}.")
    engine = engine_for(deck.game)
    if solution.exploitability > _WARN_AT_TIMES_THE_TARGET * engine.play_target:
        warn(
            f"This deck could be solved only to {100 * solution.exploitability:.2g}% of the pot, "
            "so close grades may be wrong."
        )
    start = State(replace(deck.game.rules, found_bets=solution.found_bets))
    return Equilibrium(engine, start, solution.strategies())


def shipped_path(deck: Deck, folder: Path = SHIPPED_FOLDER) -> Path:
    return folder / f"{deck.name}.{deck.solution_hash}.json"


def is_stored(path: Path, deck: Deck) -> bool:
    """Whether the file is whole, and is this solver's solution of this game."""
    return _read(path, deck) is not None


def solve_into(path: Path, deck: Deck) -> float:
    """Returns the exploitability reached, as a share of the pot."""
    solution = _solve(deck, quiet)
    _write(path, solution)
    return solution.exploitability


def _solve(deck: Deck, report: Report) -> _Solution:
    solved = solve_for_play(deck.game, report)
    strategies = solved.equilibrium.strategies
    precision = solved.equilibrium.engine.precision
    chances = np.concatenate([each.ravel() for each in strategies.values()]).astype(precision)
    return _Solution(
        method=METHOD,
        solution_hash=deck.solution_hash,
        found_bets=solved.equilibrium.start.rules.found_bets,
        exploitability=solved.exploitability,
        shapes={key: (len(each), each.shape[1]) for key, each in strategies.items()},
        precision=precision,
        chances=zlib.compress(chances.tobytes()),
    )


def _read(path: Path, deck: Deck) -> _Solution | None:
    try:
        file = msgspec.json.decode(path.read_bytes(), type=_File)
        solution = msgspec.json.decode(file.solution, type=_Solution)
    except (OSError, ValueError, msgspec.MsgspecError):
        return None
    is_whole = file.checksum == hashlib.sha256(bytes(file.solution)).hexdigest()
    is_current = (solution.method, solution.solution_hash) == (METHOD, deck.solution_hash)
    return solution if is_whole and is_current else None


def _write(path: Path, solution: _Solution) -> None:
    body = msgspec.json.encode(solution)
    file = _File(hashlib.sha256(body).hexdigest(), msgspec.Raw(body))
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        partial.write_bytes(msgspec.json.encode(file) + b"\n")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
