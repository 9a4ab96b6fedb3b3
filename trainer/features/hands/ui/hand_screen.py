"""One of the player's own hands on the table, with its verdicts and the ranges behind them."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from solver.errors import InputError
from trainer.decks.preflop_ranges import load_ranges
from trainer.drill.context import Context
from trainer.features.hands import telling
from trainer.features.hands.grading import grade
from trainer.features.hands.gradings import SavedHand
from trainer.features.hands.spots import Assumptions, assumptions_of, ranges_text
from trainer.features.hands.store import HandStore
from trainer.features.hands.ui.dialogs import RangesForm
from trainer.features.hands.ui.played_view import PlayedView
from trainer.features.review.ui.mistakes import drill_from
from trainer.records.answer import Mistake
from trainer.ui.background import complain
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.screen import TrainerScreen, go
from trainer.ui.widgets.bars import KeyBar, TitleBar


class OneHandScreen(TrainerScreen):
    DEFAULT_CSS = """
    OneHandScreen {
        #assumed { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
        PlayedView { height: 1fr; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,n", "next_verdict", "next verdict", tooltip="Go to your next decision."),
        Binding("s", "grade", "grade", tooltip="Solve this hand, and grade it."),
        Binding(
            "d", "drill", "drill", tooltip="Deal new hands at this decision, or the costliest."
        ),
        Binding("o", "change", "other ranges", tooltip="Assume other ranges, and grade again."),
    ]

    def __init__(self, context: Context, saved: SavedHand) -> None:
        """Raises InputError if the player's own file of ranges is faulty."""
        super().__init__(context)
        self._saved, self._named = saved, load_ranges(context.folders.ranges)
        self._title_bar = TitleBar(saved.hand.title)
        self._view, self._assumed = PlayedView(), Static(id="assumed")
        self._is_shown = False

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._assumed, self._view, KeyBar())

    def on_mount(self) -> None:
        self._show(self._saved)

    @property
    def _spot(self) -> Assumptions:
        return assumptions_of(self._saved, self._named)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = {
            "next_verdict": self._is_shown and self._view.next_verdict,
            "drill": self._is_shown and self._view.decision,
            "grade": not self._saved.is_graded,
        }
        return bool(allowed.get(action, True))

    def action_next_verdict(self) -> None:
        self._view.go_to(self._view.next_verdict or 0)

    def action_grade(self) -> None:
        if self._spot.lacks_ranges:
            self.action_change()
        else:
            self._grade(self._spot)

    def action_change(self) -> None:
        self.app.push_screen(RangesForm(self._spot, self._named), self._grade)

    def action_drill(self) -> None:
        answer = self._view.decision
        if answer and (play := drill_from(Mistake(answer, None, put_right=False))):
            go(self, play)

    def _grade(self, spot: Assumptions | None) -> None:
        if spot:
            work = partial(grade, self._saved, spot, self.context)
            wait_for(self, self._saved.hand.title, work, self._show)

    def _show(self, saved: SavedHand) -> None:
        self._saved = saved
        answers = HandStore(self.context.store).answers(saved.grading) if saved.grading else []
        answers = answers[: len(saved.standing)]
        try:
            self._view.show_played(saved, self._spot, answers)
        except InputError as error:
            complain(self, error)
            self.call_later(self.action_leave)
            return
        self._is_shown = True
        self._assumed.update(
            Content.assemble(("Assumed ranges: ", "$muted"), ranges_text(self._spot))
        )
        self._title_bar.show_status(Content(telling.standing(saved) if saved.is_graded else ""))
