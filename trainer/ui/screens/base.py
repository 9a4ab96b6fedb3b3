"""What the trainer's screens have in common."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from trainer.decks.topic import Topic
from trainer.drills.context import Context
from trainer.ui.dialogs.reading import help_on

NEXT_PANE = Binding("tab", "app.focus_next", "pane", tooltip="Go to the next pane.")


def pane(title: str, content: Widget, name: str | None = None) -> VerticalScroll:
    box = VerticalScroll(content, classes="pane", id=name)
    box.border_title = Content(title)
    return box


def leave(description: str) -> Binding:
    return Binding("escape,q", "leave", description, key_display="esc", tooltip="Leave. So does q.")


class TrainerScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "help"),
        leave("back"),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context

    @property
    def topic(self) -> Topic | None:
        """The one whose rules and lesson `?` gives."""
        return None

    def action_help(self) -> None:
        self.app.push_screen(help_on(self.topic, self))

    def action_leave(self) -> None:
        if self.is_active:
            self.app.pop_screen()
