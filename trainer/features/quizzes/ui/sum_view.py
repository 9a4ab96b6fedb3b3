"""A sum: the bet on the table, a box to type in, and then the answer drawn to scale."""

from __future__ import annotations

from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.widgets import Input

from solver.errors import InputError
from trainer.drill.exercise import Exercise
from trainer.features.quizzes.arithmetic import SumProblem
from trainer.features.quizzes.records import Marking
from trainer.features.quizzes.ui.view import QuizView, centred, paint_verdict
from trainer.records.answer import AnyAnswer
from trainer.records.wording import amount, percent
from trainer.ui.lone_view import wrap
from trainer.ui.widgets.canvas import (
    FELT_BOLD,
    FELT_FAINT,
    FELT_TEXT,
    GOLD,
    KEY,
    MUTED,
    STRONG,
    Canvas,
    Pen,
)
from trainer.ui.widgets.figure_input import FigureInput

_TYPE_HELP = "Type a share, such as 25, 25%, 1/4, 0.25 or 3:1, then Enter."
_PANEL_ROWS, _ROOMY_ROWS = 13, 18
_WIDEST, _TALLEST = 90, 16


class SumView(QuizView[SumProblem]):
    DEFAULT_CSS = """
    SumView FigureInput { width: 16; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("insert", "type", "type a share", key_display="0-9", tooltip=_TYPE_HELP),
        Binding("enter", "answer", "answer"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._box = FigureInput("[0-9.,¼½¾-]")

    def compose(self) -> ComposeResult:
        yield self._box

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        super().ask(exercise, aside)
        with self._box.prevent(Input.Changed):
            self._box.clear()
        self._box.display = True
        self.screen.set_focus(self._box)

    def show_verdict(self, answer: AnyAnswer, after: Exercise | None = None) -> None:
        super().show_verdict(answer)
        self._box.display = False

    def on_input_changed(self) -> None:
        if self.problem and (self._box.value or not self.is_offer):
            self.touched()

    def action_type(self) -> None:
        self._box.focus()

    def action_answer(self) -> None:
        self.submit(self._box.value)

    def draw(self, canvas: Canvas, problem: SumProblem) -> None:
        is_roomy = canvas.height >= _ROOMY_ROWS + 12
        rows = _ROOMY_ROWS if is_roomy else _PANEL_ROWS
        table = Region(1, 0, canvas.width - 2, min(max(canvas.height - rows, 4), _TALLEST))
        self._paint_table(canvas, table)
        width = min(canvas.width - 2, _WIDEST)
        panel = Region((canvas.width - width) // 2, table.bottom + is_roomy, width, rows)
        y = centred(canvas, panel, panel.y, problem.ask, STRONG) + 1
        if self.verdict:
            below = Region(panel.x, y + 4 + is_roomy, width, panel.height)
            self._paint_scale(canvas, Region(panel.x, y, width, 3), self.verdict)
            paint_verdict(canvas, below, self.verdict, parts=2, gap=is_roomy)
        else:
            self._paint_box(canvas, panel, y + is_roomy)

    def _paint_table(self, canvas: Canvas, area: Region) -> None:
        canvas.slab(area, "felt", bevel=2)
        wager, middle = self.posed.question.wager, area.x + area.width // 2
        inside = area.shrink((0, 3, 0, 3))
        story = len(wrap(self.posed.situation, inside.width))
        if area.height < 6 + story:
            centred(canvas, inside, area.y + 1, self.posed.situation, FELT_TEXT)
            return
        gap = 1 + (area.height >= 12)
        top = area.y + (area.height - 2 - gap - story + 1) // 2
        last, first = wager.risk, wager.bet if wager.raise_to else 0
        mine, theirs = (first, last) if self.posed.is_facing else (last, first)
        reach = min(area.width // 4, 24)
        canvas.centre(middle, top, ("POT", FELT_FAINT))
        canvas.centre(middle, top + 1, (amount(wager.pot), GOLD))
        for name, chips, x in (("You", mine, middle - reach), ("Villain", theirs, middle + reach)):
            canvas.centre(x, top, (name, FELT_BOLD))
            if chips:
                canvas.centre(x, top + 1, ("● ", GOLD), (amount(chips), FELT_BOLD))
        centred(canvas, inside, top + 2 + gap, self.posed.situation, FELT_TEXT)

    def _paint_box(self, canvas: Canvas, panel: Region, y: int) -> None:
        box = Region(panel.x + panel.width // 2 - 10, y, 20, 3)
        canvas.slab(box, "rule", bevel=0)
        self._box.styles.offset = (box.x + 2, y + 1)
        with suppress(InputError):  # The error is shown only if the player presses Enter.
            read = self.posed.preview(self._box.value)
            canvas.write(box.right + 2, y + 1, f"= {read}", Pen("secondary"))
        centred(canvas, panel, y + 4, *(self.notice or (self.posed.how_to, MUTED)))

    def _paint_scale(self, canvas: Canvas, area: Region, verdict: Marking) -> None:
        ratio, given = self.posed.ratio, verdict.figures["share"]
        cut = round(area.width * ratio.share)
        part = f"{ratio.part_name} {amount(ratio.part)}".center(cut)
        rest = f"{ratio.rest_name} {amount(ratio.rest)}".center(area.width - cut)
        canvas.write(area.x, area.y + 1, part, Pen("ink", "primary", True))
        canvas.write(area.x + cut, area.y + 1, rest, Pen("ink", "secondary", True))
        _point(canvas, area, area.y, "▼", verdict.best, ratio.share, KEY)
        _point(canvas, area, area.y + 2, "▲", f"you: {percent(given)}", given, Pen(verdict.grade))


def _point(
    canvas: Canvas, area: Region, y: int, arrow: str, label: str, share: float, pen: Pen
) -> None:
    x = area.x + max(round(area.width * share) - 1, 0)
    if x + len(label) + 2 <= area.right:
        canvas.write(x, y, f"{arrow} {label}", pen)
    else:
        canvas.write(x - len(label) - 1, y, f"{label} {arrow}", pen)
