"""Actual winnings beside expected winnings, hand by hand."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from trainer.ui.widgets.canvas import MUTED, Canvas, Drawing, Pen, width_of
from trainer.ui.widgets.trend import UNIT

# Level, upright, then the corners of a rise and of a fall. Weight tells the lines apart.
LIGHT, HEAVY = "─│╯╭╮╰", "━┃┛┏┓┗"


class ResultsChart(Drawing):
    """Running totals from half of each starting pot, so that breaking even is level.

    The legend gives where each line ends, as an average a hand.
    """

    BORDER_TITLE = "Winnings"
    DEFAULT_CSS = """
    ResultsChart { border-subtitle-color: $muted; }
    """

    _actual: Sequence[float] = ()
    _expected: Sequence[float] = ()
    _staked = 1.0  # the starting pots of all the hands together

    def show(self, results: Sequence[tuple[float, float, float]], pot: float) -> None:
        """Each result is the actual and expected winnings of a hand, and its weight."""
        self._actual, self._expected = (
            [0.0, *itertools.accumulate((result[side] - pot / 2) * result[2] for result in results)]
            for side in (0, 1)
        )
        self._staked = pot * sum(weight for _, _, weight in results)
        self.border_subtitle = UNIT
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if len(self._actual) < 2 or canvas.height < 3 or canvas.width < 16:
            return
        lines = [
            (self._actual, LIGHT, Pen("secondary"), "actual"),
            (self._expected, HEAVY, Pen("primary"), "expected"),
        ]
        legend = [(f"{s[0]} {name} {self._rate(v[-1])} ", pen) for v, s, pen, name in lines]
        top = 1 if width_of(legend) <= canvas.width else 2
        canvas.write(0, 0, *legend[0])
        canvas.write(len(legend[0][0]) + 1 if top == 1 else 0, top - 1, *legend[1])
        low, high = min(*self._actual, *self._expected), max(*self._actual, *self._expected)
        left, span = 2, max(high - low, 1e-9)
        columns = canvas.width - left

        def row_of(amount: float) -> int:
            return top + round((high - amount) / span * (canvas.height - 1 - top))

        canvas.write(0, row_of(0), "0", MUTED)
        canvas.write(left, row_of(0), "╌" * columns, Pen("rule"))
        for values, strokes, pen, _ in lines:
            rows = [row_of(_between(values, column / columns)) for column in range(columns + 1)]
            draw_line(canvas, left, rows, strokes, pen)

    def _rate(self, chips: float) -> str:
        return f"{round(100 * chips / self._staked, 1) + 0.0:+,.1f}%"


def draw_line(canvas: Canvas, left: int, rows: Sequence[int], strokes: str, pen: Pen) -> None:
    """Draw a line through these rows, a column to each step. `strokes` is `LIGHT` or `HEAVY`."""
    for x, (start, end) in enumerate(itertools.pairwise(rows), left):
        for y in range(min(start, end), max(start, end)):
            canvas.write(x, y, strokes[1], pen)
        corners = strokes[0] * 2 if start == end else strokes[2:4] if end < start else strokes[4:]
        canvas.write(x, start, corners[0], pen)
        canvas.write(x, end, corners[1], pen)


def _between(values: Sequence[float], along: float) -> float:
    whole, part = divmod(along * (len(values) - 1), 1)
    return values[int(whole)] * (1 - part) + values[min(int(whole) + 1, len(values) - 1)] * part
