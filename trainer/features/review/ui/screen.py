"""The drill screen, going over mistakes: each can be stepped through, and tried again."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from solver.errors import InputError
from trainer.drill.context import Context
from trainer.drill.exercise import Exercise
from trainer.features.review.sitting import what_is_left
from trainer.features.review.source import ReviewSource, topic_of
from trainer.features.review.ui.mistakes import DRILL_FROM_HERE, drill_from
from trainer.records.answer import Mistake, against
from trainer.records.tally import undrawn
from trainer.ui.background import complain
from trainer.ui.dialogs.waiting import wait_for
from trainer.ui.drill_screen import DrillScreen, going_on
from trainer.ui.screen import go, leave
from trainer.ui.view import View


class ReviewScreen(DrillScreen):
    """Each mistake opens just before it went wrong, so that nothing is given away."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *going_on("next", "done"),
        Binding("t,T", "retry", "try again", tooltip="Try it again, with the answer hidden."),
        Binding("right", "first_try", "your first answer", key_display="→"),
        DRILL_FROM_HERE,
        leave("back"),
    ]

    def __init__(
        self, context: Context, mistakes: Sequence[Mistake], first: int, retries_at_once: bool
    ) -> None:
        self._source = ReviewSource(mistakes, context)
        super().__init__(self._source)
        self._mistakes, self._retries_at_once = self._source.queue, retries_at_once
        self._is_varied = False  # Whether a retry shows, and not the mistake as it was made.
        self._at = first - 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "drill":
            return self.onward is not None and drill_from(self._mistakes[self._at]) is not None
        if action == "first_try":
            return self.onward is not None and self._is_varied
        if action == "retry":
            return self.onward is not None
        # Enter opened the mistake, and held down it would run through them all.
        return action != "enter_on" and super().check_action(action, parameters)

    async def action_go_on(self, label: str) -> None:
        if label == "done":
            if self._source.tried:
                self.app.notify(f"{self._source.result} {what_is_left(self._source.still_due)}")
            self.action_leave()
        else:
            await self.deal()

    def action_retry(self) -> None:
        self._retries_at_once = self._is_varied = True
        self._draw()

    async def action_first_try(self) -> None:
        await self._open(is_varied=False)

    def action_drill(self) -> None:
        if play := drill_from(self._mistakes[self._at]):
            go(self, play)

    async def deal(self) -> None:
        self._at += 1
        await self._open(is_varied=self._retries_at_once)

    async def _open(self, is_varied: bool) -> None:
        mistake, self._is_varied = self._mistakes[self._at], is_varied
        drill = mistake.record.drill
        self.show_title()
        self.notes.border_title = "This mistake"
        self._show_notes(Content())
        try:
            view = await self.show_view(mistake.record.question.kind, topic_of(drill))
            view.replay(mistake)
        except InputError as error:
            complain(self, error)
            self.action_leave()
            return
        self.pause()
        if is_varied or view.REPLAYS_BY_ASKING:
            self._draw()

    def ask(self, exercise: Exercise) -> None:
        super().ask(exercise)
        assert self.view is not None
        if self._is_varied:
            self.view.mistake = None  # The first answer does not fit the figures on the screen.
            self.refresh_bindings()
        else:
            self.view.offer()
            self.pause()

    def pause(self) -> None:
        self.lead_on("next" if self._at + 1 < len(self._mistakes) else "done")

    def show_title(self) -> None:
        drill = self._mistakes[self._at].record.drill
        self.title_bar.show_title(undrawn(drill.title), against(drill))

    def reads(self) -> list[str]:
        return self.drill.source.reads(self._at + 1)

    def show_score(self) -> None:
        number, is_back = self._source.place(self._at + 1)
        self.show_status({"Mistake": f"{number}/{len(self._source.mistakes)}{' again' * is_back}"})

    def on_view_touched(self) -> None:
        """Turn off the review's keys until the answer that was just begun is graded."""
        self.onward = None
        self.refresh_bindings()

    def on_view_noted(self, noted: View.Noted) -> None:
        self._show_notes(noted.notes)

    def _draw(self) -> None:
        work = partial(self._source.draw, self._at + 1, is_varied=self._is_varied)
        wait_for(self, self._mistakes[self._at].record.drill.title, work, self.begin)

    def _show_notes(self, notes: Content) -> None:
        first = self._mistakes[self._at].record
        asked = f"No. {first.hand_number}, {first.answered_at.astimezone():%d %b %Y}\n"
        self.notes.update(Content.assemble((asked, "$muted"), notes))
