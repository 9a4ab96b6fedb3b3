"""One question on the screen, from being asked until its verdict is left."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.geometry import Region

from trainer.records.quiz import Marking, QuizRecord
from trainer.ui.widgets.bars import Hint
from trainer.ui.widgets.canvas import MUTED, PLAIN, Canvas, Pen, Span, width_of
from trainer.ui.widgets.theme import GRADE_MARKS

FELT_TEXT, FELT_BOLD = Pen("felt-text"), Pen("felt-text", bold=True)
FELT_FAINT, GOLD = Pen("felt-muted"), Pen("gold", bold=True)


class Controls(NamedTuple):
    """What a sheet may do to its screen."""

    submit: Callable[[str], None]
    click: Callable[[Callable[[], object]], None]  # does it, if the question is still open


class Sheet:
    """Subclasses `paint`, and turn keys into an answer."""

    KEYS: ClassVar[Mapping[str, str]] = {}  # for the help
    LEAVES_ROOM: ClassVar[bool] = False  # for the lesson, on a wide screen

    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self.verdict: Marking | None = None
        self.notice: Span | None = None

    @property
    def hints(self) -> Sequence[Hint]:
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def key(self, event: events.Key) -> bool:
        """Whether the key meant anything. May raise `InputError`."""
        raise NotImplementedError

    def reveal(self, record: QuizRecord) -> None:
        self.verdict, self.notice = record.verdict, None

    def on_click(self, canvas: Canvas, area: Region, act: Callable[[], object]) -> None:
        canvas.on_click(area, lambda: self.controls.click(act))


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


def paint_button(canvas: Canvas, area: Region, key: str, label: str, colour: str) -> None:
    canvas.slab(area, colour, bevel=0)
    spans = [(f" {key} ", Pen(colour, "ink", True)), (f" {label}", Pen("ink", bold=True))]
    canvas.spans(area.x + (area.width - width_of(spans)) // 2, area.y + 1, spans)
