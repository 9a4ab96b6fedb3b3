"""The headline figures of some hands: EV lost, the leak beside it, and the counts by grade."""

from __future__ import annotations

from textual.geometry import Region

from trainer.records import wording
from trainer.records.decision import GRADES, LeakReport, grade_of
from trainer.records.tally import Tally
from trainer.ui.widgets.canvas import MUTED, STRONG, Canvas, Drawing, Pen, Span
from trainer.ui.widgets.theme import GRADE_MARKS

Tile = tuple[Span, str]


def leak_tile(report: LeakReport | None) -> Tile:
    if report is None:
        return ("…", MUTED), "leak"
    if report.leaks:
        pen = Pen(grade_of(report.price / report.starting_pot), bold=True)
        return (f"{wording.leak_score(report)} of the pot", pen), "leaked a hand"
    if report.is_enough:
        return ("No leak", Pen("correct", bold=True)), f"in {wording.count(report.hands, 'hand')}"
    return ("Leak unknown", STRONG), "too few hands"


class Scoreboard(Drawing):
    def __init__(self, tally: Tally, pot: float) -> None:
        super().__init__()
        self._tally, self._pot, self._second = tally, pot, leak_tile(None)

    def show_second_score(self, tile: Tile) -> None:
        self._second = tile
        self.repaint()

    def tiles(self) -> list[Tile]:
        tally, rate = self._tally, self._tally.pots_per_100
        lost = "–" if rate is None else f"{wording.ev(rate * self._pot, self._pot)} chips"
        right = "–" if tally.accuracy is None else f"{wording.share(tally.accuracy)} correct"
        return [
            ((lost, Pen(grade_of((rate or 0) / 100), bold=True)), "EV lost per 100 hands"),
            self._second,
            ((right, STRONG), f"in {wording.count(tally.hands, 'hand')}"),
        ]

    def paint(self, canvas: Canvas) -> None:
        tiles = self.tiles()
        width = (canvas.width + 1) // len(tiles)
        for place, (figure, caption) in enumerate(tiles):
            area = Region(place * width, 0, width - 1, 4)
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
