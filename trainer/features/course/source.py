"""A step of the course: hands that hold real decisions, and then builds as its tests."""

from __future__ import annotations

from dataclasses import replace
from typing import Generic, Protocol, TypeVar, cast

from solver.progress import Report, quiet
from trainer.decks.catalogue import RIGHT_NEEDED, steps
from trainer.decks.deck import Deck
from trainer.decks.glossary import new_terms
from trainer.decks.preflop import PreflopDeck
from trainer.drill.context import Context
from trainer.drill.exercise import Exercise
from trainer.drill.source import Source
from trainer.drill.standing import HINTED, Credit, StepStanding
from trainer.drill.summary import Summary
from trainer.features.builds.records import Build, BuildAnswer
from trainer.features.course.exam import Exam, Tests
from trainer.features.course.meter import Meter, fault_of
from trainer.features.course.practice import NextHand, Practice
from trainer.features.quizzes.all_in import draw_two_way_all_in
from trainer.features.quizzes.records import QuizQuestion
from trainer.features.quizzes.source import QuizSource
from trainer.grading.decision_problem import HOW_TO
from trainer.grading.frequencies import frequencies
from trainer.records.answer import AnyAnswer, DecisionAnswer, HandRecord, against
from trainer.records.decision import Decision
from trainer.records.villain import FLAWLESS, GTO
from trainer.records.wording import count

D = TypeVar("D", Deck, PreflopDeck)


class NextDeal(Protocol):
    def deal(self, position: int, report: Report) -> Exercise: ...


class AnyStep(Source, Generic[D]):
    """One step. Right answers add up over sittings, and a wrong one takes nothing away."""

    length, draws_ahead = None, False
    _next_hand: NextDeal | None  # None when a test comes next, or the sitting is over.

    def __init__(
        self,
        deck: D,
        exam: type[Tests[D]],
        context: Context,
        seed: int | None,
        tests_only: bool,
    ) -> None:
        super().__init__(context)
        self.deck: D = deck
        self.topic, self._step = deck, steps()[deck.name]
        self.title, self._tests_only = f"Step {self._step.step}: {deck.title}", tests_only
        seed = context.rng.getrandbits(48) if seed is None else seed
        earlier = context.store.course_answers(deck.name)
        is_passed = context.store.stats.is_passed(deck.name)  # If so, the step starts afresh.
        self._meter = Meter(deck, self._step, () if is_passed else _decisions(earlier))
        self._exam: Tests[D] = exam(deck, self._step, context, seed, _builds(earlier), is_passed)
        self._credit, self._seed = Credit(), seed

    @property
    def standing(self) -> StepStanding:
        if self._tests_only:
            return StepStanding(0, 0, self._exam.passed)
        return StepStanding(self._meter.right, RIGHT_NEEDED, self._exam.passed, self._meter.missing)

    def has_next(self, position: int) -> bool:
        if self._next_hand:
            return True
        return (self._tests_only or self._meter.is_full) and self._exam.has_next

    def draw(self, position: int, report: Report) -> Exercise:
        if self._next_hand:
            return self._next_hand.deal(position, report)
        return self._exam.draw(position, report)

    def note(self, answer: AnyAnswer) -> None:
        if isinstance(answer.question, Decision):
            self._credit = self._count(cast("DecisionAnswer", answer))
        else:
            self._credit = Credit(self._exam.note(cast("BuildAnswer", answer)), is_test=True)
        if answer.is_hinted:
            self._credit = self._credit._replace(remark=HINTED.remark)
        if self.standing.is_pass:
            self.context.store.save_pass(answer.drill.id)

    def credit_for(self, answer: AnyAnswer) -> Credit:
        return self._credit

    @property
    def opening(self) -> list[str]:
        if self._tests_only:
            return [f"{self.title}.", f"To pass: pass {count(len(self._step.tests), 'test')}."]
        terms: list[str] = [
            f"{term}: {meaning}" for term, meaning in new_terms(self.deck.name).items()
        ]
        return [f"{self.title}.", self.deck.lesson, *terms, self._step.mark_text, *self.deck.rules]

    def describe(self, summary: Summary) -> Summary:
        answers = list(summary.answers)
        decisions, tries = _decisions(answers), len(_builds(answers))
        return replace(
            summary,
            headline=f"Summary: {count(len(decisions), 'decision')}, {count(tries, 'test')}.",
            standing=self.standing,
        )

    def _count(self, answer: DecisionAnswer) -> Credit:
        if (counts := self._meter.add(answer)) or not answer.is_correct or self._meter.is_full:
            return Credit(counts)
        if fault := fault_of(answer):
            return Credit(False, remark=f"This does not count toward a pass: {fault}.")
        return Credit(False, remark=f"Right, but to pass you still need {self._meter.missing}.")


class StepSource(AnyStep[Deck]):
    """The step of a deck with two seats, whose hands are played to their end."""

    how_to = HOW_TO
    _next_hand: NextHand | None

    def __init__(
        self,
        deck: Deck,
        context: Context,
        seed: int | None = None,
        report: Report = quiet,
        tests_only: bool = False,
    ) -> None:
        super().__init__(deck, Exam, context, seed, tests_only)
        self._practice: Practice | None = None
        if not (tests_only or self._meter.is_full):
            self._practice = Practice(deck, self._step, context, self._seed, report)
        self._played: dict[int, NextHand] = {}  # by position
        self._deal_on()

    def learn(self, ending: HandRecord) -> None:
        if self._next_hand:
            self._played[ending.number] = self._next_hand
            self._next_hand.source.learn(ending)
            self._deal_on()

    def heading(self, position: int) -> str:
        hand, heading = self._hand_at(position), super().heading(position)
        return (
            f"{heading} {against(hand.source.record)}"
            if hand and self.detail_at(position)
            else heading
        )

    def detail_at(self, position: int) -> str:
        hand = self._hand_at(position)
        is_named = hand and hand.source.record.opponent.name != GTO
        return f"against {hand.source.record.opponent.true_name}" if hand and is_named else ""

    def reads(self, position: int) -> list[str]:
        if (hand := self._hand_at(position)) is None:
            return []
        if (villain := hand.source.record.opponent).name not in FLAWLESS:
            return [f"This villain {villain.blurb}."]
        return hand.source.reads_of(hand.start.seat)

    def describe(self, summary: Summary) -> Summary:
        decisions = _decisions(list(summary.answers))
        return replace(
            super().describe(summary),
            frequencies=tuple(frequencies(decisions, self.deck.game.deal)) if decisions else None,
            seat_names=self.deck.seat_names,
        )

    def _deal_on(self) -> None:
        self._next_hand = self._practice.next_hand(self._meter) if self._practice else None
        self.is_slow = self._next_hand is None  # A test's game has to be solved.

    def _hand_at(self, position: int) -> NextHand | None:
        """Return the hand at a position, or None at a test."""
        return self._played.get(position, self._next_hand)


def _decisions(answers: list[AnyAnswer]) -> list[DecisionAnswer]:
    return [cast("DecisionAnswer", each) for each in answers if isinstance(each.question, Decision)]


def _builds(answers: list[AnyAnswer]) -> list[BuildAnswer]:
    return [cast("BuildAnswer", each) for each in answers if isinstance(each.question, Build)]


class QuizStep(QuizSource):
    """A step that is a quiz. Every question is a part of its test."""

    def question_at(self, position: int) -> QuizQuestion:
        if self.quiz.name == "all-in":
            return draw_two_way_all_in(self.record.seed, position)
        # A quiz may always start with the same question, which would test nothing.
        return super().question_at(position + 1)

    def credit_for(self, answer: AnyAnswer) -> Credit:
        counts = answer.is_correct and not answer.is_hinted
        return super().credit_for(answer)._replace(counts=counts, is_test=True)
