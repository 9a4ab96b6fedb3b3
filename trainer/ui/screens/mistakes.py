"""Mistakes, costliest first, and the screen that lists them. It never shows the right answer."""

from __future__ import annotations

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from trainer.drills.context import Context
from trainer.records.answer import Mistake
from trainer.store.store import Store
from trainer.ui.destinations import Review, go
from trainer.ui.screens.base import TrainerScreen
from trainer.ui.widgets.bars import KeyBar, TitleBar
from trainer.ui.widgets.theme import GRADE_MARKS


class MistakeList(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "step through", tooltip="Open the mistake."),
        Binding("t", "retry", "try again", tooltip="Try it again, with the answer hidden."),
    ]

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
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.mistakes)

    def on_option_list_option_selected(self) -> None:
        self.action_retry(at_once=False)

    def action_retry(self, at_once: bool = True) -> None:
        if self.highlighted is not None:
            go(self, Review(self.mistakes, self.highlighted, at_once))

    def _describe(self, mistake: Mistake) -> Content:
        record = mistake.record
        verdict, subject, where = record.verdict, record.question.subject, record.question.where
        lost = "no EV" if verdict.pots_lost is None else f"{verdict.pots_lost:.1%}"
        if self._drill_id is None:
            where += f" · {record.drill.title} · {record.answered_at.astimezone():%d %b}"
        return Content.assemble(
            (f"{GRADE_MARKS[verdict.grade]:<2}{lost:>8}", f"bold ${verdict.grade}"),
            (f"  {subject} ", "bold"),
            verdict.did,
            (f"\n{'✓ put right' if mistake.put_right else '':<12}", "$correct"),
            (where, "$muted"),
        )


class MistakesScreen(TrainerScreen):
    def __init__(self, context: Context, drill_id: str | None) -> None:
        super().__init__(context)
        self._drill_id = drill_id

    def compose(self) -> ComposeResult:
        yield TitleBar("Review", "all drills" if self._drill_id is None else "one drill")
        yield MistakeList(self.context.store, self._drill_id)
        yield KeyBar()

    def on_screen_resume(self) -> None:
        listed = self.query_one(MistakeList)
        listed.reload()
        right = sum(mistake.put_right for mistake in listed.mistakes)
        status = Content.assemble(
            (f"{right}/{len(listed.mistakes)}", "bold"), (" put right", "$muted")
        )
        self.query_one(TitleBar).show_status(status)
