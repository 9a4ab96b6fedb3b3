"""Range defence: marking hands on the grid, by class or combo by combo."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar, cast

import numpy as np
from textual.binding import Binding, BindingType
from textual.geometry import Region

from solver.game.betting import Action
from trainer.drill.exercise import Exercise
from trainer.features.builds.draft import Draft
from trainer.features.builds.held_range import HeldRange, write_selection
from trainer.features.builds.ui.range_view import KEPT, RangeView, tick_for
from trainer.features.quizzes.defence import DefenceProblem, Faults, minimum_sum
from trainer.features.quizzes.records import Defence, Marking
from trainer.features.quizzes.ui.view import (
    QuizView,
    Regions,
    paint_table,
    paint_verdict,
    regions_of,
)
from trainer.records.answer import AnyAnswer
from trainer.ui.lone_view import FIRST_ANSWER, paragraph
from trainer.ui.widgets.canvas import MUTED, PLAIN, STRONG, Canvas, Pen
from trainer.ui.widgets.grid import Cell, draw_grid

_ASKING_ROWS, _VERDICT_ROWS = 5, 7
_WRONGED, _FAVOURED = "!", "?"
_FOLD, _CONTINUE = Action("fold"), Action("call")
_MARK_HELP = "Mark the hand as continuing, or unmark it. Space does too."
_AND_UP_HELP = "The same for the hand and the better ones of its kind, as in 77+ or ATs+."
_CLASS_HELP = "Mark or unmark a class. A hand is in the first class that fits it."
_SUITS_HELP = "Go to the hand's single combos, under the grid, and back."


class DefenceView(QuizView[DefenceProblem], RangeView[DefenceProblem]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)", key_display="arrows", tooltip="Move over the grid."),
        Binding("right", "move(1, 0)"),
        FIRST_ANSWER,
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

    _is_touched = False

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        super().ask(exercise, aside)
        self._asked, self._wrong, self._is_touched = self.posed.question, Faults({}, {}), False
        self.draft = Draft(self.posed.held, (_FOLD, _CONTINUE), on_grid=True)

    def show_verdict(self, answer: AnyAnswer, after: Exercise | None = None) -> None:
        super().show_verdict(answer)
        self._asked = cast("Defence", answer.question)
        if self._asked == self.posed.question:
            held, kept = self.posed.held, self.posed.selection(answer.answer).kept
            self._wrong = self.posed.faults(kept)
        else:  # The saved question cannot be graded, so the review asks another. Show the old one.
            held = HeldRange.from_text(self._asked.range, self._asked.board)
            # A typed strategy cannot be read without its game, so it leaves the grid unmarked.
            kept = {} if "=" in answer.answer else held.selection(answer.answer).kept
            self._wrong = Faults({}, {})
        self.draft = Draft(held, (_FOLD, _CONTINUE), on_grid=True)
        self.draft.load({_CONTINUE: np.array([kept.get(combo, 0.0) for combo in held.hands])})

    def touched(self) -> None:
        self._is_touched = True
        super().touched()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_on_grid = not self.problem or self.draft.combo is None
        # Space also led to this question and may still be held, so it marks nothing at first.
        needs = {"mark_again": self._is_touched, "suits": is_on_grid, "grid": not is_on_grid}
        return needs.get(action, True) and super().check_action(action, parameters)

    action_mark_again = RangeView.action_mark
    action_grid = RangeView.action_suits

    def action_answer(self) -> None:
        if kept := self.draft.kept:
            self.submit(write_selection(kept, self.draft.held.classes))
        else:
            self.tell("Mark the hands that continue first: x marks a hand, and 1 a class", True)

    def draw(self, canvas: Canvas, problem: DefenceProblem) -> None:
        verdict = self.verdict
        layout = regions_of(canvas, _VERDICT_ROWS if verdict else _ASKING_ROWS)
        asked, brief = self._asked, self._asked.brief
        saved = f"Villain bets {asked.where}." if asked.board else f"You face a {asked.where}."
        story = problem.situation if asked == problem.question else saved
        if verdict:
            brief += f". Minimum: {minimum_sum(asked)}"
        paint_table(canvas, layout.table, asked.board, story, brief, problem.ask)
        draft, kept = self.draft, self.draft.kept
        cells = {name: self._cell_of(combos, kept) for name, combos in draft.held.cells.items()}
        draw_grid(canvas, layout.grid, cells, None if verdict else draft.cell, self.mark_cell)
        self.paint_classes(canvas, layout.side)
        if verdict:
            self._paint_verdict(canvas, layout, verdict)
        else:
            self.paint_combos(canvas, layout.caption)
            self._paint_count(canvas, layout)

    def _cell_of(self, combos: list[str], kept: Mapping[str, float]) -> Cell:
        marked, wronged, favoured = (
            sum(shares.get(combo, 0) for combo in combos) for shares in (kept, *self._wrong)
        )
        parts = (("passive", marked - favoured), ("inaccuracy", favoured), ("blunder", wronged))
        note = _WRONGED if wronged else _FAVOURED if favoured else tick_for(combos, kept)
        return Cell([(colour, part / len(combos)) for colour, part in parts if part], note)

    def _paint_count(self, canvas: Canvas, layout: Regions) -> None:
        panel, kept = layout.panel, self.draft.kept
        y, share = panel.y + 1, self.draft.held.share(kept)
        canvas.spans(panel.x, y, [("Continuing ", MUTED), (self.draft.held.count(kept), STRONG)])
        canvas.bar(panel.x, y + 1, panel.width, share, "passive")
        paragraph(
            canvas, panel, y + 2 + layout.is_roomy, *(self.notice or (self.posed.caveat, MUTED))
        )

    def _paint_verdict(self, canvas: Canvas, layout: Regions, verdict: Marking) -> None:
        side, panel, caption = layout.side, layout.panel, layout.caption
        y = side.y + len(self.draft.held.classes) + 1
        canvas.write(side.x, y, self.draft.held.count(self.draft.kept).split(", ")[0], STRONG)
        _paint_gauge(canvas, side, y + 1, verdict)
        legend = [(KEPT, "passive", "continues")]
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
