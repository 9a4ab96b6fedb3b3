"""A screen that can ask a quiz's question and show the verdict."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from solver.errors import InputError
from trainer.decks.catalogue import Quiz
from trainer.quiz.problem import Problem
from trainer.records.quiz import AllIn, Defence, QuizRecord, Sum
from trainer.store.database import StoreError
from trainer.ui.background import in_background
from trainer.ui.dialogs.quiz_reading import help_on, working_of
from trainer.ui.quiz.all_in_view import AllInSheet
from trainer.ui.quiz.defence_view import DefenceSheet
from trainer.ui.quiz.sum_view import SumSheet
from trainer.ui.quiz.view import Controls, Sheet
from trainer.ui.screens.base import Page
from trainer.ui.widgets.bars import HELP, Hint, KeyBar, TitleBar
from trainer.ui.widgets.canvas import Canvas, Drawing, Pen, Span

_SHEETS: Mapping[type, Callable[[Any, Controls], Sheet]] = {
    Sum: SumSheet,
    AllIn: AllInSheet,
    Defence: DefenceSheet,
}
_SECONDS_BEFORE_NOTICE = 0.15  # Most questions are ready sooner, and the notice would flicker.
WHY = Hint("w", "working", "w")


class Desk(Drawing):
    sheet: Sheet | None = None
    is_waiting = False

    def paint(self, canvas: Canvas) -> None:
        if self.is_waiting:
            middle, y = canvas.width // 2, canvas.height // 2
            canvas.centre(middle, y - 1, ("Working out the question…", Pen("primary", bold=True)))
            canvas.centre(middle, y, ("Exact equity takes a few seconds to start.", Pen("muted")))
        elif self.sheet:
            self.sheet.paint(canvas)


class QuizPage(Page):
    """Subclasses say what an answer does, in `answer`, and handle the keys between questions."""

    def __init__(self, quiz: Quiz, leave: Hint) -> None:
        super().__init__()
        self.quiz, self._leave = quiz, leave
        self.title_bar, self.key_bar = TitleBar(quiz.title), KeyBar(HELP, leave)
        self.side_notes, self._desk = Static(id="notes"), Desk()
        self._problem: Problem | None = None
        self._is_asking = self.is_working = False
        self.keys_held_back: Collection[str] = ()  # from a sheet, until it is first touched

    def answer(self, problem: Problem, typed: str) -> None:
        raise NotImplementedError

    def key_between_questions(self, key: str) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Horizontal():
            yield self._desk
            with Vertical(id="side"):
                with VerticalScroll(id="lesson", can_focus=False) as lesson:
                    lesson.border_title = "Lesson"
                    yield Static(Content(self.quiz.lesson))
                yield self.side_notes
        yield self.key_bar

    def work_out(self, work: Callable[[], Problem], then: Callable[[Problem], object]) -> None:
        def done(problem: Problem) -> None:
            self.is_working = self._desk.is_waiting = False
            then(problem)

        def failed(message: str) -> None:
            self.complain(message)
            self.action_leave()

        self.is_working = True
        self.set_timer(_SECONDS_BEFORE_NOTICE, self._say_waiting)
        in_background(self, "question", work, done, failed)

    def lay_out(self, problem: Problem) -> Sheet:
        """A fresh sheet, which takes no answer until `ask`."""
        sheet = _SHEETS[type(problem.question)](problem, Controls(self._submit, self._act))
        self._problem, self._desk.sheet, self._is_asking = problem, sheet, False
        self.set_class(sheet.LEAVES_ROOM, "with-side")
        self._desk.repaint()
        return sheet

    def ask(self, problem: Problem, notice: Span | None = None) -> None:
        sheet = self.lay_out(problem)
        sheet.notice, self._is_asking, self.keys_held_back = notice, True, ()
        self.key_bar.show(*sheet.hints, HELP, self._leave)

    def show_verdict(self, record: QuizRecord, hints: Sequence[Hint]) -> None:
        assert self._desk.sheet is not None
        self._is_asking = False
        self._desk.sheet.reveal(record)
        self._desk.repaint()
        self.key_bar.show(hints[0], WHY, *hints[1:])

    def action_help(self) -> None:
        if self.is_active:
            sheet = self._desk.sheet
            self.app.push_screen(help_on(self.quiz, sheet.KEYS if sheet else {}))

    def on_key(self, event: events.Key) -> None:
        sheet = self._desk.sheet
        if not self.is_active or self.is_working or sheet is None:
            return

        def press() -> None:
            if sheet.key(event):
                event.stop()
                event.prevent_default()

        if self._is_asking and event.key.lower() not in self.keys_held_back:
            self._act(press)
        elif event.key.lower() == "w" and sheet.verdict:
            self.app.push_screen(working_of(sheet.verdict))
        else:
            self.key_between_questions(event.key.lower())

    def _act(self, act: Callable[[], object]) -> None:
        if not (self._is_asking and (sheet := self._desk.sheet)):
            return
        sheet.notice, self.keys_held_back = None, ()
        try:
            act()
        except InputError as error:
            message = str(error)
            sheet.notice = (f"{message[0].upper()}{message[1:]}.", Pen("error", bold=True))
        if self._is_asking:
            self.key_bar.show(*sheet.hints, HELP, self._leave)
        self._desk.repaint()

    def _submit(self, typed: str) -> None:
        assert self._problem is not None
        try:
            self.answer(self._problem, typed)
        except StoreError as error:  # It names a path, which may not fit on the sheet.
            self.complain(str(error))

    def _say_waiting(self) -> None:
        if self.is_working:
            self._desk.is_waiting = True
            self._desk.repaint()
