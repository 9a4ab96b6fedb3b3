"""What the views of the quizzes' questions have in common."""

from __future__ import annotations

import textwrap
from typing import Any, ClassVar, Generic, TypeVar, cast

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region

from trainer.drills.exercise import Exercise
from trainer.quiz.problem import QuizProblem
from trainer.records.answer import AnyAnswer
from trainer.records.quiz import Marking
from trainer.ui.dialogs.reading import ReadingDialog, working_of
from trainer.ui.view import View
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Drawing, Pen, Span
from trainer.ui.widgets.theme import GRADE_MARKS

Posed = TypeVar("Posed", bound=QuizProblem[Any])


class QuizView(View, Drawing, Generic[Posed]):
    """Subclasses `paint_question`, and turn keys into an answer."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "first_answer", "your first answer", key_display="→", priority=True)
    ]

    posed: Posed
    notice: Span | None = None

    @property
    def verdict(self) -> Marking | None:
        return self.graded.any_verdict if self.graded else None

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        super().ask(exercise, aside)
        self.posed, self.notice = cast("Posed", exercise.problem), None
        self.screen.set_focus(self)
        self.repaint()

    def show_verdict(self, answer: AnyAnswer, after: Exercise) -> None:
        self.reveal(answer)

    def reveal(self, answer: AnyAnswer) -> None:
        self.problem, self.graded, self.notice, self.is_offer = None, answer, None, False
        self.repaint()
        self.refresh_bindings()

    def offer(self) -> None:
        super().offer()
        self.tell("This one went wrong. Answer again, or → shows what you did")

    def tell(self, notice: str, is_error: bool = False) -> None:
        self.notice = f"{notice}.", Pen("error", bold=True) if is_error else STRONG
        self.repaint()

    def touched(self) -> None:
        """The player has begun or changed an answer."""
        self.notice, self.is_offer = None, False
        self.post_message(self.Touched())
        self.repaint()
        self.refresh_bindings()

    def working(self) -> ReadingDialog:
        assert self.verdict is not None
        lead = f"{self.verdict.headline} {self.verdict.why}"
        return working_of("Working", lead, self.verdict.working)

    def row(self, answer: AnyAnswer, is_secret: bool) -> Content:
        verdict = answer.verdict
        grade = (f"{GRADE_MARKS[verdict.grade]:<2}{verdict.given:>7}", f"${verdict.grade}")
        return Content.assemble(f"{verdict.concept:<18}", grade)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "first_answer":
            return bool(self.mistake and (self.is_offer or self.graded))
        return super().check_action(action, parameters)

    def action_first_answer(self) -> None:
        assert self.mistake is not None
        self.reveal(self.mistake.record)

    def paint(self, canvas: Canvas) -> None:
        if hasattr(self, "posed"):
            self.paint_question(canvas)

    def paint_question(self, canvas: Canvas) -> None:
        raise NotImplementedError


def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 1), break_on_hyphens=False)


def paragraph(canvas: Canvas, area: Region, y: int, text: str, pen: Pen = PLAIN) -> int:
    """From row `y`, as far as `area` goes. Returns the row after it."""
    for line in wrap(text, area.width):
        if y < area.bottom:
            canvas.write(area.x, y, line, pen)
        y += 1
    return y


def centred(canvas: Canvas, area: Region, y: int, text: str, pen: Pen = PLAIN) -> int:
    for line in wrap(text, area.width):
        canvas.centre(area.x + area.width // 2, y, (line, pen))
        y += 1
    return y


def paint_verdict(canvas: Canvas, area: Region, verdict: Marking, parts: int, gap: int = 0) -> int:
    """With the first `parts` of its working. Returns the row after it."""
    grade = verdict.grade
    badge = f" {GRADE_MARKS[grade]} {grade.upper()} "
    x = canvas.write(area.x, area.y, badge, Pen("ink", grade, True)) + 2
    beside = Region(x, area.y, area.right - x, area.height)
    y = paragraph(canvas, beside, area.y, verdict.headline, Pen(grade, bold=True))
    y = paragraph(canvas, area, y + gap, verdict.why) + gap
    for part in verdict.working[:parts]:
        start, y = y, paragraph(canvas, area, y, f"{part.heading}: {part.text}")
        if start < area.bottom:
            canvas.write(area.x, start, f"{part.heading}:"[: area.width], MUTED)
    return y
