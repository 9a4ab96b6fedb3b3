"""Saved mistakes, asked again. The answers are saved as retries, apart from first attempts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from solver.errors import InputError
from solver.game.betting import State
from solver.game.lines import read_line
from solver.progress import Report, solving_line
from trainer.decks.deck import deck_of
from trainer.decks.quizzes import quizzes
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.drill.exercise import Exercise, LoneQuestion
from trainer.drill.hand import Hand
from trainer.drill.source import CannotAskError, Source
from trainer.drill.summary import Summary
from trainer.drill.villain_source import VillainSource
from trainer.features.builds.range_build import build_problem
from trainer.features.builds.records import Build
from trainer.features.puzzles.records import Puzzle
from trainer.features.puzzles.source import posed_again, puzzle_exercise
from trainer.features.quizzes.kinds import pose
from trainer.grading.grader import Grader
from trainer.records.answer import AnyAnswer, DecisionAnswer, DrillRecord, HandRecord, Mistake
from trainer.records.decision import Decision
from trainer.records.villain import GTO
from trainer.records.wording import count


class ReviewSource(Source):
    title, noun, is_slow = "Review", "Mistake", True
    length: int

    def __init__(self, mistakes: Sequence[Mistake], context: Context) -> None:
        super().__init__(context)
        self.mistakes, self.length = mistakes, len(mistakes)

    def draw(self, position: int, report: Report) -> Exercise:
        """It may have to solve the deck, and the sizes and streets of the line."""
        first = self.mistakes[position - 1].record
        try:
            if isinstance(first.question, Puzzle):
                again = posed_again(first.question, first.drill, self.context, report)
                return puzzle_exercise(again, **_as_retry(first))
            if isinstance(first.question, Decision):
                return self._decision(first, first.question, report)
            if isinstance(first.question, Build):
                gto, state = self._node(first, first.question.line, report)
                limits = first.question.allowed, first.question.alike
                build = build_problem(gto.at(state, state.seat), state, *limits)
                return LoneQuestion(posed=build, topic=gto.deck, **_as_retry(first))
            problem = pose(first.question)
            return LoneQuestion(posed=problem, topic=topic_of(first.drill), **_as_retry(first))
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

    def _node(self, first: AnyAnswer, line: str, report: Report) -> tuple[Grader, State]:
        gto = self.context.grader(deck_of(first.drill), report)
        state = read_line(gto.start, line)
        gto.reach(state, state.seat, solving_line(report))
        return gto, state

    def _decision(self, first: AnyAnswer, asked: Decision, report: Report) -> Hand:
        gto, state = self._node(first, asked.line, report)
        villains = VillainSource(gto, first.drill, self.context.store, first.hand_number)
        grader = villains.grader(asked.seat).reach(state, asked.seat)
        return Hand(
            topic=gto.deck,
            grader=grader,
            seat=asked.seat,
            index=grader.locate(state, asked.hand),
            state=state,
            roll=asked.roll,
            read=asked.read,
            **_as_retry(first),
        )


def against(drill: DrillRecord) -> str:
    """The villain that a retry is graded against, with its flaw; nothing in a quiz."""
    villain = drill.opponent
    flaw = f", which {villain.blurb}" if villain.blurb and villain.name != GTO else ""
    return f"against {villain.true_name}{flaw}" if villain.name else ""


def topic_of(drill: DrillRecord) -> Topic:
    """As it was when it was played."""
    return deck_of(drill) if drill.kind == "deck" else quizzes()[drill.deck]


def steps_of(record: DecisionAnswer, ending: HandRecord | None) -> list[State]:
    """Each state of the hand, from the deal to as far as it was played. Needs no solution."""
    line = ending.line if ending else f"{record.question.line} {record.answer}"
    return read_line(State(deck_of(record.drill).game.rules), line).history()


def _as_retry(first: AnyAnswer) -> dict[str, Any]:
    return {
        "record": first.drill,
        "number": first.hand_number,
        "weight": first.weight,
        "retry_of": first.id,
    }
