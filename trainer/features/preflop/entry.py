"""The ways into a preflop deck: a drill of one spot, and a build."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from solver.progress import Report
from trainer.decks.preflop import PreflopDeck
from trainer.drill.context import Context, Options
from trainer.ui.destinations import Host, Play

if TYPE_CHECKING:
    from trainer.drill.source import Source


def spot_drill(
    deck: PreflopDeck, position: str | None, situation: str | None, against: str | None = None
) -> Play:
    """A drill of one position in one of the `SITUATIONS`, against one position. None is any."""
    return Play(deck, Options(seat=position, situation=situation, against=against))


@dataclass(frozen=True)
class BuildRange:
    deck: PreflopDeck
    line: str | None = None  # None is where the deck's drills start.

    def source(self, context: Context, report: Report) -> Source:
        from trainer.features.builds.source import BuildSource
        from trainer.features.preflop.build import range_at
        from trainer.features.preflop.spot import solved_in

        problem = range_at(solved_in(context, self.deck, report), self.line)
        return BuildSource(self.deck, problem, context, "build a range")

    def open(self, app: Host) -> None:
        app.start_drill(self.deck.title, self.source)
