"""A dialog to read and close: help, a lesson, or the arithmetic of a verdict."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from trainer.decks.catalogue import mark_text, steps
from trainer.decks.glossary import TERMS, new_terms, terms_in
from trainer.decks.topic import Topic
from trainer.records.grades import Working
from trainer.ui.dialogs.dialog import Dialog
from trainer.ui.widgets.bars import KeyBar, key_name

_MOUSE = {"mouse": "Click a button, a size, a hand, a list or a key in the bottom line."}


class ReadingDialog(Dialog[None]):
    DEFAULT_CSS = """
    #reading {
        width: 90;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        border: round $primary;
        background: $background;
        VerticalScroll { height: auto; max-height: 100vh; padding: 0 1; margin-bottom: 1; }
        KeyBar { dock: bottom; }
        Horizontal { height: auto; }
        Static { width: 1fr; }
        .heading { margin-top: 1; color: $primary; text-style: bold; }
        .heading:first-child { margin-top: 0; }
        .mark { margin-top: 1; color: $secondary; }
        .term { width: 17; text-style: bold; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "page", "scroll", key_display="↑↓", priority=True),
        Binding("escape,q,space,enter", "close", "close"),
    ]

    def __init__(self, heading: str, parts: Iterable[Widget]) -> None:
        super().__init__()
        self._heading, self._parts = heading, parts

    def compose(self) -> ComposeResult:
        with Vertical(id="reading") as box:
            box.border_title = Content(self._heading)
            yield VerticalScroll(*self._parts)
            yield KeyBar()

    def action_page(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down()


def help_on(topic: Topic | None, screen: Screen[Any]) -> ReadingDialog:
    """Make the help, with this screen's terms first. It leaves out the lesson, which is a hint."""
    in_view = terms_in(_text_of(screen))
    parts = [
        *definitions("Words on this screen", in_view),
        *definitions("Keys", keys_of(screen) | _MOUSE),
    ]
    if topic and topic.rules:
        parts += section(f"Rules of {topic.title}", "\n".join(topic.rules))
    others = {term: meaning for term, meaning in TERMS.items() if term not in in_view}
    return ReadingDialog("Help", [*parts, *definitions("Other words", others)])


def _text_of(screen: Screen[Any]) -> str:
    shown = (each for each in screen.query("*") if each.is_on_screen and not each.children)
    return " ".join(each.render_line(y).text for each in shown for y in range(each.size.height))


def keys_of(screen: Screen[Any]) -> dict[str, str]:
    """What each binding with a tooltip does, whether or not it can act just now."""
    keys: dict[str, list[str]] = {}
    for node in (*screen.focus_chain[::-1], screen, screen.app):
        for kind in type(node).__mro__:
            for binding in vars(kind).get("BINDINGS", ()):
                if isinstance(binding, Binding) and binding.tooltip:
                    keys.setdefault(key_name(binding), []).append(binding.tooltip)
    return {name: " ".join(dict.fromkeys(meanings)) for name, meanings in keys.items()}


def lesson_of(topic: Topic) -> ReadingDialog:
    return ReadingDialog(topic.title, lesson_parts(topic))


def lesson_parts(topic: Topic) -> list[Widget]:
    parts = section(topic.tagline or "Lesson", topic.lesson or "This deck has no lesson.")
    parts += definitions("", new_terms(topic.name) if topic.name in steps() else {})
    if mark := mark_text(topic):
        parts.append(Static(Content(mark), classes="mark"))
    return parts


def working_of(
    title: str, lead: str, working: Iterable[Working], pot: float = 1, unit: str = ""
) -> ReadingDialog:
    """Make the dialog with a verdict's arithmetic. `pot` sets the decimal places."""
    parts: list[Widget] = [Static(Content(lead))]
    for part in working:
        sums = "\n".join(f"  {row}" for row in part.sums(pot, unit))
        parts += section(part.heading, sums or part.text)
    return ReadingDialog(title, parts)


def section(heading: str, text: str) -> list[Widget]:
    return [Static(Content(heading), classes="heading"), Static(Content(text))]


def definitions(heading: str, entries: Mapping[str, str]) -> Iterator[Widget]:
    if entries:
        yield Static(heading, classes="heading" if heading else "")
    for name, meaning in entries.items():
        yield Horizontal(Static(Content(name), classes="term"), Static(Content(meaning)))
