"""A drill's headline figures, in tiles, and its counts by grade."""

from __future__ import annotations

from textual.geometry import Region

from trainer.records.grades import GRADES
from trainer.records.tally import Tally
from trainer.ui.widgets.canvas import MUTED, Canvas, Pen, Picture, Span
from trainer.ui.widgets.theme import GRADE_MARKS

Tile = tuple[Span, str]


class Scoreboard(Picture[list[Tile]]):
    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self._tally = tally

    def draw(self, canvas: Canvas, tiles: list[Tile]) -> None:
        width = (canvas.width + 1) // len(tiles)
        for index, (figure, caption) in enumerate(tiles):
            area = Region(index * width, 0, width - 1, 4)
            canvas.slab(area, "panel", bevel=0)
            canvas.centre(area.x + area.width // 2, 1, figure)
            canvas.centre(area.x + area.width // 2, 2, (caption, MUTED))
        self._paint_grades(canvas, width * len(tiles) - 1)

    def _paint_grades(self, canvas: Canvas, width: int) -> None:
        tally, counted, legend = self._tally, 0, []
        for grade in GRADES:
            times = tally.grades[grade]
            if times and canvas.height > 5:
                start = round(width * counted / tally.decisions)
                counted += times
                canvas.write(start, 4, "━" * (width - start), Pen(grade))
            pen = Pen(grade) if times else MUTED
            legend.append((f"  {GRADE_MARKS[grade]} {grade} {times:,}  ", pen))
        canvas.centre(width // 2, canvas.height - 1, *legend)
