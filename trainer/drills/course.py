"""Pass marks, and what to do next."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from trainer.decks.catalogue import Quiz, quizzes
from trainer.decks.deck import Cover, Deck, PassMark, built_in_covers, course_steps
from trainer.records import wording
from trainer.records.decision import LeakReport
from trainer.records.tally import DrillTally

Listed = Cover | Deck | Quiz


@dataclass(frozen=True)
class Standing:
    """How the latest hands of a deck measure up to its pass mark."""

    mark: PassMark
    hands: int
    pots_lost: float  # a hand
    leaks: LeakReport

    @property
    def is_pass(self) -> bool:
        leak = 100 * self.leaks.price / self.leaks.starting_pot
        is_tight = self.mark.leak is None or leak <= self.mark.leak
        return (
            self.hands >= self.mark.hands and 100 * self.pots_lost <= self.mark.ev_lost and is_tight
        )

    @property
    def text(self) -> str:
        mark = self.mark
        scores = f"EV lost {self.pots_lost:.2%} (at most {mark.ev_lost:g}%)"
        if mark.leak is not None:
            leak = wording.leak_score(self.leaks).replace("?", "not yet known")
            scores += f", leak {leak} (at most {mark.leak:g}%)"
        if self.hands < mark.hands:
            return f"Toward a pass: {self.hands:,} of {mark.hands:,} hands. So far, {scores}."
        verdict = "Passed" if self.is_pass else "Not passed yet"
        return f"{verdict}: in the last {self.hands:,} hands, {scores}."


def mark_text(deck: Deck) -> str:
    if (mark := deck.mark) is None:
        return ""
    leak = "" if mark.leak is None else f" and leak at most {mark.leak:g}%"
    return (
        f"To pass: over {wording.count(mark.hands, 'hand')} against {deck.villain}, "
        f"lose at most {mark.ev_lost:g}% of the pot a hand in EV{leak}."
    )


def drills_of(deck: Cover | Deck, drills: Iterable[DrillTally]) -> list[DrillTally]:
    """Those of a built-in deck, or of a player's file as it is now."""
    named = [drill for drill in drills if drill.deck == deck.name]
    if isinstance(deck, Cover) or deck.draws:
        return named
    return [drill for drill in named if drill.game_hash == deck.game_hash]


def ladder() -> list[tuple[int | None, Cover | Quiz]]:
    """All that is built in, each with its step: the course in order, and then the rest."""
    steps = course_steps()
    rungs: list[tuple[int | None, Cover | Quiz]] = [
        *((steps.get(cover.name), cover) for cover in built_in_covers()),
        *((quiz.step, quiz) for quiz in quizzes().values()),
    ]
    return sorted(rungs, key=lambda rung: rung[0] or math.inf)


def next_step(course: Sequence[Listed], drills: Sequence[DrillTally]) -> Listed:
    """The first not passed or, once all are, the one that has lately cost most."""
    passed = {drill.deck for drill in drills if drill.passed}
    last = {drill.deck: drill.tally.pots_per_100 or 0.0 for drill in drills}
    waiting = (each for each in course if each.name not in passed)
    return next(waiting, None) or max(course, key=lambda each: last[each.name])
