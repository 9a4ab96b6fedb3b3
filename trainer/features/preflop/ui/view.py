"""One decision before the flop: the table while it is open, and then the range that it is in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region

from solver.holdem.cards import cards_of
from solver.preflop.game import BIG_BLIND
from solver.preflop.nodes import Node
from solver.words import trimmed
from trainer.decks.preflop import PreflopDeck, bb
from trainer.drill.exercise import Exercise
from trainer.features.preflop import telling
from trainer.features.preflop.problem import PreflopProblem, gain_table
from trainer.features.preflop.records import Move, PreflopVerdict
from trainer.features.preflop.telling import steps_to
from trainer.features.preflop.ui import chart
from trainer.features.preflop.ui.explorer import ExploreTable
from trainer.features.preflop.ui.size_box import SizeBox
from trainer.records.answer import AnyAnswer
from trainer.ui.dialogs.reading import ReadingDialog, working_of
from trainer.ui.lone_view import FIRST_ANSWER, LoneView, paragraph, wrap
from trainer.ui.screen import go
from trainer.ui.table.verdict_panel import headline_of
from trainer.ui.widgets.canvas import FELT_FAINT, GOLD, MUTED, STRONG, Canvas, Pen
from trainer.ui.widgets.cards import SUITED, SUITED_MEDIUM, SUITED_MINI, draw_suited, row_width
from trainer.ui.widgets.grid import draw_grid
from trainer.ui.widgets.theme import GRADE_MARKS

_SEAT_WIDTH = 14
_WIDEST, _TALLEST = 104, 22
# Where the other seats go, clockwise from the player: shares of the way across and down.
_LEFT, _RIGHT = [(0, 0.68), (0, 0.3)], [(1, 0.3), (1, 0.68)]
_PLACES: dict[int, Sequence[tuple[float, float]]] = {
    1: [(0.5, 0)],
    2: [(0.15, 0), (0.85, 0)],
    3: [(0, 0.5), (0.5, 0), (1, 0.5)],
    4: [(0, 0.5), (0.28, 0), (0.72, 0), (1, 0.5)],
    5: [(0, 0.68), (0.1, 0), (0.5, 0), (0.9, 0), (1, 0.68)],
    6: [*_LEFT, (0.32, 0), (0.68, 0), *_RIGHT],
    7: [*_LEFT, (0.22, 0), (0.5, 0), (0.78, 0), *_RIGHT],
    8: [*_LEFT, (0.11, 0), (0.37, 0), (0.63, 0), (0.89, 0), *_RIGHT],
}

_CONTROL_ROWS, _BUTTON_WIDTH = 6, 18


def paint_table(
    canvas: Canvas, room: Region, deck: PreflopDeck, node: Node, cards: Sequence[str]
) -> None:
    """Paint a table of up to nine seats, with the player at the bottom."""
    width, height = min(room.width - 2, _WIDEST), min(room.height, _TALLEST)
    area = Region(
        room.x + (room.width - width) // 2, room.y + (room.height - height) // 2, width, height
    )
    _paint_oval(canvas, area.shrink((1, 5, 1, 5)))
    seats, middle = len(deck.game.stacks), area.x + width // 2
    for step, (across, down) in enumerate(_PLACES[seats - 1], 1):
        x, y = area.x + round(across * (width - _SEAT_WIDTH)), area.y + round(down * (height - 2))
        _paint_seat(canvas, x, y, node, (node.seat + step) % seats)
    _paint_seat(canvas, middle - _SEAT_WIDTH // 2, area.bottom - 2, node, node.seat)
    size = next((s for s in (SUITED, SUITED_MEDIUM) if height >= s.height + 7), SUITED_MINI)
    top = area.bottom - 2 - size.height
    draw_suited(canvas, middle - row_width(2, size) // 2, top, cards, size)
    y = (area.y + 2 + top - bool(deck.game.payouts or deck.game.rake)) // 2
    dead = bb(sum(node.table.dead) / BIG_BLIND)
    antes = f", with BB's ante of {dead}" if deck.game.big_blind_ante else f", with {dead} of antes"
    pot = ("Pot ", FELT_FAINT), (bb(node.pot), GOLD), (antes * any(node.table.dead), FELT_FAINT)
    canvas.centre(middle, y, *pot)
    if deck.game.rake:
        canvas.centre(middle, y + 1, (f"{100 * deck.game.rake:g}% rake", FELT_FAINT))
    if deck.game.payouts:
        prizes = f"Prizes {deck.prizes}"
        fits = len(prizes) <= width - 2 * _SEAT_WIDTH - 2
        brief = f"{len(deck.game.payouts)} places are paid"
        canvas.centre(middle, y + 1, (prizes if fits else brief, FELT_FAINT))


def _paint_oval(canvas: Canvas, area: Region) -> None:
    for down, y in enumerate(area.line_range):
        from_edge = min(down, area.height - 1 - down)
        inset = (7, 3, 1, 0)[min(from_edge, 3)]
        row = Region(area.x + inset, y, area.width - 2 * inset, 1)
        canvas.fill(row, "felt-shade")
        if from_edge:
            canvas.fill(row.shrink((0, 3, 0, 3)), "felt")


def _paint_seat(canvas: Canvas, x: int, y: int, node: Node, seat: int) -> None:
    """Paint a seat's position and starting stack, over what it has done."""
    game, is_player = node.game, seat == node.seat
    actions = [after.line[-1] for before, after in steps_to(node) if before.seat == seat]
    bet = trimmed(node.table.wagered[seat] / BIG_BLIND, 2)
    ground, ink = "track", "foreground"
    if seat not in node.in_hand:
        status, ground, ink = "folded", "panel", "muted"
    elif is_player:
        status, ground, ink = "you" if bet == "0" else f"you, {bet} in", "primary", "ink"
    elif actions or not node.behind(seat):
        did = f"{actions[-1].kind}s" if node.behind(seat) else "all-in"
        status, ground, ink = f"{did} {bet}", "aggressive", "ink"
    else:
        status = "to act" if bet == "0" else f"posts {bet}"
    canvas.fill(Region(x, y, _SEAT_WIDTH, 2), ground)
    stack, is_in = f"{trimmed(game.stacks[seat], 1)}bb", seat in node.in_hand
    canvas.write(x + 1, y, game.positions[seat], Pen(ink, bold=is_in))
    canvas.write(x + _SEAT_WIDTH - 1 - len(stack), y, stack, Pen(ink, bold=is_in))
    canvas.centre(x + _SEAT_WIDTH // 2, y + 1, (status, Pen(ink)))


class PreflopView(LoneView[PreflopProblem]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f,F", "act('f')", "fold", tooltip="Fold."),
        Binding("x,X", "act('x')", "check", tooltip="Check, where that is free."),
        Binding("c,C", "act('c')", "call", tooltip="Call."),
        Binding("r,R", "act('r')", "raise", tooltip="Raise, in a deck that has raises."),
        Binding("a,A", "act('a')", "all-in", tooltip="Go all-in."),
        Binding("e,E", "explore", "explore", tooltip="After a verdict, walk the solution."),
        Binding("insert", "type", "size", key_display="0-9", tooltip=SizeBox.HELP),
        Binding("enter", "raise_typed", "raise"),
        FIRST_ANSWER,
    ]
    ENTER_ANSWERS = False

    def __init__(self) -> None:
        super().__init__()
        self._box = SizeBox()

    def compose(self) -> ComposeResult:
        yield self._box

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        super().ask(exercise, aside)
        self._box.reset(self.posed.takes_any_size)

    def show_verdict(self, answer: AnyAnswer, after: Exercise | None = None) -> None:
        super().show_verdict(answer)
        self._box.reset(False)

    def on_input_changed(self) -> None:
        if self.problem and (self._box.value or not self.is_offer):
            self.touched()

    def action_type(self) -> None:
        self._box.focus()

    def action_raise_typed(self) -> None:
        self.submit(self._box.value)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "explore":
            return bool(self.graded)
        if action in ("type", "raise_typed"):
            is_open = self.problem is not None and self.posed.takes_any_size
            return is_open and bool(self._box.value) == (action == "raise_typed")
        if action == "act":
            return bool(self.problem and self._move_for(str(parameters[0])))
        return super().check_action(action, parameters)

    def _move_for(self, key: str) -> Move | None:
        return next((move for move in self.posed.offered if move.label[0] == key), None)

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
        canvas.centre(middle, y + 1, self.notice or (telling.stakes(spot.node), MUTED))
        buttons = [
            (move.label[0], _label(problem, move), chart.colour_of(move), _BUTTON_WIDTH)
            for move in problem.offered
        ]
        canvas.buttons(Region(0, y + 2, canvas.width, 3), buttons, self.action_act)
        roll = f" Roll {asked.roll} ", Pen("ink", "secondary", True)
        if problem.takes_any_size:
            self._box.paint_around(canvas, middle, y + 5, problem.preview)
            canvas.spans(1, y + 5, [roll] * bool(asked.roll))
        elif asked.roll:
            canvas.centre(middle, y + 5, roll)


def _label(problem: PreflopProblem, move: Move) -> str:
    if move.kind == "call":
        return f"Call {bb(problem.question.to_call)}"
    return move.name.capitalize() + f" {bb(move.total)}" * move.all_in


def _paint_verdict(canvas: Canvas, problem: PreflopProblem, verdict: PreflopVerdict) -> None:
    spot, asked = problem.spot, problem.question
    roll = verdict.roll_advice(asked.roll) or problem.aside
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
