"""What a drill needs from outside: the folders, the store, the clock and a random generator."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import TYPE_CHECKING, Any

from solver.progress import Report, quiet
from trainer.decks.deck import Deck
from trainer.decks.topic import Topic
from trainer.folders import Folders
from trainer.store.store import Store

if TYPE_CHECKING:
    from trainer.grading.grader import Grader


@dataclass(frozen=True)
class Context:
    folders: Folders
    store: Store
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    rng: random.Random = field(default_factory=random.Random)  # draws a seed where none is given
    warn: Callable[[str], object] = lambda _: None  # It may be called on any thread.
    graders: dict[Deck, Grader] = field(default_factory=dict)  # A cache of those loaded so far.
    zone: tzinfo | None = None  # None is the system's
    preflop: dict[Topic, Any] = field(default_factory=dict)  # The preflop decks solved so far.

    def local(self, time: datetime, utc_offset: int | None = None) -> datetime:
        """Convert a time to the zone `utc_offset` minutes ahead of UTC, or to the player's."""
        if utc_offset is None:
            return time.astimezone(self.zone)
        return time.astimezone(timezone(timedelta(minutes=utc_offset)))

    def utc_offset(self, time: datetime) -> int:
        """Return how many minutes the player's clock is ahead of UTC."""
        return (self.local(time).utcoffset() or timedelta()) // timedelta(minutes=1)

    def grader(self, deck: Deck, report: Report = quiet) -> Grader:
        """Return the grader against the deck's equilibrium. The first call loads or solves it."""
        if deck not in self.graders:
            from trainer.grading.grader import load_grader  # Home opens without numpy.

            self.graders.setdefault(deck, load_grader(deck, self.folders.cache, report, self.warn))
        return self.graders[deck]
