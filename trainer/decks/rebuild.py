"""`python -m trainer.decks.rebuild [decks|preflop|flops] [NAME ...]` solves what ships again.

`preflop` is the decks that are played before the flop, and the named ranges that come from them.
"""

from __future__ import annotations

import argparse
import multiprocessing
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from solver.equilibrium import Equilibrium
from solver.game.betting import State
from solver.game.mixes import EVERY_HAND_TARGET, Mixes
from solver.holdem.cards import CELLS
from trainer.decks.catalogue import built_in_decks, preflop_deck
from trainer.decks.deck import Deck
from trainer.decks.flops import flops
from trainer.decks.ladder_spots import ladder_games
from trainer.decks.make_ranges import write_solved_ranges
from trainer.decks.preflop import BUILT_IN, PreflopDeck
from trainer.decks.solutions import (
    FLOPS_FOLDER,
    SHIPPED_FOLDER,
    AnyDeck,
    decode,
    is_stored,
    shipped_path,
    solve_into,
)


def shipped_games(folder: Path = SHIPPED_FOLDER) -> dict[Path, AnyDeck]:
    decks = (each for deck in built_in_decks() for each in (deck, *deck.variants()))
    # A deck with prizes explains them by comparison with the same table for chips.
    tables = (each for deck in map(preflop_deck, BUILT_IN) for each in (deck, deck.for_chips))
    every: list[AnyDeck] = [*decks, *ladder_games(), *tables]
    return {shipped_path(deck, folder): deck for deck in every}


def rebuild(
    folder: Path = SHIPPED_FOLDER,
    decks: Iterable[AnyDeck] | None = None,
    workers: int | None = None,
    names: Sequence[str] = (),
) -> None:
    """Solve the decks, by default all the built-in ones, and delete any other solution.

    With `names`, solve just those decks, and leave the others' solutions.
    """
    # Largest first, so that no core is left with a long solve when the others have finished.
    chosen = sorted(shipped_games().values() if decks is None else decks, key=_size, reverse=True)
    games = {shipped_path(deck, folder): deck for deck in chosen if deck.name in names or not names}
    results = _solve_all(games, workers or os.cpu_count() or 1)
    for reached, deck in zip(results, games.values(), strict=True):
        print(f"{deck.title}: exploitable by {100 * reached:.1e}% of the pot", flush=True)
    _remove_others(folder, games, names)


def rebuild_flops(
    folder: Path = FLOPS_FOLDER,
    decks: Iterable[Deck] | None = None,
    threads: int | None = None,
    names: Sequence[str] = (),
) -> None:
    """Solve the flops that have no current solution, so a rebuild that was stopped can resume.

    With `names`, solve just those flops, whether or not their solutions are current.
    """
    chosen = [flop.deck for flop in flops().values()] if decks is None else decks
    games = {shipped_path(deck, folder): deck for deck in chosen}
    for path, deck in games.items():
        if names and deck.name not in names:
            continue
        took = "up to date"
        if names or not is_stored(path, deck, EVERY_HAND_TARGET):
            began = time.process_time()
            solve_into(path, deck, threads or os.cpu_count() or 1, EVERY_HAND_TARGET)
            took = f"{time.process_time() - began:.0f} CPU s"
        print(f"{deck.name}: {took}, {_accuracy(decode(deck, path.read_bytes()))}", flush=True)
    # A flop that was not asked for keeps even a stale solution, as another run may be replacing it.
    _remove_others(folder, games, names)


def _accuracy(found: Equilibrium) -> str:
    most = {
        state.text or "the first decision": found.forgiven(state).max()
        for state in Mixes(found.start, found.payoffs, found.strategies).common_decisions()
    }
    line = max(most, key=most.__getitem__)
    return f"exploitable by {found.error:.3%} of the pot, forgives up to {most[line]:.2%} at {line}"


def _remove_others(folder: Path, kept: Iterable[Path], names: Sequence[str]) -> None:
    stems = [f"{name}.*" for name in names] or ["*"]
    for path in {path for stem in stems for path in folder.glob(f"{stem}.bin")} - set(kept):
        path.unlink()


def _solve_all(games: dict[Path, AnyDeck], workers: int) -> Iterator[float]:
    if workers == 1:
        yield from map(solve_into, games, games.values())
        return
    # Use processes, because finding replies spends much of its time in Python, under the GIL.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(solve_into, games, games.values())


def _size(deck: AnyDeck) -> int:
    if isinstance(deck, PreflopDeck):
        return len(CELLS) * len(deck.game.stacks) ** 3
    return sum(1 for _ in State(deck.game.rules).walk()) * sum(map(len, deck.game.deal))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=["decks", "preflop", "flops"], default="decks")
    parser.add_argument("names", nargs="*", metavar="NAME", help="solve only these")
    parser.add_argument("--threads", type=int, help="by default, one for each core")
    options = parser.parse_intermixed_args()
    known = {"flops": [*flops()], "preflop": BUILT_IN}.get(options.what)
    known = known or [deck.name for deck in shipped_games().values()]
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"{unknown[0]!r} is not one of the built-in {options.what}")
    if options.what == "flops":
        rebuild_flops(threads=options.threads, names=options.names)
        return
    names = options.names or (BUILT_IN if options.what == "preflop" else ())
    rebuild(workers=options.threads, names=names)
    if write_solved_ranges():
        print("The named ranges changed, so run `python -m trainer.decks.rebuild flops` too.")


if __name__ == "__main__":
    main()
