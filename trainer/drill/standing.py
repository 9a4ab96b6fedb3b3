"""How near the player is to passing a deck, a quiz or a step."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from trainer.decks.topic import PassMark
from trainer.records.leaks import LeakReport
from trainer.records.wording import count, rate_beside


class Comparison(NamedTuple):
    """How the player compares with the plays that take one action with every hand.

    More deals can settle an "undecided" comparison, but never an "untellable" one.
    """

    outcome: Literal["beaten", "matched", "undecided", "untellable"]
    reason: str = ""  # Why the player has not passed.


class Credit(NamedTuple):
    """What one answer did toward a pass."""

    counts: bool | None = None  # None in a drill that keeps no such count.
    is_test: bool = False
    remark: str = ""  # Why it does not count, where its verdict would not tell.


HINTED = Credit(
    False, remark="This answer does not count toward a pass or a rating: you took the hint."
)


@dataclass(frozen=True)
class Standing:
    """How the latest hands or answers compare with a pass mark."""

    mark: PassMark
    noun: str  # "hands" or "answers".
    hands: int
    pots_lost: float  # The mean for one hand.
    correct: int = 0
    leaks: LeakReport | None = None
    comparison: Comparison | None = None  # A quiz has one only if one answer met its mark.

    @property
    def is_pass(self) -> bool:
        return self.meets_mark and (self.comparison is None or self.comparison.outcome == "beaten")

    @property
    def meets_mark(self) -> bool:
        mark, leaks = self.mark, self.leaks
        leak = 100 * leaks.price / leaks.starting_pot if leaks else 0
        return (
            self.hands >= mark.hands
            and self.correct >= mark.correct
            and (mark.ev_lost is None or 100 * self.pots_lost <= mark.ev_lost)
            and (mark.leak is None or leak <= mark.leak)
        )

    @property
    def text(self) -> str:
        mark, scores = self.mark, []
        if mark.correct:
            scores.append(f"{self.correct} correct (at least {mark.correct})")
        if mark.ev_lost is not None:
            lost = rate_beside(100 * self.pots_lost, mark.ev_lost)
            scores.append(f"EV lost {lost} of the pot a hand (at most {mark.ev_lost:g}%)")
        if self.leaks and mark.leak is not None:
            leak = self.leaks.score.replace("?", "not yet known")
            scores.append(f"leak {leak} (at most {mark.leak:g}%)")
        told = ", ".join(scores)
        if self.hands < mark.hands:
            return f"Toward a pass: {self.hands:,} of {mark.hands:,} {self.noun}. So far, {told}."
        figures = f"the last {self.hands:,} {self.noun}, {told}."
        if self.is_pass:
            return f"Passed: in {figures}"
        if self.comparison is None:
            return f"Not passed yet: in {figures}"
        if self.meets_mark:
            return f"Not passed. {self.comparison.reason}"
        is_ev = mark.ev_lost is not None and 100 * self.pots_lost > mark.ev_lost
        cause = "Your mistakes cost too much" if is_ev else "Your play is too easy to exploit"
        return f"Not passed yet. {cause}: in {figures}"


@dataclass(frozen=True)
class StepStanding:
    """Progress toward a pass that takes some right decisions, and then some tests."""

    right: int
    right_needed: int
    tests: tuple[bool, ...]  # whether each is passed
    missing: str = ""  # The plays that the right decisions must still include.

    @property
    def is_pass(self) -> bool:
        return self.right >= self.right_needed and all(self.tests)

    @property
    def meter(self) -> tuple[int, int]:
        """How many parts are done, and how many there are."""
        done = min(self.right, self.right_needed) + sum(self.tests)
        return done, self.right_needed + len(self.tests)

    @property
    def text(self) -> str:
        if self.is_pass:
            return "Step passed."
        right = f"{min(self.right, self.right_needed)} of {self.right_needed} right decisions"
        tests = f"{sum(self.tests)} of {count(len(self.tests), 'test')}"
        if not self.right_needed:
            return f"Not passed yet: you have passed {tests}. Each try is drawn afresh."
        missing = f" You still need {self.missing}." if self.missing else ""
        return f"Toward a pass: {right}, and {tests}, kept for next time.{missing}"
