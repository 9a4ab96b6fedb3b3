"""The day's practice: the mistakes that are due, puzzles, the costliest leak, and a match."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from solver.errors import InputError
from solver.progress import Report, quiet
from trainer.drill.context import Context, Options
from trainer.drill.exercise import Coaching, Exercise
from trainer.drill.source import Source
from trainer.drill.summary import Summary
from trainer.features.ladder.source import MatchSource
from trainer.features.puzzles.records import THEMES, AnyPuzzle
from trainer.features.puzzles.source import PuzzleSource
from trainer.features.report.drills import leak_source
from trainer.features.report.report import top_leak
from trainer.features.report.telling import comparison, habit
from trainer.features.review.source import ReviewSource
from trainer.features.today import plan
from trainer.features.today.streak import streak
from trainer.records.answer import AnyAnswer, against
from trainer.records.tally import DAILY_MATCH, undrawn
from trainer.records.wording import count

# A miss comes back once, after the puzzles. A third try would displace a hand already drawn ahead.
_TRIES = 2


class TodaySource(Source):
    title, is_slow = "Today", True
    length: int

    def __init__(self, context: Context, seed: int | None = None, report: Report = quiet) -> None:
        super().__init__(context)
        self._puzzles = PuzzleSource(context, plan.PUZZLES, seed=seed)
        due = context.store.due(context.clock(), plan.MOST_MISTAKES)
        self._review = ReviewSource(due, context, _TRIES)
        self._match = MatchSource(
            plan.opponent_for_today(context), context, seed, report, DAILY_MATCH
        )
        self._is_in_match = False
        self._leak, self._mending = top_leak(context.store), None
        if self._leak:
            options = Options(hands=plan.LEAK_HANDS, seed=seed)
            with suppress(InputError):  # A spot that cannot be dealt must not stop the practice.
                self._mending = leak_source(self._leak, context, report, options)
        # Each exercise's source, and its position there.
        self._places = [
            (part, position)
            for part in filter(None, (self._review, self._puzzles, self._mending, self._match))
            for position in range(1, (part.length or 0) + 1)
        ]
        self.length, self.mistakes = len(self._places), self._review.length
        self._themes_before = {theme: round(self._puzzles.ratings.of(theme)) for theme in THEMES}

    def draw(self, position: int, report: Report) -> Exercise:
        part, place = self._places[position - 1]
        exercise = part.draw(place, report)
        if place == 1:
            own = exercise.coaching.before if exercise.coaching else ""
            said = f"{self._introduction(part)} {own}".strip()
            exercise = replace(exercise, coaching=Coaching(said))
        return exercise if exercise.retry_of else replace(exercise, number=position)

    def note(self, answer: AnyAnswer) -> None:
        if answer.retry_of is None:
            self._is_in_match = answer.drill.mode == DAILY_MATCH
            if self._is_in_match:
                self._match.note(answer)
            elif not _is_for_leak(answer):
                self._puzzles.note(answer)
            return
        queued = self._review.length
        self._review.note(answer)
        if self._review.length > queued:
            self._places.insert(queued + plan.PUZZLES, (self._review, queued + 1))
            self.length += 1

    def is_retry(self, position: int) -> bool:
        return self._places[position - 1][0] is self._review

    @property
    def scoreline(self) -> str:
        return self._match.scoreline * self._is_in_match

    @property
    def score_facts(self) -> Mapping[str, object]:
        return self._match.score_facts if self._is_in_match else {}

    @property
    def opening(self) -> list[str]:
        opponent = self._match.opponent
        match = f"The match is against a villain who {opponent.habit.lower()}. {opponent.spot}"
        return [f"Today: {plan.contents(self.mistakes, bool(self._mending))}.", match]

    def heading(self, position: int) -> str:
        return f"{super().heading(position)}: {self.detail_at(position)}"

    def detail_at(self, position: int) -> str:
        part, place = self._places[position - 1]
        if part is self._review:
            first = self._review.queue[place - 1].record
            if place > self.mistakes:
                return "another try at a mistake"
            if isinstance(first.question, AnyPuzzle):
                return "a puzzle that you missed"
            return f"a mistake from {undrawn(first.drill.title)}"
        if part is self._match:
            return f"hand {place} of {part.length} against {self._match.opponent.title}"
        if part is self._mending:
            return f"your costliest leak, hand {place} of {part.length}"
        return f"puzzle {place} of {plan.PUZZLES}"

    def setting_at(self, position: int) -> str:
        part, place = self._places[position - 1]
        return part.setting_at(place) if part is self._mending else ""

    def reads(self, position: int) -> list[str]:
        part, place = self._places[position - 1]
        if part is self._review:
            first = self._review.queue[place - 1].record
            villain = "" if isinstance(first.question, AnyPuzzle) else against(first.drill)
            return part.reads(place) or [f"This was {villain}."] * bool(villain)
        return part.reads(place)

    def describe(self, summary: Summary) -> Summary:
        review, puzzles, days = self._review, self._puzzles, streak(self.context)
        match = self._match.with_medal(summary)
        is_whole = len(summary.endings) == self._match.length
        notes = []
        if review.tried:
            notes.append(f"You put {review.put_right} of {count(review.tried, 'mistake')} right.")
        if puzzles.attempts:
            solved = f"You solved {puzzles.solved} of {count(len(puzzles.attempts), 'puzzle')}."
            news = puzzles.news
            notes.append(" ".join([solved, *news[:1], *self._best_gain(), *news[1:]]))
        mending = [each for each in summary.answers if _is_for_leak(each)]
        if mending:
            right = sum(each.is_correct for each in mending)
            notes.append(f"In your leak's spot you played {right} of {len(mending)} right.")
        if summary.endings:
            notes += (f"The match. {note}" for note in match.notes[:1])
            notes += match.notes[1:]
        in_a_row = f"{count(days, 'day')} in a row"
        headline = "Today's practice is done" if is_whole else "Today's practice is not finished"
        rated, due = puzzles.describe(summary), self.context.store.next_due()
        return replace(
            summary,
            headline=f"{headline}{f': {in_a_row}' * (is_whole and days > 1)}.",
            notes=(*notes, plan.next_review(self.context)),
            figures=((count(days, "day"), "in a row"), *rated.figures),
            mistakes_to_retry=self.mistakes,
            facts={
                **rated.facts,
                **match.facts,
                "put_right": review.put_right,
                "finished": is_whole,
                "streak": days,
                "next_review": due and f"{due:%Y-%m-%dT%H:%M:%S}Z",
            },
        )

    def _best_gain(self) -> list[str]:
        ratings, before = self._puzzles.ratings, self._themes_before
        solved = (each.theme for each in self._puzzles.attempts if each.is_right)
        gains = {theme: round(ratings.of(theme)) - before[theme] for theme in solved}
        best = max(gains, key=gains.__getitem__, default=None)
        return [f"In {best} it rose by {gains[best]}."] if best and gains[best] > 0 else []

    def _introduction(self, part: Source) -> str:
        if part is self._review:
            return f"First, {count(self.mistakes, 'earlier mistake')} to try again."
        if part is self._puzzles:
            return f"{'Now' if self.mistakes else 'First,'} {count(plan.PUZZLES, 'puzzle')}."
        if self._leak and part is self._mending:
            return f"Now your costliest leak. {habit(self._leak)} {comparison(self._leak)}"
        return f"Last, a match of {part.length} hands."


def _is_for_leak(answer: AnyAnswer) -> bool:
    is_puzzle = isinstance(answer.question, AnyPuzzle)
    return not (answer.retry_of or is_puzzle or answer.drill.mode == DAILY_MATCH)
