"""A view shows one kind of question on the drill screen, and turns keys into its answer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from solver.errors import InputError
from trainer.drill.exercise import Exercise
from trainer.grading.problem import AnyProblem
from trainer.records.answer import AnyAnswer, Mistake
from trainer.ui.dialogs.reading import ReadingDialog


class View(Widget, can_focus=True):
    DEFAULT_CSS = """
    View { width: 100%; height: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w,W", "working", "why", tooltip="After a verdict, open its arithmetic.")
    ]
    LEAVES_ROOM: ClassVar[bool] = True  # for the lesson, on a wide screen
    ENTER_ANSWERS: ClassVar[bool] = True  # If so, a held Enter must not also go on.
    REPLAYS_BY_ASKING: ClassVar[bool] = True  # as a question on its own has no steps to show

    @dataclass
    class Answered(Message):
        answer: str  # as the problem has read it

    class Touched(Message):
        """The player has begun or given an answer."""

    @dataclass
    class Noted(Message):
        """Text for the side of the screen."""

        notes: Content

    def __init__(self) -> None:
        super().__init__()
        self.problem: AnyProblem | None = None  # while it can be answered
        self.graded: AnyAnswer | None = None  # while its verdict shows
        self.mistake: Mistake | None = None  # in a review
        self.is_offer = False  # whether it is asking only in case the player wants to answer
        self._had_focus: Widget | None = None

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style depends on it, and restyling all the parts would delay each verdict."""

    def on_focus(self, event: events.Focus) -> None:
        """Nor is it repainted."""
        event.prevent_default()
        self.has_focus = True

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        self.problem, self.graded, self.is_offer = exercise.problem, None, False

    def show_verdict(self, answer: AnyAnswer, after: Exercise) -> None:
        self.problem, self.graded = None, answer

    def show_note(self, note: Content, exercise: Exercise) -> None:
        """In place of a verdict that is withheld, or of a question that never came."""
        self.problem = self.graded = None

    def replay(self, mistake: Mistake) -> None:
        """Show it as it stood before it went wrong."""
        self.problem, self.graded, self.mistake = None, None, mistake

    def offer(self) -> None:
        """Leave the question open, but let the review's keys come first until it is touched."""
        self.is_offer = True

    def tell(self, notice: str, is_error: bool = False) -> None:
        """Until the next key."""
        raise NotImplementedError

    def working(self) -> ReadingDialog:
        raise NotImplementedError

    def row(self, answer: AnyAnswer, is_secret: bool) -> Content:
        """An answer of this kind, for the list at the side."""
        raise NotImplementedError

    def submit(self, typed: str) -> None:
        if self.problem is None:
            return
        try:
            answer = self.problem.read(typed)
        except InputError as error:
            self.refuse(error)
        else:
            self.problem, self._had_focus = None, self.screen.focused
            self.screen.set_focus(self)  # So a held key answers once, and types nothing.
            # Not by bubbling, which would let a frame be painted ahead of the verdict's.
            self.screen.post_message(self.Touched())
            self.screen.post_message(self.Answered(answer))

    action_submit = submit

    def reopen(self, problem: AnyProblem) -> None:
        """The answer could not be graded or saved, so the question stands."""
        self.problem = problem
        self.screen.set_focus(self._had_focus)
        self.tell("That could not be played", is_error=True)

    def refuse(self, error: InputError) -> None:
        self.tell(error.cause[0].upper() + error.cause[1:], is_error=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Unless a subclass says otherwise, an action is for a question that is open."""
        return bool(self.graded if action == "working" else self.problem)

    def action_working(self) -> None:
        self.app.push_screen(self.working())
