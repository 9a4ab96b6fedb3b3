"""The course's steps and its guided opening, from `decks/course.toml` and `opening.toml`."""

from __future__ import annotations

from functools import cache

import msgspec

from solver.errors import InputError, suggest
from trainer.decks.deck import Deck, deck_from_table
from trainer.decks.file import read_table
from trainer.decks.topic import BUILT_IN_FOLDER
from trainer.records.wording import count

OPENING = "opening"
RIGHT_NEEDED = 10  # decisions, before a step's tests


class Dealt(msgspec.Struct, array_like=True, frozen=True):
    line: str
    hands: str
    villain: str | None = None


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    step: int
    deals: tuple[Dealt, ...] = ()
    tests: tuple[str, ...] = ()
    leak: float = 0.0
    alike: float = 0.0
    bets: tuple[float, ...] = ()

    @property
    def mark_text(self) -> str:
        return (
            f"To pass: get {RIGHT_NEEDED} decisions right, then pass "
            f"{count(len(self.tests), 'test')}. A slip costs nothing."
        )


class ScriptedHand(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    line: str
    cards: str  # the player's and the villain's
    before: str
    after: str
    if_wrong: str = ""
    villain_acts: tuple[str, ...] = ()
    roll: int | None = None
    shows_verdict: bool = True
    names_seats: bool = True


@cache
def steps() -> dict[str, Step]:
    """All that is built in, by name and in order."""
    return msgspec.convert(read_table(BUILT_IN_FOLDER / "course.toml"), dict[str, Step])


@cache
def opening() -> tuple[Deck, list[ScriptedHand]]:
    table = read_table(path := BUILT_IN_FOLDER / f"{OPENING}.toml")
    hands = msgspec.convert(table["hands"], list[ScriptedHand])
    return deck_from_table(table["deck"], OPENING, str(path)), hands


def step_named(name: str) -> str:
    if name.lower() not in (known := [OPENING, *steps()]):
        raise InputError(f"the course has no step {name!r}; {suggest(name, known)}")
    return name.lower()
