"""Mistakes, costliest first. The list never shows the right answer."""

from __future__ import annotations

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from solver.errors import InputError
from trainer.quiz.kinds import pose
from trainer.records import wording
from trainer.records.answer import Mistake, Saved
from trainer.records.decision import Record
from trainer.store.store import Store
from trainer.ui.widgets.bars import Hint
from trainer.ui.widgets.theme import GRADE_MARKS

HINTS = (Hint("enter", "step through", "enter"), Hint("t", "try again", "t"))


class MistakeList(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [("t", "retry", "Try again")]

    def __init__(self, store: Store, drill_id: str | None) -> None:
        super().__init__()
        self._store, self._drill_id = store, drill_id
        self.mistakes: list[Mistake] = []

    def reload(self) -> None:
        """Retries change the marks, so a screen calls this whenever it comes back into view."""
        self.mistakes, place = self._store.mistakes(self._drill_id), self.highlighted or 0
        self.border_title = "Mistakes, costliest first"
        self.set_options([self._describe(mistake) for mistake in self.mistakes])
        if self.mistakes:
            self.highlighted = min(place, len(self.mistakes) - 1)
        else:
            self.add_option(Option(Content.styled("No mistakes.", "$correct"), disabled=True))

    def on_option_list_option_selected(self) -> None:
        self._open(retry_at_once=False)

    def action_retry(self) -> None:
        self._open(retry_at_once=True)

    def _open(self, retry_at_once: bool) -> None:
        from trainer.ui.screens.replay import screen_of

        if self.mistakes and self.highlighted is not None and self.screen.is_active:
            try:
                self.app.push_screen(screen_of(self.mistakes, self.highlighted, retry_at_once))
            except InputError as error:
                self.notify(str(error), severity="error", markup=False)

    def _describe(self, mistake: Mistake) -> Content:
        record = mistake.record
        verdict, (subject, did, where) = record.verdict, _parts(record)
        lost = "no EV" if verdict.pots_lost is None else f"{verdict.pots_lost:.1%}"
        if self._drill_id is None:
            where += f" · {record.drill.title} · {record.answered_at.astimezone():%d %b}"
        return Content.assemble(
            (f"{GRADE_MARKS[verdict.grade]:<2}{lost:>8}", f"bold ${verdict.grade}"),
            (f"  {subject} ", "bold"),
            did,
            (f"\n{'✓ put right' if mistake.put_right else '':<12}", "$correct"),
            (where, "$muted"),
        )


def _parts(record: Saved) -> tuple[str, str, str]:
    """What was asked about, what the player did, and where."""
    if not isinstance(record, Record):
        subject, _, where = pose(record.question).brief.partition(", ")
        return subject, f"· you: {record.verdict.given}", where
    asked = record.question
    where = f"{wording.SEAT_LABELS[asked.seat]}, {wording.situation(asked.line)}"
    return asked.hand, wording.action_name(record.verdict.chosen.action), where
