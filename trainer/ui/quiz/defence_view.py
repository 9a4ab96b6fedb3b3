"""Range defence: marking hands on the grid, by class or combo by combo."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.geometry import Region

from solver.errors import InputError
from trainer.quiz.defence import CAVEAT, DefenceProblem
from trainer.quiz.marks import Marks
from trainer.quiz.pecking_order import Inversion
from trainer.quiz.problem import amount
from trainer.quiz.selection import write_selection
from trainer.records.quiz import Marking, QuizRecord
from trainer.ui.quiz.layout import Layout, layout_of, paint_table
from trainer.ui.quiz.view import Controls, Sheet, paint_verdict, paragraph
from trainer.ui.widgets.bars import Hint
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Pen
from trainer.ui.widgets.grid import Cell, draw_grid, moved

_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_ASKING_ROWS, _VERDICT_ROWS = 5, 7
_KEPT, _PARTLY, _WRONGED, _FAVOURED = "✓", "~", "!", "?"


class DefenceSheet(Sheet):
    KEYS: ClassVar[Mapping[str, str]] = {
        "Arrows": "Move over the grid.",
        "x  Space": "Mark the hand as continuing, or unmark it.",
        "+": "The same for the hand and the better ones of its kind, as in 77+ or ATs+.",
        "Tab": "Go to the hand's single combos, under the grid, and back.",
        "1-8": "Mark or unmark a class. A hand is in the first class that fits it.",
        "a": "Mark the whole range, or unmark it.",
        "Enter": "Answer with what is marked.",
    }

    def __init__(self, problem: DefenceProblem, controls: Controls) -> None:
        super().__init__(controls)
        self._problem, self._marks = problem, Marks(problem.combos)
        self._cell = next(iter(self._marks.cells))
        self._combo: int | None = None  # the cursor's place among the cell's combos, if there
        self._is_touched = False
        self._wrong = Inversion({}, {}, [], 0)

    @property
    def hints(self) -> Sequence[Hint]:
        return (
            Hint("x", "mark", "x"),
            Hint("+", "and up", "plus"),
            Hint(f"1-{len(self._problem.classes)}", "class"),
            Hint("tab", "suits" if self._combo is None else "grid", "tab"),
            Hint("enter", "answer", "enter"),
        )

    def key(self, event: events.Key) -> bool:
        key, classes, marks = event.key.lower(), list(self._problem.classes.values()), self._marks
        if key in _STEPS:
            self._move(*_STEPS[key])
        elif key in ("tab", "shift+tab") or (key == "escape" and self._combo is not None):
            self._combo = 0 if self._combo is None and self._combos else None
        elif key == "x" or (key == "space" and self._is_touched):  # Space also brought us here.
            marks.toggle(self._combos if self._combo is None else [self._combos[self._combo]])
        elif key in ("plus", "equals_sign"):
            marks.toggle(marks.and_better(self._cell))
        elif key in map(str, range(1, len(classes) + 1)):
            marks.toggle(classes[int(key) - 1])
        elif key == "a":
            marks.toggle(self._problem.combos)
        elif key == "enter":
            self._submit()
            return True
        else:
            return False
        self._is_touched = True
        return True

    def reveal(self, record: QuizRecord) -> None:
        super().reveal(record)
        self._marks = Marks(self._problem.combos, self._problem.read(record.answer).kept)
        self._wrong = self._problem.inversion(self._marks.kept)

    def paint(self, canvas: Canvas) -> None:
        problem, verdict = self._problem, self.verdict
        layout = layout_of(canvas, _VERDICT_ROWS if verdict else _ASKING_ROWS)
        board, brief = problem.question.board, problem.brief
        if verdict:
            brief += f". Minimum: {problem.minimum_sum}"
        paint_table(canvas, layout.table, board, problem.story, brief, problem.ask)
        cells = {name: self._cell_of(combos) for name, combos in self._marks.cells.items()}
        cursor = None if verdict else self._cell
        draw_grid(canvas, layout.grid, cells, cursor, self._click_cell)
        self._paint_classes(canvas, layout.side)
        if verdict:
            self._paint_verdict(canvas, layout, verdict)
        else:
            self._paint_combos(canvas, layout.caption)
            self._paint_count(canvas, layout)

    @property
    def _combos(self) -> list[str]:
        return self._marks.cells.get(self._cell, [])

    def _move(self, columns: int, rows: int) -> None:
        if self._combo is None or rows:
            self._cell, self._combo = moved(self._cell, columns, rows), None
        else:
            self._combo = (self._combo + columns) % len(self._combos)

    def _submit(self) -> None:
        if not self._marks.kept:
            raise InputError("mark the hands that continue first: x marks a hand, and 1 a class")
        self.controls.submit(write_selection(self._marks.kept, self._problem.classes))

    def _click_cell(self, cell: str) -> None:
        def toggle() -> None:
            self._cell, self._combo, self._is_touched = cell, None, True
            self._marks.toggle(self._combos)

        self.controls.click(toggle)

    def _tick(self, combos: Sequence[str]) -> str:
        kept = self._marks.count(combos)
        return "" if not kept else _KEPT if kept == len(combos) else _PARTLY

    def _cell_of(self, combos: list[str]) -> Cell:
        kept = self._marks.count(combos)
        wronged, favoured = (
            sum(side.get(combo, 0) for combo in combos)
            for side in (self._wrong.folded, self._wrong.kept)
        )
        parts = (("passive", kept - favoured), ("inaccuracy", favoured), ("blunder", wronged))
        note = _WRONGED if wronged else _FAVOURED if favoured else self._tick(combos)
        return Cell([(colour, part / len(combos)) for colour, part in parts if part], note)

    def _paint_classes(self, canvas: Canvas, area: Region) -> None:
        is_wide = area.width >= 36
        for y, (name, combos) in enumerate(self._problem.classes.items(), area.y):
            kept, key = self._marks.count(combos), Pen("primary" if combos else "muted", bold=True)
            pen = STRONG if kept else PLAIN if combos else MUTED
            count = f"{amount(kept):>5}/{len(combos):<3}" if is_wide else f"{len(combos):>4}"
            tick = (f" {self._tick(combos):1} ", Pen("passive", bold=True))
            spans = [(str(y - area.y + 1), key), tick, (f"{name:<16}{count}", pen)]
            x = canvas.spans(area.x, y, spans)
            if is_wide and combos:
                canvas.bar(x + 1, y, area.right - x - 2, kept / len(combos), "passive")
            row = Region(area.x, y, area.width, 1)
            self.on_click(canvas, row, partial(self._marks.toggle, combos))

    def _paint_combos(self, canvas: Canvas, area: Region) -> None:
        if not self._combos:
            canvas.write(area.x, area.y, f"{self._cell} is not in your range.", MUTED)
        x, y = area.x, area.y
        for place, combo in enumerate(self._combos):
            if x + 6 > area.right:
                x, y = area.x, y + 1
            is_kept = combo in self._marks.kept
            pen = Pen("ink", "passive") if is_kept else Pen("foreground", "panel")
            canvas.write(x, y, "▶" if place == self._combo else " ", STRONG)
            canvas.write(x + 1, y, combo + (_KEPT if is_kept else " "), pen)
            self.on_click(canvas, Region(x, y, 6, 1), partial(self._marks.toggle, [combo]))
            x += 6

    def _paint_count(self, canvas: Canvas, layout: Layout) -> None:
        panel, kept = layout.panel, self._marks.kept
        y, share = panel.y + 1, sum(kept.values()) / len(self._problem.combos)
        canvas.spans(panel.x, y, [("Continuing ", MUTED), (self._problem.count(kept), STRONG)])
        canvas.bar(panel.x, y + 1, panel.width, share, "passive")
        paragraph(canvas, panel, y + 2 + layout.is_roomy, *(self.notice or (CAVEAT, MUTED)))

    def _paint_verdict(self, canvas: Canvas, layout: Layout, verdict: Marking) -> None:
        side, panel, caption = layout.side, layout.panel, layout.caption
        y = side.y + len(self._problem.classes) + 1
        canvas.write(side.x, y, self._problem.count(self._marks.kept).split(",")[0], STRONG)
        _paint_gauge(canvas, side, y + 1, verdict)
        legend = [(_KEPT, "passive", "continues")]
        if self._wrong.folded:
            legend += [
                (_WRONGED, "blunder", "folded, yet better"),
                (_FAVOURED, "inaccuracy", "kept, yet weaker"),
            ]
        x = caption.x
        for mark, colour, meaning in legend:
            spans = [(f" {mark} ", Pen("ink", colour)), (f" {meaning}  ", MUTED)]
            x = canvas.spans(x, caption.y, spans)
        # The four-bet candidates, if any, and then the two sums, where they fit.
        parts = (not self._problem.question.board) + 2 * (panel.height >= _VERDICT_ROWS + 2)
        y = paint_verdict(canvas, panel.translate((0, layout.is_roomy)), verdict, parts)
        paragraph(canvas, panel, y + layout.is_roomy, CAVEAT, MUTED)


def _paint_gauge(canvas: Canvas, area: Region, y: int, verdict: Marking) -> None:
    for row, (name, colour) in enumerate((("defended", verdict.grade), ("minimum", "primary")), y):
        x = canvas.write(area.x, row, f"{name:<9}", MUTED)
        canvas.bar(x, row, max(area.right - x - 1, 1), verdict.figures[name], colour)
