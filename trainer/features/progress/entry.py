"""The way into Progress."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.drill.context import Context
from trainer.records.tally import DrillTally, total
from trainer.records.wording import count, rate
from trainer.ui.destinations import Host, MenuItem


@dataclass(frozen=True)
class History:
    drills: Sequence[DrillTally] | None = None  # Given if they are already read.

    def open(self, app: Host) -> None:
        from trainer.features.progress.ui import ProgressScreen

        drills = self.drills or app.context.store.stats.tallies()
        app.push_screen(ProgressScreen(app.context, drills))


def _progress_news(context: Context, drills: Sequence[DrillTally]) -> str:
    tally = total(drills)
    if (lost := tally.pots_per_100) is None:
        return ""
    return f"EV lost {rate(lost)} of the pot a hand, in {count(tally.hands, 'practice hand')}"


PROGRESS = MenuItem(
    "p",
    "Progress",
    "What your mistakes cost, and where",
    "Your results over time, the ideas and habits that cost you most, and the mistakes "
    "of each drill.",
    History(),
    _progress_news,
)
