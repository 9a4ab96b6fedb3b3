"""An all-in: the villain's range on the grid, two buttons, and then the equity part by part."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region

from solver.holdem.cards import CELLS, cards_of
from trainer.features.quizzes.all_in import AllInProblem
from trainer.features.quizzes.records import Marking
from trainer.features.quizzes.ui.view import (
    QuizView,
    centred,
    paint_table,
    paint_verdict,
    regions_of,
)
from trainer.records.wording import amount
from trainer.ui.lone_view import paragraph
from trainer.ui.widgets.canvas import KEY, MUTED, PLAIN, STRONG, Canvas
from trainer.ui.widgets.grid import Cell, draw_grid

_PANEL_ROWS, _BUTTON_WIDTH = 5, 20
_NAME_WIDTH = 14


class AllInView(QuizView[AllInProblem]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f,F", "submit('f')", "fold", tooltip="Fold."),
        Binding("c,C", "submit('c')", "call", tooltip="Call."),
    ]
    LEAVES_ROOM = False

    def draw(self, canvas: Canvas, problem: AllInProblem) -> None:
        layout, hand = regions_of(canvas, _PANEL_ROWS), cards_of(problem.question.hand)
        paint_table(
            canvas, layout.table, hand, problem.situation, problem.question.brief, problem.ask
        )
        cells = {
            name: Cell(
                [("aggressive", len(live) / len(combos))],
                str(len(live)) if layout.is_roomy else "",
            )
            for name, combos in CELLS.items()
            if (live := problem.live.keys() & combos)
        }
        draw_grid(canvas, layout.grid, cells)
        caption = [("Villain has ", MUTED), (problem.question.against, STRONG)]
        canvas.spans(layout.caption.x, layout.caption.y, caption)
        if self.verdict:
            self._paint_matchups(canvas, layout.side, self.verdict)
            panel = layout.panel.translate((0, layout.is_roomy))
            paint_verdict(canvas, panel, self.verdict, parts=2, gap=layout.is_roomy)
            return
        side = layout.side
        canvas.write(side.x, side.y, f"Villain: {len(problem.live)} combos", STRONG)
        note = "A hand is only part filled where your cards block some of its combos."
        paragraph(canvas, side, side.y + 2, note, MUTED)
        self._paint_buttons(canvas, layout.panel)

    def _paint_buttons(self, canvas: Canvas, panel: Region) -> None:
        call = f"Call {amount(self.posed.question.to_call)}"
        buttons = [("f", "Fold", "folding", _BUTTON_WIDTH), ("c", call, "passive", _BUTTON_WIDTH)]
        row = Region(panel.x, panel.y + (panel.height > 4), panel.width, 3)
        canvas.buttons(row, buttons, self.submit)
        if self.notice:
            centred(canvas, panel, row.bottom, *self.notice)

    def _paint_matchups(self, canvas: Canvas, area: Region, verdict: Marking) -> None:
        problem, figures = self.posed, verdict.figures
        rows = [(each.name, str(each.combos), each.equity, PLAIN) for each in problem.matchups]
        rows += [
            ("whole range", str(len(problem.live)), figures["equity"], STRONG),
            ("needed", "", figures["needed"], KEY),
        ]
        canvas.write(area.x, area.y, f"{'combos':>{_NAME_WIDTH + 3}} equity", MUTED)
        for y, (name, combos, equity, pen) in enumerate(rows, area.y + 1):
            x = canvas.write(area.x, y, f"{name:<{_NAME_WIDTH}}{combos:>3}{equity:>7.1%}", pen)
            if (width := area.right - x - 1) >= 8:
                colour = "correct" if equity > figures["needed"] else "blunder"
                canvas.bar(x + 1, y, width, equity, colour if combos else "primary")
