"""The ways into the list of mistakes, and into retrying them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.records.answer import Mistake
from trainer.ui.destinations import Host


@dataclass(frozen=True)
class Mistakes:
    drill_id: str | None = None  # None lists the mistakes of all drills.
    asks_due: bool = False  # Whether to retry those that are due before showing the list.

    def open(self, app: Host) -> None:
        from trainer.features.review.ui.mistakes import MistakesScreen

        app.push_screen(MistakesScreen(app.context, self.drill_id, Review))
        if self.asks_due:
            Review().open(app)


@dataclass(frozen=True)
class Review:
    mistakes: Sequence[Mistake] | None = None  # None stands for those that are due.
    first: int = 0
    retries_at_once: bool = True

    def open(self, app: Host) -> None:
        from trainer.features.review.ui.screen import ReviewScreen

        context = app.context
        if mistakes := self.mistakes or context.store.due(context.clock()):
            app.push_screen(ReviewScreen(context, mistakes, self.first, self.retries_at_once))
