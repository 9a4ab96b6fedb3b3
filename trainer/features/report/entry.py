"""The ways into the report, and into the drill of a leak."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from solver.progress import Report
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.features.report.leaks import Leak
from trainer.features.report.report import counts_text, usual_filters
from trainer.features.report.tallies import Tallies
from trainer.records.tally import DrillTally
from trainer.ui.destinations import Host, MenuItem

if TYPE_CHECKING:
    from trainer.drill.source import Source


@dataclass(frozen=True)
class YourHands:
    def open(self, app: Host) -> None:
        from trainer.features.report.ui.screen import ReportScreen

        app.push_screen(ReportScreen(app.context, DrillLeak))


@dataclass(frozen=True)
class DrillLeak:
    leak: Leak

    def source(self, context: Context, report: Report) -> Source:
        from trainer.features.report.drills import leak_source

        return leak_source(self.leak, context, report)

    def open(self, app: Host) -> None:
        app.start_drill("Your leak", self.source, self)

    def again(self, topic: Topic | None) -> DrillLeak:
        return self


def _hands_news(context: Context, drills: Sequence[DrillTally]) -> str:
    tallies = Tallies(context.store.database, usual_filters(context.store))
    hands, _ = tallies.hands()
    return counts_text(hands, *tallies.progress()) if hands else ""


YOUR_HANDS = MenuItem(
    "g",
    "Your hands",
    "Find the leaks in the hands you really played, and drill them",
    "Add the hand histories from your poker site. Your decisions are graded against the solver, "
    "and the report ranks the habits that cost you most.",
    YourHands(),
    _hands_news,
)
