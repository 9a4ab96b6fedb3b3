"""The player's choices for a drill. Any that is left out comes from the deck or quiz."""

from __future__ import annotations

from dataclasses import dataclass

from solver.errors import InputError
from solver.words import listing
from trainer.decks.deck import SEAT_CHOICES, Deck
from trainer.decks.flops import flops_of
from trainer.decks.holdem import Holdem
from trainer.decks.preflop import PreflopDeck
from trainer.decks.topic import Topic
from trainer.records.villain import GTO, VillainSpec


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

    def check(self, topic: Topic) -> None:
        """Refuse what can be refused before anything is solved."""
        if isinstance(topic, PreflopDeck):
            topic.check_drill(self.seat, self.line, self.only)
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
