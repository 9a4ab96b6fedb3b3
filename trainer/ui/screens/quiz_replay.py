"""One mistake in a quiz: what was answered, or another try with the answer hidden."""

from __future__ import annotations

from collections.abc import Callable

from textual.content import Content
from textual.screen import Screen

from trainer.decks.catalogue import quizzes
from trainer.drills.quiz_source import retry
from trainer.quiz.kinds import pose
from trainer.quiz.problem import Problem
from trainer.records.quiz import QuizRecord
from trainer.ui.screens.quiz_page import QuizPage
from trainer.ui.widgets.bars import BACK, HELP, Hint
from trainer.ui.widgets.canvas import STRONG

_SHOW, _RETRY = Hint("→", "your first answer", "right"), Hint("t", "try again", "t")


class QuizReplay(QuizPage):
    def __init__(
        self,
        first: QuizRecord,
        place: str,
        retry_at_once: bool,
        following: Callable[[bool], Screen[None]] | None,
    ) -> None:
        """`following` makes the next mistake's screen, told whether to retry at once."""
        super().__init__(quizzes()[first.drill.deck], BACK)
        self._first, self._place, self._following = first, place, following
        self._retry_at_once, self._posed = retry_at_once, pose(first.question)
        onward = Hint("space", "next" if following else "done", "space")
        self._hints = (onward, _RETRY, _SHOW, HELP, BACK)

    def on_mount(self) -> None:
        first = self._first
        self.title_bar.show_status(Content.assemble(("Mistake ", "$muted"), (self._place, "bold")))
        self.side_notes.border_title = "This question"
        asked = f"Question {first.hand_number}, {first.answered_at.astimezone():%d %b %Y}"
        self.side_notes.update(Content.styled(asked, "$muted"))
        self.work_out(self._prepared, self.ask if self._retry_at_once else self._offer)

    def answer(self, problem: Problem, typed: str) -> None:
        self.show_verdict(retry(self._first, problem, typed, self.trainer.context), self._hints)

    def key_between_questions(self, key: str) -> None:
        if key == "t":
            self._retry_at_once = True
            self.ask(self._posed)
        elif key == "right":
            self.lay_out(self._posed)
            self.show_verdict(self._first, self._hints)
        elif key in ("space", "n") and self._following:
            self.app.switch_screen(self._following(self._retry_at_once))
        elif key in ("space", "n"):
            self.action_leave()

    def _prepared(self) -> Problem:
        self._posed.prepare()
        return self._posed

    def _offer(self, problem: Problem) -> None:
        self.ask(problem, ("This one went wrong. Answer again, or → shows what you did.", STRONG))
        self.keys_held_back = ("right", "space", "n", "t")
        self.key_bar.show(*self._hints)
