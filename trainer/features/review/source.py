"""Saved mistakes, asked again. The answers are saved as retries, apart from first attempts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from solver.errors import InputError
from solver.progress import Report
from trainer.decks.deck import deck_of
from trainer.decks.preflop import preflop_deck_of
from trainer.decks.topic import Topic, quizzes
from trainer.drill.context import Context
from trainer.drill.exercise import Exercise
from trainer.drill.kind import kind_tagged
from trainer.drill.source import CannotAskError, Source
from trainer.drill.summary import Summary
from trainer.features.review.sitting import MOST_TRIES, what_is_left
from trainer.records.answer import AnyAnswer, DrillRecord, Mistake, against
from trainer.records.decision import Decision
from trainer.records.tally import undrawn
from trainer.records.wording import count


class ReviewSource(Source):
    """One sitting. A missed retry joins the end of the queue, until it has had its tries."""

    title, noun, is_slow = "Review", "Mistake", True
    draws_ahead = False  # The player may never ask for the next mistake, and it can take a solve.
    length: int

    def __init__(
        self, mistakes: Sequence[Mistake], context: Context, most_tries: int = MOST_TRIES
    ) -> None:
        super().__init__(context)
        self.mistakes, self.queue, self.length = mistakes, list(mistakes), len(mistakes)
        self._most_tries = most_tries
        # The variants move on with each retry saved, so the same progress gives the same sitting.
        first = 1 + context.store.stats.retry_count()
        self._variants = {each.record.id: at for at, each in enumerate(mistakes, first)}
        self._retries: dict[str, list[AnyAnswer]] = {}  # by the id of the first attempt

    def draw(self, position: int, report: Report, is_varied: bool = True) -> Exercise:
        """Pose a mistake again, by default with what does not matter changed.

        This may have to solve its deck, and the sizes and streets of its line.
        """
        first = self.queue[position - 1].record
        tries = len(self._retries.get(first.id, ()))
        variant = self._variants[first.id] + tries if is_varied else 0
        try:
            return kind_tagged(first.question.kind).pose_again(first, variant, self.context, report)
        except InputError as error:
            cause = f"A mistake in {first.drill.title} cannot be retried: {error}"
            raise CannotAskError(cause) from None

    def note(self, answer: AnyAnswer) -> None:
        assert answer.retry_of is not None
        retries = self._retries.setdefault(answer.retry_of, [])
        retries.append(answer)
        queued = [each for each in self.queue if each.record.id == answer.retry_of]
        if answer.is_mistake and len(queued) <= len(retries) < self._most_tries:
            self.queue.append(queued[0])
            self.length = len(self.queue)

    def place(self, position: int) -> tuple[int, bool]:
        """The number of the mistake at that position, and whether it has come back."""
        ids = [each.record.id for each in self.mistakes]
        return ids.index(self.queue[position - 1].record.id) + 1, position > len(ids)

    def heading(self, position: int) -> str:
        drill, (number, is_back) = self.queue[position - 1].record.drill, self.place(position)
        which = f"Mistake {number} " + ("again" if is_back else f"of {len(self.mistakes)}")
        return f"{which}, from {undrawn(drill.title)} {against(drill)}".strip()

    def reads(self, position: int) -> list[str]:
        asked = self.queue[position - 1].record.question
        return [f"Shark: {asked.read}"] if isinstance(asked, Decision) and asked.read else []

    @property
    def tried(self) -> int:
        return len(self._retries)

    @property
    def put_right(self) -> int:
        """How many mistakes were right at their latest retry."""
        return sum(not retries[-1].is_mistake for retries in self._retries.values())

    @property
    def result(self) -> str:
        mistakes = count(len(self.mistakes), "mistake")
        return f"You retried {self.tried} of {mistakes} and put {self.put_right} right."

    @property
    def still_due(self) -> int:
        return self.context.store.due_count(self.context.clock())

    def describe(self, summary: Summary) -> Summary:
        due = self.still_due
        return replace(
            summary,
            headline=self.result,
            notes=(what_is_left(due),),
            mistakes_to_retry=len(self.mistakes),
            facts={"put_right": self.put_right, "due": due},
        )


def topic_of(drill: DrillRecord) -> Topic:
    """Return the drill's deck as it was when it was played, or its quiz."""
    if drill.kind == "preflop":
        return preflop_deck_of(drill)
    return deck_of(drill) if drill.kind == "deck" else quizzes()[drill.deck]
