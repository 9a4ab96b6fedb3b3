"""The day's practice: the mistakes that are due, some puzzles, and a match on the ladder."""

from __future__ import annotations

from dataclasses import replace

from solver.progress import Report, quiet
from trainer.drills.context import Context
from trainer.drills.exercise import Coaching, Exercise
from trainer.drills.match_source import MatchSource
from trainer.drills.puzzle_source import PuzzleSource
from trainer.drills.review import ReviewSource, against
from trainer.drills.source import CannotAskError, Source
from trainer.drills.streak import streak
from trainer.drills.summary import Summary
from trainer.drills.today import MOST_MISTAKES, PUZZLES, contents, next_review, rung_for_today
from trainer.records.answer import AnyAnswer, HandRecord, Mistake
from trainer.records.tally import DAILY_MATCH
from trainer.records.wording import count


class TodaySource(Source):
    title, is_slow = "Today", True
    length: int

    def __init__(self, context: Context, seed: int | None = None, report: Report = quiet) -> None:
        super().__init__(context)
        self._puzzles = PuzzleSource(context, PUZZLES, seed=seed)
        self._review = ReviewSource(_mistakes_to_ask(context, report), context)
        self._match = MatchSource(rung_for_today(context), context, seed, report, DAILY_MATCH)
        # Each exercise's source, and its position there.
        self._places = [
            (part, position)
            for part in (self._review, self._puzzles, self._match)
            for position in range(1, (part.length or 0) + 1)
        ]
        self.length = len(self._places)

    def draw(self, position: int, report: Report) -> Exercise:
        part, place = self._places[position - 1]
        exercise = part.draw(place, report)
        if place == 1:
            exercise = replace(exercise, coaching=Coaching(self._introduction(part)))
        return exercise if exercise.retry_of else replace(exercise, number=position)

    def note(self, answer: AnyAnswer) -> None:
        if answer.retry_of is None and answer.drill.id != self._match.record.id:
            self._puzzles.note(answer)

    def learn(self, ending: HandRecord) -> None:
        self._match.learn(ending)

    @property
    def opening(self) -> list[str]:
        return [f"Today: {contents(self._review.length)}."]

    def heading(self, position: int) -> str:
        return f"{super().heading(position)}: {self.detail_at(position)}"

    def detail_at(self, position: int) -> str:
        part, place = self._places[position - 1]
        if part is self._review:
            return f"a mistake from {self._review.mistakes[place - 1].record.drill.title}"
        if part is self._match:
            return f"match against the {self._match.rung.villain}"
        return f"puzzle {place} of {PUZZLES}"

    def reads(self, position: int) -> list[str]:
        part, place = self._places[position - 1]
        if part is self._match:
            return [self._match.aside([])]
        if part is self._review:
            villain = against(self._review.mistakes[place - 1].record.drill)
            return part.reads(place) or [f"This was {villain}."] * bool(villain)
        return part.reads(place)

    def describe(self, summary: Summary) -> Summary:
        retries = [each.is_correct for each in summary.answers if each.retry_of]
        puzzles, days = self._puzzles, streak(self.context)
        match, is_whole = self._match.with_medal(summary), summary.completed == self.length
        notes = []
        if retries:
            notes.append(f"You put {sum(retries)} of {count(len(retries), 'mistake')} right.")
        if puzzles.attempts:
            solved = f"You solved {puzzles.solved} of {count(len(puzzles.attempts), 'puzzle')}."
            notes.append(" ".join([solved, *puzzles.news]))
        if summary.endings:
            notes += (f"{self._match.title}. {note}" for note in match.notes)
        in_a_row = f"{count(days, 'day')} in a row"
        headline = "Today's practice is done" if is_whole else "Today's practice is not finished"
        rated, due = puzzles.describe(summary), self.context.store.next_due()
        return replace(
            summary,
            headline=f"{headline}{f': {in_a_row}' * (is_whole and days > 1)}.",
            notes=(*notes, next_review(self.context)),
            figures=((count(days, "day"), "in a row"), *rated.figures),
            mistakes_to_retry=self._review.length,
            facts={
                **rated.facts,
                **match.facts,
                "put_right": sum(retries),
                "finished": is_whole,
                "streak": days,
                "next_review": due and f"{due:%Y-%m-%dT%H:%M:%S}Z",
            },
        )

    def _introduction(self, part: Source) -> str:
        if part is self._review:
            return f"First, {count(self._review.length, 'earlier mistake')} to try again."
        if part is self._puzzles:
            return f"{'Now' if self._review.length else 'First,'} {count(PUZZLES, 'puzzle')}."
        rung = self._match.rung
        return f"Last, a match of {rung.length} hands. Take all that this villain gives away."


def _mistakes_to_ask(context: Context, report: Report) -> list[Mistake]:
    """The costliest that are due. One that cannot be asked would stop the practice every day."""
    due = ReviewSource(context.store.due(context.clock()), context)
    asked: list[Mistake] = []
    for position, mistake in enumerate(due.mistakes, 1):
        if len(asked) == MOST_MISTAKES:
            break
        try:
            due.draw(position, report)
        except CannotAskError as error:
            context.warn(str(error))
        else:
            asked.append(mistake)
    return asked
