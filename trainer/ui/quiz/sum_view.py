"""A sum: the bet on the table, a box to type in, and then the answer drawn to scale."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

from textual import events
from textual.geometry import Region

from solver.errors import InputError
from trainer.quiz.arithmetic import SumProblem
from trainer.quiz.problem import amount
from trainer.records.quiz import Marking
from trainer.records.wording import percent
from trainer.ui.quiz.view import (
    FELT_BOLD,
    FELT_FAINT,
    FELT_TEXT,
    GOLD,
    Controls,
    Sheet,
    centred,
    paint_verdict,
    wrap,
)
from trainer.ui.widgets.bars import Hint
from trainer.ui.widgets.canvas import MUTED, STRONG, Canvas, Pen

_MOST_TYPED = 14
_PANEL_ROWS, _ROOMY_ROWS = 13, 18
_WIDEST, _TALLEST = 90, 16


class SumSheet(Sheet):
    KEYS: ClassVar[Mapping[str, str]] = {
        "0-9": "Type a share, such as 25, 25%, 1/4, 0.25 or 3:1, then Enter."
    }
    LEAVES_ROOM = True

    def __init__(self, problem: SumProblem, controls: Controls) -> None:
        super().__init__(controls)
        self._problem, self._typed = problem, ""

    @property
    def hints(self) -> Sequence[Hint]:
        return Hint("0-9", "type a share"), Hint("enter", "answer", "enter")

    def key(self, event: events.Key) -> bool:
        character = event.character or ""
        if event.key == "enter":
            self.controls.submit(self._typed)
        elif event.key == "backspace":
            self._typed = self._typed[:-1]
        elif event.key in ("escape", "ctrl+u") and self._typed:
            self._typed = ""
        elif self._takes(character):
            self._typed = (self._typed + character)[:_MOST_TYPED]
        else:
            return False
        return True

    def paint(self, canvas: Canvas) -> None:
        is_roomy = canvas.height >= _ROOMY_ROWS + 12
        rows = _ROOMY_ROWS if is_roomy else _PANEL_ROWS
        table = Region(1, 0, canvas.width - 2, min(max(canvas.height - rows, 4), _TALLEST))
        self._paint_table(canvas, table)
        width = min(canvas.width - 2, _WIDEST)
        panel = Region((canvas.width - width) // 2, table.bottom + is_roomy, width, rows)
        y = centred(canvas, panel, panel.y, self._problem.ask, STRONG) + 1
        if self.verdict:
            below = Region(panel.x, y + 4 + is_roomy, width, panel.height)
            self._paint_scale(canvas, Region(panel.x, y, width, 3), self.verdict)
            paint_verdict(canvas, below, self.verdict, parts=2, gap=is_roomy)
        else:
            self._paint_box(canvas, panel, y + is_roomy)

    def _takes(self, character: str) -> bool:
        """A letter or a space only after a figure, so that a held key types nothing here."""
        if character.isdigit() or character in (".", ",") or "¼" <= character <= "¾":
            return character.isascii() or character in "¼½¾"
        is_plain = character.isascii() and character.isprintable() and character not in "?"
        return is_plain and (bool(self._typed) or character == "-")

    def _paint_table(self, canvas: Canvas, area: Region) -> None:
        canvas.slab(area, "felt", bevel=2)
        wager, middle = self._problem.question.wager, area.x + area.width // 2
        inside = area.shrink((0, 3, 0, 3))
        story = len(wrap(self._problem.story, inside.width))
        if area.height < 6 + story:
            centred(canvas, inside, area.y + 1, self._problem.story, FELT_TEXT)
            return
        gap = 1 + (area.height >= 12)
        top = area.y + (area.height - 2 - gap - story + 1) // 2
        last, first = wager.risk, wager.bet if wager.raise_to else 0
        mine, theirs = (first, last) if self._problem.is_facing else (last, first)
        reach = min(area.width // 4, 24)
        canvas.centre(middle, top, ("POT", FELT_FAINT))
        canvas.centre(middle, top + 1, (amount(wager.pot), GOLD))
        for name, chips, x in (("You", mine, middle - reach), ("Villain", theirs, middle + reach)):
            canvas.centre(x, top, (name, FELT_BOLD))
            if chips:
                canvas.centre(x, top + 1, ("● ", GOLD), (amount(chips), FELT_BOLD))
        centred(canvas, inside, top + 2 + gap, self._problem.story, FELT_TEXT)

    def _paint_box(self, canvas: Canvas, panel: Region, y: int) -> None:
        box = Region(panel.x + panel.width // 2 - 10, y, 20, 3)
        canvas.slab(box, "rule", bevel=0)
        canvas.write(box.x + 2, y + 1, f"{self._typed}▏", STRONG)
        with suppress(InputError):  # It is explained if it is entered.
            read = self._problem.preview(self._typed)
            canvas.write(box.right + 2, y + 1, f"= {read}", Pen("secondary"))
        centred(canvas, panel, y + 4, *(self.notice or (self._problem.how_to, MUTED)))

    def _paint_scale(self, canvas: Canvas, area: Region, verdict: Marking) -> None:
        ratio, given = self._problem.ratio, verdict.figures["share"]
        cut = round(area.width * ratio.share)
        for x, width, text, colour in (
            (area.x, cut, f"{ratio.part_name} {amount(ratio.part)}", "primary"),
            (
                area.x + cut,
                area.width - cut,
                f"{ratio.rest_name} {amount(ratio.rest)}",
                "secondary",
            ),
        ):
            canvas.write(x, area.y + 1, text.center(width), Pen("ink", colour, True))
        _point(canvas, area, area.y, "▼", verdict.best, ratio.share, Pen("primary", bold=True))
        _point(canvas, area, area.y + 2, "▲", f"you: {percent(given)}", given, Pen(verdict.grade))


def _point(
    canvas: Canvas, area: Region, y: int, arrow: str, label: str, share: float, pen: Pen
) -> None:
    x = area.x + max(round(area.width * share) - 1, 0)
    if x + len(label) + 2 <= area.right:
        canvas.write(x, y, f"{arrow} {label}", pen)
    else:
        canvas.write(x - len(label) - 1, y, f"{label} {arrow}", pen)
