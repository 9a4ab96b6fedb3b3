"""A step's tests: which are passed, and the next one to ask."""

from __future__ import annotations

import random
from collections.abc import Sequence

from solver.game.betting import SEAT_NAMES, State
from solver.progress import Report, solving_line
from trainer.decks.catalogue import Step
from trainer.decks.deck import Deck, choice_after
from trainer.drill.context import Context
from trainer.drill.exercise import Coaching, LoneQuestion
from trainer.drill.source import new_record
from trainer.features.builds.range_build import build_problem
from trainer.features.builds.records import BuildAnswer
from trainer.features.course.meter import shape_of
from trainer.records.villain import VillainSpec

MOST_TRIES = 3  # A sitting ends after this many misses at one test.


class Exam:
    def __init__(
        self,
        deck: Deck,
        step: Step,
        context: Context,
        seed: int,
        earlier: Sequence[BuildAnswer],
        starts_afresh: bool,
    ) -> None:
        self._deck, self._step, self._context, self._seed = deck, step, context, seed
        self._shapes = [shape_of(choice_after(State(deck.game.rules), t).key) for t in step.tests]
        self._answers = list(earlier)
        self._first_counted = len(earlier) if starts_afresh else 0
        self._misses = 0  # At this test, in this sitting.

    @property
    def passed(self) -> tuple[bool, ...]:
        counted = self._answers[self._first_counted :]
        shapes = {shape_of(each.question.line) for each in counted if _passes(each)}
        return tuple(shape in shapes for shape in self._shapes)

    @property
    def has_next(self) -> bool:
        return not all(self.passed) and self._misses < MOST_TRIES

    def note(self, answer: BuildAnswer) -> bool:
        """Record an answer to the open test, and return whether it passed."""
        self._answers.append(answer)
        self._misses = 0 if _passes(answer) else self._misses + 1
        return _passes(answer)

    def draw(self, position: int, report: Report) -> LoneQuestion:
        step, number = self._step, self.passed.index(False)
        games = self._deck.variants()
        games = [game for game in games if not step.bets or game.game.rules.bets[1][0] in step.bets]
        deck = random.Random(f"{self._seed} test {position}").choice(games)
        gto = self._context.grader(deck, report)
        state = choice_after(gto.start, step.tests[number])
        gto = gto.reach(state, state.seat, solving_line(report))
        posed = build_problem(gto, state, step.leak / 100, step.alike / 100)
        which = f"Test {number + 1} of {len(step.tests)}" if len(step.tests) > 1 else "The test"
        again = f", try {self._misses + 1} of {MOST_TRIES}" if self._misses else ""
        task = f"set what each hand does. {posed.to_pass.capitalize()} to pass."
        seat = SEAT_NAMES[state.seat]
        return LoneQuestion(
            topic=deck,
            record=new_record(deck, self._context, self._seed, 0, VillainSpec(), seat, "course"),
            number=position,
            posed=posed,
            coaching=Coaching(f"{which}{again}: {task}"),
        )


def _passes(answer: BuildAnswer) -> bool:
    return answer.is_correct and not answer.is_hinted
