"""`python -m trainer.decks.rebuild [flops]` solves the built-in decks, or the flops, again."""

from __future__ import annotations

import argparse
import multiprocessing
import os
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from solver.game.betting import State
from solver.game.mixes import EVERY_HAND_TARGET
from solver.holdem.cards import CELLS
from trainer.decks.catalogue import built_in_decks, preflop_deck
from trainer.decks.deck import Deck
from trainer.decks.flops import flops
from trainer.decks.ladder_spots import ladder_games
from trainer.decks.preflop import BUILT_IN, PreflopDeck
from trainer.decks.solutions import (
    FLOPS_FOLDER,
    SHIPPED_FOLDER,
    AnyDeck,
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
) -> None:
    """Solve the decks, by default all the built-in ones, and delete any other solution."""
    # Largest first, so that no core is left with a long solve when the others have finished.
    chosen = sorted(shipped_games().values() if decks is None else decks, key=_size, reverse=True)
    games = {shipped_path(deck, folder): deck for deck in chosen}
    results = _solve_all(games, workers or os.cpu_count() or 1)
    for reached, deck in zip(results, games.values(), strict=True):
        print(f"{deck.title}: exploitable by {100 * reached:.1e}% of the pot")
    _remove_others(folder, games)


def rebuild_flops(
    folder: Path = FLOPS_FOLDER, decks: Iterable[Deck] | None = None, threads: int | None = None
) -> None:
    """Solve the flops that have no current solution, so a rebuild that was stopped can resume."""
    chosen = [flop.deck for flop in flops().values()] if decks is None else decks
    games = {shipped_path(deck, folder): deck for deck in chosen}
    for path, deck in games.items():
        if is_stored(path, deck, EVERY_HAND_TARGET):
            print(f"{deck.name}: up to date")
            continue
        began = time.process_time()
        reached = solve_into(path, deck, threads or os.cpu_count() or 1, EVERY_HAND_TARGET)
        seconds = time.process_time() - began
        print(
            f"{deck.name}: exploitable by {reached:.3%} of the pot, {seconds:.0f} CPU s", flush=True
        )
    _remove_others(folder, games)


def _remove_others(folder: Path, kept: Iterable[Path]) -> None:
    for path in set(folder.glob("*.bin")) - set(kept):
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=["decks", "flops"], default="decks")
    (rebuild_flops if parser.parse_args().what == "flops" else rebuild)()
