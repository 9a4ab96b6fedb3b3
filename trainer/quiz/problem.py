"""What every kind of question can do, and the words that they share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from solver.words import trimmed
from trainer.records.decision import GRADES, Grade
from trainer.records.quiz import Marking, Question

# Shares show to a tenth of a point, and a grade must not contradict the figures shown.
LAST_PLACE = 0.001
_ROUNDING = 1e-9


class Stakes(NamedTuple):
    hand: str | None
    pot: float  # with the bets
    to_call: float


class Problem(Protocol):
    @property
    def question(self) -> Question: ...

    @property
    def brief(self) -> str:
        """For a list: its subject, a comma, and the price. Only `mark` gives anything away."""

    @property
    def story(self) -> str: ...

    @property
    def ask(self) -> str: ...

    @property
    def how_to(self) -> str:
        """How to type an answer."""

    @property
    def details(self) -> list[str]:
        """In words, what the full screen draws."""

    @property
    def stakes(self) -> Stakes: ...

    @property
    def facts(self) -> dict[str, object]:
        """The details for a program: at least `actions`."""

    def prepare(self) -> None:
        """Do the slow part of marking now. Any thread may call it."""

    def preview(self, answer: str) -> str:
        """How an answer would be understood."""

    def mark(self, answer: str) -> Marking:
        """Both raise `InputError` for an answer that cannot be understood."""


def amount(chips: float) -> str:
    return trimmed(chips, 2, ",")


def grade_within(miss: float, limits: Sequence[float]) -> Grade:
    """`limits` are the most that each grade may miss by, from correct downward."""
    return GRADES[sum(miss > limit + _ROUNDING for limit in limits)]
