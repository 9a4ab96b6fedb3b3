"""The news that a step of the course is passed."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from trainer.features.course.ui.course_map import CourseMap, Route
from trainer.ui.dialogs.dialog import Dialog
from trainer.ui.widgets.bars import KeyBar


class PassedDialog(Dialog[bool]):
    """Gives True if the player goes on to the next step."""

    DEFAULT_CSS = """
    #passed {
        width: 60;
        height: auto;
        padding: 1 2 0 2;
        border: round $correct;
        background: $background;
    }
    PassedDialog Static { text-align: center; margin-bottom: 1; }
    PassedDialog CourseMap { height: 1; margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "close(True)", "next step"),
        Binding("escape,q", "close", "see the summary"),
    ]

    def __init__(self, title: str, route: Route) -> None:
        super().__init__()
        self._heading, self._route = title, route

    def compose(self) -> ComposeResult:
        following = self._route.next
        onward = f"Next is step {following.step}, {following.title}: {following.tagline}"
        if following.name in self._route.passed:
            onward = (
                f"That is the whole course. {following.title} has cost you most, so try it again."
            )
        with Vertical(id="passed"):
            yield Static(Content.assemble(("✓ Passed  ", "bold $correct"), (self._heading, "bold")))
            yield (course_map := CourseMap())
            course_map.show(self._route)
            yield Static(Content(onward))
            yield KeyBar()
