"""What can be practised by name, a deck or a quiz, with its lesson and the mark that passes it."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import ClassVar, Literal

from trainer.decks.file import read_table
from trainer.decks.keys import Keys
from trainer.records.wording import count

BUILT_IN_FOLDER = Path(__file__).resolve().parents[2] / "decks"

_KEYS = ("title", "tagline", "lesson", "hands", "pass")


@dataclass(frozen=True)
class PassMark:
    """The standard that the latest `hands` must meet. Losses are in per cent of the pot a hand."""

    hands: int
    ev_lost: float | None = None
    leak: float | None = None
    correct: int = 0
    villain: str = ""  # Only hands against this villain count.

    @property
    def text(self) -> str:
        if self.ev_lost is None:
            return f"To pass: get {self.correct} of your last {self.hands} answers correct."
        against = f" against {self.villain}" if self.villain else ""
        leak = "" if self.leak is None else f" and leak at most {self.leak:g}%"
        if self.correct:
            return (
                f"To pass: get {self.correct} of your last {self.hands} answers correct, and lose "
                f"at most {self.ev_lost:g}% of the pot a hand in EV."
            )
        return (
            f"To pass: over {count(self.hands, 'hand')}{against}, "
            f"lose at most {self.ev_lost:g}% of the pot a hand in EV{leak}."
            f"{' Also beat every play that takes one action throughout.' * bool(self.villain)}"
        )


@dataclass(frozen=True)
class Topic(ABC):
    kind: ClassVar[Literal["deck", "quiz", "preflop"]]

    name: str  # a built-in name, or a file's name with its ending
    title: str
    tagline: str
    lesson: str
    hands: int  # in a drill, unless the player says otherwise
    mark: PassMark | None
    warnings: tuple[str, ...] = field(default=(), compare=False, kw_only=True)

    @property
    def mark_text(self) -> str:
        return self.mark.text if self.mark else ""

    @property
    def options(self) -> tuple[str, ...]:
        """The options that a drill of this topic takes, named as in `akq play`."""
        return ("hands", "seed")

    @property
    def unit(self) -> str:
        """What its chips are called, if anything."""
        return ""

    @property
    def rules(self) -> list[str]:
        return []

    @property
    @abstractmethod
    def definition(self) -> str:
        """The topic without its prose, as JSON. It is saved, so that answers outlive the file."""

    @cached_property
    def game_hash(self) -> str:
        return hash_of(self.definition)


def hash_of(definition: str) -> str:
    return hashlib.sha256(definition.encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Quiz(Topic):
    kind = "quiz"

    @property
    def definition(self) -> str:
        return json.dumps({"quiz": self.name})


@cache
def quizzes() -> dict[str, Quiz]:
    return {path.stem: _read(path) for path in sorted(BUILT_IN_FOLDER.glob("quizzes/*.toml"))}


def _read(path: Path) -> Quiz:
    keys = Keys(read_table(path), _KEYS, str(path))
    hands, mark = keys.whole("hands", 1, 100), keys.table("pass", ("ev_lost", "correct"))
    return Quiz(
        name=path.stem,
        title=keys.text("title"),
        tagline=keys.text("tagline"),
        lesson=keys.text("lesson"),
        hands=hands,
        mark=PassMark(
            hands,
            ev_lost=mark.number("ev_lost", 0, 100) if "ev_lost" in mark else None,
            correct=mark.whole("correct", 0, hands, default=0),
        ),
    )
