"""A drill's headline figure and grades, and its frequencies beside the equilibrium's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from trainer.grading.frequencies import HandFrequencies
from trainer.records import wording
from trainer.records.grades import GRADES
from trainer.records.tally import Tally
from trainer.ui.widgets.canvas import MUTED, STRONG, Canvas, Drawing, Pen, Picture, Span
from trainer.ui.widgets.theme import GRADE_MARKS


class Headline(NamedTuple):
    lead: list[Span]
    details: str


class Scoreboard(Picture[Headline]):
    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self._tally = tally

    def draw(self, canvas: Canvas, headline: Headline) -> None:
        canvas.slab(Region(0, 0, canvas.width, 4), "panel", bevel=0)
        canvas.centre(canvas.width // 2, 1, *headline.lead)
        canvas.centre(canvas.width // 2, 2, (headline.details, MUTED))
        self._paint_grades(canvas, canvas.width)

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


class FrequencyTable(Drawing):
    def __init__(self, rows: Sequence[HandFrequencies], seat_names: Sequence[str]) -> None:
        super().__init__()
        self._rows, self._seat_names = rows, seat_names
        nodes = len({row.where(seat_names) for row in rows})
        self._has_long_names = any(len(row.hand) > 1 for row in rows)
        lines = sum(len(row.actions) + self._has_long_names for row in rows)
        self.styles.height = max(2 * nodes + lines, 1)

    def paint(self, canvas: Canvas) -> None:
        if not self._rows:
            canvas.write(0, 0, "No decisions to compare.", MUTED)
            return
        column = max((canvas.width - 19) // 2, 6)
        yours, theirs, y, node = 19, 19 + column, 0, None
        canvas.write(yours + 1, 0, "You", Pen("primary"))
        canvas.write(theirs, 0, "Equilibrium" if column >= 11 else "Equil.", Pen("secondary"))
        for row in self._rows:
            if node != (where := row.where(self._seat_names)):
                node, y = where, y + 2
                canvas.write(0, y - 1, node, STRONG)
            canvas.spans(0, y, [(row.hand, STRONG), (f" ×{row.times}", MUTED)])
            y += self._has_long_names
            for action in row.actions:
                canvas.write(2 if self._has_long_names else 7, y, action.name)
                for x, share, colour in (
                    (yours, action.player, "primary"),
                    (theirs, action.equilibrium, "secondary"),
                ):
                    canvas.write(
                        x, y, f"{wording.share(share):>4}", Pen(colour) if share else MUTED
                    )
                    canvas.bar(x + 5, y, column - 6, share, colour)
                y += 1
