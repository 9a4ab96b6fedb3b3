"""What the trainer's screens have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, cast

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from trainer.decks.deck import Deck

if TYPE_CHECKING:
    from trainer.ui.app import TrainerApp


def pane(title: str, content: Widget, name: str | None = None) -> VerticalScroll:
    box = VerticalScroll(content, classes="pane", id=name)
    box.border_title = Content(title)
    return box


class Page(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("question_mark,f1", "help", "Help"),
        ("escape,q", "leave", "Back"),
    ]

    @property
    def trainer(self) -> TrainerApp:
        return cast("TrainerApp", self.app)

    @property
    def deck_in_view(self) -> Deck | None:
        """The deck whose rules `?` gives."""
        return None

    def action_help(self) -> None:
        from trainer.ui.dialogs.reading import help_on

        if self.is_active:
            self.app.push_screen(help_on(self.deck_in_view))

    def action_leave(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def complain(self, message: str) -> None:
        self.notify(message, severity="error", markup=False, timeout=10)
