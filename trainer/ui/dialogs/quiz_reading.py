"""A quiz's dialogs: its lesson, its help, and the working of a verdict."""

from __future__ import annotations

from collections.abc import Mapping

from textual.content import Content
from textual.widgets import Static

from trainer.decks.catalogue import Quiz
from trainer.records.quiz import Marking
from trainer.ui.dialogs.reading import Reading, definitions, section

_KEYS = {
    "Space": "After a verdict, go on to the next question.",
    "w": "After a verdict, open all of its working.",
    "Esc  q": "End the drill, or go back. Ctrl-C quits; every answer is already saved.",
    "Mouse": "Click a button, a hand, a class or a key in the bottom line.",
}


def lesson_of(quiz: Quiz) -> Reading:
    return Reading(quiz.title, section(quiz.tagline, f"{quiz.lesson}\n\n{quiz.mark_text}"))


def help_on(quiz: Quiz, keys: Mapping[str, str]) -> Reading:
    lesson = section("Lesson", f"{quiz.lesson}\n\n{quiz.mark_text}")
    return Reading("Help", [*definitions("Keys", {**keys, **_KEYS}), *lesson])


def working_of(verdict: Marking) -> Reading:
    parts = (widget for part in verdict.working for widget in section(part.heading, part.text))
    return Reading("Working", [Static(Content(f"{verdict.headline} {verdict.why}")), *parts])
