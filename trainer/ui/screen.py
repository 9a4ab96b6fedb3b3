"""What the trainer's screens have in common."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import OptionList

from trainer.decks.topic import Topic
from trainer.drill.context import Context
from trainer.ui.destinations import Destination
from trainer.ui.dialogs.reading import help_on

NEXT_PANE = Binding("tab", "app.focus_next", "pane", tooltip="Go to the next pane.")


def pane(title: str, content: Widget, name: str | None = None) -> VerticalScroll:
    box = VerticalScroll(content, classes="pane", id=name)
    box.border_title = Content(title)
    return box


def leave(description: str) -> Binding:
    return Binding("escape,q", "leave", description, key_display="esc", tooltip="Leave. So does q.")


class TrainerScreen(Screen[None]):
    DEFAULT_CSS = """
    TrainerScreen {
        .pane, OptionList, ResultsChart {
            height: 1fr;
            max-height: 100%;
            padding: 0 1;
            background: $background;
            border: round $rule;
            border-title-color: $muted;
            &:focus {
                border: round $primary 60%;
                border-title-color: $primary;
                background-tint: transparent;
            }
        }
        OptionList {
            padding: 0;
            text-wrap: nowrap;
            text-overflow: ellipsis;
            & > .option-list--option { padding: 0 1; }
            & > .option-list--separator { color: $track; }
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "help"),
        leave("back"),
    ]

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.topic: Topic | None = None  # The help shows this topic's rules.

    def action_help(self) -> None:
        self.app.push_screen(help_on(self.topic, self))

    def action_leave(self) -> None:
        if self.is_active:
            self.app.pop_screen()


@dataclass
class Go(Message):
    origin: Screen[object]
    destination: Destination
    leaves: bool  # whether the origin closes first


def go(node: DOMNode, destination: Destination, leaves: bool = False) -> None:
    node.app.post_message(Go(node.screen, destination, leaves))


class PickList(OptionList):
    """A click picks a line to read about, and a second click plays it."""

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        clicked = event.style.meta.get("option")
        if clicked == self.highlighted:
            self.action_select()
        elif clicked is not None:
            self.highlighted = clicked
