"""The deal: each seat's weighted hands, their order at showdown, and which exclude each other.

Toy games and hold'em differ in nothing else. So each kind of deal reads, names and describes its
own hands, and grading, villains, leaks and review never ask which kind it is.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from solver.errors import InputError
from solver.game.betting import IP, OOP, SEAT_NAMES, State
from solver.holdem.cards import Board

Weights = tuple[tuple[str, float], ...]  # each hand's name and weight


@dataclass(frozen=True)
class Holding:
    name: str
    weight: float
    cards: tuple[str, ...]  # holdings that share a card exclude each other
    hand_rank: tuple[int, ...]  # by street; the higher wins a showdown
    hand_class: str  # its bucket in leaks and review; a toy hand is its own

    def blocks(self, other: Holding) -> bool:
        return any(card in other.cards for card in self.cards)


Range = tuple[Holding, ...]


@dataclass(frozen=True)
class Deal(ABC):
    """`deal[seat]` is that seat's range, best first. Hands are ranked when first asked for."""

    weights: tuple[Weights, Weights]
    board: Board

    def __getitem__(self, seat: int) -> Range:
        return self._ranges[seat]

    def __iter__(self) -> Iterator[Range]:
        return iter(self._ranges)

    @cached_property
    def _ranges(self) -> tuple[Range, Range]:
        return self._ranked(self.weights[OOP]), self._ranked(self.weights[IP])

    def on(self, board: Board) -> Deal:
        """Return the deal once these cards are out.

        Each hand keeps its index, and has a weight of 0 if a card blocks it.
        """
        return self

    @property
    def first_board(self) -> Board:
        return self.board

    def with_suits(self, suits: str) -> Deal:
        return self

    @property
    def can_be_dealt(self) -> bool:
        """Whether some pair of hands shares no card."""
        oop, ip = ([{*self.cards_of(name)} for name, _ in hands] for hands in self.weights)
        return any(mine.isdisjoint(theirs) for mine in oop for theirs in ip)

    def index_of(self, seat: int, text: str) -> int:
        """Find a hand, given as a player would type it, in the seat's range."""
        names, name = [holding.name for holding in self[seat]], self.read_hand(text)
        if name not in names:
            raise InputError(
                f"{text!r} is not a hand of {SEAT_NAMES[seat]}, who acts last in this line; "
                + self._why_absent(seat, name)
            )
        return names.index(name)

    def lead(self, mine: Holding, theirs: Holding, end: State) -> int:
        """Compare two hands at a showdown: above 0 if the first wins, below if it loses."""
        return mine.hand_rank[end.street] - theirs.hand_rank[end.street]

    def class_on(self, hand: Holding, board: Board) -> str:
        return hand.hand_class

    def describe(self, hand: str) -> str:
        """What the hand has made, where its name does not say: "top pair"."""
        return ""

    def in_words(self, hand: str) -> str:
        made = self.describe(hand)
        return f"{hand} ({made})" if made else hand

    @property
    def setting(self) -> list[str]:
        """What to say before any hand of this deal."""
        return []

    @property
    def street_names(self) -> tuple[str, ...]:
        """The names of the streets that are left. A toy game's streets have none."""
        return ()

    @property
    def has_cards_to_come(self) -> bool:
        return len(self.street_names) > 1

    @property
    @abstractmethod
    def default_target(self) -> float:
        """The exploitability that `akq solve` aims for, as a share of the pot."""

    @property
    @abstractmethod
    def rule(self) -> str:
        """How hands are dealt, and how much betting is left."""

    @property
    @abstractmethod
    def keys(self) -> dict[str, str]:
        """The keys of a deck that name this kind of deal."""

    @abstractmethod
    def cards_of(self, hand: str) -> tuple[str, ...]: ...

    @abstractmethod
    def read_hand(self, text: str) -> str: ...

    @abstractmethod
    def with_hand(self, seat: int, hand: str, weight: float) -> Deal:
        """Return the deal with a hand added that the seat's range lacks."""

    @abstractmethod
    def select(self, seat: int, text: str | None) -> tuple[str, ...]:
        """The seat's hands that the text names, or all of them."""

    @abstractmethod
    def range_text(self, seat: int) -> str:
        """Write the range as a deck does, in text that reads back to exactly these weights."""

    @abstractmethod
    def range_in_words(self, seat: int) -> str: ...

    @abstractmethod
    def _ranked(self, weights: Weights) -> Range: ...

    @abstractmethod
    def _why_absent(self, seat: int, hand: str) -> str: ...
