"""The drill screen for the day's practice."""

from __future__ import annotations

from trainer.features.today.source import TodaySource
from trainer.ui.destinations import Played
from trainer.ui.drill_screen import DrillScreen


class TodayScreen(DrillScreen):
    def __init__(self, source: TodaySource, played: Played) -> None:
        super().__init__(source, played)
        self._source = source

    def show_status(self, scores: dict[str, str]) -> None:
        """Its parts have no score in common."""
        super().show_status({"Question": scores["Question"]})

    async def not_dealt(self) -> None:
        """A mistake that cannot be asked stays due, and must not stop the practice every day."""
        if self.drill.position < self._source.mistakes:
            self.drill.skip()
            await self.deal()
        else:
            await super().not_dealt()
