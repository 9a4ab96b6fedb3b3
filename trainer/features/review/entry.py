"""The ways into the list of mistakes, and into retrying them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from trainer.features.review.sitting import SITTING
from trainer.records.answer import Mistake
from trainer.ui.destinations import Host


@dataclass(frozen=True)
class Mistakes:
    drill_id: str | None = None  # None lists the mistakes of all drills.
    asks_due: bool = False  # Whether to retry those that are due before showing the list.
    sitting: int = SITTING

    def open(self, app: Host) -> None:
        from trainer.features.review.ui.mistakes import MistakesScreen

        review = partial(Review, sitting=self.sitting)
        app.push_screen(MistakesScreen(app.context, self.drill_id, review))
        if self.asks_due:
            review().open(app)


@dataclass(frozen=True)
class Review:
    mistakes: Sequence[Mistake] | None = None  # None stands for those that are due.
    first: int = 0
    retries_at_once: bool = True
    sitting: int = SITTING

    def open(self, app: Host) -> None:
        from trainer.features.review.ui.screen import ReviewScreen

        context, first = app.context, self.first
        mistakes = self.mistakes or context.store.due(context.clock(), self.sitting)
        if self.retries_at_once:  # Only a sitting has a limit; stepping through a list has none.
            mistakes, first = mistakes[first : first + self.sitting], 0
        if mistakes:
            app.push_screen(ReviewScreen(context, mistakes, first, self.retries_at_once))
