"""The course as a line of steps: those passed, the next, and those to come."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from trainer.decks.catalogue import Entry
from trainer.ui.widgets.canvas import Canvas, Pen, Picture, Span


class Route(NamedTuple):
    course: Sequence[Entry]
    passed: Collection[str]
    next: Entry

    @property
    def steps(self) -> dict[int, bool]:
        """Whether each is passed. A step can have several decks."""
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
