"""Saved mistakes, asked again. The answers are saved as retries, apart from first attempts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from solver.errors import InputError
from solver.progress import Report
from trainer.decks.deck import deck_of
from trainer.decks.quizzes import quizzes
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.drill.exercise import Exercise
from trainer.drill.kind import kind_tagged
from trainer.drill.source import CannotAskError, Source
from trainer.drill.summary import Summary
from trainer.records.answer import DrillRecord, Mistake, against
from trainer.records.decision import Decision
from trainer.records.wording import count


class ReviewSource(Source):
    title, noun, is_slow = "Review", "Mistake", True
    length: int

    def __init__(self, mistakes: Sequence[Mistake], context: Context) -> None:
        super().__init__(context)
        self.mistakes, self.length = mistakes, len(mistakes)

    def draw(self, position: int, report: Report) -> Exercise:
        """Pose a mistake again.

        This may have to solve its deck, and the sizes and streets of its line.
        """
        first = self.mistakes[position - 1].record
        try:
            return kind_tagged(first.question.kind).pose_again(first, self.context, report)
        except InputError as error:
            cause = f"A mistake in {first.drill.title} cannot be retried: {error}"
            raise CannotAskError(cause) from None

    def heading(self, position: int) -> str:
        drill = self.mistakes[position - 1].record.drill
        return f"{super().heading(position)}, from {drill.title} {against(drill)}".strip()

    def reads(self, position: int) -> list[str]:
        asked = self.mistakes[position - 1].record.question
        return [f"Shark: {asked.read}"] if isinstance(asked, Decision) and asked.read else []

    def describe(self, summary: Summary) -> Summary:
        tried, right = len(summary.answers), sum(not each.is_mistake for each in summary.answers)
        headline = f"You retried {tried} of {count(self.length, 'mistake')} and put {right} right."
        return replace(summary, headline=headline, mistakes_to_retry=self.length)


def topic_of(drill: DrillRecord) -> Topic:
    """Return the drill's deck as it was when it was played, or its quiz."""
    return deck_of(drill) if drill.kind == "deck" else quizzes()[drill.deck]
