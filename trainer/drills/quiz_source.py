"""A run of questions. The full-screen app and the line-by-line modes all drive this one object."""

from __future__ import annotations

import json
import uuid
from dataclasses import dataclass

import msgspec

from solver.errors import printable
from trainer.decks.catalogue import Quiz
from trainer.decks.definition import hash_of
from trainer.drills.options import Context
from trainer.quiz.kinds import DRAWS, pose
from trainer.quiz.problem import Problem
from trainer.records.decision import DrillRecord
from trainer.records.quiz import QuizRecord
from trainer.records.tally import Tally
from trainer.records.villain import VillainSpec

_NOBODY = VillainSpec(name="")


@dataclass(frozen=True)
class Standing:
    """How the latest answers of a quiz measure up to its pass mark."""

    quiz: Quiz
    answers: int
    correct: int
    pots_lost: float  # in all

    @property
    def is_pass(self) -> bool:
        quiz = self.quiz
        is_cheap = quiz.most_lost is None or 100 * self.pots_lost <= quiz.most_lost * self.answers
        return self.answers >= quiz.hands and self.correct >= quiz.least_correct and is_cheap

    @property
    def text(self) -> str:
        quiz = self.quiz
        score = f"{self.correct} correct (at least {quiz.least_correct})"
        if quiz.most_lost is not None:
            lost = self.pots_lost / max(self.answers, 1)
            score = f"EV lost {lost:.2%} of the pot a hand (at most {quiz.most_lost:g}%)"
        if self.answers < quiz.hands:
            return f"Toward a pass: {self.answers} of {quiz.hands} answers. So far, {score}."
        verdict = "Passed" if self.is_pass else "Not passed yet"
        return f"{verdict}: in the last {self.answers} answers, {score}."


class QuizDrill:
    """`draw` the `next_number`, then `answer` that problem; repeat until `is_finished`."""

    def __init__(self, quiz: Quiz, context: Context, hands: int | None, seed: int | None) -> None:
        self.quiz, self.context, self.hands = quiz, context, hands or quiz.hands
        game = json.dumps({"quiz": quiz.name})
        self.record = DrillRecord(
            id=uuid.uuid4().hex,
            started_at=context.clock(),
            deck=quiz.name,
            title=quiz.title,
            game_hash=hash_of(game),
            game=game,
            opponent=_NOBODY,
            seat="",
            planned_hands=self.hands,
            seed=str(context.rng.getrandbits(48) if seed is None else seed),
            kind="quiz",
        )
        self.answers: list[QuizRecord] = []
        self.tally = Tally()

    @property
    def is_finished(self) -> bool:
        return len(self.answers) >= self.hands

    @property
    def ev_lost(self) -> float | None:
        """In chips, if these questions have an EV."""
        losses = [each.verdict.ev_lost for each in self.answers]
        priced = [loss for loss in losses if loss is not None]
        return sum(priced) if priced else None

    @property
    def next_number(self) -> int:
        return len(self.answers) + 1

    def draw(self, number: int) -> Problem:
        """It can be slow and changes nothing, so any thread may call it."""
        problem = pose(DRAWS[self.quiz.name](self.record.seed, number))
        problem.prepare()
        return problem

    def answer(self, problem: Problem, typed: str) -> QuizRecord:
        """Commits before it returns, and changes nothing if it cannot."""
        verdict = problem.mark(typed)
        record = QuizRecord(
            id=uuid.uuid4().hex,
            drill=self.record,
            hand_number=self.next_number,
            answered_at=self.context.clock(),
            question=problem.question,
            answer=printable(typed.strip()),
            verdict=verdict,
        )
        self.context.store.save(self.record, record)
        self.answers.append(record)
        self.tally = self.tally.with_question(verdict.grade, verdict.pots_lost)
        return record

    def standing(self) -> Standing:
        """Saves a pass."""
        store = self.context.store
        latest = store.stats.latest_answers(self.record.game_hash, self.quiz.hands)
        standing = Standing(self.quiz, *latest)
        if standing.is_pass:
            store.save_pass(self.record.id)
        return standing


def retry(first: QuizRecord, problem: Problem, typed: str, context: Context) -> QuizRecord:
    """Another answer to a saved question, which is kept apart from first attempts."""
    record = msgspec.structs.replace(
        first,
        id=uuid.uuid4().hex,
        answered_at=context.clock(),
        answer=printable(typed.strip()),
        verdict=problem.mark(typed),
        retry_of=first.id,
    )
    context.store.save(record.drill, record)
    return record
