"""What the quizzes' views have in common: the layout, the table and the verdict."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Region, Size

from trainer.features.quizzes.records import Marking
from trainer.records.answer import AnyAnswer
from trainer.ui.dialogs.reading import ReadingDialog, working_of
from trainer.ui.lone_view import FIRST_ANSWER, LoneView, Posed, paragraph, wrap
from trainer.ui.widgets.canvas import (
    FELT_TEXT,
    GOLD,
    MUTED,
    PLAIN,
    Canvas,
    Pen,
)
from trainer.ui.widgets.cards import SUITED, SUITED_MINI, draw_suited, row_width
from trainer.ui.widgets.grid import SIDE, grid_size
from trainer.ui.widgets.theme import GRADE_MARKS, badge_of

_LIST_WIDTH, _COLUMN_WIDTH = 26, 46
_TALL_TABLE = SUITED.height + 2


class QuizView(LoneView[Posed]):
    BINDINGS: ClassVar[list[BindingType]] = [FIRST_ANSWER]

    @property
    def verdict(self) -> Marking | None:
        return self.graded.any_verdict if self.graded else None

    def working(self) -> ReadingDialog:
        assert self.verdict is not None
        lead = f"{self.verdict.headline} {self.verdict.why}"
        return working_of("Working", lead, self.verdict.working)

    def row(self, answer: AnyAnswer, is_secret: bool) -> Content:
        verdict = answer.verdict
        grade = (f"{GRADE_MARKS[verdict.grade]:<2}{verdict.given:>7}", f"${verdict.grade}")
        return Content.assemble(f"{verdict.concept:<18}", grade)


def centred(canvas: Canvas, area: Region, y: int, text: str, pen: Pen = PLAIN) -> int:
    for line in wrap(text, area.width):
        canvas.centre(area.x + area.width // 2, y, (line, pen))
        y += 1
    return y


def paint_verdict(canvas: Canvas, area: Region, verdict: Marking, parts: int, gap: int = 0) -> int:
    """Paint the verdict and the first `parts` of its working. Returns the next free row."""
    x = canvas.write(area.x, area.y, *badge_of(verdict.grade)) + 2
    beside = Region(x, area.y, area.right - x, area.height)
    y = paragraph(canvas, beside, area.y, verdict.headline, Pen(verdict.grade, bold=True))
    y = paragraph(canvas, area, y + gap, verdict.why) + gap
    for part in verdict.working[:parts]:
        start, y = y, paragraph(canvas, area, y, f"{part.heading}: {part.text}")
        if start < area.bottom:
            canvas.write(area.x, start, f"{part.heading}:"[: area.width], MUTED)
    return y


class Regions(NamedTuple):
    table: Region
    grid: Region
    caption: Region  # the row under the grid
    side: Region  # as high as a small grid
    panel: Region  # for the answer or its verdict
    is_roomy: bool


def regions_of(canvas: Canvas, panel_rows: int) -> Regions:
    """Divide the screen, shrinking the table to leave `panel_rows`.

    On a large screen, the panel goes beside a large grid instead of under it.
    """
    width, height = canvas.width - 2, canvas.height
    if height >= 2 * SIDE + 5 and width >= 5 * SIDE + _COLUMN_WIDTH + 3:
        table = _TALL_TABLE if height >= 2 * SIDE + _TALL_TABLE + 3 else SUITED_MINI.height
        top = table + 1 + max(height - table - 2 * SIDE - 4, 0) // 3
        size = grid_size(Size(width - _COLUMN_WIDTH - 3, 2 * SIDE))
        column = min(width - size.width - 3, 72)
        grid = Region(1 + (width - size.width - 3 - column) // 2, top, *size)
        side = Region(grid.right + 3, top, column, SIDE)
        panel = Region(side.x, side.bottom, column, height - side.bottom)
        caption = Region(grid.x, grid.bottom, grid.width, 1)
        return Regions(Region(0, 0, canvas.width, table), grid, caption, side, panel, True)
    spare = height - SIDE - 1 - panel_rows
    table = next((rows for rows in (_TALL_TABLE, SUITED_MINI.height) if spare >= rows), 1)
    gap = int(spare >= table + 2)
    grid = Region(1, table + gap, *grid_size(Size(width - _LIST_WIDTH, SIDE)))
    side = Region(grid.right + 2, grid.y, width - grid.width - 2, SIDE)
    caption = Region(1, grid.bottom, width, 1)
    panel = Region(1, caption.bottom + gap, width, max(height - caption.bottom - gap, 0))
    return Regions(Region(0, 0, canvas.width, table), grid, caption, side, panel, False)


def paint_table(
    canvas: Canvas, area: Region, cards: Sequence[str], story: str, brief: str, ask: str
) -> None:
    """Paint the cards and the story, or just `brief` if there is only one row."""
    canvas.fill(area, "felt")
    if area.height < SUITED_MINI.height:
        canvas.write(area.x + 1, area.y, brief, FELT_TEXT)
        return
    size = SUITED if area.height >= SUITED.height else SUITED_MINI
    x = area.x + (1 if size == SUITED_MINI else 3)
    if cards:
        draw_suited(canvas, x, area.y + (area.height - size.height) // 2, cards, size)
        x += row_width(len(cards), size) + (2 if size == SUITED_MINI else 4)
    width = area.right - x - 1
    opening, _, price = story.rpartition(". ")
    by_sentence = [*wrap(f"{opening}.", width), *wrap(price, width)]
    told = by_sentence if opening and len(by_sentence) < area.height else wrap(story, width)
    lines = [(line, FELT_TEXT) for line in told]
    lines += [("", FELT_TEXT)] * (size == SUITED) + [(ask, GOLD)]
    top = area.y + max(area.height - len(lines), 0) // 2
    for y, (line, pen) in enumerate(lines[: area.height], top):
        canvas.write(x, y, line, pen)
