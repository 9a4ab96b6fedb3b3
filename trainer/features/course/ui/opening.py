"""The drill screen for the guided opening."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import Binding, BindingType

from trainer.drill.source import Source
from trainer.ui.destinations import Destination
from trainer.ui.drill_screen import DrillScreen, going_on
from trainer.ui.screen import go


class OpeningScreen(DrillScreen):
    """The opening has no lesson and no summary. Its last hand leads straight to step 1."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *going_on("play on", "next hand", "step 1"),
        Binding("escape,q", "leave", "skip", key_display="esc"),
    ]

    def __init__(self, source: Source, then: Destination) -> None:
        super().__init__(source)
        self._then = then

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("hint", "lesson") and super().check_action(action, parameters)

    def action_leave(self) -> None:
        if self.drill.is_finished:
            go(self, self._then, leaves=True)
        else:
            super().action_leave()

    def pause(self) -> None:
        if self.drill.is_finished:
            self.lead_on("step 1")
        else:
            super().pause()
