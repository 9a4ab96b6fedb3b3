"""The way into one of the player's own hands."""

from __future__ import annotations

from dataclasses import dataclass

from trainer.features.hands.gradings import SavedHand
from trainer.ui.destinations import Host


@dataclass(frozen=True)
class OneHand:
    saved: SavedHand

    def open(self, app: Host) -> None:
        from trainer.features.hands.ui.hand_screen import screen_of

        app.push_screen(screen_of(app.context, self.saved))
