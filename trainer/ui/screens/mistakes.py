"""The mistakes of earlier drills."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.content import Content

from trainer.drills.context import Context
from trainer.ui.screens.base import TrainerScreen
from trainer.ui.screens.mistake_list import MistakeList
from trainer.ui.widgets.bars import KeyBar, TitleBar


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
