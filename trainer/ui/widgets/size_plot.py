"""EV against size, as columns coloured by the grade that each size would get."""

from __future__ import annotations

import bisect
import math
from collections.abc import Sequence

from msgspec.structs import replace

from trainer.records.decision import Option, Verdict
from trainer.ui.widgets.canvas import MUTED, Canvas, Pen, Picture

LEAST_HEIGHT = 7
_USUAL_SIZES = (10.0, 300.0)  # per cent; the plot widens to take in the marked sizes
_TICKS = (100, 25, 50, 200, 10, 1000, 500, 5, 1, 2, 5000, 300)  # The first have priority.
_LEAST_SPAN = 0.1  # of the pot, so that a flat curve looks flat

Curve = Sequence[tuple[float, float]]


class SizePlot(Picture[Verdict]):
    """The plot of a verdict. If the verdict has no curve, its sizes are still being priced."""

    def __init__(self, picked: str = "you") -> None:
        super().__init__()
        self._picked = picked  # what the legend calls the chosen size

    def show_priced(self, verdict: Verdict, curve: Curve) -> None:
        self.show(replace(verdict, curve=curve))

    def draw(self, canvas: Canvas, verdict: Verdict) -> None:
        if canvas.width < 16 or canvas.height < LEAST_HEIGHT:
            return
        if len(verdict.curve) < 2:
            canvas.centre(canvas.width // 2, canvas.height // 2, ("pricing…", MUTED))
        else:
            _Plot(canvas, verdict).paint(self._picked)


class _Plot:
    """The layout from the top: the legend, a row for marks, the columns, and the axis."""

    def __init__(self, canvas: Canvas, verdict: Verdict) -> None:
        self.canvas, self.verdict = canvas, verdict
        chosen, best, pot = verdict.chosen, verdict.best, verdict.starting_pot
        typed = {chosen.percent: chosen.ev} if chosen.action.is_wager else {}
        self.points = sorted((dict(verdict.curve) | typed).items())
        marked = [option.percent for option in (chosen, best) if option.action.is_wager]
        least, most = self.points[0][0], self.points[-1][0]
        self.smallest = max(least, min(_USUAL_SIZES[0], most / 10, *(s / 1.2 for s in marked)))
        self.largest = min(most, max(_USUAL_SIZES[1], least * 10, *(s * 1.2 for s in marked)))

        self.passive = max(
            (option for option in verdict.options if not option.action.is_wager),
            key=lambda option: option.ev,
        )
        in_view = [ev for size, ev in self.points if self.smallest <= size <= self.largest]
        evs = [*in_view, self.ev_at(self.smallest), self.ev_at(self.largest), self.passive.ev]
        self.high = max(evs)
        self.low = self.high - 1.08 * max(self.high - min(evs), _LEAST_SPAN * pot)
        self.labels = [f"{round(100 * ev / pot):,}%" for ev in (self.high, self.low)]
        self.left = max(map(len, self.labels)) + 1
        self.columns, self.rows = canvas.width - self.left, canvas.height - 3
        self.floor = canvas.height - 2

    def ev_at(self, size: float) -> float:
        after = min(max(bisect.bisect(self.points, (size, math.inf)), 1), len(self.points) - 1)
        (x0, y0), (x1, y1) = self.points[after - 1], self.points[after]
        return y0 + (y1 - y0) * (size - x0) / (x1 - x0)

    def column_of(self, size: float) -> int:
        along = math.log(size / self.smallest) / math.log(self.largest / self.smallest)
        return round(along * (self.columns - 1))

    def eighths(self, ev: float) -> int:
        return max(1, round(8 * self.rows * (ev - self.low) / (self.high - self.low)))

    def paint(self, picked: str) -> None:
        canvas, verdict = self.canvas, self.verdict
        ratio = self.largest / self.smallest
        evs = [
            self.ev_at(self.smallest * ratio ** (column / (self.columns - 1)))
            for column in range(self.columns)
        ]
        marks = [(verdict.best, "★", "primary"), (verdict.chosen, "▼", "foreground")]
        marks = [mark for mark in marks if mark[0].action.is_wager]
        marked = {self.column_of(option.percent): option.ev for option, _, _ in marks}
        evs = [marked.get(column, ev) for column, ev in enumerate(evs)]
        line = self.floor - (self.eighths(self.passive.ev) - 1) // 8
        canvas.write(self.left, line, "╌" * self.columns, MUTED)
        for column, ev in enumerate(evs):
            colour = verdict.grade_for(ev) + ("" if column in marked else "-dim")
            canvas.column(self.left + column, self.floor, self.eighths(ev), colour)
        self._paint_marks(marks, picked)
        self._paint_axes()

    def _paint_marks(self, marks: list[tuple[Option, str, str]], picked: str) -> None:
        taken = set()
        for option, symbol, colour in marks:
            x = self.left + self.column_of(option.percent)
            y = self.floor - (self.eighths(option.ev) + 7) // 8
            if (x, y) in taken:  # Two marks share a column, so move this one toward its size.
                is_smaller = option.percent < self.verdict.best.percent
                x += -1 if is_smaller or x == self.canvas.width - 1 else 1
            taken.add((x, y))
            self.canvas.write(x, y, symbol, Pen(colour, bold=True))
        legend = [("EV by size  " if self.canvas.width >= 38 else "EV  ", MUTED)]
        if self.verdict.chosen.action.is_wager:
            legend += [("▼", Pen(bold=True)), (f" {picked}  ", MUTED)]
        if best_is_size := self.verdict.best.action.is_wager:
            legend += [("★", Pen("primary")), (" best  ", MUTED)]
        legend.append((f"╌ {self.passive.kind}{'' if best_is_size else ' ★ best'}", MUTED))
        self.canvas.spans(0, 0, legend)

    def _paint_axes(self) -> None:
        canvas = self.canvas
        for label, y in zip(self.labels, (2, self.floor), strict=True):
            canvas.write(self.left - 1 - len(label), y, label, MUTED)
        taken: set[int] = set()
        for tick in _TICKS:
            if not self.smallest <= tick <= self.largest:
                continue
            label = f"{tick}%"
            x = min(self.left + self.column_of(tick) - len(label) // 2, canvas.width - len(label))
            if taken.isdisjoint(range(x - 1, x + len(label) + 1)):
                taken.update(range(x, canvas.write(x, self.floor + 1, label, MUTED)))
