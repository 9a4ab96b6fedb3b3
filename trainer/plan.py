"""What the player asks of a drill, and what a drill takes from the world outside."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from trainer.folders import Folders
from trainer.store import Store

DEFAULT_HANDS = 20
DEFAULT_VILLAIN = "gto"


@dataclass(frozen=True)
class Plan:
    seat: str
    hands: int = DEFAULT_HANDS
    villain: str = DEFAULT_VILLAIN
    seed: int | None = None


@dataclass(frozen=True)
class World:
    folders: Folders
    store: Store
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    rng: random.Random = field(default_factory=random.Random)  # draws a seed for a plan with none
