"""What a source deals: a question on its own, or a hand with all of its decisions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import msgspec

from solver.game.engine import Step
from trainer.decks.topic import Topic
from trainer.grading.problem import AnyProblem
from trainer.records.answer import AnyAnswer, DrillRecord, HandRecord


@dataclass(frozen=True)
class Coaching:
    """What a coach says with an exercise."""

    before: str
    after: str = ""
    if_wrong: str = ""  # Said before `after` if the answer was wrong.
    shows_verdict: bool = True  # False until the coach has explained a verdict's words.
    names_seats: bool = True  # False until the coach has explained OOP and IP.

    def on(self, answer: AnyAnswer) -> str:
        return self.after if answer.is_correct else f"{self.if_wrong} {self.after}".strip()


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """One hand or one question. It is immutable, so a failed save leaves the drill where it was."""

    topic: Topic
    record: DrillRecord  # The drill record that it is saved under.
    number: int
    weight: float = 1.0  # as in `HandRecord`
    retry_of: str | None = None
    coaching: Coaching | None = None
    # A retry in other suits is saved with its first attempt's hand and line, which fit its record.
    saved_as: Mapping[str, str] = field(default_factory=dict)

    def to_save(self, answer: AnyAnswer) -> AnyAnswer:
        question = msgspec.structs.replace(answer.question, **self.saved_as)
        return msgspec.structs.replace(answer, question=question)

    @property
    @abstractmethod
    def kind(self) -> str:
        """The tag of its questions, by which a screen picks their view."""

    @property
    @abstractmethod
    def problem(self) -> AnyProblem | None:
        """The open question. It is None when the exercise is done, or is not ready."""

    @property
    def is_ready(self) -> bool:
        """Whether it can go on without solving. A hand is not ready after a new card."""
        return True

    @property
    def long_wait(self) -> str:
        """If getting ready is slow enough to need progress and Esc, the title of that wait."""
        return ""

    def readied(self, on_step: Step) -> Exercise:
        """Return what follows, maybe of another kind. It can take seconds, on any thread."""
        return self

    @property
    def is_done(self) -> bool:
        return self.is_ready and self.problem is None

    @abstractmethod
    def after(self, answer: AnyAnswer) -> Exercise: ...

    @property
    @abstractmethod
    def story(self) -> list[str]:
        """Sentences that set the scene in the line modes."""

    @property
    def setting(self) -> str:
        """What has gone before in this exercise, where its view does not show it."""
        return ""

    @property
    def moves(self) -> list[str]:
        """A sentence for each action since the start."""
        return []

    @property
    def ending(self) -> HandRecord | None:
        return None

    @property
    def ending_view(self) -> str:
        """The view that shows the ending, as "module:Class", if the verdict's view does not."""
        return ""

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
