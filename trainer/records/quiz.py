"""A quiz's questions and verdicts."""

from __future__ import annotations

from datetime import datetime
from typing import Literal

import msgspec

from trainer.records.decision import DrillRecord, Grade, Working

Topic = Literal["pot odds", "break-even bluff", "minimum defence", "share of bluffs"]


class Wager(msgspec.Struct, frozen=True):
    """A bet into a pot, and perhaps a raise of it. The figures are those of the last move."""

    pot: float
    bet: float
    raise_to: float | None = None

    @property
    def risk(self) -> float:
        return self.raise_to or self.bet

    @property
    def reward(self) -> float:
        """What the move wins if the other seat folds."""
        return self.pot + self.bet if self.raise_to else self.pot

    @property
    def to_call(self) -> float:
        return self.raise_to - self.bet if self.raise_to else self.bet

    @property
    def middle(self) -> float:
        """All that has been put in."""
        return self.risk + self.reward

    @property
    def pot_odds(self) -> float:
        return self.to_call / (self.middle + self.to_call)

    @property
    def break_even(self) -> float:
        return self.risk / self.middle

    @property
    def minimum_defence(self) -> float:
        return self.reward / self.middle

    def bluff_earns(self, defended: float) -> float:
        """With a hand that never wins once it is called."""
        return (1 - defended) * self.reward - defended * self.risk


class Sum(msgspec.Struct, frozen=True, tag="arithmetic", tag_field="kind"):
    topic: Topic
    wager: Wager


class AllIn(msgspec.Struct, frozen=True, tag="all-in", tag_field="kind"):
    hand: str
    against: str  # the villain's range
    pot: float  # with the villain's all-in
    to_call: float


class Defence(msgspec.Struct, frozen=True, tag="defence", tag_field="kind"):
    range: str  # the player's own
    board: tuple[str, ...]  # empty before the flop
    wager: Wager


Question = Sum | AllIn | Defence


class Marking(msgspec.Struct, frozen=True):
    """The verdict on the answer to a quiz's question."""

    grade: Grade
    headline: str
    why: str
    working: tuple[Working, ...]
    given: str  # the answer, as it was understood
    best: str
    concept: str
    spot: str  # the kind of question; its mistakes share a review card
    slip: str  # what went wrong, if anything did, in words that other mistakes can share
    figures: dict[str, float]
    ev_lost: float | None = None  # None, and never 0, where the question has no EV
    pots_lost: float | None = None


class QuizRecord(msgspec.Struct, frozen=True):
    id: str
    drill: DrillRecord
    hand_number: int
    answered_at: datetime
    question: Question
    answer: str
    verdict: Marking
    retry_of: str | None = None  # the id of the first attempt
    weight: float = 1.0

    @property
    def card_key(self) -> str:
        return f"{self.drill.game_hash}|{self.verdict.spot}"

    @property
    def habit(self) -> str:
        return f"{self.verdict.spot}: {self.verdict.slip}"
