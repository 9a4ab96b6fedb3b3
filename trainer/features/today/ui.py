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
        """Show only the question's number, since mistakes, puzzles and hands share no score."""
        super().show_status({"Question": scores["Question"]})

    async def not_dealt(self) -> None:
        """Skip a mistake that cannot be asked, as it stays due and would stop every practice."""
        if self._source.is_retry(self.drill.position + 1):
            self.drill.skip()
            await self.deal()
        else:
            await super().not_dealt()
