"""What the quizzes' questions have in common."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar

import msgspec

from solver.errors import printable
from trainer.features.quizzes.records import AllIn, Defence, Marking, Sum
from trainer.grading.problem import Problem
from trainer.records.grades import GRADES, Grade

# Shares show to a tenth of a point, and a grade must not contradict the figures shown.
LAST_PLACE = 0.001
_ROUNDING = 1e-9


Q = TypeVar("Q", Sum, AllIn, Defence)


class QuizProblem(Problem[Q, Marking]):
    def __init__(self, question: Q) -> None:
        """Subclasses do their slow work here, while the question is drawn, so marking is quick."""
        self.question = question

    @property
    @abstractmethod
    def situation(self) -> str: ...

    @property
    @abstractmethod
    def ask(self) -> str: ...

    @property
    def details(self) -> list[str]:
        """Lines for the line modes, which say what the full screen shows on its grid."""
        return []

    @property
    @abstractmethod
    def own_facts(self) -> dict[str, object]:
        """This kind's own JSON keys, which must include `actions`."""

    def read(self, typed: str) -> str:
        self.preview(typed)
        return printable(typed.strip())

    @property
    def story(self) -> list[str]:
        return [self.situation, *self.details]

    @property
    def prompt(self) -> list[str]:
        return [self.ask]

    def told(self, verdict: Marking, in_full: bool) -> list[str]:
        return [
            f"{verdict.grade.capitalize()}: {verdict.headline}",
            f"Why: {verdict.why}",
            *(f"{part.heading}: {part.text}" for part in verdict.working),
        ]

    @property
    def facts(self) -> dict[str, object]:
        return {
            "kind": self.question.kind,
            "seat": None,
            "line": None,
            **self.question.stakes,
            **self.own_facts,
            "text": " ".join([*self.story, self.ask]),
            "question": msgspec.to_builtins(self.question),
        }

    def verdict_facts(self, verdict: Marking) -> dict[str, object]:
        keys: dict[str, object] = msgspec.to_builtins(verdict)
        del keys["figures"]
        return verdict.figures | keys


def grade_within(miss: float, limits: Sequence[float]) -> Grade:
    """`limits` are the largest miss that each grade allows, starting with correct."""
    return GRADES[sum(miss > limit + _ROUNDING for limit in limits)]
