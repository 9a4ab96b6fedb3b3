"""The builder's keys, and the words around its sliders."""

from __future__ import annotations

import re
import textwrap
from functools import partial
from typing import ClassVar, Literal, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Input

from solver.errors import InputError
from solver.game.lines import sized_action
from solver.game.sizes import read_size
from solver.words import listing
from trainer.drill.exercise import Exercise
from trainer.features.builds.draft import Draft
from trainer.features.builds.problem import BuildProblem
from trainer.features.builds.records import BuildVerdict
from trainer.features.builds.strategy_text import MOST_SIZES, read_chance
from trainer.features.builds.ui.comparison import paint_verdict
from trainer.features.builds.ui.range_view import RangeView
from trainer.features.builds.ui.sliders import paint_grid, paint_rows
from trainer.records.answer import AnyAnswer
from trainer.records.grades import Working
from trainer.records.wording import action_name
from trainer.ui.dialogs.reading import ReadingDialog, working_of
from trainer.ui.lone_view import FIRST_ANSWER
from trainer.ui.widgets.canvas import (
    FELT_TEXT,
    KEY,
    MUTED,
    PLAIN,
    STRONG,
    Canvas,
)
from trainer.ui.widgets.figure_input import FigureInput
from trainer.ui.widgets.grid import SIDE
from trainer.ui.widgets.theme import GRADE_MARKS

_SLIDE_HELP = "Less often or more often. With Shift, by one point. On the grid, move."
_TYPE_HELP = "Type how often, such as 33, 1/3 or 1 in 3, then Enter."
_TEST_HELP = "Test the strategy against an opponent who knows it."
_APPLY_HELP = "After a verdict, set the sliders as it advises, ready to test again."
_BOX_WIDTH, _WIDEST = 10, 110
_ROWS_BELOW, _ROWS_OF_SPACE = 3, 2


class BuildView(RangeView[BuildProblem]):
    DEFAULT_CSS = f"""
    BuildView FigureInput {{ width: {_BOX_WIDTH}; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "test", "test it", tooltip=_TEST_HELP),
        Binding("enter", "set", "set"),
        FIRST_ANSWER,
        Binding("up", "move(0, -1)", "hand", key_display="↑↓", tooltip="Choose a hand."),
        Binding("down", "move(0, 1)"),
        Binding("left", "move(-1, 0)", "slide", key_display="←→", tooltip=_SLIDE_HELP),
        Binding("right", "move(1, 0)"),
        Binding("shift+left", "nudge(-1)"),
        Binding("shift+right", "nudge(1)"),
        Binding("tab", "column(1)", "action", tooltip="Go to the next action's slider."),
        Binding("shift+tab", "column(-1)"),
        Binding("x,X", "mark", "always", tooltip="Always take this action, or never."),
        Binding("a,A", "apply", "apply the advice", tooltip=_APPLY_HELP),
        Binding("s,S", "size('change')", tooltip="Change this size."),
        Binding("b,B,r,R", "size('add')", tooltip="Add another size."),
        Binding("g,G", "grid", tooltip="In hold'em, change between classes and the grid."),
        Binding("insert", "type", key_display="0-9", tooltip=_TYPE_HELP),
        Binding("escape", "cancel", "cancel", key_display="esc"),
    ]
    OFFER = "This one went wrong. Set it again, or → shows what you did"

    def __init__(self) -> None:
        super().__init__()
        self._box = FigureInput("[0-9.,$aAeEpP]", self._is_key)
        self._node: tuple[str, str] | None = None
        self._sizing: Literal["add", "change"] | None = None  # None while the box takes a share
        self._pressed_row: int | None = None  # A drag moves the slider that it began on.
        self._last: BuildVerdict | None = None  # at this node

    def compose(self) -> ComposeResult:
        yield self._box

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        super().ask(exercise, aside)
        if (node := (exercise.record.game_hash, self.posed.question.line)) != self._node:
            self._node, self._last = node, None
            self.draft = Draft(self.posed.held, self.posed.first_actions)
        self._clear_box()
        self._box.display = True
        self.screen.set_focus(self._box)

    def show_verdict(self, answer: AnyAnswer, after: Exercise | None = None) -> None:
        super().show_verdict(answer)
        self._last, self._box.display = answer.any_verdict, False
        self._load(answer.answer)

    def _load(self, strategy: str) -> None:
        chances, is_held = self.posed.chances(strategy), self.posed.reach > 0
        self.draft.load({action: each[is_held] for action, each in chances.items()})

    @property
    def _advised(self) -> str | None:
        """The strategy that the advice on the screen leads to, if a key may apply it."""
        if self.graded and self.posed.applies_advice:
            return self.posed.advised(self.graded.any_verdict)
        return None

    async def action_apply(self) -> None:
        if strategy := self._advised:
            self._load(strategy)
            await self.screen.run_action("go_on('next attempt')")
            self.tell("The advice is applied. Press Enter to test it")

    def working(self) -> ReadingDialog:
        assert self._last is not None
        verdict = self._last
        parts = [Working("The grade", f"{self.posed.measure} {verdict.unadjusted}")]
        if verdict.counter:
            parts.append(Working("Why", " ".join(verdict.counter)))
        parts += (Working(row.hand, row.told(verdict.starting_pot)) for row in verdict.rows)
        return working_of("Every hand", f"It {verdict.verb}s {verdict.cost}. {verdict.why}", parts)

    def row(self, answer: AnyAnswer, is_secret: bool) -> Content:
        verdict = answer.verdict
        text = f"{GRADE_MARKS[verdict.grade]:<3}{verdict.given} of the pot"
        return Content.styled(text, f"${verdict.grade}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "apply":
            return self._advised is not None
        if not self.problem:
            return super().check_action(action, parameters)
        is_typing, draft = bool(self._sizing or self._box.value), self.draft
        needs = {
            "test": not is_typing,
            "set": is_typing,
            "cancel": bool(self._sizing),
            "column": len(draft.actions) > 1,
            "grid": bool(draft.held.cells),
            "size": self._can_size(*parameters) if action == "size" else False,
        }
        return needs.get(action, True) and super().check_action(action, parameters)

    def action_test(self) -> None:
        self.submit(self.draft.text)

    def action_set(self) -> None:
        self.begin_edit()

    def action_nudge(self, points: int) -> None:
        if self.begin_edit():
            self.draft.set_share((round(100 * self.draft.share) + points) / 100)

    def action_column(self, step: int) -> None:
        if self.begin_edit():
            self.draft.column = (self.draft.column + step) % len(self.draft.actions)

    def action_size(self, how: Literal["add", "change"]) -> None:
        if self.begin_edit():
            self._sizing = how

    def action_grid(self) -> None:
        if self.begin_edit():
            self.draft.is_on_grid = not self.draft.is_on_grid

    def action_type(self) -> None:
        self._box.focus()

    def action_cancel(self) -> None:
        self._clear_box()
        self.touched()

    def on_input_changed(self) -> None:
        if self.problem:
            self.touched()

    def on_focus(self, event: events.Focus) -> None:
        if self.problem:  # A click focuses the view, and figures must still reach the box.
            self._box.focus()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and event.y == self._pressed_row:
            self.on_click(cast("events.Click", event))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_row = event.y

    def draw(self, canvas: Canvas, problem: BuildProblem) -> None:
        top = _paint_situation(canvas, problem)
        width = min(canvas.width - 2, _WIDEST)
        rows_needed = 1 + (SIDE if self.draft.is_on_grid else len(self.draft.held.classes))
        spare = canvas.height - top - _ROWS_BELOW - 2 - rows_needed
        gap = int(spare >= _ROWS_OF_SPACE)
        area = Region((canvas.width - width) // 2, top + gap, width, canvas.height - top - gap)
        if self.graded:
            paint_verdict(canvas, area, self.graded.any_verdict, self.posed.short_aim)
            return
        draft = self.draft
        verbs = listing(list(dict.fromkeys(action.kind for action in draft.actions)))
        x = canvas.write(area.x, area.y, f"How often does each hand {verbs}?", STRONG)
        canvas.write(x + 1, area.y, f"The rest of the time, it {draft.rest.kind}s.", MUTED)
        sliders = area.shrink((1 + gap, 0, _ROWS_BELOW, 0))
        paint = paint_grid if draft.is_on_grid else paint_rows
        y = paint(canvas, sliders, draft, self._pick)
        self._paint_box(canvas, area.x, y + (y + _ROWS_BELOW < area.bottom))

    def _paint_box(self, canvas: Canvas, left: int, y: int) -> None:
        draft, kind = self.draft, "raise" if self.posed.state.wagers else "bet"
        if self._sizing:
            which = "New" if self._sizing == "add" else "Change to this"
            label, hint = f"{which} {kind} size:", "per cent of the pot, such as 75"
        else:
            label = f"{draft.name}, {action_name(draft.action)}, how often:"
            hint = "type 25 or 1/4" + ("" if draft.is_on_grid else ", or slide with ← →")
        x = canvas.write(left, y, label) + 1
        self._box.styles.offset = (x, y)
        canvas.write(x + _BOX_WIDTH + 1, y, hint, MUTED)
        offers = {
            "s": "change this size" if self._can_size("change") else "",
            "b" if kind == "bet" else "r": "add a size" if self._can_size("add") else "",
            "g": ("back to classes" if draft.is_on_grid else "use the grid")
            * bool(draft.held.cells),
        }
        x, y = left, y + 1
        for key, meaning in offers.items():
            if meaning:
                end = canvas.spans(x, y, [(key, KEY), (f" {meaning}", PLAIN)])
                canvas.on_click(Region(x, y, end - x, 1), partial(self.app.simulate_key, key))
                x = end + 3
        aim = self.posed.short_aim
        if self._last:
            aim = f"Your last try {self._last.verb}s {self._last.cost}. {aim}"
        else:
            aim = f"When every hand is set, {self.posed.on_testing}."
        canvas.write(left, y + (x > left), *(self.notice or (aim, MUTED)))

    def _can_size(self, how: object) -> bool:
        if not self.posed.takes_any_size:
            return False
        wagers = sum(action.is_wager for action in self.draft.actions)
        return wagers < MOST_SIZES if how == "add" else self.draft.action.is_wager

    def _pick(self, name: str, column: int, share: float | None) -> None:
        if not (self.problem and self.begin_edit()):
            return
        draft = self.draft
        if draft.is_on_grid:
            draft.cell = name
        else:
            draft.hand_class = name
        draft.column = column
        if share is not None:
            draft.set_share(share)

    def _is_key(self, character: str) -> bool:
        """Whether the character is a command. A size may start with a letter, but not a share."""
        return not (self._sizing or self._box.value or character in "0123456789.,")

    def begin_edit(self) -> bool:
        """First apply what is typed in the box. Returns False if that is refused."""
        try:
            if (typed := self._box.value.strip()) and self._sizing:
                action = sized_action(self.posed.state, read_size(typed))
                self.draft.set_size(action, replaces=self._sizing == "change")
            elif typed:
                self.draft.set_share(_read_share(typed))
        except InputError as error:
            self.refuse(error)
            return False
        self._clear_box()
        return super().begin_edit()

    def _clear_box(self) -> None:
        self._sizing = None
        with self._box.prevent(Input.Changed):
            self._box.clear()


def _paint_situation(canvas: Canvas, problem: BuildProblem) -> int:
    """Paint the story, and the villain's hands if they need no extra row. Returns the next row."""
    short, whole = (
        textwrap.wrap(text, max(canvas.width - 2, 1))
        for text in (problem.situation, f"{problem.situation} {problem.villains_hands}")
    )
    canvas.fill(Region(0, 0, canvas.width, len(short)), "felt")
    for y, line in enumerate(whole if len(whole) == len(short) else short):
        canvas.write(1, y, line, FELT_TEXT)
    return len(short)


def _read_share(typed: str) -> float:
    """A bare number is per cent, as the sliders show it, unless it is below 1."""
    text = "".join(typed.lower().replace("in", "/").split())
    return read_chance(f"{text}%" if re.fullmatch(r"0*[1-9][\d.,]*", text) else text)
