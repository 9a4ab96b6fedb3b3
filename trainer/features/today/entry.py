"""The way into the day's practice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.features.today import plan as today
from trainer.features.today.streak import streak
from trainer.records.tally import DrillTally
from trainer.ui.destinations import Host, MenuItem


@dataclass(frozen=True)
class Today:
    seed: int | None = None

    def open(self, app: Host) -> None:
        from trainer.features.today.source import TodaySource
        from trainer.features.today.ui import TodayScreen

        make = partial(TodaySource, app.context, self.seed)
        app.load("Today", make, lambda source: app.push_screen(TodayScreen(source, self)))

    def again(self, topic: Topic | None) -> Today:
        return replace(self, seed=None)


def _today_news(context: Context, drills: Sequence[DrillTally]) -> str:
    if not drills:
        return ""
    due, days = context.store.due_count(context.clock()), streak(context)
    what = "Done for today" if today.is_done(context) else today.contents(due)
    return what + f"; {days} days in a row" * (days > 1)


TODAY = MenuItem(
    "t",
    "Today",
    "Five minutes: your mistakes, some puzzles and a match",
    "About five minutes: the mistakes that are due for another try, a few puzzles at your "
    "level, the costliest leak in your own hands, and a short match against a flawed villain.",
    Today(),
    _today_news,
)
