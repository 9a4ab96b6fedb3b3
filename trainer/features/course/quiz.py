"""A step of the course that is a quiz. Every question is a part of its test."""

from __future__ import annotations

from trainer.drill.standing import Credit
from trainer.features.quizzes.all_in import draw_two_way_all_in
from trainer.features.quizzes.records import QuizQuestion
from trainer.features.quizzes.source import QuizSource
from trainer.records.answer import AnyAnswer


class QuizStep(QuizSource):
    def question_at(self, position: int) -> QuizQuestion:
        if self.quiz.name == "all-in":
            return draw_two_way_all_in(self.record.seed, position)
        # A quiz may always start with the same question, which would test nothing.
        return super().question_at(position + 1)

    def credit_for(self, answer: AnyAnswer) -> Credit:
        counts = answer.is_correct and not answer.is_hinted
        return super().credit_for(answer)._replace(counts=counts, is_test=True)
