"""One mistake: stepping through its hand, and trying it again with the answer hidden."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.screen import Screen

from solver.errors import InputError
from solver.game.betting import Action, State
from trainer.analysis.grading import Grader
from trainer.drills.review import Retry, deck_of, steps_of
from trainer.records import wording
from trainer.records.answer import Mistake
from trainer.records.decision import HandRecord, Record
from trainer.ui.screens.quiz_replay import QuizReplay
from trainer.ui.table.scene import Scene
from trainer.ui.table.view import TableScreen
from trainer.ui.widgets.bars import BACK, HELP, Hint

_STEP, _RETRY = Hint("←→", "step", "right"), Hint("t", "try again", "t")


def screen_of(mistakes: list[Mistake], position: int, retry_at_once: bool) -> Screen[None]:
    mistake, place = mistakes[position], f"{position + 1}/{len(mistakes)}"
    following = partial(screen_of, mistakes, position + 1) if position + 1 < len(mistakes) else None
    if isinstance(first := mistake.record, Record):
        return ReplayScreen(first, mistake.ending, place, retry_at_once, following)
    return QuizReplay(first, place, retry_at_once, following)


class ReplayScreen(TableScreen):
    """Opens just before the mistake, so that nothing is given away until the player steps on."""

    def __init__(
        self,
        first: Record,
        ending: HandRecord | None,
        place: str,
        retry_at_once: bool,
        following: Callable[[bool], Screen[None]] | None,
    ) -> None:
        """`following` makes the next mistake's screen, told whether to retry at once."""
        self._first, self._ending, self._place = first, ending, place
        self._retry_at_once, self._following = retry_at_once, following
        super().__init__(
            deck_of(self._first.drill), f"against {self._first.drill.opponent.true_name}"
        )
        self._steps = steps_of(first, ending)
        self._asked_at = self._step = len(self._first.question.line.split())
        self._retry: Retry | None = None

    def on_mount(self) -> None:
        self.title_bar.show_status(Content.assemble(("Mistake ", "$muted"), (self._place, "bold")))
        self.side_notes.border_title = "This hand"
        self._show_step()
        if self._retry_at_once:
            self.call_later(self._start_retry)

    def answer(self, action: Action) -> None:
        assert self._retry is not None
        verdict = self._retry.answer(action).verdict
        self._show_state(self._retry.state.after(action), is_last=False)
        self._retry_at_once = True
        self.show_verdict(verdict, self._first.question.roll, *self._hints())

    def key_between_turns(self, key: str) -> None:
        if key in ("left", "right"):
            step = self._step + (1 if key == "right" else -1)
            self._step = min(max(step, 0), len(self._steps) - 1)
            self._show_step()
        elif key == "t":
            self._start_retry()
        elif key in ("space", "n") and self._following:
            self.app.switch_screen(self._following(self._retry_at_once))
        elif key in ("space", "n"):
            self.action_leave()

    def _start_retry(self) -> None:
        self._step = self._asked_at
        self._show_step()
        self.trainer.with_grader(self.deck, self._ask_again)

    def _ask_again(self, grader: Grader) -> None:
        try:
            self._retry = Retry(self._first, grader, self.trainer.context)
        except InputError as error:
            self.complain(f"This hand cannot be retried: {error}")
            return
        self.ask(
            self._retry.grader,
            self._retry.state,
            self._retry.place,
            BACK,
            self._first.question.roll,
        )

    def _hints(self) -> tuple[Hint, ...]:
        return (
            _STEP,
            _RETRY,
            Hint("space", "next" if self._following else "done", "space"),
            HELP,
            BACK,
        )

    def _show_step(self) -> None:
        self._show_state(self._steps[self._step], is_last=self._step == len(self._steps) - 1)
        if self._step == self._asked_at + 1:
            self.show_verdict(self._first.verdict, self._first.question.roll, *self._hints())
            return
        if self._step == self._asked_at:
            news, prompt = "This is where it went wrong.", "t tries again; → shows what you did."
        elif self._step:
            news = f"{wording.moves(self._steps[self._step], self._first.question.seat)[-1]}."
            prompt = f"Step {self._step} of {len(self._steps) - 1}"
        else:
            news, prompt = "The cards are dealt.", "→ steps through the hand."
        self.show_note(Content.assemble((news, "bold"), (f"\n{prompt}", "$muted")), *self._hints())

    def _show_state(self, state: State, is_last: bool) -> None:
        asked, ending = self._first.question, self._ending if is_last else None
        self.felt.show(Scene(self.deck.game, state, asked.seat, asked.hand, ending))
        played = f"Hand {self._first.hand_number}, {self._first.answered_at.astimezone():%d %b %Y}"
        self.side_notes.update(
            Content.assemble((played, "$muted"), "\n", "\n".join(wording.moves(state, asked.seat)))
        )
