"""The verdict: the grade, what it cost, and every action's EV and frequency."""

from __future__ import annotations

import math
import textwrap

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll

from trainer.records import wording
from trainer.records.decision import Verdict
from trainer.records.grades import NOISE
from trainer.ui.widgets import size_plot
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Pen, Picture
from trainer.ui.widgets.size_plot import SizePlot
from trainer.ui.widgets.theme import badge_of

_HEADLINE_ROWS = 2
_LEAST_SCALE = 0.25  # of the pot: the least EV that a full bar stands for


def rows_needed(options: int, has_plot: bool) -> int:
    return _HEADLINE_ROWS + max(options + 1, size_plot.LEAST_HEIGHT * has_plot)


class Headline(Picture[Verdict]):
    roll: int | None = None

    def draw(self, canvas: Canvas, verdict: Verdict) -> None:
        x = canvas.write(0, 0, *badge_of(verdict.grade))
        canvas.write(x + 2, 0, verdict.cost, Pen(verdict.grade, bold=True))
        advice = verdict.roll_advice(self.roll)
        canvas.write(canvas.width - len(advice), 0, advice, Pen("secondary"))
        why, comparison = _wrapped(verdict, canvas.width)
        lines = [(line, PLAIN) for line in why]
        if len(why) + len(comparison) < canvas.height:  # Whole or not at all: it holds figures.
            lines += [(line, MUTED) for line in comparison]
        for y, (line, pen) in enumerate(lines, 1):
            canvas.write(0, y, line, pen)


def _wrapped(verdict: Verdict, width: int) -> list[list[str]]:
    texts = verdict.why, verdict.comparison
    return [textwrap.wrap(text, max(width, 1)) for text in texts]


class OptionBars(Picture[Verdict]):
    def draw(self, canvas: Canvas, verdict: Verdict) -> None:
        options, pot = verdict.options, verdict.starting_pot
        names = [wording.action_name(option.action) for option in options]
        evs = [wording.ev(option.ev, pot) for option in options]
        ev_end = 3 + max(map(len, names)) + 1 + max(map(len, evs))
        room = max(canvas.width - ev_end - 7, 2)
        ev_width = min(room * 11 // 20, max(room - 7, 1))
        share_end, share_width = ev_end + ev_width + 6, room - ev_width
        canvas.write(ev_end - 2, 0, "EV", MUTED)
        canvas.write(share_end - 4, 0, "Equilibrium", MUTED)
        evs_scale = _EvScale([option.ev for option in options], ev_width, pot)
        for y, (option, name, ev) in enumerate(zip(options, names, evs, strict=True), 1):
            is_chosen, is_best = option is verdict.chosen, verdict.is_best(option)
            pen = STRONG if is_chosen or is_best else PLAIN
            if is_chosen:
                canvas.write(0, y, "▶".ljust(canvas.width), Pen(on="panel"))
            if is_best:
                canvas.write(1, y, "★", Pen("primary"))
            canvas.write(3, y, name, pen)
            canvas.write(ev_end - len(ev), y, ev, pen)
            evs_scale.draw(canvas, ev_end + 1, y, option.ev, verdict.grade_for(option.ev))
            share = "–" if option.frequency is None else wording.share(option.frequency)
            canvas.write(share_end - len(share), y, share, pen if option.frequency else MUTED)
            canvas.bar(share_end + 1, y, share_width, option.frequency or 0, "secondary")


class _EvScale:
    """Bars either side of 0. A huge loss runs off the edge, so as not to flatten the rest."""

    def __init__(self, evs: list[float], width: int, pot: float) -> None:
        gain = max(*evs, _LEAST_SCALE * pot)
        loss = min(max(-min(evs), 0), max(gain / 3, pot - gain))
        self._per_cell = (gain + loss) / width
        self._left = math.ceil(loss / self._per_cell) if loss > NOISE * pot else 0
        self._right, self._gain, self._pot = width - self._left, gain, pot

    def draw(self, canvas: Canvas, x: int, y: int, ev: float, colour: str) -> None:
        canvas.bar(x, y, self._left + self._right, 0, colour)
        if ev >= -NOISE * self._pot:
            canvas.bar(x + self._left, y, self._right, max(ev / self._gain, NOISE), colour)
            return
        cells = max(round(-ev / self._per_cell), 1)
        text = "━" * cells if cells <= self._left else "◀" + "━" * (self._left - 1)
        canvas.write(x + self._left - len(text), y, text, Pen(colour))


class VerdictPanel(Vertical):
    DEFAULT_CSS = """
    VerdictPanel {
        padding: 0 1;
        Headline { height: 2; }
        VerticalScroll { width: 7fr; }
        SizePlot { width: 5fr; margin-left: 2; }
    }
    """

    def __init__(self) -> None:
        super().__init__(id="verdict")
        self._headline, self._bars, self.plot = Headline(), OptionBars(), SizePlot()
        self.scroller = VerticalScroll(self._bars, can_focus=False)

    def compose(self) -> ComposeResult:
        yield self._headline
        yield Horizontal(self.scroller, self.plot)

    def show(self, verdict: Verdict, roll: int | None, has_plot: bool) -> None:
        self._headline.roll = roll
        self._headline.show(verdict)
        self._bars.show(verdict)
        self._bars.styles.height = len(verdict.options) + 1
        self.plot.display = has_plot
        self.plot.show(verdict)
        self.call_after_refresh(self._bring_into_view, verdict.chosen_index + 1)

    def fit(self, width: int, spare_rows: int) -> None:
        """The why always shows whole. Spare rows go to the comparison, and then to white space."""
        if self._headline.shown:
            why, comparison = map(len, _wrapped(self._headline.shown, width - 2))
            extra = max(why - 1, min(spare_rows, why + comparison))
            self._headline.styles.height = _HEADLINE_ROWS + extra

    def _bring_into_view(self, row: int) -> None:
        height = self.scroller.size.height
        self.scroller.scroll_to(y=0 if row < height else row - height // 2, animate=False)
