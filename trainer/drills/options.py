"""What the player asks of a drill, and what a drill takes from the world outside."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from solver.game.betting import IP, OOP, SEAT_NAMES
from trainer.decks.deck import ALTERNATE, DEFAULT_HANDS, Deck
from trainer.folders import Folders
from trainer.records.villain import GTO
from trainer.store.store import Store


@dataclass(frozen=True)
class Options:
    seat: str
    hands: int = DEFAULT_HANDS
    villain: str = GTO
    seed: int | None = None
    strength: float | None = None  # of the villain's flaw, 0 to 1
    rolls: bool = False  # whether each decision comes with a random number to mix by
    focus: bool = False  # whether to deal more of the hands worth practising
    may_change_seat: bool = False  # if the villain has no flaw against the one planned

    @property
    def seats(self) -> tuple[int, ...]:
        """The player's, in the order that they come round."""
        return (IP, OOP) if self.seat == ALTERNATE else (SEAT_NAMES.index(self.seat),)


@dataclass(frozen=True)
class Context:
    folders: Folders
    store: Store
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    rng: random.Random = field(default_factory=random.Random)  # draws a seed for a plan with none


def settled(deck: Deck, options: Options, context: Context) -> tuple[Deck, Options]:
    """With a seed, and with whatever the deck draws anew for each drill."""
    seed = context.rng.getrandbits(48) if options.seed is None else options.seed
    return random.Random(f"{seed} deck").choice(deck.variants()), replace(options, seed=seed)
