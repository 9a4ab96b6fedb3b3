"""A dialog to read and close: help, a lesson, or the arithmetic of a verdict."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from trainer.decks.deck import Deck
from trainer.decks.manual import TERMS, rules_of
from trainer.drills.course import mark_text
from trainer.records import wording
from trainer.records.decision import Verdict
from trainer.ui.widgets.bars import Hint, KeyBar

_KEYS = {
    "x  f  c": "Check, fold, call.",
    "b  r  a": "Bet or raise the size shown; go all-in.",
    "← →": "Pick a quick size. In a review, step through the hand.",
    "↑ ↓": "Adjust the size by 1; with Shift, or Page Up and Down, by 10.",
    "0-9": "Type any size, such as 62.5 or 2/3, then Enter.",
    "Space": "Go on to the next decision or hand.",
    "w": "After a verdict, open the arithmetic.",
    "e": "After a verdict, open the equilibrium of that turn in the explorer.",
    "g": "On a river, show both ranges on the grid.",
    "t": "In a review, try the decision again.",
    "Esc  q": "End the drill, or go back. Ctrl-C quits; every decision is already saved.",
    "Ctrl-T": "Change between the dark theme and the light one.",
    "Mouse": "Click a button, a size, a list or a key in the bottom line.",
}


class Reading(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,space,enter", "close", "Close")]

    def __init__(self, heading: str, parts: Iterable[Widget]) -> None:
        super().__init__()
        self._heading, self._parts = heading, parts

    def compose(self) -> ComposeResult:
        with Vertical(id="reading") as box:
            box.border_title = Content(self._heading)
            yield VerticalScroll(*self._parts)
            yield KeyBar(Hint("↑↓", "scroll", "pagedown"), Hint("esc", "close", "escape"))

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


def help_on(deck: Deck | None) -> Reading:
    parts: list[Widget] = []
    if deck:
        parts += section(f"Rules of {deck.title}", "\n".join(rules_of(deck.game)))
    parts += (*definitions("Keys", _KEYS), *definitions("Terms", TERMS))
    if deck and deck.lesson:
        parts += section("Lesson", deck.lesson)
    return Reading("Help", parts)


def lesson_of(deck: Deck) -> Reading:
    text = f"{deck.lesson or 'This deck has no lesson.'}\n\n{mark_text(deck)}"
    return Reading(deck.title, section(deck.tagline or "Lesson", text.strip()))


def arithmetic_of(verdict: Verdict) -> Reading:
    parts: list[Widget] = [Static(Content(f"{verdict.why}\n{wording.comparison(verdict)}"))]
    for part in verdict.working:
        if part.outcomes:
            rows = wording.aligned(wording.arithmetic(part, verdict.starting_pot), "<>>>>>")
            parts += section(part.heading, "\n".join(f"  {row}" for row in rows))
        else:
            parts += section(part.heading, part.text)
    return Reading("Why", parts)


def section(heading: str, text: str) -> list[Widget]:
    return [Static(Content(heading), classes="heading"), Static(Content(text))]


def definitions(heading: str, entries: Mapping[str, str]) -> Iterator[Widget]:
    yield Static(heading, classes="heading")
    for name, meaning in entries.items():
        yield Horizontal(Static(Content(name), classes="term"), Static(Content(meaning)))
