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
    LEAVES_ROOM: ClassVar[bool] = True  # Whether a wide screen shows the side pane.
    ENTER_ANSWERS: ClassVar[bool] = True  # If so, a held Enter must not also go on.
    REPLAYS_BY_ASKING: ClassVar[bool] = True  # A lone question has no steps to replay.

    @dataclass
    class Answered(Message):
        answer: str  # As `Problem.read` returned it.

    class Touched(Message):
        """The player has begun or given an answer."""

    @dataclass
    class Noted(Message):
        """Text for the side of the screen."""

        notes: Content

    def __init__(self) -> None:
        super().__init__()
        self.problem: AnyProblem | None = None  # Set while the question is open.
        self.graded: AnyAnswer | None = None  # Set while a verdict shows.
        self.mistake: Mistake | None = None  # Set in a review.
        self.is_offer = False  # Whether the player may pass over the question, as in a review.
        self._had_focus: Widget | None = None

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Skip the restyle on a change of focus: no style depends on it, and it delays verdicts."""

    def on_focus(self, event: events.Focus) -> None:
        """Take the focus without the usual repaint, which would also delay each verdict."""
        event.prevent_default()
        self.has_focus = True

    def ask(self, exercise: Exercise, aside: str = "") -> None:
        self.problem, self.graded, self.is_offer = exercise.problem, None, False

    def show_verdict(self, answer: AnyAnswer, after: Exercise) -> None:
        self.problem, self.graded = None, answer

    def show_note(self, note: Content, exercise: Exercise) -> None:
        """Show a note in place of a withheld verdict, or of a hand with no decision."""
        self.problem = self.graded = None

    def replay(self, mistake: Mistake) -> None:
        """Show a saved question as it stood before the mistake."""
        self.problem, self.graded, self.mistake = None, None, mistake

    def offer(self) -> None:
        """Leave the question open, but let the review's keys come first until it is touched."""
        self.is_offer = True

    def tell(self, notice: str, is_error: bool = False) -> None:
        """Show a notice until the next key."""
        raise NotImplementedError

    def working(self) -> ReadingDialog:
        raise NotImplementedError

    def row(self, answer: AnyAnswer, is_secret: bool) -> Content:
        """Return an answer's row in the list at the side."""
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
            self.screen.set_focus(self)  # A held key then answers once, and types nothing.
            # Post straight to the screen, as bubbling would paint a frame before the verdict's.
            self.screen.post_message(self.Touched())
            self.screen.post_message(self.Answered(answer))

    action_submit = submit

    def reopen(self, problem: AnyProblem) -> None:
        """Ask the question again, because its answer could not be graded or saved."""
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
