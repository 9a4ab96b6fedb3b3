"""EV lost over time, and by concept."""

from __future__ import annotations

from collections.abc import Sequence

from trainer.records import wording
from trainer.records.decision import CONCEPTS
from trainer.records.grades import grade_of
from trainer.records.tally import Cost, DrillTally, Score, Tally, total
from trainer.ui.widgets.canvas import MUTED, Canvas, Drawing, Pen

_LEAST_SCALE = 2.0  # pots per 100 hands
_WIDEST_COLUMN = 4
_ACCURACY_COLOURS = ((0.9, "correct"), (0.75, "inaccuracy"), (0.5, "mistake"), (0.0, "blunder"))


def colour_of_accuracy(share: float) -> str:
    return next(colour for least, colour in _ACCURACY_COLOURS if share >= least)


class Trend(Drawing):
    """A column a drill or, where there are too many, a run of drills.

    Where no drill has an EV to lose, it shows the share of answers missed instead.
    """

    _has_ev = True
    _drills: Sequence[DrillTally] = ()

    def show(self, drills: Sequence[DrillTally]) -> None:
        priced = [drill for drill in drills if drill.tally.hands]
        self._drills = priced or [drill for drill in drills if drill.tally.decisions]
        self._has_ev = bool(priced) or not self._drills
        self.border_title = (
            "EV lost, in pots per 100 hands" if self._has_ev else "Answers missed, per cent"
        )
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
        columns = [self._column(total(run)) for run in runs]
        top, floor = max(*(rate for rate, _ in columns), _LEAST_SCALE), canvas.height - 2
        width = min((canvas.width - left) // count, _WIDEST_COLUMN)
        canvas.write(0, floor, f"{0:>5}", MUTED)
        canvas.write(0, 0, f"{top:5.1f}", MUTED)
        for at, (rate, colour) in enumerate(columns):
            for x in range(left + at * width, left + at * width + max(width - 1, 1)):
                canvas.column(x, floor, max(1, round(8 * (floor + 1) * rate / top)), colour)
        whole = total(drills)
        sample = (whole.hands, "hand") if self._has_ev else (whole.decisions, "question")
        period = " to ".join(
            dict.fromkeys(drill.started_at[:10] for drill in (drills[0], drills[-1]))
        )
        canvas.write(left, floor + 1, f"{period}, {wording.count(*sample)}", MUTED)

    def _column(self, tally: Tally) -> tuple[float, str]:
        if (rate := tally.pots_per_100) is not None:
            return rate, grade_of(rate / 100)
        return 100 * (1 - (tally.accuracy or 0)), colour_of_accuracy(tally.accuracy or 0)


class ConceptBars(Drawing):
    _costs: Sequence[Cost] = ()
    _names: Sequence[str] = ()  # none until the figures have come
    _hands = 0.0

    def show(self, costs: Sequence[Cost], weighted_hands: float) -> None:
        self._costs, self._hands = costs, weighted_hands
        others = [cost.name for cost in costs if cost.name not in CONCEPTS]
        self._names = [*CONCEPTS, *others]
        self.styles.height = len(self._names) + 2
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        costs = {cost.name: cost for cost in self._costs}
        rates = {name: 100 * cost.pots_lost / (self._hands or 1) for name, cost in costs.items()}
        top, width = max([*rates.values(), _LEAST_SCALE]), max(canvas.width - 40, 2)
        for y, name in enumerate(self._names):
            rate, times = rates.get(name, 0.0), costs[name].times if name in costs else 0
            x = canvas.write(
                0, y, f"{name:<15}{f'{rate:.2f}' if times else '–':>6} ", Pen() if times else MUTED
            )
            canvas.bar(x, y, width, rate / top, grade_of(rate / 100))
            canvas.write(x + width + 1, y, wording.count(times, "decision"), MUTED)


class ScoreBars(Drawing):
    _scores: Sequence[Score] = ()

    def show(self, scores: Sequence[Score]) -> None:
        self._scores, self.display = scores, bool(scores)
        self.styles.height = len(scores) + 2
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        width = max(canvas.width - 40, 2)
        for y, (name, times, correct) in enumerate(self._scores):
            x = canvas.write(0, y, f"{name:<17}{wording.share(correct / times):>4} ")
            canvas.bar(x, y, width, correct / times, colour_of_accuracy(correct / times))
            canvas.write(x + width + 1, y, wording.count(times, "question"), MUTED)
