"""The interface that every kind of question implements to read, grade and describe answers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from solver.game.engine import Step
from trainer.records.question import AnyVerdict, Asked

Q = TypeVar("Q", bound=Asked)
V = TypeVar("V", bound=AnyVerdict)


class Problem(ABC, Generic[Q, V]):
    """A question ready to ask. Callers `read` the typed text, `prepare` it and then `mark` it."""

    refusal: ClassVar[str] = "Not answered"

    question: Q

    @abstractmethod
    def read(self, typed: str) -> str:
        """Return the answer as it is saved. Raises `InputError` if it cannot be understood."""

    def read_shorthand(self, typed: str) -> str:
        """Like `read`, but it also accepts shorter forms that are meant only for people."""
        return self.read(typed)

    @abstractmethod
    def preview(self, typed: str) -> str:
        """Say in words how the typed text would be understood."""

    def is_prepared(self, answer: str) -> bool:
        return True

    def is_slow_to_prepare(self, answer: str) -> bool:
        """Whether preparing takes so long that the player needs to see progress, and can cancel."""
        return False

    def prepare(self, answer: str, on_step: Step = lambda: None) -> None:
        """Do the slow part of grading this answer. Any thread may call it."""

    @abstractmethod
    def mark(self, answer: str) -> V:
        """Grade an answer that has been prepared. This never runs the solver."""

    @property
    def story(self) -> list[str]:
        """Lines that set the scene, for a question that is not part of a dealt hand."""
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
        """The keys of the question's `decision` event in `--json`."""

    @abstractmethod
    def verdict_facts(self, verdict: V) -> dict[str, object]:
        """The keys of the verdict's `grade` event in `--json`."""


AnyProblem = Problem[Any, Any]
