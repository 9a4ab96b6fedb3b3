"""Where the player's progress and cached solutions live."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

_APP_NAME = "akq"


@dataclass(frozen=True)
class Folders:
    data: Path
    cache: Path

    @property
    def decks(self) -> Path:
        return self.data / "decks"

    @property
    def ranges(self) -> Path:
        return self.data / "preflop-ranges.toml"

    @classmethod
    def under(cls, home: Path) -> Folders:
        return cls(home, home / "cache")

    @classmethod
    def from_environment(cls) -> Folders:
        if home := os.environ.get("AKQ_HOME"):
            return cls.under(Path(os.path.expanduser(home)))  # noqa: PTH111 (Path's can raise)
        return cls(
            platformdirs.user_data_path(_APP_NAME, appauthor=False),
            platformdirs.user_cache_path(_APP_NAME, appauthor=False),
        )
