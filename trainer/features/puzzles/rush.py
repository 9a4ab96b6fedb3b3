"""The rush: puzzles that get harder, until three are missed or three minutes are up."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime

from trainer.drill.context import Context
from trainer.drill.summary import Summary
from trainer.features.puzzles.dealer import Wish
from trainer.features.puzzles.rating import rush_best
from trainer.features.puzzles.records import RUSH, UNTIMED_RUSH, Theme
from trainer.features.puzzles.source import PuzzleSource
from trainer.records.wording import count

SECONDS, MISSES = 180, 3
# The difficulty is the same every day, so that a score can be set beside the best.
_FIRST_DIFFICULTY, _HARDER_BY, _HARDEST = 700, 40, 1800
_COMES_FROM: dict[Theme, int] = {"blockers": 950, "value sizing": 950}  # These are never easy.


class Countdown:
    """Runs only between `start` and `stop`. Setting the system clock back adds no time."""

    def __init__(self, seconds: float, clock: Callable[[], datetime]) -> None:
        self._left, self._clock = seconds, clock
        self._since: datetime | None = None

    def start(self) -> None:
        self._since = self._since or self._clock()

    def stop(self) -> None:
        self.read()
        self._since = None

    def read(self) -> float:
        """The seconds left."""
        if self._since:
            now = self._clock()
            self._left -= max((now - self._since).total_seconds(), 0)
            self._since = now
        return max(self._left, 0)


class RushSource(PuzzleSource):
    """Its answers are not rated, as they are given in haste."""

    title = "Rush"

    def __init__(
        self,
        context: Context,
        length: int | None = None,
        theme: str | None = None,
        seed: int | None = None,
        is_timed: bool = True,
    ) -> None:
        """The screen that shows a timed rush must start and stop its `countdown`."""
        self.mode = RUSH if is_timed else UNTIMED_RUSH
        self.countdown = Countdown(SECONDS, context.clock)
        self.best_before = rush_best(context.store, self.mode)
        super().__init__(context, length, theme, seed)

    @property
    def misses(self) -> int:
        return len(self.attempts) - self.solved

    def has_next(self, position: int) -> bool:
        return super().has_next(position) and self.misses < MISSES and self.countdown.read() > 0

    def wishes(self, position: int) -> Mapping[Theme, Wish]:
        difficulty = min(_FIRST_DIFFICULTY + _HARDER_BY * (position - 1), _HARDEST)
        fit = [each for each in self.themes if difficulty >= _COMES_FROM.get(each, 0)]
        return dict.fromkeys(fit or self.themes, Wish(1, difficulty))

    def heading(self, position: int) -> str:
        return f"{super().heading(position)}, with {self.misses} of {MISSES} missed"

    @property
    def opening(self) -> list[str]:
        best = f" Your best without a clock is {self.best_before}." * bool(self.best_before)
        return [f"Rush: the puzzles get harder until you miss {MISSES}. There is no clock.{best}"]

    def describe(self, summary: Summary) -> Summary:
        solved, before = self.solved, self.best_before
        why = "Time is up. " * (self.countdown.read() == 0)
        why = "That was your third miss. " if self.misses >= MISSES else why
        best = f"Your best is {before}." * bool(before)
        if solved > before:
            best = (
                f"That is a new best, up from {before}." if before else "That is your best so far."
            )
        return replace(
            summary,
            headline=f"Summary: {count(solved, 'puzzle')} solved.",
            scores=self.scores,
            notes=tuple(filter(None, [f"{why}{best}".strip()])),
            figures=((str(solved), "solved"), (str(max(solved, before)), "your best")),
            facts={"rating": self.rating, "score": solved, "best": max(solved, before)},
        )
