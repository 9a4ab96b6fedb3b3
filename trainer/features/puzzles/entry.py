"""The ways into rated puzzles and the rush."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.features.puzzles.rating import CAVEAT, Ratings, puzzle_attempts, rush_best
from trainer.records.tally import DrillTally
from trainer.ui.destinations import Host, MenuItem


@dataclass(frozen=True)
class Puzzles:
    theme: str | None = None
    length: int | None = None
    seed: int | None = None
    is_rush: bool = False

    def open(self, app: Host) -> None:
        from trainer.features.puzzles.rush import RushSource
        from trainer.features.puzzles.source import PuzzleSource
        from trainer.features.puzzles.ui.screen import PuzzleScreen, RushScreen

        settings = app.context, self.length, self.theme, self.seed
        if self.is_rush:
            app.push_screen(RushScreen(RushSource(*settings), self))
        else:
            app.push_screen(PuzzleScreen(PuzzleSource(*settings), self))

    def again(self, topic: Topic | None) -> Puzzles:
        return replace(self, seed=None)


def _puzzle_news(context: Context, drills: Sequence[DrillTally]) -> str:
    ratings = Ratings(puzzle_attempts(context.store))
    advice = f"; the theme to work on is {ratings.weakest}" if ratings.weakest else ""
    return f"Rating {ratings.overall}{advice}" if ratings.rated else ""


def _rush_news(context: Context, drills: Sequence[DrillTally]) -> str:
    best = rush_best(context.store)
    return f"Three minutes or three misses; your best is {best}" if best else ""


RATED_PUZZLES = MenuItem(
    "z",
    "Puzzles",
    "One decision each, at your level, without end",
    "Both ranges are on the screen, and one answer is clearly right. They follow your "
    f"rating, and lean to your weakest theme. {CAVEAT}",
    Puzzles(),
    _puzzle_news,
)
PUZZLE_RUSH = MenuItem(
    "u",
    "Rush",
    "Three minutes or three misses, harder as it goes",
    "Solve as many puzzles as you can. The clock runs only while a puzzle is open, and "
    "your rating is not at stake. You can go over the misses afterwards.",
    Puzzles(is_rush=True),
    _rush_news,
)
