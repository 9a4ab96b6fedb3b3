"""What a source deals: a question on its own, or a hand with all of its decisions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from solver.game.engine import Step
from trainer.decks.topic import Topic
from trainer.grading.problem import AnyProblem
from trainer.records.answer import AnyAnswer, DrillRecord, HandRecord


@dataclass(frozen=True)
class Coaching:
    """What a coach says with an exercise."""

    before: str
    after: str = ""
    if_wrong: str = ""  # ahead of `after`
    shows_verdict: bool = True  # False until its words have been explained
    names_seats: bool = True  # likewise

    def on(self, answer: AnyAnswer) -> str:
        return self.after if answer.is_correct else f"{self.if_wrong} {self.after}".strip()


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """Immutable, so that a drill that cannot save an answer stays where it was."""

    topic: Topic
    record: DrillRecord  # that it is saved under
    number: int
    weight: float = 1.0  # as in `HandRecord`
    retry_of: str | None = None
    coaching: Coaching | None = None

    @property
    @abstractmethod
    def kind(self) -> str:
        """The tag of its questions, by which a screen picks their view."""

    @property
    @abstractmethod
    def problem(self) -> AnyProblem | None:
        """None once there is nothing left to answer, and while it is not ready."""

    @property
    def is_ready(self) -> bool:
        """If not, it goes on only once it is `readied`, as a hand does after a new card."""
        return True

    def readied(self, on_step: Step) -> Exercise:
        """It can take seconds, and any thread may call it."""
        return self

    @property
    def is_done(self) -> bool:
        return self.is_ready and self.problem is None

    @abstractmethod
    def after(self, answer: AnyAnswer) -> Exercise: ...

    @property
    @abstractmethod
    def story(self) -> list[str]:
        """As `Problem.story`."""

    @property
    def moves(self) -> list[str]:
        """All that has happened since the story."""
        return []

    @property
    def ending(self) -> HandRecord | None:
        return None

    @property
    def outcome(self) -> str:
        """The ending in words."""
        return ""

    @property
    def result_facts(self) -> dict[str, object]:
        """The keys of its `result` event."""
        return {"won": None}


@dataclass(frozen=True, kw_only=True)
class LoneQuestion(Exercise):
    posed: AnyProblem
    is_answered: bool = False

    @property
    def kind(self) -> str:
        return str(self.posed.question.kind)

    @property
    def problem(self) -> AnyProblem | None:
        return None if self.is_answered else self.posed

    def after(self, answer: AnyAnswer) -> LoneQuestion:
        return replace(self, is_answered=True)

    @property
    def story(self) -> list[str]:
        return self.posed.story
