"""EV lost over time, and by concept."""

from __future__ import annotations

from collections.abc import Sequence

from trainer import wording
from trainer.ledger import Cost
from trainer.records import CONCEPTS, grade_of
from trainer.tally import DrillTally, total
from trainer.ui.canvas import MUTED, Canvas, Drawing, Pen

_LEAST_SCALE = 2.0  # pots per 100 hands
_WIDEST_COLUMN = 4


class Trend(Drawing):
    """A column a drill or, where there are too many, a run of drills."""

    _drills: Sequence[DrillTally] = ()

    def show(self, drills: Sequence[DrillTally]) -> None:
        self._drills = [drill for drill in drills if drill.tally.hands]
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        drills, left = self._drills, 6
        if not drills or canvas.width < 12 or canvas.height < 2:
            return
        count = min(len(drills), canvas.width - left)
        runs = [
            drills[at * len(drills) // count : (at + 1) * len(drills) // count]
            for at in range(count)
        ]
        rates = [total(run).pots_per_100 or 0.0 for run in runs]
        top, floor = max(*rates, _LEAST_SCALE), canvas.height - 2
        width = min((canvas.width - left) // count, _WIDEST_COLUMN)
        canvas.write(0, floor, f"{0:>5}", MUTED)
        canvas.write(0, 0, f"{top:5.1f}", MUTED)
        for at, rate in enumerate(rates):
            for x in range(left + at * width, left + at * width + max(width - 1, 1)):
                canvas.column(
                    x, floor, max(1, round(8 * (floor + 1) * rate / top)), grade_of(rate / 100)
                )
        hands = wording.count(total(drills).hands, "hand")
        period = " to ".join(
            dict.fromkeys(drill.started_at[:10] for drill in (drills[0], drills[-1]))
        )
        canvas.write(left, floor + 1, f"{period}, {hands}", MUTED)


class ConceptBars(Drawing):
    _costs: Sequence[Cost] = ()
    _hands = 0.0

    def show(self, costs: Sequence[Cost], weighted_hands: float) -> None:
        self._costs, self._hands = costs, weighted_hands
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        costs = {cost.name: cost for cost in self._costs}
        rates = {name: 100 * cost.pots_lost / (self._hands or 1) for name, cost in costs.items()}
        top, width = max([*rates.values(), _LEAST_SCALE]), max(canvas.width - 40, 2)
        for y, name in enumerate(CONCEPTS):
            rate, times = rates.get(name, 0.0), costs[name].times if name in costs else 0
            x = canvas.write(
                0, y, f"{name:<15}{f'{rate:.2f}' if times else '–':>6} ", Pen() if times else MUTED
            )
            canvas.bar(x, y, width, rate / top, grade_of(rate / 100))
            canvas.write(x + width + 1, y, wording.count(times, "decision"), MUTED)
