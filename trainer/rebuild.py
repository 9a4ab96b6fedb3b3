"""`python -m trainer.rebuild` solves the built-in decks again and rewrites `decks/solutions`."""

from __future__ import annotations

from pathlib import Path

from trainer.decks import built_in_decks
from trainer.solutions import SHIPPED_FOLDER, shipped_path, solve_into


def rebuild(folder: Path = SHIPPED_FOLDER) -> None:
    outdated = set(folder.glob("*.json"))
    for deck in built_in_decks():
        path = shipped_path(deck, folder)
        print(f"{deck.name}: exploitable by {100 * solve_into(path, deck):.1e}% of the pot")
        outdated.discard(path)
    for path in outdated:
        path.unlink()


if __name__ == "__main__":
    rebuild()
