"""`python -m trainer.rebuild` solves the built-in decks again and rewrites `decks/solutions`."""

from __future__ import annotations

from pathlib import Path

from trainer.decks import Deck, built_in_decks
from trainer.solutions import SHIPPED_FOLDER, shipped_path, solve_into


def shipped_games(folder: Path = SHIPPED_FOLDER) -> dict[Path, Deck]:
    decks = (each for deck in built_in_decks() for each in (deck, *deck.variants()))
    return {shipped_path(deck, folder): deck for deck in decks}


def rebuild(folder: Path = SHIPPED_FOLDER) -> None:
    outdated = set(folder.glob("*.json"))
    for path, deck in shipped_games(folder).items():
        print(f"{deck.title}: exploitable by {100 * solve_into(path, deck):.1e}% of the pot")
        outdated.discard(path)
    for path in outdated:
        path.unlink()


if __name__ == "__main__":
    rebuild()
