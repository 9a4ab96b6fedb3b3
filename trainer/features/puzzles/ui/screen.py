"""The drill screen with the rating in its title bar, and the same against the clock."""

from __future__ import annotations

import math

from textual import events
from textual.timer import Timer

from trainer.drill.exercise import Exercise
from trainer.features.puzzles.rush import MISSES, RushSource
from trainer.features.puzzles.source import PuzzleSource
from trainer.ui.destinations import Played
from trainer.ui.drill_screen import DrillScreen
from trainer.ui.view import View

_SECONDS_BETWEEN_TICKS = 0.2
_SECONDS_TO_SEE_A_HIT = 0.7  # longer than a held key takes to start repeating


class PuzzleScreen(DrillScreen):
    def __init__(self, source: PuzzleSource, played: Played) -> None:
        super().__init__(source, played)
        self._source = source

    def on_unmount(self) -> None:
        self._source.close()

    def show_status(self, scores: dict[str, str]) -> None:
        super().show_status({"Puzzle": scores["Puzzle"], "Rating": str(self._source.rating)})


class RushScreen(DrillScreen):
    """The clock runs only while a puzzle is open. After a right answer it moves on by itself."""

    def __init__(self, source: RushSource, played: Played) -> None:
        super().__init__(source, played)
        self._source, self._countdown = source, source.countdown
        self._going_on: Timer | None = None

    def on_mount(self) -> None:  # type: ignore[override]
        self.set_interval(_SECONDS_BETWEEN_TICKS, self._tick)

    def on_unmount(self) -> None:
        self._source.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "hint" and super().check_action(action, parameters)

    def ask(self, exercise: Exercise) -> None:
        self._countdown.start()
        super().ask(exercise)

    async def on_view_answered(self, message: View.Answered) -> None:
        self._countdown.stop()
        if not self._countdown.read():
            message.prevent_default()
            self.action_leave()

    def pause(self) -> None:
        super().pause()
        if self.drill.answers[-1].is_correct:
            self._going_on = self.set_timer(_SECONDS_TO_SEE_A_HIT, self._go_on)

    def on_key(self, event: events.Key) -> None:
        """Put off the next puzzle while any key is held. No binding can match every key."""
        if self._going_on:
            self._going_on.reset()

    async def deal(self) -> None:
        if self._going_on:
            self._going_on.stop()
            self._going_on = None
        await super().deal()

    def show_status(self, scores: dict[str, str]) -> None:
        source, (minutes, seconds) = self._source, divmod(math.ceil(self._countdown.read()), 60)
        missed = "✗" * source.misses + "·" * (MISSES - source.misses)
        best = {"Best": str(source.best_before)} if source.best_before else {}
        time = f"{minutes}:{seconds:02}"
        super().show_status({"Solved": str(source.solved), **best, "Missed": missed, "Time": time})

    async def _go_on(self) -> None:
        self._going_on = None
        if self.is_active and self.onward:
            await self.action_go_on(self.onward)

    def _tick(self) -> None:
        if not (self.view and self.view.problem):
            return
        self._countdown.start()  # This restarts it if an answer could not be saved.
        self.show_status({})
        if self.is_active and not self._countdown.read():
            self.action_leave()
