"""A step of the course that is a quiz. Every question is a part of its test."""

from __future__ import annotations

from trainer.drill.standing import Credit
from trainer.features.quizzes.source import QuizSource
from trainer.records.answer import AnyAnswer


class QuizStep(QuizSource):
    skipped = 1  # A quiz may always start with the same question, which would test nothing.

    def credit_for(self, answer: AnyAnswer) -> Credit:
        counts = answer.is_correct and not answer.is_hinted
        return super().credit_for(answer)._replace(counts=counts, is_test=True)
