"""Small dialogs that pick a villain: to play against, or as the answer to a mystery."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from trainer.ui.widgets.bars import Hint, KeyBar


class VillainChooser(ModalScreen[str]):
    """Gives the name picked, or an empty one."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape,q", "pass", "Pass")]

    def __init__(self, title: str, lead: str, blurbs: Mapping[str, str], escape: str) -> None:
        super().__init__()
        self._heading, self._lead, self._blurbs, self._escape = title, lead, blurbs, escape

    def compose(self) -> ComposeResult:
        width = max(map(len, self._blurbs)) + 2
        rows = (
            Content.assemble((name.ljust(width), "bold"), (blurb, "$muted"))
            for name, blurb in self._blurbs.items()
        )
        with Vertical(id="chooser") as box:
            box.border_title = self._heading
            yield Static(Content(self._lead))
            yield OptionList(*rows)
            yield KeyBar(Hint("enter", "choose", "enter"), Hint("esc", self._escape, "escape"))

    def on_mount(self) -> None:
        # Nothing is picked yet, so that the Enter which led here cannot also answer.
        self.query_one(OptionList).highlighted = None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.is_active:
            self.dismiss(list(self._blurbs)[event.option_index])

    def action_pass(self) -> None:
        if self.is_active:
            self.dismiss("")
