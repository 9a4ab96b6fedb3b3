"""Playing a quiz."""

from __future__ import annotations

from functools import partial

from textual.content import Content

from trainer.drills.quiz_source import QuizDrill
from trainer.quiz.kinds import SLOW
from trainer.quiz.problem import Problem
from trainer.records.quiz import QuizRecord
from trainer.ui.background import in_background
from trainer.ui.screens.quiz_page import QuizPage
from trainer.ui.screens.quiz_summary import QuizSummary
from trainer.ui.widgets.bars import HELP, Hint
from trainer.ui.widgets.theme import GRADE_MARKS

_END = Hint("esc", "end", "escape")
_ANSWERS_LISTED = 40


class QuizScreen(QuizPage):
    def __init__(self, drill: QuizDrill) -> None:
        super().__init__(drill.quiz, _END)
        self.drill = drill
        self._drawn_ahead: dict[int, Problem] = {}

    def on_mount(self) -> None:
        self.side_notes.border_title = "This drill"
        self._deal()

    def answer(self, problem: Problem, typed: str) -> None:
        record = self.drill.answer(problem, typed)
        self._show_score(record.hand_number)
        onward = "see the summary" if self.drill.is_finished else "next question"
        self.show_verdict(record, (Hint("space", onward, "space"), HELP, _END))

    def key_between_questions(self, key: str) -> None:
        # Not Enter, which answers: held down, it would sweep the verdict away.
        if key not in ("space", "n"):
            return
        if self.drill.is_finished:
            self.action_leave()
        else:
            self._deal()

    def action_leave(self) -> None:
        if self.is_active and self.drill.answers:
            self.app.switch_screen(QuizSummary(self.drill))
        else:
            super().action_leave()

    def _deal(self) -> None:
        self._show_score(number := self.drill.next_number)
        if number in self._drawn_ahead:
            self._pose(self._drawn_ahead.pop(number))
        elif self.quiz.name in SLOW:
            self.work_out(partial(self.drill.draw, number), self._pose)
        else:
            self._pose(self.drill.draw(number))

    def _pose(self, problem: Problem) -> None:
        self.ask(problem)
        if self.quiz.name in SLOW and self.drill.next_number < self.drill.hands:
            self.call_after_refresh(self._draw_ahead, self.drill.next_number + 1)

    def _draw_ahead(self, number: int) -> None:
        keep = partial(self._drawn_ahead.__setitem__, number)
        # A failure is reported when the question is due, and is drawn again.
        in_background(self, "ahead", partial(self.drill.draw, number), keep, lambda _: None)

    def _show_score(self, number: int) -> None:
        drill = self.drill
        lost = drill.ev_lost
        self.title_bar.show_status(
            Content.assemble(
                ("" if drill.context.store.health.is_saving else "NOT SAVED   ", "bold $error"),
                ("Question ", "$muted"),
                (f"{number}/{drill.hands}", "bold"),
                ("   Correct ", "$muted"),
                (str(drill.tally.correct), "bold"),
                *(() if lost is None else (("   EV lost ", "$muted"), (f"{lost:.2f}", "bold"))),
            )
        )
        rows = [_row(record) for record in drill.answers[: -_ANSWERS_LISTED - 1 : -1]]
        rows = rows or [Content.styled("Your answers will be listed here.", "$muted")]
        self.side_notes.update(Content("\n").join(rows), layout=False)


def _row(record: QuizRecord) -> Content:
    verdict = record.verdict
    return Content.assemble(
        (f"{record.hand_number:>2} ", "$muted"),
        f"{verdict.concept:<18}",
        (f"{GRADE_MARKS[verdict.grade]:<2}{verdict.given:>7}", f"${verdict.grade}"),
    )
