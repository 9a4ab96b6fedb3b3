"""The map of the course, and the dialog that shows it when a step is passed."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from trainer.decks.catalogue import Entry
from trainer.ui.dialogs.dialog import Dialog
from trainer.ui.widgets.bars import KeyBar
from trainer.ui.widgets.canvas import Canvas, Pen, Picture, Span


def skip_key(action: str) -> Binding:
    """The key that goes straight to a step's tests, wherever the course is shown."""
    tooltip = "If you know the step already, go straight to its tests. Passing them passes it."
    return Binding("x", action, "skip to test", tooltip=tooltip)


class Route(NamedTuple):
    course: Sequence[Entry]
    passed: Collection[str]
    next: Entry

    @property
    def steps(self) -> dict[int, bool]:
        """Whether each numbered step is passed. A step can have several decks."""
        numbers = dict.fromkeys(entry.step or 0 for entry in self.course)
        waiting = {entry.step for entry in self.course if entry.name not in self.passed}
        return {number: number not in waiting for number in numbers}

    def spans(self, passed: Pen, ahead: Pen, following: Pen, width: int) -> list[Span]:
        """Where the numbers do not fit, only the next step and the last keep theirs."""
        is_tight = len("─".join(map(str, self.steps))) + len("[]") > width
        spans: list[Span] = []
        for number, is_passed in self.steps.items():
            if is_passed:
                spans += [("━", passed), ("✓", passed)]
            elif number == self.next.step:
                spans += [("━", passed), (f"[{number}]", following)]
            else:
                is_dot = is_tight and number != self.course[-1].step
                spans += [("─", ahead), ("·" if is_dot else str(number), ahead)]
        return spans[1:]


class CourseMap(Picture[Route]):
    def draw(self, canvas: Canvas, shown: Route) -> None:
        pens = Pen("correct", bold=True), Pen("muted"), Pen("ink", "primary", True)
        canvas.centre(canvas.width // 2, 0, *shown.spans(*pens, canvas.width))


class PassedDialog(Dialog[str]):
    """The news of a pass. It returns "step" or "tests" if the player goes on to the next."""

    DEFAULT_CSS = """
    #passed {
        width: 66;
        height: auto;
        padding: 1 2 0 2;
        border: round $correct;
        background: $background;
    }
    PassedDialog Static { text-align: center; margin-bottom: 1; }
    PassedDialog CourseMap { height: 1; margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "close('step')", "next step"),
        skip_key("close('tests')"),
        Binding("escape,q", "close", "see the summary"),
    ]

    def __init__(self, title: str, route: Route) -> None:
        super().__init__()
        self._heading, self._route = title, route

    def compose(self) -> ComposeResult:
        following = self._route.next
        is_same_step = self._heading.startswith(f"Step {following.step}:")
        lead = (
            f"Step {following.step} goes on with"
            if is_same_step
            else f"Next is step {following.step},"
        )
        onward = f"{lead} {following.title}: {following.tagline}"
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
