"""A box for a size or a share, on a screen where letters are also keys."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import Input

_LONGEST = 14
_EDITS = ("cursor", "delete", "home", "end", "select", "cut", "clear")


class FigureInput(Input):
    """An input for text that starts like a number. While it is empty, other keys pass it by."""

    DEFAULT_CSS = """
    FigureInput, FigureInput:focus {
        background: $rule;
        background-tint: transparent;
        text-style: bold;
        & > .input--placeholder { color: $foreground; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "clear", "clear")]

    def __init__(self, first: str, passes: Callable[[str], bool] = lambda _: False) -> None:
        """`first` matches a valid first character, and `passes` says if one is a command now."""
        super().__init__(max_length=_LONGEST, compact=True, select_on_focus=False)
        self._first, self._passes = first, passes
        self.cursor_blink = False

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Skip the restyle on a change of focus: the box looks the same, and it delays verdicts."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if (
            not (character and character.isprintable())
            or character == "?"
            or self._passes(character)
        ):
            return False
        return bool(self.value or re.fullmatch(self._first, character))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key that would do nothing to the text is left to the screen."""
        if action == "cursor_right" and self.cursor_at_end:
            return False
        return action == "paste" or (bool(self.value) and action.startswith(_EDITS))

    def on_key(self, event: events.Key) -> None:
        """Stop `Input` from typing a character that is meant for a binding further up."""
        if not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def action_clear(self) -> None:
        self.clear()

    def on_input_changed(self) -> None:
        self.refresh_bindings()
