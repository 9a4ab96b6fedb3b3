"""Which discoveries the player has been through. That is no progress, so it is not in the store."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

_FILE_NAME = "discoveries.txt"


def is_due(folder: Path, step: str, is_wanted: bool | None = None) -> bool:
    """Whether to play a step's discovery: as the player asks, or else if it is new to them."""
    return not _is_done(folder, step) if is_wanted is None else is_wanted


def _is_done(folder: Path, step: str) -> bool:
    with suppress(OSError):
        return step.encode() in (folder / _FILE_NAME).read_bytes().split()
    return False


def mark_done(folder: Path, step: str) -> None:
    if not _is_done(folder, step):
        # If it cannot be saved, the discovery is only offered again.
        with suppress(OSError), (folder / _FILE_NAME).open("ab") as file:
            file.write(f"{step}\n".encode())
