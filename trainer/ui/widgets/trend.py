"""EV lost over time, and by concept."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trainer.records import wording
from trainer.records.decision import CONCEPTS
from trainer.records.grades import grade_of
from trainer.records.tally import Cost, DrillTally, Score, Tally, total
from trainer.ui.widgets.canvas import MUTED, PLAIN, Canvas, Pen, Picture

UNIT = "% of the pot a hand"
_LEAST_SCALE = 2.0  # per cent
_WIDEST_COLUMN = 4
_ACCURACY_COLOURS = ((0.9, "correct"), (0.75, "inaccuracy"), (0.5, "mistake"), (0.0, "blunder"))


def colour_of_accuracy(share: float) -> str:
    return next(colour for least, colour in _ACCURACY_COLOURS if share >= least)


class Trend(Picture[Sequence[DrillTally]]):
    """A chart with a column for each drill, or for each run of drills if there are too many.

    If no drill has an EV to lose, it shows the share of answers missed instead.
    """

    _has_ev = True

    def show(self, drills: Sequence[DrillTally]) -> None:
        priced = [drill for drill in drills if drill.tally.hands]
        shown = priced or [drill for drill in drills if drill.tally.decisions]
        self._has_ev = bool(priced) or not shown
        self.border_title = f"EV lost, {UNIT}" if self._has_ev else "Answers missed, per cent"
        super().show(shown)

    def draw(self, canvas: Canvas, drills: Sequence[DrillTally]) -> None:
        left = 8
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
        canvas.write(0, floor, f"{0:>6}%", MUTED)
        canvas.write(0, 0, f"{top:>6,.{int(top < 100)}f}%", MUTED)
        for at, (rate, colour) in enumerate(columns):
            for x in range(left + at * width, left + at * width + max(width - 1, 1)):
                canvas.column(x, floor, max(1, round(8 * (floor + 1) * rate / top)), colour)
        whole = total(drills)
        sample = (whole.hands, "hand") if self._has_ev else (whole.decisions, "question")
        period = " to ".join(
            dict.fromkeys(drill.started_at[:10] for drill in (drills[0], drills[-1]))
        )
        caption = f"{period}, {wording.count(*sample)}"
        canvas.write(max(min(left, canvas.width - len(caption)), 0), floor + 1, caption, MUTED)

    def _column(self, tally: Tally) -> tuple[float, str]:
        if (rate := tally.pots_per_100) is not None:
            return rate, grade_of(rate / 100)
        return 100 * (1 - (tally.accuracy or 0)), colour_of_accuracy(tally.accuracy or 0)


class Bar(NamedTuple):
    label: str
    fraction: float
    colour: str
    sample: str
    pen: Pen = PLAIN


class Bars(Picture[list[Bar]]):
    def show(self, bars: list[Bar]) -> None:
        self.styles.height = len(bars) + 2
        super().show(bars)

    def draw(self, canvas: Canvas, bars: list[Bar]) -> None:
        left = max((len(bar.label) for bar in bars), default=0)
        width = max(canvas.width - left - max((len(b.sample) for b in bars), default=0) - 1, 0)
        for y, bar in enumerate(bars):
            canvas.write(0, y, bar.label, bar.pen)
            canvas.bar(left, y, width, bar.fraction, bar.colour)
            canvas.write(left + width + 1, y, bar.sample, MUTED)


def concept_bars(costs: Sequence[Cost], tally: Tally) -> list[Bar]:
    listed = {name: Cost(name, 0, 0.0) for name in CONCEPTS} | {cost.name: cost for cost in costs}
    rates = [tally.per_100(cost.pots_lost) for cost in listed.values()]
    top, bars = max(*rates, _LEAST_SCALE), []
    for (name, times, _), rate in zip(listed.values(), rates, strict=True):
        label = f"{name:<15}{wording.rate(rate) if times else '–':>8} "
        sample = wording.count(times, "decision")
        bars.append(Bar(label, rate / top, grade_of(rate / 100), sample, PLAIN if times else MUTED))
    return bars


def score_bar(score: Score) -> Bar:
    share, sample = score.correct / score.times, wording.count(score.times, "question")
    label = f"{score.name:<17}{wording.share(share):>4} "
    return Bar(label, share, colour_of_accuracy(share), sample)
