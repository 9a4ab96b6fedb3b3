"""A question that is ready to be asked. Each kind reads, grades and tells its own answers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from solver.game.engine import Step
from trainer.records.answer import AnyVerdict, Question

Q = TypeVar("Q", bound=Question)
V = TypeVar("V", bound=AnyVerdict)


class Problem(ABC, Generic[Q, V]):
    """`read` what was typed, `prepare` that answer if need be, and then `mark` it."""

    refusal: ClassVar[str] = "Not answered"

    question: Q

    @abstractmethod
    def read(self, typed: str) -> str:
        """The answer as it is saved. Raises `InputError` if it cannot be understood."""

    def read_shorthand(self, typed: str) -> str:
        """The same, with any forms that are for people and not for programs."""
        return self.read(typed)

    @abstractmethod
    def preview(self, typed: str) -> str:
        """How it would be understood, in words."""

    def is_prepared(self, answer: str) -> bool:
        return True

    def prepare(self, answer: str, on_step: Step = lambda: None) -> None:
        """The slow part of marking this answer. Any thread may call it."""

    @abstractmethod
    def mark(self, answer: str) -> V:
        """It never solves."""

    @property
    def story(self) -> list[str]:
        """Of a question on its own, what the full screen draws. It follows the number."""
        return []

    @property
    @abstractmethod
    def prompt(self) -> list[str]: ...

    @property
    @abstractmethod
    def how_to(self) -> str:
        """How to type an answer."""

    def help(self) -> list[str]:
        return [*self.story, self.how_to]

    @abstractmethod
    def told(self, verdict: V, in_full: bool) -> list[str]:
        """The verdict in words."""

    @property
    @abstractmethod
    def facts(self) -> dict[str, object]:
        """The question for a program: the keys of its `decision` event."""

    @abstractmethod
    def verdict_facts(self, verdict: V) -> dict[str, object]:
        """The keys of its `grade` event."""


AnyProblem = Problem[Any, Any]
