"""The way into a build."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from solver.progress import Report
from trainer.decks.deck import Deck
from trainer.drill.context import Context
from trainer.ui.destinations import Host

if TYPE_CHECKING:
    from trainer.drill.source import Source


@dataclass(frozen=True)
class Build:
    deck: Deck
    line: str | None = None  # None is the first choice that matters.

    def source(self, context: Context, report: Report) -> Source:
        from trainer.features.builds.source import BuildSource, build_at

        problem = build_at(context.grader(self.deck, report), self.line, report)
        aim = f"{problem.measure} {problem.aim}"
        return BuildSource(self.deck, problem, context, "build a strategy", aim)

    def open(self, app: Host) -> None:
        app.start_drill(self.deck.title, self.source)
