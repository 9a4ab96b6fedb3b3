"""The verdict: the grade, what it cost, and every action's EV and frequency."""

from __future__ import annotations

import math
import textwrap

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll

from trainer.grading.decision_problem import EV_AGAINST_GUESS, ev_table
from trainer.records import wording
from trainer.records.decision import MOST_ROWS, Verdict
from trainer.records.grades import NOISE
from trainer.ui.dialogs.reading import ReadingDialog, working_of
from trainer.ui.widgets import size_plot
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Pen, Picture, Span
from trainer.ui.widgets.size_plot import SizePlot
from trainer.ui.widgets.theme import badge_of

_HEADLINE_ROWS = 2  # The grade, and the first row of the reason.
_LEAST_SCALE = 0.25  # A full bar stands for at least this share of the pot.
_EV_HEADING = "EV, % of pot"


def rows_needed(options: int, has_plot: bool) -> int:
    """Return the rows for a verdict with a one-row reason. `VerdictPanel.fit` gives any extra."""
    return _HEADLINE_ROWS + max(min(options, MOST_ROWS) + 1, size_plot.LEAST_HEIGHT * has_plot)


def working_dialog(verdict: Verdict) -> ReadingDialog:
    """Make the dialog behind `w`, with every action's EV and then the arithmetic."""
    lead = [verdict.why, verdict.comparison, "", *ev_table(verdict, verdict.options)]
    lead += filter(None, [verdict.precision])
    return working_of("Why", "\n".join(lead), verdict.working, verdict.starting_pot, verdict.unit)


def headline_of(verdict: Verdict) -> list[Span]:
    badge, text, colour = badge_of(verdict.grade), verdict.cost, str(verdict.grade)
    if mix := verdict.sound_mix:
        text, colour = mix.text, "secondary"
        badge = " ≈ MIX ", Pen("ink", colour, bold=True)
    elif verdict.is_too_close:
        colour = "secondary"
        badge = " ≈ TOO CLOSE TO CALL ", Pen("ink", colour, bold=True)
    return [badge, ("  ", PLAIN), (text, Pen(colour, bold=True))]


class Headline(Picture[Verdict]):
    roll: int | None = None

    def draw(self, canvas: Canvas, verdict: Verdict) -> None:
        x = canvas.spans(0, 0, headline_of(verdict))
        left = len(verdict.options) - len(verdict.rows)
        if left and x + len(more := f"w: {wording.count(left, 'more size')}") < canvas.width:
            canvas.write(canvas.width - len(more), 0, more, MUTED)
        for y, (line, pen) in enumerate(self.lines(verdict, canvas.width), 1):
            canvas.write(0, y, line, pen)

    def lines(self, verdict: Verdict, width: int) -> list[tuple[str, Pen]]:
        texts = (verdict.why, PLAIN), (verdict.roll_advice(self.roll), Pen("secondary"))
        return [(line, pen) for text, pen in texts for line in textwrap.wrap(text, max(width, 1))]


class OptionBars(Picture[Verdict]):
    def draw(self, canvas: Canvas, verdict: Verdict) -> None:
        options, pot = verdict.rows, verdict.starting_pot
        names = [wording.action_name(option.action) for option in options]
        evs = [wording.in_pots(option.ev, pot) for option in options]
        ev_end = 3 + max(map(len, names)) + 1 + max(map(len, evs))
        room = max(canvas.width - ev_end - 7, 2)
        ev_width = min(room * 11 // 20, max(room - 7, 1))
        share_end, share_width = ev_end + ev_width + 6, room - ev_width
        if verdict.bounds:
            canvas.write(3, 0, EV_AGAINST_GUESS, MUTED)
        else:
            canvas.write(min(ev_end - 6, share_end - 6 - len(_EV_HEADING)), 0, _EV_HEADING, MUTED)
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
            if verdict.bounds:
                continue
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
        self._bars.styles.height = len(verdict.rows) + 1
        self.plot.display = has_plot
        self.plot.show(verdict)
        self.call_after_refresh(self._bring_into_view, verdict.rows.index(verdict.chosen) + 1)

    def fit(self, width: int) -> int:
        """Make room for the whole reason and roll, and return how many extra rows that takes."""
        if not (verdict := self._headline.shown):
            return 0
        extra = max(len(self._headline.lines(verdict, width - 2)) - 1, 0)
        self._headline.styles.height = _HEADLINE_ROWS + extra
        return extra

    def _bring_into_view(self, row: int) -> None:
        height = self.scroller.size.height
        self.scroller.scroll_to(y=0 if row < height else row - height // 2, animate=False)
