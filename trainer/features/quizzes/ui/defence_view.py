"""Range defence: marking hands on the grid, by class or combo by combo."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, cast

from textual.binding import Binding, BindingType
from textual.geometry import Region

from trainer.drill.exercise import Exercise
from trainer.features.quizzes.defence import DefenceProblem, Faults, minimum_sum
from trainer.features.quizzes.held_range import HeldRange
from trainer.features.quizzes.records import Defence, Marking
from trainer.features.quizzes.selection import Marks, write_selection
from trainer.features.quizzes.ui.view import (
    QuizView,
    Regions,
    paint_table,
    paint_verdict,
    paragraph,
    regions_of,
)
from trainer.records.answer import AnyAnswer
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Pen
from trainer.ui.widgets.grid import Cell, draw_grid, moved

_ASKING_ROWS, _VERDICT_ROWS = 5, 7
_KEPT, _PARTLY, _WRONGED, _FAVOURED = "✓", "~", "!", "?"
_MARK_HELP = "Mark the hand as continuing, or unmark it. Space does too."
_AND_UP_HELP = "The same for the hand and the better ones of its kind, as in 77+ or ATs+."
_CLASS_HELP = "Mark or unmark a class. A hand is in the first class that fits it."
_SUITS_HELP = "Go to the hand's single combos, under the grid, and back."


class DefenceView(QuizView[DefenceProblem]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)", key_display="arrows", tooltip="Move over the grid."),
        Binding("right", "move(1, 0)"),
        *QuizView.BINDINGS,  # A key that is bound again loses its base class's binding.
        Binding("up", "move(0, -1)"),
        Binding("down", "move(0, 1)"),
        Binding("x,X", "mark", "mark", tooltip=_MARK_HELP),
        Binding("space", "mark_again"),
        Binding("plus,equals_sign", "mark_and_up", "and up", tooltip=_AND_UP_HELP),
        Binding("1", "mark_class(0)", "class", key_display="1-8", tooltip=_CLASS_HELP),
        *(Binding(str(index + 1), f"mark_class({index})") for index in range(1, 8)),
        Binding("a,A", "mark_all", tooltip="Mark the whole range, or unmark it."),
        Binding("tab,shift+tab", "suits", "suits", tooltip=_SUITS_HELP),
        Binding("tab,shift+tab,escape", "grid", "grid"),
        Binding("enter", "answer", "answer", tooltip="Answer with what is marked."),
    ]
    LEAVES_ROOM = False

    _combo: int | None = None  # the cursor's place among the cell's combos, if it is there
    _is_touched = False

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        super().ask(exercise, aside)
        self._asked, self._held = self.posed.question, self.posed.held
        self._marks, self._wrong = Marks(self._held.combos), Faults({}, {})
        self._cell, self._combo, self._is_touched = next(iter(self._marks.cells)), None, False

    def show_verdict(self, answer: AnyAnswer, after: Exercise | None = None) -> None:
        super().show_verdict(answer)
        self._asked = cast("Defence", answer.question)
        if self._asked == self.posed.question:
            self._held, kept = self.posed.held, self.posed.selection(answer.answer).kept
            self._wrong = self.posed.faults(kept)
        else:  # Its review asks another flop, but what was answered then shows as it was.
            self._held, self._wrong = HeldRange(self._asked), Faults({}, {})
            kept = self._held.selection(answer.answer).kept
        self._marks = Marks(self._held.combos, kept)

    def touched(self) -> None:
        self._is_touched = True
        super().touched()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_on_grid = self._combo is None
        # Space also brought us here, and may still be held.
        needs = {"mark_again": self._is_touched, "suits": is_on_grid, "grid": not is_on_grid}
        return needs.get(action, True) and super().check_action(action, parameters)

    def action_move(self, columns: int, rows: int) -> None:
        if self._combo is None or rows:
            self._cell, self._combo = moved(self._cell, columns, rows), None
        else:
            self._combo = (self._combo + columns) % len(self._combos)
        self.touched()

    def action_mark(self) -> None:
        self._toggle(self._combos if self._combo is None else [self._combos[self._combo]])

    action_mark_again = action_mark

    def action_mark_and_up(self) -> None:
        self._toggle(self._marks.and_better(self._cell))

    def action_mark_class(self, index: int) -> None:
        for combos in list(self._held.classes.values())[index : index + 1]:
            self._toggle(combos)

    def action_mark_all(self) -> None:
        self._toggle(self._held.combos)

    def action_suits(self) -> None:
        self._combo = 0 if self._combo is None and self._combos else None
        self.touched()

    action_grid = action_suits

    def action_answer(self) -> None:
        if self._marks.kept:
            self.submit(write_selection(self._marks.kept, self._held.classes))
        else:
            self.tell("Mark the hands that continue first: x marks a hand, and 1 a class", True)

    def draw(self, canvas: Canvas, problem: DefenceProblem) -> None:
        verdict = self.verdict
        layout = regions_of(canvas, _VERDICT_ROWS if verdict else _ASKING_ROWS)
        asked, brief = self._asked, self._asked.brief
        story = problem.situation if asked == problem.question else f"Villain bets {asked.where}."
        if verdict:
            brief += f". Minimum: {minimum_sum(asked)}"
        paint_table(canvas, layout.table, asked.board, story, brief, problem.ask)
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

    def _toggle(self, combos: Sequence[str]) -> None:
        if self.problem:
            self._marks.toggle(combos)
            self.touched()

    def _click_cell(self, cell: str) -> None:
        self._cell, self._combo = cell, None
        self._toggle(self._combos)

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
        for y, (name, combos) in enumerate(self._held.classes.items(), area.y):
            kept, size = self._held.size(self._marks.kept, combos), self._held.sizes[name]
            key = Pen("primary" if combos else "muted", bold=True)
            pen = STRONG if kept else PLAIN if combos else MUTED
            count = f"{kept:>5.0f}/{size:<3.0f}" if is_wide else f"{size:>4.0f}"
            tick = (f" {self._tick(combos):1} ", Pen("passive", bold=True))
            spans = [(str(y - area.y + 1), key), tick, (f"{name:<16}{count}", pen)]
            x = canvas.spans(area.x, y, spans)
            if is_wide and combos:
                canvas.bar(x + 1, y, area.right - x - 2, kept / size, "passive")
            row = Region(area.x, y, area.width, 1)
            canvas.on_click(row, partial(self._toggle, combos))

    def _paint_combos(self, canvas: Canvas, area: Region) -> None:
        if not self._combos:
            canvas.write(area.x, area.y, f"{self._cell} is not in your range.", MUTED)
        x, y = area.x, area.y
        for index, combo in enumerate(self._combos):
            if x + 6 > area.right:
                x, y = area.x, y + 1
            is_kept = combo in self._marks.kept
            pen = Pen("ink", "passive") if is_kept else Pen("foreground", "panel")
            canvas.write(x, y, "▶" if index == self._combo else " ", STRONG)
            canvas.write(x + 1, y, combo + (_KEPT if is_kept else " "), pen)
            canvas.on_click(Region(x, y, 6, 1), partial(self._toggle, [combo]))
            x += 6

    def _paint_count(self, canvas: Canvas, layout: Regions) -> None:
        panel, kept = layout.panel, self._marks.kept
        y, share = panel.y + 1, self._held.share(kept)
        canvas.spans(panel.x, y, [("Continuing ", MUTED), (self._held.count(kept), STRONG)])
        canvas.bar(panel.x, y + 1, panel.width, share, "passive")
        paragraph(
            canvas, panel, y + 2 + layout.is_roomy, *(self.notice or (self.posed.caveat, MUTED))
        )

    def _paint_verdict(self, canvas: Canvas, layout: Regions, verdict: Marking) -> None:
        side, panel, caption = layout.side, layout.panel, layout.caption
        y = side.y + len(self._held.classes) + 1
        canvas.write(side.x, y, self._held.count(self._marks.kept).split(", ")[0], STRONG)
        _paint_gauge(canvas, side, y + 1, verdict)
        legend = [(_KEPT, "passive", "continues")]
        legend += [(_WRONGED, "blunder", "should continue")] * bool(self._wrong.folded)
        legend += [(_FAVOURED, "inaccuracy", "should fold")] * bool(self._wrong.kept)
        x = caption.x
        for mark, colour, meaning in legend:
            spans = [(f" {mark} ", Pen("ink", colour)), (f" {meaning}  ", MUTED)]
            x = canvas.spans(x, caption.y, spans)
        parts = 1 + (panel.height >= _VERDICT_ROWS + 4)
        y = paint_verdict(canvas, panel.translate((0, layout.is_roomy)), verdict, parts)
        if self._asked == self.posed.question:
            paragraph(canvas, panel, y + layout.is_roomy, self.posed.caveat, MUTED)


def _paint_gauge(canvas: Canvas, area: Region, y: int, verdict: Marking) -> None:
    rows = (
        ("you", "defended", verdict.grade),
        ("solver", "solver", "passive"),
        ("minimum", "minimum", "primary"),
    )
    for label, key, colour in (row for row in rows if row[1] in verdict.figures):
        share = verdict.figures[key]
        x = canvas.spans(area.x, y, [(f"{label:<8}", MUTED), (f"{share:>4.0%} ", PLAIN)])
        canvas.bar(x, y, max(area.right - x - 1, 1), share, colour)
        y += 1
