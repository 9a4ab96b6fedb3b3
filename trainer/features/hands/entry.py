"""The ways into the player's own hands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.drill.context import Context
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.overview import whole_overview
from trainer.features.hands.store import HandStore
from trainer.records.tally import DrillTally
from trainer.ui.destinations import Host, MenuItem


@dataclass(frozen=True)
class YourHands:
    def open(self, app: Host) -> None:
        from trainer.features.hands.ui.list_screen import YourHandsScreen

        app.push_screen(YourHandsScreen(app.context, OneHand))


@dataclass(frozen=True)
class OneHand:
    saved: SavedHand

    def open(self, app: Host) -> None:
        from trainer.features.hands.ui.hand_screen import OneHandScreen

        app.push_screen(OneHandScreen(app.context, self.saved))


def _hands_news(context: Context, drills: Sequence[DrillTally]) -> str:
    overview = whole_overview(HandStore(context.store))
    return overview.counts if overview.total else ""


YOUR_HANDS = MenuItem(
    "g",
    "Your hands",
    "Grade the hands you really played, and drill the mistakes",
    "Add hand histories from PokerStars or GGPoker. Each pot that was heads-up on the "
    "flop is solved with the sizes that were bet, and your decisions are graded.",
    YourHands(),
    _hands_news,
)
