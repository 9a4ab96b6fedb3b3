"""Actual winnings beside expected winnings, hand by hand."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from trainer.records import wording
from trainer.ui.widgets.canvas import MUTED, Canvas, Drawing, Pen

# Level, upright, then the corners of a rise and of a fall. Weight tells the lines apart.
_LIGHT, _HEAVY = "─│╯╭╮╰", "━┃┛┏┓┗"


class ResultsChart(Drawing):
    """Counted from half of each starting pot, so that breaking even is level."""

    _actual: Sequence[float] = ()
    _expected: Sequence[float] = ()
    _pot = 1.0

    def show(self, results: Sequence[tuple[float, float, float]], pot: float) -> None:
        """Each result is the actual and expected winnings of a hand, and its weight."""
        self._actual, self._expected = (
            [0.0, *itertools.accumulate((result[side] - pot / 2) * result[2] for result in results)]
            for side in (0, 1)
        )
        self._pot = pot
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if len(self._actual) < 2 or canvas.height < 3 or canvas.width < 16:
            return
        lines = [
            (self._actual, _LIGHT, Pen("secondary"), "actual"),
            (self._expected, _HEAVY, Pen("primary"), "expected"),
        ]
        legend = [(f"{s[0]} {name} {self._chips(v[-1], '+')}  ", pen) for v, s, pen, name in lines]
        canvas.spans(0, 0, legend)
        low, high = min(*self._actual, *self._expected), max(*self._actual, *self._expected)
        labels = [self._chips(high), self._chips(low)]
        left, span = max(map(len, labels)) + 1, max(high - low, 1e-9)
        for label, y in zip(labels, (1, canvas.height - 1), strict=True):
            canvas.write(left - 1 - len(label), y, label, MUTED)
        columns = canvas.width - left

        def row_of(amount: float) -> int:
            return 1 + round((high - amount) / span * (canvas.height - 2))

        canvas.write(left, row_of(0), "╌" * columns, Pen("rule"))
        for values, strokes, pen, _ in lines:
            rows = [row_of(_between(values, column / columns)) for column in range(columns + 1)]
            for x, (start, end) in enumerate(itertools.pairwise(rows), left):
                for y in range(min(start, end), max(start, end)):
                    canvas.write(x, y, strokes[1], pen)
                corners = (
                    strokes[0] * 2 if start == end else strokes[2:4] if end < start else strokes[4:]
                )
                canvas.write(x, start, corners[0], pen)
                canvas.write(x, end, corners[1], pen)

    def _chips(self, amount: float, plus: str = "") -> str:
        return (plus if amount > 0 else "") + wording.chips(amount, 100 * self._pot)


def _between(values: Sequence[float], along: float) -> float:
    whole, part = divmod(along * (len(values) - 1), 1)
    return values[int(whole)] * (1 - part) + values[min(int(whole) + 1, len(values) - 1)] * part
