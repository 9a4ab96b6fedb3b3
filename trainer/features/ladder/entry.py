"""The ways into the ladder of opponents, and into one match."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from solver.progress import Report
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.features.ladder.rungs import MEDALS, Rung, ladder, next_rung
from trainer.features.ladder.stats import finished_matches
from trainer.records.tally import DrillTally
from trainer.ui.destinations import Host, MenuItem

if TYPE_CHECKING:
    from trainer.drill.source import Source


@dataclass(frozen=True)
class Opponents:
    def open(self, app: Host) -> None:
        from trainer.features.ladder.ui import LadderScreen

        app.push_screen(LadderScreen(app.context, Match))


@dataclass(frozen=True)
class Match:
    rung: Rung
    seed: int | None = None

    def source(self, context: Context, report: Report) -> Source:
        from trainer.features.ladder.source import MatchSource

        return MatchSource(self.rung, context, self.seed, report)

    def open(self, app: Host) -> None:
        app.start_drill(self.rung.full_title, self.source, self)

    def again(self, topic: Topic | None) -> Match:
        return replace(self, seed=None)


def _opponents_news(context: Context, drills: Sequence[DrillTally]) -> str:
    matches, rungs = finished_matches(context.store), ladder().values()
    medals = Counter(rung.medal(rung.best(matches)) for rung in rungs)
    won = ", ".join(f"{medals[medal]} {medal}" for medal in MEDALS if medals[medal])
    return won and f"{won}; next: {next_rung(matches).full_title}"


OPPONENTS = MenuItem(
    "a",
    "Opponents",
    "Find each villain's flaw, and win a medal from it",
    "Short matches against villains who fold, call or bluff too much, a mystery, and a "
    "shark that learns your habits. Medals go by your decisions, not by the cards.",
    Opponents(),
    _opponents_news,
)
