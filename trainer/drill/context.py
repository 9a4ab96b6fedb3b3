"""What a drill needs from outside: the player's choices, folders, store, clock and randomness."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import TYPE_CHECKING, Any

from solver.errors import InputError, located
from solver.progress import Report, quiet
from solver.words import listing
from trainer.decks.catalogue import preflop_deck
from trainer.decks.deck import ALTERNATE, SEAT_CHOICES, Deck
from trainer.decks.flops import flops_of
from trainer.decks.holdem import PREFLOP, FullTable, Holdem
from trainer.decks.preflop import PreflopDeck
from trainer.decks.topic import Topic
from trainer.folders import Folders
from trainer.records.villain import GTO, VillainSpec
from trainer.store.store import Store

if TYPE_CHECKING:
    from trainer.grading.grader import Grader


@dataclass(frozen=True)
class Options:
    seat: str | None = None
    hands: int | None = None
    villain: str | None = None
    seed: int | None = None
    strength: float | None = None  # of the villain's flaw, 0 to 1
    rolls: bool = False  # whether each decision comes with a random number to mix by
    focus: bool = False  # whether to deal more of the hands worth practising
    line: str | None = None  # Every hand starts after this line, in the seat that acts there.
    only: str | None = None  # the hands to deal the player: cards, range text or classes
    own_villain: VillainSpec | None = None  # in place of a named one
    street: str | None = None  # This field and the next narrow `holdem`.
    pot: str | None = None
    situation: str | None = None  # This field and the next narrow a preflop deck.
    against: str | None = None  # the opponent's position

    def check(self, topic: Topic) -> None:
        """Refuse what can be refused before anything is solved."""
        if isinstance(topic, PreflopDeck):
            topic.check_drill(self.seat, self.line, self.only)
            with located(key="against"):
                topic.seat_named(self.against or ALTERNATE)
        elif (self.situation, self.against) != (None, None):
            raise InputError(f"--situation and --against are for preflop decks, not {topic.name}")
        elif isinstance(topic, FullTable) or self.street == PREFLOP:
            preflop_deck(PREFLOP).check_drill(self.seat, None, None)
            if self.pot or self.strength or (self.villain or GTO).lower() != GTO:
                raise InputError("--pot, --villain and --strength are for the flop, turn and river")
        elif self.seat not in (None, *SEAT_CHOICES):
            raise InputError(
                f"--seat in {topic.name} is {listing(SEAT_CHOICES)}, not {self.seat!r}"
            )
        if isinstance(topic, Holdem):
            flops_of(self.pot)
            topic.villain_named(GTO if self.villain is None else self.villain)
        if not isinstance(topic, Deck):
            return
        if self.focus and topic.seed is not None:
            raise InputError(
                f"--focus would change the deals that {topic.name} fixes with its seed"
            )
        if self.villain is not None:
            topic.villain_named(self.villain)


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
