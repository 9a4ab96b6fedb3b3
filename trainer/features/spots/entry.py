"""The way into the form for a spot of the player's own."""

from __future__ import annotations

from dataclasses import dataclass, field

from trainer.ui.destinations import Host


@dataclass(frozen=True)
class OwnSpot:
    draft: dict[str, str] = field(default_factory=dict)  # The form keeps what was typed here.

    def open(self, app: Host) -> None:
        from trainer.features.spots.ui.screen import SpotForm

        app.push_screen(SpotForm(app.context, self.draft))
