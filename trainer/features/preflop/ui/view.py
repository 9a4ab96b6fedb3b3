"""One decision before the flop: the table while it is open, and then the range that it is in."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region

from solver.holdem.cards import cards_of
from trainer.decks.preflop import bb
from trainer.features.preflop import telling
from trainer.features.preflop.problem import PreflopProblem, gain_table
from trainer.features.preflop.records import Move, PreflopVerdict
from trainer.features.preflop.ui import chart
from trainer.features.preflop.ui.explorer import ExploreTable
from trainer.features.preflop.ui.felt import paint_table
from trainer.records.answer import AnyAnswer
from trainer.ui.dialogs.reading import ReadingDialog, working_of
from trainer.ui.lone_view import FIRST_ANSWER, LoneView, paragraph, wrap
from trainer.ui.screen import go
from trainer.ui.table.verdict_panel import headline_of
from trainer.ui.widgets.canvas import MUTED, STRONG, Canvas, Pen
from trainer.ui.widgets.grid import draw_grid
from trainer.ui.widgets.theme import GRADE_MARKS

_CONTROL_ROWS, _BUTTON_WIDTH = 6, 18


class PreflopView(LoneView[PreflopProblem]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f,F", "act('f')", "fold", tooltip="Fold."),
        Binding("x,X", "act('x')", "check", tooltip="Check, where that is free."),
        Binding("c,C", "act('c')", "call", tooltip="Call."),
        Binding("r,R", "act('r')", "raise", tooltip="Raise, in a deck that has raises."),
        Binding("a,A", "act('a')", "all-in", tooltip="Go all-in."),
        Binding("e,E", "explore", "explore", tooltip="After a verdict, walk the solution."),
        FIRST_ANSWER,
    ]
    ENTER_ANSWERS = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "explore":
            return bool(self.graded)
        if action == "act":
            return bool(self.problem and self._move_for(str(parameters[0])))
        return super().check_action(action, parameters)

    def _move_for(self, key: str) -> Move | None:
        return next((move for move in self.posed.spot.moves if move.label[0] == key), None)

    def action_act(self, key: str) -> None:
        if move := self._move_for(key):
            self.submit(move.label)

    def action_explore(self) -> None:
        asked = self.posed.question
        go(self, ExploreTable(self.posed.spot.deck, asked.line, asked.hand_class))

    def working(self) -> ReadingDialog:
        assert self.graded is not None
        verdict = self.graded.any_verdict
        lead = [verdict.why, verdict.comparison, "", *gain_table(verdict), verdict.precision]
        return working_of("Why", "\n".join(lead).strip(), verdict.working)

    def row(self, answer: AnyAnswer, is_secret: bool) -> Content:
        verdict = answer.any_verdict
        hand = f"{answer.question.subject:<4}{answer.question.where.partition(',')[0]:<6}"
        lost = f"{verdict.pots_lost:.1%}" * answer.is_mistake
        grade = (f"{GRADE_MARKS[verdict.grade]:<2}{lost:>7}", f"${verdict.grade}")
        return Content.assemble(f"{hand}{verdict.given.split()[0]:<7}", grade)

    def draw(self, canvas: Canvas, problem: PreflopProblem) -> None:
        if self.graded:
            _paint_verdict(canvas, problem, self.graded.any_verdict)
            return
        spot, asked, middle = problem.spot, problem.question, canvas.width // 2
        y = canvas.height - _CONTROL_ROWS
        paint_table(
            canvas, Region(0, 0, canvas.width, y), spot.deck, spot.node, cards_of(asked.hand)
        )
        story = telling.story(spot.node)
        if len(story) > canvas.width - 2:
            story = f"You are {asked.situation}."
        canvas.centre(middle, y, (story, STRONG))
        canvas.centre(middle, y + 1, (telling.stakes(spot.node), MUTED))
        buttons = [
            (move.label[0], _label(problem, move), chart.colour_of(move), _BUTTON_WIDTH)
            for move in spot.moves
        ]
        canvas.buttons(Region(0, y + 2, canvas.width, 3), buttons, self.action_act)
        if self.notice:
            canvas.centre(middle, y + 5, self.notice)
        elif asked.roll:
            canvas.centre(middle, y + 5, (f" Roll {asked.roll} ", Pen("ink", "secondary", True)))


def _label(problem: PreflopProblem, move: Move) -> str:
    if move.kind == "call":
        return f"Call {bb(problem.question.to_call)}"
    return move.name.capitalize() + f" {bb(move.total)}" * move.all_in


def _paint_verdict(canvas: Canvas, problem: PreflopProblem, verdict: PreflopVerdict) -> None:
    spot, asked = problem.spot, problem.question
    roll = verdict.roll_advice(asked.roll)
    rows = 1 + sum(len(wrap(text, canvas.width - 2)) for text in (verdict.why, roll))
    story = f"{spot.who_you_are()}, and hold {asked.hand_class}. {telling.story(spot.node)}"
    grid, side, panel = chart.lay_out(canvas, story, rows)
    draw_grid(canvas, grid, chart.cells_of(spot, spot.chances), asked.hand_class)
    canvas.write(side.x, side.y, f"{asked.position}'s whole range", STRONG)
    y = chart.paint_legend(canvas, side, side.y + 1, spot, spot.frequencies.tolist())
    canvas.write(side.x, y + 1, f"Your {asked.hand_class}", STRONG)
    chart.paint_gains(canvas, side, y + 2, verdict)
    canvas.spans(panel.x, panel.y, headline_of(verdict))
    y = paragraph(canvas, panel, panel.y + 1, verdict.why)
    paragraph(canvas, panel, y, roll, Pen("secondary"))
