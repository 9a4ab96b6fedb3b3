"""What Home lists: decks and quizzes, behind one face."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from textual.content import Content
from textual.screen import Screen

from trainer.decks.catalogue import Quiz
from trainer.decks.deck import Cover, Deck, load_deck
from trainer.drills.course import Listed, drills_of, mark_text
from trainer.drills.options import Options
from trainer.records.tally import DrillTally
from trainer.ui.screens.settings import Settings

if TYPE_CHECKING:
    from trainer.ui.app import TrainerApp


@dataclass(frozen=True, eq=False)
class DeckEntry:
    source: Cover | Deck
    step: int | None

    @cached_property
    def deck(self) -> Deck:
        return self.source if isinstance(self.source, Deck) else load_deck(self.source.name)

    def played(self, drills: Sequence[DrillTally]) -> list[DrillTally]:
        return drills_of(self.source, drills)

    def about(self) -> Content:
        from trainer.decks.manual import rules_of

        deck = self.deck
        return _about(deck, mark_text(deck), [] if deck.draws else rules_of(deck.game))

    def lesson(self) -> Screen[None]:
        from trainer.ui.dialogs.reading import lesson_of

        return lesson_of(self.deck)

    def suit(self, settings: Settings) -> None:
        settings.suit(self.deck)

    def start(self, app: TrainerApp, settings: Settings) -> None:
        app.start_drill(self.deck, settings.options(self.deck))

    def start_step(self, app: TrainerApp, settings: Settings, preface: Screen[None] | None) -> None:
        """As the course sets it."""
        deck = self.deck
        options = Options(deck.seat, deck.hands, deck.villain, rolls=settings.options(deck).rolls)
        app.start_drill(deck, options, preface)


@dataclass(frozen=True, eq=False)
class QuizEntry:
    source: Quiz
    step: int | None
    deck = None

    def played(self, drills: Sequence[DrillTally]) -> list[DrillTally]:
        return [drill for drill in drills if drill.deck == self.source.name]

    def about(self) -> Content:
        return _about(self.source, self.source.mark_text, [])

    def lesson(self) -> Screen[None]:
        from trainer.ui.dialogs.quiz_reading import lesson_of

        return lesson_of(self.source)

    def suit(self, settings: Settings) -> None:
        settings.suit_quiz(self.source.hands)

    def start(self, app: TrainerApp, settings: Settings) -> None:
        app.start_quiz(self.source, settings.hands)

    def start_step(self, app: TrainerApp, settings: Settings, preface: Screen[None] | None) -> None:
        app.start_quiz(self.source, preface=preface)


Entry = DeckEntry | QuizEntry


def entry_of(source: Listed, step: int | None = None) -> Entry:
    return QuizEntry(source, step) if isinstance(source, Quiz) else DeckEntry(source, step)


def _about(source: Deck | Quiz, mark: str, rules: list[str]) -> Content:
    parts = [
        Content.styled(source.tagline, "bold $primary"),
        Content(source.lesson),
        Content.styled(mark, "$secondary"),
        Content.styled("\n".join(rules), "$muted"),
    ]
    return Content("\n\n").join(filter(None, parts))
