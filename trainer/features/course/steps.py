"""The guided opening of `decks/opening.toml`, and choosing a step of the course."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import msgspec

from solver.errors import InputError, suggest
from trainer.decks.catalogue import Entry, steps
from trainer.decks.deck import Deck, deck_from_table
from trainer.decks.file import read_table
from trainer.decks.topic import BUILT_IN_FOLDER
from trainer.records.tally import DrillTally

OPENING = "opening"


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
def opening() -> tuple[Deck, list[ScriptedHand]]:
    table = read_table(path := BUILT_IN_FOLDER / f"{OPENING}.toml")
    hands = msgspec.convert(table["hands"], list[ScriptedHand])
    return deck_from_table(table["deck"], OPENING, str(path)), hands


def step_named(name: str) -> str:
    if name.lower() not in (known := [OPENING, *steps()]):
        raise InputError(f"the course has no step {name!r}; {suggest(name, known)}")
    return name.lower()


def next_step(course: Sequence[Entry], drills: Sequence[DrillTally]) -> Entry:
    """Return the first step not passed or, once all are, the one that has lately cost most."""
    passed = {drill.deck for drill in drills if drill.passed}
    last = {drill.deck: drill.tally.pots_per_100 or 0.0 for drill in drills}
    waiting = (each for each in course if each.name not in passed)
    return next(waiting, None) or max(course, key=lambda each: last.get(each.name, 0))
