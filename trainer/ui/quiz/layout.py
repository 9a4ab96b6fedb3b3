"""Where things go in a view that has the hand grid, and the strip of table at its top."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from trainer.ui.quiz.view import wrap
from trainer.ui.widgets.canvas import FELT_TEXT, Canvas, Pen
from trainer.ui.widgets.cards import SUITED, SUITED_MINI, draw_suited, row_width
from trainer.ui.widgets.grid import SIDE, grid_size

_LIST_WIDTH, _COLUMN_WIDTH = 26, 46
_TALL_TABLE = SUITED.height + 2


class Regions(NamedTuple):
    table: Region
    grid: Region
    caption: Region  # the row under the grid
    side: Region  # as high as a small grid
    panel: Region  # for the answer or its verdict
    is_roomy: bool


def regions_of(canvas: Canvas, panel_rows: int) -> Regions:
    """The table shrinks to leave `panel_rows`. A large screen has the panel beside a large grid."""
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
    """Where there is only one row, `brief` stands for the cards and the story."""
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
    lines += [("", FELT_TEXT)] * (size == SUITED) + [(ask, Pen("gold", bold=True))]
    top = area.y + max(area.height - len(lines), 0) // 2
    for y, (line, pen) in enumerate(lines[: area.height], top):
        canvas.write(x, y, line, pen)
