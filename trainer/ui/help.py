"""`?`: the rules, the keys and the terms."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from trainer.decks import Deck
from trainer.manual import TERMS, rules_of
from trainer.ui.bars import Hint, KeyBar

_KEYS = {
    "x  f  c": "Check, fold, call.",
    "b  r  a": "Bet or raise the size shown; go all-in.",
    "← →": "Pick a quick size. In a review, step through the hand.",
    "↑ ↓": "Adjust the size by 1; with Shift, or Page Up and Down, by 10.",
    "0-9": "Type any size, such as 62.5 or 2/3, then Enter.",
    "Space": "Go on to the next decision or hand.",
    "t": "In a review, try the decision again.",
    "Esc  q": "End the drill, or go back. Ctrl-C quits; every decision is already saved.",
    "Mouse": "Click a button, a size, a list or a key in the bottom line.",
}


class HelpScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,space,enter", "close", "Close")]

    def __init__(self, deck: Deck | None) -> None:
        super().__init__()
        self._deck = deck

    def compose(self) -> ComposeResult:
        with Vertical(id="help") as box:
            box.border_title = "Help"
            with VerticalScroll():
                if deck := self._deck:
                    yield Static(Content(f"Rules of {deck.title}"), classes="heading")
                    yield Static(Content("\n".join(rules_of(deck.game))))
                yield from _definitions("Keys", _KEYS)
                yield from _definitions("Terms", TERMS)
                if deck and deck.lesson:
                    yield Static("Lesson", classes="heading")
                    yield Static(Content(deck.lesson))
            yield KeyBar(Hint("↑↓", "scroll", "pagedown"), Hint("esc", "close", "escape"))

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


def _definitions(heading: str, entries: Mapping[str, str]) -> Iterator[Widget]:
    yield Static(heading, classes="heading")
    for name, meaning in entries.items():
        yield Horizontal(Static(Content(name), classes="term"), Static(Content(meaning)))
