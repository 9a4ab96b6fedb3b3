"""Building a range before the flop, by painting the grid."""

from __future__ import annotations

from typing import ClassVar

import numpy as np
from textual.binding import Binding, BindingType
from textual.content import Content

from solver.errors import InputError
from solver.game.payoffs import Floats
from solver.holdem.cards import cell_of
from solver.preflop.game import CLASS_INDEX, CLASSES
from trainer.drill.exercise import Exercise
from trainer.features.builds.draft import Draft
from trainer.features.builds.ui.range_view import RangeView
from trainer.features.preflop.build import RangeProblem
from trainer.features.preflop.records import RangeVerdict
from trainer.features.preflop.ui import chart
from trainer.records.answer import AnyAnswer
from trainer.records.grades import Working
from trainer.ui.dialogs.reading import ReadingDialog, working_of
from trainer.ui.lone_view import FIRST_ANSWER, paragraph, wrap
from trainer.ui.widgets.canvas import MUTED, STRONG, Canvas, Pen
from trainer.ui.widgets.grid import Cell, draw_grid
from trainer.ui.widgets.theme import GRADE_MARKS, badge_of

_AND_UP_HELP = "The same for the hand and the better ones of its kind, as in 77+ or ATs+."
_APPLY_HELP = "After a verdict, repaint the grid as it advises, ready to test again."
_TOO_TIGHT, _WRONG = ("!", "folding"), ("?", "inaccuracy")


class GridView(RangeView[RangeProblem]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)", key_display="arrows", tooltip="Move over the grid."),
        Binding("right", "move(1, 0)"),
        FIRST_ANSWER,
        Binding("up", "move(0, -1)"),
        Binding("down", "move(0, 1)"),
        Binding("x,X", "mark", "paint", tooltip="Paint the hand, or clear it. So does a click."),
        Binding("plus,equals_sign", "mark_and_up", "and up", tooltip=_AND_UP_HELP),
        Binding("1", "mark_class(0)", "class", key_display="1-8", tooltip="Paint a whole class."),
        *(Binding(str(index + 1), f"mark_class({index})") for index in range(1, 8)),
        Binding("tab", "column", "action", tooltip="Paint with the next action."),
        Binding("a,A", "apply", "apply the advice", tooltip=_APPLY_HELP),
        Binding("enter", "test", "test it", tooltip="Grade the range that is painted."),
    ]
    LEAVES_ROOM = False
    OFFER = "This one went wrong. Paint it again, or → shows what you did"

    _node: tuple[str, str] | None = None

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        super().ask(exercise, aside)
        node = exercise.record.game_hash, self.posed.question.line
        if node != self._node or not self.posed.applies_advice:
            self._node, self.draft = node, Draft(self.posed.held, self.posed.spot.moves, True)

    def show_verdict(self, answer: AnyAnswer, after: Exercise | None = None) -> None:
        try:
            self._load(answer.answer)
        except InputError as error:  # An imported answer may be unreadable.
            self.refuse(error)
        else:
            super().show_verdict(answer)

    def _load(self, strategy: str) -> None:
        columns = [CLASS_INDEX[cell_of(combo)] for combo in self.draft.held.hands]
        chances = self.posed.chances(strategy)[:, columns]
        self.draft.load(dict(zip(self.posed.spot.moves, chances, strict=True)))

    @property
    def _chances(self) -> Floats:
        cells = self.draft.held.cells
        stated = np.array([self.draft.shares(cells.get(name, [])) for name in CLASSES]).T
        spot = self.posed.spot
        return np.where(spot.is_held, np.vstack([1 - stated.sum(0), stated]), spot.chances)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "apply":
            return bool(self.graded and self.posed.applies_advice and self.graded.is_mistake)
        if action == "column":
            return bool(self.problem) and len(self.draft.actions) > 1
        return super().check_action(action, parameters)

    def action_column(self) -> None:
        if self.begin_edit():
            self.draft.column = (self.draft.column + 1) % len(self.draft.actions)

    def action_test(self) -> None:
        if self.draft.kept:
            self.submit(self.posed.text(self._chances))
        else:
            self.tell("Paint some hands first: x paints a hand, and 1 a class", is_error=True)

    async def action_apply(self) -> None:
        assert self.graded is not None
        self._load(self.graded.any_verdict.advised)
        await self.screen.run_action("go_on('next attempt')")
        self.tell("The advice is applied. Press Enter to test it")

    def working(self) -> ReadingDialog:
        assert self.graded is not None
        *lead, solution = self.posed.told(self.graded.any_verdict, in_full=True)
        heading, _, text = solution.partition(": ")
        measure = f"The others keep to the solution. {self.posed.spot.deck.what_the_pot_is}"
        parts = [Working("Your range", self.graded.answer), Working(heading, text)]
        return working_of("Why", lead[0], [*parts, Working("The grade", measure)])

    def row(self, answer: AnyAnswer, is_secret: bool) -> Content:
        verdict = answer.verdict
        text = f"{GRADE_MARKS[verdict.grade]:<3}{verdict.given} of the pot"
        return Content.styled(text, f"${verdict.grade}")

    def draw(self, canvas: Canvas, problem: RangeProblem) -> None:
        spot, chances = problem.spot, self._chances
        cells = chart.cells_of(spot, chances)
        if self.graded:
            _paint_verdict(canvas, problem, self.graded.any_verdict, cells, chances)
            return
        grid, side, panel = chart.lay_out(canvas, " ".join(problem.story), 2)
        draw_grid(canvas, grid, cells, self.draft.cell, self.mark_cell)
        self.paint_classes(canvas, side)
        y = side.y + len(self.draft.held.classes) + 1
        chart.paint_legend(canvas, side, y, spot, spot.shares_of(chances).tolist())
        canvas.write(panel.x, panel.y, problem.ask, STRONG)
        brush = spot.moves[1 + self.draft.column].name
        hint = f"x paints {self.draft.cell} as {brush}, and + paints it and the better ones too."
        if len(self.draft.actions) > 1:
            hint = f"x paints {self.draft.cell} as {brush}. Tab changes the action."
        paragraph(canvas, panel, panel.y + 1, *(self.notice or (hint, MUTED)))


def _paint_verdict(
    canvas: Canvas,
    problem: RangeProblem,
    verdict: RangeVerdict,
    cells: dict[str, Cell],
    chances: Floats,
) -> None:
    spot, rest = problem.spot, problem.spot.moves[0].label
    rows = 1 + len(wrap(verdict.why, canvas.width - 2))
    grid, side, panel = chart.lay_out(canvas, " ".join(problem.story), rows)
    for miss in verdict.misses:
        is_tight = miss.play.get(rest, 0) > miss.equilibrium.get(rest, 0)
        mark, colour = _TOO_TIGHT if is_tight else _WRONG
        cells[miss.hand] = Cell([(colour, 1)], mark)
    draw_grid(canvas, grid, cells)
    canvas.write(side.x, side.y, "Your range", STRONG)
    y = chart.paint_legend(canvas, side, side.y + 1, spot, spot.shares_of(chances).tolist())
    wrong = f"should {spot.moves[0].kind}" if len(spot.moves) == 2 else "wrong action"
    for (mark, colour), meaning in ((_TOO_TIGHT, "should be played"), (_WRONG, wrong)):
        y += 1
        canvas.spans(side.x, y, [(f" {mark} ", Pen("ink", colour)), (f" {meaning}", MUTED)])
    paragraph(canvas, side, y + 2, f"To be correct, {problem.to_pass}.", MUTED)
    cost = (f"  {problem.cost_of(verdict)}", Pen(verdict.grade, bold=True))
    canvas.spans(panel.x, panel.y, [badge_of(verdict.grade), cost])
    paragraph(canvas, panel, panel.y + 1, verdict.why)
