"""Light or dark: as the player last chose, or else as the terminal hints."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from solver.errors import InputError

_FILE_NAME = "theme.txt"
_LIGHT_BACKGROUNDS = ("7", "15")  # as COLORFGBG numbers them


def prefers_light(folder: Path) -> bool:
    if asked := os.environ.get("AKQ_THEME", "").strip().lower():
        if asked not in ("light", "dark"):
            raise InputError(f"AKQ_THEME must be light or dark, not {asked!r}")
        return asked == "light"
    with suppress(OSError):
        return (folder / _FILE_NAME).read_bytes().strip() == b"light"
    return os.environ.get("COLORFGBG", "").rpartition(";")[2] in _LIGHT_BACKGROUNDS


def remember(folder: Path, is_light: bool) -> None:
    with suppress(OSError):  # It then holds until the player quits.
        (folder / _FILE_NAME).write_text("light\n" if is_light else "dark\n")
