"""The base of the views that draw a question which is not part of a dealt hand."""

from __future__ import annotations

import textwrap
from typing import TypeVar, cast

from textual.binding import Binding
from textual.geometry import Region

from trainer.drill.exercise import Exercise
from trainer.records.answer import AnyAnswer
from trainer.ui.view import View
from trainer.ui.widgets.canvas import PLAIN, STRONG, Canvas, Pen, Picture, Span

Posed = TypeVar("Posed")
# Subclasses list this themselves, since binding → again would drop an inherited binding.
FIRST_ANSWER = Binding("right", "first_answer", "your first answer", key_display="→", priority=True)


class LoneView(View, Picture[Posed]):
    """Subclasses `draw` the problem, and turn keys into an answer."""

    OFFER = "This one went wrong. Answer again, or → shows what you did"

    posed: Posed  # Unlike `problem`, it stays set while the verdict shows.
    notice: Span | None = None

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        super().ask(exercise, aside)
        self.posed, self.notice = cast("Posed", exercise.problem), None
        self.screen.set_focus(self)
        self.show(self.posed)

    def show_verdict(self, answer: AnyAnswer, after: Exercise | None = None) -> None:
        self.problem, self.graded, self.notice, self.is_offer = None, answer, None, False
        self.screen.set_focus(self)
        self.repaint()
        self.refresh_bindings()

    def offer(self) -> None:
        super().offer()
        self.tell(self.OFFER)

    def tell(self, notice: str, is_error: bool = False) -> None:
        text = notice if notice.endswith("…") else f"{notice}."
        self.notice = text, Pen("error", bold=True) if is_error else STRONG
        self.repaint()

    def touched(self) -> None:
        """Call this when the player has begun or changed an answer."""
        self.notice, self.is_offer = None, False
        self.post_message(self.Touched())
        self.repaint()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "first_answer":
            return bool(self.mistake and (self.is_offer or self.graded))
        return super().check_action(action, parameters)

    def action_first_answer(self) -> None:
        assert self.mistake is not None
        self.show_verdict(self.mistake.record)


def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 1), break_on_hyphens=False)


def paragraph(canvas: Canvas, area: Region, y: int, text: str, pen: Pen = PLAIN) -> int:
    """Write wrapped text from row `y`, cut off at the bottom of `area`. Returns the next row."""
    for line in wrap(text, area.width):
        if y < area.bottom:
            canvas.write(area.x, y, line, pen)
        y += 1
    return y
