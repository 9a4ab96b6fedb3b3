"""A small dialog that picks one name from a list, such as a villain or a range."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from trainer.ui.dialogs.dialog import Dialog
from trainer.ui.widgets.bars import KeyBar


class Chooser(Dialog[str]):
    """A list of names. It returns the name picked, or None."""

    DEFAULT_CSS = """
    #chooser {
        width: 66;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 0 1;
        border: round $primary;
        background: $background;
        OptionList { margin: 1 0; padding: 0; max-height: 12; }
        OptionList:focus { border: none; background-tint: transparent; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "pick", "pick", key_display="↑↓", priority=True),
        Binding("enter", "choose", "choose", priority=True),
        Binding("escape,q", "close", "pass"),
    ]

    def __init__(
        self, title: str, lead: str, blurbs: Mapping[str, str], present: str | None = None
    ) -> None:
        """Without `present` nothing starts highlighted, so that a held Enter cannot answer."""
        super().__init__()
        self._first = list(blurbs).index(present) if present and present in blurbs else None
        self._heading, self._lead, self._blurbs = title, lead, blurbs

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
            yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = self._first

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or self.query_one(OptionList).highlighted is not None

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def action_pick(self) -> None:
        self.query_one(OptionList).action_cursor_down()

    def action_choose(self) -> None:
        self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_close(list(self._blurbs)[event.option_index])
