"""The ways into the ladder of opponents, into one match, and into the endless run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from solver.progress import Report
from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.features.ladder.opponents import (
    MEDALS,
    Opponent,
    finished_matches,
    ladder,
    next_opponent,
)
from trainer.features.ladder.run.rules import TITLE
from trainer.records.tally import DrillTally
from trainer.ui.destinations import Host, MenuItem

if TYPE_CHECKING:
    from trainer.drill.source import Source


@dataclass(frozen=True)
class Opponents:
    def open(self, app: Host) -> None:
        from trainer.features.ladder.ui.screen import LadderScreen

        app.push_screen(LadderScreen(app.context, Match, Run()))


@dataclass(frozen=True)
class Match:
    opponent: Opponent
    seed: int | None = None

    def source(self, context: Context, report: Report) -> Source:
        from trainer.features.ladder.special_matches import match_against

        return match_against(self.opponent, context, self.seed, report)

    def open(self, app: Host) -> None:
        app.start_drill(self.opponent.full_title, self.source, self)

    def again(self, topic: Topic | None) -> Match:
        return replace(self, seed=None)


@dataclass(frozen=True)
class Run:
    seed: int | None = None

    def source(self, context: Context, report: Report) -> Source:
        from trainer.features.ladder.run.source import RunSource

        return RunSource(context, self.seed)

    def open(self, app: Host) -> None:
        app.start_drill(TITLE, self.source, self)

    def again(self, topic: Topic | None) -> Run:
        return Run()


def _opponents_news(context: Context, drills: Sequence[DrillTally]) -> str:
    matches, opponents = finished_matches(context.store), ladder().values()
    medals = Counter(opponent.medal(opponent.best(matches)) for opponent in opponents)
    won = ", ".join(f"{medals[medal]} {medal}" for medal in MEDALS if medals[medal])
    return won and f"{won}; next: {next_opponent(matches).full_title}"


OPPONENTS = MenuItem(
    "a",
    "Opponents",
    "Find each villain's flaw, and win a medal from it",
    "Short matches against villains who fold, call or bluff too much, a mystery, a shark "
    "and an endless run. Medals go by your decisions, not by the cards.",
    Opponents(),
    _opponents_news,
)
