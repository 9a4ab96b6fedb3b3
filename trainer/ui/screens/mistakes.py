"""The mistakes of earlier drills."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.content import Content

from trainer.ui.screens import mistake_list
from trainer.ui.screens.base import Page
from trainer.ui.screens.mistake_list import MistakeList
from trainer.ui.widgets.bars import BACK, HELP, KeyBar, TitleBar


class ReviewScreen(Page):
    def __init__(self, drill_id: str | None) -> None:
        super().__init__()
        self._drill_id = drill_id

    def compose(self) -> ComposeResult:
        yield TitleBar("Review", "all drills" if self._drill_id is None else "one drill")
        yield MistakeList(self.trainer.context.store, self._drill_id)
        yield KeyBar(*mistake_list.HINTS, HELP, BACK)

    def on_screen_resume(self) -> None:
        listed = self.query_one(MistakeList)
        listed.reload()
        right = sum(mistake.put_right for mistake in listed.mistakes)
        status = Content.assemble(
            (f"{right}/{len(listed.mistakes)}", "bold"), (" put right", "$muted")
        )
        self.query_one(TitleBar).show_status(status)
