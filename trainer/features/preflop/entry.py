"""The way into a build of a preflop deck."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from solver.progress import Report
from trainer.decks.preflop import PreflopDeck
from trainer.drill.context import Context
from trainer.ui.destinations import Host

if TYPE_CHECKING:
    from trainer.drill.source import Source


@dataclass(frozen=True)
class BuildRange:
    deck: PreflopDeck
    line: str | None = None  # None is where the deck's drills start.

    def source(self, context: Context, report: Report) -> Source:
        from trainer.features.preflop.source import RangeSource

        return RangeSource(self.deck, self.line, context, report)

    def open(self, app: Host) -> None:
        app.start_drill(self.deck.title, self.source)
