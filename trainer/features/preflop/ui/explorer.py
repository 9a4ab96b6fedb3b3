"""Walking a preflop solution: each seat's whole range, and the reason for any one hand."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from solver.errors import InputError
from solver.holdem.cards import CELLS
from solver.preflop.nodes import Node, read_action
from solver.progress import Report
from trainer.decks.preflop import PreflopDeck
from trainer.drill.context import Context, Options
from trainer.features.preflop import telling
from trainer.features.preflop.entry import BuildRange
from trainer.features.preflop.problem import PreflopProblem
from trainer.features.preflop.spot import Spot, solved_in
from trainer.features.preflop.ui import chart
from trainer.features.preflop.ui.size_box import SizeBox
from trainer.ui.background import complain
from trainer.ui.destinations import Host, Play
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.lone_view import paragraph
from trainer.ui.screen import TrainerScreen, go
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.canvas import STRONG, Canvas, Drawing
from trainer.ui.widgets.grid import draw_grid, moved

_REASON_ROWS = 6
_TAKE_HELP = "Take that action, and go on to the next seat's decision."


class RangeChart(Drawing):
    def __init__(self, spot: Spot, cell: str) -> None:
        super().__init__()
        self.spot, self.cell, self.box = spot, cell, SizeBox()

    def compose(self) -> ComposeResult:
        yield self.box

    def on_mount(self) -> None:
        self.show(self.spot)

    def show(self, spot: Spot) -> None:
        self.spot = spot
        self.box.reset(spot.node.takes_any_size)
        self.repaint()

    def on_input_changed(self) -> None:
        self.repaint()

    def pick(self, cell: str) -> None:
        self.cell = cell
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        spot, node = self.spot, self.spot.node
        story = f"{spot.who_you_are()}. {telling.story(node)} {telling.stakes(node)}"
        grid, side, panel = chart.lay_out(canvas, story, _REASON_ROWS)
        draw_grid(canvas, grid, chart.cells_of(spot, spot.chances), self.cell, self.pick)
        canvas.write(side.x, side.y, f"{node.position}'s whole range", STRONG)
        y = chart.paint_legend(canvas, side, side.y + 1, spot, spot.frequencies.tolist())
        canvas.write(side.x, y + 1, self.cell, STRONG)
        problem = PreflopProblem(spot, CELLS[self.cell][0])
        verdict = problem.mark(problem.mark(spot.moves[0].label).best.action.label)
        chart.paint_gains(canvas, side, y + 2, verdict, marks_choice=False)
        paragraph(canvas, panel, panel.y, verdict.why)
        if node.takes_any_size:
            self.box.paint_around(canvas, canvas.width // 2, canvas.height - 1, problem.preview)


class TreeScreen(TrainerScreen):
    DEFAULT_CSS = """
    TreeScreen RangeChart { height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)", key_display="arrows", tooltip="Pick a hand."),
        Binding("right", "move(1, 0)"),
        Binding("up", "move(0, -1)"),
        Binding("down", "move(0, 1)"),
        Binding("f,F", "take('f')", "fold", tooltip=_TAKE_HELP),
        Binding("x,X", "take('x')", "check", tooltip=_TAKE_HELP),
        Binding("c,C", "take('c')", "call", tooltip=_TAKE_HELP),
        Binding("r,R", "take('r')", "raise", tooltip=_TAKE_HELP),
        Binding("a,A", "take('a')", "all-in", tooltip=_TAKE_HELP),
        Binding("enter", "raise_typed", "raise", tooltip=SizeBox.HELP),
        Binding("u,U,backspace", "undo", "undo", tooltip="Take back the last action."),
        Binding("d,D", "drill", "drill", tooltip="Deal hands at this decision."),
        Binding("b,B", "build", "build", tooltip="Paint this range yourself, and have it graded."),
    ]

    def __init__(self, context: Context, spot: Spot, cell: str) -> None:
        super().__init__(context)
        self.topic, self._chart = spot.deck, RangeChart(spot, cell)

    def compose(self) -> ComposeResult:
        yield TitleBar(self._chart.spot.deck.title, "the solution")
        yield self._chart
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_typing = bool(self._chart.box.value)
        if action == "raise_typed" or (is_typing and action in ("take", "undo", "drill", "build")):
            return is_typing and action == "raise_typed"
        if action == "take":
            return self._child(str(parameters[0])) is not None
        return action != "undo" or self._earlier is not None

    def _child(self, key: str) -> Node | None:
        children = self._chart.spot.node.children
        return next((each for each in children if each.line[-1].label[0] == key), None)

    @property
    def _earlier(self) -> Node | None:
        choices = [node for node, _ in telling.steps_to(self._chart.spot.node) if node.is_choice]
        return choices[-1] if choices else None

    def action_move(self, columns: int, rows: int) -> None:
        self._chart.pick(moved(self._chart.cell, columns, rows))

    def action_take(self, key: str) -> None:
        child = self._child(key)
        assert child is not None
        self._go_on(child)

    def action_raise_typed(self) -> None:
        spot = self._chart.spot
        try:
            action = read_action(spot.node, self._chart.box.value, any_size=True)
        except InputError as error:
            complain(self, error)
            return

        def solve_replies(_: Report) -> Node:
            spot.solution.reach(child := spot.node.after(action))
            return child

        wait_for(
            self,
            f"Solving the replies to a {spot.move_of(action).name}",
            solve_replies,
            self._go_on,
        )

    def _go_on(self, child: Node) -> None:
        spot = self._chart.spot
        node = next((each for each in child.walk() if each.is_choice), None)
        if node is None:
            self.notify("That ends the betting before the flop.")
        elif not spot.solution.has_grounds(node):
            self.notify(f"{spot.node.position} never does that, so there is no range to answer.")
        else:
            self._show(node)

    def action_undo(self) -> None:
        if node := self._earlier:
            self._show(node)

    def action_drill(self) -> None:
        spot = self._chart.spot
        go(self, Play(spot.deck, Options(line=spot.node.key)))

    def action_build(self) -> None:
        go(self, BuildRange(self._chart.spot.deck, self._chart.spot.node.key))

    def _show(self, node: Node) -> None:
        self._chart.show(self._chart.spot.solved.at(node))
        self.refresh_bindings()


@dataclass(frozen=True)
class ExploreTable:
    deck: PreflopDeck
    line: str = ""
    hand: str = "AA"  # the cell that the cursor starts on

    def open(self, app: Host) -> None:
        node = self.deck.choice_after(self.line)
        app.load(
            self.deck.title,
            lambda report: solved_in(app.context, self.deck, report).reached(node),
            lambda spot: app.push_screen(TreeScreen(app.context, spot, self.hand)),
        )
