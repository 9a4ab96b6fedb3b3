"""The drill, which the full-screen app and the line-by-line modes all drive."""

from __future__ import annotations

import uuid

from msgspec.structs import replace

from solver.game.engine import Step
from solver.progress import Report, quiet
from trainer.drill.exercise import Exercise
from trainer.drill.source import Source
from trainer.drill.summary import Summary
from trainer.grading.mixes import MixCounts
from trainer.records.answer import Answer, AnyAnswer, DrillRecord, HandRecord
from trainer.records.tally import Tally
from trainer.records.wording import count


class Drill:
    """Asks a source's exercises, and saves the answers.

    Pass the result of `draw` to `begin`, and call `answer` while the exercise has a problem. Repeat
    until `is_finished`. If an answer leaves the exercise not ready, call `prepare_next` and then
    `play_on`. `begin`, `answer` and `play_on` save before they return, and change nothing if they
    cannot save.
    """

    def __init__(self, source: Source) -> None:
        self.source, self.context = source, source.context
        self.id: str | None = None  # The id of its first record. A drill of only retries has none.
        self.exercise: Exercise | None = None
        self.position = self.completed = 0  # exercises begun or skipped, and those finished
        self.answers: list[AnyAnswer] = []
        self.endings: list[HandRecord] = []
        self.tally = Tally()  # Retries are left out.
        self._mixes, self._is_hinted = MixCounts(), False
        self._readied: tuple[Exercise, Exercise] | None = None  # An exercise, and its readied copy.

    @property
    def is_finished(self) -> bool:
        is_asking = bool(self.exercise and not self.exercise.is_done)
        return not (is_asking or self.source.has_next(self.position))

    @property
    def is_secret(self) -> bool:
        """Whether the villain is still a secret, so that nothing may show who it is."""
        return bool(self.source.suspects)

    @property
    def ev_lost(self) -> float | None:
        """The chips lost in first attempts, or None if no question had an EV to lose."""
        losses = [each.verdict.ev_lost for each in self.answers if each.retry_of is None]
        priced = [loss for loss in losses if loss is not None]
        return sum(priced, 0.0) if priced or self.source.pot else None

    def reads(self) -> list[str]:
        return self.source.reads(self.position)

    def draw(self, report: Report = quiet) -> Exercise:
        """Return the next exercise. This changes nothing, so any thread may call it."""
        return self.source.draw(self.position + 1, report)

    def skip(self) -> None:
        self.position += 1

    def begin(self, exercise: Exercise) -> None:
        self._commit(exercise, None)
        self.position += 1
        self._is_hinted = False

    def hint(self) -> str:
        """Return the lesson. If a question is open, its exercise no longer counts toward a pass."""
        assert self.exercise is not None
        self._is_hinted |= self.exercise.problem is not None
        return self.exercise.topic.lesson

    def answer(self, answer: str) -> AnyAnswer:
        """Grade and save an answer that the problem has already read and prepared."""
        exercise = self.exercise
        assert exercise and exercise.problem
        answered: AnyAnswer = Answer(
            id=uuid.uuid4().hex,
            drill=self._record_of(exercise),
            hand_number=exercise.number,
            answered_at=(now := self.context.clock()),
            utc_offset=self.context.utc_offset(now),
            question=exercise.problem.question,
            answer=answer,
            verdict=exercise.problem.mark(answer),
            retry_of=exercise.retry_of,
            weight=exercise.weight,
            is_hinted=self._is_hinted,
        )
        answered = self._mixes.counted(answered)
        self._commit(exercise.after(answered), answered)
        return answered

    def prepare_next(self, on_step: Step = lambda: None) -> None:
        """Solve what the exercise needs in order to go on. Any thread may call this."""
        if (waiting := self.exercise) and not waiting.is_ready:
            self._readied = waiting, waiting.readied(on_step)

    @property
    def can_play_on(self) -> bool:
        return bool(self._readied and self._readied[0] is self.exercise)

    def play_on(self) -> None:
        """Go on with what `prepare_next` solved. This does nothing if the exercise is ready."""
        if self.exercise and not self.exercise.is_ready:
            assert self._readied and self.can_play_on
            self._commit(self._readied[1], None)
            self._readied = None

    def summary(self) -> Summary:
        """Return the quick parts of the summary. `source.judge` adds the leaks and the pass."""
        summary = Summary(
            headline=f"Summary: {count(self.completed, self.source.noun.lower())}.",
            noun=self.source.noun,
            completed=self.completed,
            answers=tuple(self.answers),
            endings=tuple(self.endings),
            tally=self.tally,
            ev_lost=self.ev_lost,
            pot=self.source.pot,
            off_mixes=tuple(self._mixes.off),
        )
        return self.source.describe(summary)

    def _record_of(self, exercise: Exercise) -> DrillRecord:
        if exercise.retry_of or self.id in (None, exercise.record.id):
            return exercise.record
        return replace(exercise.record, part_of=self.id)

    def _commit(self, exercise: Exercise, answer: AnyAnswer | None) -> None:
        if answer or exercise.ending:
            saved = answer and exercise.to_save(answer)
            self.context.store.save(self._record_of(exercise), saved, exercise.ending)
        self.exercise = exercise
        self.completed += exercise.is_done
        if answer:
            self.answers.append(answer)
            self._mixes.keep(answer)
            self.source.note(answer)
        if exercise.ending:
            self.endings.append(exercise.ending)
            self.source.learn(exercise.ending)
        if exercise.retry_of is None:
            self.id = self.id or exercise.record.id
            self._count(exercise, answer)

    def _count(self, exercise: Exercise, answer: AnyAnswer | None) -> None:
        lost = answer.verdict.pots_lost if answer else 0.0
        if answer:
            self.tally = self.tally.with_decision(answer.verdict.grade, lost or 0.0, answer.weight)
        if exercise.is_done and lost is not None:
            self.tally = self.tally.with_hand(exercise.weight)
